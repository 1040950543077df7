//! Carom is a 2D physics engine whose bounces are exact.

mod collide;
mod error;
pub mod limits;
mod math;
mod shape;

pub use error::{Error, Result};
pub use math::{Pose, Vec2};
pub use shape::{Geometry, Shape};
