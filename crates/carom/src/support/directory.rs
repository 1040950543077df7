//! Answers quickly whether two pieces are in lasting contact.

use crate::lanes::prefetch;
use crate::link::Link;
use crate::reuse::{make_room, reusable};
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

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
    pub(super) struct Directory {
        partners: Vec<Partners>,
        degrees: Vec<u32>,
        spilled: HashSet<Link, BuildHasherDefault<Mixer>>,
    }
}

impl Directory {
    pub fn clear(&mut self) {
        self.partners.clear();
        self.degrees.clear();
        self.spilled.clear();
    }

    #[inline]
    pub fn contains(&self, link: &Link) -> bool {
        let spills = || self.partners.get(link.a.max(link.b) as usize).is_some_and(|partners| partners.spilled > 0);
        (self.lists(link.a, link.b) & (link.piece_a | link.piece_b == 0))
            || (spills() && self.spilled.contains(&link.sorted()))
    }

    /// A quick test, with no branch, that finds nearly all of the contacts between two bodies' first pieces.
    #[inline(always)]
    pub fn lists(&self, first: u32, second: u32) -> bool {
        let Some(partners) = self.partners.get(first.max(second) as usize) else { return false };
        partners.inline.iter().fold(false, |found, &partner| found | (partner == first.min(second)))
    }

    /// Makes room for this many bodies.
    pub fn cover(&mut self, bodies: usize) {
        if self.partners.len() < bodies {
            make_room(&mut self.partners, bodies);
            self.partners.resize(bodies, Partners::default());
            self.degrees.resize(bodies, 0);
        }
    }

    /// How many contacts each body that it [covers](Self::cover) has.
    pub fn degrees(&self) -> &[u32] {
        &self.degrees
    }

    #[inline]
    pub fn warm(&self, first: u32, second: u32) {
        prefetch(&self.partners, first.max(second) as usize);
    }

    pub fn insert(&mut self, link: &Link) {
        let link = link.sorted();
        self.cover(link.b as usize + 1);
        [link.a, link.b].into_iter().for_each(|body| self.degrees[body as usize] += 1);
        if !self.replace_inline(&link, 0, link.a) {
            self.partners[link.b as usize].spilled += 1;
            self.spilled.insert(link);
        }
    }

    pub fn remove(&mut self, link: &Link) {
        let link = link.sorted();
        [link.a, link.b].into_iter().for_each(|body| self.degrees[body as usize] -= 1);
        if !self.replace_inline(&link, link.a, 0) && self.spilled.remove(&link) {
            self.partners[link.b as usize].spilled -= 1;
        }
    }

    fn replace_inline(&mut self, link: &Link, old: u32, new: u32) -> bool {
        let place = self.partners[link.b as usize].inline.iter_mut().find(|partner| **partner == old);
        place.filter(|_| link.piece_a | link.piece_b == 0).map(|partner| *partner = new).is_some()
    }
}
