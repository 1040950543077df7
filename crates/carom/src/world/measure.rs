//! Totals over a world: energy, momentum and a hash.

use super::body_ref::BodyRef;
use super::state::World;
use crate::Vec2;
use crate::body::Flags;
use crate::environment::SPHERE_GYRATION;

/// The energy of a world's dynamic bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of moving and turning.
    pub kinetic: f64,
    /// In gravity, counted from the origin, and in attractors and springs. Bodies' own accelerations are not counted.
    pub potential: f64,
}

impl Energy {
    /// Kinetic plus potential.
    pub fn total(&self) -> f64 {
        self.kinetic + self.potential
    }
}

impl World {
    fn dynamic_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies().filter(|body| self.bodies.properties[body.index].is(Flags::DYNAMIC))
    }

    /// The energy of the dynamic bodies.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// let mut world = World::builder().gravity([0.0, -10.0]).build()?;
    /// world.add(Body::circle(0.5).at([0.0, 3.0]).mass(2.0))?;
    /// (0..30).for_each(|_| world.step());
    /// assert!((world.energy().total() - 60.0).abs() < 1e-12);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn energy(&self) -> Energy {
        let mut energy = Energy { kinetic: 0.0, potential: self.joints.spring_energy(&self.bodies) };
        for body in self.dynamic_bodies() {
            let (center, radius) = (body.center_of_mass(), self.bodies.properties[body.index].radius);
            let rolls = self.environment.table.is_some() && body.radius().is_some();
            let rolling = if rolls { SPHERE_GYRATION * body.roll().length_squared() } else { 0.0 };
            let spinning = body.inertia() * body.angular_velocity() * body.angular_velocity();
            energy.kinetic += 0.5 * (body.mass() * (body.velocity().length_squared() + rolling) + spinning);
            let attracted: f64 =
                self.environment.attractors.iter().map(|attractor| attractor.potential(center, radius)).sum();
            energy.potential += body.mass() * body.gravity_scale() * (attracted - self.environment.gravity.dot(center));
        }
        energy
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
