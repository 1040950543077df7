//! Predicted impacts, earliest first.
//!
//! Most are known at the start of the step, and those are sorted once. That is quicker than a heap, and it says which bodies
//! will be wanted soon. Only those that are predicted later go into a heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::body::Bodies;
use crate::step::contacts::ContactPair;

/// A predicted impact. It still stands if neither path has been bent since.
#[derive(Clone, Copy)]
pub(super) struct Predicted {
    pub time: f64,
    pub pair: ContactPair,
    hits: [u32; 2],
}

impl Predicted {
    #[inline]
    pub fn new(bodies: &Bodies, pair: ContactPair, time: f64) -> Predicted {
        Predicted { time, pair, hits: [bodies.activity[pair.a as usize].hits, bodies.activity[pair.b as usize].hits] }
    }

    /// The same for bodies that have other indices.
    #[inline]
    pub fn of(&self, pair: ContactPair) -> Predicted {
        Predicted { pair, ..*self }
    }

    #[inline]
    pub fn stands(&self, bodies: &Bodies) -> bool {
        self.hits == Predicted::new(bodies, self.pair, 0.0).hits
    }
}

/// The earliest is the greatest. Times are never negative, so they are in the order of their bits.
impl Ord for Predicted {
    #[inline]
    fn cmp(&self, other: &Predicted) -> Ordering {
        other.time.to_bits().cmp(&self.time.to_bits())
    }
}

impl PartialOrd for Predicted {
    #[inline]
    fn partial_cmp(&self, other: &Predicted) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Predicted {
    fn eq(&self, other: &Predicted) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Predicted {}

#[derive(Default)]
pub(super) struct Queue {
    /// The earliest is the last.
    planned: Vec<Predicted>,
    added: BinaryHeap<Predicted>,
}

impl Queue {
    /// Takes in impacts for a step that has yet to start.
    pub fn plan(&mut self, impacts: &mut Vec<Predicted>) {
        self.planned.append(impacts);
    }

    pub fn extend(&mut self, impacts: impl Iterator<Item = Predicted>) {
        self.planned.extend(impacts);
    }

    /// Gives all that it has, in place of what was in `to`.
    pub fn hand_over(&mut self, to: &mut Vec<Predicted>) {
        to.clear();
        std::mem::swap(&mut self.planned, to);
        to.extend(self.added.drain());
    }

    /// Call after the last [`plan`](Self::plan).
    pub fn start(&mut self) {
        self.planned.sort_unstable();
    }

    #[inline]
    pub fn push(&mut self, predicted: Predicted) {
        self.added.push(predicted);
    }

    /// Takes the earliest impact, unless it is after `until`.
    #[inline]
    pub fn pop(&mut self, until: f64) -> Option<Predicted> {
        let (planned, added) = (self.planned.last(), self.added.peek());
        planned.max(added).filter(|predicted| predicted.time <= until)?;
        if added > planned { self.added.pop() } else { self.planned.pop() }
    }

    /// The planned impact that has this many before it.
    #[inline]
    pub fn ahead(&self, count: usize) -> Option<&ContactPair> {
        self.planned.iter().nth_back(count).map(|predicted| &predicted.pair)
    }

    pub fn planned(&self) -> usize {
        self.planned.len()
    }
}
