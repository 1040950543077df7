//! Predicted impacts, earliest first.
//!
//! Most are known at the start of the step, and those are sorted once. That is quicker than a heap, and it says which bodies
//! will be wanted soon. Only those that are predicted later go into a heap.

use crate::body::Bodies;
use crate::link::Link;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A predicted impact. It still stands if neither path has been bent since.
#[derive(Clone, Copy)]
pub(super) struct Due {
    pub time: f64,
    pub link: Link,
    hits: [u32; 2],
}

impl Due {
    #[inline]
    pub fn new(bodies: &Bodies, link: Link, time: f64) -> Due {
        Due { time, link, hits: [bodies.activity[link.a as usize].hits, bodies.activity[link.b as usize].hits] }
    }

    #[inline]
    pub fn stands(&self, bodies: &Bodies) -> bool {
        self.hits == Due::new(bodies, self.link, 0.0).hits
    }
}

/// The earliest is the greatest. Times are never negative, so they are in the order of their bits.
impl Ord for Due {
    #[inline]
    fn cmp(&self, other: &Due) -> Ordering {
        other.time.to_bits().cmp(&self.time.to_bits())
    }
}

impl PartialOrd for Due {
    #[inline]
    fn partial_cmp(&self, other: &Due) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Due {
    fn eq(&self, other: &Due) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Due {}

#[derive(Default)]
pub(super) struct Queue {
    /// The earliest is the last.
    planned: Vec<Due>,
    added: BinaryHeap<Due>,
}

impl Queue {
    /// Takes in impacts for a step that has yet to start.
    pub fn plan(&mut self, dues: &mut Vec<Due>) {
        self.planned.append(dues);
    }

    /// Call after the last [`plan`](Self::plan).
    pub fn start(&mut self) {
        self.planned.sort_unstable();
    }

    #[inline]
    pub fn push(&mut self, due: Due) {
        self.added.push(due);
    }

    /// Takes the earliest impact, unless it is after `until`.
    #[inline]
    pub fn pop(&mut self, until: f64) -> Option<Due> {
        let (planned, added) = (self.planned.last(), self.added.peek());
        planned.max(added).filter(|due| due.time <= until)?;
        if added > planned { self.added.pop() } else { self.planned.pop() }
    }

    /// The planned impact that has this many before it.
    #[inline]
    pub fn ahead(&self, count: usize) -> Option<&Link> {
        self.planned.iter().nth_back(count).map(|due| &due.link)
    }

    pub fn planned(&self) -> usize {
        self.planned.len()
    }
}
