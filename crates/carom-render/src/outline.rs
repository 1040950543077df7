//! The engine's shapes as things to draw.

use std::f64::consts::{PI, TAU};

use carom::{BodyRef, Geometry, Pose, Shape};
use kurbo::{Affine, Arc, BezPath, Point, Rect, Shape as _, Vec2};

use crate::camera::point;
use crate::color::Color;
use crate::drawing::{Block, TOLERANCE, polyline};

/// A shape, placed and not yet coloured.
pub enum Outline {
    Block(Block),
    /// A closed path with an inside.
    Area(BezPath),
    /// Shapes with no thickness.
    Segment(Point, Point),
    Curve(BezPath),
}

/// From a body's or a shape's own frame to the one that its pose is given in.
pub fn frame(pose: Pose) -> Affine {
    Affine::rotate(pose.angle).then_translate(point(pose.position).to_vec2())
}

/// Places `shape` with `body`, which may turn, mirror and move it, and enlarges it by `scale`.
pub fn outline(shape: &Shape, body: Affine, scale: f64) -> Outline {
    let place = body * frame(shape.pose());
    let [cos, sin, ..] = place.as_coeffs().map(|coefficient| coefficient / scale);
    let at = |local: &carom::Vec2| place * point(*local);
    let center = place * Point::ZERO;
    match shape.geometry() {
        Geometry::Circle { radius, .. } => Outline::Block(Block::disc(center, radius * scale, Color::CLEAR)),
        Geometry::Box { size, corner_radius, .. } => {
            let half = Vec2::new(size.x, size.y) * (scale / 2.0);
            Outline::Block(Block::new(center, Vec2::new(cos, sin), half, corner_radius * scale, Color::CLEAR))
        }
        Geometry::Capsule { a, b, radius, .. } => {
            Outline::Block(Block::capsule(at(a), at(b), radius * scale, Color::CLEAR))
        }
        Geometry::Polygon { points, holes, corner_radius, .. } => {
            let ring = |points: &[carom::Vec2], is_hole| {
                polygon(points.iter().map(at).collect(), corner_radius * scale, is_hole)
            };
            let mut path = ring(points, false);
            let winding = path.area().signum();
            // A hole that winds the other way is left empty.
            for hole in holes.iter().map(|hole| ring(hole, true)) {
                path.extend(if hole.area().signum() == winding { hole.reverse_subpaths() } else { hole });
            }
            Outline::Area(path)
        }
        Geometry::Segment { a, b, .. } => Outline::Segment(at(a), at(b)),
        Geometry::Arc { radius, span, .. } => {
            let [from, to] = span.unwrap_or([0.0, TAU]);
            let sweep = if to >= from { (to - from).min(TAU) } else { (to - from).rem_euclid(TAU) };
            let arc = Arc::new(Point::ZERO, Vec2::splat(*radius), from, sweep, 0.0);
            Outline::Curve(place * arc.to_path(tolerance(*radius, scale)))
        }
        Geometry::Chain { points, closed, .. } => {
            let mut path = polyline(points.iter().map(at));
            if *closed {
                path.close_path();
            }
            Outline::Curve(path)
        }
        // A kind of shape that is newer than this program shows as a dot.
        _ => Outline::Segment(center, center),
    }
}

/// How far an arc of `radius` may be from the true one, where a unit is `scale` pixels. Bounded by the radius on both
/// sides, so that a tiny arc stays round and a vast one has a bounded number of pieces.
fn tolerance(radius: f64, scale: f64) -> f64 {
    (TOLERANCE / scale).min(radius * 1e-3).max(radius * 1e-12)
}

/// The box around a body at `pose`, in the world.
pub fn bounds(body: &BodyRef, pose: Pose) -> Rect {
    let shapes = body.shapes();
    let boxes = shapes.iter().map(|shape| match outline(shape, frame(pose), 1.0) {
        Outline::Block(block) => block.bounds(),
        Outline::Segment(a, b) => Rect::from_points(a, b),
        Outline::Area(path) | Outline::Curve(path) => path.bounding_box(),
    });
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}

/// Where a body's centre of mass is drawn.
pub fn shown_center(body: &BodyRef) -> carom::Vec2 {
    let shown = body.interpolated_pose();
    Pose::new(shown.position, shown.angle - body.angle()).transform(body.center_of_mass() - body.position())
}

/// A ring of a polygon whose convex corners are rounded from the inside.
fn polygon(mut points: Vec<Point>, radius: f64, is_hole: bool) -> BezPath {
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let around = |points: &[Point], i: usize| {
        let count = points.len();
        (points[i] - points[(i + count - 1) % count], points[(i + 1) % count] - points[i])
    };
    // A point in the middle of a side must not limit the corners at its ends.
    let turn = |(before, after): (Vec2, Vec2)| before.cross(after).atan2(before.dot(after));
    let points: Vec<Point> =
        (0..points.len()).filter(|&i| turn(around(&points, i)).abs() > 1e-9).map(|i| points[i]).collect();
    let turns: Vec<f64> = (0..points.len()).map(|i| turn(around(&points, i))).collect();
    let winding = turns.iter().sum::<f64>().signum() * if is_hole { -1.0 } else { 1.0 };
    // How far along each side a corner's arc begins, for a radius of 1.
    let setback = |i: usize| (winding * turns[i % points.len()] / 2.0).tan().max(0.0);

    let mut path = BezPath::new();
    for (i, &corner) in points.iter().enumerate() {
        let (before, after) = around(&points, i);
        let fits = |side: Vec2, other: usize| side.length() / (setback(i) + setback(other));
        let radius = radius.min(fits(before, i + points.len() - 1)).min(fits(after, i + 1));
        let start = corner - before.normalize() * radius * setback(i);
        if i == 0 {
            path.move_to(start)
        } else {
            path.line_to(start)
        }
        if radius * setback(i) > 0.0 {
            let inward = before.normalize().turn_90() * winding;
            let arc = Arc::new(start + inward * radius, Vec2::splat(radius), inward.angle() + PI, turns[i], 0.0);
            path.extend(arc.append_iter(tolerance(radius, 1.0)));
        }
    }
    if !points.is_empty() {
        path.close_path();
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_takes_the_same_area_from_each_convex_corner_in_either_winding() {
        // An L with five convex corners, a repeated point, and a point in the middle of a side.
        let mut points =
            [(0., 0.), (1., 0.), (40., 0.), (40., 20.), (40., 20.), (20., 20.), (20., 40.), (0., 40.)].map(Point::from);
        let expected = 1200.0 - 5.0 * (1.0 - PI / 4.0) * 36.0;
        for _ in 0..2 {
            let area = polygon(points.to_vec(), 6.0, false).area().abs();
            assert!((area - expected).abs() < 0.1, "{area} for {expected}");
            points.reverse();
        }
    }
}
