//! Vector lanes, chosen at run time.
//!
//! A kernel is a generic `#[inline(always)]` function over [`Lanes`], entered through [`dispatch!`]. Kernels use only
//! `+ − × ÷`, square root, `abs`, compare and select, which give the same bits on every target.
//!
//! Bodies are fetched as [`Quad`]s: one 128-bit load each and a 4×4 transposition, which is faster than the
//! processors' own gather instructions. That, and sharing the array among threads, is this module's `unsafe`.
#![allow(unsafe_code)]

use fearless_simd::Level;
pub(crate) use fearless_simd::prelude::*;
use std::marker::PhantomData;

/// As many `f32` as the processor takes at once: 4, 8 or 16.
pub(crate) type Lanes<S> = <S as Simd>::f32s;

/// The widest [`Lanes`]. Data is laid out in blocks of this many on every machine.
pub(crate) const BLOCK: usize = 16;

/// Four numbers about one body.
pub(crate) type Quad = [f32; 4];

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Width(pub Level);

impl Default for Width {
    fn default() -> Width {
        Width(Level::new())
    }
}

impl Width {
    /// Every instruction set of this machine by name, the widest last.
    pub fn available() -> Vec<(&'static str, Width)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let found = [
            best.as_sse2().map(|token| ("sse2", Level::Sse2(token))),
            best.as_sse4_2().map(|token| ("sse4.2", Level::Sse4_2(token))),
            best.as_avx2().map(|token| ("avx2", Level::Avx2(token))),
            best.as_avx512().map(|token| ("avx512", Level::Avx512(token))),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let found = [Some(("native", best))];
        found.into_iter().flatten().map(|(name, level)| (name, Width(level))).collect()
    }
}

/// Runs a kernel at a [`Width`]: `dispatch!(width, simd => kernel(simd, …))`.
macro_rules! dispatch {
    ($width:expr, $simd:ident => $kernel:expr) => {
        fearless_simd::dispatch!($width.0, $simd => $kernel)
    };
}
pub(crate) use dispatch;

/// The larger of each pair. Unlike the processors' `max`, it treats signed zeros alike everywhere.
#[inline(always)]
pub(crate) fn larger<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.simd_gt(b).select(a, b)
}

/// The smaller of each pair.
#[inline(always)]
pub(crate) fn smaller<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.simd_lt(b).select(a, b)
}

/// `value` held within `±limit`.
#[inline(always)]
pub(crate) fn within<S: Simd>(value: Lanes<S>, limit: Lanes<S>) -> Lanes<S> {
    larger::<S>(smaller::<S>(value, limit), -limit)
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

    /// One compare checks the bounds of all the lanes.
    #[inline(always)]
    fn checked<S: Simd>(self, simd: S, indices: &[u32]) -> &[u32] {
        let indices = &indices[..Lanes::<S>::LEN];
        assert!(S::u32s::from_slice(simd, indices).simd_lt(self.len).all_true());
        indices
    }

    /// Field `k` of the quad at `indices[lane]` becomes that lane of result `k`.
    #[inline(always)]
    pub fn gather<S: Simd>(self, simd: S, indices: &[u32]) -> [Lanes<S>; 4] {
        let indices = self.checked(simd, indices);
        let mut rows = [[[0.0; 4]; 4]; 4];
        for lane in 0..Lanes::<S>::LEN {
            // SAFETY: the index was just checked against the length of the borrowed array.
            rows[lane % 4][lane / 4] = unsafe { self.start.add(index(&indices[lane])).read() };
        }
        transpose(simd, [join(simd, &rows[0]), join(simd, &rows[1]), join(simd, &rows[2]), join(simd, &rows[3])])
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

/// Asks for a value to be brought into the cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: Option<&T>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(value) = value {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has the instruction, and it reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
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
    use fearless_simd::f32x4;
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
