//! A body's motion in each lane, and the rotation that a turn makes.

use fearless_simd::prelude::*;

use crate::math::Rotation;
use crate::simd::{F64s, Mask64s, Vector, Vectors64};

/// Up to this many radians a series gives the sine and the cosine to eight digits, and below a quarter of it to all.
const SERIES_TURN: f64 = 1.0;

/// A [`Motion`](crate::joint::Motion) in each lane.
#[derive(Clone, Copy)]
pub(super) struct Motions<S: Simd> {
    pub linear: Vectors64<S>,
    pub angular: F64s<S>,
}

impl<S: Simd> Motions<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = F64s::<S>::splat(simd, 0.0);
        Motions { linear: Vector { x: zero, y: zero }, angular: zero }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Motions { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Motions { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }

    #[inline(always)]
    pub fn times(self, scale: f64) -> Self {
        Motions { linear: self.linear * scale, angular: self.angular * scale }
    }

    #[inline(always)]
    pub fn when(self, condition: Mask64s<S>, otherwise: Self) -> Self {
        Motions {
            linear: self.linear.when(condition, otherwise.linear),
            angular: condition.select(self.angular, otherwise.angular),
        }
    }

    /// This less a multiple of another.
    #[inline(always)]
    pub fn less(self, other: Self, scale: F64s<S>) -> Self {
        Motions { linear: self.linear - other.linear.times(scale), angular: self.angular - other.angular * scale }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F64s<S> {
        self.linear.dot(other.linear) + self.angular * other.angular
    }

    /// The motion of the point at the end of an arm.
    #[inline(always)]
    pub fn at(self, arm: Vectors64<S>) -> Vectors64<S> {
        self.linear + arm.perp().times(self.angular)
    }
}

/// `(cos, sin)` of an angle that is mostly small.
#[inline(always)]
pub(super) fn rotation<S: Simd>(angle: F64s<S>) -> Vectors64<S> {
    let (square, one) = (angle * angle, F64s::<S>::splat(angle.token(), 1.0));
    let fourth = square * square;
    let cos = series::<S>(square, fourth, [-1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0]);
    let sin =
        series::<S>(square, fourth, [-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0]);
    let mut rotation = Vector { x: one + square * cos, y: angle + angle * square * sin };
    let mut large = angle.abs().simd_gt(SERIES_TURN).to_bitmask();
    while large != 0 {
        let lane = large.trailing_zeros() as usize;
        Rotation { cos: rotation.x[lane], sin: rotation.y[lane] } = Rotation::new(angle[lane]);
        large &= large - 1;
    }
    rotation
}

#[inline(always)]
fn series<S: Simd>(square: F64s<S>, fourth: F64s<S>, terms: [f64; 5]) -> F64s<S> {
    (square * terms[1] + terms[0]) + fourth * ((square * terms[3] + terms[2]) + fourth * terms[4])
}
