//! Sorting discs into the grid: a counting sort for each class.
//!
//! Threads share it by *bands*, which are runs of keys. Each reads all the keys, and writes only its own band's entries.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::entries::{Entries, Entry};
use super::table::{Class, FEW, Grid};
use crate::Vec2;
use crate::math::Aabb;
use crate::simd::dispatch;
use crate::step::neighbours::disc::Disc;
use crate::threads::{Executor, runs};

/// Discs looked at to choose a class's cell.
const SAMPLES: usize = 64;
/// A class takes discs up to this many times its smallest.
const CLASS_RANGE: f32 = 3.0;
/// What a size or an extent is multiplied by, for the discs that the sample missed.
const UNSAMPLED: f32 = 1.125;
/// The largest radius of a class, in cells. Below a half, discs that meet are in cells that do.
const REACH_IN_CELLS: f32 = 0.499;
/// The key of a disc that is too large for the class.
const TOO_LARGE: u32 = u32::MAX;

impl Grid {
    /// Sorts the discs of a range of bodies, and of some others.
    pub fn rebuild(&mut self, executor: &Executor, all: &[Disc], bodies: Range<usize>, others: &[u32]) {
        let (discs, count) = (&all[bodies.clone()], bodies.len() + others.len());
        // The middle of three keeps one stray body from drawing the origin away from the rest.
        let [a, b, c] =
            [0, 1, 2].map(|third| discs.get(third * discs.len() / 3).map_or(Vec2::ZERO, |disc| disc.center));
        self.origin = a.min(b).max(a.max(b).min(c));
        self.entry_of.resize_with(all.len(), AtomicU32::default);
        // Loose discs get their room now, so that a step allocates nothing for them.
        self.make_room(count + 3 * FEW + count.isqrt());
        self.classes.clear();
        self.starts.clear();
        self.len = 0;

        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.resize(count);
        let mut rest = unsorted.span_mut(0..discs.len());
        executor.each(runs(bodies, Executor::GRAIN).map(|run| (rest.take(run.len()), run)), |(entries, run)| {
            dispatch!(executor.simd, _simd => entries.fill(self.origin, &all[run.clone()], run.start as u32));
        });
        for (at, &body) in (discs.len()..).zip(others) {
            unsorted.set(at, Entry::new(self.origin, &all[body as usize], body));
        }
        // Every class takes at least its smallest sample, unless that is not a number.
        let mut before = usize::MAX;
        while unsorted.len() > FEW && std::mem::replace(&mut before, unsorted.len()) > unsorted.len() {
            self.sort_class(executor, &mut unsorted);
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

    /// Leaves in `unsorted` the discs that are too large for the new class.
    fn sort_class(&mut self, executor: &Executor, unsorted: &mut Entries) {
        let mut class = self.plan_class(unsorted);
        self.keys.resize(unsorted.len(), 0);
        let jobs = self.keys.chunks_mut(Executor::GRAIN).zip(runs(0..unsorted.len(), Executor::GRAIN));
        executor.each(jobs, |(keys, run)| {
            dispatch!(executor.simd, _simd => {
                let class = class.clone();
                for (key, at) in keys.iter_mut().zip(unsorted.view().within(run)) {
                    *key = if at.radius <= class.reach { class.key(at.x, at.y) } else { TOO_LARGE };
                }
            });
        });
        class.entries = self.len..self.len + self.place_by_keys(executor, &class, unsorted);
        self.len = class.entries.end;
        class.extent = dispatch!(executor.simd, simd => self.entries.view().extent(simd, class.entries.clone()));
        if class.entries.len() == unsorted.len() {
            unsorted.resize(0);
        }
        unsorted.retain(|at, _| self.keys[at] == TOO_LARGE);
        self.classes.push(class);
    }

    /// Makes a class's table and entries, and returns how many those are.
    fn place_by_keys(&mut self, executor: &Executor, class: &Class, unsorted: &Entries) -> usize {
        let (keys, entry_of, table_len) = (&self.keys[..], &self.entry_of[..], class.last_key as usize + 1);
        let band = table_len.div_ceil(executor.seats().min(keys.len().div_ceil(Executor::GRAIN)));
        self.band_lengths.resize(table_len.div_ceil(band), 0);
        self.starts.resize(class.table + 1 + table_len, 0);
        self.starts[class.table] = self.len as u32;

        // A key's count is kept one place up, and so is its cursor, which then finishes as the next key's start.
        let table = &mut self.starts[class.table + 1..];
        let first_keys = || (0..table_len as u32).step_by(band);
        executor.each(
            table.chunks_mut(band).zip(first_keys()).zip(&mut self.band_lengths),
            |((counts, first), len)| {
                for &key in keys {
                    counts.get_mut(key.wrapping_sub(first) as usize).into_iter().for_each(|count| *count += 1);
                }
                *len = counts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before)) as usize;
            },
        );
        let (mut rest, mut end) = (self.entries.span_mut(self.len..self.len + keys.len()), self.len);
        let spans = self.band_lengths.iter().map(|&len| {
            end += len;
            (rest.take(len), (end - len) as u32)
        });
        executor.each(table.chunks_mut(band).zip(first_keys()).zip(spans), |((cursors, first), (mut span, start))| {
            for (place, (&key, entry)) in (0..).zip(keys.iter().zip(unsorted.iter())) {
                if let Some(cursor) = cursors.get_mut(key.wrapping_sub(first) as usize) {
                    span.reserve(*cursor as usize, place);
                    entry_of[entry.body as usize].store(start + *cursor, Relaxed);
                    *cursor += 1;
                }
            }
            span.fetch_reserved(unsorted.view());
            cursors.iter_mut().for_each(|cursor| *cursor += start);
        });
        end - self.len
    }
}
