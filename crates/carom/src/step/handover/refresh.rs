//! The pass that follows the rows along the last step's motion, and what it makes of each. Its kernels are in
//! [`prepare_balls`](super::prepare_balls) and [`prepare_shapes`](super::prepare_shapes).

use fearless_simd::prelude::*;

use super::rule::rebound;
use crate::body::Bodies;
use crate::simd::{F32s, Mask32s};
use crate::threads::FLAGGED;
use crate::tolerance::{FOLLOWED_TRAVEL, KEEP_MARGIN, STILL};

/// Here `shift` is the last step's motion, with the body's jam as its fourth number, or
/// [`EDITED_JAM`](crate::step::solver_bodies::EDITED_JAM).
pub(super) struct Refresh<'a> {
    pub dt: f32,
    pub bodies: &'a Bodies,
}

/// What a row is flagged with.
pub(super) struct Verdict;

impl Verdict {
    /// The rule must look at it.
    pub const DOUBTFUL: f32 = FLAGGED;
    /// It is in a heap, is up to date, and may land in this step.
    pub const LANDS: f32 = 2.0 * FLAGGED;
    /// It is in a heap, and can't touch in this step.
    pub const PARTS: f32 = 3.0 * FLAGGED;
}

/// What is known of a point, or of all of a row's.
pub(super) struct Outlook<S: Simd> {
    /// It is beyond the margin now, and will be at the end of the step.
    is_far: Mask32s<S>,
    ends_far: Mask32s<S>,
    /// It closes fast enough for an impact.
    matters: Mask32s<S>,
}

impl Refresh<'_> {
    /// Whether a body moved so far that `f32` can't tell how it moved against its neighbour. Such a row is built afresh
    /// in `f64`.
    #[inline(always)]
    pub fn outruns<S: Simd>([x, y, ..]: [F32s<S>; 4], size: F32s<S>) -> Mask32s<S> {
        (x.abs() + y.abs()).simd_gt(size * FOLLOWED_TRAVEL)
    }

    #[inline(always)]
    pub fn outlook<S: Simd>(
        &self,
        [gap, rate]: [F32s<S>; 2],
        size: F32s<S>,
        liveliness: F32s<S>,
        hold: F32s<S>,
    ) -> Outlook<S> {
        let (margin, last_gap) = (size * KEEP_MARGIN as f32, gap + rate * self.dt);
        let (is_far, ends_far) = (gap.simd_gt(margin), last_gap.simd_gt(margin));
        let matters = !ends_far & rebound(liveliness, -rate - size * (STILL as f32 / self.dt), hold).simd_gt(0.0);
        Outlook { is_far, ends_far, matters }
    }
}

impl<S: Simd> Outlook<S> {
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Outlook {
            is_far: self.is_far & other.is_far,
            ends_far: self.ends_far & other.ends_far,
            matters: self.matters | other.matters,
        }
    }

    /// A [`Verdict`], or zero for a row that stays as it is.
    #[inline(always)]
    pub fn verdict(self, simd: S, is_in_heap: Mask32s<S>, is_stale: Mask32s<S>) -> F32s<S> {
        let [none, doubtful, lands, parts] = [
            F32s::<S>::splat(simd, 0.0),
            F32s::<S>::splat(simd, Verdict::DOUBTFUL),
            F32s::<S>::splat(simd, Verdict::LANDS),
            F32s::<S>::splat(simd, Verdict::PARTS),
        ];
        let in_heap = (self.is_far & self.ends_far).select(parts, self.matters.select(lands, none));
        is_stale.select(doubtful, is_in_heap.select(in_heap, (self.ends_far | self.matters).select(doubtful, none)))
    }
}
