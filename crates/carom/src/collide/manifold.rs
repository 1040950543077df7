//! The manifold: the points at which two pieces touch, or nearly do.

use crate::Vec2;
use crate::math::Transform;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ContactPoint {
    /// Midway between the two surfaces.
    pub position: Vec2,
    /// Of length 1, from the first piece to the second.
    pub normal: Vec2,
    /// Negative where they overlap.
    pub gap: f64,
    /// Stays the same from step to step while the same parts touch.
    pub feature: u32,
}

impl ContactPoint {
    /// From the core of the second piece, which has this `radius` around it.
    #[inline]
    pub(super) fn from_core(core: Vec2, radius: f64, normal: Vec2, gap: f64, feature: u32) -> ContactPoint {
        ContactPoint { position: core - normal * (radius + 0.5 * gap), normal, gap, feature }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Manifold {
    points: [ContactPoint; 2],
    count: usize,
}

impl Manifold {
    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..self.count]
    }

    /// Infinite if there are no points.
    pub fn least_gap(&self) -> f64 {
        self.points().iter().map(|point| point.gap).fold(f64::INFINITY, f64::min)
    }

    /// Keeps the two deepest points within `margin`.
    #[inline]
    pub(super) fn offer(&mut self, point: ContactPoint, margin: f64) {
        if point.gap > margin {
            return;
        }
        if self.count < 2 {
            self.points[self.count] = point;
            self.count += 1;
        } else {
            let shallower = &mut self.points[usize::from(self.points[1].gap > self.points[0].gap)];
            if point.gap < shallower.gap {
                *shallower = point;
            }
        }
    }

    /// With the pieces in the other order.
    #[inline]
    pub(super) fn flipped(mut self) -> Manifold {
        self.points.iter_mut().for_each(|point| point.normal = -point.normal);
        self
    }

    #[inline]
    pub(super) fn placed(mut self, at: &Transform) -> Manifold {
        for point in &mut self.points {
            point.position = at.apply(point.position);
            point.normal = at.rotation.apply(point.normal);
        }
        self
    }
}
