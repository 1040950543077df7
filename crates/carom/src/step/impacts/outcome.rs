//! What the impacts stage leaves for sleep and events.

use super::blows::Blows;
use crate::body::{Bodies, Flags};
use crate::math::{Path, Sorter, then};
use crate::step::contacts::{Blow, Carried, ContactPair, Hit};
use crate::step::ledger::Entry;
use crate::{BodyId, JointId, Vec2};

/// A body's path up to an impact.
#[derive(Clone, Copy)]
pub(crate) struct Bend {
    pub body: u32,
    pub time: f64,
    pub before: Path,
}

/// A body has entered a sensor, or left it.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub time: f64,
    /// The sensor is first.
    pub entry: Entry,
    pub entered: bool,
    pub point: Vec2,
}

#[derive(Clone, Copy)]
pub(crate) struct BrokenJoint {
    pub id: JointId,
    pub a: BodyId,
    pub b: Option<BodyId>,
    pub anchor: Vec2,
    pub impulse: f64,
}

/// Its times are from the start of the step.
#[derive(Default)]
pub(crate) struct Outcome {
    /// In time order. `None` if no event needs them, as are `bends`.
    pub hits: Option<Vec<Hit>>,
    pub bends: Option<Vec<Bend>>,
    /// `None` unless impulses are measured.
    pub blows: Option<Blows>,
    pub crossings: Vec<Crossing>,
    pub broken: Vec<BrokenJoint>,
    /// Sleepers that were hit.
    pub touched_asleep: Vec<u32>,
    /// Bodies that were hit while they leaned on something.
    pub(super) squeezed: Vec<u32>,
    pub count: usize,
    pub cut_short: usize,
    sorter: Sorter,
}

impl Outcome {
    /// Adds the hits that the solver took. In a heap they count for their bodies as impacts do.
    pub(super) fn add_landings(&mut self, bodies: &mut Bodies, landings: &[Hit]) {
        self.count += landings.len();
        for (a, b) in landings.iter().map(|landing| landing.pair.bodies()) {
            if bodies.properties[a].is(Flags::HEAPED) {
                bodies.activity[a].hits |= 1;
                if bodies.properties[b].is(Flags::DYNAMIC) {
                    bodies.activity[b].hits |= 1;
                }
                bodies.mark_struck(a);
                bodies.mark_struck(b);
            }
        }
        if let Some(hits) = self.hits.as_mut().filter(|_| !landings.is_empty()) {
            let impacts = hits.len();
            hits.extend(landings);
            self.sorter.sort(&mut hits[impacts..], |hit| hit.pair.key(bodies));
            self.sorter.sort(hits, |hit| hit.time.to_bits());
        }
    }

    /// Puts the hits in time order again. Those from `first` on are in no order, and no two have one body at one instant.
    pub(super) fn merge_hits(&mut self, bodies: &Bodies, first: usize) {
        if let Some(hits) = &mut self.hits {
            let turn = |place: usize, hit: &Hit| if place < first { 0 } else { bodies.rank[hit.pair.a as usize] };
            self.sorter.sort_with_places(hits, |place, hit| then(hit.time.to_bits(), turn(place, hit).into()));
        }
    }

    #[inline]
    pub(super) fn note_blow(&mut self, pair: ContactPair, point: Vec2, carried: Carried) {
        self.blows.iter_mut().for_each(|blows| blows.list.push(Blow { pair, point, carried }));
    }

    pub(super) fn reset_blows(&mut self, keep: bool) {
        self.blows = keep.then(|| self.blows.take().unwrap_or_default());
        self.blows.iter_mut().for_each(Blows::clear);
    }

    pub(super) fn reset(&mut self, keep_hits: bool, keep_bends: bool) {
        self.hits = keep_hits.then(|| self.hits.take().unwrap_or_default());
        self.bends = keep_bends.then(|| self.bends.take().unwrap_or_default());
        self.hits.iter_mut().for_each(Vec::clear);
        self.bends.iter_mut().for_each(Vec::clear);
        self.crossings.clear();
        self.broken.clear();
        self.touched_asleep.clear();
        (self.count, self.cut_short) = (0, 0);
    }
}
