//! A body as a point with a mass or a charge, and the law between two of them.

use crate::Vec2;
use crate::body::Bodies;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Particle {
    pub index: usize,
    pub position: Vec2,
    pub radius: f64,
    /// Its mass, charge or strength as an attractor.
    pub strength: f64,
    /// The sum of `strength / r` over the others, and minus its gradient.
    pub potential: f64,
    pub field: Vec2,
}

impl Particle {
    /// Where the body would have coasted to in `time`.
    pub fn of(bodies: &Bodies, index: usize, time: f64, strength: f64) -> Particle {
        let (path, radius) = (&bodies.path[index], bodies.properties[index].radius);
        Particle { index, position: path.position + path.velocity * time, radius, strength, ..Particle::default() }
    }

    /// Adds to each what the other gives it.
    #[inline]
    pub fn meet(&mut self, other: &mut Particle) {
        let (apart, core) = (self.position - other.position, self.radius.max(other.radius));
        let inverse = 1.0 / apart.length().max(core);
        let potential = inverse * (1.5 - 0.5 * apart.length_squared() * inverse * inverse);
        let field = apart * (inverse * inverse * inverse);
        (self.potential, self.field) =
            (self.potential + potential * other.strength, self.field + field * other.strength);
        (other.potential, other.field) =
            (other.potential + potential * self.strength, other.field - field * self.strength);
    }
}
