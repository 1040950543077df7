//! The parts that every joint is built from. A part is a coordinate, and a law that governs it.
//!
//! A coordinate `C` is one number that depends on where the two bodies are. [`span`](super::span) works it out.

use super::kind::JointType;
use super::settings::Settings;
use crate::tolerance::PULLEY_STOP;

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
    /// From the first of a pulley's wheels to `a`'s anchor.
    SideA,
    /// From the second to `b`'s.
    SideB,
    /// `SideA + ratio × SideB`
    Sides,
    /// `(θ_a − φ) + ratio (θ_b − φ)`, where `φ` is the direction of `d`: how far two gears have slipped.
    Teeth,
    /// `Along − ratio × Angle`: how far a pinion has slipped on its rack.
    RackTeeth,
}

impl Coordinate {
    /// Whether it is in radians. The others are lengths.
    pub fn is_an_angle(self) -> bool {
        matches!(self, Coordinate::Angle | Coordinate::Teeth)
    }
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
    let at_most = |coordinate, max| part(coordinate, Law::Limit { min: f64::NEG_INFINITY, max });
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
        JointType::Rope => [at_most(Distance, length), steady, None, None, None],
        JointType::Spring => [spring(Distance, length), steady, limit(Distance), None, None],
        JointType::Servo => {
            let twist = any_spring(Angle, target, [settings.angular_stiffness, settings.angular_damping, max_torque]);
            [spring(X, 0.0), spring(Y, 0.0), twist, None, None]
        }
        JointType::Tire => [part(Skid, Law::Motor { speed: 0.0, max_force }), None, None, None, motor(Rolling)],
        JointType::Pulley => {
            // Each end of the rope has a knot that stops at its wheel, which limits the other side.
            let (most, ratio) = (length * (1.0 - PULLEY_STOP), settings.ratio.unwrap_or(1.0));
            [at_most(Sides, length), at_most(SideA, most), at_most(SideB, most / ratio), None, None]
        }
        JointType::Gear => [lock(Teeth), None, None, None, None],
        JointType::Rack => [lock(RackTeeth), None, None, None, None],
    }
}
