//! The geometry of a closed skin, from the centres of its beads.

use crate::Vec2;
use crate::math::Rotation;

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

    /// From inside, a ray toward +x crosses the outline an odd number of times.
    pub fn encloses(self, point: Vec2) -> bool {
        let crosses = |&(a, b): &(&Vec2, &Vec2)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
        };
        self.0.iter().zip(self.0.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
    }

    /// For each point, how far it is from the mean, plus `bending` times how sharply the ring's curve changes there.
    fn sharpened(self, bending: f64) -> impl Iterator<Item = Vec2> {
        let (mean, count) = (Vec2::mean(self.0), self.0.len());
        (0..count).map(move |place| {
            let from = |by: usize| self.0[(place + by) % count] - self.0[place];
            self.0[place] - mean + (from(2) + from(2 * count - 2) - (from(1) + from(count - 1)) * 4.0) * bending
        })
    }

    /// Lays a shape over the ring as well as it fits. With `e` the error at each point, the fit is the least of
    ///
    /// ```text
    /// ½ Σ |e|² + ½ bending Σ |e_before − 2 e + e_after|²
    /// ```
    ///
    /// This returns that, and leaves its gradient in `strains`. Those add up to no force and no torque.
    pub fn strain(self, shape: Ring, bending: f64, strains: &mut Vec<Vec2>) -> f64 {
        strains.clear();
        strains.extend(shape.sharpened(bending));
        let offsets = || self.0.iter().map(|&point| point - self.0[0]);
        let turns = strains.iter().zip(offsets()).map(|(own, offset)| Vec2::new(own.dot(offset), own.cross(offset)));
        let turn = turns.fold(Vec2::ZERO, |sum, turn| sum + turn).normalized();
        let rotation = turn.map_or(Rotation::IDENTITY, |turn| Rotation { cos: turn.x, sin: turn.y });
        strains
            .iter_mut()
            .zip(self.sharpened(bending))
            .for_each(|(strain, own)| *strain = own - rotation.apply(*strain));
        let errors = offsets().zip(shape.0).map(|(offset, &own)| offset - rotation.apply(own - shape.0[0]));
        0.5 * errors.zip(&*strains).map(|(error, &strain)| error.dot(strain)).sum::<f64>()
    }
}
