//! Closes the gaps that contacts, impacts or the user have opened in an assembly's joints, without giving any speed.
//!
//! The bodies are moved by `M⁻¹ Jᵀ λ`, where `(J M⁻¹ Jᵀ + R) λ = −error`, which leaves their centre of mass where it
//! is. A move is kept only if it shrinks the errors; otherwise it is tried again with softer rows (Levenberg and
//! Marquardt's method). So joints that contradict each other come to rest at a compromise.

use super::{Assembly, POSITION_TOLERANCE};
use crate::joint::Substeps;
use crate::joint::part::{Law, Motion};

/// The compliances to try, as shares of each row's mobility.
const SOFTNESS: [f64; 4] = [0.0, 1e-4, 1e-2, 1.0];

/// A gap of up to this share of its joint's size closes in one substep.
const AT_ONCE: f64 = 0.25;

/// The share of a wider gap that closes in each substep.
const LEAST_SHARE: f64 = 0.1;

/// The most radians that a body is turned in a substep. The linear system says little about larger turns.
const MAX_TURN: f64 = 0.5;

/// A move must leave less than this share of the squared error, so that a compromise stops moving.
const PROGRESS: f64 = 0.9999;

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
        let share = (AT_ONCE / (worst * POSITION_TOLERANCE)).clamp(LEAST_SHARE, 1.0);
        for softness in SOFTNESS {
            if self.try_move(softness, share) < PROGRESS * before {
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

        let turn = self.members.iter().fold(MAX_TURN, |most, member| most.max(member.velocity.angular.abs()));
        for member in &mut self.members {
            member.velocity = member.velocity.times(MAX_TURN / turn);
            member.trial = member.frame.moved(member.velocity);
        }
        let mut left = 0.0;
        for bond in &self.bonds {
            let span = bond.mount.span(&self.members[bond.a].trial, &self.members[bond.b].trial);
            for row in self.rows[bond.rows.clone()].iter().filter(|row| row.mobility > 0.0) {
                let error = row.error(span.value(row.coordinate));
                left += error * error / row.mobility;
            }
        }
        left
    }
}
