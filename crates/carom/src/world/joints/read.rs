//! Reading one joint.

use crate::joint::{JointRecord, Load};
use crate::math::Rotation;
use crate::world::body_ref::BodyRef;
use crate::world::state::World;
use crate::{BodyId, Joint, JointId, JointType, Motor, Pose, Result, Vec2};

/// A joint in a world, from [`World::joint`]. [`Joint`] explains each setting.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    world: &'a World,
    id: JointId,
    joint: &'a JointRecord,
    load: &'a Load,
}

impl std::fmt::Debug for JointRef<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("JointRef").field(&self.id).field(&self.definition()).finish()
    }
}

impl<'a> JointRef<'a> {
    pub(super) fn new(world: &'a World, id: JointId) -> Result<JointRef<'a>> {
        world.joints.get(id).map(|(joint, load)| JointRef { world, id, joint, load })
    }

    /// Its handle.
    pub fn id(&self) -> JointId {
        self.id
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.joint.name.as_deref()
    }

    /// What it does.
    pub fn joint_type(&self) -> JointType {
        self.joint.kind
    }

    /// The body that it holds.
    pub fn a(&self) -> BodyId {
        self.joint.a
    }

    /// The body that it holds `a` to, or `None` for the world.
    pub fn b(&self) -> Option<BodyId> {
        self.joint.b
    }

    /// Where its anchor on `a` is now.
    pub fn anchor_a(&self) -> Vec2 {
        self.anchors(|body| body.pose())[0]
    }

    /// Where its anchor on `b` is now. On a slider, a wheel or a rack, that is the point of zero travel. A tire has only the one.
    pub fn anchor_b(&self) -> Vec2 {
        self.anchors(|body| body.pose())[1]
    }

    /// Both anchors, for drawing with [`BodyRef::interpolated_pose`].
    pub fn interpolated_anchors(&self) -> [Vec2; 2] {
        self.anchors(|body| body.interpolated_pose())
    }

    fn anchors(&self, of: fn(BodyRef) -> Pose) -> [Vec2; 2] {
        let on_a = self.pose(Some(self.a()), of).transform(self.joint.mount.anchor_a);
        let is_tire = self.joint_type() == JointType::Tire;
        [on_a, if is_tire { on_a } else { self.pose(self.b(), of).transform(self.joint.mount.anchor_b) }]
    }

    /// The unit vector that a slider, a wheel or a pinion now moves along, or that a tire would roll along if it weren't steered.
    pub fn axis(&self) -> Option<Vec2> {
        let angle = match self.joint_type() {
            JointType::Tire => self.pose(Some(self.a()), |body| body.pose()).angle - self.joint.mount.angle,
            _ => self.pose(self.b(), |body| body.pose()).angle,
        };
        self.joint_type().has_axis().then(|| Rotation::new(angle).apply(self.joint.mount.axis))
    }

    /// Where a pulley's rope runs over its two wheels.
    pub fn wheels(&self) -> Option<[Vec2; 2]> {
        (self.joint_type() == JointType::Pulley).then_some(self.joint.mount.wheels)
    }

    /// The ratio of a pulley, a gear or a rack.
    pub fn ratio(&self) -> Option<f64> {
        self.joint.settings.ratio
    }

    /// The length of a rod, a rope, a pulley's rope, or a spring at rest.
    pub fn length(&self) -> Option<f64> {
        self.joint.settings.length
    }

    /// The stiffness of its spring, or 0.
    pub fn stiffness(&self) -> f64 {
        self.joint.settings.stiffness
    }

    /// The damping of its travel, or 0.
    pub fn damping(&self) -> f64 {
        self.joint.settings.damping
    }

    /// A servo's torque for each radian, or 0.
    pub fn angular_stiffness(&self) -> f64 {
        self.joint.settings.angular_stiffness
    }

    /// A servo's torque for each radian a second, or 0.
    pub fn angular_damping(&self) -> f64 {
        self.joint.settings.angular_damping
    }

    /// The most force of a servo, or a tire's sideways grip. It may be infinite.
    pub fn max_force(&self) -> f64 {
        self.joint.settings.max_force.unwrap_or(f64::INFINITY)
    }

    /// The most torque of a servo. It may be infinite.
    pub fn max_torque(&self) -> f64 {
        self.joint.settings.max_torque.unwrap_or(f64::INFINITY)
    }

    /// The travel at which its spring is at rest, or the angle that a tire is steered by.
    pub fn target(&self) -> f64 {
        self.joint.settings.target
    }

    /// The least and the most travel.
    pub fn limits(&self) -> Option<[f64; 2]> {
        self.joint.settings.limits
    }

    /// Its motor.
    pub fn motor(&self) -> Option<Motor> {
        self.joint.settings.motor
    }

    /// The reaction force above which it breaks.
    pub fn break_force(&self) -> Option<f64> {
        self.joint.settings.break_force
    }

    /// The reaction torque above which it breaks.
    pub fn break_torque(&self) -> Option<f64> {
        self.joint.settings.break_torque
    }

    /// Whether its bodies collide with each other.
    pub fn collide(&self) -> bool {
        self.joint.settings.collide
    }

    /// How far `a` has turned on a hinge, a weld or a servo, or slid on a slider or a wheel's suspension. On a rod, a rope or a
    /// spring, the distance between the anchors. On a pulley, the length of `a`'s side. On a rack, how far the pinion has
    /// rolled. On a tire or a gear, 0.
    pub fn travel(&self) -> f64 {
        self.joint.travel(&self.world.bodies).0
    }

    /// The rate at which [`travel`](Self::travel) changes, or the speed at which a tire rolls.
    pub fn travel_speed(&self) -> f64 {
        self.joint.travel(&self.world.bodies).1
    }

    /// The mean force that it exerted on `a` in the last step, impacts included. The force on `b` is the opposite, except on a
    /// pulley, where this is as large as the rope's tension.
    pub fn reaction_force(&self) -> Vec2 {
        self.joint.reaction(&self.world.bodies, self.load).0
    }

    /// The mean torque that it exerted on `a` in the last step, about `a`'s anchor.
    pub fn reaction_torque(&self) -> f64 {
        self.joint.reaction(&self.world.bodies, self.load).1
    }

    /// The motor's share of the reaction: a force on a slider or a tire, a torque on a hinge or a wheel.
    pub fn motor_force(&self) -> f64 {
        self.load.motor_force()
    }

    /// A description that would add this joint to its bodies as they are now.
    pub(crate) fn definition(&self) -> Joint {
        let (kind, anchor_a) = (self.joint_type(), self.anchor_a());
        Joint {
            kind,
            name: self.name().map(str::to_owned),
            a: self.a(),
            b: self.b(),
            anchor_a,
            anchor_b: if kind.has_two_anchors() { self.anchor_b() } else { anchor_a },
            axis: self.axis().unwrap_or(Vec2::ZERO),
            wheels: self.joint.mount.wheels,
            travel: if kind.counts_travel() { self.travel() } else { 0.0 },
            settings: self.joint.settings,
        }
    }

    /// The world is at the origin, unturned.
    fn pose(&self, body: Option<BodyId>, of: fn(BodyRef) -> Pose) -> Pose {
        body.and_then(|id| self.world.body(id).ok()).map_or(Pose::default(), of)
    }
}
