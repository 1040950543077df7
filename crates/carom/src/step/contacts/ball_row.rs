//! The row for two plain balls: 64 bytes.
//!
//! Their normal passes through both centres, so a push never turns them, and the effective mass along it is the reduced
//! mass. Along the tangent `t = n⊥` the surfaces slip at
//!
//! ```text
//! slip = t · (v_b − v_a) − r_a ω_a − r_b ω_b
//! ```
//!
//! and an impulse changes that `1 + q` times as much as it changes the centres' speeds, where `q = m r² / I`.

use fearless_simd::prelude::*;

use super::impulses::Impulses;
use crate::simd::{F32s, Quads};
use crate::threads::RowLanes;

pub(crate) const NORMAL_X: usize = 0;
pub(crate) const NORMAL_Y: usize = 1;
/// At the start of the step.
pub(crate) const GAP: usize = 2;
pub(crate) const SHARE_A: usize = 3;
pub(crate) const SHARE_B: usize = 4;
pub(crate) const RADIUS_A: usize = 5;
pub(crate) const RADIUS_B: usize = 6;
pub(crate) const NORMAL_IMPULSE: usize = 7;
/// From the solve pass to the relax pass.
pub(crate) const ALLOWANCE: usize = 8;
/// Outside the substeps, the flag that a pass leaves.
pub(crate) const FLAG: usize = ALLOWANCE;
pub(crate) const FRICTION: usize = 9;
pub(crate) const TANGENT_IMPULSE: usize = 10;
/// Negated for a row that was built within a heap.
pub(crate) const LIVELINESS: usize = 11;
/// The speeds at which the surfaces part and slip, as the step starts.
pub(crate) const RATE: usize = 12;
pub(crate) const SLIP: usize = 13;
pub(crate) const FIELDS: usize = 14;
pub(crate) const IMPULSES: [usize; 2] = [NORMAL_IMPULSE, TANGENT_IMPULSE];

#[inline]
pub(crate) fn impulses(field: impl Fn(usize) -> f32) -> Impulses {
    Impulses { normal: [field(NORMAL_IMPULSE), 0.0], tangent: [field(TANGENT_IMPULSE), 0.0], ..Impulses::default() }
}

#[inline]
pub(crate) fn set_impulses(fields: &mut [f32; FIELDS], impulses: &Impulses) {
    (fields[NORMAL_IMPULSE], fields[TANGENT_IMPULSE]) = (impulses.normal[0], impulses.tangent[0]);
}

/// The part of a vector along the normal.
#[inline(always)]
pub(crate) fn along<S: Simd>(rows: &RowLanes<S, FIELDS>, x: F32s<S>, y: F32s<S>) -> F32s<S> {
    rows.get(NORMAL_X) * x + rows.get(NORMAL_Y) * y
}

/// How fast these velocities make the surfaces part, and slip.
#[inline(always)]
pub(crate) fn rate_and_slip<S: Simd>(rows: &RowLanes<S, FIELDS>, velocity: Quads) -> (F32s<S>, F32s<S>) {
    let (a, b) = (velocity.gather(rows.simd, rows.a()), velocity.gather(rows.simd, rows.b()));
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    let sliding = rows.get(NORMAL_X) * y - rows.get(NORMAL_Y) * x;
    (along(rows, x, y), sliding - (rows.get(RADIUS_A) * a[2] + rows.get(RADIUS_B) * b[2]))
}
