//! Lanes of `f64`, for the loops that do a little to every body or every pair.
//!
//! Bodies are stored whole, since an impact wants all of one at once. A [`Squad`] picks the same field out of several.

use super::{Select, Simd, SimdBase, SimdCombine, SimdMask};
use crate::Vec2;
use crate::math::Path;
use fearless_simd::f64x2;
use std::ops::{Add, Mul, Sub};

/// As many `f64` as the processor takes at once: 2, 4 or 8.
pub(crate) type Reals<S> = <S as Simd>::f64s;
pub(crate) type Truths<S> = <S as Simd>::mask64s;

const MOST: usize = 8;

/// An index for each lane. The last squad of a loop repeats its last index, so a kernel must read before it writes.
#[derive(Clone, Copy)]
pub(crate) struct Squad<S: Simd> {
    pub simd: S,
    indices: [usize; MOST],
}

/// Runs a kernel, which must be `#[inline(always)]`, on the squads that cover `0..len`.
#[inline(always)]
pub(crate) fn squads<S: Simd>(simd: S, len: usize, mut kernel: impl FnMut(Squad<S>)) {
    let (lanes, width) = (Squad { simd, indices: [0, 1, 2, 3, 4, 5, 6, 7] }, Reals::<S>::LEN);
    // Whole squads need no clamping and no bounds checks. With two lanes that isn't worth a second copy of the kernel.
    let mut start = 0;
    while width > 2 && len >= width && start <= len - width {
        kernel(lanes.map(|lane| start + lane));
        start += width;
    }
    while start < len {
        kernel(lanes.map(|lane| (start + lane).min(len - 1)));
        start += width;
    }
}

impl<S: Simd> Squad<S> {
    /// The squad of what each index leads to.
    #[inline(always)]
    pub fn map(mut self, to: impl Fn(usize) -> usize) -> Self {
        for lane in 0..Reals::<S>::LEN {
            self.indices[lane] = to(self.indices[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn splat(&self, value: f64) -> Reals<S> {
        Reals::<S>::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn reals(&self, of: impl Fn(usize) -> f64) -> Reals<S> {
        let mut values = [0.0; MOST];
        for (value, &index) in values.iter_mut().zip(&self.indices[..Reals::<S>::LEN]) {
            *value = of(index);
        }
        Reals::<S>::from_slice(self.simd, &values[..Reals::<S>::LEN])
    }

    #[inline(always)]
    pub fn truths(&self, of: impl Fn(usize) -> bool) -> Truths<S> {
        let mut bits = 0;
        for lane in 0..Reals::<S>::LEN {
            bits |= u64::from(of(self.indices[lane])) << lane;
        }
        Truths::<S>::from_bitmask(self.simd, bits)
    }

    #[inline(always)]
    pub fn vectors(&self, of: impl Fn(usize) -> Vec2) -> Vectors<S> {
        let mut halves = [[f64x2::splat(self.simd, 0.0); MOST / 2]; 2];
        for lane in 0..Reals::<S>::LEN {
            let Vec2 { x, y } = of(self.indices[lane]);
            halves[lane % 2][lane / 2] = f64x2::from_slice(self.simd, &[x, y]);
        }
        let (x, y) = zip_blocks::<S>(self.join(halves[0]), self.join(halves[1]));
        Vectors { x, y }
    }

    #[inline(always)]
    fn join(&self, [a, b, c, d]: [f64x2<S>; MOST / 2]) -> Reals<S> {
        Reals::<S>::from_slice(self.simd, &a.combine(b).combine(c.combine(d)).as_slice()[..Reals::<S>::LEN])
    }

    #[inline(always)]
    pub fn paths(&self, paths: &[Path]) -> Paths<S> {
        Paths {
            position: self.vectors(|index| paths[index].position),
            velocity: self.vectors(|index| paths[index].velocity),
            acceleration: self.vectors(|index| paths[index].acceleration),
        }
    }

    /// Visits each lane's number and index, to write results back.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize, usize)) {
        for lane in 0..Reals::<S>::LEN {
            visit(lane, self.indices[lane]);
        }
    }

    /// For one of [`squads`]: visits, once each, the indices for which something holds.
    #[inline(always)]
    pub fn each_where(&self, truths: Truths<S>, mut visit: impl FnMut(usize)) {
        let (first, mut bits) = (self.indices[0], truths.to_bitmask());
        while bits != 0 && first + bits.trailing_zeros() as usize <= self.indices[Reals::<S>::LEN - 1] {
            visit(first + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// Transposes the 2×2 matrix in each 128-bit block.
#[inline(always)]
fn zip_blocks<S: Simd>(a: Reals<S>, b: Reals<S>) -> (Reals<S>, Reals<S>) {
    let (mut low, mut high) = (a, b);
    for block in 0..Reals::<S>::LEN / 2 {
        (low[2 * block + 1], high[2 * block]) = (b[2 * block], a[2 * block + 1]);
    }
    (low, high)
}

/// A [`Vec2`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: Reals<S>,
    pub y: Reals<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> Reals<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length_squared(self) -> Reals<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn taxicab(self) -> Reals<S> {
        self.x.abs() + self.y.abs()
    }

    #[inline(always)]
    pub fn times(self, scale: Reals<S>) -> Self {
        Vectors { x: self.x * scale, y: self.y * scale }
    }

    /// This where the condition holds, and `otherwise` elsewhere.
    #[inline(always)]
    pub fn when(self, condition: Truths<S>, otherwise: Self) -> Self {
        Vectors { x: condition.select(self.x, otherwise.x), y: condition.select(self.y, otherwise.y) }
    }

    /// By lane.
    #[inline(always)]
    pub fn apart(self) -> [Vec2; MOST] {
        let (low, high) = zip_blocks::<S>(self.x, self.y);
        let mut vectors = [Vec2::ZERO; MOST];
        for (lane, vector) in vectors.iter_mut().enumerate().take(Reals::<S>::LEN) {
            let half = if lane % 2 == 0 { &low } else { &high };
            *vector = Vec2::new(half[lane / 2 * 2], half[lane / 2 * 2 + 1]);
        }
        vectors
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Vectors { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Vectors { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Simd> Mul<f64> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: f64) -> Self {
        Vectors { x: self.x * scale, y: self.y * scale }
    }
}

/// The linear part of a [`Path`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Paths<S: Simd> {
    pub position: Vectors<S>,
    pub velocity: Vectors<S>,
    pub acceleration: Vectors<S>,
}
