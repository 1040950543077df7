//! What impacts and lasting contacts leave for the events, and for whoever asks how hard a body is touched.

use super::pair::ContactPair;
use crate::Vec2;

/// An impulse that was applied. The normal points from `pair.a` to `pair.b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub time: f64,
    pub pair: ContactPair,
    pub point: Vec2,
    pub normal: Vec2,
    pub impulse: f64,
}

/// What a contact gave `b` in a step. `a` was given the opposite.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carried {
    /// The part that was along its normals.
    pub push: Vec2,
    /// With friction.
    pub impulse: Vec2,
}

impl Carried {
    /// Of one point's impulses.
    pub fn along(normal: Vec2, [push, friction]: [f64; 2]) -> Carried {
        Carried { push: normal * push, impulse: normal * push + normal.perp() * friction }
    }

    pub fn plus(self, other: Carried) -> Carried {
        Carried { push: self.push + other.push, impulse: self.impulse + other.impulse }
    }

    pub fn times(self, factor: f64) -> Carried {
        Carried { push: self.push * factor, impulse: self.impulse * factor }
    }
}

/// Any impulse that the impacts stage gave, whether or not it is told as a hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub pair: ContactPair,
    pub point: Vec2,
    pub carried: Carried,
}
