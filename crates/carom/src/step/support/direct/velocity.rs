//! Finds an assembly's impulses for one substep of length `h`.
//!
//! Three things make this more than one linear solve.
//!
//! - **Curves.** Bodies move in straight lines, but joints curve. A row's mean rate over the substep is
//!   `(C(x + h v) − C(x)) / h = J v + curve`, and `curve` depends on `v`, so the solve is repeated until it settles.
//! - **Limits and motors** are in the system only while they are pressed, or not at full force. Each solve starts
//!   from the last one's choice, and is repeated when the answer disagrees with it. So is a spring that has
//!   a most force.
//! - **Tension** turns a light link straight like a stiff spring ("geometric stiffness": Andrews, Teichmann and Kry
//!   2017). A motion with stiffness `k` and inertia `m` is too quick for a substep when `h² k / m` passes
//!   [`QUICKEST_SPRING`], or half of that for a rope's sway. Only then is it damped, by a drag that acts as added
//!   inertia with no speed of its own. So is a real spring that is too quick.

use super::assembly::Assembly;
use super::contact::Demand;
use super::member::{AssemblyJoint, Member};
use super::row::{PartRow, Phase};
use crate::Vec2;
use crate::joint::{Coordinate, Law};
use crate::tolerance::{
    CURVE_TOLERANCE, FREE_ROUNDS, MOST_CURVE_CORRECTIONS, MOST_ROUNDS, NEARLY_TAUT, QUICKEST_SPRING, STEADY_DRAG,
    STEADY_SWAY, STEADY_TURNING,
};

impl Assembly {
    /// Takes each member from its `free` velocity to one that obeys the joints. Forces act for `share` of `h`.
    pub(super) fn find_impulses(&mut self, phase: Phase, h: f64, share: f64) {
        for row in &mut self.rows {
            row.earlier = if phase == Phase::Relax { row.impulse } else { 0.0 };
            row.capped = row.capped.filter(|_| phase == Phase::Relax);
        }
        for round in 0..MOST_ROUNDS {
            self.is_cut_short |= round == FREE_ROUNDS + 1;
            if phase == Phase::Advance {
                self.add_drag(h, round == 0);
            }
            for joint in &self.joints {
                for row in &mut self.rows[joint.rows.clone()] {
                    let last = round + 1 == MOST_ROUNDS;
                    self.factored &= row.aim(joint, &self.members, phase, h, share, last);
                }
            }
            self.factor();
            self.solve_linear(phase, h, share);
            self.rows.iter_mut().for_each(|row| row.force = row.impulse / (share * h));
            if phase == Phase::Advance {
                self.follow_curves(h);
            }
            let agreed = self.choose_sides(h, share, round) & !(self.has_caps && self.cap_springs(share * h));
            if agreed && (phase != Phase::Advance || self.is_steady(h, share) || round >= FREE_ROUNDS) {
                break;
            }
        }
    }

    fn solve_linear(&mut self, phase: Phase, h: f64, share: f64) {
        for member in &mut self.members {
            member.velocity = member.free;
            if phase == Phase::Advance && member.drag > 0.0 {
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
        if !self.touching.contacts.is_empty() {
            let demand = if phase == Phase::Advance { Demand::Approach(h) } else { Demand::Rest(h) };
            self.touching.pose(&self.members, &self.rows, demand, share * h);
        }
        self.solve_work();
    }

    /// Changes each held row's rate by its `work`.
    fn solve_work(&mut self) {
        if self.touching.contacts.is_empty() {
            self.matrix.solve(&mut self.work);
        }
        self.apply_work(1.0);
    }

    /// With a `scale` of −1, takes back the last solve.
    fn apply_work(&mut self, scale: f64) {
        if !self.touching.contacts.is_empty() {
            return self.touching.solve(&mut self.members, &mut self.rows, &self.work, scale);
        }
        for (row, work) in self.rows.iter_mut().zip(&self.work).filter(|(row, _)| row.held) {
            row.impulse += scale * work;
            row.push(&mut self.members, scale * work);
        }
    }

    /// A correction that makes things worse is taken back: a body that turns a radian in a substep has no straight
    /// path that ends on its joint, nor has a chain that is pulled straight.
    fn follow_curves(&mut self, h: f64) {
        let mut before = f64::INFINITY;
        for correction in 0..=MOST_CURVE_CORRECTIONS {
            for member in &mut self.members {
                member.trial = member.frame.moved(member.velocity.times(h));
            }
            let (mut miss, mut settled) = (0.0, true);
            for joint in &self.joints {
                let span = joint.mount.span(&self.members[joint.a].trial, &self.members[joint.b].trial);
                for row in self.rows[joint.rows.clone()].iter_mut().filter(|row| row.rigidity > 0.0) {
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
            if settled || correction == MOST_CURVE_CORRECTIONS {
                return;
            }
            for (row, work) in self.rows.iter().zip(&mut self.work) {
                *work = if row.rigidity > 0.0 { -row.missed } else { 0.0 };
            }
            self.solve_work();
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
        // A pull on a string of ropes would otherwise tighten one rope a round. Try all that are as good as taut.
        if round == 0 && worst > 0.0 {
            for row in self.rows.iter_mut().filter(|row| !row.held && matches!(row.law, Law::Limit { .. })) {
                let (side, excess) = row.overrun(&self.members, h);
                if excess / row.tolerance > -NEARLY_TAUT * worst {
                    row.side = side;
                }
            }
        }
        agreed
    }

    /// Takes the springs that gave more than they may in this time out of the system, to give their most in the same direction.
    /// Returns whether there were any. A servo's torque waits for its force, which changes how much of it is needed.
    fn cap_springs(&mut self, time: f64) -> bool {
        let mut any = false;
        for joint in &self.joints {
            let is_one_force = |first: &PartRow, second: &PartRow| {
                (first.coordinate, second.coordinate) == (Coordinate::X, Coordinate::Y)
            };
            for rows in self.rows[joint.rows.clone()].chunk_by_mut(is_one_force) {
                let Law::Spring { max_force, .. } = rows[0].law else { continue };
                let impulse = rows.iter().map(|row| row.impulse * row.impulse).sum::<f64>().sqrt();
                if rows[0].capped.is_none() && impulse > max_force * time {
                    rows.iter_mut().for_each(|row| row.capped = Some(row.impulse / impulse));
                    any = true;
                    break;
                }
            }
        }
        any
    }

    /// Sums the rows' impulses, which acted for `time`, into the forces that make geometric stiffness.
    pub(super) fn note_forces(&mut self, time: f64) {
        self.members.iter_mut().for_each(|member| member.turning_stiffness = 0.0);
        for joint in &mut self.joints {
            let rows = self.rows[joint.rows.clone()].iter();
            joint.tension = rows.fold(Vec2::ZERO, |sum, row| sum + row.jacobian.linear * row.impulse).length() / time;
            self.members[joint.a].turning_stiffness += joint.tension * joint.arms[0];
            self.members[joint.b].turning_stiffness += joint.tension * joint.arms[1];
        }
    }

    /// Whether the damping was enough for the tension that the solve found.
    fn is_steady(&mut self, h: f64, share: f64) -> bool {
        self.note_forces(share * h);
        let turning = |member: &Member| {
            h * h * member.turning_stiffness <= STEADY_TURNING * member.turning_inertia + STEADY_DRAG * member.drag
        };
        let swaying = |joint: &AssemblyJoint| {
            self.rows[joint.rows.clone()].iter().filter(|row| row.law == Law::Steady).all(|row| {
                let drag = if row.held { 1.0 / row.compliance } else { 0.0 };
                h * h * joint.sway_stiffness() <= STEADY_SWAY / row.mobility + STEADY_DRAG * drag
            })
        };
        self.members.iter().all(turning) && self.joints.iter().all(swaying)
    }

    /// Within a substep drag only grows, so that the rounds end.
    fn add_drag(&mut self, h: f64, afresh: bool) {
        let mut same = true;
        for member in self.members.iter_mut().filter(|member| member.end.inverse_inertia > 0.0) {
            let least = if afresh { 0.0 } else { member.drag };
            let drag = (h * h * member.turning_stiffness - QUICKEST_SPRING * member.turning_inertia).max(least);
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
