//! A table's cloth as rows of a direct solve, for a body that it would bring to rest in this step. Any other is
//! sliding, and has the friction that its flight planned.

use super::member::Member;
use crate::Vec2;
use crate::body::{Bodies, Flags, spin_braking};
use crate::environment::Table;
use crate::joint::Motion;
use crate::step::system::{Constraint, Role, Row, System};
use crate::tolerance::DIRECT_TOLERANCE;

#[derive(Debug)]
pub(super) struct Grip {
    member: usize,
    /// The most force and the most torque, which is zero for a body that is not gripped that way.
    most: [f64; 2],
    held: Motion,
}

impl Grip {
    /// Also gives the member's kick back what the flight had planned for the cloth.
    pub fn new(table: &Table, bodies: &Bodies, number: usize, member: &mut Member, h: f64, dt: f64) -> Grip {
        let index = member.end.index;
        let (path, properties, forces) = (&bodies.path[index], &bodies.properties[index], bodies.forces(index));
        let braking =
            table.gravity * if properties.is(Flags::BALL) { table.rolling_resistance } else { table.friction };
        let mut most = [0.0; 2];
        if path.velocity_at(dt).length() < DIRECT_TOLERANCE * braking * dt {
            (member.kick.linear, most[0]) = (forces.unbraked.0 * h, braking / properties.inverse_mass);
        }
        if properties.inverse_inertia > 0.0
            && (path.spin + forces.spin_due).abs() < DIRECT_TOLERANCE * spin_braking(table, properties) * dt
        {
            (member.kick.angular, most[1]) =
                (forces.unbraked.1 * h / dt, spin_braking(table, properties) / properties.inverse_inertia);
        }
        Grip { member: number, most, held: Motion { linear: forces.grip.0 / properties.inverse_mass, angular: 0.0 } }
    }

    /// Along the force that it holds, across that, and about its centre.
    fn directions(&self) -> [(Vec2, f64); 3] {
        let along = self.held.linear.normalized().unwrap_or(Vec2::new(1.0, 0.0));
        [(along, 0.0), (along.perp(), 0.0), (Vec2::ZERO, 1.0)]
    }

    pub fn add_rows(&self, system: &mut System, members: &[Member], time: f64) {
        let (velocity, b) = (members[self.member].velocity, self.member as u32 + 1);
        for (linear, angular_b) in self.directions() {
            let rate = linear.dot(velocity.linear) + angular_b * velocity.angular;
            let added = system.add(Row { b, linear, angular_b, ..Row::default() }, Role::Joint, rate, -rate);
            added.strength = self.most[usize::from(angular_b > 0.0)] * time;
            added.impulse = (linear.dot(self.held.linear) + angular_b * self.held.angular) * time;
        }
    }

    /// Takes its forces from its rows, which are the next ones.
    pub fn take_forces<'a>(&mut self, rows: &mut impl Iterator<Item = &'a Constraint>, time: f64) {
        self.held = rows.take(3).fold(Motion::default(), |sum, own| {
            sum.plus(Motion { linear: own.row.linear, angular: own.row.angular_b }, own.impulse / time)
        });
    }
}
