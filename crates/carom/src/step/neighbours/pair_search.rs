//! One job's search for the neighbours of some bodies.

use std::ops::Range;

use super::disc::Disc;
use super::filter::PairFilter;
use super::grid::Grid;
use super::pair::{EVERY_PIECE, Pairs};
use super::ranges::Ranges;
use super::resting::{sleepers_in_the_way, statics_near};
use crate::body::Flags;
use crate::environment::Environment;
use crate::math::retain_front;
use crate::simd::SimdLevel;
use crate::threads::Append;

/// Pairs that go to the filter at once, so that it can fetch their bodies ahead.
const OFFERED_TOGETHER: usize = 256;

/// What a search reads. The arrays are by index.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub filter: PairFilter<'a>,
    pub environment: &'a Environment,
    pub discs: &'a [Disc],
    pub ranges: &'a Ranges,
    pub stale: &'a [bool],
}

impl Surroundings<'_> {
    /// Whether an awake body must be paired again with what rests.
    #[inline]
    pub fn looks_again(&self, index: usize) -> bool {
        self.ranges.is_new(index).unwrap_or_else(|| self.stale[index] || self.filter.drift.is_any())
    }

    /// Whether a pair need not be found again.
    #[inline]
    pub fn keeps(&self, a: u32, b: u32) -> bool {
        let (first, second, awake) = (a.min(b) as usize, a.max(b) as usize, self.filter.bodies.awake());
        let is_with_resting = first < awake.start && awake.contains(&second);
        !self.stale[first] & !if is_with_resting { self.looks_again(second) } else { self.stale[second] }
    }

    /// Moves to the front the pairs of awake bodies that were not kept, and says how many they are.
    #[inline]
    pub fn thin(&self, pairs: &mut [[u32; 2]]) -> usize {
        retain_front(pairs, |&[a, b]| self.stale[a as usize] | self.stale[b as usize])
    }
}

#[derive(Default)]
pub(super) struct PairSearch {
    pub pairs: Pairs,
    /// Pairs were left out.
    pub cut_short: bool,
    met: Vec<u32>,
    /// Pairs that the filter has yet to see.
    waiting: Vec<[u32; 2]>,
}

impl Append for PairSearch {
    fn with_room() -> PairSearch {
        let pairs = Pairs { balls: Vec::with_room(), shapes: Vec::with_room(), ..Pairs::default() };
        PairSearch { pairs, cut_short: false, met: Vec::with_room(), waiting: Vec::with_capacity(2 * OFFERED_TOGETHER) }
    }

    fn append(&mut self, later: &mut PairSearch) {
        self.pairs.balls.append(&mut later.pairs.balls);
        self.pairs.shapes.append(&mut later.pairs.shapes);
        self.cut_short |= std::mem::take(&mut later.cut_short);
    }
}

impl PairSearch {
    /// Pairs an awake body with the sleepers, the walls and the static pieces that are near it.
    pub fn pair_with_resting(&mut self, around: &Surroundings, index: usize) {
        let (Surroundings { filter, environment, discs, .. }, bodies) = (around, around.filter.bodies);
        let Some(range) = &around.ranges.to_search(index, filter.drift.swept(&discs[index])) else { return };
        let mut keep = |other: u32, piece: u32| filter.offer_piece(&mut self.pairs, discs, index as u32, other, piece);
        sleepers_in_the_way(bodies, index, range, environment.dt, &mut self.met);
        self.met.drain(..).for_each(|other| keep(other, EVERY_PIECE));
        if bodies.all_dynamic() || bodies.properties[index].is(Flags::DYNAMIC) {
            statics_near(bodies, environment, range, keep);
        }
    }

    /// Pairs the stale bodies in a run with the awake ones that are near them, until it has found a `budget` of pairs.
    pub fn pair_stale(
        &mut self,
        around: &Surroundings,
        grid: &Grid,
        level: SimdLevel,
        run: Range<usize>,
        budget: usize,
    ) {
        let (Surroundings { filter, discs, stale, .. }, most) = (*around, self.pairs.len() + budget);
        for index in run.filter(|&index| stale[index]) {
            if self.pairs.len() < most {
                grid.search(level, &discs[index], &mut self.met);
            } else {
                self.cut_short = true;
            }
            // Of two stale bodies, the later one takes the pair.
            let others = self.met.drain(..).filter(|&other| !stale[other as usize] || (other as usize) < index);
            self.waiting.extend(others.map(|other| [index as u32, other]));
            if self.waiting.len() >= OFFERED_TOGETHER {
                filter.thin_and_offer(&mut self.pairs, discs, &mut self.waiting);
            }
        }
        filter.thin_and_offer(&mut self.pairs, discs, &mut self.waiting);
    }
}
