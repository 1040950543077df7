//! The mouse joint, which [`World::grab`](crate::World::grab) makes. It is a force of limited strength and no constraint, so
//! a dragged body hits and is stopped like any other, and letting go is a throw.

use crate::body::{Bodies, Flags};
use crate::environment::Environment;
use crate::math::Rotation;
use crate::tolerance::{MOUSE_APPROACH, MOUSE_LEAST_SIZE, MOUSE_RESPONSE, MOUSE_SPIN_DAMPING, MOUSE_STRENGTH};
use crate::{BodyId, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct MouseJoint {
    pub body: BodyId,
    /// The held point, from the centre of mass. It turns with any body but a ball, which is pulled at its centre.
    pub anchor: Vec2,
    pub target: Vec2,
}

impl MouseJoint {
    /// Sets the pull on the body for this step.
    pub(super) fn pull(&self, bodies: &mut Bodies, environment: &Environment) {
        let Some(index) = bodies.index(self.body).ok().filter(|&index| bodies.properties[index].is(Flags::DYNAMIC))
        else {
            return;
        };
        let ((forces, properties, path), dt) = (bodies.forces_mut(index), environment.dt);
        let (arm, offset) = if properties.is(Flags::BALL) {
            (Vec2::ZERO, self.anchor)
        } else {
            (Rotation::new(path.angle).apply(self.anchor), Vec2::ZERO)
        };
        let target = environment.bounds.map_or(self.target, |bounds| self.target.max(bounds.min).min(bounds.max));
        let toward = target - offset - arm - path.position;

        // No faster than it could stop from.
        let strength = MOUSE_STRENGTH * properties.size.max(MOUSE_LEAST_SIZE * properties.radius) / (dt * dt);
        let wanted = at_most(toward * (MOUSE_APPROACH / dt), (strength * toward.length()).sqrt());
        let change = at_most((wanted - path.velocity - arm.perp() * path.spin) * (MOUSE_RESPONSE / dt), strength);
        let needed = change - (environment.gravity * forces.gravity_scale + forces.acceleration);
        // Across the arm the point gives way more easily, since the body turns too.
        let turning = properties.inverse_inertia / properties.inverse_mass;
        let pull = needed - arm.perp() * (turning * arm.perp().dot(needed) / (1.0 + turning * arm.length_squared()));
        forces.mouse_pull = (pull, turning * arm.cross(pull) - path.spin * MOUSE_SPIN_DAMPING / dt);
    }
}

fn at_most(vector: Vec2, length: f64) -> Vec2 {
    if vector.length() > length { vector * (length / vector.length()) } else { vector }
}
