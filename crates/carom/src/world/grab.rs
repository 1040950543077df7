//! Dragging bodies. A grab is a force of limited strength, so a dragged body hits and is stopped like any other, and
//! letting go is a throw.

use crate::body::Flags;
use crate::error::check;
use crate::math::Rotation;
use crate::{BodyId, Error, Result, Vec2, World};

/// The held point heads for the target at this share of the distance in a step, and takes on that velocity by the second
/// share in a step. Together they settle in a few steps with no overshoot.
const EAGERNESS: (f64, f64) = (0.25, 0.8);
/// The most acceleration, in sizes for each step squared. A contact bears that with an overlap of 4% of the size.
const STRENGTH: f64 = 1.5;
/// The share of its spin that a held body loses in a step.
const STEADYING: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Grab {
    pub body: BodyId,
    /// The held point, from the centre of mass. It turns with any body but a ball, which is pulled at its centre.
    anchor: Vec2,
    target: Vec2,
}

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
        if !self.bodies.solid[index].is(Flags::DYNAMIC) {
            return Err(Error::Invalid { field: "type", cause: "must be dynamic for a body to be grabbed" });
        }
        self.release(id)?;
        self.grabs.push(Grab { body: id, anchor: self.bodies.transform(index).undo(target), target });
        self.bodies.solid[index].flags.set(Flags::GRABBED, true);
        self.wake(index);
        Ok(())
    }

    /// Pulls the held point of a grabbed body toward a target, until it is given another.
    pub fn drag(&mut self, id: BodyId, target: impl Into<Vec2>) -> Result<()> {
        let (_, target) = (self.bodies.index(id)?, check::vector("target", target)?);
        let grab = self.grabs.iter_mut().find(|grab| grab.body == id);
        grab.ok_or(Error::Invalid { field: "body", cause: "must be grabbed before it is dragged" })?.target = target;
        Ok(())
    }

    /// Lets go of a body, if it is held. It keeps its velocity.
    pub fn release(&mut self, id: BodyId) -> Result<()> {
        let index = self.bodies.index(id)?;
        self.bodies.solid[index].flags.set(Flags::GRABBED, false);
        self.grabs.retain(|grab| grab.body != id);
        Ok(())
    }

    /// Sets each grab's pull for this step.
    pub(super) fn tug(&mut self) {
        let dt = self.room.dt;
        for grab in &self.grabs {
            let Some(index) =
                self.bodies.index(grab.body).ok().filter(|&index| self.bodies.solid[index].is(Flags::DYNAMIC))
            else {
                continue;
            };
            let (drive, solid, path) = self.bodies.drive_mut(index);
            let (arm, offset) = if solid.is(Flags::BALL) {
                (Vec2::ZERO, grab.anchor)
            } else {
                (Rotation::new(path.angle).apply(grab.anchor), Vec2::ZERO)
            };
            let target = self.room.bounds.map_or(grab.target, |bounds| grab.target.max(bounds.min).min(bounds.max));
            let toward = target - offset - arm - path.position;

            // No faster than it could stop from.
            let strength = STRENGTH * solid.size.max(0.25 * solid.radius) / (dt * dt);
            let wanted = at_most(toward * (EAGERNESS.0 / dt), (strength * toward.length()).sqrt());
            let change = at_most((wanted - path.velocity - arm.perp() * path.spin) * (EAGERNESS.1 / dt), strength);
            let needed = change - (self.room.gravity * drive.gravity_scale + drive.acceleration);
            // Across the arm the point gives way more easily, since the body turns too.
            let turning = solid.inverse_inertia / solid.inverse_mass;
            let pull =
                needed - arm.perp() * (turning * arm.perp().dot(needed) / (1.0 + turning * arm.length_squared()));
            drive.tug = (pull, turning * arm.cross(pull) - path.spin * STEADYING / dt);
        }
    }
}

fn at_most(vector: Vec2, length: f64) -> Vec2 {
    if vector.length() > length { vector * (length / vector.length()) } else { vector }
}
