//! Sorting by a number.
//!
//! The library's sort is 3 KB of WebAssembly for each kind of item that it is used on. Here it only ever sorts numbers with
//! their places, and the items follow.

/// Working memory, for a sort that is made in every step.
#[derive(Default)]
pub(crate) struct Sorter(Vec<(u128, usize)>);

impl Sorter {
    /// A stable sort.
    #[inline]
    pub fn sort<T, N: Into<u128>>(&mut self, items: &mut [T], number: impl Fn(&T) -> N) {
        let key = |item: &T| number(item).into();
        if !items.is_sorted_by_key(key) {
            self.0.clear();
            self.0.extend(items.iter().map(key).zip(0..));
            self.plan_swaps();
            self.0.iter().enumerate().for_each(|(place, &(_, from))| items.swap(place, from));
        }
    }

    /// Leaves in each place where its item will be, once the places before it have been filled by swaps.
    #[inline(never)]
    fn plan_swaps(&mut self) {
        self.0.sort_unstable();
        for place in 0..self.0.len() {
            while self.0[place].1 < place {
                self.0[place].1 = self.0[self.0[place].1].1;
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
