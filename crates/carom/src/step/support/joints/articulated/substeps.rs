//! A batch's way through the substeps, which is an [assembly](crate::step::support::direct)'s.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::layout::Gait;
use super::motions::Motions;
use super::transfer::Arrays;
use crate::simd::{Vector, larger64, smaller64};
use crate::step::support::direct::Phase;
use crate::tolerance::{JOINT_TOLERANCE, JOSTLED_GAP_INTERVAL, MOST_IMPACT_DRIFT};

impl<S: Simd> Batch<S> {
    /// For a batch that has been [loaded](Self::load).
    #[inline(always)]
    pub fn begin(&mut self, arrays: Arrays) {
        self.measure();
        self.note_tensions(1.0);
        self.read(
            arrays.kick,
            #[inline(always)]
            |link, kick, lands| (link.kick, link.lands) = (kick, lands.simd_gt(0.0)),
        );
    }

    /// Takes a batch that touches nothing through `count` substeps of so many `slices`. It takes half a slice's kick at each
    /// end, which makes it accurate to second order.
    #[inline(always)]
    pub fn fly(&mut self, arrays: Arrays, count: usize, slices: usize) {
        let (h, none) = (arrays.h / slices as f64, Motions::none(self.simd));
        self.read(
            arrays.velocity,
            #[inline(always)]
            |link, change, _| {
                link.kick = link.kick.times(1.0 / slices as f64);
                link.free = link.flight.plus(change).plus(link.kick.times(0.5));
            },
        );
        self.aim_off_drift(arrays.h * count as f64, h);
        for left in (0..count * slices).rev() {
            self.find_impulses(Phase::Advance, h, if self.is_opening { 0.5 } else { 1.0 });
            self.close_substep();
            for link in &mut self.links {
                link.move_to(link.moved.plus(link.velocity.times(h)));
                link.free = link.velocity.plus(link.kick.times(if left == 0 { 0.5 } else { 1.0 }));
            }
            self.measure();
            if left % slices == 0 {
                self.close_gaps();
                // The next curves are guessed from it, and whether it was used up depends on the other lanes.
                self.links.iter_mut().for_each(|link| link.velocity = link.free);
            }
        }
        self.find_impulses(Phase::Finish, h, 0.5);
        self.close_substep();

        // The stage has yet to take its substeps. With no kick, they will move each body at its last velocity.
        self.update(
            arrays.kick,
            #[inline(always)]
            |_, _| none,
        );
        self.update(
            arrays.velocity,
            #[inline(always)]
            |link, _| link.velocity.minus(link.flight),
        );
        self.update(
            arrays.shift,
            #[inline(always)]
            |link, _| link.moved.minus(link.velocity.times(arrays.h * count as f64)),
        );
    }

    /// An impact sends a body off along the tangent for the rest of its step. Closing that gap with an impulse keeps
    /// the angular momentum, and so the speed of a pendulum. Among several bodies or joints it would make energy instead.
    #[inline(always)]
    fn aim_off_drift(&mut self, step: f64, h: f64) {
        let (zero, [pin]) = (self.splat(0.0), &mut self.pins[..]) else { return };
        let (child, parent, gap) =
            (&self.links[pin.branch.child], &self.links[pin.branch.parent], pin.gap(&self.links));
        let stray = (child.flight.at(pin.arms[0]) - parent.flight.at(pin.arms[1])) * step;
        let near = (pin.tolerance * (1.0 / JOINT_TOLERANCE) + gap.length_squared().sqrt()) * MOST_IMPACT_DRIFT;
        let is_lone = child.inverse_mass.simd_eq(0.0);
        let mut drift = [gap.x, gap.y];
        for (error, stray) in drift.iter_mut().zip([stray.x, stray.y]) {
            let within = smaller64::<S>(larger64::<S>(*error, smaller64::<S>(stray, zero)), larger64::<S>(stray, zero));
            *error = (is_lone & error.abs().simd_lt(near)).select(within, zero);
        }
        pin.target = Vector { x: drift[0], y: drift[1] } * (-1.0 / h);
    }

    /// Finds the velocities that carry the bodies through a substep.
    #[inline(always)]
    pub fn solve(&mut self, arrays: Arrays) {
        // The substep's kick repeated what the joints gave in the last one, in directions that are now stale.
        self.read(
            arrays.velocity,
            #[inline(always)]
            |link, change, _| {
                link.free = link.flight.plus(change).minus(link.given);
                link.given = link.free;
            },
        );
        self.find_impulses(Phase::Advance, arrays.h, 1.0);
        self.hand_back(arrays);
    }

    /// Follows the bodies to the end of the substep, and there removes errors of position and of velocity.
    #[inline(always)]
    pub fn relax(&mut self, arrays: Arrays) {
        let mut any_lands = self.all(false);
        self.read(
            arrays.shift,
            #[inline(always)]
            |link, shift, _| link.move_to(shift.plus(link.flight.times(arrays.time))),
        );
        self.read(
            arrays.velocity,
            #[inline(always)]
            |link, change, load| {
                (link.free, link.is_pressed) = (link.flight.plus(change), load.simd_gt(0.0));
                link.given = link.free.minus(link.given);
                link.resist_contacts();
                any_lands |= link.lands;
            },
        );
        self.measure();
        for pin in &mut self.pins {
            pin.earlier = pin.impulse;
        }
        if any_lands.any_true() {
            self.land(arrays.h);
        }
        if (self.gait != Gait::Jostled || arrays.left.is_multiple_of(JOSTLED_GAP_INTERVAL)) && self.close_gaps() {
            self.update(
                arrays.shift,
                #[inline(always)]
                |link, shift| {
                    let moved = shift.plus(link.flight.times(arrays.time));
                    shift.plus(link.moved.minus(moved))
                },
            );
        }
        self.find_impulses(Phase::Relax, arrays.h, 1.0);
        self.hand_back(arrays);
        self.note_tensions(1.0 / arrays.h);
        self.close_substep();
    }

    /// Each link's `given` holds the velocity that it would have without the joints' impulses of this substep.
    #[inline(always)]
    fn hand_back(&mut self, arrays: Arrays) {
        self.update(
            arrays.velocity,
            #[inline(always)]
            |link, _| {
                link.given = link.velocity.minus(link.given);
                link.velocity.minus(link.flight)
            },
        );
    }

    #[inline(always)]
    fn close_substep(&mut self) {
        for pin in &mut self.pins {
            pin.total = pin.total + (pin.earlier + pin.impulse);
        }
        for twist in &mut self.twists {
            for (total, impulse) in twist.totals.iter_mut().zip(twist.impulses) {
                *total += impulse;
            }
        }
    }
}
