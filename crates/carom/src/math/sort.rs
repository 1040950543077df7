//! Sorting by a number.
//!
//! The library's sort is 3 KB of WebAssembly for each kind of item that it is used on, and is quickest on plain integers. Here
//! it only ever sorts those, and the items follow.

/// Working memory, for a sort that is made in every step.
#[derive(Default)]
pub(crate) struct Sorter {
    /// Each number, and the place of its item.
    numbers: Vec<(u128, usize)>,
    /// The same in 64 bits: the first bits in which the numbers differ, and then the place.
    digests: Vec<u64>,
}

impl Sorter {
    /// A stable sort.
    #[inline]
    pub fn sort<T, N: Into<u128>>(&mut self, items: &mut [T], number: impl Fn(&T) -> N) {
        self.sort_with_places(items, |_, item| number(item).into());
    }

    /// The same by a number that may depend on where an item starts.
    #[inline]
    pub fn sort_with_places<T>(&mut self, items: &mut [T], number: impl Fn(usize, &T) -> u128) {
        let numbers = items.iter().enumerate().map(|(place, item)| number(place, item));
        if !numbers.clone().is_sorted() {
            self.numbers.clear();
            self.numbers.extend(numbers.zip(0..));
            self.plan_swaps();
            self.digests.iter().enumerate().for_each(|(place, &from)| items.swap(place, from as usize));
        }
    }

    /// Leaves in `digests` the places of the numbers, from the least to the greatest. They must not all be equal.
    fn order_places(&mut self) {
        let Sorter { numbers, digests } = self;
        let shared = numbers.iter().fold(0, |differ, it| differ | it.0 ^ numbers[0].0).leading_zeros();
        let places = u64::MAX >> (numbers.len() as u64).leading_zeros();
        digests.clear();
        digests.extend(numbers.iter().map(|&(number, place)| (number << shared >> 64) as u64 & !places | place as u64));
        digests.sort_unstable();
        for alike in digests.chunk_by_mut(|a, b| a ^ b <= places).filter(|alike| alike.len() > 1) {
            alike.sort_unstable_by_key(|&digest| numbers[(digest & places) as usize]);
        }
        digests.iter_mut().for_each(|digest| *digest &= places);
    }

    /// Leaves in each place of `digests` where its item will be, once the places before it have been filled by swaps.
    #[inline(never)]
    fn plan_swaps(&mut self) {
        self.order_places();
        let digests = &mut self.digests;
        for place in 0..digests.len() {
            while digests[place] < place as u64 {
                digests[place] = digests[digests[place] as usize];
            }
        }
    }
}

/// The same with memory of its own, which it needs only if they are out of order.
#[inline]
pub(crate) fn sort_by_number<T, N: Into<u128>>(items: &mut [T], number: impl Fn(&T) -> N) {
    Sorter::default().sort(items, number);
}

/// One number that is in the order of two.
#[inline]
pub(crate) fn then(first: u64, second: u64) -> u128 {
    u128::from(first) << 64 | u128::from(second)
}

/// Bits that are in the order of the numbers.
#[inline]
pub(crate) fn in_order(number: f64) -> u64 {
    if number.is_sign_negative() { !number.to_bits() } else { number.to_bits() | 1 << 63 }
}

/// Moves the items that pass a test to the front, in order and with no branch on it, and says how many they are.
#[inline(always)]
pub(crate) fn retain_front<T: Copy>(items: &mut [T], keep: impl Fn(&T) -> bool) -> usize {
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept += usize::from(keep(&item));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_a_stable_sort_whichever_bits_differ() {
        let mixed = |place: u64| u128::from(place.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 60);
        for len in [0, 1, 2, 3, 4, 255, 256, 1000] {
            for (high, low) in [(4, 0), (124, 0), (124, 66), (64, 58), (70, 3)] {
                let mut items = Vec::from_iter((0..len).map(|at| (mixed(at) << high | mixed(at * at + 7) << low, at)));
                let mut expected = items.clone();
                expected.sort_by_key(|item| item.0);
                sort_by_number(&mut items, |item| item.0);
                assert_eq!(items, expected);
            }
        }
    }
}
