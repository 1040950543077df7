//! Finding the impacts to come: for every pair at the start of a step, and again for each body that is bent.

use super::predict::Predictor;
use super::queue::{Predicted, Queue};
use super::state::ImpactState;
use crate::collide::Sweep;
use crate::simd::dispatch;
use crate::step::contacts::ContactPair;
use crate::step::neighbours::{
    BallPair, CLOSE_PAIR_GRAIN, ClosePair, EVERY_PIECE, NeighbourPair, Neighbours, SHAPE_GRAIN, ShapePair, Sieve,
    enters, prefilter_balls, sleepers_near, statics_near, swept_disc,
};
use crate::threads::{Collected, Executor};
use crate::tolerance::{INSTANT, SHAPE_PREDICTION};

/// How many impacts ahead each round of [`Schedule::prefetch`] works, and how many passed ones it makes up for.
const BODIES_AHEAD: usize = 7;
const CELLS_AHEAD: usize = 4;
const ENTRIES_AHEAD: usize = 1;
const CATCH_UP: usize = 2;

/// The sieve's lanes cost as much as predicting this many pairs.
const WORTH_SIFTING: usize = 4;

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
    pub queue: Queue,
    found: Collected<Predicted>,
    close_pairs: Collected<ClosePair>,
    /// Neighbours of bent bodies that wait for the sieve.
    shapes: Vec<ShapePair>,
    swept: Vec<(ClosePair, Sweep)>,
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
        executor.collect(neighbours.pairs().balls.chunks(Executor::GRAIN), &mut self.found, |pairs, out| {
            let predict = &mut |_, candidate: BallPair| out.extend(predictor.next_impact(candidate.into(), 0.0));
            dispatch!(executor.simd, simd => {
                prefilter_balls(simd, pairs, predictor.bodies, #[inline(always)] |pairs| predictor.may_meet_from_start(pairs), predict)
            });
        });
        self.queue.plan(&mut self.found.items);
        executor.collect(neighbours.pairs().shapes.chunks_mut(SHAPE_GRAIN), &mut self.close_pairs, |pairs, out| {
            let mut reaches = [0.0; SHAPE_GRAIN];
            Sieve::new(executor.simd, predictor.bodies, 0.0, out).sift_neighbours(
                predictor.contacts,
                pairs,
                0,
                #[inline(always)]
                |place, candidate| {
                    let on_course = predictor.courses.closing(candidate.a, candidate.b).map(|closing| (closing, None));
                    let (reach, sweep) = on_course.unwrap_or_else(|| predictor.sweep(candidate, 0.0));
                    reaches[place] = reach;
                    sweep.filter(|_| candidate.clear <= reach)
                },
            );
            pairs.iter_mut().zip(reaches).for_each(|(candidate, reach)| candidate.clear -= reach);
        });
        self.plan_close_pairs(predictor, executor);
        executor.collect(unsure.chunks(SHAPE_GRAIN), &mut self.close_pairs, |pairs, out| {
            let (mut sieve, unheard) = (Sieve::new(executor.simd, predictor.bodies, 0.0, out), &mut |_, _| {});
            for &pair in pairs {
                if let (_, Some(sweep)) = predictor.sweep(&pair.into(), 0.0) {
                    sieve.offer(ClosePair { pair, place: 0 }, &sweep, unheard);
                }
            }
            sieve.flush(unheard);
        });
        self.plan_close_pairs(predictor, executor);

        // The solver may have sent a body where its disc doesn't reach.
        if state.corrections.is_empty() {
            return;
        }
        neighbours.escaping(predictor.bodies, dt, executor, &mut self.escaped);
        let escaped = std::mem::take(&mut self.escaped.items);
        state.grow_discs(neighbours, &escaped, 0.0, executor);
        self.predict_again(state, neighbours, &escaped, 0.0, false, executor);
        self.escaped.items = escaped;
    }

    fn plan_close_pairs(&mut self, predictor: Predictor, executor: &Executor) {
        executor.collect(self.close_pairs.items.chunks(CLOSE_PAIR_GRAIN), &mut self.found, |close_pairs, out| {
            out.extend(close_pairs.iter().filter_map(|close| predictor.next_impact(close.pair, 0.0)));
        });
        self.queue.plan(&mut self.found.items);
    }

    /// Predicts bodies whose paths changed at `now`, in order of index, against everything near them. Their discs must
    /// have [grown](ImpactState::grow_discs). Lasting contacts are left out unless it is `with_rows`.
    #[inline]
    pub fn predict_again(
        &mut self,
        state: &ImpactState,
        neighbours: &Neighbours,
        bent: &[u32],
        now: f64,
        with_rows: bool,
        executor: &Executor,
    ) {
        let (predictor, bodies, dt) = (state.predictor(), &*state.bodies, state.environment.dt);
        let wanted = |pair: &ContactPair| with_rows || !predictor.contacts.contains(pair);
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
            if !with_rows {
                let is_ball = |body: u32| bodies.properties[body as usize].is_plain_ball();
                self.met.retain(|&other| {
                    predictor.courses.closing(body, other).is_none() || is_ball(body) && is_ball(other)
                });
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
                    self.allowance = self.allowance.saturating_sub(1);
                    match candidate {
                        NeighbourPair::Balls(balls) if wanted(&balls.into()) => {
                            predictor.next_impact(balls.into(), now).into_iter().for_each(|it| self.queue.push(it));
                        }
                        NeighbourPair::Balls(_) => {}
                        NeighbourPair::Shapes(shapes) => self.shapes.push(shapes),
                    }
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
        if !self.shapes.is_empty() {
            self.predict_shapes(predictor, now, &wanted, executor);
        }
    }

    #[inline(never)]
    fn predict_shapes(
        &mut self,
        predictor: Predictor,
        now: f64,
        wanted: &dyn Fn(&ContactPair) -> bool,
        executor: &Executor,
    ) {
        let (bodies, close_pairs, unheard) = (predictor.bodies, &mut self.close_pairs.items, &mut |_, _| {});
        close_pairs.clear();
        for candidate in self.shapes.drain(..) {
            if let (_, Some(sweep)) = predictor.sweep(&candidate, now) {
                candidate.contact_pairs(bodies, now, sweep.reach().max(0.0), |pair| {
                    self.swept.extend(wanted(&pair).then_some((ClosePair { pair, place: 0 }, sweep)));
                });
            }
        }
        if self.swept.len() < WORTH_SIFTING {
            close_pairs.extend(self.swept.drain(..).map(|(close, _)| close));
        } else {
            let mut sieve = Sieve::new(executor.simd, bodies, now, close_pairs);
            self.swept.drain(..).for_each(|(close, sweep)| sieve.offer(close, &sweep, unheard));
            sieve.flush(unheard);
        }
        for &ClosePair { pair, .. } in close_pairs.iter() {
            self.allowance = self.allowance.saturating_sub(if pair.is_round(bodies) { 1 } else { SHAPE_PREDICTION });
            predictor.next_impact(pair, now).into_iter().for_each(|predicted| self.queue.push(predicted));
        }
    }

    /// Impacts come in no order of place, so in a large world each would start by waiting for memory. This fetches ahead for
    /// the planned ones, in three rounds, each of which needs what the one before it fetched.
    #[inline]
    pub fn prefetch(&mut self, state: &ImpactState, neighbours: &Neighbours) {
        let passed = std::mem::replace(&mut self.prefetched, self.queue.planned()).saturating_sub(self.prefetched);
        for late in 0..passed.min(CATCH_UP) {
            if let Some(pair) = self.queue.ahead(BODIES_AHEAD - late) {
                state.prefetch(pair);
                [pair.a, pair.b].into_iter().for_each(|body| neighbours.prefetch(body as usize));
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
