//! Bodies act as rigid ones would, away from the usual masses, heights, speeds and steps.

#[path = "../common/mod.rs"]
mod common;
mod energy;
mod forces;
mod impacts;
mod loads;
mod steps;
mod walls;

use carom::{Body, BodyId, BodyType, Shape, World};
use common::*;

fn block(size: [f64; 2], at: [f64; 2]) -> Body {
    Body::new(Shape::rectangle(size)).at(at)
}

fn crate_at(x: f64, y: f64) -> Body {
    block([1.0, 1.0], [x, y])
}

/// Gravity, and a static floor whose top is at `y = 0`.
fn ground() -> (World, BodyId) {
    let mut world = World::builder().gravity([0.0, -G]).sleep(false).build().unwrap();
    let floor = world.add(block([4000.0, 2.0], [0.0, -1.0]).body_type(BodyType::Static)).unwrap();
    (world, floor)
}

fn add_all(world: &mut World, bodies: impl IntoIterator<Item = Body>) -> Vec<BodyId> {
    bodies.into_iter().map(|body| world.add(body).unwrap()).collect()
}

/// The top one comes last.
fn pyramid(base: u32, side: f64) -> impl Iterator<Item = Body> {
    let row = move |row: u32| {
        (0..base - row).map(move |place| [f64::from(place) + 0.5 * f64::from(row), f64::from(row) + 0.5])
    };
    (0..base).flat_map(row).map(move |at| block([side; 2], at.map(|part| part * side)).friction(0.6))
}

/// The furthest that any body gets from where it is now, in so many seconds.
fn furthest_move(world: &mut World, seconds: f64) -> f64 {
    let starts: Vec<_> = world.bodies().map(|body| body.position()).collect();
    most_over(world, seconds, |world| {
        world.bodies().zip(&starts).map(|(body, &start)| (body.position() - start).length()).fold(0.0, f64::max)
    })
}

/// The most that a measure reaches after any step.
fn most_over(world: &mut World, seconds: f64, measure: impl Fn(&World) -> f64) -> f64 {
    let steps = 0..(seconds / world.dt()).round() as usize;
    steps.map(|_| (world.step(), measure(world)).1).fold(f64::NEG_INFINITY, f64::max)
}
