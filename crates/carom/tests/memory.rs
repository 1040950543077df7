//! What allocates and what doesn't.
#![allow(unsafe_code)]

mod common;
use carom::{Body, EventGroups, Joint, Shape, Snapshot, World};
use common::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

thread_local! {
    /// Allocations by this thread, and the bytes that it holds.
    static COUNTS: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
}

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNTS.set((COUNTS.get().0 + 1, COUNTS.get().1 + layout.size() as isize));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        COUNTS.set((COUNTS.get().0, COUNTS.get().1 - layout.size() as isize));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = COUNTS.get().0;
    work();
    COUNTS.get().0 - before
}

fn settled(columns: usize, sleep: bool) -> World {
    let mut world = room(1.3 * columns as f64, 30.0, G);
    world.set_sleep(sleep);
    world.set_record(EventGroups::ALL);
    scatter(&mut world, [columns, 6], 1.3, 0.0, |body| body);
    world.add(Body::new(Shape::rectangle([3.0, 1.0])).at([5.0, 9.0]).name("lid")).unwrap();
    world.add(Body::circle(2.0).at([5.0, 2.0]).sensor(true).body_type(carom::BodyType::Static)).unwrap();
    let lamp = world.add(ball(5.0, 20.0)).unwrap();
    world.add_joint(Joint::rod(lamp, None, [5.0, 20.0], [5.0, 25.0])).unwrap();
    run(&mut world, 20.0);
    // A ball may roll on over the floor for much longer than the pile takes.
    while sleep && world.stats().awake > 0 {
        assert!(world.time() < 200.0, "it never settles");
        run(&mut world, 1.0);
    }
    world
}

#[test]
fn a_settled_world_allocates_nothing_in_a_step() {
    for (columns, sleep, threads) in [(10, true, 1), (10, false, 1), (800, false, 2)] {
        let mut world = settled(columns, sleep);
        world.set_threads(threads).unwrap();
        run(&mut world, 3.0);
        assert_eq!(allocations(|| run(&mut world, 3.0)), 0, "{columns} columns, sleep {sleep}");
    }
}

#[test]
fn a_warm_snapshot_and_restore_allocate_nothing() {
    let (mut world, mut snapshot) = (settled(10, false), Snapshot::default());
    world.snapshot_into(&mut snapshot);
    let round = || {
        world.snapshot_into(&mut snapshot);
        run(&mut world, 8.0 / 60.0);
        world.restore(&snapshot).unwrap();
    };
    assert_eq!(allocations(round), 0);
}

#[test]
fn snapshots_share_a_level_and_copy_what_was_dug() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let before = COUNTS.get().1;
    let tile = |place: u32| Body::new(Shape::rectangle([1.0, 1.0])).at([f64::from(place / 20), -f64::from(place % 20)]);
    let tiles: Vec<_> =
        (0..100_000).map(|place| world.add(tile(place).body_type(carom::BodyType::Static)).unwrap()).collect();
    world.add(ball(50.0, 3.0)).unwrap();
    world.step();
    let level = (COUNTS.get().1 - before) as f64;
    let (first, before) = (world.snapshot(), COUNTS.get().1);
    let mut later = Vec::new();
    for &id in tiles.iter().step_by(10_000) {
        world.remove(id).unwrap();
        world.step();
        later.push(world.snapshot());
    }
    under((COUNTS.get().1 - before) as f64, 0.1 * level);
    world.restore(&first).unwrap();
    assert!(tiles.iter().all(|&id| world.contains(id)));
    world.restore(&later[4].clone()).unwrap();
    assert_eq!(world.body_count(), 100_001 - 5);
}

#[test]
fn an_hour_of_adding_and_removing_leaves_memory_level() {
    let (mut world, mut random, mut living) = (room(6.0, 12.0, G), Random(1), std::collections::VecDeque::new());
    world.set_record(EventGroups::ALL);
    let mut held = Vec::with_capacity(60);
    for minute in 0..60 {
        for drop in 0..360 {
            let body = if random.chance(0.2) {
                Body::new(Shape::rectangle([random.between(0.5, 1.0), 0.5]))
            } else {
                Body::circle(0.4)
            };
            living.push_back(
                world.add(body.at([random.between(1.0, 5.0), 8.0]).name(format!("{minute} {drop}"))).unwrap(),
            );
            if living.len() > 12 {
                world.remove(living.pop_front().unwrap()).unwrap();
            }
            run(&mut world, 1.0 / 6.0);
        }
        held.push(COUNTS.get().1);
    }
    under((held[59] - held[9]) as f64, 0.2 * held[9] as f64);
}
