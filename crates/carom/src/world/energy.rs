//! A world's energy, and the account of where it has come from and gone to.

use super::account::EnergyAccount;
use super::state::World;
use crate::body::Flags;
use crate::environment::SPHERE_GYRATION;
use crate::step::integrate::Fields;
use crate::step::tally::Tally;

/// The energy of a world's dynamic bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of moving and turning.
    pub kinetic: f64,
    /// In gravity and bodies' own accelerations, counted from the origin. In attractors, and gravity and charge between bodies,
    /// counted from far away. In springs, in soft bodies, and in pushing bodies under a fluid.
    pub potential: f64,
}

impl Energy {
    /// Kinetic plus potential.
    pub fn total(&self) -> f64 {
        self.kinetic + self.potential
    }
}

impl World {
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
        let World { bodies, joints, soft_bodies, environment, .. } = self;
        let potential = joints.spring_energy(bodies)
            + soft_bodies.all().map(|(_, soft)| soft.potential(bodies, joints, environment.dt)).sum::<f64>()
            + Fields::default().potential(bodies, joints, soft_bodies, environment);
        let mut energy = Energy { kinetic: self.rolling_energy(), potential };
        for body in self.dynamic_bodies() {
            let (center, radius) = (body.center_of_mass(), bodies.properties[body.index].radius);
            let spinning = body.inertia() * body.angular_velocity() * body.angular_velocity();
            energy.kinetic += 0.5 * (body.mass() * body.velocity().length_squared() + spinning);
            let attracted: f64 = environment.attractors.iter().map(|it| it.potential(center, radius)).sum();
            let falling = body.gravity_scale() * (attracted - environment.gravity.dot(center));
            energy.potential += body.mass() * (falling - body.acceleration().dot(center));
        }
        energy
    }

    /// That of the top and back spin of balls on a table.
    fn rolling_energy(&self) -> f64 {
        let on_table = self.dynamic_bodies().take_while(|_| self.environment.table.is_some());
        let balls = on_table.filter(|body| self.bodies.properties[body.index].is(Flags::BALL));
        balls.fold(0.0, |sum, ball| sum + 0.5 * SPHERE_GYRATION * ball.mass() * ball.roll().length_squared())
    }

    /// Where the energy has come from and gone to, since [`EventGroups::ENERGY`](crate::EventGroups::ENERGY) was first recorded.
    /// `None` if it is not.
    ///
    /// ```
    /// # use carom::{Body, Bounds, EventGroups, World};
    /// let room = Bounds::new([0.0, 0.0], [100.0, 10.0]);
    /// let mut world = World::builder().gravity([0.0, -10.0]).bounds(room).record(EventGroups::ENERGY).build()?;
    /// world.add(Body::circle(0.5).at([1.0, 5.5]).mass(2.0).restitution(0.5))?;
    /// world.run(1.2)?;
    /// // It fell with 100, and a bounce at half the speed keeps a quarter.
    /// assert!((world.energy_account().unwrap().impacts - 75.0).abs() < 1e-9);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn energy_account(&self) -> Option<EnergyAccount> {
        let mut book = self.book?;
        book.note_edits(self.energy().total());
        Some(book.account)
    }

    /// Takes a step that adds up its work, and enters that in the account.
    pub(super) fn keep_account(&mut self, step: impl FnOnce(&mut World, &mut Tally)) {
        let (mut tally, before, rolling) = (Tally::default(), self.energy().total(), self.rolling_energy());
        step(self, &mut tally);
        // Only friction changes a ball's roll.
        tally.friction += rolling - self.rolling_energy();
        let (after, any_met) = (self.energy().total(), self.stats.impacts + self.contacts.len() > 0 || tally.any_limit);
        if let Some(book) = &mut self.book {
            book.note_edits(before);
            book.note_step(after, &tally, any_met);
        }
    }
}
