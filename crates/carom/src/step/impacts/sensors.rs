//! Which bodies enter and leave sensors in a step. Only a pair of which one is awake or has changed is looked at, so a
//! level may hold any number of coins.

use super::crossing::trace;
use super::outcome::{Bend, Crossing};
use super::suspects::{Bends, Suspects};
use crate::Vec2;
use crate::body::Bodies;
use crate::math::Sorter;
use crate::reuse::{Scratch, reusable};
use crate::step::context::Step;
use crate::step::ledger::{Entry, Ledger, sort_entries};
use crate::step::neighbours::Neighbours;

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
    suspects: Suspects,
    now: Vec<(Entry, bool)>,
    /// For each open pair of the ledger: it is among the suspects.
    seen: Vec<bool>,
    sorter: Sorter,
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
        self.work.suspects.find(step, bodies, neighbours, bends, hit_asleep, self.inside.is_kept);

        let (SensorWork { suspects, now, seen, sorter }, open) = (&mut *self.work, &self.inside.open);
        let mut cut_short = 0;
        seen.clear();
        seen.resize(open.len(), false);
        for visit in suspects.visits.drain(..) {
            let [sensor, body] = visit.indices;
            let pair = (bodies.id(sensor as usize), bodies.id(body as usize));
            let known = self.inside.find(pair, visit.shape).inspect(|&place| seen[place] = true);
            let mut entry =
                known.map_or(Entry { bodies: pair, sensor: visit.shape, shapes: [0; 2] }, |place| open[place]);
            let tell = |time, (point, shapes): (_, Option<_>)| {
                entry.shapes = shapes.unwrap_or(entry.shapes);
                crossings.push(Crossing { time, entry, entered: shapes.is_some(), point });
            };
            let (is_inside, is_cut_short) =
                trace(bodies, visit, [bends.of(sensor), bends.of(body)], known.is_some(), step.environment.dt, tell);
            cut_short += usize::from(is_cut_short);
            if is_inside {
                now.push((entry, (sensor.max(body) as usize) < bodies.first_awake));
            }
        }
        for (&entry, _) in open.iter().zip(seen.iter()).filter(|(_, seen)| !**seen) {
            let point = bodies.index(entry.bodies.1).map_or(Vec2::ZERO, |index| bodies.previous[index].position);
            crossings.push(Crossing { time: 0.0, entry, entered: false, point });
        }
        sort_entries(now, |(entry, _)| entry, sorter);
        self.inside.renew(now.drain(..));
        cut_short
    }
}
