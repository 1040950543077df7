//! Pulleys, gears and racks.

use crate::*;
use carom::{BodyType, JointId, Motor};

/// Two weights that hang 20 below their wheels, in a unit of length.
fn atwood(world: &mut World, masses: [f64; 2], ratio: f64, unit: f64) -> (BodyId, BodyId, JointId) {
    let [at_a, at_b, over_a, over_b] =
        [[0.0, 0.0], [2.0, 0.0], [0.0, 20.0], [2.0, 20.0]].map(|at| Vec2::from(at) * unit);
    let (a, b) = (ball(world, 0.2 * unit, at_a, masses[0]), ball(world, 0.2 * unit, at_b, masses[1]));
    (a, b, world.add_joint(Joint::pulley(a, b, at_a, at_b, [over_a, over_b]).ratio(ratio)).unwrap())
}

fn disc_on_axle(world: &mut World, radius: f64, at: [f64; 2], mass: f64, base: Option<BodyId>) -> (BodyId, JointId) {
    let disc = ball(world, radius, at, mass);
    (disc, world.add_joint(Joint::hinge(disc, base, at)).unwrap())
}

fn spin(world: &World, id: BodyId) -> f64 {
    world.body(id).unwrap().angular_velocity()
}

#[test]
fn an_atwood_machine_has_the_acceleration_and_the_tension_of_the_textbook_in_any_unit() {
    for unit in [0.003, 1.0, 400.0] {
        for [first, second] in [[3.0, 1.0], [1.0, 1.02], [1.0, 1000.0]] {
            let (mut world, gravity) = (world(G * unit), G * unit);
            let (a, b, rope) = atwood(&mut world, [first, second], 1.0, unit);
            run(&mut world, 1.5);
            let (falls, tension) =
                (gravity * (first - second) / (first + second), 2.0 * gravity * first * second / (first + second));
            assert_near(-world.body(a).unwrap().velocity().y / (falls * 1.5), 1.0, 1e-4);
            assert_near(world.body(b).unwrap().position().y / (0.5 * falls * 1.5 * 1.5), 1.0, 1e-4);
            assert_near(world.joint(rope).unwrap().reaction_force().y / tension, 1.0, 1e-4);
        }
    }
}

#[test]
fn a_block_and_tackle_trades_distance_for_force() {
    let (mut world, [effort, load], strands) = (world(G), [2.0, 5.0], 3.0);
    let (a, b, _) = atwood(&mut world, [effort, load], strands, 1.0);
    run(&mut world, 1.0);
    let falls = G * (effort - load / strands) / (effort + load / (strands * strands));
    assert_near(world.body(a).unwrap().velocity().y, -falls, 1e-4);
    assert_near(world.body(b).unwrap().velocity().y, falls / strands, 1e-4);
}

#[test]
fn a_hanging_weight_drags_a_crate_over_a_rough_table() {
    for (crate_mass, friction) in [(2.0, 0.2), (2.0, 0.8), (500.0, 0.001)] {
        let mut world = world(G);
        world.add(Body::new(Shape::rectangle([20.0, 1.0])).at([-10.0, -0.5]).body_type(BodyType::Static)).unwrap();
        let block = world
            .add(Body::new(Shape::rectangle([1.0, 0.5])).at([-15.0, 0.25]).mass(crate_mass).friction(friction))
            .unwrap();
        let weight = ball(&mut world, 0.2, [1.0, -1.0], 1.0);
        world.add_joint(Joint::pulley(block, weight, [-14.5, 0.25], [1.0, -1.0], [[1.0, 0.25]; 2])).unwrap();
        let speeds = watch(&mut world, 2.0, |world| world.body(block).unwrap().velocity().x);
        let expected = (G * (1.0 - friction * crate_mass) / (1.0 + crate_mass)).max(0.0);
        assert_near(speeds[119] - speeds[59], expected, 1e-3 * expected + 1e-6);
    }
}

#[test]
fn a_pulleys_rope_goes_slack_when_a_weight_lands_and_its_end_stops_at_the_wheel() {
    let mut world = world(G);
    let (heavy, light, rope) = atwood(&mut world, [3.0, 1.0], 1.0, 1.0);
    let shelf = Body::new(Shape::rectangle([1.0, 1.0])).at([0.0, -4.7]).body_type(BodyType::Static);
    let shelf = world.add(shelf).unwrap();
    // It rises by 4 at g / 2, and then flies on by half as much.
    let highest = largest(&watch(&mut world, 2.2, |world| world.body(light).unwrap().position().y));
    assert_near(highest, 6.0, 0.1);
    world.remove(shelf).unwrap();
    run(&mut world, 20.0);
    let length = world.joint(rope).unwrap().length().unwrap();
    assert_near(world.body(heavy).unwrap().position().y, 20.0 - 0.99 * length, 1e-3);
    assert_near(world.joint(rope).unwrap().travel(), 0.99 * length, 1e-3);
    assert_near(world.body(light).unwrap().position().y, 20.0 - 0.01 * length, 1e-3);
}

#[test]
fn a_hit_on_one_weight_of_a_pulley_meets_the_mass_of_both() {
    let mut world = world(0.0);
    let (a, b, _) = atwood(&mut world, [1.0, 2.0], 1.0, 1.0);
    let shot = world.add(Body::circle(0.2).at([0.0, 1.0]).velocity([0.0, -5.0]).mass(3.0).restitution(1.0)).unwrap();
    run(&mut world, 0.5);
    for (body, speed) in [(shot, 0.0), (a, -5.0), (b, 5.0)] {
        assert_near(world.body(body).unwrap().velocity().y, speed, 1e-4);
    }
}

#[test]
fn a_torque_on_one_gear_meets_the_inertia_of_both() {
    for ratio in [3.0, 0.25, -1.0, -2.0] {
        let mut world = world(G);
        let (a, axle) = disc_on_axle(&mut world, 1.0, [0.0, 0.0], 2.0, None);
        let (b, _) = disc_on_axle(&mut world, 3.0, [4.0, 0.0], 4.0, None);
        let teeth = world.add_joint(Joint::gear(a, b, [0.0, 0.0], [4.0, 0.0], ratio)).unwrap();
        world.joint_mut(axle).unwrap().set_motor(Some(Motor::new(1e3, 6.0))).unwrap();
        run(&mut world, 10.0);
        let rate = 6.0 / (1.0 + 18.0 / (ratio * ratio));
        assert_near(spin(&world, a) / (10.0 * rate), 1.0, 1e-4);
        assert_near(world.body(a).unwrap().angle() + ratio * world.body(b).unwrap().angle(), 0.0, 1e-3);
        // What the motor gives beyond `a`'s own need goes through the teeth.
        assert_near(world.joint(teeth).unwrap().reaction_torque(), rate - 6.0, 1e-3);
    }
}

#[test]
fn a_planet_gear_turns_once_more_than_its_ratio_in_each_lap() {
    let mut world = world(0.0);
    let arm = plank(&mut world, [3.0, 0.1], [1.5, 0.0], 1.0);
    world.add_joint(Joint::hinge(arm, None, [0.0, 0.0]).motor(2.0, 1e6)).unwrap();
    let (planet, _) = disc_on_axle(&mut world, 1.0, [3.0, 0.0], 1.0, Some(arm));
    world.add_joint(Joint::gear(planet, None, [3.0, 0.0], [0.0, 0.0], 2.3)).unwrap();
    run(&mut world, 20.0);
    assert_near(world.body(planet).unwrap().angle(), 3.3 * world.body(arm).unwrap().angle(), 1e-3);
}

#[test]
fn gears_on_a_loose_frame_keep_its_angular_momentum() {
    let mut world = world(0.0);
    let frame = plank(&mut world, [4.0, 0.2], [0.0, 0.0], 1.0);
    let (a, axle) = disc_on_axle(&mut world, 0.5, [-1.0, 0.0], 2.0, Some(frame));
    let (b, _) = disc_on_axle(&mut world, 1.5, [1.0, 0.0], 1.0, Some(frame));
    world.add_joint(Joint::gear(a, b, [-1.0, 0.0], [1.0, 0.0], 3.0)).unwrap();
    world.joint_mut(axle).unwrap().set_motor(Some(Motor::new(9.0, 5.0))).unwrap();
    run(&mut world, 10.0);
    assert_near(spin(&world, b) - spin(&world, frame), -3.0, 1e-4);
    assert_near(world.angular_momentum(), 0.0, 1e-4);
}

#[test]
fn changing_gear_jolts_no_angle() {
    let mut world = world(0.0);
    let (a, axle) = disc_on_axle(&mut world, 1.0, [0.0, 0.0], 1.0, None);
    let (b, _) = disc_on_axle(&mut world, 1.0, [2.0, 0.0], 1.0, None);
    let teeth = world.add_joint(Joint::gear(a, b, [0.0, 0.0], [2.0, 0.0], 4.0)).unwrap();
    world.joint_mut(axle).unwrap().set_motor(Some(Motor::new(4.0, f64::INFINITY))).unwrap();
    run(&mut world, 2.0);
    world.joint_mut(teeth).unwrap().set_ratio(2.0).unwrap();
    run(&mut world, 1.0);
    assert_near(world.body(b).unwrap().angle(), -2.0 - 2.0, 1e-3);
}

#[test]
fn two_racks_on_a_heavy_wheel_are_an_atwood_machine_with_its_inertia() {
    let mut world = world(G);
    let (wheel, _) = disc_on_axle(&mut world, 0.5, [0.0, 0.0], 6.0, None);
    let racks = [(3.0, 0.5), (1.0, -0.5)].map(|(mass, side): (f64, f64)| {
        let rack = plank(&mut world, [0.1, 20.0], [side * 1.1, 0.0], mass);
        world.add_joint(Joint::slider(rack, None, [side * 1.1, 0.0], [0.0, 1.0])).unwrap();
        world.add_joint(Joint::rack(wheel, rack, [0.0, 0.0], [0.0, -1.0], side)).unwrap();
        rack
    });
    run(&mut world, 2.0);
    let speed = 2.0 * G * (3.0 - 1.0) / (3.0 + 1.0 + 0.5 * 6.0);
    assert_near(world.body(racks[0]).unwrap().velocity().y / speed, -1.0, 1e-4);
    assert_near(spin(&world, wheel) * 0.5 / speed, -1.0, 1e-4);
}

#[test]
fn pulleys_and_gears_hold_in_a_mesh_too() {
    let mut world = world(G);
    let knots = net(&mut world, 14, hinge_between);
    let at = world.body(knots[195]).unwrap().position();
    let weight = ball(&mut world, 0.3, [20.0, -13.0], 2.0);
    let rope =
        world.add_joint(Joint::pulley(weight, knots[195], [20.0, -13.0], at, [[20.0, 5.0], [13.0, -20.0]])).unwrap();
    let (wheel, axle) = disc_on_axle(&mut world, 0.2, [-1.0, 0.0], 1.0, None);
    world.add_joint(Joint::gear(wheel, knots[0], [-1.0, 0.0], [0.0, 0.0], 2.0)).unwrap();
    world.joint_mut(axle).unwrap().set_motor(Some(Motor::new(5.0, 1.0))).unwrap();
    run(&mut world, 10.0);
    assert_near(world.joint(rope).unwrap().reaction_force().y, 2.0 * G, 0.2);
    assert_near(world.body(wheel).unwrap().angle() + 2.0 * world.body(knots[0]).unwrap().angle(), 0.0, 0.02);
}

#[test]
fn a_ratio_that_makes_no_sense_is_refused() {
    let mut world = world(0.0);
    let (a, b) = (ball(&mut world, 1.0, [0.0, 0.0], 1.0), ball(&mut world, 1.0, [2.0, 0.0], 1.0));
    let refusals = [
        (Joint::gear(a, b, [0.0, 0.0], [2.0, 0.0], 0.0), "ratio"),
        (Joint::gear(a, b, [0.0, 0.0], [2.0, 0.0], f64::NAN), "ratio"),
        (Joint::gear(a, b, [0.0, 0.0], [0.0, 0.0], 2.0), "anchor_b"),
        (Joint::pulley(a, b, [0.0, 0.0], [2.0, 0.0], [[0.0, 1.0], [2.0, 1.0]]).ratio(-1.0), "ratio"),
        (Joint::pulley(a, b, [0.0, 0.0], [2.0, 0.0], [[0.0, 0.0], [2.0, 0.0]]), "wheels"),
        (Joint::hinge(a, b, [0.0, 0.0]).ratio(2.0), "ratio"),
    ];
    for (joint, field) in refusals {
        assert_eq!(world.add_joint(joint).unwrap_err().field(), Some(field));
    }
}
