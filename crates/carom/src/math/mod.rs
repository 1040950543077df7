//! Vectors, rotations, boxes and paths. Nothing here knows of shapes or bodies.

mod aabb;
mod equations;
mod ordering;
mod path;
mod pose;
mod sort;
mod sparse;
mod union_find;
mod vec2;

pub(crate) use aabb::Aabb;
pub(crate) use equations::Equations;
pub(crate) use path::{Path, time_to_close, travel};
pub use pose::Pose;
pub(crate) use pose::{Rotation, Transform};
pub(crate) use sort::{Sorter, in_order, retain_front, sort_by_number, then};
pub(crate) use sparse::{SparseMatrix, Triple, dot};
pub(crate) use union_find::UnionFind;
pub use vec2::Vec2;
