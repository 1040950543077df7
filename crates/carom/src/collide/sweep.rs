//! Whether two convex pieces can meet within a span of time (a swept separating axis test). It spares most pairs the rest.
//!
//! Say that along a unit axis `n` the pieces have a gap. If one moves from the other with velocity `v` and acceleration
//! `a`, and turning moves their surfaces at `w` at most, then
//!
//! ```text
//! gap(t) ≥ gap + (n · v − w) t + (n · a) t² / 2
//! ```
//!
//! So a crate that falls down a shaft, however fast, is seen not to touch its walls. The axes that are tried are the normals
//! of all the faces, the line of the centres, and the one across the motion.

use fearless_simd::prelude::*;

use super::hulls::HullPairs;
use crate::Vec2;
use crate::math::Transform;
use crate::shape::{Kind, Piece};
use crate::simd::{F32s, Mask32s, Vectors32, larger, smaller};

/// How the second piece moves from the first, over a span of time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sweep {
    /// `v × span`
    pub travel: Vec2,
    /// `a × span² / 2`
    pub bend: Vec2,
    /// `w × span`, and any other margin. Below zero, it lets them sink into each other by that much.
    pub margin: f64,
}

impl Sweep {
    /// For pieces that don't move, but count as meeting within a margin.
    #[inline]
    pub fn within(margin: f64) -> Sweep {
        Sweep { margin, ..Sweep::default() }
    }

    /// The widest gap that it could close, in any direction.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.travel.length() + self.bend.taxicab() + self.margin
    }

    /// Whether a gap along a unit axis, from the first piece to the second, is sure to stay open.
    #[inline]
    pub fn leaves_open(&self, axis: Vec2, gap: f64) -> bool {
        let closing = -axis.dot(self.travel) - axis.dot(self.bend).min(0.0);
        gap - closing.max(0.0) > self.margin
    }
}

/// Whether two convex pieces are sure to pass each other by, for the gap between them across their motion.
#[inline]
pub(crate) fn pass_by(a: &Piece, at_a: &Transform, b: &Piece, at_b: &Transform, sweep: &Sweep) -> bool {
    let Some(across) = sweep.travel.perp().normalized().filter(|_| a.kind == Kind::Convex && b.kind == Kind::Convex)
    else {
        return false;
    };
    let between = at_b.position - at_a.position;
    let axis =
        across * across.dot(between + at_b.rotation.apply(b.center()) - at_a.rotation.apply(a.center())).signum();
    let lowest =
        |piece: &Piece, at: &Transform, axis: Vec2| piece.hull().lowest(at.rotation.undo(axis)) - piece.hull().radius;
    sweep.leaves_open(axis, axis.dot(between) + lowest(b, at_b, axis) + lowest(a, at_a, -axis))
}

/// A [`Sweep`] in each lane.
pub(crate) struct Sweeps<S: Simd> {
    pub travel: Vectors32<S>,
    pub bend: Vectors32<S>,
    pub margin: F32s<S>,
}

pub(crate) struct Separation<S: Simd> {
    /// At most the distance between the pieces now.
    pub gap: F32s<S>,
    /// Whether they are sure to stay apart through the sweep.
    pub stays_apart: Mask32s<S>,
}

impl<S: Simd> Separation<S> {
    /// Takes in the gap along one more axis, which points from the first piece to the second.
    #[inline(always)]
    fn try_axis(&mut self, axis: Vectors32<S>, gap: F32s<S>, sweeps: &Sweeps<S>) {
        let zero = F32s::<S>::splat(gap.token(), 0.0);
        let opening = axis.dot(sweeps.travel) + smaller::<S>(axis.dot(sweeps.bend), zero);
        self.stays_apart |= (gap + smaller::<S>(opening, zero)).simd_gt(sweeps.margin);
        self.gap = larger::<S>(gap, self.gap);
    }
}

impl<S: Simd> HullPairs<S> {
    #[inline(always)]
    pub fn separation(&self, simd: S, sweeps: &Sweeps<S>) -> Separation<S> {
        let (HullPairs { a, b, corners, between }, none) = (self, F32s::<S>::splat(simd, f32::NEG_INFINITY));
        let (mut separation, radii) =
            (Separation { gap: none, stays_apart: Mask32s::<S>::splat(simd, false) }, a.radius + b.radius);
        for face in 0..*corners {
            separation.try_axis(a.corners[face].normal, a.height_over(face, b, *corners) - radii, sweeps);
            separation.try_axis(-b.corners[face].normal, b.height_over(face, a, *corners) - radii, sweeps);
        }
        let across = sweeps.travel.perp();
        for direction in [*between, across.when(across.dot(*between).simd_gt(0.0), -across)] {
            let square = direction.length_squared();
            let axis = direction.times(F32s::<S>::splat(simd, 1.0) / square.sqrt());
            let gap = b.lowest(*corners, axis) + a.lowest(*corners, -axis) - radii;
            let is_a_direction = square.simd_gt(f32::MIN_POSITIVE) & square.simd_lt(f32::MAX);
            separation.try_axis(axis, is_a_direction.select(gap, none), sweeps);
        }
        separation
    }
}
