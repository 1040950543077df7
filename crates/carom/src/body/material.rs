//! How the surfaces of two bodies combine.

use super::properties::{Flags, Properties};
use crate::tolerance::DEFAULT_FRICTION;

/// The restitution and friction of a pair.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub restitution: f64,
    pub friction: f64,
}

impl Material {
    /// Of the two, only `b` can be a wall.
    #[inline]
    pub fn between(a: &Properties, b: &Properties) -> Material {
        let wall = b.is(Flags::WALL);
        let restitution = match (a.restitution(), b.restitution()) {
            (Some(first), Some(second)) if !wall => first.min(second),
            (first, second) => second.or(first).unwrap_or(0.0),
        };
        let friction = match (a.friction(), b.friction()) {
            (Some(first), Some(second)) if !wall && first != second => (first * second).sqrt(),
            (first, second) => second.or(first).unwrap_or(DEFAULT_FRICTION * (1.0 - restitution)),
        };
        Material { restitution, friction }
    }
}
