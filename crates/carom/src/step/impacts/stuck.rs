//! The pairs that a hit with no restitution has left touching in this step.
//!
//! A crate that lands on another drives it into the floor, which stops it, so that it is hit again from above, and so on with
//! half the speed each time. Solving the next hit together with the pairs that are stuck gives the end of that run at once.

use crate::body::{Bodies, Flags};
use crate::step::contacts::ContactPair;

/// Working memory.
#[derive(Default)]
pub(super) struct Stuck {
    /// Each with the places of the pairs that `a` and `b` were in before.
    pairs: Vec<(ContactPair, [Option<u32>; 2])>,
    /// By index: the place of the body's latest pair. Checked against that pair, so it needs no clearing.
    latest: Vec<u32>,
}

impl Stuck {
    pub fn clear(&mut self) {
        self.pairs.clear();
    }

    pub fn add(&mut self, bodies: &Bodies, pair: ContactPair) {
        let (place, before) = (self.pairs.len() as u32, [pair.a, pair.b].map(|body| self.latest(body)));
        self.pairs.push((pair, before));
        self.latest.resize(bodies.len(), 0);
        for body in [pair.a, pair.b].into_iter().filter(|&body| bodies.properties[body as usize].is(Flags::DYNAMIC)) {
            self.latest[body as usize] = place;
        }
    }

    /// The pairs of a dynamic body, latest first.
    pub fn around(&self, body: u32) -> impl Iterator<Item = ContactPair> {
        let entry = |place: Option<u32>| place.map(|place| self.pairs[place as usize]);
        std::iter::successors(entry(self.latest(body)), move |(pair, before)| {
            entry(before[usize::from(pair.b == body)])
        })
        .map(|(pair, _)| pair)
    }

    fn latest(&self, body: u32) -> Option<u32> {
        let has_body =
            |&place: &u32| self.pairs.get(place as usize).is_some_and(|(pair, _)| pair.a == body || pair.b == body);
        self.latest.get(body as usize).copied().filter(has_body)
    }
}
