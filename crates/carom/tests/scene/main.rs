//! Scene files: reading, errors, copies, saving, files of released versions and the schema.
#![cfg(feature = "scene")]

mod copies;
mod errors;
mod parts;
mod reading;
mod released;
mod saving;
#[cfg(feature = "schema")]
mod schema;

use carom::World;
use carom::scene::{Scene, SceneError};
use serde_json::Value;

const BALL: &str = r#""shape": {"type": "circle", "radius": 1}"#;

/// Stands for the saved files that people keep, so it is never regenerated. Its cache is marked as another version's.
const EVERYTHING: &str = include_str!("everything.json");
/// With [`EVERYTHING`], which has the fields of the first release, these have every field.
const GAME: &str = include_str!("game.json");
const LESSONS: &str = include_str!("lessons.json");

fn open(text: impl AsRef<[u8]>) -> Result<World, SceneError> {
    Scene::parse(text.as_ref())?.build()
}

#[track_caller]
fn world(text: impl AsRef<[u8]>) -> World {
    open(text).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> SceneError {
    open(text).expect_err("the scene should be refused")
}

/// Everything that a scene can say about a world.
fn description(world: &World) -> String {
    Scene::describe(world, None, &Default::default()).to_json().into()
}

fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step());
}
