//! Answers quickly whether two pieces are in lasting contact.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::pair::ContactPair;
use crate::body::FIRST_BODY;
use crate::limits::MAX_BODIES;
use crate::reuse::{Paged, reusable};
use crate::simd::prefetch;

const INLINE: usize = 7;

/// An entry has the partner's index in its low bits, then the number of the partner's piece, and then that of its own.
const INDEX_BITS: u32 = (FIRST_BODY + MAX_BODIES).ilog2() + 1;
const OWN_PIECE_BITS: u32 = 3;

/// For a sorted pair, unless its numbers don't fit.
#[inline(always)]
fn entry(pair: &ContactPair) -> Option<u32> {
    let fits = (pair.a >> INDEX_BITS)
        | (pair.piece_a >> (u32::BITS - INDEX_BITS - OWN_PIECE_BITS))
        | (pair.piece_b >> OWN_PIECE_BITS)
        == 0;
    fits.then_some(pair.a | pair.piece_a << INDEX_BITS | pair.piece_b << (u32::BITS - OWN_PIECE_BITS))
}

/// A body's contacts with partners of lower index, as [entries](entry). 0, the ground, marks a free place.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Partners {
    inline: [u32; INLINE],
    /// How many of its contacts are in the set instead.
    spilled: u32,
}

impl Partners {
    #[inline(always)]
    fn has(&self, entry: u32) -> bool {
        self.inline.iter().fold(false, |found, &own| found | (own == entry))
    }

    /// Returns whether it had the `old` entry.
    #[inline]
    fn replace(&mut self, old: u32, new: u32) -> bool {
        self.inline.iter_mut().find(|entry| **entry == old).map(|entry| *entry = new).is_some()
    }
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
        let pair = pair.sorted();
        self.partners.get(pair.b as usize).is_some_and(|partners| {
            entry(&pair).is_some_and(|entry| partners.has(entry))
                || partners.spilled > 0 && self.spilled.contains(&pair)
        })
    }

    /// A quick test, with no branch, that finds nearly all of the contacts between two bodies' first pieces.
    #[inline(always)]
    pub fn lists(&self, first: u32, second: u32) -> bool {
        self.partners.get(first.max(second) as usize).is_some_and(|partners| partners.has(first.min(second)))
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
        if !entry(&pair).is_some_and(|entry| self.partners[pair.b as usize].replace(0, entry)) {
            self.partners[pair.b as usize].spilled += 1;
            self.spilled.insert(pair);
        }
    }

    pub(super) fn remove(&mut self, pair: &ContactPair) {
        let pair = pair.sorted();
        [pair.a, pair.b].into_iter().for_each(|body| self.degrees[body as usize] -= 1);
        if !entry(&pair).is_some_and(|entry| self.partners[pair.b as usize].replace(entry, 0))
            && self.spilled.remove(&pair)
        {
            self.partners[pair.b as usize].spilled -= 1;
        }
    }
}
