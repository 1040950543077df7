//! The loop that takes the impacts of a step in the order of their times.

use super::resolve::Resolver;
use super::schedule::Schedule;
use super::state::ImpactState;
use crate::body::Flags;
use crate::math::UnionFind;
use crate::step::contacts::ContactPair;
use crate::step::neighbours::Neighbours;
use crate::threads::Executor;
use crate::tolerance::{FIRST_PREDICTIONS_DIVISOR, PREDICTION_BUDGET, PREDICTION_BUDGET_A_BODY};

/// Working memory.
#[derive(Default)]
pub(super) struct ImpactLoop {
    schedule: Schedule,
    /// The impacts of one instant, each with the group of those that it shares bodies with.
    instant: Vec<(u32, ContactPair)>,
    groups: UnionFind,
    pub resolver: Resolver,
}

impl ImpactLoop {
    /// `unsure` are lasting contacts that must be swept like the neighbours.
    pub fn run(
        &mut self,
        state: &mut ImpactState,
        neighbours: &mut Neighbours,
        unsure: &[ContactPair],
        executor: &Executor,
    ) {
        let budget = PREDICTION_BUDGET + PREDICTION_BUDGET_A_BODY * state.bodies.awake().len();
        self.schedule.allowance = budget / FIRST_PREDICTIONS_DIVISOR;
        self.schedule.fill(state, neighbours, unsure, executor);
        state.outcome.cut_short += usize::from(self.schedule.allowance == 0);
        self.schedule.allowance = budget;
        while let Some(now) = self.schedule.next_instant(state, &mut self.instant) {
            state.bent.clear();
            if state.bodies.outgrow_cache() {
                self.schedule.prefetch(state, neighbours);
            }
            if self.instant.len() > 1 {
                group(&mut self.instant, &mut self.groups, state);
            }
            for group in self.instant.chunk_by(|first, second| first.0 == second.0) {
                // Two balls alone have a closed form. All else is solved by sweeps.
                let bounced = if let [(_, pair)] = group { state.bounce(*pair, now) } else { false };
                if !bounced {
                    self.resolver.resolve(state, group.iter().map(|&(_, pair)| pair), now);
                }
            }
            state.bent.sort_unstable();
            state.bent.dedup();
            self.schedule.predict_again(state, neighbours, state.bent, now, |_| true, executor);
            if self.schedule.allowance == 0 && !state.exhausted {
                state.exhausted = true;
                state.outcome.cut_short += 1;
            }
        }
    }
}

/// Sorts the impacts of an instant into groups that share no dynamic body, whatever order they came in.
fn group(instant: &mut Vec<(u32, ContactPair)>, groups: &mut UnionFind, state: &mut ImpactState) {
    instant.sort_unstable();
    instant.dedup();
    groups.reset(instant.len());
    for (place, &(_, pair)) in instant.iter().enumerate() {
        for body in
            [pair.a, pair.b].into_iter().filter(|&body| state.bodies.properties[body as usize].is(Flags::DYNAMIC))
        {
            let earlier = std::mem::replace(&mut state.histories[body as usize].place, place as u32) as usize;
            if earlier < place && (instant[earlier].1.a == body || instant[earlier].1.b == body) {
                groups.join(earlier, place);
            }
        }
    }
    instant.iter_mut().enumerate().for_each(|(place, (group, _))| *group = groups.root(place) as u32);
    instant.sort_unstable();
}
