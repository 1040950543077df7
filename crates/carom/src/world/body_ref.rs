//! Reading a body.

use std::ops::Deref;

use super::state::World;
use crate::body::{Details, Flags, Forces, Properties, Weight};
use crate::math::Path;
use crate::{Body, BodyId, BodyType, Pose, Shape, ShapeProperties, SoftBodyId, Sprite, Vec2};

/// A body of a world, to read. The words are those of [`Body`].
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(super) world: &'a World,
    pub(super) index: usize,
}

impl std::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.definition().fmt(out)
    }
}

/// A ball keeps no shape, so one is made for it.
enum Shapes<'a> {
    Ball([Shape; 1]),
    Kept(&'a [Shape]),
}

impl Deref for Shapes<'_> {
    type Target = [Shape];
    fn deref(&self) -> &[Shape] {
        match self {
            Shapes::Ball(ball) => ball,
            Shapes::Kept(shapes) => shapes,
        }
    }
}

impl<'a> BodyRef<'a> {
    fn properties(&self) -> &'a Properties {
        &self.world.bodies.properties[self.index]
    }

    fn path(&self) -> &'a Path {
        &self.world.bodies.path[self.index]
    }

    fn forces(&self) -> &'a Forces {
        self.world.bodies.forces(self.index)
    }

    pub(super) fn details(&self) -> &'a Details {
        self.world.bodies.details(self.index)
    }

    /// Its shapes, about its origin.
    pub fn shapes(&self) -> impl Deref<Target = [Shape]> + use<'a> {
        let own = || self.details().circle.as_deref().cloned().unwrap_or_default();
        let circle = || Shapes::Ball([Shape::circle(self.properties().radius).with_properties(own())]);
        self.world.bodies.form(self.index).map_or_else(circle, |form| Shapes::Kept(&form.shapes))
    }

    /// The properties of the shape at a place, with the body's filled in for those that it doesn't have of its own.
    pub fn shape_properties(&self, place: u32) -> Option<ShapeProperties> {
        let bodies = &self.world.bodies;
        let surface = (place < bodies.shape_count(self.index)).then(|| bodies.surface_of_shape(self.index, place))?;
        let own = bodies.shape_properties(self.index, place).cloned().unwrap_or_default();
        Some(ShapeProperties {
            restitution: surface.restitution,
            friction: surface.friction,
            bumper: Some(surface.bumper),
            density: own.density.or(Some(self.density())),
            sensor: Some(surface.sensor),
            layers: Some(surface.layers),
            mask: Some(surface.mask),
            one_way: surface.one_way,
            surface_speed: Some(surface.surface_speed),
            color: own.color.or(self.color().map(String::from)),
            user: own.user.or(Some(self.user())),
        })
    }

    /// The pose to draw after [`World::advance`]: between the last two steps, by the time that has not yet been stepped.
    pub fn interpolated_pose(&self) -> Pose {
        let (bodies, now) = (&self.world.bodies, self.path());
        let Some(share) = self.world.clock.unspent.map(|share| share.max(0.0)) else { return self.pose() };
        let Pose { position, angle } = bodies.previous[self.index];
        bodies.origin(
            self.index,
            Pose::new(position + (now.position - position) * share, angle + (now.angle - angle) * share),
        )
    }

    /// Its mass. For a body that is not dynamic, the mass that it would have.
    pub fn mass(&self) -> f64 {
        self.world.bodies.mass(self.index)
    }

    /// Its mass per area. If it was given a density, that of the shapes that have none of their own.
    pub fn density(&self) -> f64 {
        let area = self.area();
        match self.world.bodies.record(self.index).weight {
            Weight::Density(density) => density,
            Weight::Mass(mass) if area > 0.0 => mass / area,
            Weight::Mass(_) => 0.0,
        }
    }

    /// Whether it hit or pressed on anything in the last step, or sleeps on something.
    pub fn touched(&self) -> bool {
        let World { bodies, contacts, .. } = self.world;
        let bears_force = |contact: u32| contacts.impulses(contacts.home(contact)).load() > 0.0;
        let pressed = if self.properties().is(Flags::DYNAMIC) {
            bodies.activity[self.index].is_pressed()
        } else {
            contacts.around(bodies, self.index).any(bears_force)
        };
        pressed || self.was_hit()
    }

    /// Its handle.
    pub fn id(&self) -> BodyId {
        self.world.bodies.id(self.index)
    }

    /// Its name.
    pub fn name(&self) -> Option<&'a str> {
        self.details().name.as_deref()
    }

    /// Its CSS colour, as it was given.
    pub fn color(&self) -> Option<&'a str> {
        self.details().color.as_deref()
    }

    /// The picture that is drawn in place of its shapes.
    pub fn sprite(&self) -> Option<&'a Sprite> {
        self.details().sprite.as_deref()
    }

    /// Whether it is drawn.
    pub fn visible(&self) -> bool {
        !self.details().hidden
    }

    /// Its turn to be drawn, the least first.
    pub fn draw_order(&self) -> f64 {
        self.details().draw_order
    }

    /// The value of your own.
    pub fn user(&self) -> u64 {
        self.world.bodies.record(self.index).user
    }

    /// Dynamic, static or kinematic.
    pub fn body_type(&self) -> BodyType {
        self.properties().body_type()
    }

    /// The radius, if the body is one circle centred on its origin.
    pub fn radius(&self) -> Option<f64> {
        self.properties().is(Flags::BALL).then_some(self.properties().radius)
    }

    /// The position of its origin, and its angle.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.world.bodies.pose(self.index)
    }

    /// The position of its origin.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.pose().position
    }

    /// Its angle. Whole turns are counted, not wrapped.
    #[inline]
    pub fn angle(&self) -> f64 {
        self.path().angle
    }

    /// The point that it turns about. For a body that is not dynamic, that is its origin.
    pub fn center_of_mass(&self) -> Vec2 {
        self.path().position
    }

    /// The velocity of its centre of mass.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.path().velocity
    }

    /// Its spin, in radians a second.
    pub fn angular_velocity(&self) -> f64 {
        self.path().spin
    }

    /// Its own acceleration, which is added to gravity.
    pub fn acceleration(&self) -> Vec2 {
        self.forces().acceleration
    }

    /// Its moment of inertia about its centre of mass.
    pub fn inertia(&self) -> f64 {
        self.details()
            .inertia
            .unwrap_or_else(|| self.mass() * self.world.bodies.gyration(self.index, &self.world.environment))
    }

    /// Its restitution, if set.
    pub fn restitution(&self) -> Option<f64> {
        self.properties().restitution()
    }

    /// Its friction, if set.
    pub fn friction(&self) -> Option<f64> {
        self.properties().friction()
    }

    /// Its resistance to rolling.
    pub fn rolling_resistance(&self) -> f64 {
        self.details().rolling_resistance
    }

    /// The rate at which its speed decays.
    pub fn linear_damping(&self) -> f64 {
        self.forces().linear_damping
    }

    /// The rate at which its spin decays.
    pub fn angular_damping(&self) -> f64 {
        self.forces().angular_damping
    }

    /// How strongly gravity and attractors pull it.
    pub fn gravity_scale(&self) -> f64 {
        self.forces().gravity_scale
    }

    /// Whether nothing can change its spin.
    pub fn fixed_rotation(&self) -> bool {
        self.properties().is(Flags::FIXED_ROTATION)
    }

    /// On a table, the velocity at which its top or back spin would roll.
    pub fn roll(&self) -> Vec2 {
        self.forces().roll
    }

    /// Whether it only reports what enters and leaves it.
    pub fn sensor(&self) -> bool {
        self.world.bodies.filtering(self.index).sensor
    }

    /// The direction in which others pass through it.
    pub fn one_way(&self) -> Option<Vec2> {
        self.details().one_way
    }

    /// The speed of its surface as a conveyor.
    pub fn surface_speed(&self) -> f64 {
        self.details().surface_speed
    }

    /// The layers that it is in.
    pub fn layers(&self) -> u32 {
        self.world.bodies.filtering(self.index).layers
    }

    /// The layers that it meets.
    pub fn mask(&self) -> u32 {
        self.world.bodies.filtering(self.index).mask
    }

    /// Its group, or 0.
    pub fn group(&self) -> u32 {
        self.details().group
    }

    /// The speed that it adds to a rebound.
    pub fn bumper(&self) -> f64 {
        self.details().bumper
    }

    /// Its centre of mass in its own frame. For a body that is not dynamic, that is its origin.
    pub fn local_center(&self) -> Vec2 {
        self.world.bodies.centroid(self.index)
    }

    /// The force above which a contact gives an event, if it has one.
    pub fn force_threshold(&self) -> Option<f64> {
        self.details().force_threshold
    }

    /// Whether its sensors report static bodies and walls.
    pub fn sees_static(&self) -> bool {
        self.properties().is(Flags::SEES_STATIC)
    }

    /// Whether its sensors report other sensors.
    pub fn sees_sensors(&self) -> bool {
        self.properties().is(Flags::SEES_SENSORS)
    }

    /// Whether it takes part in the simulation.
    pub fn enabled(&self) -> bool {
        !self.properties().is(Flags::DISABLED)
    }

    /// The soft body that it is a part of.
    pub fn soft_body(&self) -> Option<SoftBodyId> {
        Some(SoftBodyId(self.details().soft_body)).filter(|id| id.0 != 0)
    }

    /// Whether it is asleep. Only dynamic bodies sleep.
    pub fn sleeping(&self) -> bool {
        self.properties().is(Flags::ASLEEP)
    }

    /// Whether it had an impact in the last step. One that a joint passed on to it doesn't count.
    pub fn was_hit(&self) -> bool {
        let was_bent = self.world.bodies.activity[self.index].hits > 0;
        self.properties().is(Flags::STRUCK) || was_bent && self.properties().is_bent_only_by_hits()
    }

    /// A description of the body as it is now, which adds a copy of it to this or another world.
    pub fn definition(&self) -> Body {
        Body {
            shapes: self.shapes().to_vec(),
            name: self.name().map(String::from),
            color: self.color().map(String::from),
            sprite: self.sprite().cloned(),
            visible: self.visible(),
            draw_order: self.draw_order(),
            weight: self.world.bodies.record(self.index).weight,
            sensor: self.sensor(),
            body_type: self.body_type(),
            position: self.position(),
            angle: self.angle(),
            velocity: self.velocity(),
            angular_velocity: self.angular_velocity(),
            acceleration: self.acceleration(),
            restitution: self.restitution(),
            friction: self.friction(),
            rolling_resistance: self.rolling_resistance(),
            linear_damping: self.linear_damping(),
            angular_damping: self.angular_damping(),
            gravity_scale: self.gravity_scale(),
            fixed_rotation: self.fixed_rotation(),
            roll: self.roll(),
            one_way: self.one_way(),
            surface_speed: self.surface_speed(),
            layers: self.layers(),
            mask: self.mask(),
            user: self.user(),
            group: self.group(),
            bumper: self.bumper(),
            inertia: self.details().inertia,
            local_center: self.details().local_center,
            force_threshold: self.force_threshold(),
            sees_static: self.sees_static(),
            sees_sensors: self.sees_sensors(),
            enabled: self.enabled(),
            charge: self.charge(),
            attractor_strength: self.attractor_strength(),
            fluid: self.fluid(),
        }
    }
}
