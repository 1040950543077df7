//! The parts that every joint is built from. A part is a coordinate, and a law that governs it.
//!
//! A coordinate `C` is one number that depends on where the two bodies are. Its rate is linear in their velocities:
//!
//! ```text
//! Ċ = J v = linear · (v_a − v_b) + angular_a ω_a − angular_b ω_b
//! ```
//!
//! An impulse `λ` along the coordinate changes the bodies' momenta by `Jᵀ λ`.

use super::kind::JointType;
use super::settings::Settings;
use crate::Vec2;
use crate::math::Rotation;

/// The most parts in one joint.
pub(crate) const MAX_PARTS: usize = 5;

/// With `d` the vector from `b`'s anchor to `a`'s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Coordinate {
    /// `d.x`
    X,
    /// `d.y`
    Y,
    /// How far `a` has turned relative to `b`.
    Angle,
    /// `d` along the axis.
    Along,
    /// `d` across the axis.
    Across,
    /// `|d|`
    Distance,
    /// Motion across `d`. It has a rate, but no value.
    Sway,
    /// Motion of `a`'s anchor over `b`, along an axis that turns with `a`. It has no value either.
    Rolling,
    /// The same across that axis.
    Skid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Law {
    /// `C = at`
    Lock { at: f64 },
    /// `min ≤ C ≤ max`
    Limit { min: f64, max: f64 },
    /// `force = −stiffness (C − rest) − damping Ċ`, while `|force| ≤ max_force`. Those of `X` and `Y` count as one force.
    Spring { rest: f64, stiffness: f64, damping: f64, max_force: f64 },
    /// `Ċ = speed`, while `|force| ≤ max_force`
    Motor { speed: f64, max_force: f64 },
    /// Damps sway, but only under a tension so high that the sway would be too quick for a substep.
    Steady,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    pub coordinate: Coordinate,
    pub law: Law,
}

/// A joint's parts. Each keeps its place when others are switched on or off, and its force is stored by that place.
pub(super) type Parts = [Option<Part>; MAX_PARTS];

/// The place of the motor in [`Parts`].
pub(super) const MOTOR: usize = 4;

pub(super) fn parts(kind: JointType, settings: &Settings) -> Parts {
    use Coordinate::*;
    let &Settings { stiffness, damping, target, .. } = settings;
    let length = settings.length.unwrap_or(0.0);
    let part = |coordinate, law| Some(Part { coordinate, law });
    let lock = |coordinate| part(coordinate, Law::Lock { at: 0.0 });
    let limit = |coordinate| settings.limits.and_then(|[min, max]| part(coordinate, Law::Limit { min, max }));
    let [max_force, max_torque] = [settings.max_force, settings.max_torque].map(|most| most.unwrap_or(f64::INFINITY));
    let any_spring = |coordinate, rest, [stiffness, damping, max_force]: [f64; 3]| {
        part(coordinate, Law::Spring { rest, stiffness, damping, max_force })
            .filter(|_| stiffness > 0.0 || damping > 0.0)
    };
    let spring = |coordinate, rest| any_spring(coordinate, rest, [stiffness, damping, max_force]);
    let motor = |coordinate| {
        settings.motor.and_then(|motor| part(coordinate, Law::Motor { speed: motor.speed, max_force: motor.max_force }))
    };
    let steady = part(Sway, Law::Steady);
    match kind {
        JointType::Hinge => [lock(X), lock(Y), limit(Angle), spring(Angle, target), motor(Angle)],
        JointType::Weld => [lock(X), lock(Y), lock(Angle), None, None],
        JointType::Slider => [lock(Across), lock(Angle), limit(Along), spring(Along, target), motor(Along)],
        JointType::Wheel => {
            let (limit, spring) = (limit(Along), spring(Along, target));
            [lock(Across), lock(Along).filter(|_| limit.or(spring).is_none()), limit, spring, motor(Angle)]
        }
        JointType::Rod => [part(Distance, Law::Lock { at: length }), steady, None, None, None],
        JointType::Rope => {
            [part(Distance, Law::Limit { min: f64::NEG_INFINITY, max: length }), steady, None, None, None]
        }
        JointType::Spring => [spring(Distance, length), steady, limit(Distance), None, None],
        JointType::Servo => {
            let twist = any_spring(Angle, target, [settings.angular_stiffness, settings.angular_damping, max_torque]);
            [spring(X, 0.0), spring(Y, 0.0), twist, None, None]
        }
        JointType::Tire => [part(Skid, Law::Motor { speed: 0.0, max_force }), None, None, None, motor(Rolling)],
    }
}

/// Where a body's centre of mass is, and how the body is turned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub center: Vec2,
    pub angle: f64,
    pub rotation: Rotation,
}

impl Frame {
    pub fn new(center: Vec2, angle: f64) -> Frame {
        Frame { center, angle, rotation: Rotation::new(angle) }
    }

    pub fn moved(&self, by: Motion) -> Frame {
        Frame {
            center: self.center + by.linear,
            angle: self.angle + by.angular,
            rotation: self.rotation.turned(by.angular),
        }
    }
}

/// A velocity and a spin, a move and a turn, or a force and a torque.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub linear: Vec2,
    pub angular: f64,
}

impl Motion {
    pub fn read(lanes: [f32; 4]) -> Motion {
        Motion { linear: Vec2::new(lanes[0].into(), lanes[1].into()), angular: lanes[2].into() }
    }

    pub fn write(self, lanes: &mut [f32; 4]) {
        *lanes = [self.linear.x as f32, self.linear.y as f32, self.angular as f32, lanes[3]];
    }

    pub fn times(self, scale: f64) -> Motion {
        Motion { linear: self.linear * scale, angular: self.angular * scale }
    }

    pub fn plus(self, other: Motion, scale: f64) -> Motion {
        Motion { linear: self.linear + other.linear * scale, angular: self.angular + other.angular * scale }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Jacobian {
    pub linear: Vec2,
    pub angular_a: f64,
    pub angular_b: f64,
}

impl Jacobian {
    pub fn plus(self, other: Jacobian, scale: f64) -> Jacobian {
        Jacobian {
            linear: self.linear + other.linear * scale,
            angular_a: self.angular_a + other.angular_a * scale,
            angular_b: self.angular_b + other.angular_b * scale,
        }
    }

    pub fn rate(&self, a: Motion, b: Motion) -> f64 {
        self.linear.dot(a.linear - b.linear) + self.angular_a * a.angular - self.angular_b * b.angular
    }
}

/// Where a joint sits on its two bodies, in their own frames.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mount {
    pub anchor_a: Vec2,
    pub anchor_b: Vec2,
    /// A unit vector fixed in `b`.
    pub axis: Vec2,
    /// `θ_a − θ_b` where the angle is zero.
    pub angle: f64,
}

impl Mount {
    /// For a mount whose anchors are given from the centres of mass.
    #[inline]
    pub fn span(&self, a: &Frame, b: &Frame) -> Span {
        let (arm_a, arm_b) = (a.rotation.apply(self.anchor_a), b.rotation.apply(self.anchor_b));
        let gap = (a.center - b.center) + (arm_a - arm_b);
        Span { arm_a, arm_b, gap, axis: b.rotation.apply(self.axis), angle: a.angle - b.angle - self.angle }
    }
}

/// A joint's geometry at one instant, in the world's directions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    /// From `a`'s centre of mass to its anchor.
    pub arm_a: Vec2,
    pub arm_b: Vec2,
    /// From `b`'s anchor to `a`'s.
    pub gap: Vec2,
    pub axis: Vec2,
    pub angle: f64,
}

impl Span {
    #[inline]
    pub fn value(&self, coordinate: Coordinate) -> f64 {
        match coordinate {
            Coordinate::X => self.gap.x,
            Coordinate::Y => self.gap.y,
            Coordinate::Angle => self.angle,
            Coordinate::Along => self.axis.dot(self.gap),
            Coordinate::Across => self.axis.cross(self.gap),
            Coordinate::Distance => self.gap.length(),
            Coordinate::Sway | Coordinate::Rolling | Coordinate::Skid => 0.0,
        }
    }

    /// The axis as `a` has turned it.
    #[inline(never)]
    pub fn heading(&self) -> Vec2 {
        Rotation::new(self.angle).apply(self.axis)
    }

    #[inline]
    pub fn jacobian(&self, coordinate: Coordinate) -> Jacobian {
        let line = || self.gap.normalized().unwrap_or(Vec2::new(1.0, 0.0));
        // An axis turns with `b`, so it pushes `b` at the point where `a`'s anchor is.
        let (linear, arm_b) = match coordinate {
            Coordinate::X => (Vec2::new(1.0, 0.0), self.arm_b),
            Coordinate::Y => (Vec2::new(0.0, 1.0), self.arm_b),
            Coordinate::Angle => return Jacobian { linear: Vec2::ZERO, angular_a: 1.0, angular_b: 1.0 },
            Coordinate::Along => (self.axis, self.arm_b + self.gap),
            Coordinate::Across => (self.axis.perp(), self.arm_b + self.gap),
            Coordinate::Distance => (line(), self.arm_b),
            Coordinate::Sway => (line().perp(), self.arm_b),
            Coordinate::Rolling => (self.heading(), self.arm_b + self.gap),
            Coordinate::Skid => (self.heading().perp(), self.arm_b + self.gap),
        };
        Jacobian { linear, angular_a: self.arm_a.cross(linear), angular_b: arm_b.cross(linear) }
    }
}
