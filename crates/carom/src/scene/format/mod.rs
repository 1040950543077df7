//! The objects of a scene file, each beside its conversions to and from the engine's types.
//!
//! Every field is an `Option`: `null` counts as left out, and what is left out is not written. The doc comments on the
//! fields are the descriptions in the JSON Schema.
//!
//! A new field goes in its struct, in the `to_…` that gives it to the engine, and in the `of` that takes it back. One
//! that only some types of shape or joint take also gets a row in their `TYPED_FIELDS`.

mod body;
pub mod fields;
mod fluid;
mod joint;
mod pair_rule;
mod shape;
mod soft_body;
mod sprite;
mod values;
mod world;

pub use body::{BodySpec, FillSpec, RepeatSpec};
pub use fluid::FluidSpec;
pub use joint::JointSpec;
pub use pair_rule::PairRuleSpec;
pub use shape::ShapeSpec;
pub use soft_body::SoftBodySpec;
pub use sprite::SpriteSpec;
pub use values::{Pair, Reference};
pub use world::{AttractorSpec, BoundsSpec, Recorded, SceneSpec, TableSpec, VERSION, ViewSpec};
