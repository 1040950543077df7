//! Dragging bodies, with mouse joints.

use super::state::World;
use crate::body::Flags;
use crate::error::{check, rule};
use crate::step::integrate::MouseJoint;
use crate::{BodyId, Error, Result, Vec2};

impl World {
    /// Takes hold of a dynamic body at a point in world coordinates. Several bodies can be held at once.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::new();
    /// let ball = world.add(Body::circle(1.0))?;
    /// world.grab(ball, [0.0, 0.0])?;
    /// world.drag(ball, [5.0, 0.0])?;
    /// (0..60).for_each(|_| world.step());
    /// world.release(ball)?;
    /// assert!((world.body(ball)?.position().x - 5.0).abs() < 1e-3);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn grab(&mut self, id: BodyId, point: impl Into<Vec2>) -> Result<()> {
        let (index, target) = (self.bodies.index(id)?, check::vector("point", point)?);
        if !self.bodies.properties[index].is(Flags::DYNAMIC) {
            return Err(Error::invalid("type", rule::grab_needs_dynamic()));
        }
        self.release(id)?;
        self.mouse_joints.push(MouseJoint { body: id, anchor: self.bodies.transform(index).undo(target), target });
        self.bodies.properties[index].flags.set(Flags::GRABBED, true);
        self.wake(index);
        Ok(())
    }

    /// Pulls the held point of a grabbed body toward a target, until it is given another.
    pub fn drag(&mut self, id: BodyId, target: impl Into<Vec2>) -> Result<()> {
        let (_, target) = (self.bodies.index(id)?, check::vector("target", target)?);
        let joint = self.mouse_joints.iter_mut().find(|joint| joint.body == id);
        joint.ok_or(Error::invalid("body", rule::not_grabbed()))?.target = target;
        Ok(())
    }

    /// Lets go of a body, if it is held. It keeps its velocity.
    pub fn release(&mut self, id: BodyId) -> Result<()> {
        let index = self.bodies.index(id)?;
        self.bodies.properties[index].flags.set(Flags::GRABBED, false);
        self.mouse_joints.retain(|joint| joint.body != id);
        Ok(())
    }
}
