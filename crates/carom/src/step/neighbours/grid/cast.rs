//! Finding the discs along a line, for queries.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::entries::{Entry, RUN};
use super::table::{Class, Grid};
use crate::Vec2;
use crate::math::Ray;
use crate::simd::{SimdLevel, dispatch};
use crate::step::neighbours::disc::Disc;
use crate::tolerance::F32_ROUNDING;

/// A line is followed this many cells at a time.
const STRIDE_IN_CELLS: f64 = 4.0;
/// One such stride costs about as much as testing this many discs.
const DISCS_A_STRIDE: f64 = 96.0;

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
        let length = translation.length();
        let direction = if length > 0.0 { translation / length } else { Vec2::new(1.0, 0.0) };
        let cast =
            &mut Cast { start, translation, direction: [direction.x as f32, direction.y as f32], length, limit, visit };
        dispatch!(level, simd => {
            self.test_along(simd, self.first_loose..self.len, cast, 0.0, 1.0);
            for class in &self.classes {
                self.cast_in_class(simd, class, cast);
            }
        });
    }

    #[inline(always)]
    fn cast_in_class<S: Simd>(&self, simd: S, class: &Class, cast: &mut Cast) {
        let reach = cast.start.radius + f64::from(class.reach);
        let ray = Ray::new(cast.start.center - self.origin, cast.translation, reach * (1.0 + F32_ROUNDING));
        let [mut from, leave] = ray.span(&class.extent);
        let stride = (STRIDE_IN_CELLS / f64::from(class.cells_per_length)).max(reach) / cast.length;
        // Once the strides have cost as much as testing the whole class, that is done instead.
        let mut strides_left = (class.entries.len() as f64 / DISCS_A_STRIDE) as usize;
        while from <= leave.min(*cast.limit) {
            let to = (from + stride).min(leave).min(*cast.limit);
            let center = cast.start.center + cast.translation * (0.5 * (from + to));
            let around = Disc { center, radius: cast.start.radius + 0.5 * (to - from) * cast.length };
            let cells = Grid::cells(class, &Entry::new(self.origin, &around, 0)).filter(|_| strides_left > 0);
            let Some(cells) = cells else { return self.test_along(simd, class.entries.clone(), cast, from, leave) };
            for span in self.spans(class, cells) {
                self.test_along(simd, span, cast, from, to);
            }
            if to < from + stride {
                return;
            }
            (from, strides_left) = (to, strides_left - 1);
        }
    }

    /// Tests entries against the stretch of the line between two fractions.
    #[inline(always)]
    fn test_along<S: Simd>(&self, simd: S, span: Range<usize>, cast: &mut Cast, from: f64, to: f64) {
        let (entries, center) = (self.entries.view(), cast.start.center + cast.translation * from);
        let probe = Entry::new(self.origin, &Disc { center, ..cast.start }, 0);
        for first in span.clone().step_by(RUN) {
            let length = (to.min(*cast.limit) - from) * cast.length * (1.0 + F32_ROUNDING);
            let met = entries.run(simd, first).meets_along(&probe, cast.direction, length as f32);
            let within = !(u64::MAX << (span.end - first).min(RUN));
            entries.each(met & within, |_| first, |body| *cast.limit = (cast.visit)(body).min(*cast.limit));
        }
    }
}
