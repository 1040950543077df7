//! Which of the bodies whose discs meet are kept as a pair.

use super::disc::{Disc, resting_disc};
use super::drift::Drift;
use super::pair::{EVERY_PIECE, NeighbourPair, PAIRS_AHEAD, Pairs};
use super::sprawling::kinematic_misses;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::math::retain_front;
use crate::simd::prefetch;
use crate::step::contacts::Contacts;

/// Lets through the pairs that can collide, and are neither in lasting contact nor kept apart by a joint, a group or a rule.
#[derive(Clone, Copy)]
pub(super) struct PairFilter<'a> {
    pub bodies: &'a Bodies,
    pub contacts: &'a Contacts,
    pub joints: &'a Joints,
    pub drift: Drift,
    pub dt: f64,
}

impl PairFilter<'_> {
    /// Adds two bodies to `pairs`, if they are worth it.
    #[inline(always)]
    fn offer(&self, pairs: &mut Pairs, discs: &[Disc], first: u32, second: u32, piece: u32) {
        let bodies = self.bodies;
        let disc = |body: usize| {
            if body < bodies.first_awake { resting_disc(bodies, body) } else { self.drift.swept(&discs[body]) }
        };
        let misses = |own: u32, other: u32| kinematic_misses(bodies, own as usize, || disc(other as usize), self.dt);
        if !(bodies.has_kinematics && piece == EVERY_PIECE && (misses(first, second) || misses(second, first)))
            && let Some(candidate) = NeighbourPair::new(bodies, first, second, piece)
            && !candidate.has_row(bodies, self.contacts)
            && !candidate.is_forbidden(bodies, self.joints)
        {
            pairs.push(candidate);
        }
    }

    /// Offers pairs of whole bodies.
    #[inline(never)]
    pub fn offer_all(&self, pairs: &mut Pairs, discs: &[Disc], offered: &[[u32; 2]]) {
        let fetch = |&[a, b]: &[u32; 2]| {
            for body in [a as usize, b as usize] {
                prefetch(&self.bodies.properties, body);
                prefetch(&self.bodies.rank, body);
            }
            self.contacts.set().prefetch(a, b);
        };
        offered.iter().take(PAIRS_AHEAD).for_each(fetch);
        for (place, &[a, b]) in offered.iter().enumerate() {
            offered.get(place + PAIRS_AHEAD).into_iter().for_each(fetch);
            self.offer(pairs, discs, a, b, EVERY_PIECE);
        }
    }

    /// Both rounds, for pairs that it uses up.
    pub fn thin_and_offer(&self, pairs: &mut Pairs, discs: &[Disc], offered: &mut Vec<[u32; 2]>) {
        let kept = self.thin(offered);
        self.offer_all(pairs, discs, &offered[..kept]);
        offered.clear();
    }

    /// Offers a body and a piece of one that rests.
    #[inline(never)]
    pub fn offer_piece(&self, pairs: &mut Pairs, discs: &[Disc], first: u32, second: u32, piece: u32) {
        self.offer(pairs, discs, first, second, piece);
    }

    /// A quick first round. Moves the pairs that `offer` may want to the front, and says how many they are.
    pub fn thin(&self, pairs: &mut [[u32; 2]]) -> usize {
        if self.contacts.len() == 0 && self.joints.is_empty() {
            return pairs.len();
        }
        let (bodies, set) = (self.bodies, self.contacts.set());
        pairs.iter().for_each(|&[a, b]| set.prefetch(a, b));
        let is_compound = |body: u32| bodies.properties[body as usize].is(Flags::COMPOUND);
        let (has_joints, slot) = (!self.joints.is_empty(), |body: u32| bodies.properties[body as usize].slot);
        retain_front(pairs, |&[a, b]| {
            let is_joined = has_joints && self.joints.forbids_collision(slot(a), slot(b));
            (!set.lists(a, b) | (bodies.has_forms && is_compound(a) | is_compound(b))) & !is_joined
        })
    }
}
