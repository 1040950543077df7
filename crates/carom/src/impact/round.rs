//! When a ball meets a ball or a wall.
//!
//! With `d`, `u` and `A` the position, velocity and acceleration of one centre as seen from the other, two balls touch
//! when `|d + u t + A t² / 2| = R`. Under the same gravity `A = 0` and that is a quadratic. Otherwise it is a quartic,
//! whose first root is approached from below: the distance is never less than its part along the present normal, and
//! that part is a parabola. Each round squares the error.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::link::Link;
use crate::math::time_to_close;

/// A graze is approached only by halves, and needs about as many rounds as a number has bits.
const ROUNDS: usize = 64;

/// What counts as touching and as approaching.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    pub gap: f64,
    pub speed: f64,
}

/// The first instant from `now` on at which a [round](Link::is_round) pair overlaps by `depth`, and is closing. It may be
/// after `end`, or infinite.
#[inline]
pub(super) fn first_touch(bodies: &Bodies, link: &Link, now: f64, end: f64, depth: f64, grain: Grain) -> f64 {
    let (a, b) = link.bodies();
    let (path_a, path_b) = (&bodies.path[a], &bodies.path[b]);
    let between = path_b.position_at(now) - path_a.position_at(now);
    let velocity = path_b.velocity_at(now) - path_a.velocity_at(now);
    let acceleration = path_b.acceleration - path_a.acceleration;
    let reach = bodies.solid[a].radius + bodies.solid[b].radius - depth;
    now + if bodies.solid[b].is(Flags::WALL) {
        let normal = -Bodies::wall_normal(b);
        let (gap, rate) = (between.dot(normal) - reach, velocity.dot(normal));
        let pressing = acceleration.dot(normal);
        match gap <= grain.gap {
            true if rate < -grain.speed => 0.0,
            true if rate <= grain.speed && pressing * (end - now) >= -grain.speed => f64::INFINITY,
            true => time_to_close(0.0, rate, pressing),
            false => time_to_close(gap, rate, pressing),
        }
    } else if acceleration == Vec2::ZERO {
        straight(between, velocity, reach, grain)
    } else {
        curved(between, velocity, acceleration, reach, end - now, grain)
    }
}

#[inline]
fn straight(between: Vec2, velocity: Vec2, reach: f64, grain: Grain) -> f64 {
    let (approach, excess) = (-between.dot(velocity), between.length_squared() - reach * reach);
    // By Lagrange's identity, which unlike `b² − 4ac` stays exact for a small ball from far away.
    let miss = between.cross(velocity);
    let discriminant = velocity.length_squared() * reach * reach - miss * miss;
    if approach <= grain.speed * reach {
        f64::INFINITY
    } else if excess <= 2.0 * reach * grain.gap {
        0.0
    } else if discriminant > 0.0 {
        excess / (approach + discriminant.sqrt())
    } else {
        f64::INFINITY
    }
}

fn curved(between: Vec2, velocity: Vec2, acceleration: Vec2, reach: f64, span: f64, grain: Grain) -> f64 {
    let mut time = 0.0;
    for _ in 0..ROUNDS {
        let (between, velocity) =
            (between + (velocity + acceleration * (0.5 * time)) * time, velocity + acceleration * time);
        let distance = between.length();
        if distance == 0.0 {
            return f64::INFINITY;
        }
        let (gap, rate, pressing) =
            (distance - reach, velocity.dot(between) / distance, acceleration.dot(between) / distance);
        if gap <= grain.gap && rate < -grain.speed {
            return time;
        }
        // A pair that touches without closing is followed a hair deeper, to see whether it is pressed in or slides off.
        time += time_to_close(if gap <= grain.gap { grain.gap } else { gap }, rate, pressing);
        if time > span {
            return f64::INFINITY;
        }
    }
    time
}
