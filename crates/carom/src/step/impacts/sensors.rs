//! Which bodies enter and leave sensors in a step. Only a pair of which one is awake or has changed is looked at, so a
//! level may hold any number of coins.

use super::crossing::trace;
use super::outcome::{Bend, Crossing};
use crate::Vec2;
use crate::body::{Bodies, BodyPair, Flags, pair_number};
use crate::math::{Aabb, Sorter, then};
use crate::reuse::{Scratch, reusable};
use crate::step::context::Step;
use crate::step::ledger::Ledger;
use crate::step::neighbours::{Disc, Neighbours, sleepers_near, sleepers_reached, sprawls, swept_disc};

reusable! {
    #[derive(Default)]
    pub(crate) struct Sensors {
        /// Who is inside which sensor, as far as events have told.
        pub inside: Ledger,
        work: Scratch<SensorWork>,
    }
}

#[derive(Default)]
struct SensorWork {
    /// The indices of a sensor and of a body that may be in it.
    suspects: Vec<[u32; 2]>,
    met: Vec<u32>,
    now: Vec<(BodyPair, bool)>,
    /// For each open pair of the ledger: it is among the suspects.
    seen: Vec<bool>,
    sorter: Sorter,
}

/// The bends of a step, sorted by body.
#[derive(Clone, Copy)]
struct Bends<'a>(&'a [Bend]);

impl<'a> Bends<'a> {
    fn of(self, body: u32) -> &'a [Bend] {
        let rest = &self.0[self.0.partition_point(|bend| bend.body < body)..];
        &rest[..rest.partition_point(|bend| bend.body == body)]
    }

    /// Discs that together hold a body all through the step.
    fn discs(self, bodies: &'a Bodies, body: u32, dt: f64) -> impl Iterator<Item = Disc> {
        let paths = self.of(body).iter().map(|bend| &bend.before).chain([&bodies.path[body as usize]]);
        paths.map(move |path| swept_disc(&bodies.properties[body as usize], path, 0.0, dt))
    }
}

impl Sensors {
    /// Whether there may be a sensor to enter or to leave.
    pub(super) fn are_any(&self, bodies: &Bodies) -> bool {
        bodies.sensors > 0 || !self.inside.is_empty()
    }

    /// Finds the crossings of a step whose bodies have not yet been moved to its end, and brings `inside` up to date.
    /// Returns how many pairs crossed too often to follow.
    pub(super) fn find_crossings(
        &mut self,
        step: &Step,
        bodies: &Bodies,
        neighbours: &Neighbours,
        bends: &mut [Bend],
        hit_asleep: &[u32],
        crossings: &mut Vec<Crossing>,
    ) -> usize {
        self.work.sorter.sort(bends, |bend| bend.body);
        let bends = Bends(bends);
        self.inside.reopen(bodies, step.changes, hit_asleep);
        self.work.find_suspects(step, bodies, neighbours, bends, hit_asleep, self.inside.is_kept);

        let (SensorWork { suspects, now, seen, sorter, .. }, open) = (&mut *self.work, &self.inside.open);
        let mut cut_short = 0;
        seen.clear();
        seen.resize(open.len(), false);
        for [sensor, body] in suspects.drain(..) {
            let indices = [sensor as usize, body as usize];
            let pair = (bodies.id(indices[0]), bodies.id(indices[1]));
            let was_inside = open.binary_search(&pair).inspect(|&place| seen[place] = true).is_ok();
            let tell = |entered, time, point| crossings.push(Crossing { time, bodies: pair, entered, point });
            let (is_inside, is_cut_short) =
                trace(bodies, indices, [bends.of(sensor), bends.of(body)], was_inside, step.environment.dt, tell);
            cut_short += usize::from(is_cut_short);
            if is_inside {
                now.push((pair, indices.iter().all(|&index| index < bodies.first_awake)));
            }
        }
        for (&pair, _) in open.iter().zip(seen.iter()).filter(|(_, seen)| !**seen) {
            let point = bodies.index(pair.1).map_or(Vec2::ZERO, |index| bodies.previous[index].position);
            crossings.push(Crossing { time: 0.0, bodies: pair, entered: false, point });
        }
        sorter.sort(now, |(pair, _)| pair_number(pair));
        self.inside.renew(now.drain(..));
        cut_short
    }
}

impl SensorWork {
    /// Lists each pair that may overlap in this step, unless both rest and `is_kept` says that the ledger knows of them.
    fn find_suspects(
        &mut self,
        step: &Step,
        bodies: &Bodies,
        neighbours: &Neighbours,
        bends: Bends,
        hit_asleep: &[u32],
        is_kept: bool,
    ) {
        let (SensorWork { suspects, met, sorter, .. }, dt) = (self, step.environment.dt);
        let mut from_sensor = |sensor: u32, with_sleepers: bool| {
            let by_piece = sprawls(&bodies.properties[sensor as usize]);
            for disc in bends.discs(bodies, sensor, dt) {
                neighbours.search(step.executor.simd, &disc, met);
                if with_sleepers && by_piece {
                    sleepers_reached(bodies, sensor as usize, dt, &mut |sleeper| met.push(sleeper as u32));
                } else if with_sleepers {
                    sleepers_near(bodies, &disc, met);
                }
            }
            suspects.extend(met.drain(..).map(|body| [sensor, body]));
        };
        let is_sensor = |index: &u32| bodies.properties[*index as usize].is(Flags::SENSOR);
        let at_rest = &bodies.trees.sensors;
        let awake = || bodies.first_awake as u32..bodies.len() as u32;
        let stirred = || step.changes.stirred.iter().copied().filter(|&index| (index as usize) < bodies.first_awake);
        if bodies.sensors > at_rest.len() {
            awake().filter(is_sensor).for_each(|sensor| from_sensor(sensor, true));
        }
        stirred().chain(hit_asleep.iter().copied()).filter(is_sensor).for_each(|sensor| from_sensor(sensor, true));
        // Of the sensors at rest and the bodies that move, the fewer look for the others.
        let sensors_look = !is_kept || at_rest.len() < bodies.awake().len();
        if sensors_look {
            at_rest.each(|slot| from_sensor(bodies.index_of(slot) as u32, !is_kept));
        }
        let movers = awake().chain(hit_asleep.iter().copied()).take_while(|_| !sensors_look);
        for body in stirred().filter(|&index| !bodies.properties[index as usize].is_static()).chain(movers) {
            for Disc { center, radius } in bends.discs(bodies, body, dt) {
                at_rest
                    .query(&Aabb::around(center, radius), |slot| suspects.push([bodies.index_of(slot) as u32, body]));
            }
        }
        suspects.retain(|pair| {
            let [sensor, visitor] = pair.map(|index| &bodies.properties[index as usize]);
            !visitor.is(Flags::SENSOR) && sensor.shares_layers(visitor)
        });
        sorter.sort(suspects, |&[sensor, body]| then(sensor.into(), body.into()));
        suspects.dedup();
    }
}
