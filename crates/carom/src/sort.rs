//! Sorting, for the whole engine.
//!
//! The standard library's sorts are the fastest, but each use of one adds some kilobytes of code, and WebAssembly is
//! downloaded. There the same orders come from the short methods in [`compact`].

use std::cmp::Ordering;

const COMPACT: bool = cfg!(target_family = "wasm");

pub(crate) fn ascending<T: Copy + Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub(crate) fn by_key<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Equal items end in no particular order, so no result may depend on it.
pub(crate) fn by<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if COMPACT { compact::sort(items, compare) } else { items.sort_unstable_by(compare) }
}

/// Equal items keep their order.
pub(crate) fn stable_by<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if COMPACT { compact::stable_sort(items, compare) } else { items.sort_by(compare) }
}

/// Moves the `count` least items to the front, in no particular order. No two items may be equal.
pub(crate) fn least_by<T: Copy>(items: &mut [T], count: usize, compare: impl Fn(&T, &T) -> Ordering) {
    if COMPACT { compact::select(items, count, compare) } else { _ = items.select_nth_unstable_by(count, compare) }
}

mod compact {
    use std::cmp::Ordering;

    /// Shell's sort: insertion among items a gap apart, for ever smaller gaps.
    pub fn sort<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
        let mut gap = items.len();
        while gap > 1 {
            gap = (gap / 3) | 1;
            for start in gap..items.len() {
                let (item, mut place) = (items[start], start);
                while place >= gap && compare(&item, &items[place - gap]).is_lt() {
                    items[place] = items[place - gap];
                    place -= gap;
                }
                items[place] = item;
            }
        }
    }

    pub fn stable_sort<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
        let original = items.to_vec();
        let mut order: Vec<usize> = (0..items.len()).collect();
        sort(&mut order, |&a, &b| compare(&original[a], &original[b]).then(a.cmp(&b)));
        items.iter_mut().zip(order).for_each(|(item, place)| *item = original[place]);
    }

    /// Quickselect. The pivots are scattered, so that no regular arrangement of the items makes it slow.
    pub fn select<T: Copy>(mut items: &mut [T], mut count: usize, compare: impl Fn(&T, &T) -> Ordering) {
        let mut scatter = 0u32;
        while 0 < count && count < items.len() {
            scatter = scatter.wrapping_add(0x9e37_79b9);
            items.swap(0, scatter as usize % items.len());
            let (pivot, mut less) = (items[0], 0);
            for place in 1..items.len() {
                items.swap(place, less + 1);
                less += usize::from(compare(&items[less + 1], &pivot).is_lt());
            }
            items.swap(0, less);
            (items, count) =
                if count <= less { (&mut items[..less], count) } else { (&mut items[less + 1..], count - less - 1) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::compact;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn the_compact_methods_agree_with_the_library(keys in prop::collection::vec(0..50u8, 0..300), share in 0.0..1.0) {
            let items: Vec<(u8, usize)> = keys.into_iter().zip(0..).collect();
            let [mut expected, mut sorted, mut stable, mut selected] = [(); 4].map(|()| items.clone());
            expected.sort();
            compact::sort(&mut sorted, Ord::cmp);
            compact::stable_sort(&mut stable, |a, b| a.0.cmp(&b.0));
            let count = (share * items.len() as f64) as usize;
            compact::select(&mut selected, count, Ord::cmp);
            selected[..count].sort();
            selected[count..].sort();
            for found in [sorted, stable, selected] {
                prop_assert_eq!(&found, &expected);
            }
        }
    }
}
