//! Changing one joint.

use crate::error::check;
use crate::joint::{Settings, index_of, unless_infinite};
use crate::world::state::World;
use crate::{JointId, Motor, Result, Vec2};

/// A joint that is being changed, from [`World::joint_mut`]. [`Joint`](crate::Joint) explains each setting.
///
/// A change wakes the joint's bodies. Setting what is already set does nothing, so a game may do it in every frame.
///
/// ```
/// use carom::{Body, Joint, Motor, World};
///
/// let mut world = World::builder().build()?;
/// let lift = world.add(Body::circle(1.0))?;
/// let rail = world.add_joint(Joint::slider(lift, None, [0.0, 0.0], [0.0, -1.0]).limits(0.0, 3.0))?;
/// world.joint_mut(rail)?.set_motor(Some(Motor::new(2.0, 1e4)))?;
/// (0..120).for_each(|_| world.step());
/// assert!((world.joint(rail)?.travel() - 3.0).abs() < 1e-4);
/// # Ok::<(), carom::Error>(())
/// ```
pub struct JointMut<'a> {
    world: &'a mut World,
    id: JointId,
}

impl std::fmt::Debug for JointMut<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("JointMut").field(&self.id).finish()
    }
}

impl<'a> JointMut<'a> {
    pub(super) fn new(world: &'a mut World, id: JointId) -> Result<JointMut<'a>> {
        world.joints.get(id)?;
        Ok(JointMut { world, id })
    }

    /// Sets the length of a rod, a rope, a pulley's rope, or a spring at rest. A rod or a rope draws its bodies to the new length
    /// without giving them speed.
    pub fn set_length(&mut self, length: f64) -> Result<()> {
        self.change(&|settings| settings.length = Some(length))
    }

    /// Sets the ratio of a pulley, a gear or a rack. Teeth mesh anew where they are, as in a gearbox. A pulley keeps its length.
    pub fn set_ratio(&mut self, ratio: f64) -> Result<()> {
        self.change(&|settings| settings.ratio = Some(ratio))
    }

    /// Sets the stiffness of its spring.
    pub fn set_stiffness(&mut self, stiffness: f64) -> Result<()> {
        self.change(&|settings| settings.stiffness = stiffness)
    }

    /// Sets the damping of its travel.
    pub fn set_damping(&mut self, damping: f64) -> Result<()> {
        self.change(&|settings| settings.damping = damping)
    }

    /// Sets a servo's torque for each radian.
    pub fn set_angular_stiffness(&mut self, angular_stiffness: f64) -> Result<()> {
        self.change(&|settings| settings.angular_stiffness = angular_stiffness)
    }

    /// Sets a servo's torque for each radian a second.
    pub fn set_angular_damping(&mut self, angular_damping: f64) -> Result<()> {
        self.change(&|settings| settings.angular_damping = angular_damping)
    }

    /// Sets the most force of a servo, or a tire's sideways grip.
    pub fn set_max_force(&mut self, max_force: f64) -> Result<()> {
        self.change(&|settings| settings.max_force = unless_infinite(max_force))
    }

    /// Sets the most torque of a servo.
    pub fn set_max_torque(&mut self, max_torque: f64) -> Result<()> {
        self.change(&|settings| settings.max_torque = unless_infinite(max_torque))
    }

    /// Sets the travel at which its spring is at rest, or the angle that a tire is steered by.
    pub fn set_target(&mut self, target: f64) -> Result<()> {
        self.change(&|settings| settings.target = target)
    }

    /// Sets or removes the least and the most travel.
    pub fn set_limits(&mut self, limits: Option<[f64; 2]>) -> Result<()> {
        self.change(&|settings| settings.limits = limits)
    }

    /// Sets or removes the motor.
    pub fn set_motor(&mut self, motor: Option<Motor>) -> Result<()> {
        self.change(&|settings| settings.motor = motor)
    }

    /// Sets or removes the reaction force above which it breaks.
    pub fn set_break_force(&mut self, force: Option<f64>) -> Result<()> {
        self.change(&|settings| settings.break_force = force)
    }

    /// Sets or removes the reaction torque above which it breaks.
    pub fn set_break_torque(&mut self, torque: Option<f64>) -> Result<()> {
        self.change(&|settings| settings.break_torque = torque)
    }

    /// Sets whether its bodies collide with each other.
    pub fn set_collide(&mut self, collide: bool) -> Result<()> {
        self.change(&|settings| settings.collide = collide)
    }

    /// Moves its anchor on `a` to what is now at a point of the world. A rigid joint draws its bodies to the new place without
    /// giving them speed, and a spring or a servo pulls them there.
    pub fn set_anchor_a(&mut self, anchor_a: impl Into<Vec2>) -> Result<()> {
        self.move_anchor(0, check::vector("anchor_a", anchor_a)?)
    }

    /// The same for its anchor on `b`, or on the world.
    pub fn set_anchor_b(&mut self, anchor_b: impl Into<Vec2>) -> Result<()> {
        self.move_anchor(1, check::vector("anchor_b", anchor_b)?)
    }

    fn move_anchor(&mut self, side: usize, point: Vec2) -> Result<()> {
        let ((joint, _), bodies) = (self.world.joints.get(self.id)?, &mut self.world.bodies);
        let (ends, mut mount) = (joint.body_ids(), joint.mount);
        let local = bodies.pose(index_of(bodies, ends[side])).inverse_transform(point);
        if std::mem::replace(if side == 0 { &mut mount.anchor_a } else { &mut mount.anchor_b }, local) != local {
            self.world.joints.set_mount(self.id.slot as usize, mount, bodies);
            self.world.wake_jointed(ends);
        }
        Ok(())
    }

    fn change(&mut self, edit: &dyn Fn(&mut Settings)) -> Result<()> {
        let (joint, _) = self.world.joints.get(self.id)?;
        let (ends, mut settings) = (joint.body_ids(), joint.settings);
        edit(&mut settings);
        if settings != joint.settings {
            self.world.joints.set(self.id, settings, &mut self.world.bodies)?;
            self.world.wake_jointed(ends);
        }
        Ok(())
    }
}
