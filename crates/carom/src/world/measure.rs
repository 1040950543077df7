//! Totals over a world: momentum and a hash.

use super::body_ref::BodyRef;
use super::state::World;
use crate::Vec2;
use crate::body::Flags;

impl World {
    pub(super) fn dynamic_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies().filter(|body| self.bodies.properties[body.index].is(Flags::DYNAMIC))
    }

    /// The momentum of the dynamic bodies.
    pub fn momentum(&self) -> Vec2 {
        self.dynamic_bodies().fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass())
    }

    /// The angular momentum of the dynamic bodies about the origin.
    pub fn angular_momentum(&self) -> f64 {
        let of = |body: BodyRef| {
            body.mass() * body.center_of_mass().cross(body.velocity()) + body.inertia() * body.angular_velocity()
        };
        self.dynamic_bodies().map(of).fold(0.0, |sum, term| sum + term)
    }

    /// A hash of the bits of every body's position, angle, velocity, spin, roll and sleep. Within one version of Carom the
    /// same calls give the same hash on any machine, with any number of threads, natively or in WebAssembly.
    pub fn hash(&self) -> u64 {
        let mix = |hash: u64, number: f64| {
            let mixed = (hash ^ (number + 0.0).to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mixed ^ mixed >> 29
        };
        self.bodies().fold(0xcbf2_9ce4_8422_2325, |hash, body| {
            let (center, velocity, roll) = (body.center_of_mass(), body.velocity(), body.roll());
            let asleep = f64::from(body.sleeping());
            [center.x, center.y, body.angle(), velocity.x, velocity.y, body.angular_velocity(), roll.x, roll.y, asleep]
                .into_iter()
                .fold(hash, mix)
        })
    }
}
