//! The grid, and sorting discs into it.

use std::ops::Range;

use super::entries::{Entries, Entry, RUN};
use crate::Vec2;
use crate::math::Aabb;
use crate::simd::{SimdLevel, dispatch};
use crate::step::neighbours::disc::Disc;

/// A class needs more members than this to be worth its search.
const FEW: usize = 32;
/// Discs looked at to choose a class's cell.
const SAMPLES: usize = 64;
/// A class takes discs up to this many times its smallest.
const CLASS_RANGE: f32 = 3.0;
/// What a size or an extent is multiplied by, for the discs that the sample missed.
const UNSAMPLED: f32 = 1.125;
/// The largest radius of a class, in cells. Below a half, discs that meet are in cells that do.
const REACH_IN_CELLS: f32 = 0.499;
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
    pub(super) origin: Vec2,
    /// `len` entries, and a run of padding.
    pub(super) entries: Entries,
    pub(super) len: usize,
    pub(super) first_loose: usize,
    pub(super) classes: Vec<Class>,
    /// For each class and key, its first entry.
    pub(super) starts: Vec<u32>,
    /// By index: the body's entry. It is never cleared, so it counts only if that entry names the body.
    pub(super) entry_of: Vec<u32>,
    unsorted: Entries,
    keys: Vec<u32>,
}

impl Grid {
    fn write(&mut self, at: usize, entry: Entry) {
        self.entries.set(at, entry);
        self.entry_of[entry.body as usize] = at as u32;
    }

    fn make_room(&mut self, len: usize) {
        self.entries.resize(self.entries.len().max(len + RUN));
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many more discs may come loose before sorting again is cheaper than scanning them.
    pub fn patience(&self) -> usize {
        (2 * FEW + self.first_loose.isqrt()).saturating_sub(self.len - self.first_loose)
    }

    /// Sorts the discs of a range of bodies, and of some others.
    pub fn rebuild(&mut self, level: SimdLevel, all: &[Disc], bodies: Range<usize>, others: &[u32]) {
        let (discs, count) = (&all[bodies.clone()], bodies.len() + others.len());
        // The middle of three keeps one stray body from drawing the origin away from the rest.
        let [a, b, c] =
            [0, 1, 2].map(|third| discs.get(third * discs.len() / 3).map_or(Vec2::ZERO, |disc| disc.center));
        self.origin = a.min(b).max(a.max(b).min(c));
        self.entry_of.resize(all.len(), u32::MAX);
        // Loose discs get their room now, so that a step allocates nothing for them.
        self.make_room(count + 3 * FEW + count.isqrt());
        self.classes.clear();
        self.starts.clear();
        self.len = 0;

        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.resize(count);
        dispatch!(level, _simd => unsorted.fill(self.origin, discs, bodies.start as u32));
        for (at, &body) in (discs.len()..).zip(others) {
            unsorted.set(at, Entry::new(self.origin, &all[body as usize], body));
        }
        // Every class takes at least its smallest sample, unless that is not a number.
        let mut before = usize::MAX;
        while unsorted.len() > FEW && std::mem::replace(&mut before, unsorted.len()) > unsorted.len() {
            self.sort_class(level, &mut unsorted);
        }
        self.first_loose = self.len;
        for entry in unsorted.iter() {
            self.write(self.len, entry);
            self.len += 1;
        }
        self.unsorted = unsorted;
    }

    /// Lays out a class for the smaller of the discs.
    fn plan_class(&self, unsorted: &Entries) -> Class {
        // An odd stride, so that the sample doesn't fall into step with bodies laid out in rows.
        let sample = || (0..unsorted.len()).step_by((unsorted.len() / SAMPLES) | 1).map(|at| unsorted.view().get(at));
        let smallest = sample().fold(f32::INFINITY, |least, entry| least.min(entry.radius));
        let (mut reach, mut low, mut high) = (0.0f32, [f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
        for entry in sample().filter(|entry| entry.radius <= CLASS_RANGE * smallest) {
            reach = reach.max(UNSAMPLED * entry.radius);
            low = [low[0].min(entry.x), low[1].min(entry.y)];
            high = [high[0].max(entry.x), high[1].max(entry.y)];
        }
        let cells_per_length = REACH_IN_CELLS / reach;
        let (width, height) = (high[0] - low[0], high[1] - low[1]);
        let keys = unsorted.len().max(2 * FEW).next_power_of_two() as u32;
        let columns = ((width.min(height) * cells_per_length * UNSAMPLED) as u32).min(keys.isqrt()).max(2) + 2;
        let strides = if width <= height { [1, columns] } else { [columns, 1] };
        Class {
            entries: 0..0,
            table: self.starts.len(),
            last_key: keys - 1,
            columns,
            strides,
            cells_per_length,
            reach,
            extent: Aabb::EMPTY,
        }
    }

    /// Counting sort. Leaves in `unsorted` the discs that are too large for the new class.
    fn sort_class(&mut self, level: SimdLevel, unsorted: &mut Entries) {
        let mut class = self.plan_class(unsorted);
        let too_large = class.last_key + 1;
        let mut keys = std::mem::take(&mut self.keys);
        keys.resize(unsorted.len(), 0);
        dispatch!(level, _simd => {
            let class = class.clone();
            for (key, at) in keys.iter_mut().zip(unsorted.iter()) {
                *key = if at.radius <= class.reach { class.key(at.x, at.y) } else { too_large };
            }
        });

        // Counts go in two places up, so that the cursors one place up finish as the starts.
        let mut starts = std::mem::take(&mut self.starts);
        starts.resize(class.table + too_large as usize + 3, 0);
        let table = &mut starts[class.table..];
        keys.iter().for_each(|&key| table[key as usize + 2] += 1);
        let mut total = self.len as u32;
        for start in table.iter_mut() {
            total += *start;
            *start = total;
        }
        let (mut sorted, entry_of) = (self.entries.writer(), &mut self.entry_of[..]);
        let cursors = &mut table[1..=too_large as usize];
        for (&key, entry) in keys.iter().zip(unsorted.iter()) {
            if let Some(cursor) = cursors.get_mut(key as usize) {
                let at = *cursor;
                *cursor += 1;
                sorted(at as usize, entry);
                entry_of[entry.body as usize] = at;
            }
        }
        drop(sorted);
        class.entries = self.len..table[too_large as usize] as usize;
        self.len = class.entries.end;
        class.extent = dispatch!(level, simd => self.entries.view().extent(simd, class.entries.clone()));
        if class.entries.len() == unsorted.len() {
            unsorted.resize(0);
        }
        unsorted.retain(|at, _| keys[at] == too_large);
        self.classes.push(class);
        (self.starts, self.keys) = (starts, keys);
    }

    /// A body's entry, or `usize::MAX`.
    #[inline]
    fn find(&self, body: usize) -> usize {
        let at = self.entry_of.get(body).map_or(usize::MAX, |&at| at as usize);
        if at < self.len && self.entries.view().body(at) as usize == body { at } else { usize::MAX }
    }

    pub fn contains(&self, body: usize) -> bool {
        self.find(body) < self.len
    }

    pub fn remove(&mut self, body: usize) {
        if self.contains(body) {
            self.entries.set(self.find(body), Entry::VACANT);
        }
    }

    /// Gives a body, which may be new, a disc anywhere.
    pub fn place(&mut self, body: usize, disc: &Disc) {
        self.entry_of.resize(self.entry_of.len().max(body + 1), u32::MAX);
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
