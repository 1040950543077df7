//! The impulses of the impacts at one instant, solved together.
//!
//! Each [`Row`] asks for a change of its rate. A contact that closes at `c` with restitution `e` asks for `(1 + e) c` and
//! may only push. Friction asks for the slip to stop, within `μ` times its contact's impulse. A joint asks for no change.
//! Sweeping the rows one by one (projected Gauss–Seidel) converges on impulses `λ` that satisfy them all. That is
//! slow, but it soon shows which rows push and which slip, and then a small system is only linear equations.
//!
//! With `u` the rates before and `Δ` their changes, the kinetic energy changes by `λ·u + λ·Δ / 2`. The impulses are
//! scaled at the end to make that exactly what the restitutions ask, or at least no gain where there is friction. So even
//! a solve that stops short makes no energy, and neither does Newton's restitution with Coulomb's friction (Kane's
//! paradox).

use super::row::Row;
use crate::Vec2;
use crate::math::Equations;
use crate::tolerance::{CONVERGED, MOST_DIRECT_IMPACT_ROWS, REDUNDANT_CONVERGED, SWOLLEN};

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
    /// Of this many rows before it.
    Friction {
        coefficient: f64,
        contacts: usize,
    },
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

impl Constraint {
    #[inline(always)]
    fn set_impulse(&mut self, impulse: f64, members: &mut [Member]) {
        let (row, step) = (self.row, impulse - std::mem::replace(&mut self.impulse, impulse));
        for (member, arm, step) in [(row.a, row.angular_a, -step), (row.b, row.angular_b, step)] {
            let member = &mut members[member as usize];
            member.kick += row.linear * (step * member.inverse_mass);
            member.twist += arm * step * member.inverse_inertia;
        }
    }
}

#[derive(Default)]
pub(super) struct System {
    pub members: Vec<Member>,
    pub constraints: Vec<Constraint>,
    equations: Equations,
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
        self.add(row, Role::Friction { coefficient, contacts: 2 }, mean(|it| it.rate), mean(|it| it.change));
        true
    }

    #[inline(always)]
    fn change_so_far(&self, row: &Row) -> f64 {
        let (a, b) = (&self.members[row.a as usize], &self.members[row.b as usize]);
        row.linear.dot(b.kick - a.kick) + (row.angular_b * b.twist - row.angular_a * a.twist)
    }

    /// Sweeps at most `sweeps` times. One sweep is exact where the rows don't affect each other.
    #[inline]
    pub fn solve(&mut self, sweeps: usize) {
        for sweep in 0..sweeps {
            // A guess that fails is made again only after four times as many sweeps.
            let guesses = sweep.is_power_of_two() && sweep.ilog2().is_multiple_of(2);
            let precision = guesses.then(|| self.solve_directly()).flatten().unwrap_or(CONVERGED);
            let (mut largest_step, mut largest) = (0.0f64, 0.0f64);
            for index in 0..self.constraints.len() {
                let Constraint { row, role, mass, change, impulse, .. } = self.constraints[index];
                let free = impulse + mass * (change - self.change_so_far(&row));
                let total = match role {
                    Role::Friction { coefficient, contacts } => {
                        let grip = coefficient * total_impulse(&self.constraints[index - contacts..index]);
                        free.min(grip).max(-grip)
                    }
                    _ if row.one_sided => free.max(0.0),
                    _ => free,
                };
                self.constraints[index].set_impulse(total, &mut self.members);
                (largest_step, largest) = (largest_step.max((total - impulse).abs()), largest.max(total.abs()));
            }
            if largest_step <= precision * largest {
                break;
            }
        }
        if sweeps > 1 {
            self.balance_energy();
        }
    }

    /// Guesses that the contacts that push and the frictions that slip will stay so, and solves for that. The impulses are
    /// taken only if they are allowed, and the next sweep shows whether they are the answer, to the precision returned.
    fn solve_directly(&mut self) -> Option<f64> {
        let System { members, constraints, equations } = self;
        if constraints.len() > MOST_DIRECT_IMPACT_ROWS {
            return None;
        }
        for (index, (equation, own)) in
            equations.reset(constraints.iter().map(|own| own.impulse)).zip(&*constraints).enumerate()
        {
            equation[index] = 1.0;
            let is_idle = match own.role {
                Role::Friction { coefficient, contacts }
                    if own.impulse.abs() >= coefficient * total_impulse(&constraints[index - contacts..index]) =>
                {
                    equation[index - contacts..index].fill(-coefficient.copysign(own.impulse));
                    continue;
                }
                Role::Friction { .. } => false,
                _ => own.row.one_sided && own.impulse == 0.0,
            };
            if !is_idle {
                for (number, other) in equation.iter_mut().zip(&*constraints) {
                    *number = own.mass * coupling(members, &own.row, &other.row);
                }
                equation[constraints.len()] = own.mass * own.change;
            }
        }
        let (impulses, is_redundant) = equations.solve();
        let is_allowed = |(index, own): (usize, &Constraint)| match own.role {
            Role::Friction { coefficient, contacts } => {
                impulses[index].abs() <= SWOLLEN * coefficient * impulses[index - contacts..index].iter().sum::<f64>()
            }
            _ => !own.row.one_sided || impulses[index] >= 0.0,
        };
        constraints.iter().enumerate().all(is_allowed).then(|| {
            constraints.iter_mut().zip(impulses).for_each(|(own, &impulse)| own.set_impulse(impulse, members));
            if is_redundant { REDUNDANT_CONVERGED } else { CONVERGED }
        })
    }

    fn balance_energy(&mut self) {
        let (mut asked, mut given, mut work, mut rubs) = (0.0, 0.0, 0.0, false);
        for constraint in &self.constraints {
            asked += constraint.impulse * constraint.change;
            given += constraint.impulse * self.change_so_far(&constraint.row);
            work += constraint.impulse * constraint.rate;
            rubs |= matches!(constraint.role, Role::Friction { .. });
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

#[inline]
fn total_impulse(constraints: &[Constraint]) -> f64 {
    constraints.iter().map(|constraint| constraint.impulse).sum()
}

/// What a unit of impulse along one row adds to the rate of another.
#[inline]
fn coupling(members: &[Member], first: &Row, second: &Row) -> f64 {
    let along = first.linear.dot(second.linear);
    let through = |member: u32, arm: f64| {
        let Member { inverse_mass, inverse_inertia, .. } = members[member as usize];
        let give = |other_arm: f64| along * inverse_mass + arm * other_arm * inverse_inertia;
        match member {
            _ if member == second.b => give(second.angular_b),
            _ if member == second.a => -give(second.angular_a),
            _ => 0.0,
        }
    };
    through(first.b, first.angular_b) - through(first.a, first.angular_a)
}
