//! Which pairs of bodies events have told of: who touches whom, or who is inside which sensor.
//!
//! A pair of which both bodies rest can't change, so it is *settled*: put away where no step looks, until one of the
//! two stirs. Only the rest are *open*, and compared in each step with what is found then.

use crate::body::{Bodies, BodyPair, Changes, pair_number};
use crate::lists::Lists;
use crate::math::sort_by_number;
use crate::reuse::{Paged, reusable};

reusable! {
    #[derive(Default)]
    pub(crate) struct Ledger {
        /// Sorted.
        pub open: Vec<BodyPair>,
        /// By the slots of the bodies.
        lists: Lists,
        /// By edge of `lists`. A vacant one is `None`.
        settled: Paged<Option<BodyPair>>,
        /// Whether it has been kept since before the last step. If not, the next must look at all that rests.
        pub is_kept: bool,
    }
}

impl Ledger {
    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.lists.count() == 0
    }

    /// Open and settled.
    #[cfg(any(test, feature = "scene"))]
    pub fn all(&self) -> impl Iterator<Item = &BodyPair> {
        self.open.iter().chain(self.settled.iter().flatten())
    }

    /// Opens the pairs of the bodies that the changes name, and of those at some more indices.
    pub fn reopen(&mut self, bodies: &Bodies, changes: &Changes, more: &[u32]) {
        if self.lists.count() == 0 {
            return;
        }
        let slots = changes.stirred.iter().chain(more).map(|&index| bodies.properties[index as usize].slot);
        let before = self.open.len();
        for slot in slots.chain(changes.removed.iter().copied()) {
            while let Some((edge, _)) = self.lists.first(slot).map(|link| self.lists.follow(link)) {
                self.lists.remove(edge);
                self.open.extend(self.settled[edge as usize].take());
            }
        }
        if self.open.len() > before {
            sort_by_number(&mut self.open, pair_number);
        }
    }

    /// Replaces the open pairs by those that hold now, which come sorted, each with whether it may be settled.
    pub fn renew(&mut self, pairs: impl Iterator<Item = (BodyPair, bool)>) {
        self.open.clear();
        self.is_kept = true;
        for (pair, settles) in pairs {
            if settles {
                let edge = self.lists.insert([pair.0.slot, pair.1.slot]) as usize;
                self.settled.grow(edge + 1, None);
                self.settled[edge] = Some(pair);
            } else {
                self.open.push(pair);
            }
        }
    }
}
