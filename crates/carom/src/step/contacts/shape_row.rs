//! The row for any two pieces: up to two points, with friction, rolling resistance and conveyors.
//!
//! At a point with arms `r_a` and `r_b` from the centres of mass, the surfaces part along a direction `d` at
//!
//! ```text
//! rate = d · (v_b − v_a) + (r_b × d) ω_b − (r_a × d) ω_a
//! ```
//!
//! The row keeps those cross products for the normal and the tangent. The same form, applied to how far the bodies have
//! moved, keeps the gap up to date. The hand-over makes the normals and the arms follow the motion too, so the pieces
//! need not be collided again until they have drifted against each other, even in a turning drum.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::impulses::Impulses;
use super::pair::ContactPair;
use crate::simd::{F32s, Quads, within};
use crate::threads::RowLanes;

// What the substeps read comes first, so that they stream through no more than they need.

pub(crate) const SHARE_A: usize = 0;
pub(crate) const SHARE_B: usize = 1;
/// The inverse inertia, in the units of the shares.
pub(crate) const TURN_A: usize = 2;
pub(crate) const TURN_B: usize = 3;
pub(crate) const SIZE: usize = 4;
pub(crate) const FRICTION: usize = 5;
/// The most torque that resists rolling, for each unit of normal force.
pub(crate) const ROLLING_ARM: usize = 6;
pub(crate) const ROLLING_IMPULSE: usize = 7;
/// How fast `b` turns against `a`, as the step starts.
pub(crate) const ROLL: usize = 8;

/// Where each point's fields begin. A point that is absent has no mass and a wide gap.
pub(crate) const POINTS: [usize; 2] = [9, 23];
pub(crate) const NORMAL_X: usize = 0;
pub(crate) const NORMAL_Y: usize = 1;
pub(crate) const GAP: usize = 2;
pub(crate) const NORMAL_ARM_A: usize = 3;
pub(crate) const NORMAL_ARM_B: usize = 4;
pub(crate) const NORMAL_MASS: usize = 5;
pub(crate) const NORMAL_IMPULSE: usize = 6;
pub(crate) const ALLOWANCE: usize = 7;
/// The speeds at which the surfaces part and slip, as the step starts.
pub(crate) const RATE: usize = 8;
pub(crate) const SLIP: usize = 9;
pub(crate) const TANGENT_ARM_A: usize = 10;
pub(crate) const TANGENT_ARM_B: usize = 11;
pub(crate) const TANGENT_MASS: usize = 12;
pub(crate) const TANGENT_IMPULSE: usize = 13;

/// The gap of a point that is absent. Nothing closes it.
pub(crate) const NO_POINT: f32 = 1e20;
/// The masses of a new point that is there, until the hand-over has worked them out from its arms.
pub(crate) const PRESENT: f32 = 1.0;

pub(crate) const SOLVED_FIELDS: usize = 37;

pub(crate) const BELT_SPEED: usize = 37;
pub(crate) const LIVELINESS: usize = 38;
/// The radius of the smaller body, which bounds how far from the contact a turn can bring another corner down.
pub(crate) const LEVER: usize = 39;
/// How far the surfaces have moved against each other since they were collided, less any room that they have.
pub(crate) const DRIFTED: usize = 40;
/// As the step starts.
pub(crate) const SPIN_A: usize = 41;
/// The time into the step that the normals and arms stand for.
pub(crate) const LEAD: usize = 42;
/// One over the sum of the two surfaces' radii, or zero if either is flat.
pub(crate) const CURVATURE: usize = 43;
/// By point: the share of that sum that is `a`'s, which is 1 where it is flat and 0 where `b` is.
pub(crate) const FLATNESS_A: [usize; 2] = [44, 45];
/// By point: the product of the two radii over their sum, which is the one radius where the other surface is flat.
pub(crate) const ROLLING_RADIUS: [usize; 2] = [46, 47];
/// These are the bits of integers.
pub(crate) const FEATURE: [usize; 2] = [48, 49];
pub(crate) const PIECE_A: usize = 50;
pub(crate) const PIECE_B: usize = 51;
pub(crate) const FIELDS: usize = 52;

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
        features: FEATURE.map(|at| field(at).to_bits()),
        normal: both(NORMAL_IMPULSE),
        tangent: both(TANGENT_IMPULSE),
        rolling: field(ROLLING_IMPULSE),
    }
}

#[inline]
pub(crate) fn set_impulses(fields: &mut [f32; FIELDS], impulses: &Impulses) {
    for (number, at) in POINTS.into_iter().enumerate() {
        fields[FEATURE[number]] = f32::from_bits(impulses.features[number]);
        (fields[at + NORMAL_IMPULSE], fields[at + TANGENT_IMPULSE]) =
            (impulses.normal[number], impulses.tangent[number]);
    }
    fields[ROLLING_IMPULSE] = impulses.rolling;
}

#[inline]
pub(crate) fn pair([a, b]: [u32; 2], field: impl Fn(usize) -> f32) -> ContactPair {
    ContactPair { a, b, piece_a: field(PIECE_A).to_bits(), piece_b: field(PIECE_B).to_bits() }
}

/// One row, or as many as the lanes hold. What is the same for both is written once, over this.
pub(crate) trait ShapeRows {
    type Number: Copy
        + Add<Output = Self::Number>
        + Sub<Output = Self::Number>
        + Mul<Output = Self::Number>
        + Div<Output = Self::Number>
        + Neg<Output = Self::Number>
        + Add<f32, Output = Self::Number>
        + Mul<f32, Output = Self::Number>;

    fn get(&self, field: usize) -> Self::Number;

    fn set(&mut self, field: usize, value: Self::Number);

    fn abs(value: Self::Number) -> Self::Number;

    /// `value` held within `±limit`.
    fn within(&self, value: Self::Number, limit: f32) -> Self::Number;
}

impl ShapeRows for [f32; FIELDS] {
    type Number = f32;

    #[inline(always)]
    fn get(&self, field: usize) -> f32 {
        self[field]
    }

    #[inline(always)]
    fn set(&mut self, field: usize, value: f32) {
        self[field] = value;
    }

    #[inline(always)]
    fn abs(value: f32) -> f32 {
        value.abs()
    }

    #[inline(always)]
    fn within(&self, value: f32, limit: f32) -> f32 {
        value.clamp(-limit, limit)
    }
}

impl<S: Simd> ShapeRows for RowLanes<'_, S, FIELDS> {
    type Number = F32s<S>;

    #[inline(always)]
    fn get(&self, field: usize) -> F32s<S> {
        RowLanes::get(self, field)
    }

    #[inline(always)]
    fn set(&mut self, field: usize, value: F32s<S>) {
        RowLanes::set(self, field, value);
    }

    #[inline(always)]
    fn abs(value: F32s<S>) -> F32s<S> {
        value.abs()
    }

    #[inline(always)]
    fn within(&self, value: F32s<S>, limit: f32) -> F32s<S> {
        within::<S>(value, self.splat(limit))
    }
}

/// A direction at a point, with its two cross products.
#[derive(Clone, Copy)]
pub(crate) struct Axis<T> {
    pub x: T,
    pub y: T,
    pub arm_a: T,
    pub arm_b: T,
}

impl<T: Neg<Output = T>> Axis<T> {
    #[inline(always)]
    pub fn normal(rows: &impl ShapeRows<Number = T>, at: usize) -> Self {
        let (x, y) = (rows.get(at + NORMAL_X), rows.get(at + NORMAL_Y));
        Axis { x, y, arm_a: rows.get(at + NORMAL_ARM_A), arm_b: rows.get(at + NORMAL_ARM_B) }
    }

    #[inline(always)]
    pub fn tangent(rows: &impl ShapeRows<Number = T>, at: usize) -> Self {
        let (x, y) = (-rows.get(at + NORMAL_Y), rows.get(at + NORMAL_X));
        Axis { x, y, arm_a: rows.get(at + TANGENT_ARM_A), arm_b: rows.get(at + TANGENT_ARM_B) }
    }
}

/// The velocities, or the shifts, of the rows' two bodies.
pub(crate) struct Both<T> {
    pub a: [T; 4],
    pub b: [T; 4],
}

#[inline(always)]
pub(crate) fn gather<S: Simd>(rows: &RowLanes<S, FIELDS>, quads: Quads) -> Both<F32s<S>> {
    Both { a: quads.gather(rows.simd, rows.a()), b: quads.gather(rows.simd, rows.b()) }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Both<T> {
    #[inline(always)]
    pub fn along(&self, axis: Axis<T>) -> T {
        let (a, b) = (&self.a, &self.b);
        (axis.x * (b[0] - a[0]) + axis.y * (b[1] - a[1])) + (axis.arm_b * b[2] - axis.arm_a * a[2])
    }
}

/// About how far two surfaces move against each other, when they slip by so much and one turns so far on the other.
#[inline(always)]
pub(crate) fn travel<R: ShapeRows>(rows: &R, slip: R::Number, turn: R::Number) -> R::Number {
    R::abs(slip) + R::abs(turn) * rows.get(LEVER)
}

#[inline(always)]
pub(crate) fn normal_impulse<R: ShapeRows>(rows: &R) -> R::Number {
    rows.get(POINTS[0] + NORMAL_IMPULSE) + rows.get(POINTS[1] + NORMAL_IMPULSE)
}

/// Whether a row from a file holds numbers, and would leave alone a body that it may not write.
#[cfg(feature = "scene")]
pub(crate) fn is_sound(fields: &[f32; FIELDS], b_is_dynamic: bool) -> bool {
    let is_integer = |field: usize| field >= FEATURE[0];
    (0..FIELDS).all(|field| is_integer(field) || fields[field].is_finite()) && (b_is_dynamic || fields[SHARE_B] == 0.0)
}
