//! A sorted sparse grid of discs, in size classes.
//!
//! Each class has cells twice as wide as its largest disc, so a boulder doesn't coarsen the pebbles' cells. A cell's key is
//! `row × columns + column`, wrapped into a table about as long as the class has members. The world is thus unbounded,
//! far cells that share a key are told apart by distance, and cells side by side are one run of memory that a few
//! vector instructions test at once.
//!
//! Discs that moved since the sort, and the odd few of a size of their own, are *loose*: they follow the classes in the
//! same arrays, and every search scans them all.

use crate::Vec2;
use crate::crew::Crew;
use crate::lanes::{Simd, SimdBase, SimdMask, Width, dispatch, prefetch};
use fearless_simd::f32x8;
use std::ops::Range;

/// Discs tested at once. A run of cells seldom holds more.
const RUN: usize = 8;
/// A class needs more members than this to be worth its search.
const FEW: usize = 32;
/// Discs looked at to choose a class's cell.
const SAMPLES: usize = 64;
/// Entries that one job of the pair search takes.
const GRAIN: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub center: Vec2,
    pub radius: f64,
}

impl Disc {
    /// Holds nothing and meets nothing.
    pub const NONE: Disc = Disc { center: Vec2::ZERO, radius: f64::NEG_INFINITY };
}

/// A disc about the grid's origin, widened by what `f32` rounds away.
#[derive(Clone, Copy, Default)]
struct Entry {
    x: f32,
    y: f32,
    radius: f32,
    body: u32,
}

#[derive(Clone)]
struct Class {
    entries: Range<usize>,
    /// Where its table begins in `starts`.
    table: usize,
    /// The table's length, a power of two, less one.
    last_key: u32,
    columns: u32,
    /// How the key grows with x and with y. Rows run along the shorter side, to keep neighbours close in memory.
    strides: [u32; 2],
    cells_per_length: f32,
    /// No member is larger.
    reach: f32,
}

impl Class {
    /// Adding 1.5 × 2²³ leaves the nearest integer in the low bits, far faster than a cast.
    #[inline(always)]
    fn cell(&self, coordinate: f32) -> u32 {
        (coordinate * self.cells_per_length + 12_582_912.0).to_bits()
    }

    #[inline(always)]
    fn key(&self, x: f32, y: f32) -> u32 {
        self.cell(x).wrapping_mul(self.strides[0]).wrapping_add(self.cell(y).wrapping_mul(self.strides[1]))
            & self.last_key
    }
}

/// One job's share of the pair search.
#[derive(Default)]
pub(crate) struct Found {
    /// An entry, the start of a run, and a bit for each entry of the run that it meets.
    runs: Vec<[u32; 3]>,
    others: Vec<u32>,
    pub pairs: Vec<[u32; 2]>,
    pub cut_short: bool,
}

#[derive(Default)]
pub(crate) struct Grid {
    origin: Vec2,
    /// `len` entries, and a run of padding.
    x: Vec<f32>,
    y: Vec<f32>,
    radius: Vec<f32>,
    body: Vec<u32>,
    len: usize,
    first_loose: usize,
    classes: Vec<Class>,
    /// For each class and key, its first entry.
    starts: Vec<u32>,
    /// The entry of each body from `first_body` on, or `u32::MAX`.
    entry_of: Vec<u32>,
    first_body: usize,
    unsorted: Vec<Entry>,
    keys: Vec<u32>,
}

impl Grid {
    #[inline(always)]
    fn entry(origin: Vec2, disc: &Disc, body: u32) -> Entry {
        let offset = disc.center - origin;
        let radius = disc.radius + 1e-6 * (disc.radius + offset.taxicab());
        Entry { x: offset.x as f32, y: offset.y as f32, radius: radius as f32, body }
    }

    #[inline(always)]
    fn write(&mut self, at: usize, entry: Entry) {
        (self.x[at], self.y[at], self.radius[at], self.body[at]) = (entry.x, entry.y, entry.radius, entry.body);
        self.entry_of[entry.body as usize - self.first_body] = at as u32;
    }

    fn make_room(&mut self, len: usize) {
        if self.x.len() < len + RUN {
            [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|field| field.resize(len + RUN, 0.0));
            self.body.resize(len + RUN, 0);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many more discs may come loose before sorting again is cheaper than scanning them.
    pub fn patience(&self) -> usize {
        (2 * FEW + self.first_loose.isqrt()).saturating_sub(self.len - self.first_loose)
    }

    /// Sorts the discs of these bodies.
    pub fn rebuild(&mut self, discs: &[Disc], bodies: Range<usize>) {
        self.first_body = bodies.start;
        let discs = &discs[bodies];
        // The middle of three keeps one stray body from drawing the origin away from the rest.
        let [a, b, c] =
            [0, 1, 2].map(|third| discs.get(third * discs.len() / 3).map_or(Vec2::ZERO, |disc| disc.center));
        self.origin = a.min(b).max(a.max(b).min(c));
        self.entry_of.clear();
        self.entry_of.resize(discs.len(), u32::MAX);
        // Loose discs get their room now, so that a step allocates nothing for them.
        self.make_room(discs.len() + 3 * FEW + discs.len().isqrt());
        self.classes.clear();
        self.starts.clear();
        self.len = 0;

        let mut unsorted = std::mem::take(&mut self.unsorted);
        let (origin, first) = (self.origin, self.first_body as u32);
        unsorted.clear();
        unsorted.extend(discs.iter().enumerate().map(|(index, disc)| Grid::entry(origin, disc, first + index as u32)));
        if discs.iter().any(|disc| disc.radius < 0.0) {
            unsorted.retain(|entry| entry.radius > 0.0);
        }
        while unsorted.len() > FEW {
            self.sort_class(&mut unsorted);
        }
        self.first_loose = self.len;
        for &entry in &unsorted {
            self.write(self.len, entry);
            self.len += 1;
        }
        self.unsorted = unsorted;
    }

    /// Lays out a class for the smaller of the discs.
    fn plan_class(&self, unsorted: &[Entry]) -> Class {
        // An odd stride, so that the sample doesn't fall into step with bodies laid out in rows.
        let sample = || unsorted.iter().step_by((unsorted.len() / SAMPLES) | 1);
        let smallest = sample().fold(f32::INFINITY, |least, entry| least.min(entry.radius));
        let (mut reach, mut low, mut high) = (0.0f32, [f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
        for entry in sample().filter(|entry| entry.radius <= 3.0 * smallest) {
            reach = reach.max(1.125 * entry.radius);
            low = [low[0].min(entry.x), low[1].min(entry.y)];
            high = [high[0].max(entry.x), high[1].max(entry.y)];
        }
        let cells_per_length = 0.499 / reach;
        let (width, height) = (high[0] - low[0], high[1] - low[1]);
        let keys = (unsorted.len() + unsorted.len() / 4).next_power_of_two() as u32;
        let columns = ((width.min(height) * cells_per_length * 1.125) as u32).min(keys.isqrt()).max(2) + 2;
        let strides = if width <= height { [1, columns] } else { [columns, 1] };
        Class { entries: 0..0, table: self.starts.len(), last_key: keys - 1, columns, strides, cells_per_length, reach }
    }

    /// Counting sort. Leaves in `unsorted` the discs that are too large for the new class.
    fn sort_class(&mut self, unsorted: &mut Vec<Entry>) {
        let mut class = self.plan_class(unsorted);
        let too_large = class.last_key + 1;
        let mut keys = std::mem::take(&mut self.keys);
        keys.clear();
        keys.extend(unsorted.iter().map(|at| if at.radius <= class.reach { class.key(at.x, at.y) } else { too_large }));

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
        let mut left = 0;
        for (index, &key) in keys.iter().enumerate() {
            if key == too_large {
                unsorted[left] = unsorted[index];
                left += 1;
            } else {
                let cursor = &mut table[key as usize + 1];
                self.write(*cursor as usize, unsorted[index]);
                *cursor += 1;
            }
        }
        class.entries = self.len..self.len + unsorted.len() - left;
        self.len = class.entries.end;
        unsorted.truncate(left);
        self.classes.push(class);
        (self.starts, self.keys) = (starts, keys);
    }

    /// Gives a body, which may be new, a disc anywhere.
    pub fn place(&mut self, body: usize, disc: &Disc) {
        if self.entry_of.len() <= body - self.first_body {
            self.entry_of.resize(body - self.first_body + 1, u32::MAX);
        }
        let mut at = self.entry_of[body - self.first_body] as usize;
        if at < self.first_loose {
            self.x[at] = f32::NAN;
        }
        if !(self.first_loose..self.len).contains(&at) {
            at = self.len;
            self.len += 1;
            self.make_room(self.len);
        }
        self.write(at, Grid::entry(self.origin, disc, body as u32));
    }

    /// Gives a body a larger disc about the same centre.
    pub fn grow(&mut self, body: usize, disc: &Disc) {
        let at = self.entry_of[body - self.first_body] as usize;
        let radius = Grid::entry(self.origin, disc, 0).radius;
        match self.classes.iter_mut().find(|class| class.entries.contains(&at)) {
            Some(class) if radius * class.cells_per_length <= 0.7 => {
                class.reach = class.reach.max(radius);
                self.radius[at] = radius;
            }
            _ => self.place(body, disc),
        }
    }

    /// A bit for each entry from `start`, up to a run of them and short of `end`, that meets the probe.
    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, probe: &Entry, start: usize, end: usize) -> u32 {
        let dx = f32x8::from_slice(simd, &self.x[start..start + RUN]) - probe.x;
        let dy = f32x8::from_slice(simd, &self.y[start..start + RUN]) - probe.y;
        let reach = f32x8::from_slice(simd, &self.radius[start..start + RUN]) + probe.radius;
        (dx * dx + dy * dy).simd_le(reach * reach).to_bitmask() as u32 & ((1 << (end - start).min(RUN)) - 1)
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, probe: &Entry, mut entries: Range<usize>, out: &mut Vec<u32>) {
        while !entries.is_empty() {
            let mut met = self.test(simd, probe, entries.start, entries.end);
            while met != 0 {
                out.push(self.body[entries.start + met.trailing_zeros() as usize]);
                met &= met - 1;
            }
            entries.start += RUN;
        }
    }

    /// The entries of `count` keys from `key` on: two ranges, since the keys may wrap.
    #[inline(always)]
    fn span(&self, class: &Class, key: u32, count: u32) -> [Range<usize>; 2] {
        let start = |key: u32| self.starts[class.table + key as usize] as usize;
        let (key, keys) = (key & class.last_key, class.last_key + 1);
        if key + count <= keys {
            [start(key)..start(key + count), 0..0]
        } else {
            [start(key)..class.entries.end, class.entries.start..start(key + count - keys)]
        }
    }

    #[inline(always)]
    fn search_class<S: Simd>(&self, simd: S, class: &Class, probe: &Entry, out: &mut Vec<u32>) {
        let reach = probe.radius + class.reach;
        let most_cells = 2.0 * reach * class.cells_per_length + 2.0;
        let beyond_cell = (probe.x.abs() + probe.y.abs() + reach) * class.cells_per_length > 4e6;
        if beyond_cell || most_cells * (class.columns + 1) as f32 >= class.last_key as f32 {
            return self.scan(simd, probe, class.entries.clone(), out);
        }
        let cells = |center: f32| class.cell(center + reach) - class.cell(center - reach) + 1;
        let (across, down) = if class.strides[0] == 1 { (probe.x, probe.y) } else { (probe.y, probe.x) };
        let (key, mut rows, mut count) = (class.key(probe.x - reach, probe.y - reach), cells(down), cells(across));
        if count >= class.columns {
            // The rows run together.
            (rows, count) = (1, (rows - 1) * class.columns + count);
        }
        for row in 0..rows {
            let [first, second] = self.span(class, key + row * class.columns, count);
            self.scan(simd, probe, first, out);
            self.scan(simd, probe, second, out);
        }
    }

    /// Starts to fetch what a search near a point will read, in two rounds: the table, and then through it the entries.
    #[inline]
    pub fn warm(&self, point: Vec2, entries: bool) {
        let Some(class) = self.classes.first() else { return };
        let key = class.key((point.x - self.origin.x) as f32, (point.y - self.origin.y) as f32);
        for key in [key.wrapping_sub(class.columns), key, key + class.columns] {
            let start = &self.starts[class.table + (key & class.last_key) as usize];
            if entries {
                let at = *start as usize;
                [&self.x, &self.y, &self.radius].into_iter().for_each(|field| prefetch(field.get(at)));
                prefetch(self.body.get(at));
            } else {
                prefetch(Some(start));
            }
        }
    }

    /// Adds the bodies whose discs meet this one, and perhaps some that miss it by a rounding error.
    pub fn search(&self, lanes: Width, disc: &Disc, out: &mut Vec<u32>) {
        if !self.is_empty() {
            let probe = Grid::entry(self.origin, disc, 0);
            dispatch!(lanes, simd => self.search_with(simd, &probe, &self.classes, self.first_loose..self.len, out));
        }
    }

    #[inline(always)]
    fn search_with<S: Simd>(&self, simd: S, probe: &Entry, classes: &[Class], loose: Range<usize>, out: &mut Vec<u32>) {
        for class in classes {
            self.search_class(simd, class, probe, out);
        }
        self.scan(simd, probe, loose, out);
    }

    /// Finds each pair of discs that meet, once, straight after a [`rebuild`](Self::rebuild). Returns the part of `found`
    /// that it filled. Past `budget` pairs in all, each job shares out what it has evenly among its discs.
    pub fn pairs<'a>(&self, crew: &Crew, budget: usize, found: &'a mut Vec<Found>) -> &'a [Found] {
        let jobs = self.len.div_ceil(GRAIN);
        if found.len() < jobs {
            found.resize_with(jobs, Found::default);
        }
        let share = (budget / self.len.max(1)).min(self.len + RUN);
        crew.each(found[..jobs].iter_mut().enumerate(), |(job, found)| {
            let entries = job * GRAIN..self.len.min((job + 1) * GRAIN);
            dispatch!(crew.lanes, simd => self.pairs_of(simd, entries, share, found));
        });
        &found[..jobs]
    }

    #[inline(always)]
    fn pairs_of<S: Simd>(&self, simd: S, entries: Range<usize>, share: usize, found: &mut Found) {
        found.pairs.clear();
        found.cut_short = false;
        for class in &self.classes {
            let own = entries.start.max(class.entries.start)..entries.end.min(class.entries.end);
            self.pairs_within(simd, class, own, share, found);
        }
        // A disc looks for those of smaller classes, and a loose one also for the loose ones before it.
        let mut met = std::mem::take(&mut found.others);
        let allowance = found.pairs.len() + share * GRAIN;
        for at in entries.start.max(self.classes.first().map_or(0, |class| class.entries.end))..entries.end {
            let smaller = self.classes.partition_point(|class| class.entries.end <= at);
            met.clear();
            self.search_with(simd, &self.probe(at), &self.classes[..smaller], self.first_loose..at, &mut met);
            let taken = met.len().min(allowance.saturating_sub(found.pairs.len()).max(share));
            found.cut_short |= taken < met.len();
            found.pairs.extend(met[..taken].iter().map(|&other| [self.body[at], other]));
        }
        found.others = met;
    }

    #[inline(always)]
    fn probe(&self, at: usize) -> Entry {
        Entry { x: self.x[at], y: self.y[at], radius: self.radius[at], body: 0 }
    }

    /// Each disc looks ahead: at the rest of its cell, the next cell, and three cells of the next row.
    #[inline(always)]
    fn pairs_within<S: Simd>(&self, simd: S, class: &Class, entries: Range<usize>, share: usize, found: &mut Found) {
        let mut count = 0;
        for at in entries {
            let probe = self.probe(at);
            let key = class.key(probe.x, probe.y);
            let ([mut beside, beside_wrapped], [below, below_wrapped]) =
                (self.span(class, key, 2), self.span(class, key + class.columns - 1, 3));
            beside.start = at + 1;
            if beside.len() + below.len() <= share && beside_wrapped.is_empty() && below_wrapped.is_empty() {
                if found.runs.len() < count + 2 + share / RUN {
                    found.runs.resize(2 * count + 2 * GRAIN + share / RUN, [0; 3]);
                }
                // Whether a run meets anything can't be predicted, so each is written and only counted if it does.
                for mut span in [beside, below] {
                    loop {
                        let met = self.test(simd, &probe, span.start, span.end);
                        found.runs[count] = [at as u32, span.start as u32, met];
                        count += usize::from(met != 0);
                        span.start += RUN;
                        if span.is_empty() {
                            break;
                        }
                    }
                }
                continue;
            }
            found.others.clear();
            for mut span in [beside, beside_wrapped, below, below_wrapped] {
                while !span.is_empty() && found.others.len() < share {
                    self.scan(simd, &probe, span.start..span.end.min(span.start + RUN), &mut found.others);
                    span.start += RUN;
                }
                found.cut_short |= !span.is_empty();
            }
            found.pairs.extend(found.others.iter().map(|&other| [self.body[at], other]));
        }
        for &[at, start, mut met] in &found.runs[..count] {
            while met != 0 {
                found.pairs.push([self.body[at as usize], self.body[(start + met.trailing_zeros()) as usize]]);
                met &= met - 1;
            }
        }
    }
}
