//! Finding the discs that meet one disc.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::entries::{Entry, RUN};
use super::table::{Class, Grid};
use crate::Vec2;
use crate::simd::{SimdLevel, dispatch, outlined, prefetch};
use crate::step::neighbours::disc::Disc;

/// `Class::cell` is exact up to 2²² cells from the origin.
const FURTHEST_CELL: f32 = 4e6;

impl Grid {
    /// The entries of `count` keys from `key` on: two ranges, since the keys may wrap.
    #[inline(always)]
    pub(super) fn span(&self, class: &Class, key: u32, count: u32) -> [Range<usize>; 2] {
        let start = |key: u32| self.starts[class.table + key as usize] as usize;
        let (key, keys) = (key & class.last_key, class.last_key + 1);
        if key + count <= keys {
            [start(key)..start(key + count), 0..0]
        } else {
            [start(key)..class.entries.end, class.entries.start..start(key + count - keys)]
        }
    }

    /// The cells of a class that a probe could meet: the first one's key, the rows and how many in each. `None` if it is as
    /// quick to look at the whole class.
    #[inline(always)]
    pub(super) fn cells(class: &Class, probe: &Entry) -> Option<(u32, u32, u32)> {
        let reach = probe.radius + class.reach;
        if (probe.x.abs() + probe.y.abs() + reach) * class.cells_per_length > FURTHEST_CELL {
            return None;
        }
        let cells = |center: f32| class.cell(center + reach).wrapping_sub(class.cell(center - reach)).wrapping_add(1);
        let (across, down) = if class.strides[0] == 1 { (probe.x, probe.y) } else { (probe.y, probe.x) };
        let (rows, count) = (cells(down), cells(across));
        let fits = u64::from(rows) * u64::from(class.columns) + u64::from(count) < u64::from(class.last_key);
        fits.then(|| (class.key(probe.x - reach, probe.y - reach), rows, count))
    }

    /// Visits the entries of some [`cells`](Self::cells).
    #[inline(always)]
    pub(super) fn each_span(
        &self,
        class: &Class,
        (key, rows, count): (u32, u32, u32),
        mut visit: impl FnMut(Range<usize>),
    ) {
        // Rows that are as long as the table's run together.
        let (rows, count) = if count < class.columns { (rows, count) } else { (1, (rows - 1) * class.columns + count) };
        for row in 0..rows {
            let [span, wrapped] = self.span(class, key + row * class.columns, count);
            visit(span);
            if !wrapped.is_empty() {
                visit(wrapped);
            }
        }
    }

    #[inline(always)]
    fn search_class<S: Simd>(&self, simd: S, class: &Class, probe: Entry, out: &mut Vec<u32>) {
        let (entries, cells) = (self.entries.view(), Grid::cells(class, &probe));
        // Nearly always there are three rows of cells at most, with a run of entries at most in each.
        if let Some((key, ..=3, count)) = cells
            && count < class.columns
            && key + 2 * class.columns + count <= class.last_key
        {
            let starts = &self.starts[class.table + key as usize..];
            let span = |row: usize| {
                let first = row * class.columns as usize;
                starts[first] as usize..starts[first + count as usize] as usize
            };
            let spans = [span(0), span(1), span(2)];
            if spans.iter().all(|span| span.end - span.start <= RUN) {
                let met = entries.test(simd, &probe, &spans[0])
                    | entries.test(simd, &probe, &spans[1]) << RUN
                    | entries.test(simd, &probe, &spans[2]) << (2 * RUN);
                return entries.list(met, spans.map(|span| span.start), out);
            }
        }
        outlined(
            simd,
            #[inline(always)]
            move || {
                let entries = self.entries.view();
                let Some(cells) = cells else {
                    return entries.scan(simd, &probe, class.entries.clone(), |body| out.push(body));
                };
                self.each_span(
                    class,
                    cells,
                    #[inline(always)]
                    |span| entries.scan(simd, &probe, span, |body| out.push(body)),
                );
            },
        );
    }

    /// Starts to fetch what a search near a point will read, in two rounds: the table, and then through it the entries.
    #[inline]
    pub fn prefetch(&self, point: Vec2, entries: bool) {
        let Some(class) = self.classes.first() else { return };
        let key = class.key((point.x - self.origin.x) as f32, (point.y - self.origin.y) as f32);
        for key in [key.wrapping_sub(class.columns), key, key + class.columns] {
            let at = class.table + (key & class.last_key) as usize;
            if entries { self.entries.prefetch(self.starts[at] as usize) } else { prefetch(&self.starts, at) }
        }
    }

    #[inline]
    pub fn prefetch_body(&self, body: usize) {
        prefetch(&self.entry_of, body);
    }

    /// Adds the bodies whose discs meet this one, and perhaps some that miss it by a rounding error.
    #[inline]
    pub fn search(&self, level: SimdLevel, disc: &Disc, out: &mut Vec<u32>) {
        if !self.is_empty() {
            dispatch!(level, simd => {
                let probe = Entry::new(self.origin, &Disc { radius: disc.radius + self.padding, ..*disc }, 0);
                self.search_with(simd, &probe, &self.classes, self.first_loose..self.len, out);
            });
        }
    }

    #[inline(always)]
    pub(super) fn search_with<S: Simd>(
        &self,
        simd: S,
        probe: &Entry,
        classes: &[Class],
        loose: Range<usize>,
        out: &mut Vec<u32>,
    ) {
        for class in classes {
            self.search_class(simd, class, *probe, out);
        }
        self.entries.view().scan(simd, probe, loose, |body| out.push(body));
    }
}
