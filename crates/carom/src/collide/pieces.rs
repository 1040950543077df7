//! Any two pieces, standing still: their manifold, and the distance between them.

use super::convex::Closest;
use super::exposed::{CornerBuffer, PlacedPiece};
use super::manifold::Manifold;
use super::{arc, exposed, wall};
use crate::Vec2;
use crate::math::Transform;
use crate::shape::{Kind, Piece};

/// The points, at most two, where the pieces are no more than `margin` apart. Seams give none.
#[inline(always)]
pub(crate) fn manifold(a: &Piece, at_a: &Transform, b: &Piece, at_b: &Transform, margin: f64) -> Manifold {
    if goes_second(a, b) {
        local_manifold(b, a, &at_b.relative(at_a), margin).placed(at_b).flipped()
    } else {
        local_manifold(a, b, &at_a.relative(at_b), margin).placed(at_a)
    }
}

/// A lower bound of the distance between the pieces, negative if they overlap. It ignores seams.
#[inline]
pub(crate) fn clearance(a: &Piece, at_a: &Transform, b: &Piece, at_b: &Transform) -> f64 {
    clearance_within(a, at_a, b, at_b, f64::INFINITY)
}

/// The same, but quicker and looser where it is over `margin`.
#[inline]
pub(crate) fn clearance_within(a: &Piece, at_a: &Transform, b: &Piece, at_b: &Transform, margin: f64) -> f64 {
    let (a, b, at) = if goes_second(a, b) { (b, a, at_b.relative(at_a)) } else { (a, b, at_a.relative(at_b)) };
    if a.kind == Kind::HalfPlane {
        return wall::manifold(a, b, &at, f64::INFINITY).least_gap();
    }
    let mut buffer = CornerBuffer::default();
    let other = buffer.place(b, &at);
    match a.as_arc() {
        Some(arc) => arc::clearance(&arc, b, &other),
        None => Closest::new(&a.hull(), &other.hull, margin).gap,
    }
}

/// A quick lower bound of a point's distance from a piece: for a polygon, its height over the face that it is most in front of.
#[inline]
pub(crate) fn rough_distance(piece: &Piece, point: Vec2) -> f64 {
    let hull = piece.hull();
    if hull.corners.len() < 3 {
        return piece.distance(point);
    }
    let heights = hull.corners.iter().map(|corner| corner.normal.dot(point - corner.point));
    heights.fold(f64::NEG_INFINITY, |most, height| if height > most { height } else { most }) - hull.radius
}

/// The first piece lends its frame. It is a half plane if there is one, then the larger arc, then the convex piece
/// with more corners, which leaves fewer to move.
#[inline]
pub(super) fn goes_second(a: &Piece, b: &Piece) -> bool {
    match (a.kind, b.kind) {
        (Kind::Convex, Kind::Convex) => a.corners().len() < b.corners().len(),
        (Kind::Arc { .. }, Kind::Arc { .. }) => a.hull().radius < b.hull().radius,
        (Kind::HalfPlane, _) | (_, Kind::Convex) => false,
        _ => true,
    }
}

/// For pieces in the order of [`goes_second`], with `b` placed `at` in the frame of `a`.
#[inline]
pub(super) fn local_manifold(a: &Piece, b: &Piece, at: &Transform, margin: f64) -> Manifold {
    if a.kind == Kind::HalfPlane {
        return wall::manifold(a, b, at, margin);
    }
    let mut buffer = CornerBuffer::default();
    let other = buffer.place(b, at);
    match a.as_arc() {
        Some(arc) => arc::manifold(&arc, a.seams(), b, &other, margin),
        None => exposed::manifold(&PlacedPiece::new(a), &other, margin),
    }
}
