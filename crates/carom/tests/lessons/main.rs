//! What a first course in mechanics needs, against its closed forms.

mod account;
#[path = "../common/mod.rs"]
mod common;
mod fields;
mod fluids;
mod soft;

use carom::scene::Scene;
use carom::{Body, BodyId, BodyType, Fluid, Shape, Vec2, World};
use common::*;

/// With gravity toward −y.
fn open_air(gravity: f64) -> World {
    World::builder().gravity([0.0, -gravity]).build().unwrap()
}

fn block(size: [f64; 2], at: [f64; 2]) -> Body {
    Body::new(Shape::rectangle(size)).at(at)
}

/// Its surface is at y = 0.
fn sea(world: &mut World, unit: f64, fluid: Fluid) -> BodyId {
    world.add(block([2000.0 * unit, 2000.0 * unit], [0.0, -1000.0 * unit]).fluid(fluid)).unwrap()
}

#[track_caller]
fn within(got: f64, wanted: f64, share: f64) {
    near(got, wanted, share * wanted.abs());
}

/// A saved scene, a snapshot and a clone all carry on as the world does.
#[track_caller]
fn assert_resumes(world: &mut World, seconds: f64) {
    let (mut saved, mut cloned, snapshot) =
        (Scene::capture(world).to_json().parse::<Scene>().unwrap().build().unwrap(), world.clone(), world.snapshot());
    [&mut *world, &mut saved, &mut cloned].into_iter().for_each(|world| run(world, seconds));
    let hash = world.hash();
    world.restore(&snapshot).unwrap();
    run(world, seconds);
    assert_eq!([saved.hash(), cloned.hash(), world.hash()], [hash; 3]);
}
