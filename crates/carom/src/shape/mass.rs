//! The area of a uniform plate and its moments about the origin:
//!
//! ```text
//! area = ∫ dA        first = ∫ x dA        second = ∫ |x|² dA
//! ```
//!
//! Moments add and subtract like the regions themselves, so a rounded outline is a polygon less its corners.

use std::f64::consts::PI;
use std::ops::{Add, Sub};

use super::polygon::corners;
use crate::Vec2;
use crate::math::Transform;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub area: f64,
    pub first: Vec2,
    pub second: f64,
}

impl Moments {
    pub fn disc(radius: f64) -> Moments {
        let area = PI * radius * radius;
        Moments { area, first: Vec2::ZERO, second: 0.5 * area * radius * radius }
    }

    /// Two half discs on the ends of a rectangle, centred on the origin.
    pub fn capsule(length: f64, radius: f64) -> Moments {
        let (ends, middle) = (Moments::disc(radius), 2.0 * radius * length);
        let ends_moved_out = ends.area * length * (0.25 * length + 4.0 * radius / (3.0 * PI));
        let second = ends.second + ends_moved_out + middle * (length * length + 4.0 * radius * radius) / 12.0;
        Moments { area: ends.area + middle, first: Vec2::ZERO, second }
    }

    /// A fan of triangles from the origin.
    pub fn polygon(points: &[Vec2]) -> Moments {
        corners(points).fold(Moments::default(), |sum, [_, p, q]| sum + Moments::triangle(p, q))
    }

    /// Its third corner is the origin.
    pub fn triangle(p: Vec2, q: Vec2) -> Moments {
        let area = 0.5 * p.cross(q);
        Moments { area, first: (p + q) * (area / 3.0), second: area * (p.dot(p) + p.dot(q) + q.dot(q)) / 6.0 }
    }

    /// An outline whose convex corners are rounded about the matching points of `core`.
    pub fn rounded(outline: &[Vec2], core: &[Vec2], radius: f64) -> Moments {
        let mut moments = Moments::polygon(outline);
        for ([before, tip, after], &center) in corners(outline).zip(core) {
            let [from, to] = [tip - before, after - tip].map(|side| -side.perp() / side.length());
            if radius > 0.0 && from.cross(to) > 0.0 {
                let kite = Moments::polygon(&[Vec2::ZERO, from * radius, tip - center, to * radius]);
                moments = moments - (kite - Moments::sector(from, to, radius)).moved(center);
            }
        }
        moments
    }

    /// The slice of a disc between two unit directions less than half a turn apart.
    fn sector(from: Vec2, to: Vec2, radius: f64) -> Moments {
        let area = 0.5 * libm::atan2(from.cross(to), from.dot(to)) * radius * radius;
        let first = (from - to).perp() * (radius * radius * radius / 3.0);
        Moments { area, first, second: 0.5 * area * radius * radius }
    }

    /// The parallel axis theorem.
    pub fn moved(self, by: Vec2) -> Moments {
        let second = self.second + 2.0 * self.first.dot(by) + self.area * by.length_squared();
        Moments { area: self.area, first: self.first + by * self.area, second }
    }

    pub fn times(self, factor: f64) -> Moments {
        Moments { area: self.area * factor, first: self.first * factor, second: self.second * factor }
    }

    pub fn placed(self, placement: &Transform) -> Moments {
        Moments { first: placement.rotation.apply(self.first), ..self }.moved(placement.position)
    }
}

impl Add for Moments {
    type Output = Moments;
    fn add(self, other: Moments) -> Moments {
        Moments { area: self.area + other.area, first: self.first + other.first, second: self.second + other.second }
    }
}

impl Sub for Moments {
    type Output = Moments;
    fn sub(self, other: Moments) -> Moments {
        Moments { area: self.area - other.area, first: self.first - other.first, second: self.second - other.second }
    }
}
