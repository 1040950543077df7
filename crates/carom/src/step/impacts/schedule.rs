//! Finding the impacts to come: for every pair at the start of a step, and again for each body that is bent.

use super::queue::{Predicted, Queue};
use super::state::ImpactState;
use crate::simd::{dispatch, prefetch};
use crate::step::contacts::ContactPair;
use crate::step::neighbours::{
    BallPair, EVERY_PIECE, NeighbourPair, Neighbours, SHAPE_GRAIN, enters, prefilter_balls, sleepers_near,
    statics_near, swept_disc,
};
use crate::threads::{Collected, Executor};
use crate::tolerance::INSTANT;

/// Unsure contacts in one job. Each is a whole search for a time of impact.
const UNSURE_GRAIN: usize = Executor::GRAIN / 32;

/// How many impacts ahead each round of [`Schedule::prefetch`] works, and how many passed ones it makes up for.
const BODIES_AHEAD: usize = 7;
const CELLS_AHEAD: usize = 4;
const ENTRIES_AHEAD: usize = 1;
const CATCH_UP: usize = 2;

/// An impact of the present instant.
#[derive(Clone, Copy)]
pub(super) struct Due {
    /// The same for those that share bodies.
    pub group: u32,
    pub time: f64,
    pub pair: ContactPair,
}

#[derive(Default)]
pub(super) struct Schedule {
    queue: Queue,
    found: Collected<Predicted>,
    escaped: Collected<u32>,
    met: Vec<u32>,
    /// How many planned impacts were left at the last [`prefetch`](Self::prefetch).
    prefetched: usize,
    /// Predictions that may still be made.
    pub allowance: usize,
}

impl Schedule {
    /// Predicts every pair of neighbours from the start of the step.
    pub fn fill(
        &mut self,
        state: &ImpactState,
        neighbours: &mut Neighbours,
        unsure: &[ContactPair],
        executor: &Executor,
    ) {
        let (predictor, dt) = (state.predictor(), state.environment.dt);
        let is_free = |pair: &ContactPair| !predictor.contacts.contains(pair);
        executor.collect(neighbours.pairs.balls.chunks(Executor::GRAIN), &mut self.found, |pairs, out| {
            let predict = &mut |_, candidate: BallPair| out.extend(predictor.next_impact(candidate.into(), 0.0));
            dispatch!(executor.simd, simd => {
                prefilter_balls(simd, pairs, predictor.bodies, #[inline(always)] |pairs| predictor.may_meet_from_start(pairs), predict)
            });
        });
        self.queue.plan(&mut self.found.items);
        executor.collect(neighbours.pairs.shapes.chunks_mut(SHAPE_GRAIN), &mut self.found, |pairs, out| {
            for candidate in pairs {
                let sweep = candidate.sweep(predictor.bodies, 0.0, dt);
                candidate.contact_pairs_from_start(predictor.bodies, &sweep, |pair| {
                    out.extend(is_free(&pair).then(|| predictor.next_impact(pair, 0.0)).flatten());
                });
                candidate.clear -= sweep.reach();
            }
        });
        self.queue.plan(&mut self.found.items);
        executor.collect(unsure.chunks(UNSURE_GRAIN), &mut self.found, |pairs, out| {
            out.extend(pairs.iter().filter_map(|&pair| predictor.next_impact(pair, 0.0)));
        });
        self.queue.plan(&mut self.found.items);
        self.queue.start();

        // The solver may have sent a body where its disc doesn't reach.
        if state.corrections.is_empty() {
            return;
        }
        neighbours.escaping(predictor.bodies, dt, executor, &mut self.escaped);
        let escaped = std::mem::take(&mut self.escaped.items);
        state.grow_discs(neighbours, &escaped, 0.0, executor);
        self.predict_again(state, neighbours, &escaped, 0.0, is_free, executor);
        self.escaped.items = escaped;
    }

    /// Predicts bodies whose paths changed at `now`, in order of index, against everything near them. Their discs must
    /// have [grown](ImpactState::grow_discs).
    #[inline]
    pub fn predict_again(
        &mut self,
        state: &ImpactState,
        neighbours: &Neighbours,
        bent: &[u32],
        now: f64,
        wanted: impl Fn(&ContactPair) -> bool,
        executor: &Executor,
    ) {
        let (predictor, bodies, dt) = (state.predictor(), &*state.bodies, state.environment.dt);
        for &body in bent {
            let searching = self.allowance > 0;
            let disc = swept_disc(&bodies.properties[body as usize], &bodies.path[body as usize], now, dt);
            self.met.clear();
            if searching {
                neighbours.search(executor.simd, &disc, &mut self.met);
                sleepers_near(bodies, &disc, &mut self.met);
                // A search is charged by how many bodies its disc could hold, since how many it finds depends on history.
                let width = disc.radius / bodies.properties[body as usize].radius;
                self.allowance = self
                    .allowance
                    .saturating_sub(((width * width) as usize).min(bodies.awake().len() + bodies.trees.sleepers.len()));
            }
            self.met.iter().for_each(|&other| bodies.prefetch(other as usize));
            let mut predict = |other: u32, piece: u32| {
                let near = || {
                    piece != EVERY_PIECE
                        || enters(&disc, &bodies.properties[other as usize], &bodies.path[other as usize], now, dt)
                };
                if let Some(candidate) = NeighbourPair::new(bodies, body, other, piece)
                    && predictor.may_meet(&candidate, now)
                    && near()
                    && !candidate.is_forbidden(bodies, state.joints)
                {
                    let made = predictor.next_impacts(&candidate, now, &wanted, |predicted| self.queue.push(predicted));
                    self.allowance = self.allowance.saturating_sub(made);
                }
            };
            statics_near(bodies, state.environment, &disc, &mut predict);
            // Of two that were bent, the earlier one takes the pair.
            let taken = |other: u32| {
                if let [first, _] = *bent {
                    other == first || other == body
                } else {
                    other <= body && bent.binary_search(&other).is_ok()
                }
            };
            self.met.iter().filter(|&&other| !taken(other)).for_each(|&other| predict(other, EVERY_PIECE));
        }
    }

    /// Impacts come in no order of place, so in a large world each would start by waiting for memory. This fetches ahead for
    /// the planned ones, in three rounds, each of which needs what the one before it fetched.
    #[inline]
    pub fn prefetch(&mut self, state: &ImpactState, neighbours: &Neighbours) {
        let passed = std::mem::replace(&mut self.prefetched, self.queue.planned()).saturating_sub(self.prefetched);
        for late in 0..passed.min(CATCH_UP) {
            if let Some(pair) = self.queue.ahead(BODIES_AHEAD - late) {
                for body in [pair.a as usize, pair.b as usize] {
                    state.bodies.prefetch(body);
                    prefetch(state.histories, body);
                    prefetch(state.corrections, body);
                    neighbours.prefetch(body);
                }
            }
            for (count, entries) in [(CELLS_AHEAD, false), (ENTRIES_AHEAD, true)] {
                let Some(pair) = self.queue.ahead(count - late) else { continue };
                neighbours.prefetch_around(state.bodies.path[pair.a as usize].position, entries);
            }
        }
    }

    /// Takes the earliest impacts that still stand, which are those of one instant. Returns whether there were any.
    #[inline]
    pub fn next_instant(&mut self, state: &ImpactState, instant: &mut Vec<Due>) -> bool {
        let stands = |predicted: &Predicted| {
            predicted.stands(state.bodies)
                && (!state.exhausted || state.bodies.properties[predicted.pair.b as usize].is_static())
        };
        let due = |Predicted { time, pair, .. }| Due { group: 0, time, pair };
        let Some(first) = std::iter::from_fn(|| self.queue.pop(f64::INFINITY)).find(stands) else { return false };
        instant.clear();
        instant.push(due(first));
        while let Some(predicted) = self.queue.pop(first.time + INSTANT * state.environment.dt) {
            instant.extend(stands(&predicted).then(|| due(predicted)));
        }
        true
    }
}

impl ImpactState<'_> {
    /// Makes the discs of bodies hold their paths, which changed at `now`.
    #[inline]
    pub fn grow_discs(&self, neighbours: &mut Neighbours, bent: &[u32], now: f64, executor: &Executor) {
        for &body in bent {
            neighbours.grow_disc(executor.simd, self.bodies, body as usize, now, self.environment.dt);
        }
    }
}
