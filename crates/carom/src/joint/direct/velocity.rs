//! Finds an assembly's impulses for one substep of length `h`.
//!
//! Three things make this more than one linear solve.
//!
//! - **Curves.** Bodies move in straight lines, but joints curve. A row's mean rate over the substep is
//!   `(C(x + h v) − C(x)) / h = J v + curve`, and `curve` depends on `v`, so the solve is repeated until it settles.
//! - **Limits and motors** are in the system only while they are pressed, or not at full force. Each solve starts
//!   from the last one's choice, and is repeated when the answer disagrees with it.
//! - **Tension** turns a light link straight like a stiff spring ("geometric stiffness": Andrews, Teichmann and Kry
//!   2017). A motion with stiffness `k` and inertia `m` is too quick for a substep when `h² k > m`. Only then is it
//!   damped, by a drag that acts as added inertia with no speed of its own. So is a real spring that is too quick.

use super::{Assembly, Bond, Member};
use crate::Vec2;
use crate::joint::part::Law;

/// Solves in which limits and motors may change their minds freely. Later they can only leave the system, which
/// ends any cycle.
const FREE_ROUNDS: usize = 6;

/// The most solves for one substep. In the last, every limit and motor keeps the impulse that it has.
const MAX_ROUNDS: usize = 10;

/// The most corrections for curves. Each shrinks the error by about the square of the angle turned in the substep.
const MAX_CORRECTIONS: usize = 6;

/// Curves are followed to this share of a row's tolerance, since what is missed shows as a drift of energy.
const CURVE_TOLERANCE: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// Before the bodies move.
    Advance,
    /// After they moved, to answer what contacts did. It amends the impulses of `Advance`.
    Relax,
    /// The half substep that ends a step.
    Finish,
}

impl Assembly {
    /// Takes each member from its `free` velocity to one that obeys the joints. Forces act for `share` of `h`.
    pub(super) fn find_impulses(&mut self, pass: Pass, h: f64, share: f64) {
        for row in &mut self.rows {
            row.earlier = if pass == Pass::Relax { row.impulse } else { 0.0 };
        }
        for round in 0..MAX_ROUNDS {
            if pass == Pass::Advance {
                self.add_drag(h, round == 0);
            }
            for bond in &self.bonds {
                for row in &mut self.rows[bond.rows.clone()] {
                    let last = round + 1 == MAX_ROUNDS;
                    self.factored &= row.aim(bond, &self.members, pass, h, share, last);
                }
            }
            self.factor();
            self.solve_linear(pass);
            if pass == Pass::Advance {
                self.follow_curves(h);
            }
            let agreed = self.choose_sides(h, share, round);
            if agreed && (pass != Pass::Advance || self.is_steady(h, share) || round >= FREE_ROUNDS) {
                break;
            }
        }
    }

    fn solve_linear(&mut self, pass: Pass) {
        for member in &mut self.members {
            member.velocity = member.free;
            if pass == Pass::Advance && member.drag > 0.0 {
                member.velocity.angular *= member.inverse_inertia / member.end.inverse_inertia;
            }
        }
        for row in &mut self.rows {
            row.curve = 0.0;
            if row.held {
                row.impulse = row.earlier;
            } else if row.impulse != row.earlier {
                row.push(&mut self.members, row.impulse - row.earlier);
            }
        }
        for (row, work) in self.rows.iter().zip(&mut self.work) {
            *work = row.target - row.rate(&self.members) - row.compliance * row.earlier;
        }
        self.matrix.solve(&mut self.work);
        self.apply_work(1.0);
    }

    fn apply_work(&mut self, scale: f64) {
        for (row, work) in self.rows.iter_mut().zip(&self.work).filter(|(row, _)| row.held) {
            row.impulse += scale * work;
            row.push(&mut self.members, scale * work);
        }
    }

    /// A correction that makes things worse is taken back: a body that turns a radian in a substep has no straight
    /// path that ends on its joint, nor has a chain that is pulled straight.
    fn follow_curves(&mut self, h: f64) {
        let mut before = f64::INFINITY;
        for correction in 0..=MAX_CORRECTIONS {
            for member in &mut self.members {
                member.trial = member.frame.moved(member.velocity.times(h));
            }
            let (mut miss, mut settled) = (0.0, true);
            for bond in &self.bonds {
                let span = bond.mount.span(&self.members[bond.a].trial, &self.members[bond.b].trial);
                for row in self.rows[bond.rows.clone()].iter_mut().filter(|row| row.rigidity > 0.0) {
                    let curve = (span.value(row.coordinate) - row.value) / h - row.rate(&self.members);
                    row.missed = row.rigidity * curve - row.curve;
                    row.curve += row.missed;
                    if row.held {
                        miss += row.missed * row.missed / row.mobility;
                        settled &= row.missed.abs() * h <= CURVE_TOLERANCE * row.tolerance;
                    }
                }
            }
            if correction > 0 && !(0.0..before).contains(&miss) {
                return self.apply_work(-1.0);
            }
            if settled || correction == MAX_CORRECTIONS {
                return;
            }
            for (row, work) in self.rows.iter().zip(&mut self.work) {
                *work = if row.rigidity > 0.0 { -row.missed } else { 0.0 };
            }
            self.matrix.solve(&mut self.work);
            self.apply_work(1.0);
            before = miss;
        }
    }

    /// Moves each limit and motor to the side that the answer calls for. Returns whether all were there already.
    fn choose_sides(&mut self, h: f64, share: f64, round: usize) -> bool {
        let (free, mut agreed, mut worst) = (round < FREE_ROUNDS, true, 0.0f64);
        for row in self.rows.iter_mut().filter(|row| row.mobility > 0.0) {
            let side = match row.law {
                Law::Limit { .. } if row.held && row.impulse * row.side < 0.0 => 0.0,
                Law::Limit { .. } if !row.held && free => {
                    let (side, excess) = row.overrun(&self.members, h);
                    if excess * h <= CURVE_TOLERANCE * row.tolerance {
                        continue;
                    }
                    worst = worst.max(excess / row.tolerance);
                    side
                }
                Law::Motor { max_force, .. } if row.held && row.impulse.abs() > max_force * share * h => {
                    row.impulse.signum()
                }
                Law::Motor { speed, max_force } if !row.held && free && max_force > 0.0 => {
                    if (row.rate(&self.members) - speed) * row.side <= 0.0 {
                        continue;
                    }
                    0.0
                }
                _ => continue,
            };
            row.side = side;
            agreed = false;
        }
        // A tug on a string of ropes would otherwise tighten one rope a round. Try all that are as good as taut.
        if round == 0 && worst > 0.0 {
            for row in self.rows.iter_mut().filter(|row| !row.held && matches!(row.law, Law::Limit { .. })) {
                let (side, excess) = row.overrun(&self.members, h);
                if excess / row.tolerance > -0.1 * worst {
                    row.side = side;
                }
            }
        }
        agreed
    }

    /// Sums the rows' impulses, which acted for `time`, into the forces that make geometric stiffness.
    pub(super) fn note_forces(&mut self, time: f64) {
        self.members.iter_mut().for_each(|member| member.turning_stiffness = 0.0);
        for bond in &mut self.bonds {
            let rows = self.rows[bond.rows.clone()].iter();
            bond.tension = rows.fold(Vec2::ZERO, |sum, row| sum + row.jacobian.linear * row.impulse).length() / time;
            self.members[bond.a].turning_stiffness += bond.tension * bond.arms[0];
            self.members[bond.b].turning_stiffness += bond.tension * bond.arms[1];
        }
    }

    /// Whether the damping was enough for the tension that the solve found. The margins leave a quarter to spare.
    fn is_steady(&mut self, h: f64, share: f64) -> bool {
        self.note_forces(share * h);
        let turning =
            |member: &Member| h * h * member.turning_stiffness <= 3.0 * member.turning_inertia + 1.5 * member.drag;
        let swaying = |bond: &Bond| {
            self.rows[bond.rows.clone()].iter().filter(|row| row.law == Law::Steady).all(|row| {
                let drag = if row.held { 1.0 / row.compliance } else { 0.0 };
                h * h * bond.sway_stiffness() <= 2.0 / row.mobility + 1.5 * drag
            })
        };
        self.members.iter().all(turning) && self.bonds.iter().all(swaying)
    }

    /// Within a substep drag only grows, so that the rounds end.
    fn add_drag(&mut self, h: f64, afresh: bool) {
        let mut same = true;
        for member in self.members.iter_mut().filter(|member| member.end.inverse_inertia > 0.0) {
            let least = if afresh { 0.0 } else { member.drag };
            let drag = (h * h * member.turning_stiffness - 2.0 * member.turning_inertia).max(least);
            if drag != member.drag {
                member.drag = drag;
                member.inverse_inertia = member.end.inverse_inertia / (1.0 + drag * member.end.inverse_inertia);
                same = false;
            }
        }
        if !same {
            self.measure();
        }
    }
}

impl Bond {
    /// The sideways force for each unit of sway: tension over length.
    pub(super) fn sway_stiffness(&self) -> f64 {
        self.tension / self.span.gap.length().max(super::POSITION_TOLERANCE * self.size)
    }
}
