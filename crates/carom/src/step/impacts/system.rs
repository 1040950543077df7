//! The impulses of the impacts at one instant, solved together.
//!
//! Each [`Row`] asks for a change of its rate. A contact that closes at `c` with restitution `e` asks for `(1 + e) c` and
//! may only push. Friction asks for the slip to stop, within `μ` times its contact's impulse. A joint asks for no change.
//! Sweeping the rows one by one (projected Gauss–Seidel) converges on impulses `λ` that satisfy them all.
//!
//! With `u` the rates before and `Δ` their changes, the kinetic energy changes by `λ·u + λ·Δ / 2`. The impulses are
//! scaled at the end to make that exactly what the restitutions ask, or at least no gain where there is friction. So even
//! a solve that stops short makes no energy, and neither does Newton's restitution with Coulomb's friction (Kane's
//! paradox).

use super::row::Row;
use crate::Vec2;
use crate::tolerance::CONVERGED;

/// A body in the system. The first stands for everything that the impulses can't move.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub body: u32,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    /// What the impulses so far add to its velocity and its spin.
    pub kick: Vec2,
    pub twist: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Contact,
    /// Of the row before it.
    Friction(f64),
    Joint,
}

/// Here the row's `a` and `b` are places among the members.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub row: Row,
    pub role: Role,
    pub mass: f64,
    rate: f64,
    change: f64,
    pub impulse: f64,
}

#[derive(Default)]
pub(super) struct System {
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
    pub fn add(&mut self, row: Row, role: Role, rate: f64, change: f64) {
        let (a, b) = (&self.members[row.a as usize], &self.members[row.b as usize]);
        let give = (a.inverse_mass + b.inverse_mass) * row.linear.length_squared()
            + a.inverse_inertia * row.angular_a * row.angular_a
            + b.inverse_inertia * row.angular_b * row.angular_b;
        self.constraints.push(Constraint {
            row,
            role,
            mass: if give > 0.0 { 1.0 / give } else { 0.0 },
            rate,
            change,
            impulse: 0.0,
        });
    }

    #[inline(always)]
    fn change_so_far(&self, row: &Row) -> f64 {
        let (a, b) = (&self.members[row.a as usize], &self.members[row.b as usize]);
        row.linear.dot(b.kick - a.kick) + (row.angular_b * b.twist - row.angular_a * a.twist)
    }

    /// Sweeps at most `sweeps` times. One sweep is exact where the rows don't affect each other.
    #[inline]
    pub fn solve(&mut self, sweeps: usize) {
        for _ in 0..sweeps {
            let (mut largest_step, mut largest) = (0.0f64, 0.0f64);
            for index in 0..self.constraints.len() {
                let Constraint { row, role, mass, change, impulse, .. } = self.constraints[index];
                let free = impulse + mass * (change - self.change_so_far(&row));
                let total = match role {
                    Role::Friction(friction) => {
                        let grip = friction * self.constraints[index - 1].impulse;
                        free.min(grip).max(-grip)
                    }
                    _ if row.one_sided => free.max(0.0),
                    _ => free,
                };
                self.constraints[index].impulse = total;
                for (member, arm, step) in
                    [(row.a, row.angular_a, impulse - total), (row.b, row.angular_b, total - impulse)]
                {
                    let member = &mut self.members[member as usize];
                    member.kick += row.linear * (step * member.inverse_mass);
                    member.twist += arm * step * member.inverse_inertia;
                }
                (largest_step, largest) = (largest_step.max((total - impulse).abs()), largest.max(total.abs()));
            }
            if largest_step <= CONVERGED * largest {
                break;
            }
        }
        if sweeps > 1 {
            self.balance_energy();
        }
    }

    fn balance_energy(&mut self) {
        let (mut asked, mut given, mut work, mut rubs) = (0.0, 0.0, 0.0, false);
        for constraint in &self.constraints {
            asked += constraint.impulse * constraint.change;
            given += constraint.impulse * self.change_so_far(&constraint.row);
            work += constraint.impulse * constraint.rate;
            rubs |= matches!(constraint.role, Role::Friction(_));
        }
        if given > 0.0 {
            let scale = if rubs { 1.0 } else { asked / given }.min(-2.0 * work / given).max(0.0);
            self.constraints.iter_mut().for_each(|constraint| constraint.impulse *= scale);
            for member in &mut self.members {
                (member.kick, member.twist) = (member.kick * scale, member.twist * scale);
            }
        }
    }
}
