//! What a hit with no bounce lands on. If that is a small island at rest, the hit is one impulse through all of it to the ground.
//!
//! Passed on from pair to pair, it would knock each body askew before the ground had answered. A heap that is large or on the move
//! does take it so, since no eye could follow that.

use super::state::ImpactState;
use crate::body::{Flags, Material};
use crate::math::sort_by_number;
use crate::step::contacts::{ContactPair, relative_speed};
use crate::tolerance::{MOST_BODIES_BENEATH, REST_BENEATH};

/// Working memory.
#[derive(Default)]
pub(super) struct Beneath {
    bodies: Vec<u32>,
    pub pairs: Vec<ContactPair>,
}

impl Beneath {
    /// Lists the lasting contacts of the islands of these bodies, which are hit at `speed`. Returns whether it has found any, and
    /// they are all at rest and have no bounce.
    pub fn find(&mut self, state: &ImpactState, hit: impl Iterator<Item = u32>, speed: f64, now: f64) -> bool {
        let (bodies, contacts, mut done) = (&*state.bodies, state.contacts, 0);
        self.bodies.clear();
        self.pairs.clear();
        self.bodies.extend(hit);
        while let Some(&body) = self.bodies.get(done) {
            if self.bodies.len().max(bodies.effort[body as usize].crowd()) > MOST_BODIES_BENEATH {
                return false;
            }
            for contact in contacts.around(bodies, body as usize) {
                let pair = contacts.pair(bodies, contacts.home(contact));
                let ((a, b), other) = (pair.bodies(), pair.a ^ pair.b ^ body);
                let (first, second) = (&bodies.properties[a], &bodies.properties[b]);
                let moves = relative_speed(bodies, pair.a, pair.b, now) > REST_BENEATH * speed;
                if moves
                    || Material::between(first, second).restitution > 0.0
                    || self.bodies.len() > MOST_BODIES_BENEATH
                {
                    return false;
                }
                self.pairs.extend((pair.a == body).then_some(pair));
                if bodies.properties[other as usize].is(Flags::DYNAMIC) && !self.bodies.contains(&other) {
                    self.bodies.push(other);
                }
            }
            done += 1;
        }
        sort_by_number(&mut self.pairs, |pair| pair.key(bodies));
        self.bodies.len() <= MOST_BODIES_BENEATH && !self.pairs.is_empty()
    }
}
