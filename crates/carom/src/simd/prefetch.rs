//! Fetching memory before it is needed.

/// Asks for an item to be brought into the cache, without waiting for it. It need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_line(items.as_ptr().wrapping_add(index).cast());
}

#[inline(always)]
fn prefetch_line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 has the instruction, and it reads nothing, so any address will do.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The same for all of a short list.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    (0..items.len()).step_by((64 / size_of::<T>()).max(1)).for_each(|index| prefetch(items, index));
}

/// The same for every byte of one item.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(items: &[T], index: usize) {
    let start = items.as_ptr().wrapping_add(index).cast::<u8>();
    (0..size_of::<T>()).step_by(64).for_each(|offset| prefetch_line(start.wrapping_add(offset)));
}

/// The same for the item at one index of several arrays.
macro_rules! prefetch_each {
    ($index:expr; $($items:expr),+) => { $($crate::simd::prefetch_whole(&$items, $index);)+ };
}
pub(crate) use prefetch_each;
