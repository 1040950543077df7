//! Distances by brute force, sharing no method with the code under test.

use std::f64::consts::TAU;

use super::direction;
use crate::math::{Transform, Vec2};
use crate::shape::{Kind, Piece};

/// Within this, pieces whose cores cross are sure to be found touching.
pub const RESOLUTION: f64 = 1e-12;

/// A piece in the world: everything within `radius` of a core.
pub struct Figure {
    core: Core,
    radius: f64,
}

enum Core {
    Polygon(Vec<Vec2>),
    Arc { center: Vec2, radius: f64, from: f64, sweep: f64 },
    HalfPlane { point: Vec2, normal: Vec2 },
}

fn bearing(vector: Vec2) -> f64 {
    vector.y.atan2(vector.x)
}

fn to_segment(point: Vec2, [from, to]: [Vec2; 2]) -> f64 {
    let share = if from == to { 0.0 } else { (point - from).dot(to - from) / (to - from).length_squared() };
    (point - from - (to - from) * share.clamp(0.0, 1.0)).length()
}

fn sides(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..points.len()).map(|index| [points[index], points[(index + 1) % points.len()]])
}

/// The least value on 0 to 1: sampled, then narrowed around every dip.
fn least(samples: usize, function: impl Fn(f64) -> f64) -> f64 {
    let place = |index: usize| index.min(samples) as f64 / samples as f64;
    let values: Vec<f64> = (0..=samples).map(|index| function(place(index))).collect();
    let is_dip = |&index: &usize| {
        (index == 0 || values[index] < values[index - 1]) && values[index] <= values[(index + 1).min(samples)]
    };
    let narrowed = |index: usize| {
        let (mut low, mut high) = (place(index.saturating_sub(1)), place(index + 1));
        for _ in 0..85 {
            let (left, right) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
            if function(left) < function(right) { high = right } else { low = left }
        }
        function(low).min(values[index])
    };
    (0..=samples).filter(is_dip).map(narrowed).fold(f64::INFINITY, f64::min)
}

impl Figure {
    pub fn new(piece: &Piece, at: &Transform) -> Figure {
        let points: Vec<Vec2> = piece.corners().iter().map(|corner| at.apply(corner.point)).collect();
        let (center, radius) = (at.apply(piece.center()), piece.hull().radius);
        let core = match (piece.kind, &points[..]) {
            (Kind::Convex, _) => return Figure { core: Core::Polygon(points), radius },
            (Kind::HalfPlane, _) => {
                Core::HalfPlane { point: center, normal: at.rotation.apply(piece.corners()[0].normal) }
            }
            (_, &[start, end]) => {
                let from = bearing(start - center);
                Core::Arc { center, radius, from, sweep: (bearing(end - center) - from).rem_euclid(TAU) }
            }
            _ => Core::Arc { center, radius, from: 0.0, sweep: TAU },
        };
        Figure { core, radius: 0.0 }
    }

    /// At most 0 inside.
    pub fn distance_to_point(&self, point: Vec2) -> f64 {
        let to_core = match self.core {
            Core::Polygon(ref points) => {
                let inside = points.len() > 2 && sides(points).all(|[from, to]| (to - from).cross(point - from) > 0.0);
                let to_sides = sides(points).map(|side| to_segment(point, side)).fold(f64::INFINITY, f64::min);
                if inside { -to_sides } else { to_sides }
            }
            Core::Arc { center, radius, from, sweep } => {
                let nearest = from + (bearing(point - center) - from).rem_euclid(TAU).min(sweep);
                let to_angle = |angle: f64| (center + direction(angle) * radius - point).length();
                to_angle(nearest).min(to_angle(from))
            }
            Core::HalfPlane { point: surface, normal } => normal.dot(point - surface),
        };
        to_core - self.radius
    }

    /// At most `RESOLUTION` if they overlap. A half plane must be `other`.
    pub fn distance(&self, other: &Figure) -> f64 {
        match (&self.core, &other.core) {
            (&Core::Arc { center, radius, from, sweep }, _) => {
                least(400, |share| other.distance_to_point(center + direction(from + share * sweep) * radius))
            }
            (_, Core::Arc { .. }) => other.distance(self),
            (Core::Polygon(points), core) => {
                let corners_of = |points: &[Vec2], to: &Figure| {
                    points.iter().map(|&point| to.distance_to_point(point)).fold(f64::INFINITY, f64::min)
                };
                let near = corners_of(points, other) - self.radius;
                let Core::Polygon(others) = core else { return near };
                let splits =
                    |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).cross(c - a) * (b - a).cross(d - a) < -1e-24;
                let crossed = sides(points).any(|a| sides(others).any(|b| splits(a, b) && splits(b, a)));
                let near = near.min(corners_of(others, self) - other.radius);
                if crossed { near.min(-self.radius - other.radius) } else { near }
            }
            (Core::HalfPlane { .. }, _) => unreachable!("a half plane is only ever second"),
        }
    }

    /// How far a convex figure reaches in a direction.
    pub fn reach(&self, direction: Vec2) -> f64 {
        let Core::Polygon(points) = &self.core else { unreachable!("only convex pieces have a reach") };
        points.iter().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, f64::max) + self.radius
    }

    /// The least move that parts two convex figures.
    pub fn overlap(&self, other: &Figure) -> f64 {
        least(2000, |share| self.reach(direction(share * TAU)) + other.reach(-direction(share * TAU)))
    }
}
