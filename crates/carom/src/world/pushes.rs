//! Pushing a body, by forces and impulses.

use super::body_mut::BodyMut;
use crate::body::{Flags, Wrench};
use crate::error::check;
use crate::math::Rotation;
use crate::{Result, Vec2};

impl BodyMut<'_> {
    pub(super) fn kick(&mut self, impulse: Vec2, angular_impulse: f64) {
        let (properties, path) = (self.properties(), &self.world.bodies.path[self.index]);
        self.set_motion(
            path.velocity + impulse * properties.inverse_mass,
            path.spin + angular_impulse * properties.inverse_inertia,
        );
    }

    fn push(&mut self, force: Vec2, torque: f64) -> Result<()> {
        if !self.properties().is(Flags::DYNAMIC) || (force, torque) == (Vec2::ZERO, 0.0) {
            return Ok(());
        }
        self.world.wake(self.index);
        self.world.bodies.edit_push(self.index, |push| push.given = push.given.plus(Wrench { force, torque }, 1.0));
        Ok(())
    }

    fn arm(&self, point: impl Into<Vec2>) -> Result<Vec2> {
        Ok(check::vector("point", point)? - self.world.bodies.path[self.index].position)
    }

    /// Pushes its centre of mass all through the next [`step`](crate::World::step), or for the time that the next
    /// [`advance`](crate::World::advance) covers, so it is as strong at any frame rate. Forces add up. One that changes
    /// smoothly from frame to frame, as a spring's does, is corrected for the change, and makes no energy. Like every
    /// push, it does nothing to a body that is not dynamic.
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result<()> {
        self.push(check::forces("force", force)?, 0.0)
    }

    /// As [`apply_force`](Self::apply_force), at a point in world coordinates.
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: impl Into<Vec2>) -> Result<()> {
        let force = check::forces("force", force)?;
        self.push(force, self.arm(point)?.cross(force))
    }

    /// Twists it for as long as [`apply_force`](Self::apply_force) pushes.
    pub fn apply_torque(&mut self, torque: f64) -> Result<()> {
        self.push(Vec2::ZERO, check::force("torque", torque)?)
    }

    /// Changes its momentum at once.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<()> {
        self.kick(check::forces("impulse", impulse)?, 0.0);
        Ok(())
    }

    /// As [`apply_impulse`](Self::apply_impulse), at a point in world coordinates.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: impl Into<Vec2>) -> Result<()> {
        let impulse = check::forces("impulse", impulse)?;
        self.kick(impulse, self.arm(point)?.cross(impulse));
        Ok(())
    }

    /// Changes its angular momentum at once.
    pub fn apply_angular_impulse(&mut self, impulse: f64) -> Result<()> {
        self.kick(Vec2::ZERO, check::force("impulse", impulse)?);
        Ok(())
    }
}

/// For bindings, in which a force is a property.
#[doc(hidden)]
impl BodyMut<'_> {
    /// Replaces the force that it has been given since the last step.
    pub fn set_force(&mut self, force: Vec2) -> Result<()> {
        let (force, given) = (check::forces("force", force)?, self.given());
        self.push(-given.force, 0.0)?;
        self.push(force, 0.0)
    }

    /// The same for the torque.
    pub fn set_torque(&mut self, torque: f64) -> Result<()> {
        let (torque, given) = (check::force("torque", torque)?, self.given());
        self.push(Vec2::ZERO, -given.torque)?;
        self.push(Vec2::ZERO, torque)
    }

    /// As [`apply_force`](Self::apply_force), in the body's own frame.
    pub fn apply_local_force(&mut self, force: Vec2) -> Result<()> {
        let turn = Rotation::new(self.world.bodies.path[self.index].angle);
        self.push(turn.apply(check::forces("force", force)?), 0.0)
    }

    fn given(&self) -> Wrench {
        self.world.bodies.forces(self.index).push.given
    }
}
