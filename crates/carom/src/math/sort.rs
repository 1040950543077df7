//! Sorting by a number.

/// A stable sort. Every kind of item shares one copy of the library's code, which is 3 KB of WebAssembly for each kind that is sorted
/// in place. It allocates, unless they are in order already.
#[inline]
pub(crate) fn sort_by_number<T, N: Into<u128>>(items: &mut [T], number: impl Fn(&T) -> N) {
    let key = |item: &T| number(item).into();
    if !items.is_sorted_by_key(key) {
        items.sort_by_cached_key(key);
    }
}

/// One number that is in the order of two.
#[inline]
pub(crate) fn then(first: u64, second: u64) -> u128 {
    u128::from(first) << 64 | u128::from(second)
}
