//! Vector lanes, chosen at run time.
//!
//! A kernel is a generic `#[inline(always)]` function over [`Lanes`], entered through [`dispatch!`]. Kernels use only
//! `+ − × ÷`, square root, `abs`, compare and select, which give the same bits on every target.

mod quads;
mod squad;

use fearless_simd::Level;
pub(crate) use fearless_simd::prelude::*;
pub(crate) use quads::{Quad, Quads, Spot, Spots};
pub(crate) use squad::{Paths, Reals, Squad, Truths, Vectors, squads};

/// As many `f32` as the processor takes at once: 4, 8 or 16.
pub(crate) type Lanes<S> = <S as Simd>::f32s;

/// The widest [`Lanes`]. Data is laid out in blocks of this many on every machine.
pub(crate) const BLOCK: usize = 16;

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

/// Runs part of a kernel as a function of its own, so that it doesn't compete with the rest for registers.
#[inline(never)]
pub(crate) fn apart<S: Simd, R>(simd: S, part: impl FnOnce() -> R) -> R {
    simd.vectorize(part)
}

/// The larger of each pair, or `b` if neither is. That is x86's `max`; other processors' differ over signed zeros.
#[inline(always)]
pub(crate) fn larger<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    if cfg!(target_arch = "x86_64") { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

/// The smaller of each pair.
#[inline(always)]
pub(crate) fn smaller<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    if cfg!(target_arch = "x86_64") { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// `value` held within `±limit`.
#[inline(always)]
pub(crate) fn within<S: Simd>(value: Lanes<S>, limit: Lanes<S>) -> Lanes<S> {
    larger::<S>(smaller::<S>(value, limit), -limit)
}

/// Asks for an item to be brought into the cache, without waiting for it. It need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 has the instruction, and it reads nothing, so any address will do.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}
