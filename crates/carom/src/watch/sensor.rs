//! What enters and leaves sensors. Each body is followed along its path, bend by bend, so the fastest can't skip one.

use super::{Couple, event};
use crate::body::{Bodies, Flags};
use crate::collide::{clearance, first_touch};
use crate::impact::Bend;
use crate::lanes::Width;
use crate::math::Path;
use crate::neighbours::{Neighbours, swept_disc};
use crate::tolerance::STILL;
use crate::{Event, EventType, Vec2};

/// Steps taken in search of the way out, and crossings of one sensor on one stretch of a path.
const PATIENCE: usize = 256;

#[derive(Default)]
pub(crate) struct SensorScratch {
    /// The indices of the world's sensors.
    pub sensors: Vec<u32>,
    now: Vec<Couple>,
    visitors: Vec<u32>,
    seen: Vec<bool>,
}

/// A sensor and a body, on a stretch of time in which neither path bends.
struct Stretch<'a> {
    bodies: &'a Bodies,
    indices: [usize; 2],
    paths: [Path; 2],
    end: f64,
}

impl Stretch<'_> {
    fn least(&self, measure: impl Fn(&crate::shape::Piece, &crate::shape::Piece) -> f64) -> f64 {
        let pieces = |side: usize| {
            (0..self.bodies.piece_count(self.indices[side]))
                .map(move |piece| self.bodies.piece(self.indices[side], piece))
        };
        pieces(0)
            .flat_map(|first| pieces(1).map(move |second| (first.clone(), second)))
            .map(|(first, second)| measure(&first, &second))
            .fold(f64::INFINITY, f64::min)
    }

    /// Positive only when clearly outside, so that a body that grazes the edge doesn't flicker.
    fn distance(&self, time: f64) -> f64 {
        let [at_sensor, at_body] = self.paths.map(|path| path.transform_at(time));
        self.least(|sensor, body| clearance(sensor, &at_sensor, body, &at_body)) - STILL * self.size()
    }

    fn size(&self) -> f64 {
        self.bodies.solid[self.indices[1]].size
    }

    fn entry(&self, from: f64) -> Option<f64> {
        let touch =
            |sensor: &_, body: &_| first_touch(sensor, &self.paths[0], body, &self.paths[1], from, self.end, 0.0);
        Some(self.least(|sensor, body| touch(sensor, body).unwrap_or(f64::INFINITY))).filter(|time| time.is_finite())
    }

    /// Marches by as much as the depth allows, then halves the step that came out.
    fn exit(&self, from: f64) -> Option<f64> {
        let [sensor, body] = self.paths;
        let turning = |side: usize| self.paths[side].spin.abs() * self.bodies.solid[self.indices[side]].lever();
        let speed_at = |time: f64| (body.velocity_at(time) - sensor.velocity_at(time)).length();
        let speed = speed_at(from).max(speed_at(self.end)) + turning(0) + turning(1);
        let (mut inside, mut depth) = (from, -self.distance(from));
        while inside < self.end && speed > 0.0 {
            let stride = (depth.max(0.25 * self.size()) / speed).max(self.end / PATIENCE as f64);
            let mut outside = (inside + stride).min(self.end);
            depth = -self.distance(outside);
            if depth < 0.0 {
                for _ in 0..48 {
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
fn follow(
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
        for _ in 0..PATIENCE {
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

/// Reports the crossings of a step whose bodies have not yet been moved to its end, and brings `inside` up to date.
#[expect(clippy::too_many_arguments, reason = "a stage takes the arrays that it reads and writes")]
pub(crate) fn sense(
    inside: &mut Vec<Couple>,
    scratch: &mut SensorScratch,
    bodies: &Bodies,
    neighbours: &Neighbours,
    bends: &mut [Bend],
    lanes: Width,
    [start, dt]: [f64; 2],
    events: &mut Vec<Event>,
) {
    let SensorScratch { sensors, now, visitors, seen } = scratch;
    bends.sort_by_key(|bend| bend.body);
    let bends_of = |body: u32| {
        let rest = &bends[bends.partition_point(|bend| bend.body < body)..];
        &rest[..rest.partition_point(|bend| bend.body == body)]
    };
    now.clear();
    seen.clear();
    seen.resize(inside.len(), false);
    for &sensor in sensors.iter() {
        let solid = &bodies.solid[sensor as usize];
        visitors.clear();
        for path in bends_of(sensor).iter().map(|bend| &bend.before).chain([&bodies.path[sensor as usize]]) {
            neighbours.search(lanes, &swept_disc(solid, path, 0.0, dt), visitors);
        }
        visitors.retain(|&body| {
            !bodies.solid[body as usize].is(Flags::SENSOR) && solid.shares_layers(&bodies.solid[body as usize])
        });
        visitors.sort_unstable();
        visitors.dedup();
        for &body in visitors.iter() {
            let couple = (bodies.id(sensor as usize), bodies.id(body as usize));
            let place = inside.binary_search(&couple).inspect(|&place| seen[place] = true);
            let tell = |entered, time, point| {
                events.push(event(
                    if entered { EventType::Enter } else { EventType::Leave },
                    start + time,
                    couple,
                    point,
                ))
            };
            if follow(
                bodies,
                [sensor as usize, body as usize],
                [bends_of(sensor), bends_of(body)],
                place.is_ok(),
                dt,
                tell,
            ) {
                now.push(couple);
            }
        }
    }
    for (&couple, _) in inside.iter().zip(seen.iter()).filter(|(_, seen)| !**seen) {
        let point = bodies.index(couple.1).map_or(Vec2::ZERO, |index| bodies.previous[index].position);
        events.push(event(EventType::Leave, start, couple, point));
    }
    now.sort_unstable();
    inside.clone_from(now);
}
