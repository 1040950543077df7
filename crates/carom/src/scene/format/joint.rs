//! A joint in a scene file.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::fields::{TypedField, check_fields, forward, required, unless};
use super::values::{Pair, Reference};
use crate::scene::cause;
use crate::scene::error::Fault;
use crate::{BodyId, Joint, JointType};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case", expecting = "joint_type")]
pub enum JointWord {
    Hinge,
    Weld,
    Slider,
    Wheel,
    Rod,
    Rope,
    Spring,
    Servo,
    Tire,
    Pulley,
    Gear,
    Rack,
}

/// Drives a joint.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["speed"])))]
#[serde(deny_unknown_fields, expecting = r#"motor_object {"speed": 2, "max_force": 100}"#)]
pub struct MotorSpec {
    /// Of a relative to b: length a second on a slider or a tire, radians a second on a hinge or a wheel.
    pub speed: Option<f64>,
    /// The most force (on a slider or a tire) or torque that it exerts. Default no limit.
    pub max_force: Option<f64>,
}

/// Holds body a to body b, or to the world. Anchors and axes are in world coordinates at the start.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r#"joint_object {"type": "hinge", "a": "door", "anchor": [0, 0]}"#)]
pub struct JointSpec {
    /// Unique among the joints.
    pub name: Option<String>,
    /// The kind of joint.
    #[serde(rename = "type")]
    pub kind: Option<JointWord>,
    /// The body that moves on the joint: its name, or its place in bodies counted from 0.
    pub a: Option<Reference>,
    /// The base. Without it, the world.
    pub b: Option<Reference>,
    /// Where a hinge, a weld, a slider or a wheel holds both bodies, or a tire or a pinion's axle is.
    pub anchor: Option<Pair>,
    /// Where a rod, a rope, a spring, a servo or a pulley holds a, or the axle of the gear a.
    pub anchor_a: Option<Pair>,
    /// The same for b.
    pub anchor_b: Option<Pair>,
    /// The direction of a slider, or of a wheel's suspension, or that a tire or a pinion rolls in.
    pub axis: Option<Pair>,
    /// The two fixed points that a pulley's rope runs over: a's, and then b's.
    #[cfg_attr(feature = "schema", schemars(length(equal = 2)))]
    pub wheels: Option<Vec<Pair>>,
    /// A gear: turns of a for each of b, the other way. A rack: the pinion's radius. A pulley: the strands that hold b, default 1.
    pub ratio: Option<f64>,
    /// A rope's greatest length, a spring's length at rest, or a rod's or a pulley's if not the one that it starts with.
    pub length: Option<f64>,
    /// Force for each unit of stretch; torque for each radian on a hinge.
    pub stiffness: Option<f64>,
    /// Force for each unit of speed; torque on a hinge.
    pub damping: Option<f64>,
    /// A servo's torque for each radian.
    pub angular_stiffness: Option<f64>,
    /// A servo's torque for each radian a second.
    pub angular_damping: Option<f64>,
    /// The most force of a servo, or a tire's sideways grip. Default no limit.
    pub max_force: Option<f64>,
    /// The most torque of a servo. Default no limit.
    pub max_torque: Option<f64>,
    /// The travel at which the joint's spring is at rest, or the angle that a tire is steered by. Default 0.
    pub target: Option<f64>,
    /// The travel at the start: an angle on a hinge or a servo, a length on a slider or a wheel. Default 0.
    pub travel: Option<f64>,
    /// The [least, most] travel, or a spring's least and most length. A null leaves that side open.
    #[cfg_attr(feature = "schema", schemars(length(equal = 2)))]
    pub limits: Option<Vec<Option<f64>>>,
    /// Drives a hinge, a slider, a wheel or a tire.
    pub motor: Option<MotorSpec>,
    /// The joint breaks under a greater force.
    pub break_force: Option<f64>,
    /// The joint breaks under a greater torque.
    pub break_torque: Option<f64>,
    /// Whether a and b collide with each other. Default false.
    pub collide: Option<bool>,
}

impl JointSpec {
    /// The fields that depend on the type. Every type takes the others.
    pub const TYPED_FIELDS: &[TypedField<JointSpec, JointWord>] = {
        use JointWord::*;
        const ANCHORED: &[JointWord] = &[Hinge, Weld, Slider, Wheel, Tire, Rack];
        const SPANNING: &[JointWord] = &[Rod, Rope, Spring, Servo, Pulley, Gear];
        const TRAVELLING: &[JointWord] = &[Hinge, Slider, Wheel, Servo];
        const SPRUNG: &[JointWord] = &[Hinge, Slider, Wheel, Spring];
        &[
            TypedField { name: "anchor", given: |it| it.anchor.is_some(), needed_by: ANCHORED, optional_in: &[] },
            TypedField { name: "anchor_a", given: |it| it.anchor_a.is_some(), needed_by: SPANNING, optional_in: &[] },
            TypedField { name: "anchor_b", given: |it| it.anchor_b.is_some(), needed_by: SPANNING, optional_in: &[] },
            TypedField {
                name: "axis",
                given: |it| it.axis.is_some(),
                needed_by: &[Slider, Wheel, Tire, Rack],
                optional_in: &[],
            },
            TypedField { name: "wheels", given: |it| it.wheels.is_some(), needed_by: &[Pulley], optional_in: &[] },
            TypedField {
                name: "ratio",
                given: |it| it.ratio.is_some(),
                needed_by: &[Gear, Rack],
                optional_in: &[Pulley],
            },
            TypedField {
                name: "length",
                given: |it| it.length.is_some(),
                needed_by: &[Rope, Spring],
                optional_in: &[Rod, Pulley],
            },
            TypedField {
                name: "stiffness",
                given: |it| it.stiffness.is_some(),
                needed_by: &[Spring],
                optional_in: TRAVELLING,
            },
            TypedField {
                name: "damping",
                given: |it| it.damping.is_some(),
                needed_by: &[],
                optional_in: &[Hinge, Slider, Wheel, Spring, Servo],
            },
            TypedField {
                name: "angular_stiffness",
                given: |it| it.angular_stiffness.is_some(),
                needed_by: &[],
                optional_in: &[Servo],
            },
            TypedField {
                name: "angular_damping",
                given: |it| it.angular_damping.is_some(),
                needed_by: &[],
                optional_in: &[Servo],
            },
            TypedField {
                name: "max_force",
                given: |it| it.max_force.is_some(),
                needed_by: &[],
                optional_in: &[Servo, Tire],
            },
            TypedField {
                name: "max_torque",
                given: |it| it.max_torque.is_some(),
                needed_by: &[],
                optional_in: &[Servo],
            },
            TypedField {
                name: "target",
                given: |it| it.target.is_some(),
                needed_by: &[],
                optional_in: &[Hinge, Slider, Wheel, Servo, Tire],
            },
            TypedField { name: "travel", given: |it| it.travel.is_some(), needed_by: &[], optional_in: TRAVELLING },
            TypedField { name: "limits", given: |it| it.limits.is_some(), needed_by: &[], optional_in: SPRUNG },
            TypedField {
                name: "motor",
                given: |it| it.motor.is_some(),
                needed_by: &[],
                optional_in: &[Hinge, Slider, Wheel, Tire],
            },
        ]
    };

    pub fn to_joint(&self, a: BodyId, b: Option<BodyId>) -> Result<Joint, Fault> {
        let kind = required(self.kind, "type")?;
        check_fields(self, kind, Self::TYPED_FIELDS)?;
        let [anchor, axis, anchor_a, anchor_b] =
            [self.anchor, self.axis, self.anchor_a, self.anchor_b].map(Option::unwrap_or_default);
        let [length, stiffness, ratio] = [self.length, self.stiffness, self.ratio].map(Option::unwrap_or_default);
        let mut joint = match kind {
            JointWord::Hinge => Joint::hinge(a, b, anchor),
            JointWord::Weld => Joint::weld(a, b, anchor),
            JointWord::Slider => Joint::slider(a, b, anchor, axis),
            JointWord::Wheel => Joint::wheel(a, b, anchor, axis),
            JointWord::Rod => Joint::rod(a, b, anchor_a, anchor_b),
            JointWord::Rope => Joint::rope(a, b, anchor_a, anchor_b, length),
            JointWord::Spring => Joint::spring(a, b, anchor_a, anchor_b, length, stiffness),
            JointWord::Servo => Joint::servo(a, b, anchor_a, anchor_b),
            JointWord::Tire => Joint::tire(a, b, anchor, axis),
            JointWord::Pulley => match *self.wheels.as_deref().unwrap_or_default() {
                [first, second] => Joint::pulley(a, b, anchor_a, anchor_b, [first, second]),
                _ => return Err(Fault::new("wheels", cause::not_two_points())),
            },
            JointWord::Gear => Joint::gear(a, b, anchor_a, anchor_b, ratio),
            JointWord::Rack => Joint::rack(a, b, anchor, axis, ratio),
        };
        forward!(self => joint: length, stiffness, damping, target, travel, break_force, break_torque, collide);
        forward!(self => joint: angular_stiffness, angular_damping, max_force, max_torque, ratio);
        if let Some(name) = &self.name {
            joint = joint.name(name.as_str());
        }
        match self.limits.as_deref() {
            Some(&[min, max]) => joint = joint.limits(min.unwrap_or(f64::NEG_INFINITY), max.unwrap_or(f64::INFINITY)),
            Some(other) => {
                return Err(Fault::new("limits", cause::not_two_numbers(other.len() as u64)));
            }
            None => {}
        }
        if let Some(motor) = &self.motor {
            let speed = required(motor.speed, "speed").map_err(|fault| fault.under("motor"))?;
            joint = joint.motor(speed, motor.max_force.unwrap_or(f64::INFINITY));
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
            JointType::Servo => JointWord::Servo,
            JointType::Tire => JointWord::Tire,
            JointType::Pulley => JointWord::Pulley,
            JointType::Gear => JointWord::Gear,
            JointType::Rack => JointWord::Rack,
        };
        let (settings, spans) = (joint.settings, joint.kind.has_two_anchors());
        JointSpec {
            name: joint.name,
            kind: Some(kind),
            a: Some(refer(joint.a)),
            b: joint.b.map(refer),
            anchor: (!spans).then_some(joint.anchor_a.into()),
            anchor_a: spans.then_some(joint.anchor_a.into()),
            anchor_b: spans.then_some(joint.anchor_b.into()),
            axis: joint.kind.has_axis().then_some(joint.axis.into()),
            wheels: (kind == JointWord::Pulley).then(|| joint.wheels.map(Pair::from).into()),
            ratio: settings.ratio,
            length: settings.length,
            stiffness: (settings.stiffness != 0.0 || kind == JointWord::Spring).then_some(settings.stiffness),
            damping: unless(settings.damping, 0.0),
            angular_stiffness: unless(settings.angular_stiffness, 0.0),
            angular_damping: unless(settings.angular_damping, 0.0),
            max_force: settings.max_force,
            max_torque: settings.max_torque,
            target: unless(settings.target, 0.0),
            travel: unless(joint.travel, 0.0).filter(|_| joint.kind.counts_travel()),
            limits: settings.limits.map(|[min, max]| vec![unless(min, f64::NEG_INFINITY), unless(max, f64::INFINITY)]),
            motor: settings
                .motor
                .map(|motor| MotorSpec { speed: Some(motor.speed), max_force: unless(motor.max_force, f64::INFINITY) }),
            break_force: settings.break_force,
            break_torque: settings.break_torque,
            collide: unless(settings.collide, false),
        }
    }
}
