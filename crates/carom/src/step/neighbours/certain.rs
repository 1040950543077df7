//! Which pairs the broad phase is certain to list.
//!
//! What else it lists depends on how old the discs are, which a copy of the world doesn't know. The hand-over takes only the
//! certain ones, so that history never reaches a result.

use super::disc::bounding_radius_of;
use super::sprawling::{is_sprawling_kinematic, piece_travel};
use crate::body::Bodies;
use crate::collide::ContactPoint;
use crate::step::contacts::{ContactPair, ContactPoints};

/// Whether the two bodies' straight flights come near each other. The pair has these `points`.
#[inline]
pub(crate) fn is_certain_neighbour(bodies: &Bodies, pair: &ContactPair, points: &ContactPoints, dt: f64) -> bool {
    let other = &bodies.properties[pair.b as usize];
    let is_paired_by_piece = other.is_static() || is_sprawling_kinematic(other);
    (other.is_static() || discs_meet(bodies, pair, dt))
        && (!is_paired_by_piece || flies_near_piece(bodies, pair, points, dt))
}

fn flies_near_piece(bodies: &Bodies, pair: &ContactPair, points: &ContactPoints, dt: f64) -> bool {
    let ((a, b), spare) = (pair.bodies(), &mut None);
    let (path, piece, at) = (&bodies.path[a], bodies.piece(b, pair.piece_b, spare), bodies.transform(b));
    let within = bounding_radius_of(&bodies.properties[a], path, dt) + piece_travel(bodies, b, dt);
    let passing = |point: &ContactPoint| {
        let along = (point.position - path.position).dot(path.velocity);
        (along / (path.velocity.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, dt)
    };
    [points.time, dt]
        .into_iter()
        .chain(points.iter().map(passing))
        .any(|time| piece.distance(at.undo(path.position + path.velocity * time)) <= within)
}

#[inline]
fn discs_meet(bodies: &Bodies, pair: &ContactPair, dt: f64) -> bool {
    let (a, b) = pair.bodies();
    let (path_a, path_b) = (&bodies.path[a], &bodies.path[b]);
    let (start, moved) = (path_b.position - path_a.position, (path_b.velocity - path_a.velocity) * dt);
    let nearest = if start.dot(moved) >= 0.0 {
        start
    } else {
        start + moved * (-start.dot(moved) / moved.length_squared()).min(1.0)
    };
    let within =
        bounding_radius_of(&bodies.properties[a], path_a, dt) + bounding_radius_of(&bodies.properties[b], path_b, dt);
    nearest.length_squared() <= within * within
}
