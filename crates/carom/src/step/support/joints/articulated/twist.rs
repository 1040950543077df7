//! What governs a pin's angle: limits, a spring and a motor.
//!
//! All three act on one rate, so they are one row. It is rigid while a limit is pressed or the motor has force to spare, and
//! otherwise as soft as the spring. Which it is, is guessed from the solve before, and checked by solving this row alone.

use fearless_simd::prelude::*;

use super::folded::AngleRow;
use crate::simd::{F64s, Mask64s, larger64, smaller64};
use crate::tolerance::{CURVE_TOLERANCE, JOINT_TOLERANCE, LEAST_DAMPING, LOADED_LIMIT_MARGIN, QUICKEST_SPRING};

#[derive(Clone, Copy)]
pub(super) struct Twists<S: Simd> {
    /// The limits and the spring's rest, from the angle at which the step began.
    pub min: F64s<S>,
    pub max: F64s<S>,
    pub rest: F64s<S>,
    pub stiffness: F64s<S>,
    pub damping: F64s<S>,
    /// Springs that share a body add up, so each counts on only its share of the body's inertia.
    pub crowding: F64s<S>,
    pub speed: F64s<S>,
    pub max_torque: F64s<S>,
    /// The reduced inertia of its two bodies, or zero if neither can turn.
    pub inertia: F64s<S>,
    /// Since the step began.
    pub turned: F64s<S>,
    /// The sign of the impulse of a limit that is pressed, and of a motor that is at full force. Else zero.
    pub side: F64s<S>,
    pub stall: F64s<S>,
    /// What the last review made of `side`.
    pub next_side: F64s<S>,
    /// The spring gives `firmness × (spring_target − rate)`.
    pub firmness: F64s<S>,
    pub spring_target: F64s<S>,
    /// Whether it is too quick for the substep, and acts more as a weld.
    pub is_stiff: Mask64s<S>,
    pub row: AngleRow<S>,
    /// Of the limit, the spring and the motor: in this substep, and in the ones before.
    pub impulses: [F64s<S>; 3],
    pub totals: [F64s<S>; 3],
    /// The sum of the `impulses` before the present solve.
    pub earlier: F64s<S>,
}

/// The time that a solve is for.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The length of the substep, and one over that.
    pub h: f64,
    pub per_h: f64,
    /// The share of it for which forces act.
    pub share: f64,
}

impl<S: Simd> Twists<S> {
    #[inline(always)]
    fn zero(&self) -> F64s<S> {
        F64s::<S>::splat(self.min.token(), 0.0)
    }

    /// How far it is outside its limits after turning some `more`.
    #[inline(always)]
    pub fn error(&self, more: F64s<S>) -> F64s<S> {
        let turned = self.turned + more;
        turned - smaller64::<S>(larger64::<S>(turned, self.min), self.max)
    }

    /// Equal limits are a weld.
    #[inline(always)]
    pub fn is_locked(&self) -> Mask64s<S> {
        self.min.simd_eq(self.max)
    }

    /// A limit that was pressed is guessed to be so again only if the angle is at it. Else it could draw the angle to itself.
    #[inline(always)]
    pub fn let_go_unless_there(&mut self) {
        let room = self.side.simd_gt(0.0).select(self.turned - self.min, self.max - self.turned);
        self.side = (room.simd_lt(LOADED_LIMIT_MARGIN) | self.is_locked()).select(self.side, self.zero());
    }

    /// The rates at which it would reach each limit just as the substep ends.
    #[inline(always)]
    fn room(&self, span: Span) -> [F64s<S>; 2] {
        let (low, high) =
            (smaller64::<S>(self.min - self.turned, self.zero()), larger64::<S>(self.max - self.turned, self.zero()));
        [
            self.is_locked().select(self.zero(), low * span.per_h),
            self.is_locked().select(self.zero(), high * span.per_h),
        ]
    }

    /// `λ = −share (h k C + resistance Ċ)`, with `Ċ` the rate after the impulse. `mobility` is that of the two bodies alone.
    #[inline(always)]
    pub fn aim_spring(&mut self, mobility: F64s<S>, Span { h, share, .. }: Span) {
        let is_a_spring = (self.stiffness + self.damping).simd_gt(0.0) & mobility.simd_gt(0.0);
        if is_a_spring.all_false() {
            return;
        }
        let inertia = (self.zero() + 1.0) / (mobility * self.crowding);
        let excess = larger64::<S>(self.stiffness * (h * h) - inertia * QUICKEST_SPRING, self.zero());
        let resistance = larger64::<S>(self.damping * h + excess, inertia * LEAST_DAMPING);
        self.spring_target =
            is_a_spring.select(self.stiffness * (self.rest - self.turned) * h / resistance, self.zero());
        self.firmness = is_a_spring.select(resistance * share, self.zero());
        self.is_stiff = is_a_spring & excess.simd_gt(0.0);
    }

    /// Sets the row's softness. Returns whether that has changed.
    #[inline(always)]
    pub fn soften(&mut self, hold: F64s<S>, give: F64s<S>) -> bool {
        let is_same = self.row.hold.simd_eq(hold) & self.row.give.simd_eq(give);
        (self.row.hold, self.row.give) = (hold, give);
        !is_same.all_true()
    }

    /// Sets the row by the present guess, and the motor's impulse where that is known. Returns whether it must be folded again.
    #[inline(always)]
    pub fn pose(&mut self, span: Span) -> bool {
        let (zero, [low, high]) = (self.zero(), self.room(span));
        let (is_pressed, is_stalled) = (!self.side.simd_eq(0.0), !self.stall.simd_eq(0.0));
        let is_rigid = is_pressed | !is_stalled;
        let unpressed = is_stalled.select(self.spring_target, self.speed);
        self.row.target = is_pressed.select(self.side.simd_gt(0.0).select(low, high), unpressed);
        // A motor with no most force that drives into a limit is stopped by it, and all the force is called the limit's.
        let is_known = is_stalled & self.max_torque.simd_lt(f64::INFINITY);
        self.impulses[2] = is_known.select(self.stall * self.max_torque * (span.share * span.h), zero);
        self.soften(is_rigid.select(zero + 1.0, self.firmness), is_rigid.select(zero, zero + 1.0))
    }

    /// Shares the row's impulse out, given the rate that the solve came to.
    #[inline(always)]
    pub fn share_out(&mut self, rate: F64s<S>) {
        let (is_pressed, motor_holds) = (!self.side.simd_eq(0.0), self.side.simd_eq(0.0) & self.stall.simd_eq(0.0));
        let spring = (is_pressed | motor_holds).select(self.firmness * (self.spring_target - rate), self.row.impulse);
        let rest = self.row.impulse - spring;
        self.impulses = [is_pressed.select(rest, self.zero()), spring, motor_holds.select(rest, self.impulses[2])];
    }

    /// Guesses again in the `open` lanes, and returns where the last guess was wrong about the limits, and about the motor. Unless it `may_hold`, a limit or a motor
    /// can only let go, which ends any cycle.
    #[inline(always)]
    pub fn review(
        &mut self,
        rate: F64s<S>,
        mobility: F64s<S>,
        span: Span,
        may_hold: bool,
        open: Mask64s<S>,
    ) -> [Mask64s<S>; 2] {
        let (zero, [low, high]) = (self.zero(), self.room(span));
        let (one, loose) = (zero + 1.0, rate - mobility * self.sum());
        // What the rate would be with only the spring, then with the motor too, and then within the limits.
        let (mut sprung, mut mobility) = (loose, mobility);
        if self.firmness.simd_gt(0.0).any_true() {
            let yields = one / (mobility * self.firmness + 1.0);
            (sprung, mobility) = ((loose + mobility * self.firmness * self.spring_target) * yields, mobility * yields);
        }
        let (lack, most) = (self.speed - sprung, self.max_torque * mobility * (span.share * span.h));
        let driven = sprung + larger64::<S>(smaller64::<S>(lack, most), -most);
        let limited = larger64::<S>(smaller64::<S>(driven, high), low);

        let side = (driven.simd_lt(low) | self.is_locked()).select(one, driven.simd_gt(high).select(-one, zero));
        let is_free = side.simd_eq(0.0);
        let push = is_free.select(lack, self.speed - limited);
        let stall = (is_free & lack.abs().simd_lt(most)).select(zero, push.simd_lt(0.0).select(-one, one));
        // Only a rate that was seen can press a limit, so it never goes straight from one to the other.
        let may_press = self.side.simd_eq(0.0) & Mask64s::<S>::splat(zero.token(), may_hold);
        let side = (may_press | side.simd_eq(self.side)).select(side, zero);
        let stall = if may_hold { stall } else { self.stall.simd_eq(0.0).select(stall, self.stall) };
        let is_off =
            ((limited - rate).abs() * span.h).simd_gt(CURVE_TOLERANCE * JOINT_TOLERANCE) & mobility.simd_gt(0.0);
        let is_wrong = [!side.simd_eq(self.side), !stall.simd_eq(self.stall) & self.max_torque.simd_gt(0.0)];
        let [limit, motor] = [is_wrong[0] & open & is_off, is_wrong[1] & open & is_off];
        self.next_side = open.select(limit.select(side, self.side), self.next_side);
        self.stall = motor.select(stall, self.stall);
        [limit, motor]
    }

    #[inline(always)]
    pub fn sum(&self) -> F64s<S> {
        self.impulses[0] + self.impulses[1] + self.impulses[2]
    }
}
