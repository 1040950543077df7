//! The geometry of a closed skin, from the centres of its beads.

use crate::Vec2;
use crate::math::{Rotation, Transform};

/// Points that go round from +x toward +y.
#[derive(Clone, Copy)]
pub(crate) struct Ring<'a>(pub &'a [Vec2]);

impl Ring<'_> {
    /// For each point, the gradient of the area: outward, and as long as its share of the outline.
    pub fn faces(self) -> impl Iterator<Item = Vec2> {
        let around = |by: usize| self.0.iter().cycle().skip(by).take(self.0.len());
        around(self.0.len() - 1).zip(around(1)).map(|(&before, &after)| (before - after).perp() * 0.5)
    }

    /// It is negative if the ring is inside out.
    pub fn area(self) -> f64 {
        0.5 * self.0.iter().zip(self.faces()).map(|(&point, face)| face.dot(point - self.0[0])).sum::<f64>()
    }

    /// The place and the turn that lay a shape over the ring with the least sum of squared errors.
    pub fn fit(self, shape: &[Vec2]) -> Transform {
        let middle = Vec2::mean(self.0);
        let turns =
            shape.iter().zip(self.0).map(|(own, &point)| Vec2::new(own.dot(point - middle), own.cross(point - middle)));
        let turn = turns.fold(Vec2::ZERO, |sum, turn| sum + turn).normalized();
        let rotation = turn.map_or(Rotation::IDENTITY, |turn| Rotation { cos: turn.x, sin: turn.y });
        Transform { position: middle - rotation.apply(Vec2::mean(shape)), rotation }
    }
}
