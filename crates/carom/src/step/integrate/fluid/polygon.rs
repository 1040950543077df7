//! The part of a body's piece that is inside a fluid's: its outline, cut by each of the fluid's faces in turn (Sutherland and
//! Hodgman's clipping).

use std::f64::consts::{PI, TAU};

use crate::Vec2;
use crate::math::{Rotation, Transform};
use crate::shape::{Hull, Piece};
use crate::tolerance::FLUID_SIDES;

/// What lies beyond an edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beyond {
    Fluid,
    /// More of the same body.
    Body,
    /// The edge is where the fluid ends.
    Waterline,
}

/// A corner, and the edge that starts there.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: Vec2,
    pub beyond: Beyond,
}

/// Its corners turn from +x toward +y.
#[derive(Default)]
pub(super) struct Polygon {
    pub vertices: Vec<Vertex>,
    spare: Vec<Vertex>,
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vec2)> {
        let ends = self.vertices.iter().skip(1).chain(self.vertices.first());
        self.vertices.iter().zip(ends).map(|(&from, to)| (from, to.point))
    }

    /// Becomes a piece's outline. What is round is drawn with short sides that keep its area.
    pub fn trace(&mut self, piece: &Piece, at: &Transform) {
        self.vertices.clear();
        if let Some(arc) = piece.as_arc() {
            // It has no area, but two faces: out along one, and back along the other.
            let [from, to] =
                [arc.ends.first(), arc.ends.last()].map(|end| end.map_or(Vec2::new(1.0, 0.0), |end| end.normal));
            self.round(at.apply(arc.center), arc.radius, at.rotation.apply(from), sweep(from, to));
            self.vertices.extend_from_within(..);
            let half = self.vertices.len() / 2;
            return self.vertices[half..].reverse();
        }
        let Hull { corners, radius } = piece.hull();
        if let [center] = corners {
            // A circle's sides don't turn with it, or it would have a way up.
            return self.round(at.apply(center.point), radius, Vec2::new(1.0, 0.0), TAU);
        }
        for (number, (corner, before)) in corners.iter().zip(corners.iter().cycle().skip(corners.len() - 1)).enumerate()
        {
            let (point, [from, to]) =
                (at.apply(corner.point), [before.normal, corner.normal].map(|it| at.rotation.apply(it)));
            if radius > 0.0 {
                self.vertices.push(Vertex { point: point + from * radius, beyond: Beyond::Fluid });
                self.round(point, radius, from, sweep(from, to));
            }
            let is_buried = piece.seams().is_some_and(|seams| seams[number].buried);
            self.vertices.push(Vertex {
                point: point + to * radius,
                beyond: if is_buried { Beyond::Body } else { Beyond::Fluid },
            });
        }
    }

    /// Adds the corners of an arc, without its ends.
    fn round(&mut self, center: Vec2, radius: f64, from: Vec2, sweep: f64) {
        let sides = (FLUID_SIDES * sweep / TAU).round().max(1.0);
        let (angle, half) = (sweep / sides, Rotation::new(0.5 * sweep / sides));
        // Each side then cuts off as much as it takes in.
        let outer = radius * (1.0 + angle * angle / 12.0);
        let mut direction = half.apply(from);
        for _ in 0..sides as usize {
            self.vertices.push(Vertex { point: center + direction * outer, beyond: Beyond::Fluid });
            direction = half.apply(half.apply(direction));
        }
    }

    /// Keeps what is inside a convex piece. The polygon lies within `reach` of the origin.
    pub fn clip(&mut self, fluid: Hull, at: &Transform, reach: f64) {
        let origin = at.undo(Vec2::ZERO);
        let mut cut_along = |normal: Vec2| {
            let furthest =
                fluid.corners.iter().fold(f64::NEG_INFINITY, |most, it| normal.dot(it.point - origin).max(most));
            if furthest + fluid.radius < reach {
                self.cut(at.rotation.apply(normal), furthest + fluid.radius);
            }
        };
        fluid.corners.iter().filter(|_| fluid.corners.len() > 1).for_each(|corner| cut_along(corner.normal));
        // A round edge is its tangents, over just the angle that the polygon takes up.
        for corner in fluid.corners.iter().filter(|_| fluid.radius > 0.0) {
            let away = origin - corner.point;
            if away.length() + reach > fluid.radius {
                let spread = if away.length() > reach { libm::asin(reach / away.length()) } else { PI };
                let (mut normal, turn) =
                    (Vec2::from_angle(away.angle() - spread), Rotation::new(2.0 * spread / FLUID_SIDES));
                for _ in 0..=FLUID_SIDES as usize {
                    cut_along(normal);
                    normal = turn.apply(normal);
                }
            }
        }
    }

    /// Keeps the points with `normal · point ≤ most`.
    fn cut(&mut self, normal: Vec2, most: f64) {
        let mut kept = std::mem::take(&mut self.spare);
        kept.clear();
        for (from, to) in self.edges() {
            let [start, end] = [from.point, to].map(|point| normal.dot(point) - most);
            if start <= 0.0 {
                kept.push(from);
            }
            if (start <= 0.0) != (end <= 0.0) {
                let point = from.point + (to - from.point) * (start / (start - end));
                kept.push(Vertex { point, beyond: if start <= 0.0 { Beyond::Waterline } else { from.beyond } });
            }
        }
        self.spare = std::mem::replace(&mut self.vertices, kept);
    }
}

/// The angle from one unit direction to another, above nothing and up to a whole turn.
fn sweep(from: Vec2, to: Vec2) -> f64 {
    let angle = Vec2::new(from.dot(to), from.cross(to)).angle();
    if angle > 0.0 { angle } else { angle + TAU }
}
