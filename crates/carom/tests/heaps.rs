//! Heaps, in which the solver takes the hits that have next to no bounce.

mod common;
use carom::scene::Scene;
use carom::{Body, BodyId, BodyType, EventGroups, EventType, Joint, Shape, Vec2, World, lanes_available};
use common::*;

/// Boxes, balls, capsules and pairs of bars, close together on a grid.
fn add_load(world: &mut World, [columns, rows]: [u32; 2], corner: [f64; 2]) -> Vec<BodyId> {
    let add = |index: u32| {
        let bar = Shape::rectangle([0.5, 0.16]);
        let body = match index % 4 {
            0 => Body::new(Shape::rectangle([0.5, 0.4])),
            1 => Body::circle(0.27),
            2 => Body::new(Shape::capsule([-0.1, 0.0], [0.1, 0.0], 0.17)),
            _ => Body::compound([bar.clone(), bar.angle(1.5)]),
        };
        let at = Vec2::from(corner) + Vec2::new(f64::from(index % columns), f64::from(index / columns)) * 0.56;
        world.add(body.at(at).friction(0.4)).unwrap()
    };
    (0..columns * rows).map(add).collect()
}

/// A heap at rest in a room, 11 wide.
fn settled_heap() -> World {
    let mut world = room(11.3, 40.0, G);
    world.set_sleep(false);
    add_load(&mut world, [20, 12], [0.3, 0.3]);
    run(&mut world, 4.0);
    world.set_record(EventGroups::HITS);
    world
}

/// Eleven thin limbs in a star, whose hinges have limits.
fn add_figure(world: &mut World, at: Vec2, velocity: Vec2) {
    let trunk = world.add(Body::circle(0.15).at(at).velocity(velocity)).unwrap();
    for angle in (0..5).map(|arm| f64::from(arm) * std::f64::consts::TAU / 5.0) {
        let (outward, mut parent) = (Vec2::new(angle.cos(), angle.sin()), trunk);
        for start in [0.15, 0.55] {
            let limb = Body::new(Shape::rectangle([0.38, 0.1])).at(at + outward * (start + 0.2)).angle(angle);
            let limb = world.add(limb.velocity(velocity)).unwrap();
            world.add_joint(Joint::hinge(limb, parent, at + outward * start).limits(-1.0, 1.0)).unwrap();
            parent = limb;
        }
    }
}

#[test]
fn a_heap_that_is_dropped_gains_no_energy_and_comes_to_rest() {
    let mut world = room(11.3, 40.0, G);
    add_load(&mut world, [20, 15], [0.3, 15.0]);
    let first = world.energy().total();
    for _ in 0..480 {
        world.step();
        under(world.energy().total(), first * (1.0 + 1e-6));
        assert_eq!(world.stats().cut_short, 0);
    }
    under(speed_quantile(&world, 0.95), 0.05);
}

#[test]
fn a_heap_that_is_thrown_at_a_line_stays_on_its_side() {
    for speed in [20.0, 100.0, 500.0] {
        let mut world = World::new();
        world.add(Body::new(Shape::segment([-500.0, 0.0], [500.0, 0.0])).body_type(BodyType::Static)).unwrap();
        let load = add_load(&mut world, [16, 16], [0.0, speed / 4.0]);
        load.iter().for_each(|&id| world.body_mut(id).unwrap().set_velocity([3.0, -speed]).unwrap());
        for _ in 0..45 {
            world.step();
            assert!(load.iter().all(|&id| get(&world, id).position().y > 0.0), "at {speed}");
        }
    }
}

#[test]
fn a_fast_paddle_beats_none_of_a_heap_out_of_its_ring() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let corner = |step: i32| Vec2::new((f64::from(step) * 0.1).cos(), (f64::from(step) * 0.1).sin()) * 9.0;
    world.add(Body::new(Shape::closed_chain((0..62).map(corner))).body_type(BodyType::Static)).unwrap();
    let paddle = Body::new(Shape::rectangle([8.0, 0.3])).at([0.0, -4.2]).angular_velocity(10.0);
    world.add(paddle.body_type(BodyType::Kinematic)).unwrap();
    let load = add_load(&mut world, [18, 14], [-4.8, -2.0]);
    for _ in 0..300 {
        world.step();
        assert!(load.iter().all(|&id| get(&world, id).position().length() < 9.0));
    }
}

#[test]
fn two_heaps_that_meet_keep_their_momentum() {
    let mut world = World::new();
    for (corner, velocity) in [([0.0, 0.0], [12.0, 1.0]), ([15.0, 2.0], [-5.0, 0.0])] {
        let load = add_load(&mut world, [12, 12], corner);
        load.iter().for_each(|&id| world.body_mut(id).unwrap().set_velocity(velocity).unwrap());
    }
    let (momentum, energy) = (world.momentum(), world.energy().total());
    run(&mut world, 2.0);
    close(world.momentum(), momentum, 1e-5 * momentum.length());
    under(world.energy().total(), 0.6 * energy);
}

#[test]
fn a_crate_that_lands_on_a_heap_is_told_as_a_hit_of_about_its_momentum() {
    let mut world = settled_heap();
    let id = world.add(Body::new(Shape::rectangle([0.5, 0.5])).at([5.0, 9.0]).mass(0.02)).unwrap();
    loop {
        let falling = -get(&world, id).velocity().y;
        world.step();
        if let Some(hit) = world.events().iter().find(|event| event.a == id || event.b == Some(id)) {
            assert_eq!(hit.event_type, EventType::Hit);
            // It may land on a slope, and on a corner.
            assert!((0.1..=1.1).contains(&(hit.impulse / (0.02 * falling))), "{hit:?} at {falling}");
            under((hit.point - get(&world, id).position()).length(), 0.6);
            return;
        }
        under(falling, get(&world, id).velocity().length());
    }
}

#[test]
fn a_heap_at_rest_tells_of_no_hits() {
    let mut world = settled_heap();
    run(&mut world, 4.0);
    for _ in 0..60 {
        world.step();
        assert_eq!(world.events(), []);
    }
}

#[test]
fn a_bouncy_ball_bounces_off_a_heap() {
    let mut world = room(11.0, 40.0, G);
    world.set_sleep(false);
    for index in 0..132 {
        let at = [0.5 + f64::from(index % 11), 0.5 + f64::from(index / 11)];
        world.add(Body::new(Shape::rectangle([1.0, 1.0])).at(at).mass(1e6).restitution(0.8)).unwrap();
    }
    run(&mut world, 2.0);
    let id = world.add(ball(5.5, 14.0).velocity([0.0, -10.0]).mass(1.0).restitution(0.8)).unwrap();
    let mut highest = 0.0f64;
    for _ in 0..120 {
        world.step();
        highest = highest.max(get(&world, id).position().y);
    }
    // v² = 10² + 2 g h as it lands, and it rises by (e v)² / 2 g.
    near(highest, 12.5 + 0.64 * (100.0 + 2.0 * G * 1.5) / (2.0 * G), 0.05);
}

#[test]
fn a_body_that_flies_close_past_a_heap_is_not_touched() {
    // At the lower speeds it is slow enough to land as a part of the heap.
    for (shape, speed) in [Shape::rectangle([1.0, 1.0]), Shape::circle(0.5)]
        .iter()
        .flat_map(|it| [5.0, 25.0, 90.0].map(|speed| (it, speed)))
    {
        let mut world = World::new();
        for index in 0..144 {
            world.add(Body::new(shape.clone()).at([f64::from(index % 12), -f64::from(index / 12)])).unwrap();
        }
        let id = world.add(Body::new(shape.clone()).at([-4.0, 1.02]).velocity([speed, 0.0])).unwrap();
        run(&mut world, 20.0 / speed);
        assert_eq!(get(&world, id).velocity(), Vec2::new(speed, 0.0), "{shape:?}");
    }
}

fn figures_in_a_pile() -> World {
    let (mut world, mut random) = (room(12.0, 40.0, G), Random(3));
    add_load(&mut world, [20, 6], [0.3, 0.3]);
    for index in 0..60 {
        let at = Vec2::new(1.5 + 2.2 * f64::from(index % 5), 6.0 + 2.2 * f64::from(index / 5));
        add_figure(&mut world, at, random.vector(3.0));
    }
    world
}

#[test]
fn figures_that_pile_up_stay_whole_and_lose_energy() {
    let mut world = figures_in_a_pile();
    let first = world.energy().total();
    let widest_gap =
        |world: &World| world.joints().map(|it| (it.anchor_a() - it.anchor_b()).length()).fold(0.0, f64::max);
    for _ in 0..360 {
        world.step();
        under(world.energy().total(), first * (1.0 + 1e-4));
        // The length of a limb.
        under(widest_gap(&world), 0.38);
    }
    // A twentieth of its thickness.
    under(widest_gap(&world), 0.005);
    assert_sound(&world);
}

#[test]
fn a_heap_with_figures_has_the_same_bits_on_any_lanes_and_threads_and_in_a_copy() {
    let mut world = figures_in_a_pile();
    run(&mut world, 1.3);
    let saved = Scene::capture(&world).to_json().to_owned();
    let mut copies = vec![Scene::parse(saved.as_bytes()).unwrap().build().unwrap(), world.clone()];
    copies[1].set_threads(2).unwrap();
    for lanes in lanes_available() {
        let mut copy = world.clone();
        copy.set_lanes(lanes);
        copies.push(copy);
    }
    run(&mut world, 1.0);
    for (number, mut copy) in copies.into_iter().enumerate() {
        run(&mut copy, 1.0);
        assert_eq!(copy.hash(), world.hash(), "copy {number}");
    }
}

#[test]
fn a_figure_moves_alike_whoever_shares_its_lanes() {
    let last_places = |others: u32| {
        let (mut world, mut random) = (room(200.0, 20.0, G), Random(9));
        for index in 0..=others {
            add_figure(
                &mut world,
                Vec2::new(5.0 + 12.0 * f64::from(index), random.between(2.0, 6.0)),
                random.vector(1.0),
            );
        }
        run(&mut world, 3.0);
        Vec::from_iter(world.bodies().take(11).map(|limb| (limb.position(), limb.angle())))
    };
    assert_eq!(last_places(0), last_places(15));
}
