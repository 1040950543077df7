//! Changing a body.

use super::body_ref::BodyRef;
use super::state::World;
use crate::body::{Activity, Bodies, Details, Flags, Forces, Properties, Weight, Wrench};
use crate::error::check;
use crate::limits::MAX_MAGNITUDE;
use crate::{Body, BodyType, Error, Pose, Result, Shape, Sprite, Vec2};

/// A body of a world, to change between steps. The words are those of [`Body`].
///
/// A change wakes the body and whatever rests on it or hangs from it, and costs in proportion to those.
///
/// ```
/// # use carom::{Body, World};
/// # let mut world = World::new();
/// let ball = world.add(Body::circle(0.5).mass(2.0))?;
/// world.body_mut(ball)?.apply_impulse([6.0, 0.0])?;
/// assert_eq!(world.body(ball)?.velocity().x, 3.0);
/// # Ok::<(), carom::Error>(())
/// ```
pub struct BodyMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) index: usize,
}

impl std::fmt::Debug for BodyMut<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("BodyMut").field(&self.world.bodies.id(self.index)).finish()
    }
}

impl BodyMut<'_> {
    fn properties(&self) -> &Properties {
        &self.world.bodies.properties[self.index]
    }

    /// Changes its mass or its material.
    fn edit(&mut self, change: impl FnOnce(&mut Properties)) -> Result<()> {
        self.world.disturb(self.index);
        change(&mut self.world.bodies.properties[self.index]);
        self.world.bodies.refresh_mass(self.index, &self.world.environment);
        Ok(())
    }

    /// Changes whom it meets.
    fn edit_filter(&mut self, change: impl FnOnce(&mut Bodies, usize)) -> Result<()> {
        self.world.edit(self.index, |bodies| change(bodies, self.index));
        Ok(())
    }

    fn edit_forces(&mut self, change: impl FnOnce(&mut Forces)) -> Result<()> {
        self.world.wake(self.index);
        change(self.world.bodies.forces_mut(self.index).0);
        Ok(())
    }

    fn edit_details(&mut self, change: impl FnOnce(&mut Details)) -> Result<()> {
        let mut details = self.world.bodies.details(self.index).clone();
        change(&mut details);
        self.world.bodies.set_details(self.index, details);
        Ok(())
    }

    fn edit_surface(&mut self, change: impl FnOnce(&mut Details)) -> Result<()> {
        self.world.disturb(self.index);
        self.edit_details(change)
    }

    fn set_pose(&mut self, pose: Pose) -> Result<()> {
        self.world.edit(self.index, |bodies| bodies.set_pose(self.index, pose));
        self.forget_support();
        Ok(())
    }

    /// A body that is put elsewhere is no longer held where it was.
    fn forget_support(&mut self) {
        let activity = &mut self.world.bodies.activity[self.index];
        (activity.jam, activity.rattle) = (0.0, 0);
        self.world.bodies.effort[self.index].has_tumbled = false;
    }

    fn set_motion(&mut self, velocity: Vec2, spin: f64) {
        let path = &self.world.bodies.path[self.index];
        if (velocity, spin) == (path.velocity, path.spin) {
            return;
        }
        let (world, index) = (&mut *self.world, self.index);
        let change = |bodies: &mut Bodies| {
            let path = &mut bodies.path[index];
            (path.velocity, path.spin) = (velocity.capped(), spin.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE));
        };
        if world.bodies.properties[index].is(Flags::DYNAMIC) {
            world.wake(index);
            world.bodies.activity[index].notes |= Activity::STEERED;
            return change(&mut world.bodies);
        }
        // Nothing sleeps on a kinematic body that is moving already. Its seams are with what moves as it does.
        if !world.bodies.is_moving(index) {
            world.wake_attached(index);
        }
        world.bodies.edit(index, change);
    }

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

    fn reshape(&mut self, shapes: Vec<Shape>, body_type: BodyType) -> Result<()> {
        let collider = self.world.bodies.form_cache.make(shapes, body_type, self.world.environment.bounds.as_ref())?;
        let (world, index) = (&mut *self.world, self.index);
        let (pose, is_retyped) = (world.bodies.pose(index), body_type != world.bodies.properties[index].body_type());
        world.disturb(index);
        // A row is coloured by which of its bodies are dynamic, and names their pieces.
        let pieces = collider.piece_count();
        world.contacts.end_around(&world.bodies, index, |pair| {
            is_retyped || pieces <= if pair.a as usize == index { pair.piece_a } else { pair.piece_b }
        });
        world.bodies.edit(index, |bodies| {
            if is_retyped {
                bodies.set_body_type(index, body_type);
            }
            bodies.set_collider(index, collider, pose, &world.environment);
        });
        if is_retyped {
            world.joints.retype(index, &world.bodies);
        }
        world.disturb(index);
        world.wake_touched(index);
        Ok(())
    }

    fn set_weight(&mut self, weight: Weight) -> Result<()> {
        self.world.bodies.record_mut(self.index).weight = weight.check()?;
        self.edit(|_| ())
    }

    /// Puts its origin elsewhere, without meeting what lies between.
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> Result<()> {
        self.set_pose(Pose::new(check::vector("position", position)?, self.world.bodies.path[self.index].angle))
    }

    /// Turns it about its origin, without meeting what lies between.
    pub fn set_angle(&mut self, angle: f64) -> Result<()> {
        self.set_pose(Pose::new(self.world.bodies.pose(self.index).position, check::number("angle", angle)?))
    }

    /// Sets the velocity of its centre of mass.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        let velocity = check::vector("velocity", velocity)?;
        self.properties().body_type().check_motion("velocity", velocity != Vec2::ZERO)?;
        self.set_motion(velocity, self.world.bodies.path[self.index].spin);
        Ok(())
    }

    /// Sets its spin.
    pub fn set_angular_velocity(&mut self, angular_velocity: f64) -> Result<()> {
        let spin = check::number("angular_velocity", angular_velocity)?;
        self.properties().body_type().check_motion("angular_velocity", spin != 0.0)?;
        self.set_motion(self.world.bodies.path[self.index].velocity, spin);
        Ok(())
    }

    /// Sets its mass, which then stays the same if it is resized.
    pub fn set_mass(&mut self, mass: f64) -> Result<()> {
        self.set_weight(Weight::Mass(mass))
    }

    /// Sets its density, which then stays the same if it is resized.
    pub fn set_density(&mut self, density: f64) -> Result<()> {
        self.set_weight(Weight::Density(density))
    }

    /// Sets or unsets its restitution.
    pub fn set_restitution(&mut self, restitution: Option<f64>) -> Result<()> {
        check::restitution(restitution)?;
        self.edit(|properties| properties.set_material(restitution, properties.friction()))
    }

    /// Sets or unsets its friction.
    pub fn set_friction(&mut self, friction: Option<f64>) -> Result<()> {
        check::friction(friction)?;
        self.edit(|properties| properties.set_material(properties.restitution(), friction))
    }

    /// Sets or unsets the direction in which others pass through it.
    pub fn set_one_way(&mut self, one_way: Option<Vec2>) -> Result<()> {
        Body::check_one_way(one_way)?;
        self.edit_filter(|bodies, index| {
            bodies.set_details(index, Details { one_way, ..bodies.details(index).clone() })
        })
    }

    /// Makes it dynamic, static or kinematic. A body that becomes static stops.
    pub fn set_body_type(&mut self, body_type: BodyType) -> Result<()> {
        if body_type == self.properties().body_type() {
            return Ok(());
        }
        let shapes = BodyRef { world: self.world, index: self.index }.shapes().to_vec();
        self.reshape(shapes, body_type)
    }

    /// Resizes a body that is one circle. Growing inside a pile makes room without throwing anything out.
    pub fn set_radius(&mut self, radius: f64) -> Result<()> {
        if !self.properties().is(Flags::BALL) {
            return Err(Error::Invalid {
                field: "radius",
                cause: "belongs only to a body that is one centred circle: set its shapes instead",
            });
        }
        self.set_shapes([Shape::circle(radius)])
    }

    /// Replaces its shapes. Its origin stays where it is.
    pub fn set_shapes(&mut self, shapes: impl IntoIterator<Item = Shape>) -> Result<()> {
        self.reshape(shapes.into_iter().collect(), self.properties().body_type())
    }

    /// Sets or removes its name.
    pub fn set_name(&mut self, name: Option<&str>) -> Result<()> {
        let bodies = &self.world.bodies;
        if let Some(name) = name.filter(|name| bodies.find(name).is_some_and(|owner| owner != bodies.id(self.index))) {
            return Err(Error::NameTaken(name.into()));
        }
        self.edit_details(|details| details.name = name.map(Into::into))
    }

    /// Sets or removes its colour.
    pub fn set_color(&mut self, color: Option<&str>) -> Result<()> {
        self.edit_details(|details| details.color = color.map(Into::into))
    }

    /// Sets or removes the picture that is drawn in place of its shapes.
    pub fn set_sprite(&mut self, sprite: Option<Sprite>) -> Result<()> {
        sprite.iter().try_for_each(Sprite::check)?;
        self.edit_details(|details| details.sprite = sprite.map(Box::new))
    }

    /// Sets whether it is drawn.
    pub fn set_visible(&mut self, visible: bool) -> Result<()> {
        self.edit_details(|details| details.hidden = !visible)
    }

    /// Sets its turn to be drawn.
    pub fn set_draw_order(&mut self, draw_order: f64) -> Result<()> {
        let draw_order = check::number("draw_order", draw_order)?;
        self.edit_details(|details| details.draw_order = draw_order)
    }

    /// Sets the value of your own.
    pub fn set_user(&mut self, user: u64) -> Result<()> {
        self.world.bodies.record_mut(self.index).user = user;
        Ok(())
    }

    /// Pushes its centre of mass all through the next [`step`](World::step), or for the time that the next
    /// [`advance`](World::advance) covers, so it is as strong at any frame rate. Forces add up. One that changes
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

    /// Wakes it, and all that it sleeps with.
    pub fn wake(&mut self) -> Result<()> {
        self.world.wake(self.index);
        Ok(())
    }

    /// Sets its own acceleration.
    pub fn set_acceleration(&mut self, acceleration: impl Into<Vec2>) -> Result<()> {
        let acceleration = check::vector("acceleration", acceleration)?;
        self.edit_forces(|forces| forces.acceleration = acceleration)
    }

    /// Sets the rate at which its speed decays.
    pub fn set_linear_damping(&mut self, linear_damping: f64) -> Result<()> {
        let linear_damping = check::not_negative("linear_damping", linear_damping)?;
        self.edit_forces(|forces| forces.linear_damping = linear_damping)
    }

    /// Sets the rate at which its spin decays.
    pub fn set_angular_damping(&mut self, angular_damping: f64) -> Result<()> {
        let angular_damping = check::not_negative("angular_damping", angular_damping)?;
        self.edit_forces(|forces| forces.angular_damping = angular_damping)
    }

    /// Sets how strongly gravity and attractors pull it.
    pub fn set_gravity_scale(&mut self, gravity_scale: f64) -> Result<()> {
        let gravity_scale = check::number("gravity_scale", gravity_scale)?;
        self.edit_forces(|forces| forces.gravity_scale = gravity_scale)
    }

    /// Sets its top or back spin on a table.
    pub fn set_roll(&mut self, roll: impl Into<Vec2>) -> Result<()> {
        let roll = check::vector("roll", roll)?;
        self.edit_forces(|forces| forces.roll = roll)
    }

    /// Sets its resistance to rolling.
    pub fn set_rolling_resistance(&mut self, rolling_resistance: f64) -> Result<()> {
        let rolling_resistance = check::coefficient("rolling_resistance", rolling_resistance)?;
        self.edit_surface(|details| details.rolling_resistance = rolling_resistance)
    }

    /// Sets the speed of its surface as a conveyor.
    pub fn set_surface_speed(&mut self, surface_speed: f64) -> Result<()> {
        let surface_speed = check::number("surface_speed", surface_speed)?;
        self.edit_surface(|details| details.surface_speed = surface_speed)
    }

    /// Sets whether nothing can change its spin.
    pub fn set_fixed_rotation(&mut self, fixed_rotation: bool) -> Result<()> {
        self.edit(|properties| properties.flags.set(Flags::FIXED_ROTATION, fixed_rotation))
    }

    /// Sets whether it only reports what enters and leaves it.
    pub fn set_sensor(&mut self, sensor: bool) -> Result<()> {
        self.edit_filter(|bodies, index| bodies.set_sensor(index, sensor))
    }

    /// Sets the layers that it is in.
    pub fn set_layers(&mut self, layers: u32) -> Result<()> {
        self.edit_filter(|bodies, index| bodies.properties[index].layers = layers)
    }

    /// Sets the layers that it meets.
    pub fn set_mask(&mut self, mask: u32) -> Result<()> {
        self.edit_filter(|bodies, index| bodies.properties[index].mask = mask)
    }
}
