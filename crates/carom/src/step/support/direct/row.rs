//! One part of one joint as a row of its assembly's system, and what each law asks of a substep of length `h`.

use super::member::{AssemblyJoint, Member};
use crate::Vec2;
use crate::joint::{Coordinate, Jacobian, Law, Part};
use crate::tolerance::{LEAST_DAMPING, QUICKEST_SPRING, QUICKEST_SWAY, STALLED};

/// Which of a substep's solves it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// Before the bodies move.
    Advance,
    /// After they moved, to answer what contacts did. It amends the impulses of `Advance`.
    Relax,
    /// The half substep that ends a step.
    Finish,
}

#[derive(Clone, Debug)]
pub(super) struct PartRow {
    pub a: usize,
    pub b: usize,
    /// Its place among the joint's parts.
    pub place: usize,
    pub coordinate: Coordinate,
    pub law: Law,
    pub value: f64,
    pub jacobian: Jacobian,
    /// An error of `value` that is too small to correct.
    pub tolerance: f64,
    /// `J M⁻¹ Jᵀ`, the inverse effective mass: the change of rate from a unit impulse.
    pub mobility: f64,
    /// Which end of its range a limit is at, or which way a motor is at full force: the sign of the impulse.
    pub side: f64,
    /// For a spring that is at its most force in this substep: the share of that force that is this row's.
    pub capped: Option<f64>,
    /// Whether the row is in the system. If not, its impulse is known beforehand.
    pub held: bool,
    pub target: f64,
    pub compliance: f64,
    /// From 0 to 1: how far the row follows its curved path, and not the tangent.
    pub rigidity: f64,
    /// What the path's curve adds to the mean rate over the substep.
    pub curve: f64,
    /// How much `curve` changed when it was last measured.
    pub missed: f64,
    /// The compliance of a spring or a damper for this substep; infinite when it does nothing.
    pub give: f64,
    /// The error that an impact left by sending the bodies off along the tangent.
    pub drift: f64,
    /// The impulse of this substep before the present solve.
    pub earlier: f64,
    pub impulse: f64,
    /// In the latest solve.
    pub force: f64,
    /// The impulse of the step's finished substeps.
    pub total: f64,
}

impl PartRow {
    pub fn new([a, b]: [usize; 2], place: usize, part: Part) -> PartRow {
        PartRow {
            a,
            b,
            place,
            coordinate: part.coordinate,
            law: part.law,
            value: 0.0,
            jacobian: Jacobian::default(),
            tolerance: 0.0,
            mobility: 0.0,
            side: 0.0,
            capped: None,
            held: false,
            target: 0.0,
            compliance: 0.0,
            rigidity: 0.0,
            curve: 0.0,
            missed: 0.0,
            give: 0.0,
            drift: 0.0,
            earlier: 0.0,
            impulse: 0.0,
            force: 0.0,
            total: 0.0,
        }
    }

    pub fn rate(&self, members: &[Member]) -> f64 {
        self.jacobian.rate(members[self.a].velocity, members[self.b].velocity)
    }

    pub fn push(&self, members: &mut [Member], impulse: f64) {
        let own = &self.jacobian;
        let sides = [(self.a, own.linear, own.angular_a, impulse), (self.b, own.linear_b(), own.angular_b, -impulse)];
        for (member, linear, angular, impulse) in sides {
            let member = &mut members[member];
            member.velocity.linear += linear * (impulse * member.end.inverse_mass);
            member.velocity.angular += angular * (impulse * member.inverse_inertia);
        }
    }

    /// The change of this row's rate from a unit impulse along `other`.
    #[inline]
    pub fn coupling(&self, other: &PartRow, members: &[Member]) -> f64 {
        let (own, theirs) = (&self.jacobian, &other.jacobian);
        let through = |member: usize, linear: Vec2, angular: f64| {
            let (mass, inertia) = (members[member].end.inverse_mass, members[member].inverse_inertia * angular);
            if member == other.a {
                mass * linear.dot(theirs.linear) + inertia * theirs.angular_a
            } else if member == other.b {
                -(mass * linear.dot(theirs.linear_b()) + inertia * theirs.angular_b)
            } else {
                0.0
            }
        };
        through(self.a, own.linear, own.angular_a) - through(self.b, own.linear_b(), own.angular_b)
    }

    /// How far `value` is from where a lock or a limit allows it.
    pub fn error(&self, value: f64) -> f64 {
        match self.law {
            Law::Lock { at } => value - at,
            Law::Limit { min, max } => value - value.max(min).min(max),
            _ => 0.0,
        }
    }

    /// Puts the row in the system or takes it out. Returns whether the matrix is still the same.
    pub fn hold(&mut self, held: bool, compliance: f64) -> bool {
        let held = held && self.mobility > 0.0;
        let same = held == self.held && (!held || compliance == self.compliance);
        (self.held, self.compliance) = (held, compliance);
        same
    }

    pub fn close_substep(&mut self) {
        (self.total, self.drift) = (self.total + self.impulse, 0.0);
    }

    /// Starts a step from the mean force of the last.
    pub fn resume(&mut self, force: f64, h: f64) {
        (self.force, self.impulse, self.total, self.held) = (force, force * h, 0.0, false);
        self.side = match self.law {
            Law::Limit { min, max } if force != 0.0 && (if force > 0.0 { min } else { max }).is_finite() => {
                force.signum()
            }
            Law::Motor { max_force, .. } if force.abs() >= STALLED * max_force => force.signum(),
            _ => 0.0,
        };
    }

    /// The rate at which a limit reaches one `side` of its range just as the substep ends.
    fn rate_to_limit(&self, side: f64, h: f64) -> f64 {
        let Law::Limit { min, max } = self.law else { return 0.0 };
        let room = if side > 0.0 { (min - self.value).min(0.0) } else { (max - self.value).max(0.0) };
        (room - self.drift) / h
    }

    /// The side that a limit is nearer to passing, and by how much its rate is too fast for that side.
    pub fn overrun(&self, members: &[Member], h: f64) -> (f64, f64) {
        let rate = self.rate(members) + self.curve;
        let (low, high) = (self.rate_to_limit(1.0, h) - rate, rate - self.rate_to_limit(-1.0, h));
        if low > high { (1.0, low) } else { (-1.0, high) }
    }

    /// Turns the law into a target and a compliance, or else a known impulse. Returns whether the matrix is the same.
    pub fn aim(
        &mut self,
        joint: &AssemblyJoint,
        members: &[Member],
        phase: Phase,
        h: f64,
        share: f64,
        last: bool,
    ) -> bool {
        let (held, compliance) = match self.law {
            Law::Lock { .. } => {
                self.target = -self.drift / h;
                self.rigidity = 1.0;
                (true, 0.0)
            }
            Law::Limit { .. } => {
                self.target = if self.side == 0.0 { 0.0 } else { self.rate_to_limit(self.side, h) };
                self.rigidity = 1.0;
                self.impulse = if last && self.held && self.impulse * self.side > 0.0 { self.impulse } else { 0.0 };
                (self.side != 0.0 && !last, 0.0)
            }
            Law::Motor { speed, max_force } => {
                let most = max_force * share * h;
                self.target = speed;
                self.impulse = if self.side == 0.0 { self.impulse.max(-most).min(most) } else { self.side * most };
                (self.side == 0.0 && !last, 0.0)
            }
            Law::Spring { max_force, .. } if self.capped.is_some() => {
                (self.impulse, self.rigidity) = (self.capped.unwrap_or(0.0) * max_force * share * h, 0.0);
                (false, 0.0)
            }
            // Both keep what they were given before the bodies moved.
            Law::Spring { .. } | Law::Steady if phase == Phase::Relax => (self.give.is_finite(), self.give),
            // λ = −share (h k C + resistance Ċ), with Ċ the rate after the impulse.
            Law::Spring { rest, stiffness, damping, .. } => {
                // Springs that share a body add up, so each counts on only its share of the body's mass.
                let mobility = self.mobility * members[self.a].crowding().max(members[self.b].crowding());
                let excess = (h * h * stiffness - QUICKEST_SPRING / mobility).max(0.0);
                let resistance = (h * damping + excess).max(LEAST_DAMPING / mobility);
                self.target = -h * stiffness * (self.value - rest) / resistance;
                self.rigidity = excess / resistance;
                self.give = 1.0 / (share * resistance);
                (true, self.give)
            }
            Law::Steady => {
                let excess = h * h * joint.sway_stiffness() - QUICKEST_SWAY / self.mobility;
                let needed = phase == Phase::Advance && excess > 0.0;
                self.give = if needed { 1.0 / excess } else { f64::INFINITY };
                self.impulse = 0.0;
                (needed, self.give)
            }
        };
        if self.mobility == 0.0 {
            self.impulse = 0.0;
        }
        self.hold(held, compliance)
    }
}
