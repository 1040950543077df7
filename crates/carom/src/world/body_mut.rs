//! Changing a body.

use super::state::World;
use crate::body::{Activity, Bodies, Details, Filtering, Flags, Forces, Properties, Weight};
use crate::error::check;
use crate::limits::MAX_MAGNITUDE;
use crate::{BodyType, Error, Pose, Result, Sprite, Vec2};

/// A body of a world, to change between steps. The words are those of [`Body`](crate::Body).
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
    pub(super) fn properties(&self) -> &Properties {
        &self.world.bodies.properties[self.index]
    }

    /// Changes its mass or its material.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Properties)) -> Result<()> {
        self.world.disturb(self.index);
        change(&mut self.world.bodies.properties[self.index]);
        self.world.bodies.refresh_mass(self.index, &self.world.environment);
        Ok(())
    }

    /// Changes whom it meets.
    fn edit_filter(&mut self, change: &dyn Fn(&mut Bodies, usize)) -> Result<()> {
        self.world.edit(self.index, |bodies| change(bodies, self.index));
        Ok(())
    }

    fn edit_forces(&mut self, change: impl FnOnce(&mut Forces)) -> Result<()> {
        self.world.wake(self.index);
        change(self.world.bodies.forces_mut(self.index).0);
        Ok(())
    }

    pub(super) fn edit_details(&mut self, change: &mut dyn FnMut(&mut Details)) -> Result<()> {
        self.world.bodies.edit_details(self.index, change);
        Ok(())
    }

    /// Changes a detail that its rows are made from.
    fn edit_surface(&mut self, change: &mut dyn FnMut(&mut Details)) -> Result<()> {
        self.edit_details(change)?;
        self.edit(|_| ())
    }

    fn edit_filtering(&mut self, change: impl FnOnce(&mut Filtering)) -> Result<()> {
        let mut filtering = self.world.bodies.filtering(self.index);
        change(&mut filtering);
        self.edit_filter(&|bodies, index| bodies.set_filtering(index, filtering))
    }

    fn set_sight(&mut self, sight: Flags, sees: bool) -> Result<()> {
        self.world.bodies.has_keen_sensors |= sees;
        self.edit_filter(&|bodies, index| bodies.properties[index].flags.set(sight, sees))
    }

    fn set_pose(&mut self, pose: Pose) -> Result<()> {
        self.world.drop_target(self.index);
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

    pub(super) fn set_motion(&mut self, velocity: Vec2, spin: f64) {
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
        if !world.bodies.is_in_motion(index) {
            world.wake_attached(index);
        }
        world.bodies.edit(index, change);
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
        self.world.drop_target(self.index);
        self.set_motion(velocity, self.world.bodies.path[self.index].spin);
        Ok(())
    }

    /// Sets its spin.
    pub fn set_angular_velocity(&mut self, angular_velocity: f64) -> Result<()> {
        let spin = check::number("angular_velocity", angular_velocity)?;
        self.properties().body_type().check_motion("angular_velocity", spin != 0.0)?;
        self.world.drop_target(self.index);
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

    /// Sets its moment of inertia, or goes back to that of its shapes.
    pub fn set_inertia(&mut self, inertia: Option<f64>) -> Result<()> {
        check::inertia(inertia)?;
        self.edit_surface(&mut |details| details.inertia = inertia)
    }

    /// Sets the speed that it adds to a rebound.
    pub fn set_bumper(&mut self, bumper: f64) -> Result<()> {
        let bumper = check::not_negative("bumper", bumper)?;
        self.edit_surface(&mut |details| details.bumper = bumper)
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
        check::one_way(one_way)?;
        self.edit_filter(&|bodies, index| bodies.edit_details(index, &mut |details| details.one_way = one_way))
    }

    /// Sets or removes its name.
    pub fn set_name(&mut self, name: Option<&str>) -> Result<()> {
        let bodies = &self.world.bodies;
        if let Some(name) = name.filter(|name| bodies.find(name).is_some_and(|owner| owner != bodies.id(self.index))) {
            return Err(Error::NameTaken(name.into()));
        }
        self.edit_details(&mut |details| details.name = name.map(Into::into))
    }

    /// Sets or removes its colour.
    pub fn set_color(&mut self, color: Option<&str>) -> Result<()> {
        self.edit_details(&mut |details| details.color = color.map(Into::into))
    }

    /// Sets or removes the picture that is drawn in place of its shapes.
    pub fn set_sprite(&mut self, sprite: Option<Sprite>) -> Result<()> {
        sprite.iter().try_for_each(Sprite::check)?;
        self.edit_details(&mut |details| details.sprite = sprite.clone().map(Box::new))
    }

    /// Sets whether it is drawn.
    pub fn set_visible(&mut self, visible: bool) -> Result<()> {
        self.edit_details(&mut |details| details.hidden = !visible)
    }

    /// Sets its turn to be drawn.
    pub fn set_draw_order(&mut self, draw_order: f64) -> Result<()> {
        let draw_order = check::number("draw_order", draw_order)?;
        self.edit_details(&mut |details| details.draw_order = draw_order)
    }

    /// Sets the value of your own.
    pub fn set_user(&mut self, user: u64) -> Result<()> {
        self.world.bodies.record_mut(self.index).user = user;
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
        self.edit_surface(&mut |details| details.rolling_resistance = rolling_resistance)
    }

    /// Sets the speed of its surface as a conveyor.
    pub fn set_surface_speed(&mut self, surface_speed: f64) -> Result<()> {
        let surface_speed = check::number("surface_speed", surface_speed)?;
        self.edit_surface(&mut |details| details.surface_speed = surface_speed)
    }

    /// Sets whether nothing can change its spin.
    pub fn set_fixed_rotation(&mut self, fixed_rotation: bool) -> Result<()> {
        self.edit(|properties| properties.flags.set(Flags::FIXED_ROTATION, fixed_rotation))
    }

    /// Sets whether it only reports what enters and leaves it.
    pub fn set_sensor(&mut self, sensor: bool) -> Result<()> {
        self.edit_filtering(|filtering| filtering.sensor = sensor)
    }

    /// Sets the layers that it is in.
    pub fn set_layers(&mut self, layers: u32) -> Result<()> {
        self.edit_filtering(|filtering| filtering.layers = layers)
    }

    /// Sets the layers that it meets.
    pub fn set_mask(&mut self, mask: u32) -> Result<()> {
        self.edit_filtering(|filtering| filtering.mask = mask)
    }

    /// Sets its group, or with 0 takes it out of any.
    pub fn set_group(&mut self, group: u32) -> Result<()> {
        self.edit_filter(&|bodies, index| bodies.edit_details(index, &mut |details| details.group = group))
    }

    /// Sets whether its sensors report static bodies and walls.
    pub fn set_sees_static(&mut self, sees_static: bool) -> Result<()> {
        self.set_sight(Flags::SEES_STATIC, sees_static)
    }

    /// Sets whether its sensors report other sensors.
    pub fn set_sees_sensors(&mut self, sees_sensors: bool) -> Result<()> {
        self.set_sight(Flags::SEES_SENSORS, sees_sensors)
    }

    /// Sets or removes the force above which a contact gives an event.
    pub fn set_force_threshold(&mut self, force_threshold: Option<f64>) -> Result<()> {
        check::strength("force_threshold", force_threshold.unwrap_or(0.0))?;
        self.edit_surface(&mut |details| details.force_threshold = force_threshold)
    }

    /// Takes it out of the simulation, or puts it back. A disabled body keeps its handle, its place and its velocity, and can
    /// be read and changed. It costs a step nothing, no query finds it, no push moves it, and its joints are idle.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        let (world, index) = (&mut *self.world, self.index);
        let properties = &world.bodies.properties[index];
        if enabled != properties.is(Flags::DISABLED) {
            return Ok(());
        } else if !enabled {
            world.withdraw(index)?;
        } else if let Some(bounds) = world.environment.bounds.filter(|_| properties.body_type() == BodyType::Dynamic) {
            bounds.check_fits(world.bodies.width(index))?;
        }
        world.bodies.edit(index, |bodies| bodies.set_enabled(index, enabled, &world.environment));
        world.joints.follow_enabled(world.bodies.id(index), &mut world.bodies);
        world.wake_attached(index);
        world.edit(index, |_| ());
        Ok(())
    }
}
