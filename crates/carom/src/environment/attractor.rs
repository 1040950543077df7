//! Fixed points that pull on every dynamic body.

use crate::error::check;
use crate::{Result, Vec2};

/// A fixed point that pulls every dynamic body with an acceleration of `strength / distance²`. For one that
/// moves, see [`Body::attractor_strength`](crate::Body::attractor_strength).
///
/// ```
/// let mut world = carom::World::new();
/// world.set_attractors(&[carom::Attractor::new([0.0, 0.0], 100.0).radius(1.0)])?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attractor {
    /// Where it is.
    pub position: Vec2,
    /// The pull at a distance of 1. A negative strength pushes away.
    pub strength: f64,
    /// Within this distance, or within the body's own radius, the pull fades to nothing, as inside a planet.
    pub radius: f64,
}

impl Attractor {
    /// An attractor with no radius.
    pub fn new(position: impl Into<Vec2>, strength: f64) -> Attractor {
        Attractor { position: position.into(), strength, radius: 0.0 }
    }

    /// Sets the distance within which the pull fades.
    #[must_use]
    pub fn radius(self, radius: f64) -> Attractor {
        Attractor { radius, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::vector("position", self.position)?;
        check::field_strength("strength", self.strength)?;
        check::not_negative("radius", self.radius)?;
        Ok(())
    }

    pub(crate) fn pull(&self, point: Vec2, body_radius: f64) -> Vec2 {
        let toward = self.position - point;
        let distance = toward.length().max(self.radius).max(body_radius);
        toward * (self.strength / (distance * distance * distance))
    }

    /// The energy per unit of mass whose slope is [`pull`](Self::pull).
    pub(crate) fn potential(&self, point: Vec2, body_radius: f64) -> f64 {
        let distance = (self.position - point).length();
        let outer = distance.max(self.radius).max(body_radius);
        -self.strength / outer * (1.5 - 0.5 * (distance / outer) * (distance / outer))
    }
}
