//! Quick, cautious forms of the [`rule`](super::rule), which spare it the pairs that plainly stay as they are.

use fearless_simd::prelude::*;

use super::heaps::is_all_within_heap;
use super::rule::{falling, hold_of, is_foreseen, relative_fall, speed_noise, weight_on_fixed, widest_closable_gap};
use super::speculative::speculative_sweep;
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::collide::Sweep;
use crate::simd::Mask64s;
use crate::step::contacts::{ContactPair, relative_speed};
use crate::step::neighbours::{BallPairs, Pairs, ShapePair};
use crate::threads::{Executor, runs};
use crate::tolerance::{
    CAUTION, CONTACT_MARGIN, DULL, F32_ROUNDING, IDLE_CAUTION, IDLE_MARGIN, REACH_PADDING, SMALLER_OF_TWO,
};

/// A quick test, with no branch, that lets through every pair of balls that could be lasting.
#[inline(always)]
pub(super) fn may_last<S: Simd>(bodies: &Bodies, BallPairs { a, b, reach }: BallPairs<S>, dt: f64) -> Mask64s<S> {
    let (paths, activity, zero) = (&bodies.path[..], &bodies.activity[..bodies.len()], a.splat(0.0));
    let load_and_jam = |at: usize| Vec2::new(activity[at].load.into(), activity[at].jam.into());
    let (first, second) = (a.vectors(load_and_jam), b.vectors(load_and_jam));
    let (a, b) = (a.paths(paths), b.paths(paths));
    let fall = falling(a.acceleration, first.x) - falling(b.acceleration, second.x);
    let between = b.position - a.position;
    let approach = ((a.velocity - b.velocity) * dt + fall * (0.5 * dt * dt)).dot(between);
    // With nothing to hold them, only a pair that stays touching can last.
    let held = first.y.simd_gt(zero) & second.y.simd_gt(zero) | fall.taxicab().simd_gt(zero);
    let held = held | Mask64s::<S>::splat(reach.token(), bodies.has_heaps);
    let within =
        held.select(reach * (1.0 + SMALLER_OF_TWO * CONTACT_MARGIN), reach * (1.0 + SMALLER_OF_TWO * IDLE_MARGIN));
    let square = between.length_squared();
    let least = square - (held | approach.simd_lt(zero)).select(approach, zero);
    (least * least.abs()).simd_le(within * within * square)
}

/// For each body, a length such that the [`lasting_sweep`] of a pair reaches no further than the sum of its two.
#[derive(Default)]
pub(super) struct Reaches {
    first_awake: usize,
    of_awake: Vec<f32>,
    of_resting: f32,
}

impl Reaches {
    /// It measures nothing where the pairs are too few to pay for that.
    pub fn measure(&mut self, bodies: &Bodies, pairs: &Pairs, dt: f64, executor: &Executor) {
        (self.first_awake, self.of_resting) =
            (bodies.first_awake, (pairs.drift.taxicab() * dt * (1.0 + F32_ROUNDING)) as f32);
        self.of_awake.resize(if 2 * pairs.shapes.len() > bodies.awake().len() { bodies.awake().len() } else { 0 }, 0.0);
        executor.each(
            self.of_awake.chunks_mut(Executor::GRAIN).zip(runs(bodies.awake(), Executor::GRAIN)),
            |(reaches, run)| {
                for (reach, (path, properties)) in
                    reaches.iter_mut().zip(bodies.path[run.clone()].iter().zip(&bodies.properties[run]))
                {
                    let speed = (path.velocity - pairs.drift).taxicab() + F32_ROUNDING * path.velocity.taxicab();
                    let speed = speed + path.spin.abs() * properties.lever() + path.acceleration.taxicab() * dt;
                    *reach = (speed * dt * (1.0 + F32_ROUNDING)
                        + (CAUTION * CONTACT_MARGIN + REACH_PADDING) * properties.size)
                        as f32;
                }
            },
        );
    }

    /// Whether the pair is known to stay out of reach.
    #[inline(always)]
    pub fn fall_short(&self, candidate: &ShapePair) -> bool {
        let of = |body: u32| self.of_awake.get((body as usize).wrapping_sub(self.first_awake)).copied();
        of(candidate.a).is_some_and(|own| candidate.clear > f64::from(own + of(candidate.b).unwrap_or(self.of_resting)))
    }
}

/// What a pair must come within to become lasting, or `None` if it is known to stay further apart.
#[inline(always)]
pub(super) fn lasting_sweep(bodies: &Bodies, candidate: &ShapePair, dt: f64) -> Option<Sweep> {
    let (a, b) = (bodies.properties[candidate.a as usize].flags, bodies.properties[candidate.b as usize].flags);
    let sweep = if !(a | b).any(Flags::HEAPED) {
        Sweep::within(lasting_reach(bodies, candidate, dt))
    } else if is_all_within_heap(bodies, candidate.a, candidate.b) {
        speculative_sweep(bodies, candidate, dt)
    } else {
        Sweep::within(lasting_reach(bodies, candidate, dt).max(speculative_sweep(bodies, candidate, dt).reach()))
    };
    (candidate.clear <= sweep.reach()).then_some(sweep)
}

/// The widest gap at which a pair outside the heaps could become lasting. It closes no faster than what holds it can stop.
#[inline]
fn lasting_reach(bodies: &Bodies, candidate: &ShapePair, dt: f64) -> f64 {
    let pair = ContactPair { a: candidate.a, b: candidate.b, piece_a: 0, piece_b: 0 };
    let (size, fall) = (bodies.properties[candidate.a as usize].size, relative_fall(bodies, &pair).taxicab() * dt);
    if is_foreseen(bodies, pair.a, pair.b, dt) {
        return widest_closable_gap(bodies, pair.a, pair.b, dt) + CAUTION * CONTACT_MARGIN * size;
    }
    let weight = weight_on_fixed(bodies, &pair, || bodies.path[pair.a as usize].acceleration).taxicab() * dt;
    let hold = hold_of(bodies, &pair).max(fall).max(weight);
    if hold == 0.0 {
        return IDLE_CAUTION * IDLE_MARGIN * size + speed_noise(bodies, &pair, size, dt) * dt;
    }
    (relative_speed(bodies, candidate.a, candidate.b, 0.0).min(hold / DULL) + fall) * dt
        + CAUTION * CONTACT_MARGIN * size
}
