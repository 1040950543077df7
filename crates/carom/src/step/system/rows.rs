//! A system's bodies and rows.

use super::row::Row;
use crate::Vec2;

/// A body in the system. The first stands for everything that the impulses can't move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Member {
    pub body: u32,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    /// What the impulses so far add to its velocity and its spin.
    pub kick: Vec2,
    pub twist: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Contact,
    /// Of this many `contacts`, which come before it, with so many rows `between`.
    Friction {
        coefficient: f64,
        contacts: usize,
        between: usize,
    },
    Joint,
}

/// Here the row's `a` and `b` are places among the members.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint {
    pub row: Row,
    pub role: Role,
    pub mass: f64,
    /// The share of its two members' reduced mass that `mass` is. It makes rows that turn comparable with those that don't.
    pub leverage: f64,
    pub rate: f64,
    pub change: f64,
    /// What each unit of impulse may fall short of that by, as a spring's does.
    pub compliance: f64,
    /// The largest impulse that it can give.
    pub strength: f64,
    pub impulse: f64,
}

impl Constraint {
    /// The least and the most impulse of the row at `index`, given those of the rows before it.
    #[inline]
    pub(super) fn bounds(&self, index: usize, impulses: &[f64]) -> [f64; 2] {
        self.bounds_by(index, |row| impulses[row])
    }

    #[inline]
    pub(super) fn bounds_by(&self, index: usize, impulse_of: impl Fn(usize) -> f64) -> [f64; 2] {
        match self.role {
            _ if self.mass == 0.0 => [0.0; 2],
            Role::Friction { coefficient, contacts, between } => {
                let grip = coefficient * (index - between - contacts..index - between).map(impulse_of).sum::<f64>();
                [-grip, grip]
            }
            _ => [if self.row.one_sided { 0.0 } else { -self.strength }, self.strength],
        }
    }

    /// The impulse of a spring that starts from a `guess`, once the kicks have changed the row's rate by `done`.
    #[inline]
    pub(super) fn pull(&self, guess: f64, stiffness: f64, done: f64) -> f64 {
        guess + stiffness * (self.change - self.compliance * guess - done)
    }

    /// The size of the change that it insists on.
    pub(super) fn wanted(&self) -> f64 {
        if self.row.one_sided && self.role == Role::Contact { self.change } else { self.change.abs() }
    }

    #[inline(always)]
    pub(super) fn set_impulse(&mut self, impulse: f64, members: &mut [Member]) {
        let (row, step) = (self.row, impulse - std::mem::replace(&mut self.impulse, impulse));
        let sides = [(row.a, row.linear_a(), row.angular_a, -step), (row.b, row.linear, row.angular_b, step)];
        for (member, linear, arm, step) in sides {
            let member = &mut members[member as usize];
            member.kick += linear * (step * member.inverse_mass);
            member.twist += arm * step * member.inverse_inertia;
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct System {
    pub members: Vec<Member>,
    pub constraints: Vec<Constraint>,
}

impl System {
    pub fn clear(&mut self) {
        self.members.clear();
        self.members.push(Member::default());
        self.constraints.clear();
    }

    /// Keeps the first `constraints`, and forgets their impulses.
    pub fn restart(&mut self, constraints: usize) {
        self.constraints.truncate(constraints);
        self.constraints.iter_mut().for_each(|constraint| constraint.impulse = 0.0);
        self.members.iter_mut().for_each(|member| (member.kick, member.twist) = (Vec2::ZERO, 0.0));
    }

    /// Asks for the row's `rate` to change by `change`.
    #[inline]
    pub fn add(&mut self, row: Row, role: Role, rate: f64, change: f64) -> &mut Constraint {
        let (a, b) = (&self.members[row.a as usize], &self.members[row.b as usize]);
        let give = (a.inverse_mass + b.inverse_mass) * row.linear.length_squared()
            + a.inverse_mass * (row.linear_a().length_squared() - row.linear.length_squared())
            + a.inverse_inertia * row.angular_a * row.angular_a
            + b.inverse_inertia * row.angular_b * row.angular_b;
        let (mass, place) = (if give > 0.0 { 1.0 / give } else { 0.0 }, self.constraints.len());
        self.constraints.push(Constraint {
            row,
            role,
            mass,
            leverage: mass * (a.inverse_mass + b.inverse_mass),
            rate,
            change,
            compliance: 0.0,
            strength: f64::INFINITY,
            impulse: 0.0,
        });
        &mut self.constraints[place]
    }

    /// Where the last four rows are two points of one face, each with its friction, puts one friction after both. They slip
    /// alike, so two rows would say the same thing. Returns whether they were.
    #[inline]
    pub fn share_friction(&mut self) -> bool {
        let [.., first, contact, second] = self.constraints[..] else { return false };
        let (Role::Friction { coefficient, .. }, Role::Friction { .. }) = (first.role, second.role) else {
            return false;
        };
        if first.row.linear != second.row.linear {
            return false;
        }
        let mean = |of: fn(&Constraint) -> f64| 0.5 * (of(&first) + of(&second));
        let row = Row { angular_a: mean(|it| it.row.angular_a), angular_b: mean(|it| it.row.angular_b), ..first.row };
        self.constraints.truncate(self.constraints.len() - 3);
        self.constraints.push(contact);
        self.add(
            row,
            Role::Friction { coefficient, contacts: 2, between: 0 },
            mean(|it| it.rate),
            mean(|it| it.change),
        );
        true
    }

    #[inline(always)]
    pub fn change_so_far(&self, row: &Row) -> f64 {
        let (a, b) = (&self.members[row.a as usize], &self.members[row.b as usize]);
        row.linear.dot(b.kick - a.kick) + row.grounded.dot(a.kick) + (row.angular_b * b.twist - row.angular_a * a.twist)
    }
}
