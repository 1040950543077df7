//! Closes the gaps that contacts, impacts or the user have opened in an assembly's joints, without giving any speed.
//!
//! The bodies are moved by `M⁻¹ Jᵀ λ`, where `(J M⁻¹ Jᵀ + R) λ = −error`, which leaves their centre of mass where it
//! is. A move is kept only if it shrinks the errors; otherwise it is tried again with softer rows (Levenberg and
//! Marquardt's method). So joints that contradict each other come to rest at a compromise.

use super::assembly::Assembly;
use crate::joint::{Law, Motion};
use crate::step::support::joints::arrays::Substeps;
use crate::tolerance::{GAP_AT_ONCE, GAP_PROGRESS, GAP_SOFTNESSES, JOINT_TOLERANCE, LEAST_GAP_SHARE, MOST_GAP_TURN};

impl Assembly {
    pub(super) fn close_gaps(&mut self, state: &mut Substeps) {
        let (mut worst, mut before) = (0.0f64, 0.0);
        for row in self.rows.iter().filter(|row| row.mobility > 0.0) {
            let error = row.error(row.value);
            worst = worst.max(error.abs() / row.tolerance);
            before += error * error / row.mobility;
        }
        if worst <= 1.0 {
            return;
        }
        let share = (GAP_AT_ONCE / (worst * JOINT_TOLERANCE)).clamp(LEAST_GAP_SHARE, 1.0);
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

    /// Leaves each member's move in its `velocity`, and returns the squared error that would remain.
    fn try_move(&mut self, softness: f64, share: f64) -> f64 {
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
        self.factor();
        self.matrix.solve(&mut self.work);
        self.members.iter_mut().for_each(|member| member.velocity = Motion::default());
        self.rows.iter().zip(&self.work).for_each(|(row, &work)| row.push(&mut self.members, work));

        let turn = self.members.iter().fold(MOST_GAP_TURN, |most, member| most.max(member.velocity.angular.abs()));
        for member in &mut self.members {
            member.velocity = member.velocity.times(MOST_GAP_TURN / turn);
            member.trial = member.frame.moved(member.velocity);
        }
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
