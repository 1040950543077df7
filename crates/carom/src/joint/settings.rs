//! What can be changed about a joint, and the checks on that.

use super::kind::JointType;
use crate::error::rule::{Rule, only_for};
use crate::error::{check, rule};
use crate::limits::{MAX_MAGNITUDE, MAX_MASS, MAX_RATIO, MIN_LENGTH};
use crate::{Error, Result};

/// The largest force, torque, stiffness or damping: the largest mass at the largest acceleration, on the longest arm.
const MAX_FORCE: f64 = MAX_MASS * MAX_MAGNITUDE * MAX_MAGNITUDE;

/// Drives a joint at a speed, with no more than a given force. At speed 0 it is a brake, or friction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// The speed of `a` relative to `b`: length a second on a slider or a tire, radians a second on a hinge or a wheel.
    pub speed: f64,
    /// The most that it exerts: a force on a slider or a tire, a torque on a hinge or a wheel. It may be infinite.
    pub max_force: f64,
}

impl Motor {
    /// A motor from its parts.
    pub fn new(speed: f64, max_force: f64) -> Motor {
        Motor { speed, max_force }
    }
}

/// What can be changed while a joint is in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    /// Unset on a rod or a pulley only until it is added.
    pub length: Option<f64>,
    pub stiffness: f64,
    pub damping: f64,
    pub angular_stiffness: f64,
    pub angular_damping: f64,
    /// `None` for no limit.
    pub max_force: Option<f64>,
    pub max_torque: Option<f64>,
    pub target: f64,
    pub limits: Option<[f64; 2]>,
    pub motor: Option<Motor>,
    pub break_force: Option<f64>,
    pub break_torque: Option<f64>,
    pub collide: bool,
    pub ratio: Option<f64>,
}

impl Settings {
    pub fn check(&self, kind: JointType) -> Result<()> {
        const SPRUNG: &Rule = only_for!("applies": hinge, slider, wheel, spring; servo);
        const SERVO: &Rule = only_for!("applies": servo);
        let (is_servo, is_tire) = (kind == JointType::Servo, kind == JointType::Tire);
        let sprung = kind.has_travel() || kind == JointType::Spring;
        let force = |field, value| check::range(field, value, 0.0, MAX_FORCE);

        if let Some(length) = self.length {
            let has_one = kind.has_length() || kind == JointType::Pulley;
            require(has_one, "length", only_for!("applies": rod, rope, spring; pulley))?;
            if kind == JointType::Spring {
                check::not_negative("length", length)
            } else {
                check::length("length", length)
            }?;
        }
        if let Some(ratio) = self.ratio {
            require(kind.has_ratio(), "ratio", only_for!("applies": pulley, gear; rack))?;
            require(check::number("ratio", ratio)? != 0.0, "ratio", rule::zero_ratio())?;
            // A rack's is a length, and a rope can't push.
            let least = if kind == JointType::Rack { MIN_LENGTH } else { 1.0 / MAX_RATIO };
            let most = if kind == JointType::Rack { MAX_MAGNITUDE } else { MAX_RATIO };
            check::range("ratio", if kind == JointType::Pulley { ratio } else { ratio.abs() }, least, most)?;
        }
        for (field, value) in [("stiffness", self.stiffness), ("damping", self.damping)] {
            require(force(field, value)? == 0.0 || sprung || is_servo, field, SPRUNG)?;
        }
        for (field, value) in [("angular_stiffness", self.angular_stiffness), ("angular_damping", self.angular_damping)]
        {
            require(force(field, value)? == 0.0 || is_servo, field, SERVO)?;
        }
        if let Some(most) = self.max_force {
            require(is_servo || is_tire, "max_force", only_for!("applies": servo; tire))?;
            force("max_force", most)?;
        }
        if let Some(most) = self.max_torque {
            require(is_servo, "max_torque", SERVO)?;
            force("max_torque", most)?;
        }
        let has_target = kind.counts_travel() || is_tire;
        require(
            check::number("target", self.target)? == 0.0 || has_target,
            "target",
            only_for!("applies": hinge, slider, wheel, servo; tire),
        )?;
        if let Some([min, max]) = self.limits {
            require(sprung, "limits", only_for!("apply": hinge, slider, wheel; spring))?;
            [-min, max]
                .into_iter()
                .filter_map(unless_infinite)
                .try_for_each(|it| check::number("limits", it).map(drop))?;
            require(min <= max, "limits", rule::crossed_limits())?;
            require(kind.has_travel() || max > 0.0, "limits", rule::spring_limit_not_positive())?;
        }
        if let Some(motor) = self.motor {
            require(kind.has_travel() || is_tire, "motor", only_for!("applies": hinge, slider, wheel; tire))?;
            check::number("motor.speed", motor.speed)?;
            force("motor.max_force", unless_infinite(motor.max_force).unwrap_or(0.0))?;
        }
        for (field, limit) in [("break_force", self.break_force), ("break_torque", self.break_torque)] {
            if let Some(limit) = limit {
                force(field, limit)?;
            }
        }
        Ok(())
    }
}

/// `None` for a limit that is none.
pub(crate) fn unless_infinite(most: f64) -> Option<f64> {
    (most != f64::INFINITY).then_some(most)
}

pub(super) fn require(holds: bool, field: &'static str, rule: &'static Rule) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(field, rule)) }
}
