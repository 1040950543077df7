//! The row for any two pieces: up to two points, with friction, rolling resistance and conveyors.
//!
//! At a point with arms `r_a` and `r_b` from the centres of mass, the surfaces part along a direction `d` at
//!
//! ```text
//! rate = d · (v_b − v_a) + (r_b × d) ω_b − (r_a × d) ω_a
//! ```
//!
//! The row keeps those cross products for the normal and the tangent. The same form, applied to how far the bodies have
//! moved, keeps the gap up to date, and the normals turn with `b`. So the pieces need not be collided again until they have
//! drifted against each other, even in a turning drum.

use fearless_simd::prelude::*;

use super::impulses::Impulses;
use super::pair::ContactPair;
use crate::simd::{F32s, Quads};
use crate::threads::RowLanes;

pub(crate) const SHARE_A: usize = 0;
pub(crate) const SHARE_B: usize = 1;
/// The inverse inertia, in the units of the shares.
pub(crate) const TURN_A: usize = 2;
pub(crate) const TURN_B: usize = 3;
pub(crate) const SIZE: usize = 4;
pub(crate) const FRICTION: usize = 5;
pub(crate) const BELT_SPEED: usize = 6;
/// The most torque that resists rolling, for each unit of normal force.
pub(crate) const ROLLING_ARM: usize = 7;
pub(crate) const ROLLING_IMPULSE: usize = 8;
pub(crate) const LIVELINESS: usize = 9;
/// The radius of the smaller body, which bounds how far from the contact a turn can bring another corner down.
pub(crate) const LEVER: usize = 10;
/// How far the surfaces have moved against each other since they were collided, less any extra that they may.
pub(crate) const DRIFTED: usize = 11;
/// These two, and each point's `FEATURE`, are the bits of integers.
pub(crate) const PIECE_A: usize = 12;
pub(crate) const PIECE_B: usize = 13;

/// Where each point's fields begin. A point that is absent has no mass and a wide gap.
pub(crate) const POINTS: [usize; 2] = [14, 14 + POINT_FIELDS];
pub(crate) const NORMAL_X: usize = 0;
pub(crate) const NORMAL_Y: usize = 1;
pub(crate) const GAP: usize = 2;
pub(crate) const NORMAL_ARM_A: usize = 3;
pub(crate) const NORMAL_ARM_B: usize = 4;
pub(crate) const NORMAL_MASS: usize = 5;
pub(crate) const NORMAL_IMPULSE: usize = 6;
pub(crate) const ALLOWANCE: usize = 7;
pub(crate) const TANGENT_ARM_A: usize = 8;
pub(crate) const TANGENT_ARM_B: usize = 9;
pub(crate) const TANGENT_MASS: usize = 10;
pub(crate) const TANGENT_IMPULSE: usize = 11;
pub(crate) const FEATURE: usize = 12;
pub(crate) const POINT_FIELDS: usize = 13;

pub(crate) const FIELDS: usize = POINTS[1] + POINT_FIELDS;
pub(crate) const IMPULSES: [usize; 5] = [
    ROLLING_IMPULSE,
    POINTS[0] + NORMAL_IMPULSE,
    POINTS[0] + TANGENT_IMPULSE,
    POINTS[1] + NORMAL_IMPULSE,
    POINTS[1] + TANGENT_IMPULSE,
];
/// Outside the substeps, the flag that a pass leaves.
pub(crate) const FLAG: usize = POINTS[0] + ALLOWANCE;

#[inline]
pub(crate) fn impulses(field: impl Fn(usize) -> f32) -> Impulses {
    let both = |offset: usize| [field(POINTS[0] + offset), field(POINTS[1] + offset)];
    Impulses {
        features: both(FEATURE).map(f32::to_bits),
        normal: both(NORMAL_IMPULSE),
        tangent: both(TANGENT_IMPULSE),
        rolling: field(ROLLING_IMPULSE),
    }
}

#[inline]
pub(crate) fn pair([a, b]: [u32; 2], field: impl Fn(usize) -> f32) -> ContactPair {
    ContactPair { a, b, piece_a: field(PIECE_A).to_bits(), piece_b: field(PIECE_B).to_bits() }
}

/// A direction at a point, with its two cross products.
#[derive(Clone, Copy)]
pub(crate) struct Axis<S: Simd> {
    pub x: F32s<S>,
    pub y: F32s<S>,
    pub arm_a: F32s<S>,
    pub arm_b: F32s<S>,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    pub fn normal(rows: &RowLanes<S, FIELDS>, at: usize) -> Self {
        let (x, y) = (rows.get(at + NORMAL_X), rows.get(at + NORMAL_Y));
        Axis { x, y, arm_a: rows.get(at + NORMAL_ARM_A), arm_b: rows.get(at + NORMAL_ARM_B) }
    }

    #[inline(always)]
    pub fn tangent(rows: &RowLanes<S, FIELDS>, at: usize) -> Self {
        let (x, y) = (-rows.get(at + NORMAL_Y), rows.get(at + NORMAL_X));
        Axis { x, y, arm_a: rows.get(at + TANGENT_ARM_A), arm_b: rows.get(at + TANGENT_ARM_B) }
    }
}

/// The velocities, or the shifts, of the rows' two bodies.
pub(crate) struct Both<S: Simd> {
    pub a: [F32s<S>; 4],
    pub b: [F32s<S>; 4],
}

impl<S: Simd> Both<S> {
    #[inline(always)]
    pub fn gather(rows: &RowLanes<S, FIELDS>, quads: Quads) -> Self {
        Both { a: quads.gather(rows.simd, rows.a()), b: quads.gather(rows.simd, rows.b()) }
    }

    #[inline(always)]
    pub fn along(&self, axis: Axis<S>) -> F32s<S> {
        let (a, b) = (&self.a, &self.b);
        (axis.x * (b[0] - a[0]) + axis.y * (b[1] - a[1])) + (axis.arm_b * b[2] - axis.arm_a * a[2])
    }

    /// For shifts: about how far the surfaces slid and turned against each other.
    #[inline(always)]
    pub fn travel(&self, rows: &RowLanes<S, FIELDS>) -> F32s<S> {
        self.along(Axis::tangent(rows, POINTS[0])).abs() + (self.b[2] - self.a[2]).abs() * rows.get(LEVER)
    }
}

#[inline(always)]
pub(crate) fn normal_impulse<S: Simd>(rows: &RowLanes<S, FIELDS>) -> F32s<S> {
    rows.get(POINTS[0] + NORMAL_IMPULSE) + rows.get(POINTS[1] + NORMAL_IMPULSE)
}

/// Whether a row from a file holds numbers, and would leave alone a body that it may not write.
#[cfg(feature = "scene")]
pub(crate) fn is_sound(fields: &[f32; FIELDS], b_is_dynamic: bool) -> bool {
    let is_integer = |field: usize| [PIECE_A, PIECE_B, POINTS[0] + FEATURE, POINTS[1] + FEATURE].contains(&field);
    (0..FIELDS).all(|field| is_integer(field) || fields[field].is_finite()) && (b_is_dynamic || fields[SHARE_B] == 0.0)
}
