//! Cutting the impacts of a large gas into clusters, each of which is worked out alone: in cache, and on any thread.
//! It is optimistic execution, as in parallel discrete-event simulation, but a guess that fails has changed nothing to undo.
//!
//! Impacts come in no order of place, and most can't affect each other. Two balls bounce, perhaps one of them hits a third,
//! and that is all. So the impacts that are known as the step starts are put in [`groups`] that share no body, and each group
//! is [rehearsed](rehearsal) on copies of its bodies. That leaves a [`plan`] of bounces, and a disc that holds them.
//!
//! A plan is true for as long as no other bent path comes near its own. Where one does, the cluster is *released*: its
//! bounces so far are made, and the rest is left to the loop over impacts. Those that are never released are committed last,
//! with nothing to search for or predict. Either way each bounce has the bits that the loop alone would give it.

mod groups;
mod plan;
mod rehearsal;
mod sandbox;
mod world_view;

use super::bounce::Bounce;
use super::queue::{Predicted, Queue};
use super::state::ImpactState;
use crate::math::sort_by_number;
use crate::step::neighbours::{Found, Grid, Neighbours, swept_disc};
use crate::threads::{Collected, Executor, Gathered, runs};
use crate::tolerance::{INSTANT, PAIR_BUDGET_A_BODY};
use groups::{AHEAD, Groups};
use plan::Stretch;
use rehearsal::Rehearsal;
use world_view::WorldView;

/// With fewer impacts than this in a step, their bodies fit the cache in any order.
pub(super) const WORTH_CUTTING: usize = 512;
/// Impacts in one job.
const GRAIN: usize = 64;

/// Working memory.
#[derive(Default)]
pub(super) struct Clusters {
    groups: Groups,
    rehearsed: Gathered<Rehearsal>,
    /// Of the clusters' discs, by their numbers. One that has been released is in it no more.
    grid: Grid,
    found: Vec<Found>,
    /// Those whose paths cross another's.
    crossed: Collected<u32>,
    met: Vec<u32>,
}

impl Clusters {
    /// Takes from a queue that has yet to start the impacts that can be worked out apart from it.
    pub fn cut(&mut self, state: &mut ImpactState, neighbours: &Neighbours, queue: &mut Queue, executor: &Executor) {
        self.groups.sort_out(state, queue);
        let (groups, predictor) = (&self.groups, state.predictor());
        executor.gather(runs(0..groups.len(), GRAIN), &mut self.rehearsed, |run, rehearsal| {
            rehearsal.take_groups(&WorldView { groups, world: predictor, neighbours, simd: executor.simd }, run);
        });
        queue.plan(&mut self.rehearsed.items.left);

        let plans = &self.rehearsed.items.plans;
        self.grid.rebuild(executor, &plans.discs, 0..plans.len(), &[]);
        let near = self.grid.pairs(executor, PAIR_BUDGET_A_BODY * plans.len(), &|pairs| pairs.len(), &mut self.found);
        let (bodies, dt) = (predictor.bodies, predictor.dt);
        executor.collect(near.iter(), &mut self.crossed, |near, crossed| {
            let cross = |&&[first, second]: &&[u32; 2]| {
                plans.any_stretch(first as usize, bodies, |own| plans.meet(second as usize, own, bodies, dt))
            };
            crossed.extend(near.pairs.iter().filter(cross).flatten());
            crossed.extend(0..if near.cut_short { plans.len() as u32 } else { 0 });
        });
        for cluster in self.crossed.items.iter().map(|&cluster| cluster as usize) {
            if self.grid.remove(cluster) {
                queue.extend(standing(plans.predictions(cluster), state));
            }
        }
    }

    /// Releases the clusters that the new paths of the `state`'s bent bodies come near. Call it before those are predicted.
    #[inline]
    pub fn release_near(
        &mut self,
        state: &mut ImpactState,
        neighbours: &mut Neighbours,
        queue: &mut Queue,
        now: f64,
        executor: &Executor,
    ) {
        let (plans, dt, bent) = (&self.rehearsed.items.plans, state.environment.dt, state.bent.len());
        for place in 0..if plans.len() > 0 { bent } else { 0 } {
            let (bodies, body) = (&*state.bodies, state.bent[place] as usize);
            self.grid.search(
                executor.simd,
                &swept_disc(&bodies.properties[body], &bodies.path[body], now, dt),
                &mut self.met,
            );
            self.met.retain(|&cluster| plans.meet(cluster as usize, &Stretch::of(bodies, body, now), bodies, dt));
            sort_by_number(&mut self.met, |&cluster| plans.bounces(cluster as usize)[0].hit.pair.key(bodies));
            for cluster in self.met.drain(..).map(|cluster| cluster as usize) {
                self.grid.remove(cluster);
                let bounces = plans.bounces(cluster);
                let so_far = bounces.partition_point(|bounce| bounce.hit.time <= now + INSTANT * dt);
                commit(&bounces[..so_far], state, neighbours, executor);
                standing(plans.predictions(cluster), state).for_each(|predicted| queue.push(predicted));
            }
        }
    }

    /// Commits the clusters that were never released.
    pub fn finish(&mut self, state: &mut ImpactState, neighbours: &mut Neighbours, executor: &Executor) {
        let plans = &mut self.rehearsed.items.plans;
        if plans.len() == 0 {
            return;
        }
        let told = state.outcome.hits.as_ref().map_or(0, Vec::len);
        for cluster in (0..plans.len()).filter(|&cluster| self.grid.contains(cluster)) {
            let (bounces, ahead) = (plans.bounces(cluster), plans.bounces((cluster + AHEAD).min(plans.len() - 1)));
            state.prefetch(&ahead[0].hit.pair);
            let deflection = bounces.iter().map(|bounce| bounce.deflection(state.bodies, state.environment.dt)).sum();
            if neighbours
                .widen_searches(bounces.iter().flat_map(|bounce| [bounce.hit.pair.a, bounce.hit.pair.b]), deflection)
            {
                bounces.iter().for_each(|bounce| state.apply_bounce(bounce));
                state.bent.clear();
            } else {
                commit(bounces, state, neighbours, executor);
            }
        }
        state.outcome.merge_hits(state.bodies, told);
        plans.clear();
    }
}

fn standing<'a>(predictions: &'a [Predicted], state: &'a ImpactState) -> impl Iterator<Item = Predicted> {
    predictions.iter().copied().filter(|predicted| predicted.stands(state.bodies))
}

/// Makes bounces whose bodies need not be predicted again.
fn commit(bounces: &[Bounce], state: &mut ImpactState, neighbours: &mut Neighbours, executor: &Executor) {
    let bent = state.bent.len();
    for bounce in bounces {
        state.apply_bounce(bounce);
        state.grow_discs(neighbours, &state.bent[bent..], bounce.hit.time, executor);
        state.bent.truncate(bent);
    }
}
