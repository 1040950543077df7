//! The narrowest gap that a set of pieces fits through: the least width of their convex hull.

use std::f64::consts::TAU;

use super::hull::monotone_chain;
use super::piece::{Kind, Piece};
use crate::Vec2;
use crate::math::Rotation;
use crate::tolerance::{WIDTH_DIRECTIONS, WIDTH_ROUNDING};

pub(super) fn least_width(pieces: &[Piece]) -> f64 {
    if let [piece @ Piece { kind: Kind::Convex, .. }] = pieces {
        return piece.hull().width();
    }
    let directions: [Vec2; WIDTH_DIRECTIONS] = std::array::from_fn(|index| {
        Rotation::new(TAU * index as f64 / WIDTH_DIRECTIONS as f64).apply(Vec2::new(1.0, 0.0))
    });
    let mut points = Vec::new();
    for piece in pieces {
        let hull = piece.hull();
        points.extend(hull.corners.iter().map(|corner| corner.point));
        if let Some(arc) = piece.as_arc() {
            points.extend(directions.iter().filter(|&&way| arc.spans(way)).map(|&way| arc.center + way * arc.radius));
        } else if hull.radius > 0.0 {
            for way in directions {
                let furthest = hull.corners.iter().max_by(|a, b| a.point.dot(way).total_cmp(&b.point.dot(way)));
                points.extend(furthest.map(|corner| corner.point + way * hull.radius));
            }
        }
    }
    calipers(&monotone_chain(points))
}

/// The point furthest from a side moves on around the hull as the side does.
fn calipers(hull: &[Vec2]) -> f64 {
    if hull.len() < 3 {
        return 0.0;
    }
    let point = |index: usize| hull[index % hull.len()];
    let (mut furthest, mut width) = (0, f64::INFINITY);
    for side in 0..hull.len() {
        let along = point(side + 1) - point(side);
        let height = |index: usize| along.cross(point(index) - point(side));
        furthest = furthest.max(side + 2);
        while furthest < side + hull.len() - 1
            && height(furthest + 1) >= height(furthest) - WIDTH_ROUNDING * along.dot(along)
        {
            furthest += 1;
        }
        width = width.min(height(furthest) / along.length());
    }
    width
}
