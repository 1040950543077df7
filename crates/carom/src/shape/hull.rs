//! Outlines that are made for the user: regular polygons and convex hulls.

use std::f64::consts::TAU;

use crate::Vec2;
use crate::limits::{MAX_MAGNITUDE, MAX_POLYGON_POINTS};
use crate::math::{in_order, sort_by_number, then};

/// With too many sides it has one more than a polygon may, and is refused like any other.
pub(super) fn regular_polygon(sides: usize, radius: f64) -> impl Iterator<Item = Vec2> {
    let corners = 0..sides.min(MAX_POLYGON_POINTS + 1);
    corners.map(move |corner| Vec2::from_angle(TAU * corner as f64 / sides as f64) * radius)
}

pub(super) fn convex_hull(points: Vec<Vec2>) -> Vec<Vec2> {
    // A number that no shape may have is kept, for the polygon's check to report.
    if let Some(&bad) = points.iter().find(|point| !(point.x.abs() <= MAX_MAGNITUDE && point.y.abs() <= MAX_MAGNITUDE))
    {
        return vec![bad];
    }
    monotone_chain(points)
}

/// Andrew's method: along the points from left to right and back, dropping each corner that turns the wrong way.
pub(super) fn monotone_chain(mut points: Vec<Vec2>) -> Vec<Vec2> {
    sort_by_number(&mut points, |point| then(in_order(point.x + 0.0), in_order(point.y)));
    let mut hull: Vec<Vec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if (b - a).cross(point - b) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        // It is the first of the other half.
        hull.pop();
        points.reverse();
    }
    hull
}
