//! The grid's discs, a field to an array, and the test of a run of them against one.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::Vec2;
use crate::math::Aabb;
use crate::simd::prefetch;
use crate::step::neighbours::disc::Disc;
use crate::tolerance::F32_ROUNDING;

/// Discs tested at once. A run of cells seldom holds more.
pub(super) const RUN: usize = 8;
/// Outside a pile, a search seldom finds more than this.
const LISTED_TOGETHER: usize = 4;

/// A disc about the grid's origin, widened by what `f32` rounds away.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    pub body: u32,
}

impl Entry {
    /// Meets nothing, and names no body.
    pub const VACANT: Entry = Entry { x: f32::NAN, y: 0.0, radius: 0.0, body: u32::MAX };

    #[inline(always)]
    pub fn new(origin: Vec2, disc: &Disc, body: u32) -> Entry {
        let offset = disc.center - origin;
        let radius = disc.radius + F32_ROUNDING * (disc.radius + offset.taxicab());
        Entry { x: offset.x as f32, y: offset.y as f32, radius: radius as f32, body }
    }
}

#[derive(Default)]
pub(super) struct Entries {
    x: Vec<f32>,
    y: Vec<f32>,
    radius: Vec<f32>,
    body: Vec<u32>,
}

impl Entries {
    #[inline]
    pub fn len(&self) -> usize {
        self.x.len()
    }

    pub fn resize(&mut self, len: usize) {
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|field| field.resize(len, 0.0));
        self.body.resize(len, 0);
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let len = self.len();
        View { x: &self.x, y: &self.y[..len], radius: &self.radius[..len], body: &self.body[..len] }
    }

    #[inline(always)]
    pub fn span_mut(&mut self, span: Range<usize>) -> SpanMut<'_> {
        let (x, y) = (&mut self.x[span.clone()], &mut self.y[span.clone()]);
        SpanMut { x, y, radius: &mut self.radius[span.clone()], body: &mut self.body[span] }
    }

    #[inline]
    pub fn set(&mut self, at: usize, entry: Entry) {
        self.span_mut(0..self.len()).set(at, entry);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Entry> {
        self.view().within(0..self.len())
    }

    pub fn retain(&mut self, keep: impl Fn(usize, &Entry) -> bool) {
        let mut kept = 0;
        for at in 0..self.len() {
            let entry = self.view().get(at);
            if keep(at, &entry) {
                self.set(kept, entry);
                kept += 1;
            }
        }
        self.resize(kept);
    }

    #[inline]
    pub fn prefetch(&self, at: usize) {
        [&self.x, &self.y, &self.radius].into_iter().for_each(|field| prefetch(field, at));
        prefetch(&self.body, at);
    }
}

/// Some entries, for one thread to write.
pub(super) struct SpanMut<'a> {
    x: &'a mut [f32],
    y: &'a mut [f32],
    radius: &'a mut [f32],
    body: &'a mut [u32],
}

impl<'a> SpanMut<'a> {
    /// Cuts off the first `len` entries.
    #[inline]
    pub fn take(&mut self, len: usize) -> SpanMut<'a> {
        fn front<'a, T>(field: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            field.split_off_mut(..len).unwrap_or_default()
        }
        let (x, y) = (front(&mut self.x, len), front(&mut self.y, len));
        SpanMut { x, y, radius: front(&mut self.radius, len), body: front(&mut self.body, len) }
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, entry: Entry) {
        (self.x[at], self.y[at], self.radius[at], self.body[at]) = (entry.x, entry.y, entry.radius, entry.body);
    }

    /// Notes which of some other entries will go here. Reading in no order is quicker than writing in none.
    #[inline(always)]
    pub fn reserve(&mut self, at: usize, place: u32) {
        self.body[at] = place;
    }

    #[inline(always)]
    pub fn fetch_reserved(self, from: View) {
        for ((x, y), (radius, body)) in self.x.iter_mut().zip(self.y).zip(self.radius.iter_mut().zip(self.body)) {
            Entry { x: *x, y: *y, radius: *radius, body: *body } = from.get(*body as usize);
        }
    }

    /// Overwrites the entries with the discs of the bodies from `first` on.
    #[inline(always)]
    pub fn fill(self, origin: Vec2, discs: &[Disc], first: u32) {
        let fields = self.x.iter_mut().zip(self.y).zip(self.radius.iter_mut().zip(self.body));
        for (at, (((x, y), (radius, body)), disc)) in fields.zip(discs).enumerate() {
            Entry { x: *x, y: *y, radius: *radius, body: *body } = Entry::new(origin, disc, first + at as u32);
        }
    }
}

/// [`RUN`] discs, in lanes.
pub(super) struct Run<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    radius: f32x8<S>,
}

impl<S: Simd> Run<S> {
    /// A bit for each that meets the probe.
    #[inline(always)]
    pub fn meets(&self, probe: &Entry) -> u64 {
        let (dx, dy, reach) = (self.x - probe.x, self.y - probe.y, self.radius + probe.radius);
        (dx * dx + dy * dy).simd_le(reach * reach).to_bitmask()
    }

    /// A bit for each that the probe meets on its way, if it goes `length` along a unit `direction`.
    #[inline(always)]
    pub fn meets_along(&self, probe: &Entry, [x, y]: [f32; 2], length: f32) -> u64 {
        let (dx, dy) = (self.x - probe.x, self.y - probe.y);
        let reach = self.radius + probe.radius + (dx.abs() + dy.abs()) * F32_ROUNDING as f32;
        let (along, across) = (dx * x + dy * y, dy * x - dx * y);
        (across.abs().simd_le(reach) & along.simd_ge(-reach) & along.simd_le(reach + length)).to_bitmask()
    }
}

/// The entries as slices of one length, so that a run of them takes one bounds check.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    x: &'a [f32],
    y: &'a [f32],
    radius: &'a [f32],
    body: &'a [u32],
}

impl View<'_> {
    #[inline(always)]
    pub fn get(&self, at: usize) -> Entry {
        Entry { x: self.x[at], y: self.y[at], radius: self.radius[at], body: self.body[at] }
    }

    #[inline(always)]
    pub fn body(&self, at: usize) -> u32 {
        self.body[at]
    }

    #[inline(always)]
    pub fn within(self, span: Range<usize>) -> impl Iterator<Item = Entry> {
        let fields = (self.x[span.clone()].iter().zip(&self.y[span.clone()]))
            .zip(self.radius[span.clone()].iter().zip(&self.body[span]));
        fields.map(|((&x, &y), (&radius, &body))| Entry { x, y, radius, body })
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, start: usize) -> Run<S> {
        let (x, y, radius) = (&self.x[start..][..RUN], &self.y[start..][..RUN], &self.radius[start..][..RUN]);
        Run { x: f32x8::from_slice(simd, x), y: f32x8::from_slice(simd, y), radius: f32x8::from_slice(simd, radius) }
    }

    /// The box of the centres in a span.
    #[inline(always)]
    pub fn extent<S: Simd>(&self, simd: S, span: Range<usize>) -> Aabb {
        let ([left, right], [bottom, top]) = (range(simd, &self.x[span.clone()]), range(simd, &self.y[span]));
        Aabb { min: Vec2::new(left, bottom), max: Vec2::new(right, top) }
    }

    /// A bit for each entry in the first run of a span that meets the probe.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, probe: &Entry, span: &Range<usize>) -> u64 {
        self.run(simd, span.start).meets(probe) & !(u64::MAX << (span.end - span.start).min(RUN))
    }

    /// Visits the bodies in a span that meet the probe.
    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, probe: &Entry, mut span: Range<usize>, mut visit: impl FnMut(u32)) {
        while !span.is_empty() {
            self.each(self.test(simd, probe, &span), span.start, &mut visit);
            span.start += RUN;
        }
    }

    /// Visits the bodies that a [test](Self::test) met, given where its run starts.
    #[inline(always)]
    pub fn each(&self, mut met: u64, start: usize, mut visit: impl FnMut(u32)) {
        while met != 0 {
            visit(self.body[start + met.trailing_zeros() as usize]);
            met &= met - 1;
        }
    }

    /// Adds to `out` the bodies that three tests met, given a byte of `met` for each. How many they are can't be predicted, so
    /// it writes several at a time, and takes back what was too much.
    #[inline(always)]
    pub fn list(&self, mut met: u64, starts: [usize; 3], out: &mut Vec<u32>) {
        let len = out.len() + met.count_ones() as usize;
        loop {
            let mut bodies = [0; LISTED_TOGETHER];
            for body in &mut bodies {
                let bit = (met | 1 << (3 * RUN - 1)).trailing_zeros() as usize;
                *body = self.body[starts[bit / RUN] + bit % RUN];
                met &= met.wrapping_sub(1);
            }
            out.extend(bodies);
            if met == 0 {
                return out.truncate(len);
            }
        }
    }
}

/// The least and the most of some numbers.
#[inline(always)]
fn range<S: Simd>(simd: S, numbers: &[f32]) -> [f64; 2] {
    let (runs, rest) = numbers.as_chunks::<RUN>();
    let (mut low, mut high) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
    for run in runs {
        let run = f32x8::from_slice(simd, run);
        (low, high) = (low.min(run), high.max(run));
    }
    let least = rest.iter().chain(low.as_slice()).fold(f32::MAX, |least, &next| least.min(next));
    [least.into(), rest.iter().chain(high.as_slice()).fold(f32::MIN, |most, &next| most.max(next)).into()]
}
