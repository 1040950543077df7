//! How far around each awake body the trees have been searched.
//!
//! A walker needs a new disc in every step, but what rests around it stays put. So it is paired with all that rests in a wider
//! disc, its *range*, and asks the trees again only when it comes to the edge of that. It is what Box2D's fat AABBs are for.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::disc::Disc;
use super::drift::Drift;
use super::resting::is_in_the_open;
use crate::body::{Bodies, Flags};
use crate::environment::Environment;
use crate::simd::prefetch_each;
use crate::threads::{Executor, runs};

/// A range is made to last this many steps more than a disc.
const STEPS_AHEAD: f64 = 4.0;
/// A body that travels more than this share of its size in a step has one only in the open, or it would hold too much.
const FASTEST: f64 = 0.5;
/// One that travels more than this many times its radius is seldom so far from everything.
const FASTEST_IN_THE_OPEN: f64 = 4.0;
/// It has this share of the size to spare on every side.
const SKIN: f64 = 0.03;

/// Bodies in one job.
const GRAIN: usize = Executor::GRAIN / 4;

/// What this step has done to a body's range.
#[derive(Clone, Copy, PartialEq)]
enum Renewal {
    Kept,
    /// The body has yet to be paired with what rests in it.
    New,
    /// It is new, and nothing does.
    Empty,
}

/// The arrays are by index, and empty in a world where nothing rests.
#[derive(Default)]
pub(super) struct Ranges {
    /// [`Disc::NONE`] for a body that is paired with no more than its disc meets.
    ranges: Vec<Disc>,
    renewals: Vec<Renewal>,
    /// No range reaches further than this beyond its body. It is an `f64` kept as bits, which sort as positive numbers do.
    widest: AtomicU64,
}

impl Ranges {
    pub fn prefetch(&self, body: usize) {
        prefetch_each!(body; self.ranges);
        prefetch_each!(0; self.renewals);
    }

    pub fn clear(&mut self) {
        self.ranges.clear();
        self.renewals.clear();
        self.widest = AtomicU64::default();
    }

    /// A disc that meets the discs of all the bodies whose ranges meet this one.
    pub fn widened(&self, disc: Disc) -> Disc {
        Disc { radius: disc.radius + f64::from_bits(self.widest.load(Relaxed)), ..disc }
    }

    #[inline]
    pub fn forget(&mut self, index: usize) {
        self.ranges.get_mut(index).into_iter().for_each(|range| *range = Disc::NONE);
    }

    /// Gives a new range to each body whose disc has left its own.
    pub fn renew(
        &mut self,
        bodies: &Bodies,
        discs: &[Disc],
        stale: &[bool],
        drift: Drift,
        environment: &Environment,
        executor: &Executor,
    ) {
        if bodies.trees.sleepers.is_empty() && bodies.trees.statics.is_empty() {
            return self.clear();
        }
        self.ranges.resize(bodies.len(), Disc::NONE);
        self.renewals.resize(bodies.len(), Renewal::Kept);
        let ranges = self.ranges[bodies.awake()].chunks_mut(GRAIN).zip(self.renewals[bodies.awake()].chunks_mut(GRAIN));
        executor.each(ranges.zip(runs(bodies.awake(), GRAIN)), |((ranges, renewals), run)| {
            let mut widest = 0.0f64;
            renewals.fill(Renewal::Kept);
            for (place, index) in run.enumerate().filter(|&(_, index)| stale[index] || drift.is_any()) {
                let disc = drift.swept(&discs[index]);
                if !ranges[place].holds(&disc) {
                    (ranges[place], renewals[place]) = range_around(bodies, index, &disc, environment);
                    widest =
                        widest.max(2.0 * (ranges[place].radius.max(disc.radius) - bodies.properties[index].radius));
                }
            }
            self.widest.fetch_max(widest.to_bits(), Relaxed);
        });
    }

    /// Whether an awake body's range is new in this step. `None` in a world where nothing rests.
    #[inline]
    pub fn is_new(&self, index: usize) -> Option<bool> {
        self.renewals.get(index).map(|&renewal| renewal != Renewal::Kept)
    }

    /// For a body that passes over a disc in this step. `None` if there is known to be nothing to find.
    #[inline]
    pub fn to_search(&self, index: usize, disc: Disc) -> Option<Disc> {
        let range = self.ranges.get(index).copied().filter(|range| range.radius > disc.radius).unwrap_or(disc);
        (self.renewals.get(index) != Some(&Renewal::Empty)).then_some(range)
    }
}

#[inline]
fn range_around(bodies: &Bodies, index: usize, disc: &Disc, environment: &Environment) -> (Disc, Renewal) {
    let (properties, ahead) =
        (&bodies.properties[index], bodies.path[index].velocity * (0.5 * STEPS_AHEAD * environment.dt));
    let range = Disc { center: disc.center + ahead, radius: disc.radius + ahead.length() + SKIN * properties.size };
    match ahead.length() / (0.5 * STEPS_AHEAD) {
        _ if !properties.is(Flags::DYNAMIC) => (Disc::NONE, Renewal::New),
        travel if travel <= FASTEST * properties.size => (range, Renewal::New),
        travel if travel <= FASTEST_IN_THE_OPEN * properties.radius && is_in_the_open(bodies, environment, &range) => {
            (range, Renewal::Empty)
        }
        _ => (Disc::NONE, Renewal::New),
    }
}
