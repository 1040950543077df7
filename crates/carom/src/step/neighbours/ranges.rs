//! How far around each awake body the trees have been searched.
//!
//! A walker needs a new disc in every step, but what rests around it stays put. So it is paired with all that rests in a wider
//! disc, its *range*, and asks the trees again only when it comes to the edge of that.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::disc::Disc;
use super::sprawling::sprawls;
use crate::body::{Bodies, Flags};
use crate::threads::{Executor, runs};

/// A range is made to last this many steps more than a disc.
const STEPS_AHEAD: f64 = 4.0;
/// A body that travels more than this share of its size in a step has none, since it would hold too much.
const FASTEST: f64 = 0.5;
/// It has this share of the size to spare on every side.
const SKIN: f64 = 0.03;

/// The arrays are by index, and empty in a world where nothing rests.
#[derive(Default)]
pub(super) struct Ranges {
    /// [`Disc::NONE`] for a body that is paired with no more than its disc meets.
    ranges: Vec<Disc>,
    /// The body has yet to be paired with what rests in its range.
    is_new: Vec<bool>,
    /// The bits of a length, which are in its order: no range reaches further than this beyond its body.
    widest: AtomicU64,
}

impl Ranges {
    pub fn clear(&mut self) {
        self.ranges.clear();
        self.is_new.clear();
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

    /// Gives a new range to each stale body whose disc has left its own.
    pub fn renew(&mut self, bodies: &Bodies, discs: &[Disc], stale: &[bool], dt: f64, executor: &Executor) {
        let (awake, any_resting) =
            (bodies.awake(), !(bodies.trees.sleepers.is_empty() && bodies.trees.statics.is_empty()));
        self.ranges.resize(if any_resting { bodies.len() } else { 0 }, Disc::NONE);
        self.is_new.resize(self.ranges.len(), false);
        let (Some(ranges), Some(is_new)) = (self.ranges.get_mut(awake.clone()), self.is_new.get_mut(awake.clone()))
        else {
            return;
        };
        let own = ranges.chunks_mut(Executor::GRAIN).zip(is_new.chunks_mut(Executor::GRAIN));
        executor.each(own.zip(runs(awake, Executor::GRAIN)), |((ranges, is_new), run)| {
            let mut widest = 0.0f64;
            is_new.fill(false);
            for (place, index) in run.enumerate().filter(|&(_, index)| stale[index]) {
                if !ranges[place].holds(&discs[index]) {
                    (ranges[place], is_new[place]) = (range_around(bodies, index, &discs[index], dt), true);
                    widest = widest.max(2.0 * (ranges[place].radius - bodies.properties[index].radius));
                }
            }
            self.widest.fetch_max(widest.to_bits(), Relaxed);
        });
    }

    /// Whether an awake body that is stale must be paired again with what rests.
    #[inline]
    pub fn is_new(&self, index: usize) -> bool {
        self.is_new.get(index).is_none_or(|&is_new| is_new)
    }

    /// What to search, for a body with this disc.
    #[inline]
    pub fn or<'a>(&'a self, index: usize, disc: &'a Disc) -> &'a Disc {
        self.ranges.get(index).filter(|range| range.radius > disc.radius).unwrap_or(disc)
    }
}

#[inline]
fn range_around(bodies: &Bodies, index: usize, disc: &Disc, dt: f64) -> Disc {
    let (properties, travel) = (&bodies.properties[index], bodies.path[index].velocity * dt);
    let length = travel.length();
    if !properties.is(Flags::DYNAMIC) || sprawls(properties) || length > FASTEST * properties.size {
        return Disc::NONE;
    }
    let half = 0.5 * STEPS_AHEAD;
    Disc { center: disc.center + travel * half, radius: disc.radius + length * half + SKIN * properties.size }
}
