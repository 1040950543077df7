//! Joints that should lose nothing, lose nothing.

use crate::*;
use std::f64::consts::TAU;

/// The mean time between upward zero crossings of values sampled at 60 Hz.
fn period(values: &[f64]) -> f64 {
    let crossing = |(step, pair): (usize, &[f64])| {
        (pair[0] < 0.0 && pair[1] >= 0.0).then(|| (step as f64 - pair[0] / (pair[1] - pair[0])) / 60.0)
    };
    let times: Vec<f64> = values.windows(2).enumerate().filter_map(crossing).collect();
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
}

/// The largest change of energy, as a share of the largest kinetic energy.
fn drift(world: &mut World, seconds: f64) -> f64 {
    let (start, mut kinetic) = (world.energy().total(), 0.0f64);
    let changes = watch(world, seconds, |world| {
        kinetic = kinetic.max(world.energy().kinetic);
        (world.energy().total() - start).abs()
    });
    largest(&changes) / kinetic
}

#[test]
fn a_wide_pendulum_has_the_elliptic_period_in_any_unit() {
    for unit in [0.001, 1.0, 1000.0] {
        let (length, swing) = (2.0 * unit, 1.2f64);
        let start = Vec2::new(swing.sin(), -swing.cos()) * length;
        let mut world = world(G * unit);
        let bob = ball(&mut world, 0.2 * unit, start, 1.0);
        world.add_joint(Joint::rod(bob, None, start, Vec2::ZERO)).unwrap();
        let (mean, _) =
            (0..8).fold((1.0, (swing / 2.0).cos()), |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt()));
        let found = period(&watch(&mut world, 30.0, |world| world.body(bob).unwrap().position().x));
        assert_near(found, TAU * (2.0 / G).sqrt() / mean, 1e-4);
        assert!(drift(&mut world, 30.0) < 1e-4);
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    let mut world = world(G);
    let (upper, lower) =
        (plank(&mut world, [2.0, 0.1], [1.0, 0.0], 1.0), plank(&mut world, [2.0, 0.1], [3.0, 0.0], 1.0));
    world.add_joint(Joint::hinge(upper, None, [0.0, 0.0])).unwrap();
    world.add_joint(Joint::hinge(lower, upper, [2.0, 0.0])).unwrap();
    assert!(drift(&mut world, 60.0) < 2e-3);
}

#[test]
fn a_tiny_bob_on_a_far_hinge_keeps_its_energy() {
    let mut world = world(G);
    let bob = ball(&mut world, 0.002, [2.0, 0.0], 1.0);
    world.add_joint(Joint::hinge(bob, None, [0.0, 0.0])).unwrap();
    assert!(drift(&mut world, 30.0) < 1e-4);
}

#[test]
fn a_stone_whirled_on_a_rope_keeps_its_speed_and_pulls_with_m_v2_over_r() {
    let mut world = world(0.0);
    let stone = world.add(Body::circle(0.1).at([2.0, 0.0]).velocity([0.0, 10.0]).mass(3.0)).unwrap();
    let rope = world.add_joint(Joint::rope(stone, None, [2.0, 0.0], [0.0, 0.0], 2.0)).unwrap();
    run(&mut world, 30.0);
    assert_near(top_speed(&world), 10.0, 1e-3);
    assert_near(world.joint(rope).unwrap().reaction_force().length(), 3.0 * 100.0 / 2.0, 0.1);
}

#[test]
fn a_free_chain_keeps_its_momentum_and_angular_momentum() {
    let mut world = world(0.0);
    let links = [0.0, 1.0, 2.0].map(|x| plank(&mut world, [0.8, 0.1], [x, 0.0], 1.0 + x));
    world.add_joint(Joint::hinge(links[0], links[1], [0.5, 0.0])).unwrap();
    world.add_joint(Joint::slider(links[2], links[1], [2.0, 0.0], [1.0, 0.2]).stiffness(40.0)).unwrap();
    world.body_mut(links[0]).unwrap().apply_impulse([0.5, 1.0]).unwrap();
    let before = (world.momentum(), world.angular_momentum());
    run(&mut world, 5.0);
    assert_near((world.momentum() - before.0).length(), 0.0, 1e-4);
    assert_near(world.angular_momentum(), before.1, 1e-3);
}

#[test]
fn an_undamped_spring_keeps_its_period_and_swing() {
    let mut world = world(0.0);
    let bob = ball(&mut world, 0.2, [1.0, 0.0], 2.0);
    world.add_joint(Joint::spring(bob, None, [1.0, 0.0], [-3.0, 0.0], 3.0, 50.0)).unwrap();
    assert_near(world.energy().potential, 0.5 * 50.0, 1e-12);
    let places = watch(&mut world, 60.0, |world| world.body(bob).unwrap().position().x);
    assert_near(period(&places), TAU * (2.0f64 / 50.0).sqrt(), 1e-4);
    assert_near(largest(&places[3300..]), 1.0, 1e-3);
    assert!(drift(&mut world, 10.0) < 1e-3);
}

#[test]
fn a_damped_spring_decays_at_c_over_2m() {
    let (mass, stiffness, damping) = (2.0, 50.0, 1.0);
    let mut world = world(0.0);
    let bob = ball(&mut world, 0.2, [1.0, 0.0], mass);
    world.add_joint(Joint::spring(bob, None, [1.0, 0.0], [-3.0, 0.0], 3.0, stiffness).damping(damping)).unwrap();
    let decay = damping / (2.0 * mass);
    let omega = (stiffness / mass - decay * decay).sqrt();
    for (step, place) in watch(&mut world, 4.0, |world| world.body(bob).unwrap().position().x).into_iter().enumerate() {
        let time = (step + 1) as f64 / 60.0;
        assert_near(place, (-decay * time).exp() * ((omega * time).cos() + decay / omega * (omega * time).sin()), 5e-3);
    }
}

#[test]
fn a_sprung_hinge_swings_about_its_target() {
    let mut world = world(0.0);
    let disc = ball(&mut world, 1.0, [0.0, 0.0], 4.0);
    let hinge = world.add_joint(Joint::hinge(disc, None, [0.0, 0.0]).stiffness(18.0).target(0.5)).unwrap();
    let angles = watch(&mut world, 20.0, |world| world.joint(hinge).unwrap().travel() - 0.5);
    assert_near(period(&angles), TAU * (2.0f64 / 18.0).sqrt(), 1e-3);
    assert_near(largest(&angles), 0.5, 1e-3);
}

#[test]
fn a_sled_on_a_slider_falls_with_g_sin_slope() {
    let slope = 0.5f64;
    let mut world = world(G);
    let sled = plank(&mut world, [1.0, 1.0], [0.0, 0.0], 3.0);
    let rail = world.add_joint(Joint::slider(sled, None, [0.4, 0.2], [2.0 * slope.cos(), -2.0 * slope.sin()])).unwrap();
    run(&mut world, 2.0);
    let rail = world.joint(rail).unwrap();
    assert_near(rail.travel(), 0.5 * G * slope.sin() * 4.0, 1e-4);
    assert_near(rail.travel_speed(), G * slope.sin() * 2.0, 1e-4);
    assert_near(rail.reaction_force().length(), 3.0 * G * slope.cos(), 1e-2);
    assert_near(world.body(sled).unwrap().angle(), 0.0, 1e-6);
}

#[test]
fn a_bar_on_five_parallel_rods_swings_as_on_two() {
    let mut world = world(G);
    let bar = plank(&mut world, [4.0, 0.1], [3.0, -1.0], 1.0);
    for x in [0.0, 1.0, 2.0, 3.0, 4.0] {
        world.add_joint(Joint::rod(bar, None, [x + 1.0, -1.0], [x, 0.0])).unwrap();
    }
    assert!(drift(&mut world, 20.0) < 1e-3);
    assert_near(largest(&watch(&mut world, 3.0, |world| world.body(bar).unwrap().position().y)), -1.0, 1e-3);
}
