//! A vector of the plane in each lane.

use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::lanes::{F32s, F64s, MOST_F64S};
use crate::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct Vector<T> {
    pub x: T,
    pub y: T,
}

pub(crate) type Vectors32<S> = Vector<F32s<S>>;
pub(crate) type Vectors64<S> = Vector<F64s<S>>;

impl<S: Simd, T: SimdFloat<S> + ExtractToken<S = S>> Vector<T> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> T {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    pub fn taxicab(self) -> T {
        self.x.abs() + self.y.abs()
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Vector { x: -self.y, y: self.x }
    }

    /// Scaled by each lane's own factor.
    #[inline(always)]
    pub fn times(self, scale: T) -> Self {
        Vector { x: self.x * scale, y: self.y * scale }
    }

    /// From along and across `direction` to x and y.
    #[inline(always)]
    pub fn turned(self, direction: Self) -> Self {
        direction.times(self.x) + direction.perp().times(self.y)
    }

    /// This where the condition holds, and `otherwise` elsewhere.
    #[inline(always)]
    pub fn when(self, condition: T::Mask, otherwise: Self) -> Self {
        Vector { x: condition.select(self.x, otherwise.x), y: condition.select(self.y, otherwise.y) }
    }
}

impl<S: Simd, T: SimdFloat<S, Element = f64> + ExtractToken<S = S>> Vector<T> {
    /// By lane.
    #[inline(always)]
    pub fn to_array(self) -> [Vec2; MOST_F64S] {
        let (low, high) = transpose_pairs(self.x, self.y);
        let mut vectors = [Vec2::ZERO; MOST_F64S];
        for (lane, vector) in vectors.iter_mut().enumerate().take(T::LEN) {
            let half = if lane % 2 == 0 { &low } else { &high };
            *vector = Vec2::new(half[lane / 2 * 2], half[lane / 2 * 2 + 1]);
        }
        vectors
    }
}

/// Transposes the 2×2 matrix in each 128-bit block.
#[inline(always)]
pub(super) fn transpose_pairs<S: Simd, T: SimdFloat<S, Element = f64>>(a: T, b: T) -> (T, T) {
    let (mut low, mut high) = (a, b);
    for block in 0..T::LEN / 2 {
        (low[2 * block + 1], high[2 * block]) = (b[2 * block], a[2 * block + 1]);
    }
    (low, high)
}

impl<T: Add<Output = T>> Add for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Vector { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<T: Sub<Output = T>> Sub for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Vector { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<T: Neg<Output = T>> Neg for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Vector { x: -self.x, y: -self.y }
    }
}

impl<T: Mul<f64, Output = T>> Mul<f64> for Vector<T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: f64) -> Self {
        Vector { x: self.x * scale, y: self.y * scale }
    }
}

/// One [`Vec2`], or [`Vectors64`]. A rule that holds for single bodies and for batches of them is written once, over this.
pub(crate) trait AnyVector: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self> {
    type Number: Copy
        + Add<Output = Self::Number>
        + Sub<Output = Self::Number>
        + Mul<Output = Self::Number>
        + Mul<f64, Output = Self::Number>;

    fn abs(number: Self::Number) -> Self::Number;

    fn dot(self, other: Self) -> Self::Number;

    fn taxicab(self) -> Self::Number;

    /// Zero where `number` is positive.
    fn unless_positive(self, number: Self::Number) -> Self;
}

impl AnyVector for Vec2 {
    type Number = f64;

    #[inline(always)]
    fn abs(number: f64) -> f64 {
        number.abs()
    }

    #[inline(always)]
    fn dot(self, other: Vec2) -> f64 {
        Vec2::dot(self, other)
    }

    #[inline(always)]
    fn taxicab(self) -> f64 {
        Vec2::taxicab(self)
    }

    #[inline(always)]
    fn unless_positive(self, number: f64) -> Vec2 {
        self * f64::from(number <= 0.0)
    }
}

impl<S: Simd, T: SimdFloat<S, Element = f64> + ExtractToken<S = S>> AnyVector for Vector<T> {
    type Number = T;

    #[inline(always)]
    fn abs(number: T) -> T {
        number.abs()
    }

    #[inline(always)]
    fn dot(self, other: Self) -> T {
        Vector::dot(self, other)
    }

    #[inline(always)]
    fn taxicab(self) -> T {
        Vector::taxicab(self)
    }

    #[inline(always)]
    fn unless_positive(self, number: T) -> Self {
        let zero = T::splat(number.token(), 0.0);
        self.when(number.simd_le(zero), Vector { x: zero, y: zero })
    }
}
