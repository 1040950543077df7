//! A large world takes short cuts that a small one doesn't: its impacts are cut into clusters, and its broad phase drifts
//! with the crowd. None of them may change a bit. So a small scene runs alone, and beside a far crowd that sets them off.

mod common;
use std::sync::LazyLock;
use std::time::Instant;

use carom::{Body, BodyId, BodyType, Event, EventGroups, Filter, Shape, Vec2, World};
use common::*;

const FAR: Vec2 = Vec2::new(5000.0, 0.0);

fn open_space(gravity: f64) -> World {
    let mut world = World::builder().gravity([0.0, -gravity]).build().unwrap();
    world.set_record(EventGroups::ALL);
    world
}

fn fixed(shape: Shape, at: [f64; 2]) -> Body {
    Body::new(shape).at(at).body_type(BodyType::Static)
}

/// The events that involve the first `count` bodies, and where those end, bit for bit.
fn history(mut world: World, count: usize, steps: usize) -> (Vec<Event>, Vec<(Vec2, Vec2, f64)>) {
    let (own, mut events): (Vec<BodyId>, _) = (world.bodies().take(count).map(|body| body.id()).collect(), Vec::new());
    for _ in 0..steps {
        world.step();
        assert!(world.events().is_sorted_by_key(|event| event.time));
        events.extend(world.events().iter().filter(|event| own.contains(&event.a)));
        for body in world.bodies().take(count).filter(|body| body.radius().is_some()) {
            let found = world.bodies_at(body.position(), Filter::default().sensors(true)).unwrap();
            assert!(found.contains(&body.id()), "a query misses {body:?}");
        }
    }
    (events, world.bodies().take(count).map(|it| (it.position(), it.velocity(), it.angular_velocity())).collect())
}

/// Balls of many sizes and masses, with pegs, a few crates and a sensor among them.
fn small_gas(seed: u64, gravity: f64) -> World {
    let (mut world, mut random) = (open_space(gravity), Random(seed));
    for index in 0..400 {
        let at = Vec2::new(f64::from(index % 20), f64::from(index / 20)) * 1.8;
        let body = match index % 37 {
            0 => fixed(Shape::circle(0.3), at.into()),
            1 => Body::new(Shape::rectangle([0.8, 0.6])).at(at).velocity(random.vector(12.0)),
            _ => Body::circle(random.between(0.2, 0.8)).at(at).velocity(random.vector(12.0)),
        };
        world.add(body.restitution(random.between(0.8, 1.0)).friction(0.2).density(random.between(0.3, 3.0))).unwrap();
    }
    world.add(fixed(Shape::circle(6.0), [18.0, 18.0]).sensor(true)).unwrap();
    world
}

fn add_far_gas(world: &mut World) {
    let mut random = Random(7);
    for index in 0..8100 {
        let at = FAR + Vec2::new(f64::from(index % 90), f64::from(index / 90)) * 1.7;
        world
            .add(Body::circle(0.5).at(at + random.vector(0.3)).velocity(random.vector(14.0)).restitution(1.0))
            .unwrap();
    }
}

#[test]
fn impacts_that_are_cut_into_clusters_are_those_of_one_queue() {
    for (seed, gravity, threads) in [(1, 0.0, 1), (2, G, 2), (3, 0.0, 2)] {
        let alone = small_gas(seed, gravity);
        let (count, mut crowded) = (alone.body_count(), alone.clone());
        add_far_gas(&mut crowded);
        crowded.set_threads(threads).unwrap();
        let mut probe = crowded.clone();
        run(&mut probe, 0.5);
        assert!(probe.stats().impacts > 700, "the far gas is too thin to be cut");
        let wanted = history(alone, count, 60);
        assert!(wanted.0.len() > 1000);
        assert!(history(crowded, count, 60) == wanted, "seed {seed}");
    }
}

/// Balls and crates that fall past pegs and through a sensor, on to a paddle, a floor, and a stack that is asleep.
fn small_shower() -> World {
    let (mut world, mut random) = (open_space(G), Random(5));
    world.add(fixed(Shape::rectangle([60.0, 1.0]), [10.0, -0.5])).unwrap();
    for level in 0..3 {
        world.add(Body::new(Shape::rectangle([3.0, 1.0])).at([6.0, 0.5 + f64::from(level)])).unwrap();
    }
    run(&mut world, 2.0);
    assert_eq!(world.stats().awake, 0);
    world.add(fixed(Shape::rectangle([30.0, 0.1]), [10.0, 12.0]).sensor(true)).unwrap();
    let paddle = Body::new(Shape::rectangle([9.0, 0.2])).at([16.0, 6.0]).body_type(BodyType::Kinematic);
    world.add(paddle.angular_velocity(0.5)).unwrap();
    for place in 0..5 {
        world.add(fixed(Shape::circle(0.1), [4.0 * f64::from(place), 16.0])).unwrap();
    }
    for index in 0..60 {
        let shape = if index % 2 == 0 { Shape::circle(0.3) } else { Shape::rectangle([0.5, 0.4]) };
        let at = Vec2::new(2.0 * f64::from(index % 10), 20.0 + 2.0 * f64::from(index / 10));
        world.add(Body::new(shape).at(at + random.vector(0.5)).velocity([0.0, -15.0]).restitution(0.5)).unwrap();
    }
    world
}

#[test]
fn a_crowd_that_flies_together_misses_nothing_in_its_way() {
    let alone = small_shower();
    let count = alone.body_count();
    let wanted = history(alone.clone(), count, 150);
    // It falls with the small shower, and across it.
    for velocity in [[0.0, -15.0], [40.0, 5.0]] {
        let mut crowded = alone.clone();
        for index in 0..600 {
            let at = FAR + Vec2::new(f64::from(index % 30), f64::from(index / 30)) * 1.2;
            crowded.add(Body::circle(0.5).at(at).velocity(velocity)).unwrap();
        }
        assert!(history(crowded, count, 150) == wanted, "{velocity:?}");
    }
}

#[test]
fn a_crowd_that_flies_together_bounces_off_a_wall_at_its_instant() {
    let mut world = room(400.0, 400.0, 0.0);
    let balls =
        Vec::from_iter((0..300).map(|row| {
            world.add(ball(300.0, 1.0 + 1.2 * f64::from(row)).velocity([90.0, 0.0]).restitution(1.0)).unwrap()
        }));
    run(&mut world, 2.0);
    for id in balls {
        near(get(&world, id).position().x, 2.0 * 399.5 - (300.0 + 2.0 * 90.0), 1e-9);
    }
}

#[test]
fn the_serial_time_is_all_of_a_small_step_and_part_of_a_large_one() {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let shared_seconds = |mut world: World| {
        world.set_timer(Some(|| START.elapsed().as_secs_f64()));
        world.step();
        let stats = world.stats();
        assert!(stats.serial_seconds > 0.0);
        stats.neighbours_seconds + stats.support_seconds + stats.impacts_seconds + stats.sleep_seconds
            - stats.serial_seconds
    };
    let mut world = open_space(G);
    world.add(ball(0.0, 0.0)).unwrap();
    assert_eq!(shared_seconds(world.clone()), 0.0);
    add_far_gas(&mut world);
    assert!(shared_seconds(world) > 0.0);
}
