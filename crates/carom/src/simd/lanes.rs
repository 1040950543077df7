//! The lane types, and choosing an instruction set for them.

use fearless_simd::Level;
use fearless_simd::prelude::*;

/// As many `f32` as the processor takes at once: 4, 8 or 16.
pub(crate) type F32s<S> = <S as Simd>::f32s;

/// A yes or no for each of [`F32s`].
pub(crate) type Mask32s<S> = <S as Simd>::mask32s;

/// As many `f64` as the processor takes at once: 2, 4 or 8.
pub(crate) type F64s<S> = <S as Simd>::f64s;

/// A yes or no for each of [`F64s`].
pub(crate) type Mask64s<S> = <S as Simd>::mask64s;

/// The widest [`F32s`]. Data is laid out in blocks of this many on every machine.
pub(crate) const BLOCK: usize = 16;

/// The widest [`F64s`].
pub(crate) const MOST_F64S: usize = 8;

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SimdLevel(pub Level);

impl Default for SimdLevel {
    fn default() -> SimdLevel {
        SimdLevel(Level::new())
    }
}

impl SimdLevel {
    /// For work that fills no more than so many lanes of `f64`. Empty ones still cost their loads and stores.
    #[allow(unused_variables, reason = "only x86 has two widths")]
    pub fn for_lanes(self, lanes: usize) -> SimdLevel {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.0.as_avx2().filter(|_| lanes <= MOST_F64S / 2) {
            return SimdLevel(Level::Avx2(avx2));
        }
        self
    }

    /// Every instruction set of this machine by name, the widest last.
    pub fn available() -> Vec<(&'static str, SimdLevel)> {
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
        found.into_iter().flatten().map(|(name, level)| (name, SimdLevel(level))).collect()
    }
}

/// Runs a kernel at a [`SimdLevel`]: `dispatch!(level, simd => kernel(simd, …))`.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $kernel:expr) => {
        fearless_simd::dispatch!($level.0, $simd => $kernel)
    };
}
pub(crate) use dispatch;

/// Runs part of a kernel as a function of its own, so that it doesn't compete with the rest for registers.
#[inline(never)]
pub(crate) fn outlined<S: Simd, R>(simd: S, part: impl FnOnce() -> R) -> R {
    simd.vectorize(part)
}

/// The larger of each pair, or `b` if neither is. That is x86's `max`; other processors' differ over signed zeros.
#[inline(always)]
pub(crate) fn larger<S: Simd>(a: F32s<S>, b: F32s<S>) -> F32s<S> {
    if cfg!(target_arch = "x86_64") { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

/// The smaller of each pair.
#[inline(always)]
pub(crate) fn smaller<S: Simd>(a: F32s<S>, b: F32s<S>) -> F32s<S> {
    if cfg!(target_arch = "x86_64") { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// As [`larger`].
#[inline(always)]
pub(crate) fn larger64<S: Simd>(a: F64s<S>, b: F64s<S>) -> F64s<S> {
    if cfg!(target_arch = "x86_64") { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

/// As [`smaller`].
#[inline(always)]
pub(crate) fn smaller64<S: Simd>(a: F64s<S>, b: F64s<S>) -> F64s<S> {
    if cfg!(target_arch = "x86_64") { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// `value` held within `±limit`.
#[inline(always)]
pub(crate) fn within<S: Simd>(value: F32s<S>, limit: F32s<S>) -> F32s<S> {
    larger::<S>(smaller::<S>(value, limit), -limit)
}
