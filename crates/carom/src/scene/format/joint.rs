//! A joint in a scene file.

use super::{Variant, forward, required, unless};
use crate::scene::error::Fault;
use crate::scene::json::record::{keywords, record};
use crate::scene::json::values::{Pair, Reference};
use crate::{BodyId, Joint, JointType};

keywords! {
    JointWord, "joint" {
        Hinge = "hinge",
        Weld = "weld",
        Slider = "slider",
        Wheel = "wheel",
        Rod = "rod",
        Rope = "rope",
        Spring = "spring",
    }
}

impl JointWord {
    pub const COMMON: &[&str] = &["type", "name", "a", "b", "break_force", "break_torque", "collide"];

    pub fn variant(self) -> Variant {
        const TRAVELLING: &[&str] = &["limits", "motor", "stiffness", "damping", "target", "travel"];
        let (required, optional): (&[&str], &[&str]) = match self {
            JointWord::Hinge => (&["anchor"], TRAVELLING),
            JointWord::Weld => (&["anchor"], &[]),
            JointWord::Slider | JointWord::Wheel => (&["anchor", "axis"], TRAVELLING),
            JointWord::Rod => (&["anchor_a", "anchor_b"], &["length"]),
            JointWord::Rope => (&["anchor_a", "anchor_b", "length"], &[]),
            JointWord::Spring => (&["anchor_a", "anchor_b", "length", "stiffness"], &["damping", "limits"]),
        };
        Variant { required, optional }
    }
}

record! {
    /// Drives a joint.
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["speed", "max_force"])))]
    MotorSpec, "a motor, such as {\"speed\": 2, \"max_force\": 100}" {
        /// Of a relative to b: length a second on a slider, radians a second on a hinge or a wheel.
        speed: f64,
        /// The most force (on a slider) or torque that it exerts.
        max_force: f64,
    }
}

record! {
    /// Holds body a to body b, or to the world. Anchors and axes are in world coordinates at the start.
    JointSpec, "a joint, such as {\"type\": \"hinge\", \"a\": \"door\", \"anchor\": [0, 0]}" {
        /// Unique among the joints.
        name: String,
        /// The kind of joint.
        kind as "type": JointWord,
        /// The body that moves on the joint: its name, or its place in bodies counted from 0.
        a: Reference,
        /// The base. Without it, the world.
        b: Reference,
        /// Where a hinge, a weld, a slider or a wheel holds both bodies.
        anchor: Pair,
        /// Where a rod, a rope or a spring holds a.
        anchor_a: Pair,
        /// Where a rod, a rope or a spring holds b.
        anchor_b: Pair,
        /// The direction of a slider, or of a wheel's suspension.
        axis: Pair,
        /// A rope's greatest length, a spring's length at rest, or a rod's if not the starting distance.
        length: f64,
        /// Force for each unit of stretch; torque for each radian on a hinge.
        stiffness: f64,
        /// Force for each unit of speed; torque on a hinge.
        damping: f64,
        /// The travel at which the spring of a hinge, a slider or a wheel is at rest. Default 0.
        target: f64,
        /// The travel at the start: an angle on a hinge, a length on a slider or a wheel. Default 0.
        travel: f64,
        /// The [least, most] travel, or a spring's least and most length.
        limits: Pair,
        /// Drives a hinge, a slider or a wheel.
        motor: MotorSpec,
        /// The joint breaks under a greater force.
        break_force: f64,
        /// The joint breaks under a greater torque.
        break_torque: f64,
        /// Whether a and b collide with each other. Default false.
        collide: bool,
    }
}

impl JointSpec {
    pub fn to_joint(&self, a: BodyId, b: Option<BodyId>) -> Result<Joint, Fault> {
        let kind = required(self.kind, "type")?;
        kind.variant().check(self, kind.word(), JointWord::COMMON)?;
        let [anchor, axis, anchor_a, anchor_b] =
            [self.anchor, self.axis, self.anchor_a, self.anchor_b].map(Option::unwrap_or_default);
        let [length, stiffness] = [self.length, self.stiffness].map(Option::unwrap_or_default);
        let mut joint = match kind {
            JointWord::Hinge => Joint::hinge(a, b, anchor),
            JointWord::Weld => Joint::weld(a, b, anchor),
            JointWord::Slider => Joint::slider(a, b, anchor, axis),
            JointWord::Wheel => Joint::wheel(a, b, anchor, axis),
            JointWord::Rod => Joint::rod(a, b, anchor_a, anchor_b),
            JointWord::Rope => Joint::rope(a, b, anchor_a, anchor_b, length),
            JointWord::Spring => Joint::spring(a, b, anchor_a, anchor_b, length, stiffness),
        };
        forward!(self => joint: length, stiffness, damping, target, travel, break_force, break_torque, collide);
        if let Some(name) = &self.name {
            joint = joint.name(name.as_str());
        }
        if let Some(Pair([min, max])) = self.limits {
            joint = joint.limits(min, max);
        }
        if let Some(motor) = &self.motor {
            let part = |value, field| required(value, field).map_err(|fault| fault.under("motor"));
            joint = joint.motor(part(motor.speed, "speed")?, part(motor.max_force, "max_force")?);
        }
        Ok(joint)
    }

    /// `refer` says what to call a body.
    pub fn of(joint: Joint, refer: &dyn Fn(BodyId) -> Reference) -> JointSpec {
        let kind = match joint.kind {
            JointType::Hinge => JointWord::Hinge,
            JointType::Weld => JointWord::Weld,
            JointType::Slider => JointWord::Slider,
            JointType::Wheel => JointWord::Wheel,
            JointType::Rod => JointWord::Rod,
            JointType::Rope => JointWord::Rope,
            JointType::Spring => JointWord::Spring,
        };
        let (settings, spans) = (joint.settings, joint.kind.has_length());
        JointSpec {
            name: joint.name,
            kind: Some(kind),
            a: Some(refer(joint.a)),
            b: joint.b.map(refer),
            anchor: (!spans).then_some(joint.anchor_a.into()),
            anchor_a: spans.then_some(joint.anchor_a.into()),
            anchor_b: spans.then_some(joint.anchor_b.into()),
            axis: joint.kind.has_axis().then_some(joint.axis.into()),
            length: settings.length,
            stiffness: (settings.stiffness != 0.0 || kind == JointWord::Spring).then_some(settings.stiffness),
            damping: unless(settings.damping, 0.0),
            target: unless(settings.target, 0.0),
            travel: unless(joint.travel, 0.0).filter(|_| joint.kind.has_travel()),
            limits: settings.limits.map(Pair),
            motor: settings.motor.map(|motor| MotorSpec { speed: Some(motor.speed), max_force: Some(motor.max_force) }),
            break_force: settings.break_force,
            break_torque: settings.break_torque,
            collide: unless(settings.collide, false),
        }
    }
}
