//! Finding the discs along a line, for queries.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::entries::{Entry, RUN};
use super::table::{Class, Grid};
use crate::Vec2;
use crate::simd::{SimdLevel, dispatch};
use crate::step::neighbours::disc::Disc;
use crate::tolerance::F32_ROUNDING;

/// A line is followed this many cells at a time.
const STRIDE_IN_CELLS: f64 = 6.0;
/// One such stride costs about as much as testing this many discs.
const DISCS_A_STRIDE: f64 = 128.0;

/// A disc that moves along a line, and how far it is still of interest.
struct Cast<'a> {
    start: Disc,
    translation: Vec2,
    direction: [f32; 2],
    length: f64,
    limit: &'a mut f64,
    visit: &'a mut dyn FnMut(u32) -> f64,
}

impl Grid {
    /// Visits the bodies whose discs `start` meets as it moves by `translation`, roughly near ones first, and some more than
    /// once. `visit` returns the fraction of the line that is still of interest, which starts as `limit`.
    pub fn cast(
        &self,
        level: SimdLevel,
        start: Disc,
        translation: Vec2,
        limit: &mut f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let (start, length) = (Disc { radius: start.radius + self.padding, ..start }, translation.length());
        let direction = if length > 0.0 { translation / length } else { Vec2::new(1.0, 0.0) };
        let cast =
            &mut Cast { start, translation, direction: [direction.x as f32, direction.y as f32], length, limit, visit };
        dispatch!(level, simd => {
            self.test_along(simd, self.first_loose..self.len, cast, self.probe(cast, 0.0), 1.0);
            for class in &self.classes {
                if class.entries.len() as f64 > DISCS_A_STRIDE {
                    self.cast_in_class(simd, class, cast);
                } else {
                    self.test_along(simd, class.entries.clone(), cast, self.probe(cast, 0.0), 1.0);
                }
            }
        });
    }

    #[inline(always)]
    fn cast_in_class<S: Simd>(&self, simd: S, class: &Class, cast: &mut Cast) {
        let reach = cast.start.radius + f64::from(class.reach);
        let start = cast.start.center - self.origin;
        let reach_of_all = class.extent.grown(reach + F32_ROUNDING * (reach + start.taxicab()));
        let [mut from, leave] = reach_of_all.span_of(start, cast.translation);
        let stride = (STRIDE_IN_CELLS / f64::from(class.cells_per_length)).max(reach) / cast.length;
        // Once the strides have cost as much as testing the whole class, that is done instead.
        let mut strides_left = (class.entries.len() as f64 / DISCS_A_STRIDE) as usize;
        while from <= leave.min(*cast.limit) {
            let to = (from + stride).min(leave).min(*cast.limit);
            let center = cast.start.center + cast.translation * (0.5 * (from + to));
            let around = Disc { center, radius: cast.start.radius + 0.5 * (to - from) * cast.length };
            let cells = Grid::cells(class, &Entry::new(self.origin, &around, 0)).filter(|_| strides_left > 0);
            let Some(cells) = cells else {
                return self.test_along(simd, class.entries.clone(), cast, self.probe(cast, from), leave);
            };
            let probe = self.probe(cast, from);
            self.each_span(
                class,
                cells,
                #[inline(always)]
                |span| self.test_along(simd, span, cast, probe, to),
            );
            if to < from + stride {
                return;
            }
            (from, strides_left) = (to, strides_left - 1);
        }
    }

    /// The disc where it is at a fraction of the line, with that fraction.
    #[inline(always)]
    fn probe(&self, cast: &Cast, from: f64) -> (Entry, f64) {
        (Entry::new(self.origin, &Disc { center: cast.start.center + cast.translation * from, ..cast.start }, 0), from)
    }

    /// Tests entries against the stretch of the line from a probe to a fraction.
    #[inline(always)]
    fn test_along<S: Simd>(&self, simd: S, span: Range<usize>, cast: &mut Cast, (probe, from): (Entry, f64), to: f64) {
        let (entries, mut first) = (self.entries.view(), span.start);
        let length = ((to.min(*cast.limit) - from) * cast.length * (1.0 + F32_ROUNDING)) as f32;
        while first < span.end {
            let met = entries.run(simd, first).meets_along(&probe, cast.direction, length);
            let within = !(u64::MAX << (span.end - first).min(RUN));
            entries.each(met & within, first, |body| *cast.limit = (cast.visit)(body).min(*cast.limit));
            first += RUN;
        }
    }
}
