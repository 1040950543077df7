//! Motors, limits and reactions.

use crate::*;
use carom::{BodyType, Bounds, Motor};

#[test]
fn a_motor_spins_a_disc_up_at_torque_over_inertia_and_then_holds_its_speed() {
    let mut world = world(0.0);
    let disc = ball(&mut world, 1.0, [0.0, 0.0], 4.0);
    let axle = world.add_joint(Joint::hinge(disc, None, [0.0, 0.0]).motor(5.0, 6.0)).unwrap();
    run(&mut world, 1.0);
    assert_near(world.body(disc).unwrap().angular_velocity(), 6.0 / 2.0, 1e-4);
    assert_near(world.body(disc).unwrap().angle(), 0.5 * 6.0 / 2.0, 1e-4);
    assert_near(world.joint(axle).unwrap().motor_force(), 6.0, 1e-9);
    run(&mut world, 1.0);
    assert_near(world.joint(axle).unwrap().travel_speed(), 5.0, 1e-5);
    assert_near(world.joint(axle).unwrap().motor_force(), 0.0, 1e-3);

    world.joint_mut(axle).unwrap().set_motor(Some(Motor::new(-5.0, 12.0))).unwrap();
    run(&mut world, 1.0);
    assert_near(world.joint(axle).unwrap().travel_speed(), 5.0 - 12.0 / 2.0, 1e-4);
    world.joint_mut(axle).unwrap().set_motor(None).unwrap();
    run(&mut world, 1.0);
    assert_near(world.joint(axle).unwrap().travel_speed(), -1.0, 1e-4);
}

#[test]
fn a_lift_rises_only_if_its_motor_is_stronger_than_its_weight() {
    for (force, speed) in [(1.5 * 2.0 * G, 1.0), (0.75 * 2.0 * G, -0.25 * G)] {
        let mut world = world(G);
        let lift = plank(&mut world, [1.0, 0.2], [0.0, 0.0], 2.0);
        let rail = world.add_joint(Joint::slider(lift, None, [0.0, 0.0], [0.0, 1.0]).motor(1.0, force)).unwrap();
        run(&mut world, 1.0);
        assert_near(world.body(lift).unwrap().velocity().y, speed, 1e-4);
        assert_near(world.joint(rail).unwrap().motor_force(), force.min(2.0 * G), 1e-3);
    }
}

#[test]
fn a_motor_stalls_against_a_limit_and_backs_away_from_it() {
    let mut world = world(0.0);
    let arm = plank(&mut world, [2.0, 0.1], [1.0, 0.0], 1.0);
    let hinge = world.add_joint(Joint::hinge(arm, None, [0.0, 0.0]).limits(-0.5, 1.0).motor(20.0, 1e5)).unwrap();
    assert_near(largest(&watch(&mut world, 1.0, |world| world.joint(hinge).unwrap().travel())), 1.0, 1e-5);
    assert_near(world.joint(hinge).unwrap().motor_force(), 1e5, 1e-3);
    assert_near(world.joint(hinge).unwrap().reaction_torque(), 0.0, 1e-3);
    world.joint_mut(hinge).unwrap().set_motor(Some(Motor::new(-1.0, 1e5))).unwrap();
    run(&mut world, 1.0);
    assert_near(world.joint(hinge).unwrap().travel(), 0.0, 1e-4);
    run(&mut world, 1.0);
    assert_near(world.joint(hinge).unwrap().travel(), -0.5, 1e-5);
}

#[test]
fn a_limit_holds_an_arm_with_the_torque_of_its_weight() {
    let mut world = world(G);
    let arm = plank(&mut world, [2.0, 0.1], [1.0, 0.0], 3.0);
    let hinge = world.add_joint(Joint::hinge(arm, None, [0.0, 0.0]).travel(0.2).limits(-0.4, 1.0)).unwrap();
    run(&mut world, 2.0);
    assert_near(world.body(arm).unwrap().angle(), -0.6, 1e-5);
    assert_near(world.joint(hinge).unwrap().reaction_torque(), 3.0 * G * 0.6f64.cos(), 1e-3);
    assert_near(world.joint(hinge).unwrap().reaction_force().y, 3.0 * G, 1e-3);

    world.joint_mut(hinge).unwrap().set_limits(Some([0.2, 0.2])).unwrap();
    assert!(largest(&watch(&mut world, 0.5, top_speed)) < 1e-3);
    assert_near(world.body(arm).unwrap().angle(), 0.0, 1e-5);
}

#[test]
fn the_fastest_slider_stops_at_its_limit() {
    let mut world = world(0.0);
    let bolt = world.add(Body::circle(0.1).velocity([5000.0, 0.0])).unwrap();
    let rail = world.add_joint(Joint::slider(bolt, None, [0.0, 0.0], [1.0, 0.0]).limits(-1.0, 2.0)).unwrap();
    world.step();
    assert_near(world.joint(rail).unwrap().travel(), 2.0, 1e-4);
    assert_near(top_speed(&world), 0.0, 1e-3);
}

#[test]
fn each_weld_of_a_cantilever_carries_what_is_beyond_it() {
    let mut world = world(G);
    let mut base = None;
    for place in 0..5 {
        let piece = plank(&mut world, [1.0, 0.2], [f64::from(place) + 0.5, 0.0], 2.0);
        world.add_joint(Joint::weld(piece, base, [f64::from(place), 0.0])).unwrap();
        base = Some(piece);
    }
    run(&mut world, 1.0);
    assert_near(world.body(base.unwrap()).unwrap().position().y, 0.0, 1e-5);
    for (weld, beyond) in world.joints().zip([5.0, 4.0, 3.0, 2.0, 1.0]) {
        assert_near(weld.reaction_force().y, 2.0 * G * beyond, 1e-3);
        assert_near(weld.reaction_torque(), 2.0 * G * beyond * beyond / 2.0, 1e-3);
    }
}

#[test]
fn a_rope_does_nothing_until_it_is_taut_and_can_be_wound_in() {
    let mut world = world(G);
    let stone = ball(&mut world, 0.2, [0.0, -1.0], 2.0);
    let rope = world.add_joint(Joint::rope(stone, None, [0.0, -1.0], [0.0, 0.0], 3.0)).unwrap();
    run(&mut world, 0.5);
    assert_near(world.joint(rope).unwrap().travel(), 1.0 + 0.5 * G * 0.25, 1e-5);
    assert_eq!(world.joint(rope).unwrap().reaction_force(), Vec2::ZERO);
    run(&mut world, 0.5);
    assert_near(world.joint(rope).unwrap().travel(), 3.0, 1e-5);
    assert_near(world.joint(rope).unwrap().reaction_force().y, 2.0 * G, 1e-3);
    world.joint_mut(rope).unwrap().set_length(0.5).unwrap();
    run(&mut world, 1.0);
    assert_near(world.joint(rope).unwrap().travel(), 0.5, 1e-5);
}

#[test]
fn a_car_sinks_on_its_springs_by_weight_over_stiffness_and_drives_at_wheel_speed() {
    let room = Bounds::new([-50.0, 0.0], [50.0, 10.0]).friction(1.0);
    let mut world = World::builder().gravity([0.0, -G]).bounds(room).build().unwrap();
    let chassis = plank(&mut world, [3.0, 0.4], [0.0, 1.0], 100.0);
    let axles = [-1.0, 1.0].map(|x| {
        let wheel = ball(&mut world, 0.4, [x, 0.4], 5.0);
        world.add_joint(Joint::wheel(wheel, chassis, [x, 0.4], [0.0, 1.0]).stiffness(5000.0).damping(600.0)).unwrap()
    });
    run(&mut world, 4.0);
    for axle in axles {
        assert_near(world.joint(axle).unwrap().travel(), 50.0 * G / 5000.0, 2e-3);
        world.joint_mut(axle).unwrap().set_motor(Some(Motor::new(-10.0, 60.0))).unwrap();
    }
    run(&mut world, 5.0);
    assert_near(world.body(chassis).unwrap().velocity().x, 10.0 * 0.4, 0.02);
}

#[test]
fn a_kinematic_body_carries_what_is_welded_to_it() {
    let mut world = world(G);
    let hub = Body::circle(0.5).body_type(BodyType::Kinematic).velocity([1.0, 0.0]).angular_velocity(2.0);
    let (hub, rider) = (world.add(hub).unwrap(), ball(&mut world, 0.2, [2.0, 0.0], 50.0));
    world.add_joint(Joint::weld(rider, hub, [1.0, 0.0])).unwrap();
    run(&mut world, 3.0);
    let expected = Vec2::new(3.0 + 2.0 * 6f64.cos(), 2.0 * 6f64.sin());
    assert_near((world.body(rider).unwrap().position() - expected).length(), 0.0, 1e-4);
}
