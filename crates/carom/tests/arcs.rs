//! Balls that run along the inside of arcs.

mod common;

use carom::{Body, BodyType, Shape, World};
use common::*;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

fn track(shapes: impl IntoIterator<Item = Shape>, gravity: f64) -> World {
    let mut world = World::builder().gravity([0.0, -gravity]).build().unwrap();
    shapes.into_iter().for_each(|shape| _ = world.add(Body::new(shape).body_type(BodyType::Static)).unwrap());
    world
}

#[test]
fn a_frictionless_ball_rides_from_a_lane_round_a_tangent_arc_and_rises_by_its_kinetic_energy() {
    let speed = 12.0;
    let bend = Shape::arc(4.0, -FRAC_PI_2, 0.0).offset([0.0, 4.0]);
    let mut world = track([Shape::segment([-9.0, 0.0], [0.0, 0.0]), bend, Shape::segment([4.0, 4.0], [4.0, 20.0])], G);
    let ball = world.add(ball(-5.0, 0.5).velocity([speed, 0.0]).friction(0.0)).unwrap();
    let heights = (0..150).map(|_| {
        world.step();
        get(&world, ball).position().y
    });
    let rise = speed * speed / (2.0 * G);
    near(heights.fold(0.0, f64::max) - 0.5, rise, 0.01 * rise);
}

#[test]
fn a_ball_runs_round_the_inside_of_a_ring_without_sinking_or_slowing() {
    for (speed, restitution) in
        [3.0, 12.0, 60.0, 500.0].into_iter().flat_map(|speed| [0.0, 0.5, 1.0].map(|e| (speed, e)))
    {
        let mut world = track([Shape::ring(4.0)], 0.0);
        let ball = world.add(ball(0.0, -3.5).velocity([speed, 0.0]).friction(0.0).restitution(restitution)).unwrap();
        for _ in 0..300 {
            world.step();
            near(get(&world, ball).position().length(), 3.5, 0.005);
            // Each hop turns the ball by at least half a degree.
            under(world.stats().impacts as f64, 1.0 + 2.0 * (speed * world.dt() / 3.5).to_degrees());
        }
        near(get(&world, ball).velocity().length(), speed, 1e-3 * speed);
    }
}

#[test]
fn a_disc_that_skids_round_a_ring_ends_up_rolling_at_two_thirds_of_its_speed() {
    let mut world = track([Shape::ring(4.0)], 0.0);
    let ball = world.add(ball(0.0, -3.5).velocity([30.0, 0.0]).friction(0.3)).unwrap();
    run(&mut world, 5.0);
    near(get(&world, ball).velocity().length(), 20.0, 0.1);
    near(get(&world, ball).angular_velocity() * 0.5, -20.0, 0.1);
}

#[test]
fn a_frictionless_ball_swings_in_a_bowl_back_to_the_height_that_it_fell_from() {
    let mut world = track([Shape::arc(4.0, PI - 0.5, TAU + 0.5)], G);
    world.add(ball(-3.5, 0.0).friction(0.0)).unwrap();
    let (energy, fall) = (world.energy().total(), world.bodies().last().unwrap().mass() * G * 3.5);
    run(&mut world, 10.0);
    near((world.energy().total() - energy) / fall, 0.0, 0.03);
}
