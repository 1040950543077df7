//! A shape as lines, for drawing with anything that can draw a line.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::cut::sweep_of;
use super::definition::{Geometry, Shape};
use super::mass::Moments;
use super::outline::{mitre, true_corners};
use super::polygon::{bounds, corners};
use crate::math::Transform;
use crate::tolerance::FINEST;
use crate::{Pose, Vec2};

/// A whole circle is drawn with at least this many lines, and at most this many.
const LINES_IN_A_CIRCLE: [f64; 2] = [8.0, 1024.0];

/// Straight lines from each point to the next, along the edge of a shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The place of the shape among its body's [`shapes`](crate::BodyRef::shapes). A polygon has one more outline for each hole.
    pub shape: u32,
    /// In the world.
    pub points: Vec<Vec2>,
    /// Whether the last point is joined to the first.
    pub closed: bool,
}

impl Outline {
    /// The two ends of each line.
    pub fn lines(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let closing = self.points.first().filter(|_| self.closed);
        self.points.iter().zip(self.points.iter().skip(1).chain(closing)).map(|(&from, &to)| [from, to])
    }
}

/// The outlines of a checked shape on a body. No line is further than `tolerance` from a curve.
pub(crate) fn outlines(shape: &Shape, number: u32, body: Pose, tolerance: f64) -> Vec<Outline> {
    let circle = |center, radius, from, sweep| arc(center, radius, [from, sweep], tolerance);
    let ring = |radius: f64| Vec::from_iter(circle(Vec2::ZERO, radius, 0.0, TAU).skip(1));
    let (runs, closed) = match *shape.geometry() {
        Geometry::Circle { radius } | Geometry::Arc { radius, span: None } => (vec![ring(radius)], true),
        Geometry::Box { size, corner_radius } => {
            let corners =
                [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| Vec2::new(x * size.x, y * size.y));
            (vec![rounded(&corners, 1.0, corner_radius, tolerance)], true)
        }
        Geometry::Capsule { a, b, radius } => {
            let side = (b - a).angle() + FRAC_PI_2;
            (vec![circle(a, radius, side, PI).chain(circle(b, radius, side + PI, PI)).collect()], true)
        }
        Geometry::Polygon { ref points, ref holes, corner_radius } => {
            let holes = holes.iter().map(|hole| rounded(hole, -1.0, corner_radius, tolerance));
            ([rounded(points, 1.0, corner_radius, tolerance)].into_iter().chain(holes).collect(), true)
        }
        Geometry::Segment { a, b } => (vec![vec![a, b]], false),
        Geometry::Arc { radius, span: Some([from, to]) } => {
            (vec![circle(Vec2::ZERO, radius, from, sweep_of(from, to)).collect()], false)
        }
        Geometry::Chain { ref points, closed } => (vec![points.clone()], closed),
    };
    let [own, body] = [shape.pose(), body].map(Transform::from);
    let placed = |run: Vec<Vec2>| run.into_iter().map(|point| body.apply(own.apply(point))).collect();
    runs.into_iter().map(|run| Outline { shape: number, points: placed(run), closed }).collect()
}

/// With both its ends. A chord of an angle `θ` is at most `r θ² / 8` from its arc.
fn arc(center: Vec2, radius: f64, [from, sweep]: [f64; 2], tolerance: f64) -> impl Iterator<Item = Vec2> {
    let in_a_circle = (TAU * (radius / (8.0 * tolerance)).sqrt()).clamp(LINES_IN_A_CIRCLE[0], LINES_IN_A_CIRCLE[1]);
    let lines = (in_a_circle * sweep / TAU).ceil().max(1.0);
    (0..=lines as usize).map(move |end| center + Vec2::from_angle(from + sweep * end as f64 / lines) * radius)
}

/// An outline, or with a `winding` of −1 a hole, with the corners rounded at which the solid is convex.
fn rounded(points: &[Vec2], winding: f64, radius: f64, tolerance: f64) -> Vec<Vec2> {
    let mut ring = true_corners(points, FINEST * bounds(points).size().taxicab());
    if Moments::polygon(&Vec::from_iter(ring.iter().map(|&point| point - ring[0]))).area * winding < 0.0 {
        ring.reverse();
    }
    let mut traced = Vec::new();
    for corner @ [before, point, after] in corners(&ring) {
        let (arriving, leaving) = (point - before, after - point);
        let turn = Vec2::new(arriving.dot(leaving), arriving.cross(leaving)).angle();
        if radius > 0.0 && turn > 0.0 {
            traced.extend(arc(mitre(corner, radius), radius, [arriving.angle() - FRAC_PI_2, turn], tolerance));
        } else {
            traced.push(point);
        }
    }
    traced
}
