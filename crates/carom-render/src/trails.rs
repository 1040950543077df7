//! Where the moving bodies have been.

use std::collections::VecDeque;

use carom::{BodyId, BodyRef, BodyType, EventType, Vec2, World};
use kurbo::Point;

use crate::camera::Camera;
use crate::color::Color;
use crate::drawing::{Drawing, polyline};
use crate::outline::shown_center;

/// Together these bound the memory and the time that trails take. A larger crowd has trails on an even selection of
/// its bodies, and a longer trail skips steps.
const MOST_TRAILS: usize = 1000;
const MOST_POINTS: usize = 100_000;

/// A trail fades in this many stretches.
const BANDS: usize = 16;

pub struct Trails {
    seconds: f64,
    /// The least time between two samples.
    interval: f64,
    last_sample: f64,
    /// In the order of their ids.
    trails: Vec<Trail>,
}

struct Trail {
    body: BodyId,
    /// Instants, and where the centre of mass was then.
    points: VecDeque<(f64, Vec2)>,
}

impl Trails {
    pub fn new(world: &World, seconds: f64) -> Trails {
        let moving =
            || world.bodies().filter(|body| body.body_type() == BodyType::Dynamic && body.visible() && body.enabled());
        let every = moving().count().div_ceil(MOST_TRAILS).max(1);
        let start = |body: BodyRef| Trail { body: body.id(), points: [(world.time(), body.center_of_mass())].into() };
        let mut trails: Vec<Trail> = moving().step_by(every).map(start).collect();
        trails.sort_by_key(|trail| trail.body);
        let interval = seconds * trails.len() as f64 / MOST_POINTS as f64;
        Trails { seconds, interval, last_sample: world.time(), trails }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Call after each `step` or `advance`.
    pub fn record(&mut self, world: &World) {
        if world.time() <= self.last_sample + self.interval {
            return;
        }
        self.last_sample = world.time();
        self.record_bounces(world);
        for trail in &mut self.trails {
            trail.points.extend(world.body(trail.body).map(|body| (world.time(), body.center_of_mass())));
            while trail.points.get(1).is_some_and(|&(time, _)| time < world.time() - self.seconds) {
                trail.points.pop_front();
            }
        }
    }

    /// Bounces happen between steps, and a trail through the steps alone would cut their corners.
    fn record_bounces(&mut self, world: &World) {
        const MOST_A_STEP: usize = 3;
        for event in world.events().iter().filter(|event| event.event_type == EventType::Hit) {
            for (id, side) in [(Some(event.a), -1.0), (event.b, 1.0)] {
                if let Some(id) = id
                    && let Ok(index) = self.trails.binary_search_by_key(&id, |trail| trail.body)
                    && let Some(radius) = world.body(id).ok().and_then(|body| body.radius())
                {
                    let points = &mut self.trails[index].points;
                    let crowded = |&(time, _): &(f64, Vec2)| time > world.time() - world.dt();
                    if !points.iter().nth_back(MOST_A_STEP - 1).is_some_and(crowded) {
                        points.push_back((event.time, event.point + event.normal * (side * radius)));
                    }
                }
            }
        }
    }

    /// Draws each trail up to where its body is shown. `look` gives a body's colour and its radius in pixels.
    pub fn draw(&self, world: &World, camera: &Camera, look: impl Fn(&BodyRef) -> (Color, f64), drawing: &mut Drawing) {
        // Bodies are shown somewhere within the last step, and a trail must not run ahead of them.
        let latest = world.time() - 0.999 * world.dt();
        for trail in &self.trails {
            let Ok(body) = world.body(trail.body) else { continue };
            let past = trail.points.iter().take_while(|&&(time, _)| time <= latest).map(|&(_, at)| at);
            let points: Vec<Point> = past.chain([shown_center(&body)]).map(|at| camera.pixel(at)).collect();
            let bands = BANDS.min(points.len() - 1);
            let start_of = |band: usize| band * (points.len() - 1) / bands;
            if points.iter().all(|point| point.distance(points[0]) < 1.0) {
                continue;
            }
            let (color, radius) = look(&body);
            let widest = (0.5 * radius).clamp(0.8 * camera.pen(), 3.0 * camera.pen());
            for band in 0..bands {
                let freshness = (band + 1) as f64 / bands as f64;
                let path = polyline(points[start_of(band)..=start_of(band + 1)].iter().copied());
                let width = widest * (0.45 + 0.55 * freshness);
                drawing.path(path, Color::CLEAR, color.faded(0.1 + 0.6 * freshness), width, false);
            }
        }
    }
}
