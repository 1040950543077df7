//! Adding, removing, reading and changing joints.

use carom::scene::part;
use carom::{BodyId, JointId, JointRef, JointType, Motor};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::Result;
use crate::record::{self, component, given};

/// A kind's place here is its number.
const KINDS: [JointType; 12] = [
    JointType::Hinge,
    JointType::Weld,
    JointType::Slider,
    JointType::Wheel,
    JointType::Rod,
    JointType::Rope,
    JointType::Spring,
    JointType::Servo,
    JointType::Tire,
    JointType::Pulley,
    JointType::Gear,
    JointType::Rack,
];

/// A joint's values that can be read and set, each as one or two numbers. NaN means unset, and 1 true.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum JointValue {
    Length,
    Stiffness,
    Damping,
    Target,
    Limits,
    Motor,
    BreakForce,
    BreakTorque,
    Collide,
    AngularStiffness,
    AngularDamping,
    MaxForce,
    MaxTorque,
    Ratio,
}

/// A joint's values that can only be read.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum JointMeasure {
    Type,
    AnchorA,
    AnchorB,
    Axis,
    Travel,
    TravelSpeed,
    ReactionForce,
    ReactionTorque,
    MotorForce,
    WheelA,
    WheelB,
}

pub fn number_of(kind: JointType) -> f64 {
    KINDS.iter().position(|&it| it == kind).map_or(f64::NAN, |place| place as f64)
}

impl Engine {
    fn joint(&self, id: u64) -> Result<JointRef<'_>> {
        Ok(self.world.joint(JointId::from_bits(id))?)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn add_joint(&mut self, json: &str, a: u64, b: Option<u64>) -> Result<u64> {
        let bodies = (BodyId::from_bits(a), b.map(BodyId::from_bits));
        Ok(part::add_joint(&mut self.world, json, Some(bodies))?.to_bits())
    }

    pub fn remove_joint(&mut self, id: u64) -> Result {
        Ok(self.world.remove_joint(JointId::from_bits(id))?)
    }

    pub fn find_joint(&self, name: &str) -> Option<u64> {
        self.world.find_joint(name).map(JointId::to_bits)
    }

    pub fn has_joint(&self, id: u64) -> bool {
        self.world.joint(JointId::from_bits(id)).is_ok()
    }

    pub fn joint_count(&self) -> usize {
        self.world.joint_count()
    }

    pub fn joints(&self) -> Vec<u64> {
        self.world.joints().map(|joint| joint.id().to_bits()).collect()
    }

    pub fn joint_body(&self, id: u64, second: bool) -> Result<u64> {
        let joint = self.joint(id)?;
        Ok(record::body(if second { joint.b() } else { Some(joint.a()) }))
    }

    pub fn joint_name(&self, id: u64) -> Result<Option<String>> {
        Ok(self.joint(id)?.name().map(String::from))
    }

    pub fn joint_value(&self, id: u64, value: JointValue, second: bool) -> Result<f64> {
        let joint = self.joint(id)?;
        let number = match value {
            JointValue::Length => joint.length(),
            JointValue::Stiffness => Some(joint.stiffness()),
            JointValue::Damping => Some(joint.damping()),
            JointValue::Target => Some(joint.target()),
            JointValue::Limits => joint.limits().map(|limits| limits[usize::from(second)]),
            JointValue::Motor => joint.motor().map(|motor| if second { motor.max_force } else { motor.speed }),
            JointValue::BreakForce => joint.break_force(),
            JointValue::BreakTorque => joint.break_torque(),
            JointValue::Collide => Some(joint.collide().into()),
            JointValue::AngularStiffness => Some(joint.angular_stiffness()),
            JointValue::AngularDamping => Some(joint.angular_damping()),
            JointValue::MaxForce => Some(joint.max_force()),
            JointValue::MaxTorque => Some(joint.max_torque()),
            JointValue::Ratio => joint.ratio(),
        };
        Ok(number.unwrap_or(f64::NAN))
    }

    pub fn set_joint_value(&mut self, id: u64, value: JointValue, x: f64, y: f64) -> Result {
        let mut joint = self.world.joint_mut(JointId::from_bits(id))?;
        Ok(match value {
            JointValue::Length => joint.set_length(x),
            JointValue::Stiffness => joint.set_stiffness(x),
            JointValue::Damping => joint.set_damping(x),
            JointValue::Target => joint.set_target(x),
            JointValue::Limits => joint.set_limits(given(x).map(|x| [x, y])),
            JointValue::Motor => joint.set_motor(given(x).map(|x| Motor::new(x, y))),
            JointValue::BreakForce => joint.set_break_force(given(x)),
            JointValue::BreakTorque => joint.set_break_torque(given(x)),
            JointValue::Collide => joint.set_collide(x == 1.0),
            JointValue::AngularStiffness => joint.set_angular_stiffness(x),
            JointValue::AngularDamping => joint.set_angular_damping(x),
            JointValue::MaxForce => joint.set_max_force(x),
            JointValue::MaxTorque => joint.set_max_torque(x),
            JointValue::Ratio => joint.set_ratio(x),
        }?)
    }

    pub fn set_anchor(&mut self, id: u64, second: bool, x: f64, y: f64) -> Result {
        let mut joint = self.world.joint_mut(JointId::from_bits(id))?;
        Ok(if second { joint.set_anchor_b([x, y]) } else { joint.set_anchor_a([x, y]) }?)
    }

    pub fn joint_measure(&self, id: u64, measure: JointMeasure, second: bool) -> Result<f64> {
        let joint = self.joint(id)?;
        Ok(match measure {
            JointMeasure::Type => number_of(joint.joint_type()),
            JointMeasure::AnchorA => component(joint.anchor_a(), second),
            JointMeasure::AnchorB => component(joint.anchor_b(), second),
            JointMeasure::Axis => joint.axis().map_or(f64::NAN, |axis| component(axis, second)),
            JointMeasure::Travel => joint.travel(),
            JointMeasure::TravelSpeed => joint.travel_speed(),
            JointMeasure::ReactionForce => component(joint.reaction_force(), second),
            JointMeasure::ReactionTorque => joint.reaction_torque(),
            JointMeasure::MotorForce => joint.motor_force(),
            JointMeasure::WheelA => joint.wheels().map_or(f64::NAN, |[wheel, _]| component(wheel, second)),
            JointMeasure::WheelB => joint.wheels().map_or(f64::NAN, |[_, wheel]| component(wheel, second)),
        })
    }

    pub fn describe_joint(&self, id: u64) -> Result<String> {
        Ok(part::write_joint(&self.world, JointId::from_bits(id))?)
    }
}
