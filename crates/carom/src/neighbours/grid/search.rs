//! Finding the discs that meet one disc.

use super::{Class, Disc, Entry, Grid, RUN};
use crate::Vec2;
use crate::lanes::{Lanes, Simd, SimdBase, SimdMask, Width, dispatch, prefetch};
use fearless_simd::{f32x8, u32x8};
use std::ops::Range;

/// The entries, as slices of one length, so that a run of them takes one bounds check.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    x: &'a [f32],
    y: &'a [f32],
    radius: &'a [f32],
    body: &'a [u32],
}

impl Entries<'_> {
    #[inline(always)]
    pub fn get(&self, at: usize) -> Entry {
        Entry { x: self.x[at], y: self.y[at], radius: self.radius[at], body: self.body[at] }
    }

    /// Tests the first run of a span against the probe. Returns the bodies that it meets, packed to the front, and how
    /// many they are. Whether any does can't be predicted, so there is no branch.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, probe: &Entry, span: &Range<usize>) -> ([u32; RUN], usize) {
        let run = span.start..span.start + RUN;
        let dx = f32x8::from_slice(simd, &self.x[run.clone()]) - probe.x;
        let dy = f32x8::from_slice(simd, &self.y[run.clone()]) - probe.y;
        let reach = f32x8::from_slice(simd, &self.radius[run.clone()]) + probe.radius;
        let in_span = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((span.end - span.start) as u32);
        let met = (dx * dx + dy * dy).simd_le(reach * reach) & in_span;
        if Lanes::<S>::LEN < RUN {
            // Packing across two registers costs more than the branch.
            let (mut packed, mut count, mut met) = ([0; RUN], 0, met.to_bitmask());
            while met != 0 {
                packed[count % RUN] = self.body[span.start + met.trailing_zeros() as usize];
                (count, met) = (count + 1, met & (met - 1));
            }
            return (packed, count);
        }
        (u32x8::from_slice(simd, &self.body[run]).compress(met).to_array(), met.to_bitmask().count_ones() as usize)
    }
}

impl Grid {
    #[inline(always)]
    pub(super) fn entries(&self) -> Entries<'_> {
        let len = self.x.len();
        Entries { x: &self.x, y: &self.y[..len], radius: &self.radius[..len], body: &self.body[..len] }
    }

    #[inline(always)]
    pub(super) fn scan<S: Simd>(&self, simd: S, probe: &Entry, mut span: Range<usize>, out: &mut Vec<u32>) {
        while !span.is_empty() {
            let (met, count) = self.entries().test(simd, probe, &span);
            out.extend_from_slice(&met);
            out.truncate(out.len() - RUN + count);
            span.start += RUN;
        }
    }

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
        self.scan(simd, probe, loose, out);
    }
}
