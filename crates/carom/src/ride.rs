//! A ball that runs fast round the inside of an arc.
//!
//! The solver holds a contact's normal still for a whole step, so such a ball would sink in and lose speed. Instead it
//! stays with the impacts, and follows the curve as a chain of tiny lossless hops of depth `δ`. Each lands at
//!
//! ```text
//! hop speed = √(2 δ (v² / ρ + g))
//! ```
//!
//! where `v` is its speed along the arc, `ρ` the radius of its centre's path, and `g` the acceleration that presses it
//! outward. The hops' impulses add up to the true normal force, so friction is right too.

use crate::body::{Bodies, Flags};
use crate::collide::ContactPoint;
use crate::link::Link;
use crate::tolerance::{HOP_DEPTH, RIDE_TURN};

pub(crate) struct Ride {
    pub hop_depth: f64,
    pub hop_speed: f64,
}

impl Ride {
    /// `None` unless the link is a ball that skims along an arc at this point, and that nothing else squeezes.
    #[inline]
    pub fn at(bodies: &Bodies, link: &Link, point: &ContactPoint, time: f64, dt: f64) -> Option<Ride> {
        let (ball, track) = (&bodies.solid[link.a as usize], &bodies.solid[link.b as usize]);
        let may_ride = !track.is(Flags::DYNAMIC | Flags::BALL | Flags::WALL) && ball.is(Flags::BALL);
        if may_ride { Ride::on_track(bodies, link, point, time, dt) } else { None }
    }

    fn on_track(bodies: &Bodies, link: &Link, point: &ContactPoint, time: f64, dt: f64) -> Option<Ride> {
        let (a, b) = link.bodies();
        let piece = bodies.piece(b, link.piece_b);
        let center = bodies.transform_at(b, time).apply(piece.as_arc()?.center);
        // Only the solver resists rolling.
        let resists = bodies.details(a).rolling_resistance + bodies.details(b).rolling_resistance > 0.0;
        let (ball, track) = (&bodies.path[a], &bodies.path[b]);
        let outward = ball.position_at(time) - center;
        let path_radius = outward.length();
        if resists || bodies.activity[a].jam > 0.0 || outward.dot(point.normal) <= (1.0 - 1e-6) * path_radius {
            return None;
        }
        let swing = (center - track.position_at(time)).perp() * track.spin;
        let velocity = ball.velocity_at(time) - track.velocity_at(time) - swing;
        let (speed, closing_speed) = (velocity.cross(point.normal).abs(), velocity.dot(point.normal));
        let (centripetal, pressing) =
            (speed * speed / path_radius, (ball.acceleration - track.acceleration).dot(point.normal));
        let hop_depth = (HOP_DEPTH.0 * path_radius).min(HOP_DEPTH.1 * bodies.solid[a].radius);
        let hop_speed = (2.0 * hop_depth * (centripetal + pressing).max(0.0)).sqrt();
        let is_fast = speed * dt > RIDE_TURN * path_radius && 4.0 * centripetal > pressing;
        (is_fast && closing_speed < 2.0 * hop_speed).then_some(Ride { hop_depth, hop_speed })
    }
}
