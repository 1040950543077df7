//! Solving a system by sweeps, which is the quickest way for the few rows of most impacts.
//!
//! Taking the rows one by one (projected Gauss–Seidel) converges on impulses `λ` that satisfy them all. That is slow, but it soon
//! shows which rows push and which slip, and then a small system is only linear equations.

use super::row::Row;
use super::rows::{Constraint, Member, Role, System, total_impulse};
use crate::math::Equations;
use crate::tolerance::{CONVERGED, MOST_DIRECT_IMPACT_ROWS, REDUNDANT_CONVERGED, SWOLLEN};

impl System {
    /// Sweeps at most `sweeps` times, until no impulse changes by the `precision` share of the largest. One sweep is exact where the rows don't affect each other. Returns whether they converged.
    #[inline]
    pub fn sweep(&mut self, sweeps: usize, precision: f64, equations: &mut Equations) -> bool {
        for sweep in 0..sweeps {
            // A guess that fails is made again only after four times as many sweeps.
            let guesses = sweep.is_power_of_two() && sweep.ilog2().is_multiple_of(2);
            let precision = precision.max(guesses.then(|| self.solve_directly(equations)).flatten().unwrap_or(0.0));
            let (mut largest_step, mut largest) = (0.0f64, 0.0f64);
            for index in 0..self.constraints.len() {
                let Constraint { row, role, mass, change, impulse, .. } = self.constraints[index];
                let free = impulse + mass * (change - self.change_so_far(&row));
                let total = match role {
                    Role::Friction { coefficient, contacts, between } => {
                        let grip =
                            coefficient * total_impulse(&self.constraints[index - between - contacts..index - between]);
                        free.min(grip).max(-grip)
                    }
                    _ if row.one_sided => free.max(0.0),
                    _ => free,
                };
                self.constraints[index].set_impulse(total, &mut self.members);
                (largest_step, largest) = (largest_step.max((total - impulse).abs()), largest.max(total.abs()));
            }
            if largest_step <= precision * largest {
                return true;
            }
        }
        false
    }

    /// Guesses that the contacts that push and the frictions that slip will stay so, and solves for that. The impulses are
    /// taken only if they are allowed, and the next sweep shows whether they are the answer, to the precision returned.
    fn solve_directly(&mut self, equations: &mut Equations) -> Option<f64> {
        let System { members, constraints } = self;
        if constraints.len() > MOST_DIRECT_IMPACT_ROWS {
            return None;
        }
        for (index, (equation, own)) in
            equations.reset(constraints.iter().map(|own| own.impulse)).zip(&*constraints).enumerate()
        {
            equation[index] = 1.0;
            let is_idle = match own.role {
                Role::Friction { coefficient, contacts, between }
                    if own.impulse.abs()
                        >= coefficient * total_impulse(&constraints[index - between - contacts..index - between]) =>
                {
                    equation[index - between - contacts..index - between].fill(-coefficient.copysign(own.impulse));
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
            Role::Friction { coefficient, contacts, between } => {
                impulses[index].abs()
                    <= SWOLLEN * coefficient * impulses[index - between - contacts..index - between].iter().sum::<f64>()
            }
            _ => !own.row.one_sided || impulses[index] >= 0.0,
        };
        constraints.iter().enumerate().all(is_allowed).then(|| {
            constraints.iter_mut().zip(impulses).for_each(|(own, &impulse)| own.set_impulse(impulse, members));
            if is_redundant { REDUNDANT_CONVERGED } else { CONVERGED }
        })
    }

    /// With `u` the rates before and `Δ` their changes, the kinetic energy changes by `λ·u + λ·Δ / 2`. This scales the impulses to
    /// make that exactly what the restitutions ask, or at least no gain where there is friction. So even a solve that stopped short
    /// makes no energy, and neither does Newton's restitution with Coulomb's friction (Kane's paradox).
    ///
    /// `carried` is the work that other forces will do on the kicks, in the rest of the step. It returns the share of the kicks
    /// that must be added to them to make up for that.
    pub fn balance_energy(&mut self, carried: f64) -> f64 {
        let (mut asked, mut given, mut work, mut rubs) = (0.0, 0.0, 0.0, false);
        for constraint in &self.constraints {
            asked += constraint.impulse * constraint.change;
            given += constraint.impulse * self.change_so_far(&constraint.row);
            work += constraint.impulse * constraint.rate;
            rubs |= matches!(constraint.role, Role::Friction { .. });
        }
        if given <= 0.0 {
            return 0.0;
        }
        let lossless = -2.0 * work / given;
        let scale = if rubs { 1.0 } else { asked / given }.min(lossless).max(0.0);
        self.constraints.iter_mut().for_each(|constraint| constraint.impulse *= scale);
        for member in &mut self.members {
            (member.kick, member.twist) = (member.kick * scale, member.twist * scale);
        }
        // A hit that loses energy has that to spare, and one that keeps it goes on doing so.
        let most = if scale * SWOLLEN >= lossless { 2.0 } else { 1.0 };
        if carried == 0.0 || scale == 0.0 {
            0.0
        } else {
            ((lossless - 2.0 * carried / given) / scale).clamp(0.0, most) - 1.0
        }
    }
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
