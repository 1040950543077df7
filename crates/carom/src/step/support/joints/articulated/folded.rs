//! What [`elimination`](super::elimination) keeps of each link and each pin, in its symbols.

use fearless_simd::prelude::*;

use super::motions::Motions;
use crate::simd::{F64s, Vector, Vectors64};

/// The upper half of `W`, in the order x, y and turning.
#[derive(Clone, Copy)]
pub(super) struct Mobility<S: Simd> {
    xx: F64s<S>,
    xy: F64s<S>,
    yy: F64s<S>,
    /// Its last column.
    turning: Motions<S>,
}

impl<S: Simd> Mobility<S> {
    #[inline(always)]
    pub fn of([inverse_mass, inverse_inertia]: [F64s<S>; 2]) -> Self {
        let none = Motions::none(inverse_mass.token());
        Mobility {
            xx: inverse_mass,
            xy: none.angular,
            yy: inverse_mass,
            turning: Motions { angular: inverse_inertia, ..none },
        }
    }

    /// What a unit impulse along x and along y, at the end of an arm, and a unit twist do to the body.
    #[inline(always)]
    pub fn responses(&self, arm: Vectors64<S>) -> [Motions<S>; 3] {
        let along_x = Motions { linear: Vector { x: self.xx, y: self.xy }, angular: self.turning.linear.x };
        let along_y = Motions { linear: Vector { x: self.xy, y: self.yy }, angular: self.turning.linear.y };
        [along_x.less(self.turning, arm.y), along_y.less(self.turning, -arm.x), self.turning]
    }

    /// Takes in one row that holds.
    #[inline(always)]
    pub fn hold(&mut self, response: Motions<S>, inverse_pivot: F64s<S>) {
        let scaled = response.linear.times(inverse_pivot);
        self.xx -= scaled.x * response.linear.x;
        self.xy -= scaled.x * response.linear.y;
        self.yy -= scaled.y * response.linear.y;
        self.turning = self.turning.less(response, response.angular * inverse_pivot);
    }
}

/// A pin's first two rows, folded.
#[derive(Clone, Copy)]
pub(super) struct Folded<S: Simd> {
    /// The entry of `L` below x.
    pub y_on_x: F64s<S>,
    pub inverse_pivots: Vectors64<S>,
    /// The rows of `L⁻¹ G`.
    pub responses: [Motions<S>; 2],
}

impl<S: Simd> Folded<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let none = Motions::none(simd);
        Folded { y_on_x: none.angular, inverse_pivots: none.linear, responses: [none; 2] }
    }
}

/// Its third row, which gives a rate of `target − impulse × give / hold`.
#[derive(Clone, Copy)]
pub(super) struct AngleRow<S: Simd> {
    pub hold: F64s<S>,
    pub give: F64s<S>,
    pub target: F64s<S>,
    pub impulse: F64s<S>,
    /// The entries of `L` in its row.
    pub on: Vectors64<S>,
    pub inverse_pivot: F64s<S>,
    pub response: Motions<S>,
}

impl<S: Simd> AngleRow<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let none @ Motions { linear: on, angular: zero } = Motions::none(simd);
        AngleRow { hold: zero, give: zero, target: zero, impulse: zero, on, inverse_pivot: zero, response: none }
    }
}
