//! The solver's bodies, as lanes of `f32`.
//!
//! A body is fetched as a [`Quad`]: one 128-bit load each and a 4×4 transposition, which is faster than the processors'
//! own gather instructions. That, and sharing the array among threads, is this module's `unsafe`.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::lanes::F32s;

/// Four numbers about one body.
pub(crate) type Quad = [f32; 4];

/// Picks a quad for each lane.
///
/// # Safety
/// Once `check` has returned, every lane's `offset` is that of one of the first `len` quads.
pub(crate) unsafe trait Indices: Copy {
    fn check<S: Simd>(self, simd: S, len: u32);

    /// In bytes.
    fn offset(self, lane: usize) -> usize;
}

// SAFETY: `check` compares all the lanes' indices.
unsafe impl Indices for &[u32] {
    #[inline(always)]
    fn check<S: Simd>(self, simd: S, len: u32) {
        assert!(S::u32s::from_slice(simd, &self[..F32s::<S>::LEN]).simd_lt(len).all_true());
    }

    #[inline(always)]
    fn offset(self, lane: usize) -> usize {
        // Left alone, the compiler would pick the index out of the register that `check` loaded, which is far slower.
        // SAFETY: it is a reference.
        unsafe { std::ptr::read_volatile(&self[lane]) as usize * size_of::<Quad>() }
    }
}

/// A body's index, kept as the offset of its quad. Scaling and checking indices would be a quarter of a pass's work.
#[derive(Clone, Copy)]
pub(crate) struct Offset(u32);

impl Offset {
    #[inline]
    pub const fn new(index: u32) -> Offset {
        Offset(index * size_of::<Quad>() as u32)
    }

    #[inline]
    pub fn index(self) -> u32 {
        self.0 / size_of::<Quad>() as u32
    }
}

/// [`Offset`]s that were checked beforehand.
#[derive(Clone, Copy)]
pub(crate) struct Offsets<'a>(&'a [Offset]);

impl Offsets<'_> {
    /// # Safety
    /// Each offset must be within every [`Quads`] that the result is used with.
    #[inline(always)]
    pub unsafe fn new(offsets: &[Offset]) -> Offsets<'_> {
        Offsets(offsets)
    }
}

// SAFETY: by the promise of `Offsets::new`.
unsafe impl Indices for Offsets<'_> {
    #[inline(always)]
    fn check<S: Simd>(self, _: S, _: u32) {}

    #[inline(always)]
    fn offset(self, lane: usize) -> usize {
        self.0[lane].0 as usize
    }
}

/// An array of [`Quad`]s that is read and written by lanes of indices.
#[derive(Clone, Copy)]
pub(crate) struct Quads<'a> {
    start: *mut Quad,
    len: u32,
    borrow: PhantomData<&'a std::cell::Cell<Quad>>,
}

/// [`Quads`] for the threads that work on one graph colour.
#[derive(Clone, Copy)]
pub(crate) struct SharedQuads<'a>(Quads<'a>);

// SAFETY: whoever called `Quads::share` promised that threads never write a quad that another one uses.
unsafe impl Sync for SharedQuads<'_> {}

impl<'a> SharedQuads<'a> {
    #[inline(always)]
    pub fn get(&self) -> Quads<'a> {
        self.0
    }
}

impl<'a> Quads<'a> {
    pub fn new(quads: &'a mut [Quad]) -> Quads<'a> {
        let len = u32::try_from(quads.len()).unwrap_or(u32::MAX);
        Quads { start: quads.as_mut_ptr(), len, borrow: PhantomData }
    }

    /// # Safety
    /// While threads hold the result, none may write a quad that another reads or writes.
    pub unsafe fn share(self) -> SharedQuads<'a> {
        SharedQuads(self)
    }

    /// The quad that a lane picks. It may be used only after [`Indices::check`].
    #[inline(always)]
    fn at(self, indices: impl Indices, lane: usize) -> *mut Quad {
        self.start.wrapping_byte_add(indices.offset(lane))
    }

    /// Field `k` of the quad that a lane picks becomes that lane of result `k`.
    #[inline(always)]
    pub fn gather<S: Simd>(self, simd: S, indices: impl Indices) -> [F32s<S>; 4] {
        indices.check(simd, self.len);
        let mut quads = [[[0.0; 4]; 4]; 4];
        for lane in 0..F32s::<S>::LEN {
            // SAFETY: the indices were just checked against the length of the borrowed array.
            quads[lane % 4][lane / 4] = unsafe { self.at(indices, lane).read() };
        }
        fields(simd, &quads)
    }

    /// For each array, what [`gather`](Self::gather) gives for `to`, less what it gives for `from`.
    #[inline(always)]
    pub fn differences<S: Simd, const K: usize>(
        simd: S,
        arrays: [Self; K],
        from: Offsets,
        to: Offsets,
    ) -> [[F32s<S>; 4]; K] {
        let mut quads = [[[[0.0; 4]; 4]; 4]; K];
        for lane in 0..F32s::<S>::LEN {
            for (array, quads) in arrays.iter().zip(&mut quads) {
                // SAFETY: offsets are within every array that they are used with.
                let (a, b) = unsafe { (&*array.at(from, lane), &*array.at(to, lane)) };
                quads[lane % 4][lane / 4] = (f32x4::from_slice(simd, b) - f32x4::from_slice(simd, a)).to_array();
            }
        }
        let mut differences = [[F32s::<S>::splat(simd, 0.0); 4]; K];
        for (difference, quads) in differences.iter_mut().zip(&quads) {
            *difference = fields(simd, quads);
        }
        differences
    }

    /// Adds each lane of the `fields` to the quad that it picks.
    #[inline(always)]
    pub fn add<S: Simd>(self, simd: S, offsets: Offsets, fields: [F32s<S>; 4]) {
        let rows = transpose(simd, fields);
        for lane in 0..F32s::<S>::LEN {
            let change = f32x4::from_slice(simd, &rows[lane % 4].as_slice()[lane / 4 * 4..][..4]);
            // SAFETY: offsets are within every array that they are used with, and this one is mutably borrowed.
            let quad = unsafe { &mut *self.at(offsets, lane) };
            (f32x4::from_slice(simd, quad) + change).store_slice(quad);
        }
    }

    /// The inverse of [`gather`](Self::gather).
    #[inline(always)]
    pub fn scatter<S: Simd>(self, simd: S, indices: impl Indices, fields: [F32s<S>; 4]) {
        self.write(simd, indices, fields, u64::MAX);
    }

    /// As [`scatter`](Self::scatter), for some of the lanes.
    #[inline(always)]
    pub fn scatter_where<S: Simd>(self, simd: S, indices: impl Indices, fields: [F32s<S>; 4], wanted: S::mask32s) {
        if wanted.all_true() {
            self.scatter(simd, indices, fields);
        } else if wanted.any_true() {
            self.write(simd, indices, fields, wanted.to_bitmask());
        }
    }

    /// As [`scatter`](Self::scatter), leaving out the lanes whose index is 0.
    #[inline(always)]
    pub fn scatter_nonzero<S: Simd>(self, simd: S, indices: &[u32], fields: [F32s<S>; 4]) {
        self.scatter_where(simd, indices, fields, S::u32s::from_slice(simd, &indices[..F32s::<S>::LEN]).simd_gt(0));
    }

    #[inline(always)]
    fn write<S: Simd>(self, simd: S, indices: impl Indices, fields: [F32s<S>; 4], wanted: u64) {
        indices.check(simd, self.len);
        let rows = transpose(simd, fields);
        for lane in 0..F32s::<S>::LEN {
            let quad = rows[lane % 4].as_slice().as_chunks::<4>().0[lane / 4];
            if wanted >> lane & 1 != 0 {
                // SAFETY: the indices were just checked against the length of the mutably borrowed array.
                unsafe { self.at(indices, lane).write(quad) };
            }
        }
    }
}

/// Field `k` of the quad that `of` gives for a lane becomes that lane of result `k`.
#[inline(always)]
pub(crate) fn in_lanes<S: Simd>(simd: S, of: impl Fn(usize) -> Quad) -> [F32s<S>; 4] {
    let mut quads = [[[0.0; 4]; 4]; 4];
    for lane in 0..F32s::<S>::LEN {
        quads[lane % 4][lane / 4] = of(lane);
    }
    fields(simd, &quads)
}

/// Turns quads, kept at `[lane % 4][lane / 4]`, into four fields.
#[inline(always)]
fn fields<S: Simd>(simd: S, quads: &[[Quad; 4]; 4]) -> [F32s<S>; 4] {
    transpose(simd, [join(simd, &quads[0]), join(simd, &quads[1]), join(simd, &quads[2]), join(simd, &quads[3])])
}

/// As many of the quads as fit, side by side in one register.
#[inline(always)]
fn join<S: Simd>(simd: S, quads: &[Quad; 4]) -> F32s<S> {
    let low = simd.combine_f32x4(f32x4::from_slice(simd, &quads[0]), f32x4::from_slice(simd, &quads[1]));
    let high = simd.combine_f32x4(f32x4::from_slice(simd, &quads[2]), f32x4::from_slice(simd, &quads[3]));
    F32s::<S>::from_slice(simd, &simd.combine_f32x8(low, high).as_slice()[..F32s::<S>::LEN])
}

/// Transposes the 4×4 matrix in each 128-bit block.
#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [F32s<S>; 4]) -> [F32s<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_blocks(simd, a, c), zip_blocks(simd, b, d));
    let ((x, y), (z, w)) = (zip_blocks(simd, ac_low, bd_low), zip_blocks(simd, ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves two vectors within each 128-bit block.
#[inline(always)]
fn zip_blocks<S: Simd>(simd: S, a: F32s<S>, b: F32s<S>) -> (F32s<S>, F32s<S>) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        #[cfg(target_arch = "x86")]
        use std::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::*;
        macro_rules! unpack {
            ($has:ident, $vector:ident, $low:ident, $high:ident) => {
                if F32s::<S>::LEN == fearless_simd::$vector::<S>::LEN
                    && let Some(token) = simd.level().$has()
                {
                    type Vector<T> = fearless_simd::$vector<T>;
                    let a = Vector::from_slice(token, a.as_slice()).into();
                    let b = Vector::from_slice(token, b.as_slice()).into();
                    // SAFETY: the token proves that the processor has these instructions.
                    let (low, high) = unsafe { ($low(a, b), $high(a, b)) };
                    let (low, high) = (Vector::simd_from(token, low), Vector::simd_from(token, high));
                    return (F32s::<S>::from_slice(simd, low.as_slice()), F32s::<S>::from_slice(simd, high.as_slice()));
                }
            };
        }
        unpack!(as_avx512, f32x16, _mm512_unpacklo_ps, _mm512_unpackhi_ps);
        unpack!(as_avx2, f32x8, _mm256_unpacklo_ps, _mm256_unpackhi_ps);
    }
    assert!(F32s::<S>::LEN == 4, "wider lanes on {simd:?} need their own interleaving");
    (a.zip_low(b), a.zip_high(b))
}
