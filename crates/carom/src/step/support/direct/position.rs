//! Closes the gaps that contacts, impacts or the user have opened in an assembly's joints, without giving any speed.
//!
//! The bodies are moved by `M⁻¹ Jᵀ λ`, where `(J M⁻¹ Jᵀ + R) λ = −error`, which leaves their centre of mass where it
//! is. A move is kept only if it shrinks the errors; otherwise it is tried again with softer rows (Levenberg and
//! Marquardt's method). So joints that contradict each other come to rest at a compromise.

use super::assembly::Assembly;
use super::contact::{Contact, Demand};
use crate::joint::{Law, Motion};
use crate::step::support::arrays::Substeps;
use crate::tolerance::{
    DIRECT_GAP, GAP_AT_ONCE, GAP_PROGRESS, GAP_SOFTNESSES, JOINT_TOLERANCE, LEAST_GAP_SHARE, MOST_GAP_SLIP,
    MOST_GAP_TURN,
};

impl Assembly {
    /// The worst error, in tolerances, and the sum of the squares of all.
    fn errors(&self) -> (f64, f64) {
        let (mut worst, mut squares) = (0.0f64, 0.0);
        for row in self.rows.iter().filter(|row| row.mobility > 0.0) {
            let error = row.error(row.value);
            worst = worst.max(error.abs() / row.tolerance);
            squares += error * error / row.mobility;
        }
        (worst, squares)
    }

    /// For an island: closes its joints' gaps and parts what overlaps, in one move, which it leaves in the members'
    /// `velocity`. Returns whether there was any need. Its rows always give a little, so that what is wedged comes to a
    /// compromise.
    pub(super) fn part(&mut self, demand: Demand) -> bool {
        let (worst, _) = self.errors();
        if worst <= DIRECT_GAP / JOINT_TOLERANCE && !self.touching.contacts.iter().any(Contact::overlaps) {
            return false;
        }
        self.hold_for_move(0.0, share_to_close(worst));
        self.touching.pose(&self.members, &self.rows, demand, 0.0);
        self.touching.solve(&mut self.members, &mut self.rows, &self.work, 1.0);
        let slips = self.touching.contacts.iter().map(|contact| contact.slip(&self.members));
        self.limit_move(slips.fold(1.0, |most, slip| (slip / MOST_GAP_SLIP).max(most)));
        self.members.iter_mut().for_each(|member| member.frame = member.trial);
        self.measure();
        true
    }

    pub(super) fn close_gaps(&mut self, state: &mut Substeps) {
        let (worst, before) = self.errors();
        if worst <= 1.0 {
            return;
        }
        let share = share_to_close(worst);
        for softness in GAP_SOFTNESSES {
            if self.try_move(softness, share) < GAP_PROGRESS * before {
                for member in self.members.iter_mut().filter(|member| member.end.moves) {
                    let shift = &mut state.shift[member.end.index];
                    Motion::read(*shift).plus(member.velocity, 1.0).write(shift);
                    member.frame = member.trial;
                }
                return self.measure();
            }
        }
    }

    /// Has each row ask for its `share` of its error to go.
    fn hold_for_move(&mut self, softness: f64, share: f64) {
        for (row, work) in self.rows.iter_mut().zip(&mut self.work) {
            let error = row.error(row.value);
            let soft = softness * row.mobility;
            self.factored &= match row.law {
                Law::Lock { .. } => row.hold(true, soft),
                Law::Limit { .. } => row.hold(row.side != 0.0 || error != 0.0, soft),
                // Or the light links of a taut chain would be flung sideways, as the cheapest way to move a heavy load.
                Law::Steady => row.hold(row.give.is_finite(), row.give),
                // A stiff spring keeps its length, or the move would load it.
                Law::Spring { .. } => row.hold(row.rigidity > 0.0, row.give + soft),
                Law::Motor { .. } => row.hold(false, 0.0),
            };
            *work = -share * error;
        }
        self.members.iter_mut().for_each(|member| member.velocity = Motion::default());
    }

    /// Divides the move by at least `by`, so that nothing turns too far, and takes the members' `trial` frames there.
    fn limit_move(&mut self, by: f64) {
        let by = self.members.iter().fold(by, |most, member| most.max(member.velocity.angular.abs() / MOST_GAP_TURN));
        for member in &mut self.members {
            member.velocity = member.velocity.times(1.0 / by);
            member.trial = member.frame.moved(member.velocity);
        }
    }

    /// Leaves each member's move in its `velocity`, and returns the squared error that would remain.
    fn try_move(&mut self, softness: f64, share: f64) -> f64 {
        self.hold_for_move(softness, share);
        self.factor();
        self.matrix.solve(&mut self.work);
        self.rows.iter().zip(&self.work).for_each(|(row, &work)| row.push(&mut self.members, work));
        self.limit_move(1.0);
        let mut left = 0.0;
        for joint in &self.joints {
            let span = joint.mount.span(&self.members[joint.a].trial, &self.members[joint.b].trial);
            for row in self.rows[joint.rows.clone()].iter().filter(|row| row.mobility > 0.0) {
                let error = row.error(span.value(row.coordinate));
                left += error * error / row.mobility;
            }
        }
        left
    }
}

/// How much of the errors one move sets out to undo, given the worst in tolerances.
fn share_to_close(worst: f64) -> f64 {
    (GAP_AT_ONCE / (worst * JOINT_TOLERANCE)).clamp(LEAST_GAP_SHARE, 1.0)
}
