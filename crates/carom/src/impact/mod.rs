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
mod queue;
mod resolve;
mod round;
mod schedule;
mod system;

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::crew::Crew;
use crate::joint::Joints;
use crate::lanes::Quad;
use crate::link::Link;
use crate::math::{Islands, Path};
use crate::neighbours::Neighbours;
use crate::room::Room;
use crate::support::Contacts;
use crate::tolerance::PREDICTIONS;
use predict::Forecast;
use resolve::Resolver;
use schedule::Schedule;

/// What this step has done to a body. Only `place` means anything before its first hit.
#[derive(Clone, Copy, Default)]
struct Trace {
    /// Its place in whatever small list is being built. Checked against that list, so it needs no clearing.
    place: u32,
    last_hit: f64,
    /// The direction in which something fixed has just stopped it, as a vector of length 127, or zero.
    brace: [i8; 2],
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
    outcome: &'a mut Outcome,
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
    fn record(&mut self, hit: Hit) {
        self.outcome.count += 1;
        let other = &mut self.bodies.solid[hit.link.b as usize];
        if !other.is(Flags::DYNAMIC | Flags::WALL | Flags::STRUCK) {
            other.flags.set(Flags::STRUCK, true);
            self.outcome.struck.push(hit.link.b);
        }
        match self
            .outcome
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

/// Sorts the impacts of an instant into groups that share no dynamic body, whatever order they came in.
fn group(batch: &mut Vec<(u32, Link)>, groups: &mut Islands, stage: &mut Stage) {
    batch.sort_unstable();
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
    batch.sort_unstable();
}

impl Impacts {
    pub fn run(&mut self, Field { bodies, neighbours, contacts, joints, corrections, risky, room, crew }: Field) {
        let outcome = &mut self.outcome;
        outcome.hits.iter_mut().for_each(Vec::clear);
        outcome.bends.iter_mut().for_each(Vec::clear);
        outcome.stirred.clear();
        outcome.struck.clear();
        (outcome.count, outcome.cut_short) = (0, 0);
        self.traces.resize(bodies.len(), Trace::default());
        let (solved, budget) = (!corrections.is_empty(), PREDICTIONS.0 + PREDICTIONS.1 * bodies.awake().len());
        let (traces, bent) = (&mut self.traces[..], &mut self.bent);
        let mut stage = Stage { bodies, contacts, joints, corrections, room, traces, bent, outcome, exhausted: false };

        // The start has an allowance of its own, so that one dense crowd doesn't use up the whole world's impacts.
        self.schedule.allowance = budget / 4;
        self.schedule.fill(&stage, neighbours, risky, solved, crew);
        stage.outcome.cut_short += usize::from(self.schedule.allowance == 0);
        self.schedule.allowance = budget;
        while let Some(now) = self.schedule.next_instant(&stage, &mut self.batch) {
            stage.bent.clear();
            if stage.bodies.outgrow_cache() {
                self.schedule.warm(&stage, neighbours);
            }
            if self.batch.len() > 1 {
                group(&mut self.batch, &mut self.groups, &mut stage);
            }
            for group in self.batch.chunk_by(|first, second| first.0 == second.0) {
                if !matches!(group, [(_, link)] if stage.bounce(*link, now)) {
                    self.resolver.resolve(&mut stage, group.iter().map(|&(_, link)| link), now);
                }
            }
            stage.bent.sort_unstable();
            stage.bent.dedup();
            self.schedule.predict_again(&stage, neighbours, stage.bent, now, |_| true, crew);
            if self.schedule.allowance == 0 && !stage.exhausted {
                stage.exhausted = true;
                stage.outcome.cut_short += 1;
            }
        }
    }
}
