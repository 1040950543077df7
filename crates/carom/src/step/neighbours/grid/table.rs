//! The grid, and the edits to it between two [sorts](super::sort).

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::entries::{Entries, Entry, RUN};
use crate::Vec2;
use crate::math::Aabb;
use crate::simd::prefetch_each;
use crate::step::neighbours::disc::Disc;

/// A class needs more members than this to be worth its search.
pub(super) const FEW: usize = 32;
/// A disc may grow to this radius, in cells, before it would widen its class's searches too much, and comes loose.
const GROWN_IN_CELLS: f32 = 0.7;
/// Adding 1.5 × 2²³ leaves the nearest integer in the low bits, far faster than a cast.
const ROUNDER: f32 = 12_582_912.0;

#[derive(Clone)]
pub(super) struct Class {
    pub(super) entries: Range<usize>,
    /// Where its table begins in `starts`.
    pub(super) table: usize,
    /// The table's length, a power of two, less one.
    pub(super) last_key: u32,
    pub(super) columns: u32,
    /// How the key grows with x and with y. Rows run along the shorter side, to keep neighbours close in memory.
    pub(super) strides: [u32; 2],
    pub(super) cells_per_length: f32,
    /// No member is larger.
    pub(super) reach: f32,
    /// Of its members' centres, about the grid's origin.
    pub(super) extent: Aabb,
}

impl Class {
    #[inline(always)]
    pub fn cell(&self, coordinate: f32) -> u32 {
        (coordinate * self.cells_per_length + ROUNDER).to_bits()
    }

    #[inline(always)]
    pub fn key(&self, x: f32, y: f32) -> u32 {
        self.cell(x).wrapping_mul(self.strides[0]).wrapping_add(self.cell(y).wrapping_mul(self.strides[1]))
            & self.last_key
    }
}

#[derive(Default)]
pub(crate) struct Grid {
    /// A body may be this far outside its disc, so searches and casts reach that much further.
    pub padding: f64,
    pub(super) origin: Vec2,
    /// `len` entries, and a run of padding.
    pub(super) entries: Entries,
    pub(super) len: usize,
    pub(super) first_loose: usize,
    pub(super) classes: Vec<Class>,
    /// For each class and key, its first entry.
    pub(super) starts: Vec<u32>,
    /// By index: the body's entry. It is never cleared, so it counts only if that entry names the body.
    pub(super) entry_of: Vec<AtomicU32>,
    /// Working memory of a sort.
    pub(super) unsorted: Entries,
    pub(super) keys: Vec<u32>,
    pub(super) band_lengths: Vec<usize>,
}

impl Grid {
    /// Asks for the start of each array, which is all of a small world's.
    pub fn prefetch_start(&self) {
        prefetch_each!(0; self.classes, self.starts, self.entry_of, self.keys, self.band_lengths);
        self.entries.prefetch(0);
        self.unsorted.prefetch(0);
    }

    pub(super) fn write(&mut self, at: usize, entry: Entry) {
        self.entries.set(at, entry);
        self.entry_of[entry.body as usize] = AtomicU32::new(at as u32);
    }

    pub(super) fn make_room(&mut self, len: usize) {
        self.entries.resize(self.entries.len().max(len + RUN));
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Moves all the discs.
    pub fn shift(&mut self, by: Vec2) {
        self.origin += by;
    }

    /// The most [`padding`](Self::padding) that would not slow its searches much.
    #[inline]
    pub fn most_padding(&self) -> f64 {
        self.classes.first().map_or(0.0, |class| class.reach.into())
    }

    /// How many more discs may come loose before sorting again is cheaper than scanning them.
    pub fn patience(&self) -> usize {
        (2 * FEW + self.first_loose.isqrt()).saturating_sub(self.len - self.first_loose)
    }

    /// A body's entry, or `usize::MAX`.
    #[inline]
    fn find(&self, body: usize) -> usize {
        let at = self.entry_of.get(body).map_or(usize::MAX, |at| at.load(Relaxed) as usize);
        if at < self.len && self.entries.view().body(at) as usize == body { at } else { usize::MAX }
    }

    pub fn contains(&self, body: usize) -> bool {
        self.find(body) < self.len
    }

    /// Returns whether it had the body.
    pub fn remove(&mut self, body: usize) -> bool {
        let at = self.find(body);
        if at < self.len {
            self.entries.set(at, Entry::VACANT);
        }
        at < self.len
    }

    /// Gives a body, which may be new, a disc anywhere.
    pub fn place(&mut self, body: usize, disc: &Disc) {
        self.entry_of.resize_with(self.entry_of.len().max(body + 1), AtomicU32::default);
        let mut at = self.find(body);
        if at < self.first_loose {
            self.entries.set(at, Entry::VACANT);
        }
        if !(self.first_loose..self.len).contains(&at) {
            at = self.len;
            self.len += 1;
            self.make_room(self.len);
        }
        self.write(at, Entry::new(self.origin, disc, body as u32));
    }

    /// Gives a body a larger disc about the same centre. Returns whether it is still sorted.
    #[inline]
    pub fn grow(&mut self, body: usize, disc: &Disc) -> bool {
        let (at, entry) = (self.find(body), Entry::new(self.origin, disc, body as u32));
        match self.classes.iter_mut().find(|class| class.entries.contains(&at)) {
            Some(class) if entry.radius * class.cells_per_length <= GROWN_IN_CELLS => {
                class.reach = class.reach.max(entry.radius);
                self.entries.set(at, entry);
                true
            }
            _ => {
                self.place(body, disc);
                false
            }
        }
    }
}
