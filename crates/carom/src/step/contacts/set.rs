//! Answers quickly whether two pieces are in lasting contact.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::pair::ContactPair;
use crate::reuse::{Paged, reusable};
use crate::simd::prefetch;

const INLINE: usize = 7;

/// A body's partners of lower index, for contacts between first pieces. 0, the ground, marks a free place.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Partners {
    inline: [u32; INLINE],
    /// How many of its contacts are in the set instead.
    spilled: u32,
}

/// Indices are not chosen by an adversary, so one multiplication mixes them well enough.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct ContactSet {
        partners: Paged<Partners>,
        degrees: Paged<u32>,
        spilled: HashSet<ContactPair, BuildHasherDefault<Mixer>>,
    }
}

impl ContactSet {
    #[inline]
    pub fn contains(&self, pair: &ContactPair) -> bool {
        let spills = || self.partners.get(pair.a.max(pair.b) as usize).is_some_and(|partners| partners.spilled > 0);
        (self.lists(pair.a, pair.b) & (pair.piece_a | pair.piece_b == 0))
            || (spills() && self.spilled.contains(&pair.sorted()))
    }

    /// A quick test, with no branch, that finds nearly all of the contacts between two bodies' first pieces.
    #[inline(always)]
    pub fn lists(&self, first: u32, second: u32) -> bool {
        let Some(partners) = self.partners.get(first.max(second) as usize) else { return false };
        partners.inline.iter().fold(false, |found, &partner| found | (partner == first.min(second)))
    }

    /// How many rows a body has.
    #[inline]
    pub fn degree(&self, body: usize) -> u32 {
        self.degrees.get(body).copied().unwrap_or(0)
    }

    #[inline]
    pub fn prefetch(&self, first: u32, second: u32) {
        prefetch(&self.partners, first.max(second) as usize);
    }

    #[inline]
    pub fn prefetch_degree(&self, body: usize) {
        prefetch(&self.degrees, body);
    }

    /// The lists grow with the first contact that needs it, to all of the world's `bodies` at once.
    pub(super) fn insert(&mut self, pair: &ContactPair, bodies: usize) {
        let pair = pair.sorted();
        self.partners.grow(bodies, Partners::default());
        self.degrees.grow(bodies, 0);
        [pair.a, pair.b].into_iter().for_each(|body| self.degrees[body as usize] += 1);
        if !self.replace_inline(&pair, 0, pair.a) {
            self.partners[pair.b as usize].spilled += 1;
            self.spilled.insert(pair);
        }
    }

    pub(super) fn remove(&mut self, pair: &ContactPair) {
        let pair = pair.sorted();
        [pair.a, pair.b].into_iter().for_each(|body| self.degrees[body as usize] -= 1);
        if !self.replace_inline(&pair, pair.a, 0) && self.spilled.remove(&pair) {
            self.partners[pair.b as usize].spilled -= 1;
        }
    }

    fn replace_inline(&mut self, pair: &ContactPair, old: u32, new: u32) -> bool {
        let place = self.partners[pair.b as usize].inline.iter_mut().find(|partner| **partner == old);
        place.filter(|_| pair.piece_a | pair.piece_b == 0).map(|partner| *partner = new).is_some()
    }
}
