//! Finds a batch's impulses for one substep.
//!
//! As for an [assembly](crate::step::support::direct), one linear solve is not the end of it: the bodies move in straight
//! lines while the joints curve, limits and motors may change their minds, and tension may call for drag. So the solve is
//! repeated until none of the three has anything to add.

use fearless_simd::prelude::*;

use super::batch::{Batch, LinkNotes, Pins};
use super::layout::Gait;
use super::motions::{Motions, rotation};
use super::twist::Span;
use crate::simd::{F64s, Mask64s, Vector, Vectors64, larger64, outlined};
use crate::step::support::direct::Phase;
use crate::tolerance::{
    CURVE_TOLERANCE, FREE_ROUNDS, JOSTLED_ROUNDS, MOST_CURVE_CORRECTIONS, MOST_GAP_TURN, MOST_ROUNDS, QUICKEST_SPRING,
    STEADY_DRAG, STEADY_TURNING,
};

/// Where each lane is with following its curves.
struct Curving<S: Simd> {
    /// The last solve missed them by this much.
    miss: F64s<S>,
    has_given_up: Mask64s<S>,
}

impl<S: Simd> Pins<S> {
    /// What the [bends](Batch::note_bends) add to its mean rate.
    #[inline(always)]
    fn curve(&self, notes: &[LinkNotes<S>]) -> Vectors64<S> {
        self.arms[0].turned(notes[self.branch.child].spare.linear)
            - self.arms[1].turned(notes[self.branch.parent].spare.linear)
    }
}

impl<S: Simd> Batch<S> {
    /// Takes each link from its `free` velocity to one that obeys the joints.
    #[inline(always)]
    pub fn find_impulses(&mut self, phase: Phase, h: f64, share: f64) {
        let span = Span { h, per_h: 1.0 / h, share };
        outlined(
            self.simd,
            #[inline(always)]
            || {
                self.prepare(phase, span);
                let mut curving = Curving { miss: self.splat(f64::INFINITY), has_given_up: self.all(false) };
                let (mut open, is_exact) = (self.all(true), self.gait != Gait::Jostled);
                let (rounds, free_rounds) =
                    if is_exact { (MOST_ROUNDS + MOST_CURVE_CORRECTIONS, MOST_ROUNDS) } else { (JOSTLED_ROUNDS, 1) };
                for round in 1..=rounds {
                    self.solve_linear(phase, span);
                    let has_changed = self.review_twists(phase, span, round <= free_rounds, open);
                    if round == rounds {
                        self.is_cut_short |= has_changed & self.all(is_exact);
                    } else if phase == Phase::Advance && is_exact {
                        self.note_tensions(span.per_h / share);
                        let has_changed = has_changed | self.steady(h, open & self.all(round <= FREE_ROUNDS));
                        open = has_changed | self.follow_curves(span, &mut curving, open & !has_changed);
                        curving.miss = has_changed.select(self.splat(f64::INFINITY), curving.miss);
                    } else {
                        open = has_changed;
                    }
                    if open.all_false() {
                        break;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn prepare(&mut self, phase: Phase, span: Span) {
        let none = Motions::none(self.simd);
        if phase == Phase::Advance {
            self.add_drag(span.h, self.all(true), true);
        }
        for (pin, targets) in self.pins.iter_mut().zip(&mut self.targets) {
            // What the first solve of a step was asked for beforehand stays in its target.
            pin.target = if self.is_opening { pin.target } else { none.linear };
            *targets = [pin.target; 3];
            pin.earlier = if phase == Phase::Relax { pin.earlier } else { none.linear };
            if pin.branch.twists {
                let twist = &mut self.twists[pin.twist];
                twist.earlier = if phase == Phase::Relax { twist.sum() } else { none.angular };
                if phase == Phase::Relax {
                    twist.side = twist.next_side;
                }
                twist.let_go_unless_there();
                if phase != Phase::Relax {
                    twist.aim_spring(
                        self.links[pin.branch.child].yielding[1] + self.links[pin.branch.parent].yielding[1],
                        span,
                    );
                }
            }
        }
        self.is_opening = false;
        if phase == Phase::Advance {
            self.guess_curves(span);
        }
    }

    #[inline(always)]
    fn solve_linear(&mut self, phase: Phase, span: Span) {
        for link in &mut self.links {
            link.velocity = link.free;
            if phase == Phase::Advance && link.drag.simd_gt(0.0).any_true() {
                link.velocity.angular /= link.drag * link.inverse_inertia + 1.0;
            }
        }
        for pin in self.pins.iter().filter(|pin| pin.branch.twists) {
            let twist = &mut self.twists[pin.twist];
            self.is_factored &= !twist.pose(span);
            let known = twist.impulses[2] - twist.earlier;
            for (link, known) in [(pin.branch.child, known), (pin.branch.parent, -known)] {
                let link = &mut self.links[link];
                link.velocity.angular += known * link.yielding[1];
            }
        }
        if !std::mem::replace(&mut self.is_factored, true) {
            self.factor(0.0);
        }
        self.solve_rows();
    }

    /// Returns where another solve is needed. In a heap the limits wait for the next one that there is anyway.
    #[inline(always)]
    fn review_twists(&mut self, phase: Phase, span: Span, may_hold: bool, open: Mask64s<S>) -> Mask64s<S> {
        let (mut has_changed, is_exact) = (self.all(false), self.gait != Gait::Jostled);
        for pin in self.pins.iter().filter(|pin| pin.branch.twists) {
            let (child, parent, twist) =
                (&self.links[pin.branch.child], &self.links[pin.branch.parent], &mut self.twists[pin.twist]);
            let rate = child.velocity.angular - parent.velocity.angular;
            twist.share_out(rate);
            if is_exact || phase == Phase::Advance || twist.max_torque.simd_gt(0.0).any_true() {
                let [limit, motor] = twist.review(rate, child.yielding[1] + parent.yielding[1], span, may_hold, open);
                has_changed |= motor;
                if is_exact {
                    (twist.side, has_changed) = (twist.next_side, has_changed | limit);
                }
            }
        }
        has_changed
    }

    /// Notes for each link what its turning adds to the mean velocity of the end of a unit arm along x, over the tangent's.
    #[inline(always)]
    fn note_bends(&mut self, Span { h, per_h, .. }: Span, most_turn: f64) {
        for (link, notes) in self.links.iter().zip(&mut self.notes) {
            let turn = link.velocity.angular * h;
            let turn = turn.abs().simd_le(most_turn).select(turn, turn * 0.0);
            let Vector { x: cos, y: sin } = rotation::<S>(turn);
            notes.spare.linear = Vector { x: cos - 1.0, y: sin - turn } * per_h;
        }
    }

    /// Aims each pin off as if its bodies would turn as they last did.
    #[inline(always)]
    fn guess_curves(&mut self, span: Span) {
        self.note_bends(span, MOST_GAP_TURN);
        for pin in &mut self.pins {
            pin.target = pin.target - pin.curve(&self.notes);
        }
    }

    /// Aims each pin off by as much as its bodies' straight moves would miss it. Returns where that needs another solve.
    ///
    /// A correction that makes things worse is taken back: a body that turns a radian in a substep has no straight path that
    /// ends on its joint, nor has a chain that is pulled straight.
    #[inline(always)]
    fn follow_curves(&mut self, span: Span, curving: &mut Curving<S>, open: Mask64s<S>) -> Mask64s<S> {
        let open = open & !curving.has_given_up;
        if open.all_false() {
            return open;
        }
        self.note_bends(span, f64::INFINITY);
        let (mut miss, mut is_settled) = (self.splat(0.0), self.all(true));
        for (pin, [asked, next, _]) in self.pins.iter().zip(&mut self.targets) {
            *next = *asked - pin.curve(&self.notes);
            let (missed, tolerance) =
                ((*next - pin.target).length_squared(), pin.tolerance * (CURVE_TOLERANCE * span.per_h));
            miss += missed * pin.mass;
            is_settled &= missed.simd_le(tolerance * tolerance);
        }
        let is_worse = open & !is_settled & !miss.simd_lt(curving.miss);
        let goes_on = open & !is_settled & !is_worse;
        if (is_worse | goes_on).any_true() {
            for (pin, [_, next, before]) in self.pins.iter_mut().zip(&mut self.targets) {
                (pin.target, *before) =
                    (next.when(goes_on, before.when(is_worse, pin.target)), pin.target.when(goes_on, *before));
            }
        }
        *curving = Curving { miss: goes_on.select(miss, curving.miss), has_given_up: curving.has_given_up | is_worse };
        is_worse | goes_on
    }

    /// Sums the pins' impulses, each `per_time` of a force, into the stiffness with which they turn their links straight.
    #[inline(always)]
    pub fn note_tensions(&mut self, per_time: f64) {
        let zero = self.splat(0.0);
        for link in &mut self.links {
            link.turning_stiffness = zero;
        }
        for pin in &self.pins {
            let stiffness = pin.lengths.times((pin.earlier + pin.impulse).length_squared().sqrt() * per_time);
            self.links[pin.branch.child].turning_stiffness += stiffness.x;
            self.links[pin.branch.parent].turning_stiffness += stiffness.y;
        }
    }

    /// Adds drag in the `open` lanes where it was too little for the tension that the solve found, and returns those.
    #[inline(always)]
    fn steady(&mut self, h: f64, open: Mask64s<S>) -> Mask64s<S> {
        let mut is_unsteady = self.all(false);
        for link in &self.links {
            is_unsteady |= (link.turning_stiffness * (h * h))
                .simd_gt(link.turning_inertia * STEADY_TURNING + link.drag * STEADY_DRAG);
        }
        if (is_unsteady & open).any_true() {
            self.add_drag(h, is_unsteady & open, false);
        }
        is_unsteady & open
    }

    /// Within a substep drag only grows, so that the rounds end.
    #[inline(always)]
    fn add_drag(&mut self, h: f64, lanes: Mask64s<S>, afresh: bool) {
        let zero = self.splat(0.0);
        for link in &mut self.links {
            let needed = link.turning_stiffness * (h * h) - link.turning_inertia * QUICKEST_SPRING;
            let drag = lanes.select(larger64::<S>(needed, if afresh { zero } else { link.drag }), link.drag);
            if !drag.simd_eq(link.drag).all_true() {
                (link.drag, self.is_factored) = (drag, false);
                link.weigh();
            }
        }
    }
}
