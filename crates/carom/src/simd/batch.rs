//! SIMD batches of `f64`, for the loops that do a little to every body or every pair.
//!
//! Bodies are stored whole, since an impact wants all of one at once. A [`Batch`] picks the same field out of several.

use fearless_simd::f64x2;
use fearless_simd::prelude::*;

use super::lanes::{F64s, MOST_F64S, Mask64s};
use super::vector::{Vector, Vectors64, transpose_pairs};
use crate::Vec2;
use crate::math::Path;

/// An index for each lane. The last batch of a loop repeats its last index, so a kernel must read before it writes.
#[derive(Clone, Copy)]
pub(crate) struct Batch<S: Simd> {
    pub simd: S,
    indices: [usize; MOST_F64S],
}

/// Runs a kernel, which must be `#[inline(always)]`, on the batches that cover `0..len`.
#[inline(always)]
pub(crate) fn batches<S: Simd>(simd: S, len: usize, mut kernel: impl FnMut(Batch<S>)) {
    let (lanes, width) = (Batch::of_lanes(simd), F64s::<S>::LEN);
    // Whole batches need no clamping and no bounds checks. With two lanes that isn't worth a second copy of the kernel.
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

impl<S: Simd> Batch<S> {
    /// The batch in which each lane has its own number.
    #[inline(always)]
    pub fn of_lanes(simd: S) -> Self {
        Batch { simd, indices: [0, 1, 2, 3, 4, 5, 6, 7] }
    }

    /// The batch of what each index leads to.
    #[inline(always)]
    pub fn map(mut self, to: impl Fn(usize) -> usize) -> Self {
        for lane in 0..F64s::<S>::LEN {
            self.indices[lane] = to(self.indices[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn splat(&self, value: f64) -> F64s<S> {
        F64s::<S>::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn numbers(&self, of: impl Fn(usize) -> f64) -> F64s<S> {
        let mut values = [0.0; MOST_F64S];
        for (value, &index) in values.iter_mut().zip(&self.indices[..F64s::<S>::LEN]) {
            *value = of(index);
        }
        F64s::<S>::from_slice(self.simd, &values[..F64s::<S>::LEN])
    }

    #[inline(always)]
    pub fn mask(&self, of: impl Fn(usize) -> bool) -> Mask64s<S> {
        let mut bits = 0;
        for lane in 0..F64s::<S>::LEN {
            bits |= u64::from(of(self.indices[lane])) << lane;
        }
        Mask64s::<S>::from_bitmask(self.simd, bits)
    }

    #[inline(always)]
    pub fn vectors(&self, of: impl Fn(usize) -> Vec2) -> Vectors64<S> {
        let mut halves = [[f64x2::splat(self.simd, 0.0); MOST_F64S / 2]; 2];
        for lane in 0..F64s::<S>::LEN {
            let Vec2 { x, y } = of(self.indices[lane]);
            halves[lane % 2][lane / 2] = f64x2::from_slice(self.simd, &[x, y]);
        }
        let (x, y) = transpose_pairs(self.join(halves[0]), self.join(halves[1]));
        Vector { x, y }
    }

    #[inline(always)]
    fn join(&self, [a, b, c, d]: [f64x2<S>; MOST_F64S / 2]) -> F64s<S> {
        F64s::<S>::from_slice(self.simd, &a.combine(b).combine(c.combine(d)).as_slice()[..F64s::<S>::LEN])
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
        for lane in 0..F64s::<S>::LEN {
            visit(lane, self.indices[lane]);
        }
    }

    /// For one of [`batches`]: visits, once each, the indices for which something holds.
    #[inline(always)]
    pub fn each_where(&self, mask: Mask64s<S>, mut visit: impl FnMut(usize)) {
        let (first, mut bits) = (self.indices[0], mask.to_bitmask());
        while bits != 0 && first + bits.trailing_zeros() as usize <= self.indices[F64s::<S>::LEN - 1] {
            visit(first + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// The linear part of a [`Path`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Paths<S: Simd> {
    pub position: Vectors64<S>,
    pub velocity: Vectors64<S>,
    pub acceleration: Vectors64<S>,
}
