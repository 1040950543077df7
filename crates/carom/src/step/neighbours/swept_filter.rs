//! A swept test that drops the pairs of a heap which travel together.
//!
//! A fast body's disc holds its whole path, and meets those of all the bodies ahead of it and behind it in a stream. But they
//! move too. Two bodies of a heap are no neighbours if their flights keep them apart, even were each to stray by half its
//! size. One that the solver takes further astray has [escaped](SweptFilter::escaping), and asks the grid again.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::disc::{bounding_radius_of, is_fast};
use super::drift::Drift;
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::simd::{BLOCK, F32s, Quad, SimdLevel, Vector, dispatch, in_lanes, larger, smaller};
use crate::threads::Executor;
use crate::tolerance::{F32_ROUNDING, HEAP_SLACK};

/// How far a body may stray from its flight, in sizes. Two that are alike then come no nearer than they may sink.
const LEEWAY: f64 = 0.5 * HEAP_SLACK;
/// One body in this many is looked at to see whether enough are fast.
const SAMPLE_STRIDE: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Flight {
    /// Its place as the step starts, about a body in the middle, and its travel.
    line: Quad,
    /// How far it reaches from that line, which is infinite outside the heaps, how much deeper it may sink, and 1 if it
    /// is fast.
    reach: Quad,
}

/// Working memory.
#[derive(Default)]
pub(super) struct SweptFilter {
    /// By index, for the awake bodies. Empty in a step that has no use for them.
    flights: Vec<Flight>,
}

impl SweptFilter {
    pub fn clear(&mut self) {
        self.flights.clear();
    }

    /// Notes the flights, if many bodies of heaps are fast.
    pub fn gather(&mut self, bodies: &Bodies, drift: Drift, dt: f64, executor: &Executor) {
        let is_member = |index: usize| bodies.properties[index].is(Flags::HEAPED) & bodies.properties[index].is_dull();
        let is_worth_it = |&index: &usize| {
            is_member(index) && (bodies.path[index].velocity * dt - drift.0).taxicab() > bodies.properties[index].size
        };
        if !bodies.has_heaps
            || SAMPLE_STRIDE * bodies.awake().step_by(SAMPLE_STRIDE).filter(is_worth_it).count()
                < bodies.awake().len() / 8 + 1
        {
            return;
        }
        let (awake, origin) = (bodies.awake(), bodies.path[bodies.awake().start + bodies.awake().len() / 2].position);
        self.flights.resize(bodies.len(), Flight::default());
        executor.each(
            self.flights[awake.clone()].chunks_mut(Executor::GRAIN).zip(awake.step_by(Executor::GRAIN)),
            |(flights, start)| {
                for (index, flight) in (start..).zip(flights) {
                    let (path, properties) = (&bodies.path[index], &bodies.properties[index]);
                    let (place, travel) = (path.position - origin, path.velocity * dt);
                    let reach = bounding_radius_of(properties, path, dt) + LEEWAY * properties.size;
                    let reach = if is_member(index) {
                        reach + F32_ROUNDING * (reach + place.taxicab() + travel.taxicab())
                    } else {
                        f64::INFINITY
                    };
                    // The pieces of a compound may be thin, and have seams.
                    let slack = if properties.is(Flags::COMPOUND) { 0.0 } else { HEAP_SLACK * properties.size };
                    flight.line = [place.x as f32, place.y as f32, travel.x as f32, travel.y as f32];
                    flight.reach = [reach as f32, slack as f32, is_fast(travel - drift.0, properties.size).into(), 0.0];
                }
            },
        );
    }

    /// Moves to the front the pairs that may meet, and says how many they are. Of each of the rest one body is fast, and
    /// must be paired again in the next step.
    pub fn thin(&self, level: SimdLevel, pairs: &mut [[u32; 2]]) -> usize {
        if self.flights.is_empty() {
            pairs.len()
        } else {
            dispatch!(level, simd => self.keep_those_that_meet(simd, pairs))
        }
    }

    #[inline(always)]
    fn keep_those_that_meet<S: Simd>(&self, simd: S, pairs: &mut [[u32; 2]]) -> usize {
        let (flights, mut kept) = (&self.flights[..], 0);
        for first in (0..pairs.len()).step_by(F32s::<S>::LEN) {
            let (mut both, last) = ([[&flights[0]; BLOCK]; 2], pairs.len() - 1);
            for lane in 0..F32s::<S>::LEN {
                let [a, b] = pairs[(first + lane).min(last)];
                (both[0][lane], both[1][lane]) = (&flights[a as usize], &flights[b as usize]);
            }
            let (a, b) = (
                in_lanes(
                    simd,
                    #[inline(always)]
                    |lane| both[0][lane].line,
                ),
                in_lanes(
                    simd,
                    #[inline(always)]
                    |lane| both[1][lane].line,
                ),
            );
            let (start, travel) =
                (Vector { x: b[0] - a[0], y: b[1] - a[1] }, Vector { x: b[2] - a[2], y: b[3] - a[3] });
            let (a, b) = (
                in_lanes(
                    simd,
                    #[inline(always)]
                    |lane| both[0][lane].reach,
                ),
                in_lanes(
                    simd,
                    #[inline(always)]
                    |lane| both[1][lane].reach,
                ),
            );
            let (zero, reach) = (F32s::<S>::splat(simd, 0.0), a[0] + b[0] - smaller::<S>(a[1], b[1]));
            let share = smaller::<S>(
                larger::<S>(-start.dot(travel) / (travel.length_squared() + f32::MIN_POSITIVE), zero),
                zero + 1.0,
            );
            let miss = ((start + travel.times(share)).length_squared().simd_gt(reach * reach)
                & (a[2] + b[2]).simd_gt(0.0))
            .to_bitmask();
            for (lane, at) in (first..pairs.len().min(first + F32s::<S>::LEN)).enumerate() {
                pairs[kept] = pairs[at];
                kept += usize::from(miss >> lane & 1 == 0);
            }
        }
        kept
    }

    /// Marks the fast bodies, whose pairs were thinned for this step alone.
    pub fn mark_fast(&self, awake: Range<usize>, stale: &mut [bool]) {
        let flights = self.flights.get(awake.clone()).unwrap_or_default();
        stale[awake].iter_mut().zip(flights).for_each(|(stale, flight)| *stale = flight.reach[2] > 0.0);
    }

    /// Visits the bodies in a range that have left their heaps, or whose paths leave their flights by more than the leeway.
    #[inline]
    pub fn escaping(&self, bodies: &Bodies, range: Range<usize>, dt: f64, mut visit: impl FnMut(usize)) {
        for (index, flight) in range.clone().zip(self.flights.get(range).unwrap_or_default()) {
            let (path, properties) = (&bodies.path[index], &bodies.properties[index]);
            let off = path.velocity * dt - Vec2::from_f32([flight.line[2], flight.line[3]]);
            let (bend, leeway) = (path.acceleration * (0.5 * dt * dt), f64::from(flight.reach[0]) - properties.radius);
            let has_strayed = off.length_squared().max((off + bend).length_squared()) > leeway * leeway;
            if has_strayed | (leeway < f64::INFINITY) & !properties.is(Flags::HEAPED) {
                visit(index);
            }
        }
    }
}
