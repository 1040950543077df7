//! The time of impact of a ball with a ball or a wall.
//!
//! With `d`, `u` and `A` the position, velocity and acceleration of one centre as seen from the other, two balls touch
//! when `|d + u t + A t² / 2| = R`. Under the same gravity `A = 0` and that is a quadratic. Otherwise it is a quartic,
//! whose first root is approached from below: the distance is never less than its part along the present normal, and
//! that part is a parabola. Each round squares the error.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::math::{time_to_close, travel};
use crate::step::contacts::ContactPair;
use crate::tolerance::GRAZE_ROUNDS;

/// What counts as touching and as approaching.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    pub gap: f64,
    pub speed: f64,
}

/// The first instant from `now` on at which a [round](ContactPair::is_round) pair overlaps by `depth`, and is closing. It may be
/// after `end`, or infinite.
#[inline]
pub(super) fn round_time_of_impact(
    bodies: &Bodies,
    pair: &ContactPair,
    now: f64,
    end: f64,
    depth: f64,
    noise: Noise,
) -> f64 {
    let (a, b) = pair.bodies();
    let (path_a, path_b) = (&bodies.path[a], &bodies.path[b]);
    let between = path_b.position_at(now) - path_a.position_at(now);
    let velocity = path_b.velocity_at(now) - path_a.velocity_at(now);
    let acceleration = path_b.acceleration - path_a.acceleration;
    let reach = bodies.properties[a].radius + bodies.properties[b].radius - depth;
    now + if bodies.properties[b].is(Flags::WALL) {
        let normal = -Bodies::wall_normal(b);
        let (gap, rate) = (between.dot(normal) - reach, velocity.dot(normal));
        let pressing = acceleration.dot(normal);
        match gap <= noise.gap {
            true if rate < -noise.speed => 0.0,
            true if rate <= noise.speed && pressing * (end - now) >= -noise.speed => f64::INFINITY,
            true => time_to_close(0.0, rate, pressing),
            false => time_to_close(gap, rate, pressing),
        }
    } else if acceleration == Vec2::ZERO {
        straight(between, velocity, reach, noise)
    } else {
        curved(between, velocity, acceleration, reach, end - now, noise)
    }
}

#[inline]
fn straight(between: Vec2, velocity: Vec2, reach: f64, noise: Noise) -> f64 {
    let (approach, excess) = (-between.dot(velocity), between.length_squared() - reach * reach);
    // By Lagrange's identity, which unlike `b² − 4ac` stays exact for a small ball from far away.
    let miss = between.cross(velocity);
    let discriminant = velocity.length_squared() * reach * reach - miss * miss;
    if approach <= noise.speed * reach {
        f64::INFINITY
    } else if excess <= 2.0 * reach * noise.gap {
        0.0
    } else if discriminant > 0.0 {
        excess / (approach + discriminant.sqrt())
    } else {
        f64::INFINITY
    }
}

fn curved(between: Vec2, velocity: Vec2, acceleration: Vec2, reach: f64, span: f64, noise: Noise) -> f64 {
    let mut time = 0.0;
    for _ in 0..GRAZE_ROUNDS {
        let (between, velocity) = (between + travel(velocity, acceleration, time), velocity + acceleration * time);
        let distance = between.length();
        if distance == 0.0 {
            return f64::INFINITY;
        }
        let (gap, rate, pressing) =
            (distance - reach, velocity.dot(between) / distance, acceleration.dot(between) / distance);
        if gap <= noise.gap && rate < -noise.speed {
            return time;
        }
        // A pair that touches without closing is followed a hair deeper, to see whether it is pressed in or slides off.
        time += time_to_close(if gap <= noise.gap { noise.gap } else { gap }, rate, pressing);
        if time > span {
            return f64::INFINITY;
        }
    }
    time
}
