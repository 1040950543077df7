//! Closes the gaps that contacts, impacts or the user have opened in a batch's joints, without giving any speed.
//!
//! The method is that of an [assembly](crate::step::support::direct): a move is kept only if it shrinks the errors, and is
//! otherwise tried again with softer rows.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::layout::Gait;
use super::motions::{Motions, rotation};
use crate::simd::{F64s, Mask64s, larger64, outlined, smaller64};
use crate::tolerance::{
    GAP_AT_ONCE, GAP_PROGRESS, GAP_SOFTNESSES, JOINT_TOLERANCE, JOSTLED_GAP, LEAST_GAP_SHARE, MOST_GAP_TURN,
    PRESSED_YIELDING,
};

impl<S: Simd> Batch<S> {
    /// Moves the links, and returns whether it moved any. It uses up the pins' `impulse`, and the links' `velocity`.
    #[inline(always)]
    pub fn close_gaps(&mut self) -> bool {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                let (worst, before) = self.errors();
                let mut open =
                    worst.simd_gt(if self.gait == Gait::Jostled { JOSTLED_GAP / JOINT_TOLERANCE } else { 1.0 });
                if open.all_false() {
                    return false;
                }
                let share = smaller64::<S>(
                    larger64::<S>(self.splat(GAP_AT_ONCE / JOINT_TOLERANCE) / worst, self.splat(LEAST_GAP_SHARE)),
                    self.splat(1.0),
                );
                self.brace();
                for softness in GAP_SOFTNESSES {
                    let is_better = open & self.try_move(softness, share).simd_lt(before * GAP_PROGRESS);
                    for (link, notes) in self.links.iter_mut().zip(&self.notes) {
                        link.moved = link.moved.plus(link.velocity).when(is_better, link.moved);
                        link.rotation = link.rotation.turned(notes.spare.linear).when(is_better, link.rotation);
                    }
                    self.measure();
                    open &= !is_better;
                    if open.all_false() {
                        break;
                    }
                }
                for link in &mut self.links {
                    link.weigh();
                }
                true
            },
        )
    }

    /// The worst error, in tolerances, and the sum of the squares of all.
    #[inline(always)]
    fn errors(&self) -> (F64s<S>, F64s<S>) {
        let (zero, mut worst, mut squares) = (self.splat(0.0), self.splat(0.0), self.splat(0.0));
        for pin in &self.pins {
            let square = pin.gap(&self.links).length_squared();
            worst = larger64::<S>(square / (pin.tolerance * pin.tolerance), worst);
            squares += square * pin.mass;
            if pin.branch.twists {
                let (error, inertia) = (self.twists[pin.twist].error(zero), self.twists[pin.twist].inertia);
                let square = inertia.simd_gt(0.0).select(error * error, zero);
                worst = larger64::<S>(square * (1.0 / (JOINT_TOLERANCE * JOINT_TOLERANCE)), worst);
                squares += square * inertia;
            }
        }
        (worst.sqrt(), squares)
    }

    /// In a heap, a link that contacts have stopped counts as far heavier. Else a falling figure's gaps would be closed by
    /// moving its feet into the floor.
    #[inline(always)]
    fn brace(&mut self) {
        for link in self.links.iter_mut().filter(|_| self.gait == Gait::Jostled) {
            let [mass, inertia] = link.yielding;
            link.yielding = [
                link.is_pressed.select(mass * PRESSED_YIELDING, mass),
                link.is_pressed.select(inertia * PRESSED_YIELDING, inertia),
            ];
        }
    }

    /// Leaves each link's move in its `velocity`, and that turn's rotation in its notes. Returns the squared error that would remain.
    #[inline(always)]
    fn try_move(&mut self, softness: f64, share: F64s<S>) -> F64s<S> {
        let (none, one) = (Motions::none(self.simd), self.splat(1.0));
        for pin in &mut self.pins {
            pin.target = pin.gap(&self.links).times(-share);
            if pin.branch.twists {
                let mobility = self.links[pin.branch.child].yielding[1] + self.links[pin.branch.parent].yielding[1];
                let twist = &mut self.twists[pin.twist];
                let error = twist.error(none.angular);
                let is_held: Mask64s<S> = !twist.side.simd_eq(0.0) | !error.simd_eq(0.0);
                // A stiff spring keeps its angle, or the move would load it.
                let hold = is_held.select(one, twist.is_stiff.select(twist.firmness, none.angular));
                twist.soften(hold, is_held.select(none.angular, one) + hold * mobility * softness);
                twist.row.target = -share * error;
            }
        }
        for link in &mut self.links {
            link.velocity = none;
        }
        self.factor(softness);
        self.solve_rows();

        let mut most_turn = self.splat(MOST_GAP_TURN);
        for link in &self.links {
            most_turn = larger64::<S>(link.velocity.angular.abs(), most_turn);
        }
        let scale = self.splat(MOST_GAP_TURN) / most_turn;
        for (link, notes) in self.links.iter_mut().zip(&mut self.notes) {
            link.velocity =
                Motions { linear: link.velocity.linear.times(scale), angular: link.velocity.angular * scale };
            notes.spare.linear = rotation::<S>(link.velocity.angular);
        }
        let mut left = none.angular;
        for pin in &self.pins {
            let (child, parent) = (pin.branch.child, pin.branch.parent);
            let arms = [
                pin.arms[0].turned(self.notes[child].spare.linear),
                pin.arms[1].turned(self.notes[parent].spare.linear),
            ];
            let moved = self.links[child].velocity.minus(self.links[parent].velocity);
            left += (pin.gap(&self.links) + moved.linear + ((arms[0] - pin.arms[0]) - (arms[1] - pin.arms[1])))
                .length_squared()
                * pin.mass;
            if pin.branch.twists {
                let error = self.twists[pin.twist].error(moved.angular);
                left += error * error * self.twists[pin.twist].inertia;
            }
        }
        left
    }
}
