//! No energy comes from rolling, from joints, or from overlap.

use carom::{Body, BodyType, Joint, Shape, Vec2, World};

use super::*;

#[test]
fn a_wheel_keeps_its_speed_on_a_loose_plank_whichever_was_added_first() {
    for wheel in
        [Shape::circle(0.5), Shape::circle(0.5).offset([1.0, 0.0]), Shape::capsule([0.0, 0.0], [1e-6, 0.0], 0.5)]
    {
        for wheel_is_first in [true, false] {
            let mut world = ground().0;
            let mut bodies = [
                block([60.0, 1.0], [0.0, 0.5]),
                Body::new(wheel.clone()).at([0.0, 1.5]).velocity([0.1, 0.0]).angular_velocity(-0.2),
            ];
            bodies.rotate_left(usize::from(wheel_is_first));
            let id = add_all(&mut world, bodies)[usize::from(!wheel_is_first)];
            run(&mut world, 12.0);
            near(get(&world, id).velocity().x, 0.1, 1e-3);
        }
    }
}

#[test]
fn a_plank_coasts_on_rollers_with_or_without_a_load() {
    for (first, loads) in [(0, 0), (1, 0), (0, 3), (2, 3)] {
        let mut world = ground().0;
        let roller = |x: f64| ball(x, 0.5).velocity([0.25, 0.0]).angular_velocity(-0.5);
        let mut bodies =
            vec![block([40.0, 1.0], [0.0, 1.5]).velocity([0.5, 0.0]).name("plank"), roller(-8.0), roller(10.0)];
        bodies.extend((0..loads).map(|place| crate_at(f64::from(place) * 1.5, 2.5).velocity([0.5, 0.0])));
        bodies.rotate_left(first);
        add_all(&mut world, bodies);
        run(&mut world, 10.0);
        near(get(&world, world.find("plank").unwrap()).velocity().x, 0.5, 5e-3);
    }
}

#[test]
fn a_rocker_never_swings_higher() {
    let mut world = ground().0;
    let shapes = [Shape::circle(1.0), Shape::circle(0.45).offset([0.0, -0.5])];
    let id = world.add(Body::compound(shapes).at([0.0, 1.0]).angle(0.2).friction(1.0)).unwrap();
    under(most_over(&mut world, 60.0, |world| get(world, id).angle().abs()), 0.2 + 1e-3);
}

#[test]
fn jointed_sticks_bounce_no_higher_than_they_began() {
    let mut random = Random(4);
    for trial in 0..24 {
        let (mut world, spin, velocity) = (room(10.0, 30.0, G), random.between(4.0, 12.0), random.vector(6.0));
        let stick = |side: f64| {
            let body = block([1.0, 0.2], [5.0 + side, 3.0]).velocity(velocity + Vec2::new(0.0, spin * side));
            body.angular_velocity(spin).restitution(1.0).friction(0.0).mass(1.0)
        };
        let [a, b] = [-0.5, 0.5].map(|side| world.add(stick(side)).unwrap());
        let joint = if trial % 2 == 0 {
            Joint::hinge(a, Some(b), [5.0, 3.0])
        } else {
            Joint::rod(a, Some(b), [4.9, 3.0], [5.1, 3.0])
        };
        world.add_joint(joint).unwrap();
        let start = world.energy().total();
        under(most_over(&mut world, 20.0, |world| world.energy().total()), 1.02 * start);
    }
}

#[test]
fn crates_that_start_too_close_never_leave_each_other() {
    for (count, rate) in [(10, 60.0), (10, 1000.0), (10, 10_000.0), (5, 1000.0), (30, 1000.0)] {
        let mut world = ground().0;
        world.set_dt(1.0 / rate).unwrap();
        let ids = add_all(&mut world, (0..count).map(|place| crate_at(0.0, 0.49 + 0.99 * f64::from(place))));
        let top = most_over(&mut world, 1.0, |world| get(world, ids[ids.len() - 1]).position().y);
        under(top, f64::from(count) - 0.5 + 0.01);
    }
}

#[test]
fn an_overlap_that_nothing_presses_gives_no_speed_at_all() {
    let mut world = World::new();
    add_all(&mut world, (0..40).map(|place| crate_at(0.97 * f64::from(place), 0.0)));
    under(most_over(&mut world, 2.0, |world| speed_quantile(world, 1.0)), 1e-6);
}

fn assert_falls_freely_without_its_floor(pile: impl Iterator<Item = Body>, settling: f64, sleeps: bool) {
    let (mut world, floor) = ground();
    world.set_sleep(sleeps);
    let ids = add_all(&mut world, pile);
    run(&mut world, settling);
    world.remove(floor).unwrap();
    run(&mut world, 1.0);
    ids.iter().for_each(|&id| close(get(&world, id).velocity(), [0.0, -G], 0.02));
}

#[test]
fn a_stack_whose_floor_is_taken_away_falls_in_one_piece() {
    for (count, sleeps) in [(3, false), (6, true), (10, false), (25, true)] {
        let stack = (0..count).map(|place| crate_at(0.0, 0.5 + f64::from(place)));
        assert_falls_freely_without_its_floor(stack, 3.0, sleeps);
    }
}

#[test]
fn a_pyramid_at_rest_falls_in_one_piece_too() {
    for (base, sleeps) in [(6, false), (30, true)] {
        assert_falls_freely_without_its_floor(pyramid(base, 1.0), 8.0, sleeps);
    }
}

#[test]
fn a_stack_on_a_lift_that_drops_away_falls_in_one_piece() {
    let (mut world, lift) = ground();
    world.body_mut(lift).unwrap().set_body_type(BodyType::Kinematic).unwrap();
    let ids = add_all(&mut world, pyramid(8, 1.0));
    run(&mut world, 3.0);
    world.body_mut(lift).unwrap().set_velocity([0.0, -30.0]).unwrap();
    run(&mut world, 1.0);
    ids.iter().for_each(|&id| close(get(&world, id).velocity(), [0.0, -G], 0.02));
}
