//! Finding the impacts to come: for every pair at the start of a step, and again for each body that is bent.

use super::Stage;
use super::queue::{Due, Queue};
use crate::crew::{Crew, Harvest};
use crate::lanes::{dispatch, prefetch};
use crate::link::Link;
use crate::neighbours::{BallPair, EVERY_PIECE, Neighbours, Pair, enters, fixed_near, sift, swept_disc};
use crate::tolerance::INSTANT;

#[derive(Default)]
pub(super) struct Schedule {
    queue: Queue,
    found: Harvest<Due>,
    escaped: Harvest<u32>,
    met: Vec<u32>,
    /// How many planned impacts were left at the last [`warm`](Self::warm).
    warmed: usize,
    /// Predictions that may still be made.
    pub allowance: usize,
}

impl Schedule {
    /// Predicts every pair of neighbours from the start of the step.
    pub fn fill(&mut self, stage: &Stage, neighbours: &mut Neighbours, risky: &[Link], solved: bool, crew: &Crew) {
        let (forecast, dt) = (stage.forecast(), stage.room.dt);
        let is_free = |link: &Link| !forecast.contacts.contains(link);
        crew.collect(neighbours.pairs.balls.chunks(Crew::GRAIN), &mut self.found, |pairs, out| {
            let predict = &mut |_, pair: BallPair| out.extend(forecast.link(pair.into(), 0.0));
            dispatch!(crew.lanes, simd => {
                sift(simd, pairs, forecast.bodies, #[inline(always)] |pairs| forecast.may_meet_from_start(pairs), predict)
            });
        });
        self.queue.plan(&mut self.found.items);
        crew.collect(neighbours.pairs.shapes.chunks_mut(Crew::GRAIN / 8), &mut self.found, |pairs, out| {
            for pair in pairs {
                let reach = forecast.reach(pair, 0.0);
                pair.links_from_start(forecast.bodies, reach, |link| {
                    out.extend(is_free(&link).then(|| forecast.link(link, 0.0)).flatten());
                });
                pair.clear -= reach;
            }
        });
        self.queue.plan(&mut self.found.items);
        crew.collect(risky.chunks(Crew::GRAIN / 32), &mut self.found, |links, out| {
            out.extend(links.iter().filter_map(|&link| forecast.link(link, 0.0)));
        });
        self.queue.plan(&mut self.found.items);
        self.queue.start();

        // The solver may have sent a body where its disc doesn't reach.
        if !solved {
            return;
        }
        neighbours.escaping(forecast.bodies, dt, crew, &mut self.escaped);
        let escaped = std::mem::take(&mut self.escaped.items);
        self.predict_again(stage, neighbours, &escaped, 0.0, is_free, crew);
        self.escaped.items = escaped;
    }

    /// Predicts bodies whose paths changed at `now`, in order of index, against everything near them.
    #[inline]
    pub fn predict_again(
        &mut self,
        stage: &Stage,
        neighbours: &mut Neighbours,
        bent: &[u32],
        now: f64,
        wanted: impl Fn(&Link) -> bool,
        crew: &Crew,
    ) {
        let (forecast, bodies, dt) = (stage.forecast(), &*stage.bodies, stage.room.dt);
        bent.iter().for_each(|&body| neighbours.follow(crew.lanes, bodies, body as usize, now, dt));
        for &body in bent {
            let searching = self.allowance > 0;
            let disc = swept_disc(&bodies.solid[body as usize], &bodies.path[body as usize], now, dt);
            self.met.clear();
            if searching {
                neighbours.search(crew.lanes, &disc, &mut self.met);
                // A search is charged by how many bodies its disc could hold, since how many it finds depends on history.
                let width = disc.radius / bodies.solid[body as usize].radius;
                self.allowance = self.allowance.saturating_sub(((width * width) as usize).min(bodies.count()));
            }
            self.met.iter().for_each(|&other| bodies.warm(other as usize));
            let mut predict = |other: u32, piece: u32| {
                let near = || {
                    piece != EVERY_PIECE
                        || enters(&disc, &bodies.solid[other as usize], &bodies.path[other as usize], now, dt)
                };
                if let Some(pair) = Pair::new(&bodies.solid, body, other, piece)
                    && forecast.may_meet(&pair, now)
                    && near()
                    && !pair.is_forbidden(bodies, stage.joints)
                {
                    let made = forecast.pair(&pair, now, &wanted, |due| self.queue.push(due));
                    self.allowance = self.allowance.saturating_sub(made);
                }
            };
            fixed_near(bodies, stage.room, &disc, &mut predict);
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
    pub fn warm(&mut self, stage: &Stage, neighbours: &Neighbours) {
        let passed = std::mem::replace(&mut self.warmed, self.queue.planned()).saturating_sub(self.warmed);
        for late in 0..passed.min(2) {
            if let Some(link) = self.queue.ahead(7 - late) {
                for body in [link.a as usize, link.b as usize] {
                    stage.bodies.warm(body);
                    prefetch(stage.traces, body);
                    prefetch(stage.corrections, body);
                    neighbours.warm(body);
                }
            }
            for (count, entries) in [(4, false), (1, true)] {
                let Some(link) = self.queue.ahead(count - late) else { continue };
                neighbours.warm_around(stage.bodies.path[link.a as usize].position, entries);
            }
        }
    }

    /// Takes the earliest impacts that still stand, and returns their instant.
    #[inline]
    pub fn next_instant(&mut self, stage: &Stage, batch: &mut Vec<(u32, Link)>) -> Option<f64> {
        let stands = |due: &Due| {
            due.stands(stage.bodies) && (!stage.exhausted || stage.bodies.solid[due.link.b as usize].is_static())
        };
        let first = std::iter::from_fn(|| self.queue.pop(f64::INFINITY)).find(stands)?;
        batch.clear();
        batch.push((0, first.link));
        while let Some(due) = self.queue.pop(first.time + INSTANT * stage.room.dt) {
            batch.extend(stands(&due).then_some((0, due.link)));
        }
        Some(first.time)
    }
}
