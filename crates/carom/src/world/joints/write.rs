//! Changing one joint.

use crate::joint::Settings;
use crate::world::state::World;
use crate::{JointId, Motor, Result};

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

    /// Sets the length of a rod, a rope, or a spring at rest. A rod or a rope draws its bodies to the new length
    /// without giving them speed.
    pub fn set_length(&mut self, length: f64) -> Result<()> {
        self.change(&|settings| settings.length = Some(length))
    }

    /// Sets the stiffness of its spring.
    pub fn set_stiffness(&mut self, stiffness: f64) -> Result<()> {
        self.change(&|settings| settings.stiffness = stiffness)
    }

    /// Sets the damping of its travel.
    pub fn set_damping(&mut self, damping: f64) -> Result<()> {
        self.change(&|settings| settings.damping = damping)
    }

    /// Sets the travel at which the spring of a hinge, a slider or a wheel is at rest.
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
