//! When bodies enter and leave sensors. Each body is followed along its path, bend by bend, so the fastest can't skip one.

use super::outcome::{Bend, Crossing};
use crate::Vec2;
use crate::body::{Bodies, BodyPair, Changes, FIRST_BODY, Flags};
use crate::collide::{clearance, time_of_impact};
use crate::math::Path;
use crate::reuse::{Scratch, reusable};
use crate::shape::Piece;
use crate::step::context::Step;
use crate::step::neighbours::{Neighbours, swept_disc};
use crate::tolerance::{SENSOR_HALVINGS, SENSOR_MARGIN, SENSOR_PATIENCE, SENSOR_STRIDE};

reusable! {
    #[derive(Default)]
    pub(crate) struct Sensors {
        /// Who is inside which sensor, as far as events have told. Sorted.
        pub inside: Vec<BodyPair>,
        work: Scratch<SensorWork>,
    }
}

#[derive(Default)]
struct SensorWork {
    /// The indices of the world's sensors.
    sensors: Vec<u32>,
    now: Vec<BodyPair>,
    visitors: Vec<u32>,
    seen: Vec<bool>,
}

impl Sensors {
    /// Call in every step, even one that finds no crossings.
    pub(super) fn apply_changes(&mut self, changes: &Changes, bodies: &Bodies) {
        if changes.sensors || changes.renumbered {
            let sensors = (FIRST_BODY..bodies.len()).filter(|&index| bodies.properties[index].is(Flags::SENSOR));
            self.work.sensors.clear();
            self.work.sensors.extend(sensors.map(|index| index as u32));
        }
    }

    /// Whether there is no sensor to enter or to leave.
    pub(super) fn is_empty(&self) -> bool {
        self.work.sensors.is_empty() && self.inside.is_empty()
    }

    /// Finds the crossings of a step whose bodies have not yet been moved to its end, and brings `inside` up to date.
    pub(super) fn find_crossings(
        &mut self,
        step: &Step,
        bodies: &Bodies,
        neighbours: &Neighbours,
        bends: &mut [Bend],
        crossings: &mut Vec<Crossing>,
    ) {
        let (SensorWork { sensors, now, visitors, seen }, dt) = (&mut *self.work, step.environment.dt);
        bends.sort_by_key(|bend| bend.body);
        let bends_of = |body: u32| {
            let rest = &bends[bends.partition_point(|bend| bend.body < body)..];
            &rest[..rest.partition_point(|bend| bend.body == body)]
        };
        now.clear();
        seen.clear();
        seen.resize(self.inside.len(), false);
        for &sensor in sensors.iter() {
            let properties = &bodies.properties[sensor as usize];
            visitors.clear();
            for path in bends_of(sensor).iter().map(|bend| &bend.before).chain([&bodies.path[sensor as usize]]) {
                neighbours.search(step.executor.simd, &swept_disc(properties, path, 0.0, dt), visitors);
            }
            visitors.retain(|&body| {
                let visitor = &bodies.properties[body as usize];
                !visitor.is(Flags::SENSOR) && properties.shares_layers(visitor)
            });
            visitors.sort_unstable();
            visitors.dedup();
            for &body in visitors.iter() {
                let indices = [sensor as usize, body as usize];
                let pair = (bodies.id(indices[0]), bodies.id(indices[1]));
                let was_inside = self.inside.binary_search(&pair).inspect(|&place| seen[place] = true).is_ok();
                let tell = |entered, time, point| crossings.push(Crossing { time, bodies: pair, entered, point });
                if trace(bodies, indices, [bends_of(sensor), bends_of(body)], was_inside, dt, tell) {
                    now.push(pair);
                }
            }
        }
        for (&pair, _) in self.inside.iter().zip(seen.iter()).filter(|(_, seen)| !**seen) {
            let point = bodies.index(pair.1).map_or(Vec2::ZERO, |index| bodies.previous[index].position);
            crossings.push(Crossing { time: 0.0, bodies: pair, entered: false, point });
        }
        now.sort_unstable();
        self.inside.clone_from(now);
    }
}

/// A sensor and a body, on a stretch of time in which neither path bends.
struct Stretch<'a> {
    bodies: &'a Bodies,
    indices: [usize; 2],
    paths: [Path; 2],
    end: f64,
}

impl Stretch<'_> {
    /// The least of a measure over each piece of the sensor with each of the body.
    fn least(&self, measure: impl Fn(&Piece, &Piece) -> f64) -> f64 {
        let (bodies, [sensor, body], spare_a, spare_b) = (self.bodies, self.indices, &mut None, &mut None);
        let mut least = f64::INFINITY;
        for first in 0..bodies.piece_count(sensor) {
            let first = bodies.piece(sensor, first, spare_a);
            for second in 0..bodies.piece_count(body) {
                least = least.min(measure(first, bodies.piece(body, second, spare_b)));
            }
        }
        least
    }

    /// Positive only when clearly outside.
    fn distance(&self, time: f64) -> f64 {
        let [at_sensor, at_body] = self.paths.map(|path| path.transform_at(time));
        self.least(|sensor, body| clearance(sensor, &at_sensor, body, &at_body)) - SENSOR_MARGIN * self.size()
    }

    fn size(&self) -> f64 {
        self.bodies.properties[self.indices[1]].size
    }

    fn entry(&self, from: f64) -> Option<f64> {
        let touch =
            |sensor: &_, body: &_| time_of_impact(sensor, &self.paths[0], body, &self.paths[1], from, self.end, 0.0);
        Some(self.least(|sensor, body| touch(sensor, body).unwrap_or(f64::INFINITY))).filter(|time| time.is_finite())
    }

    /// Marches by as much as the depth allows, then halves the step that came out.
    fn exit(&self, from: f64) -> Option<f64> {
        let [sensor, body] = self.paths;
        let turning = |side: usize| self.paths[side].spin.abs() * self.bodies.properties[self.indices[side]].lever();
        let speed_at = |time: f64| (body.velocity_at(time) - sensor.velocity_at(time)).length();
        let speed = speed_at(from).max(speed_at(self.end)) + turning(0) + turning(1);
        let (mut inside, mut depth) = (from, -self.distance(from));
        while inside < self.end && speed > 0.0 {
            let stride = (depth.max(SENSOR_STRIDE * self.size()) / speed).max(self.end / SENSOR_PATIENCE as f64);
            let mut outside = (inside + stride).min(self.end);
            depth = -self.distance(outside);
            if depth < 0.0 {
                for _ in 0..SENSOR_HALVINGS {
                    let middle = 0.5 * (inside + outside);
                    *(if self.distance(middle) > 0.0 { &mut outside } else { &mut inside }) = middle;
                }
                return Some(outside);
            }
            inside = outside;
        }
        None
    }
}

/// Follows one body past one sensor through the step, and returns whether it ends inside.
fn trace(
    bodies: &Bodies,
    indices: [usize; 2],
    mut bends: [&[Bend]; 2],
    mut inside: bool,
    dt: f64,
    mut tell: impl FnMut(bool, f64, Vec2),
) -> bool {
    let mut time = 0.0;
    loop {
        let paths = [0, 1].map(|side| bends[side].first().map_or(bodies.path[indices[side]], |bend| bend.before));
        let next = bends.map(|bends| bends.first().map_or(f64::INFINITY, |bend| bend.time));
        let stretch = Stretch { bodies, indices, paths, end: next[0].min(next[1]).min(dt) };
        // Bodies are added, moved and resized between steps.
        if time == 0.0 && inside != (stretch.distance(0.0) <= 0.0) {
            inside = !inside;
            tell(inside, 0.0, paths[1].position);
        }
        for _ in 0..SENSOR_PATIENCE {
            let Some(crossing) = (if inside { stretch.exit(time) } else { stretch.entry(time) }) else { break };
            (inside, time) = (!inside, crossing);
            tell(inside, time, paths[1].position_at(time));
        }
        if next[0].min(next[1]) > dt {
            return inside;
        }
        time = stretch.end;
        let side = usize::from(next[1] < next[0]);
        bends[side] = &bends[side][1..];
    }
}
