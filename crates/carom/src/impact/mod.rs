//! Exact impacts.
//!
//! Every body now has a path through the step: a parabola in flight, or what the solver made of it. This stage finds when
//! each pair of neighbours would touch, takes the earliest, applies its impulse with the velocities of that instant,
//! bends both paths from there, and predicts those two bodies again. No other body is touched, or even moved.
//!
//! Impacts at one instant are solved together, over only the pairs that are approaching, and again until none is (Smith,
//! Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on Simultaneous Impact", 2012). That gives both Newton's cradle,
//! where the hit runs down the row, and a symmetric break.

mod bend;
mod bounce;
mod predict;
mod resolve;
mod round;
mod system;

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::crew::{Crew, Harvest};
use crate::joint::Joints;
use crate::lanes::{Quad, dispatch, prefetch};
use crate::link::Link;
use crate::math::{Islands, Path};
use crate::neighbours::{BallPair, EVERY_PIECE, Neighbours, Pair, enters, fixed_near, sift, swept_disc};
use crate::room::Room;
use crate::sort;
use crate::support::Contacts;
use crate::tolerance::{INSTANT, PREDICTIONS};
use predict::Forecast;
use resolve::Resolver;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A predicted impact. It still stands if neither path has been bent since.
#[derive(Clone, Copy)]
struct Due {
    time: f64,
    link: Link,
    hits: [u32; 2],
}

impl Due {
    #[inline]
    fn new(bodies: &Bodies, link: Link, time: f64) -> Due {
        Due { time, link, hits: [bodies.activity[link.a as usize].hits, bodies.activity[link.b as usize].hits] }
    }

    #[inline]
    fn stands(&self, bodies: &Bodies) -> bool {
        self.hits == Due::new(bodies, self.link, 0.0).hits
    }
}

/// The earliest is the greatest. Times are never negative, so they are in the order of their bits.
impl Ord for Due {
    #[inline]
    fn cmp(&self, other: &Due) -> Ordering {
        other.time.to_bits().cmp(&self.time.to_bits())
    }
}

impl PartialOrd for Due {
    #[inline]
    fn partial_cmp(&self, other: &Due) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Due {
    fn eq(&self, other: &Due) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Due {}

/// What this step has done to a body. Only `place` means anything before its first hit.
#[derive(Clone, Copy, Default)]
struct Trace {
    /// Its place in whatever small list is being built. Checked against that list, so it needs no clearing.
    place: u32,
    last_hit: f64,
    /// The direction in which something fixed has just stopped it, or zero.
    brace: [f32; 2],
    /// Dead impacts.
    strain: u16,
}

/// An impulse that was applied. The normal points from `link.a` to `link.b`.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub time: f64,
    pub link: Link,
    pub point: Vec2,
    pub normal: Vec2,
    pub impulse: f64,
}

/// A body's path up to an impact.
#[derive(Clone, Copy)]
pub(crate) struct Bend {
    pub body: u32,
    pub time: f64,
    pub before: Path,
}

/// What the stage works on.
pub(crate) struct Field<'a> {
    pub bodies: &'a mut Bodies,
    pub neighbours: &'a mut Neighbours,
    pub contacts: &'a Contacts,
    pub joints: &'a mut Joints,
    pub corrections: &'a mut [Quad],
    /// Lasting contacts that must be swept all the same.
    pub risky: &'a [Link],
    pub room: &'a Room,
    pub crew: &'a Crew,
}

/// What the stage leaves behind.
#[derive(Default)]
pub(crate) struct Outcome {
    /// In time order. Kept only if this is `Some` beforehand, as are `bends`.
    pub hits: Option<Vec<Hit>>,
    pub bends: Option<Vec<Bend>>,
    /// Sleepers that were hit.
    pub stirred: Vec<u32>,
    /// Static and kinematic bodies that were hit.
    pub struck: Vec<u32>,
    pub count: usize,
    pub cut_short: usize,
}

/// What resolving an impact reads and writes.
struct Stage<'a> {
    bodies: &'a mut Bodies,
    contacts: &'a Contacts,
    joints: &'a mut Joints,
    corrections: &'a mut [Quad],
    room: &'a Room,
    traces: &'a mut [Trace],
    /// Bodies whose paths changed at this instant.
    bent: &'a mut Vec<u32>,
    hits: &'a mut Option<Vec<Hit>>,
    bends: &'a mut Option<Vec<Bend>>,
    stirred: &'a mut Vec<u32>,
    struck: &'a mut Vec<u32>,
    count: &'a mut usize,
    cut_short: &'a mut usize,
    /// The step has made all the predictions that it may. From here on it only keeps bodies out of what is static.
    exhausted: bool,
}

impl Stage<'_> {
    #[inline]
    fn forecast(&self) -> Forecast<'_> {
        Forecast {
            bodies: self.bodies,
            contacts: self.contacts,
            corrections: self.corrections,
            traces: self.traces,
            dt: self.room.dt,
        }
    }

    #[inline]
    fn warm(&self, link: &Link) {
        for body in [link.a as usize, link.b as usize] {
            prefetch(&self.bodies.path, body);
            prefetch(&self.bodies.solid, body);
            prefetch(&self.bodies.activity, body);
            prefetch(self.traces, body);
            prefetch(self.corrections, body);
        }
    }

    #[inline]
    fn record(&mut self, hit: Hit) {
        *self.count += 1;
        let other = &mut self.bodies.solid[hit.link.b as usize];
        if !other.is(Flags::DYNAMIC | Flags::WALL | Flags::STRUCK) {
            other.flags.set(Flags::STRUCK, true);
            self.struck.push(hit.link.b);
        }
        match self
            .hits
            .as_mut()
            .map(|hits| (hits.last().is_some_and(|last| (last.link, last.time) == (hit.link, hit.time)), hits))
        {
            // The two corners of a flat landing are one hit, at their centre of pressure.
            Some((true, hits)) if !hit.link.is_round(self.bodies) => hits.last_mut().into_iter().for_each(|last| {
                last.impulse += hit.impulse;
                last.point += (hit.point - last.point) * (hit.impulse / last.impulse);
            }),
            Some((_, hits)) => hits.push(hit),
            None => {}
        }
    }
}

#[derive(Default)]
pub(crate) struct Impacts {
    pub outcome: Outcome,
    schedule: Schedule,
    traces: Vec<Trace>,
    bent: Vec<u32>,
    /// The impacts of one instant, each with the group of those that it shares bodies with.
    batch: Vec<(u32, Link)>,
    groups: Islands,
    resolver: Resolver,
}

/// The impacts to come.
#[derive(Default)]
struct Schedule {
    queue: BinaryHeap<Due>,
    found: Harvest<Due>,
    escaped: Harvest<u32>,
    met: Vec<u32>,
    /// Predictions that may still be made.
    allowance: usize,
}

impl Schedule {
    /// Predicts every pair of neighbours from the start of the step.
    fn fill(&mut self, stage: &Stage, neighbours: &mut Neighbours, risky: &[Link], solved: bool, crew: &Crew) {
        let (forecast, dt) = (stage.forecast(), stage.room.dt);
        let is_free = |link: &Link| !forecast.contacts.contains(link);
        self.queue.clear();
        crew.collect(neighbours.pairs.balls.chunks(Crew::GRAIN), &mut self.found, |pairs, out| {
            let predict = &mut |_, pair: BallPair| out.extend(forecast.link(pair.into(), 0.0));
            dispatch!(crew.lanes, simd => {
                sift(simd, pairs, forecast.bodies, #[inline(always)] |pairs| forecast.may_meet_from_start(pairs), predict)
            });
        });
        self.queue.extend(self.found.items.drain(..));
        crew.collect(neighbours.pairs.shapes.chunks_mut(Crew::GRAIN / 8), &mut self.found, |pairs, out| {
            for pair in pairs {
                let reach = forecast.reach(pair, 0.0);
                if pair.clear <= reach {
                    pair.clear = pair.links(forecast.bodies, 0.0, reach, |link| {
                        out.extend(is_free(&link).then(|| forecast.link(link, 0.0)).flatten());
                    });
                }
                pair.clear -= reach;
            }
        });
        self.queue.extend(self.found.items.drain(..));
        crew.collect(risky.chunks(Crew::GRAIN / 32), &mut self.found, |links, out| {
            out.extend(links.iter().filter_map(|&link| forecast.link(link, 0.0)));
        });
        self.queue.extend(self.found.items.drain(..));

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
    fn predict_again(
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
            for &other in &self.met {
                prefetch(&bodies.path, other as usize);
                prefetch(&bodies.solid, other as usize);
            }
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

    /// Takes the earliest impacts that still stand, and returns their instant.
    #[inline]
    fn next_instant(&mut self, stage: &Stage, batch: &mut Vec<(u32, Link)>) -> Option<f64> {
        let stands = |due: &Due| {
            due.stands(stage.bodies) && (!stage.exhausted || stage.bodies.solid[due.link.b as usize].is_static())
        };
        let first = std::iter::from_fn(|| self.queue.pop()).find(stands)?;
        batch.clear();
        batch.push((0, first.link));
        while self.queue.peek().is_some_and(|due| due.time <= first.time + INSTANT * stage.room.dt) {
            batch.extend(self.queue.pop().filter(stands).map(|due| (0, due.link)));
        }
        Some(first.time)
    }
}

/// Sorts the impacts of an instant into groups that share no dynamic body, whatever order they came in.
fn group(batch: &mut Vec<(u32, Link)>, groups: &mut Islands, stage: &mut Stage) {
    sort::ascending(batch);
    batch.dedup();
    groups.reset(batch.len());
    for (place, &(_, link)) in batch.iter().enumerate() {
        for body in [link.a, link.b].into_iter().filter(|&body| stage.bodies.solid[body as usize].is(Flags::DYNAMIC)) {
            let earlier = std::mem::replace(&mut stage.traces[body as usize].place, place as u32) as usize;
            if earlier < place && (batch[earlier].1.a == body || batch[earlier].1.b == body) {
                groups.join(earlier, place);
            }
        }
    }
    batch.iter_mut().enumerate().for_each(|(place, (group, _))| *group = groups.root(place) as u32);
    sort::ascending(batch);
}

impl Impacts {
    pub fn run(&mut self, Field { bodies, neighbours, contacts, joints, corrections, risky, room, crew }: Field) {
        let Outcome { hits, bends, stirred, struck, count, cut_short } = &mut self.outcome;
        hits.iter_mut().for_each(Vec::clear);
        bends.iter_mut().for_each(Vec::clear);
        stirred.clear();
        struck.clear();
        (*count, *cut_short) = (0, 0);
        self.traces.resize(bodies.len(), Trace::default());
        let (solved, budget) = (!corrections.is_empty(), PREDICTIONS.0 + PREDICTIONS.1 * bodies.awake().len());
        let (traces, bent) = (&mut self.traces[..], &mut self.bent);
        let mut stage = Stage {
            bodies,
            contacts,
            joints,
            corrections,
            room,
            traces,
            bent,
            hits,
            bends,
            stirred,
            struck,
            count,
            cut_short,
            exhausted: false,
        };

        // The start has an allowance of its own, so that one dense crowd doesn't use up the whole world's impacts.
        self.schedule.allowance = budget / 4;
        self.schedule.fill(&stage, neighbours, risky, solved, crew);
        *stage.cut_short += usize::from(self.schedule.allowance == 0);
        self.schedule.allowance = budget;
        // Impacts come in no order of place, so in a large world each would start by waiting for memory.
        let large = stage.bodies.outgrow_cache();
        while let Some(now) = self.schedule.next_instant(&stage, &mut self.batch) {
            stage.bent.clear();
            let body = self.batch[0].1.a as usize;
            if large {
                neighbours.warm(body, stage.bodies.path[body].position, true);
                self.schedule.queue.peek().into_iter().for_each(|next| stage.warm(&next.link));
            }
            if self.batch.len() > 1 {
                group(&mut self.batch, &mut self.groups, &mut stage);
            }
            for group in self.batch.chunk_by(|first, second| first.0 == second.0) {
                if !matches!(group, [(_, link)] if stage.bounce(*link, now)) {
                    self.resolver.resolve(&mut stage, group.iter().map(|&(_, link)| link), now);
                }
            }
            if let Some(next) = self.schedule.queue.peek().filter(|_| large) {
                neighbours.warm(next.link.a as usize, stage.bodies.path[next.link.a as usize].position, false);
            }
            sort::ascending(stage.bent);
            stage.bent.dedup();
            self.schedule.predict_again(&stage, neighbours, stage.bent, now, |_| true, crew);
            if self.schedule.allowance == 0 && !stage.exhausted {
                stage.exhausted = true;
                *stage.cut_short += 1;
            }
        }
    }
}
