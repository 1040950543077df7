//! Whether and when a pair needs an impact.

use super::Trace;
use super::queue::Due;
use super::round::{self, Grain};
use crate::Vec2;
use crate::body::{Bodies, Material, Solid};
use crate::collide::{ContactPoint, first_touch};
use crate::handover::{self, liveliness};
use crate::lanes::{Quad, Reals, Simd, SimdBase, Truths};
use crate::link::Link;
use crate::neighbours::{BallPairs, EVERY_PIECE, Pair, ShapePair};
use crate::pair::relative_speed;
use crate::ride::Ride;
use crate::support::Contacts;
use crate::tolerance::{DEEPEST, SHAPE_PREDICTION, SLACK, STRAIN, TOUCH};
use std::ops::{Add, Mul, Sub};

/// Everything that a prediction reads.
#[derive(Clone, Copy)]
pub(super) struct Forecast<'a> {
    pub bodies: &'a Bodies,
    pub contacts: &'a Contacts,
    pub corrections: &'a [Quad],
    pub traces: &'a [Trace],
    pub dt: f64,
}

/// How fast a contact point closes.
#[derive(Clone, Copy)]
pub(super) struct Closing {
    /// By the bodies' true velocities.
    pub speed: f64,
    /// By their paths, which also hold what the solver does to push overlap out.
    pub path_speed: f64,
}

impl Forecast<'_> {
    #[inline]
    pub fn grain(&self, link: &Link, size: f64) -> Grain {
        let rounding = 4.0 * f64::EPSILON * self.bodies.path[link.a as usize].position.taxicab();
        Grain { gap: TOUCH * size + rounding, speed: handover::noise(self.bodies, link, size, self.dt) }
    }

    /// Within this gap a point takes part in an impact at the instant that was predicted for it.
    #[inline]
    pub fn margin(&self, link: &Link, size: f64) -> f64 {
        let speed = |body: u32| self.bodies.path[body as usize].velocity.taxicab();
        1e-7 * size + 4.0 * self.grain(link, size).gap + 1e-9 * self.dt * (speed(link.a) + speed(link.b))
    }

    /// A body's true velocity and spin.
    pub fn motion(&self, body: usize, time: f64) -> (Vec2, f64) {
        let correction = self.corrections.get(body).map_or(0.0, |by| f64::from(by[2]));
        (self.velocities(body, Vec2::ZERO, time).0, self.bodies.path[body].spin + correction)
    }

    /// The true velocity of a point of a body, and its path's.
    #[inline(always)]
    pub fn velocities(&self, body: usize, arm: Vec2, time: f64) -> (Vec2, Vec2) {
        let path = &self.bodies.path[body];
        let along_path = path.velocity_at(time) + arm.perp() * path.spin;
        let correction = |&[x, y, spin, _]: &Quad| Vec2::new(x.into(), y.into()) + arm.perp() * f64::from(spin);
        (self.corrections.get(body).map_or(along_path, |by| along_path + correction(by)), along_path)
    }

    #[inline(always)]
    pub fn closing(&self, link: &Link, point: &ContactPoint, time: f64) -> Closing {
        let (arm_a, arm_b) = link.arms(self.bodies, point, time);
        let (a, b) = (self.velocities(link.a as usize, arm_a, time), self.velocities(link.b as usize, arm_b, time));
        Closing { speed: (a.0 - b.0).dot(point.normal), path_speed: (a.1 - b.1).dot(point.normal) }
    }

    /// Whether an approach at this speed deserves its bounce.
    #[inline(always)]
    pub fn matters(&self, link: &Link, restitution: f64, speed: f64, grain: Grain) -> bool {
        let bounce = liveliness(restitution) * (speed - grain.speed);
        bounce > handover::hold(self.bodies, link, false)
            && (bounce > handover::hold(self.bodies, link, true) || !self.contacts.contains(link))
    }

    /// Dead impacts that the body has taken in this step.
    #[inline]
    pub fn strain(&self, body: u32) -> u16 {
        if self.bodies.activity[body as usize].hits == 0 { 0 } else { self.traces[body as usize].strain }
    }

    #[inline(always)]
    fn touch(&self, link: &Link, now: f64, depth: f64, grain: Grain) -> Option<f64> {
        let bodies = self.bodies;
        if link.is_round(bodies) {
            return Some(round::first_touch(bodies, link, now, self.dt, depth, grain)).filter(|&time| time <= self.dt);
        }
        self.shapes_touch(link, now, depth)
    }

    #[inline(never)]
    fn shapes_touch(&self, link: &Link, now: f64, depth: f64) -> Option<f64> {
        let (bodies, (a, b), spare_a, spare_b) = (self.bodies, link.bodies(), &mut None, &mut None);
        let (piece_a, piece_b) = (bodies.piece_in(a, link.piece_a, spare_a), bodies.piece_in(b, link.piece_b, spare_b));
        first_touch(piece_a, &bodies.path[a], piece_b, &bodies.path[b], now, self.dt, depth)
    }

    /// The pair's next impact in this step.
    #[inline(never)]
    pub fn link(&self, link: Link, now: f64) -> Option<Due> {
        let (a, b) = (&self.bodies.solid[link.a as usize], &self.bodies.solid[link.b as usize]);
        // The same code twice: knowing that these are balls, the compiler drops most of it.
        if a.is_plain_ball() && b.is_plain_ball() { self.next_impact(link, now) } else { self.any_link(link, now) }
    }

    #[inline(never)]
    fn any_link(&self, link: Link, now: f64) -> Option<Due> {
        self.next_impact(link, now)
    }

    #[inline(always)]
    fn next_impact(&self, link: Link, now: f64) -> Option<Due> {
        let (bodies, (a, b)) = (self.bodies, link.bodies());
        let size = link.size(bodies);
        let grain = self.grain(&link, size);
        if bodies.activity[a].jam > 0.0 && self.is_calm(&link, now, size, grain) {
            return None;
        }
        let touch = self.touch(&link, now, 0.0, grain)?;
        let yields = !bodies.solid[b].is_static();
        if yields && self.strain(link.a).max(self.strain(link.b)) > STRAIN {
            return None;
        }

        let points = link.points(bodies, touch, self.margin(&link, size));
        let (mut speed, mut overlap) = (0.0, 0.0f64);
        for point in points.iter() {
            let closing = self.closing(&link, point, touch);
            if let Some(ride) = Ride::at(bodies, &link, point, touch, self.dt) {
                let lands = closing.speed > 0.5 * ride.hop_speed;
                let time = if lands { touch } else { self.touch(&link, touch, ride.hop_depth - point.gap, grain)? };
                return Some(Due::new(bodies, link, time));
            }
            if self.matters(
                &link,
                Material::between(&bodies.solid[a], &bodies.solid[b]).restitution,
                closing.speed,
                grain,
            ) {
                return Some(Due::new(bodies, link, touch));
            }
            speed = if yields { closing.speed } else { closing.path_speed }.max(speed);
            overlap = overlap.max(-point.gap);
        }
        if link.may_be_one_way(bodies) && points.iter().next().is_none() {
            return None;
        }

        // Its bounce is over. The solver will have it in the next step, and until then it may sink a little.
        let slack = if yields { SLACK * size } else { (SLACK * size).min(DEEPEST * size - overlap).max(1e-3 * size) };
        if speed * (self.dt - touch) > slack {
            return Some(Due::new(bodies, link, touch));
        }
        self.touch(&link, touch, overlap + slack, grain).map(|time| Due::new(bodies, link, time))
    }

    /// A quick test that lets through every pair of balls that touches in this step.
    #[inline(always)]
    pub fn may_meet_from_start<S: Simd>(&self, pairs: BallPairs<S>) -> Truths<S> {
        let (a, b) = (pairs.a.paths(&self.bodies.path), pairs.b.paths(&self.bodies.path));
        let between = b.position - a.position;
        let along = [between, b.velocity - a.velocity, b.acceleration - a.acceleration];
        let along = [along[0].dot(between), along[1].dot(between), along[2].dot(between)];
        let (approach, clearance) = nearest(along, pairs.reach, self.dt, Reals::<S>::abs);
        approach.simd_lt(0.0) & clearance.simd_le(0.0)
    }

    /// The same for the rest of the step. Any pair but two balls may meet.
    #[inline(always)]
    pub fn may_meet(&self, pair: &Pair, now: f64) -> bool {
        let Pair::Balls(pair) = pair else { return true };
        let (a, b) = (&self.bodies.path[pair.a as usize], &self.bodies.path[pair.b as usize]);
        let (between, velocity) = (b.position_at(now) - a.position_at(now), b.velocity_at(now) - a.velocity_at(now));
        let along = [between.dot(between), velocity.dot(between), (b.acceleration - a.acceleration).dot(between)];
        let (approach, clearance) = nearest(along, pair.reach, self.dt - now, f64::abs);
        (approach < 0.0) & (clearance <= 0.0)
    }

    /// The widest gap that the pair could close in the rest of the step.
    #[inline]
    pub fn reach(&self, pair: &ShapePair, now: f64) -> f64 {
        pair.travel(self.bodies, now, self.dt) + 1e-6 * self.bodies.solid[pair.a as usize].size
    }

    /// Whether two bodies that can both move are so well held, and so slow against each other, that no touch between them
    /// could need an impact. It spares the search for one.
    #[inline]
    fn is_calm(&self, link: &Link, now: f64, size: f64, grain: Grain) -> bool {
        let (bodies, span) = (self.bodies, self.dt - now);
        let (a, b) = (&bodies.solid[link.a as usize], &bodies.solid[link.b as usize]);
        let correction = |body: u32, solid: &Solid| {
            self.corrections
                .get(body as usize)
                .map_or(0.0, |[x, y, spin, _]| f64::from(x.abs() + y.abs()) + f64::from(spin.abs()) * solid.lever())
        };
        let bending =
            (bodies.path[link.b as usize].acceleration - bodies.path[link.a as usize].acceleration).taxicab() * span;
        let speed =
            relative_speed(bodies, link.a, link.b, now) + bending + correction(link.a, a) + correction(link.b, b);
        !b.is_static()
            && speed * span < SLACK * size
            && !self.matters(link, Material::between(a, b).restitution, speed, grain)
    }

    /// Predicts the links of a pair that `wanted` picks, and returns what that cost.
    #[inline(always)]
    pub fn pair(&self, pair: &Pair, now: f64, wanted: impl Fn(&Link) -> bool, mut out: impl FnMut(Due)) -> usize {
        let mut looked = 1;
        let mut predict = |link: Link| {
            looked += if link.is_round(self.bodies) { 1 } else { SHAPE_PREDICTION };
            if wanted(&link) {
                self.link(link, now).into_iter().for_each(&mut out);
            }
        };
        match pair {
            Pair::Balls(pair) => predict((*pair).into()),
            Pair::Shapes(pair) => {
                let reach = self.reach(pair, now);
                // One link is searched as quickly as it is measured.
                match pair.only_link(self.bodies).filter(|_| pair.piece == EVERY_PIECE) {
                    Some(link) if pair.bounding_gap(self.bodies, now) <= reach => predict(link),
                    Some(_) => {}
                    None => drop(pair.links(self.bodies, now, reach, predict)),
                }
            }
        }
        looked
    }
}

/// Two balls' distance along their present line of centres, at its least within `span`. It takes their relative position,
/// velocity and acceleration, each dotted with that position. It gives a number that is negative if they approach, and one
/// that is positive if they stay out of `reach`.
#[inline(always)]
fn nearest<T>([square, rate, pressing]: [T; 3], reach: T, span: f64, abs: impl Fn(T) -> T) -> (T, T)
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Mul<f64, Output = T>,
{
    let approach = (rate - abs(rate) + (pressing - abs(pressing)) * (0.5 * span)) * (0.5 * span);
    let (least, reach) = (square + approach, reach * (1.0 + 1e-6));
    (approach, least * abs(least) - reach * reach * square)
}
