//! When one body enters and leaves one sensor. It is followed along its path, bend by bend, so the fastest can't skip one.

use super::outcome::Bend;
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::collide::{clearance, time_of_impact};
use crate::math::Path;
use crate::shape::Piece;
use crate::tolerance::{SENSOR_HALVINGS, SENSOR_MARGIN, SENSOR_PATIENCE, SENSOR_STRIDE};

/// A sensor, and a body that may be in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Visit {
    pub indices: [u32; 2],
    /// The sensor's shape, if that is a sensor of its own. Otherwise it is all those that are sensors as their body is.
    pub shape: Option<u32>,
}

/// The shape of a piece, if that is a sensor of its own.
pub(super) fn own_sensor(bodies: &Bodies, index: usize, piece: u32) -> Option<u32> {
    let shape = bodies.shape_of(index, piece);
    bodies.shape_properties(index, shape).is_some_and(|own| own.sensor == Some(true)).then_some(shape)
}

/// A sensor and a body, on a stretch of time in which neither path bends.
struct Stretch<'a> {
    bodies: &'a Bodies,
    indices: [usize; 2],
    shape: Option<u32>,
    paths: [Path; 2],
    end: f64,
}

impl Stretch<'_> {
    /// The least of a measure over each piece of the sensor with each that it senses of the body, and those two pieces.
    fn least(&self, measure: impl Fn(&Piece, &Piece) -> f64) -> (f64, [u32; 2]) {
        let (bodies, [sensor, body], spare_a, spare_b) = (self.bodies, self.indices, &mut None, &mut None);
        let is_varied = (bodies.properties[sensor].flags | bodies.properties[body].flags).any(Flags::VARIED);
        let mut least = (f64::INFINITY, [0; 2]);
        self.pieces_near(0, |first| {
            let piece = bodies.piece(sensor, first, spare_a);
            self.pieces_near(1, |second| {
                if !is_varied || self.senses([first, second]) {
                    let found = (measure(piece, bodies.piece(body, second, spare_b)), [first, second]);
                    least = if found < least { found } else { least };
                }
            });
        });
        least
    }

    #[inline(never)]
    fn senses(&self, pieces: [u32; 2]) -> bool {
        let [own, other] = [0, 1].map(|side| self.bodies.surface(self.indices[side], pieces[side]));
        let [sensor, body] = self.indices.map(|index| &self.bodies.properties[index]);
        let is_seen = if other.sensor {
            sensor.is(Flags::SEES_SENSORS)
        } else {
            !body.is_static() || sensor.is(Flags::SEES_STATIC)
        };
        own.sensor
            && own_sensor(self.bodies, self.indices[0], pieces[0]) == self.shape
            && is_seen
            && (own.shares_layers(&other) || body.is(Flags::WALL))
    }

    /// Visits at least the pieces of one of the two that the other comes near.
    fn pieces_near(&self, side: usize, visit: impl FnMut(u32)) {
        let (own, other) = (&self.paths[side], &self.paths[1 - side]);
        let speed =
            (other.velocity - own.velocity).taxicab() + (other.acceleration - own.acceleration).taxicab() * self.end;
        let [own_radius, radius] = [side, 1 - side].map(|side| self.bodies.properties[self.indices[side]].radius);
        let travel = (speed + own.spin.abs() * own_radius) * self.end;
        let radius =
            if self.bodies.properties[self.indices[1 - side]].is(Flags::WALL) { f64::INFINITY } else { radius };
        let center = own.transform_at(0.0).undo(other.position);
        self.bodies.pieces_near(self.indices[side], center, radius + travel + self.size(), visit);
    }

    /// Positive only when clearly outside.
    fn distance(&self, time: f64) -> f64 {
        self.nearest(time).0 - SENSOR_MARGIN * self.size()
    }

    fn nearest(&self, time: f64) -> (f64, [u32; 2]) {
        let [at_sensor, at_body] = self.paths.map(|path| path.transform_at(time));
        self.least(|sensor, body| clearance(sensor, &at_sensor, body, &at_body))
    }

    /// Which of the two comes to the other. It lends its size to the tolerances, and its place to the events.
    fn traveller(&self) -> usize {
        usize::from(!self.bodies.properties[self.indices[1]].is_static())
    }

    fn size(&self) -> f64 {
        self.bodies.properties[self.indices[self.traveller()]].size
    }

    /// Where a crossing is, and the shapes that meet if it is an entry.
    fn crossing(&self, time: f64, enters: bool) -> (Vec2, Option<[u32; 2]>) {
        let is_compound = self.indices.iter().any(|&index| self.bodies.properties[index].is(Flags::COMPOUND));
        let pieces = if enters && is_compound { self.nearest(time).1 } else { [0; 2] };
        let shapes = [0, 1].map(|side| self.bodies.shape_of(self.indices[side], pieces[side]));
        (self.paths[self.traveller()].position_at(time), enters.then_some(shapes))
    }

    fn entry(&self, from: f64) -> Option<f64> {
        let touch =
            |sensor: &_, body: &_| time_of_impact(sensor, &self.paths[0], body, &self.paths[1], from, self.end, 0.0);
        Some(self.least(|sensor, body| touch(sensor, body).unwrap_or(f64::INFINITY)).0).filter(|time| time.is_finite())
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

/// Follows one body past one sensor through the step, and returns whether it ends inside, and whether some crossings
/// were left out. `tell` is given each crossing's time, its place, and the shapes if it is an entry.
pub(super) fn trace(
    bodies: &Bodies,
    Visit { indices, shape }: Visit,
    mut bends: [&[Bend]; 2],
    mut inside: bool,
    dt: f64,
    mut tell: impl FnMut(f64, (Vec2, Option<[u32; 2]>)),
) -> (bool, bool) {
    let (indices, mut time, mut is_cut_short) = (indices.map(|index| index as usize), 0.0, false);
    loop {
        let paths = [0, 1].map(|side| bends[side].first().map_or(bodies.path[indices[side]], |bend| bend.before));
        let next = bends.map(|bends| bends.first().map_or(f64::INFINITY, |bend| bend.time));
        let stretch = Stretch { bodies, indices, shape, paths, end: next[0].min(next[1]).min(dt) };
        // Bodies are added, moved and resized between steps.
        if time == 0.0 && inside != (stretch.distance(0.0) <= 0.0) {
            inside = !inside;
            tell(0.0, stretch.crossing(0.0, inside));
        }
        for count in 1..=SENSOR_PATIENCE {
            let Some(crossing) = (if inside { stretch.exit(time) } else { stretch.entry(time) }) else { break };
            (inside, time) = (!inside, crossing);
            is_cut_short |= count == SENSOR_PATIENCE;
            tell(time, stretch.crossing(time, inside));
        }
        if next[0].min(next[1]) > dt {
            return (inside, is_cut_short);
        }
        time = stretch.end;
        let side = usize::from(next[1] < next[0]);
        bends[side] = &bends[side][1..];
    }
}
