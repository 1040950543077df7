//! Axis-aligned boxes.

use super::pose::Transform;
use super::vec2::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Holds nothing, and changes nothing in a union.
    pub const EMPTY: Aabb =
        Aabb { min: Vec2::new(f64::INFINITY, f64::INFINITY), max: Vec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    #[inline]
    pub fn around(center: Vec2, radius: f64) -> Aabb {
        Aabb { min: center, max: center }.grown(radius)
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Aabb {
        Aabb { min: self.min - Vec2::new(margin, margin), max: self.max + Vec2::new(margin, margin) }
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Aabb {
        Aabb { min: self.min + by, max: self.max + by }
    }

    /// The box that holds it once it is turned and moved.
    pub fn placed(self, at: &Transform) -> Aabb {
        let corners = [self.min, self.max, Vec2::new(self.min.x, self.max.y), Vec2::new(self.max.x, self.min.y)];
        corners.into_iter().fold(Aabb::EMPTY, |all, corner| all.union(Aabb::around(at.apply(corner), 0.0)))
    }

    /// The start, the translation and the radius of a moving disc that covers it.
    pub fn as_line(self) -> (Vec2, Vec2, f64) {
        let half_width = 0.5 * self.size().x.min(self.size().y);
        let inner = self.grown(-half_width);
        (inner.min, inner.size(), std::f64::consts::SQRT_2 * half_width)
    }

    #[inline]
    pub fn union(self, other: Aabb) -> Aabb {
        // Each of these is one instruction, where `f64::min` takes several to look for a NaN.
        let (least, most) = (|a: f64, b: f64| if b < a { b } else { a }, |a: f64, b: f64| if b > a { b } else { a });
        Aabb {
            min: Vec2::new(least(self.min.x, other.min.x), least(self.min.y, other.min.y)),
            max: Vec2::new(most(self.max.x, other.max.x), most(self.max.y, other.max.y)),
        }
    }

    #[inline]
    pub fn overlaps(&self, other: &Aabb) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    /// The fractions, from 0 on, at which a line enters and leaves it. It misses if the first is the greater.
    #[inline]
    pub fn span_of(&self, origin: Vec2, translation: Vec2) -> [f64; 2] {
        let between = |low: f64, high: f64, rate: f64| match rate {
            0.0 => [if low <= 0.0 && high >= 0.0 { 0.0 } else { f64::INFINITY }, f64::MAX],
            ..0.0 => [high / rate, low / rate],
            _ => [low / rate, high / rate],
        };
        let (low, high) = (self.min - origin, self.max - origin);
        let (x, y) = (between(low.x, high.x, translation.x), between(low.y, high.y, translation.y));
        [x[0].max(y[0]).max(0.0), x[1].min(y[1])]
    }

    #[inline]
    pub fn center(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn area(&self) -> f64 {
        self.size().x * self.size().y
    }
}
