//! The solver's bodies, as lanes of `f32`.
//!
//! A body is fetched as a [`Quad`]: one 128-bit load each and a 4×4 transposition, which is faster than the processors'
//! own gather instructions. That, and sharing the array among threads, is this module's `unsafe`.
#![allow(unsafe_code)]

use super::Lanes;
use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use std::marker::PhantomData;

/// Four numbers about one body.
pub(crate) type Quad = [f32; 4];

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

    /// One compare checks the bounds of all the lanes.
    #[inline(always)]
    fn checked<S: Simd>(self, simd: S, indices: &[u32]) -> &[u32] {
        let indices = &indices[..Lanes::<S>::LEN];
        assert!(S::u32s::from_slice(simd, indices).simd_lt(self.len).all_true());
        indices
    }

    /// The quads at these indices, in four vectors that are one transposition away from being fields.
    #[inline(always)]
    fn read<S: Simd>(self, simd: S, indices: &[u32]) -> [Lanes<S>; 4] {
        let indices = self.checked(simd, indices);
        let mut rows = [[[0.0; 4]; 4]; 4];
        for lane in 0..Lanes::<S>::LEN {
            // SAFETY: the index was just checked against the length of the borrowed array.
            rows[lane % 4][lane / 4] = unsafe { self.start.add(index(&indices[lane])).read() };
        }
        [join(simd, &rows[0]), join(simd, &rows[1]), join(simd, &rows[2]), join(simd, &rows[3])]
    }

    /// Field `k` of the quad at `indices[lane]` becomes that lane of result `k`.
    #[inline(always)]
    pub fn gather<S: Simd>(self, simd: S, indices: &[u32]) -> [Lanes<S>; 4] {
        transpose(simd, self.read(simd, indices))
    }

    /// What [`gather`](Self::gather) gives for `to`, less what it gives for `from`, for one transposition.
    #[inline(always)]
    pub fn difference<S: Simd>(self, simd: S, from: &[u32], to: &[u32]) -> [Lanes<S>; 4] {
        let (a, b) = (self.read(simd, from), self.read(simd, to));
        transpose(simd, [b[0] - a[0], b[1] - a[1], b[2] - a[2], b[3] - a[3]])
    }

    /// Adds each lane of the `fields` to the quad at that lane's index.
    #[inline(always)]
    pub fn add<S: Simd>(self, simd: S, indices: &[u32], fields: [Lanes<S>; 4]) {
        let indices = self.checked(simd, indices);
        let rows = transpose(simd, fields);
        for lane in 0..Lanes::<S>::LEN {
            let change = f32x4::from_slice(simd, &rows[lane % 4].as_slice()[lane / 4 * 4..][..4]);
            // SAFETY: the index was just checked against the length of the mutably borrowed array.
            let quad = unsafe { &mut *self.start.add(index(&indices[lane])) };
            (f32x4::from_slice(simd, quad) + change).store_slice(quad);
        }
    }

    /// The inverse of [`gather`](Self::gather).
    #[inline(always)]
    pub fn scatter<S: Simd>(self, simd: S, indices: &[u32], fields: [Lanes<S>; 4]) {
        self.write(simd, indices, fields, u64::MAX);
    }

    /// As [`scatter`](Self::scatter), for some of the lanes.
    #[inline(always)]
    pub fn scatter_where<S: Simd>(self, simd: S, indices: &[u32], fields: [Lanes<S>; 4], wanted: S::mask32s) {
        if wanted.all_true() {
            self.scatter(simd, indices, fields);
        } else if wanted.any_true() {
            self.write(simd, indices, fields, wanted.to_bitmask());
        }
    }

    /// As [`scatter`](Self::scatter), leaving out the lanes whose index is 0.
    #[inline(always)]
    pub fn scatter_nonzero<S: Simd>(self, simd: S, indices: &[u32], fields: [Lanes<S>; 4]) {
        self.scatter_where(simd, indices, fields, S::u32s::from_slice(simd, &indices[..Lanes::<S>::LEN]).simd_gt(0));
    }

    #[inline(always)]
    fn write<S: Simd>(self, simd: S, indices: &[u32], fields: [Lanes<S>; 4], wanted: u64) {
        let indices = self.checked(simd, indices);
        let rows = transpose(simd, fields);
        for lane in 0..Lanes::<S>::LEN {
            let quad = rows[lane % 4].as_slice().as_chunks::<4>().0[lane / 4];
            if wanted >> lane & 1 != 0 {
                // SAFETY: the index was just checked against the length of the mutably borrowed array.
                unsafe { self.start.add(index(&indices[lane])).write(quad) };
            }
        }
    }
}

/// Reads an index from memory. Left alone, the compiler would pick it out of the register that the bounds check loaded,
/// which is several times slower.
#[inline(always)]
fn index(place: &u32) -> usize {
    // SAFETY: it is a reference.
    unsafe { std::ptr::read_volatile(place) as usize }
}

/// As many of the quads as fit, side by side in one register.
#[inline(always)]
fn join<S: Simd>(simd: S, quads: &[Quad; 4]) -> Lanes<S> {
    let low = simd.combine_f32x4(f32x4::from_slice(simd, &quads[0]), f32x4::from_slice(simd, &quads[1]));
    let high = simd.combine_f32x4(f32x4::from_slice(simd, &quads[2]), f32x4::from_slice(simd, &quads[3]));
    Lanes::<S>::from_slice(simd, &simd.combine_f32x8(low, high).as_slice()[..Lanes::<S>::LEN])
}

/// Transposes the 4×4 matrix in each 128-bit block.
#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [Lanes<S>; 4]) -> [Lanes<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_blocks(simd, a, c), zip_blocks(simd, b, d));
    let ((x, y), (z, w)) = (zip_blocks(simd, ac_low, bd_low), zip_blocks(simd, ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves two vectors within each 128-bit block.
#[inline(always)]
fn zip_blocks<S: Simd>(simd: S, a: Lanes<S>, b: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        #[cfg(target_arch = "x86")]
        use std::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::*;
        macro_rules! unpack {
            ($has:ident, $vector:ident, $low:ident, $high:ident) => {
                if Lanes::<S>::LEN == fearless_simd::$vector::<S>::LEN
                    && let Some(token) = simd.level().$has()
                {
                    type Vector<T> = fearless_simd::$vector<T>;
                    let a = Vector::from_slice(token, a.as_slice()).into();
                    let b = Vector::from_slice(token, b.as_slice()).into();
                    // SAFETY: the token proves that the processor has these instructions.
                    let (low, high) = unsafe { ($low(a, b), $high(a, b)) };
                    let (low, high) = (Vector::simd_from(token, low), Vector::simd_from(token, high));
                    return (
                        Lanes::<S>::from_slice(simd, low.as_slice()),
                        Lanes::<S>::from_slice(simd, high.as_slice()),
                    );
                }
            };
        }
        unpack!(as_avx512, f32x16, _mm512_unpacklo_ps, _mm512_unpackhi_ps);
        unpack!(as_avx2, f32x8, _mm256_unpacklo_ps, _mm256_unpackhi_ps);
    }
    assert!(Lanes::<S>::LEN == 4, "wider lanes on {simd:?} need their own interleaving");
    (a.zip_low(b), a.zip_high(b))
}
