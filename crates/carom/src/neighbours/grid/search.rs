//! Finding the discs that meet one disc.

use super::entries::{Entry, RUN};
use super::{Class, Grid};
use crate::Vec2;
use crate::lanes::{Simd, Width, dispatch, prefetch};
use crate::neighbours::Disc;
use std::ops::Range;

/// Nearly every search covers no more rows of cells than this.
const ROWS: usize = 3;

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

    #[inline(always)]
    fn search_class<S: Simd>(&self, simd: S, class: &Class, probe: &Entry, out: &mut Vec<u32>) {
        let (entries, reach) = (self.entries.view(), probe.radius + class.reach);
        let most_cells = 2.0 * reach * class.cells_per_length + 2.0;
        let beyond_cell = (probe.x.abs() + probe.y.abs() + reach) * class.cells_per_length > 4e6;
        if beyond_cell || most_cells * (class.columns + 1) as f32 >= class.last_key as f32 {
            return entries.scan(simd, probe, class.entries.clone(), |body| out.push(body));
        }
        let cells = |center: f32| class.cell(center + reach) - class.cell(center - reach) + 1;
        let (across, down) = if class.strides[0] == 1 { (probe.x, probe.y) } else { (probe.y, probe.x) };
        let (key, mut rows, mut count) = (class.key(probe.x - reach, probe.y - reach), cells(down), cells(across));
        if count >= class.columns {
            // The rows run together.
            (rows, count) = (1, (rows - 1) * class.columns + count);
        }
        let columns = class.columns as usize;
        let starts = &self.starts[class.table..][..class.last_key as usize + 2];
        if rows as usize <= ROWS
            && let Some(starts) = starts.get(key as usize..=key as usize + (ROWS - 1) * columns + count as usize)
            && count < class.columns
        {
            let span = |row: usize| starts[row * columns] as usize..starts[row * columns + count as usize] as usize;
            let spans: [_; ROWS] = [span(0), span(1), span(2)];
            let mut met = 0;
            for (row, span) in spans.iter().enumerate() {
                met |= entries.test(simd, probe, span) << (RUN * row);
                entries.scan(simd, probe, span.start + RUN..span.end, |body| out.push(body));
            }
            return entries.each(met, |row| spans[row].start, |_, body| out.push(body));
        }
        for row in 0..rows {
            for span in self.span(class, key + row * class.columns, count) {
                entries.scan(simd, probe, span, |body| out.push(body));
            }
        }
    }

    /// Starts to fetch what a search near a point will read, in two rounds: the table, and then through it the entries.
    #[inline]
    pub fn warm(&self, point: Vec2, entries: bool) {
        let Some(class) = self.classes.first() else { return };
        let key = class.key((point.x - self.origin.x) as f32, (point.y - self.origin.y) as f32);
        for key in [key.wrapping_sub(class.columns), key, key + class.columns] {
            let at = class.table + (key & class.last_key) as usize;
            if entries { self.entries.warm(self.starts[at] as usize) } else { prefetch(&self.starts, at) }
        }
    }

    /// Adds the bodies whose discs meet this one, and perhaps some that miss it by a rounding error.
    #[inline]
    pub fn search(&self, lanes: Width, disc: &Disc, out: &mut Vec<u32>) {
        if !self.is_empty() {
            let probe = Entry::new(self.origin, disc, 0);
            dispatch!(lanes, simd => self.search_with(simd, &probe, &self.classes, self.first_loose..self.len, out));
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
            self.search_class(simd, class, probe, out);
        }
        self.entries.view().scan(simd, probe, loose, |body| out.push(body));
    }
}
