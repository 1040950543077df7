//! Vectors, rotations, boxes and paths. Nothing here knows of shapes or bodies.

mod aabb;
mod islands;
mod path;
mod pose;
mod row;
mod tree;
mod vec2;

pub(crate) use aabb::Aabb;
pub(crate) use islands::Islands;
pub(crate) use path::{Path, time_to_close};
pub use pose::Pose;
pub(crate) use pose::{Rotation, Transform};
pub(crate) use row::Row;
pub(crate) use tree::Tree;
pub use vec2::Vec2;
