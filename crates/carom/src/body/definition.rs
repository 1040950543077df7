//! The description of a body that is yet to be added.

use super::sprite::Sprite;
use crate::error::{check, rule};
use crate::limits::{MAX_MASS, MIN_MASS};
use crate::{Error, Fluid, Result, Shape, Vec2};

/// How a body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyType {
    /// Moved by gravity, forces, contacts and joints.
    #[default]
    Dynamic,
    /// Never moves.
    Static,
    /// Moves at its velocity, and nothing pushes it.
    Kinematic,
}

/// Whichever of the two was given. It is what stays the same when the body is resized.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Weight {
    Mass(f64),
    Density(f64),
}

impl Weight {
    pub fn check(self) -> Result<Weight> {
        match self {
            Weight::Mass(mass) => check::range("mass", mass, MIN_MASS, MAX_MASS)?,
            Weight::Density(density) => check::range("density", density, MIN_MASS, MAX_MASS)?,
        };
        Ok(self)
    }

    /// That of a shape that has none of its own. Beside a mass, it only says how that is shared out.
    pub fn density(self) -> f64 {
        match self {
            Weight::Mass(_) => 1.0,
            Weight::Density(density) => density,
        }
    }

    pub fn mass(self, area: f64) -> f64 {
        match self {
            Weight::Mass(mass) => mass,
            Weight::Density(density) => density * area,
        }
    }
}

/// Describes a body. [`World::add`](crate::World::add) checks it and brings it to life.
///
/// ```
/// use carom::{Body, BodyType, Shape, World};
/// let mut world = World::new();
/// world.add(Body::circle(0.5).at([0.0, 4.0]).velocity([1.0, 0.0]).restitution(0.8))?;
/// world.add(Body::new(Shape::rectangle([20.0, 1.0])).body_type(BodyType::Static))?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Body {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) name: Option<String>,
    pub(crate) color: Option<String>,
    pub(crate) sprite: Option<Sprite>,
    pub(crate) visible: bool,
    pub(crate) draw_order: f64,
    pub(crate) user: u64,
    pub(crate) body_type: BodyType,
    pub(crate) position: Vec2,
    pub(crate) angle: f64,
    pub(crate) velocity: Vec2,
    pub(crate) angular_velocity: f64,
    pub(crate) acceleration: Vec2,
    pub(crate) weight: Weight,
    pub(crate) restitution: Option<f64>,
    pub(crate) friction: Option<f64>,
    pub(crate) rolling_resistance: f64,
    pub(crate) linear_damping: f64,
    pub(crate) angular_damping: f64,
    pub(crate) gravity_scale: f64,
    pub(crate) fixed_rotation: bool,
    pub(crate) roll: Vec2,
    pub(crate) sensor: bool,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) surface_speed: f64,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) group: u32,
    pub(crate) bumper: f64,
    pub(crate) inertia: Option<f64>,
    pub(crate) local_center: Option<Vec2>,
    pub(crate) force_threshold: Option<f64>,
    pub(crate) sees_static: bool,
    pub(crate) sees_sensors: bool,
    pub(crate) enabled: bool,
    pub(crate) charge: f64,
    pub(crate) attractor_strength: f64,
    pub(crate) fluid: Option<Fluid>,
}

impl Body {
    /// A ball.
    pub fn circle(radius: f64) -> Body {
        Body::new(Shape::circle(radius))
    }

    /// A body of one shape.
    pub fn new(shape: Shape) -> Body {
        Body::compound([shape])
    }

    /// One rigid body made of several shapes.
    pub fn compound(shapes: impl IntoIterator<Item = Shape>) -> Body {
        Body {
            shapes: shapes.into_iter().collect(),
            name: None,
            color: None,
            sprite: None,
            visible: true,
            draw_order: 0.0,
            user: 0,
            body_type: BodyType::Dynamic,
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            acceleration: Vec2::ZERO,
            weight: Weight::Density(1.0),
            restitution: None,
            friction: None,
            rolling_resistance: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            fixed_rotation: false,
            roll: Vec2::ZERO,
            sensor: false,
            one_way: None,
            surface_speed: 0.0,
            layers: 1,
            mask: u32::MAX,
            group: 0,
            bumper: 0.0,
            inertia: None,
            local_center: None,
            force_threshold: None,
            sees_static: false,
            sees_sensors: false,
            enabled: true,
            charge: 0.0,
            attractor_strength: 0.0,
            fluid: None,
        }
    }

    /// A name that is unique in the world, for [`World::find`](crate::World::find).
    pub fn name(mut self, name: impl Into<String>) -> Body {
        self.name = Some(name.into());
        self
    }

    /// A CSS colour for whoever draws the body. It never changes the physics.
    pub fn color(mut self, color: impl Into<String>) -> Body {
        self.color = Some(color.into());
        self
    }

    /// A picture to draw in place of its shapes.
    pub fn sprite(mut self, sprite: Sprite) -> Body {
        self.sprite = Some(sprite);
        self
    }

    /// Whether it is drawn, as it is by default. It never changes the physics.
    pub fn visible(mut self, visible: bool) -> Body {
        self.visible = visible;
        self
    }

    /// Bodies are drawn from the least of these to the greatest, and then in the order that they were added. The
    /// default is 0.
    pub fn draw_order(mut self, draw_order: f64) -> Body {
        self.draw_order = draw_order;
        self
    }

    /// A value of your own, such as an entity's number.
    pub fn user(mut self, user: u64) -> Body {
        self.user = user;
        self
    }

    /// Dynamic, static or kinematic. The default is dynamic.
    pub fn body_type(mut self, body_type: BodyType) -> Body {
        self.body_type = body_type;
        self
    }

    /// The position of the body's origin, which its shapes are given around.
    pub fn at(mut self, position: impl Into<Vec2>) -> Body {
        self.position = position.into();
        self
    }

    /// The angle, in radians from +x toward +y.
    pub fn angle(mut self, angle: f64) -> Body {
        self.angle = angle;
        self
    }

    /// The velocity of the centre of mass.
    pub fn velocity(mut self, velocity: impl Into<Vec2>) -> Body {
        self.velocity = velocity.into();
        self
    }

    /// The spin, in radians a second.
    pub fn angular_velocity(mut self, angular_velocity: f64) -> Body {
        self.angular_velocity = angular_velocity;
        self
    }

    /// The body's own acceleration, added to gravity.
    pub fn acceleration(mut self, acceleration: impl Into<Vec2>) -> Body {
        self.acceleration = acceleration.into();
        self
    }

    /// The mass, in place of a density. Inertia is that of a uniform plate.
    pub fn mass(mut self, mass: f64) -> Body {
        self.weight = Weight::Mass(mass);
        self
    }

    /// The mass per area, in place of a mass. The default is 1.
    pub fn density(mut self, density: f64) -> Body {
        self.weight = Weight::Density(density);
        self
    }

    /// The moment of inertia about the centre of mass, in place of that of its shapes.
    pub fn inertia(mut self, inertia: f64) -> Body {
        self.inertia = Some(inertia);
        self
    }

    /// Puts a dynamic body's centre of mass here, in its own frame. Its inertia about that stays the same.
    pub fn local_center(mut self, local_center: impl Into<Vec2>) -> Body {
        self.local_center = Some(local_center.into());
        self
    }

    /// The share of the closing speed that a hit gives back, from 0 to 1. A pair takes the smaller of those that are
    /// set, or 0 if neither is.
    pub fn restitution(mut self, restitution: f64) -> Body {
        self.restitution = Some(restitution);
        self
    }

    /// Coulomb's coefficient. A pair takes the geometric mean of those that are set, or `0.5 × (1 − restitution)` if
    /// neither is.
    pub fn friction(mut self, friction: f64) -> Body {
        self.friction = Some(friction);
        self
    }

    /// Makes a bumper: whatever touches it leaves this much faster than its restitution would have it. A pair takes the sum.
    pub fn bumper(mut self, bumper: f64) -> Body {
        self.bumper = bumper;
        self
    }

    /// Rolling is resisted by a torque of this × the normal force × the body's radius. A pair takes the larger.
    pub fn rolling_resistance(mut self, rolling_resistance: f64) -> Body {
        self.rolling_resistance = rolling_resistance;
        self
    }

    /// Speed decays as `e^(−damping × t)`.
    pub fn linear_damping(mut self, linear_damping: f64) -> Body {
        self.linear_damping = linear_damping;
        self
    }

    /// Spin decays as `e^(−damping × t)`.
    pub fn angular_damping(mut self, angular_damping: f64) -> Body {
        self.angular_damping = angular_damping;
        self
    }

    /// How strongly gravity and attractors pull this body. The default is 1.
    pub fn gravity_scale(mut self, gravity_scale: f64) -> Body {
        self.gravity_scale = gravity_scale;
        self
    }

    /// Whether no contact, joint or torque can change the body's spin.
    pub fn fixed_rotation(mut self, fixed_rotation: bool) -> Body {
        self.fixed_rotation = fixed_rotation;
        self
    }

    /// On a [`Table`](crate::Table): top or back spin, as the velocity at which it would roll without skidding.
    pub fn roll(mut self, roll: impl Into<Vec2>) -> Body {
        self.roll = roll.into();
        self
    }

    /// Whether the body only reports what enters and leaves it, and neither pushes nor is pushed.
    pub fn sensor(mut self, sensor: bool) -> Body {
        self.sensor = sensor;
        self
    }

    /// Whether its sensors report static bodies too, and the walls unless it is static itself.
    pub fn sees_static(mut self, sees_static: bool) -> Body {
        self.sees_static = sees_static;
        self
    }

    /// Whether its sensors report the sensors of other bodies too.
    pub fn sees_sensors(mut self, sees_sensors: bool) -> Body {
        self.sees_sensors = sees_sensors;
        self
    }

    /// Lets other bodies pass through along this direction, and stops them against it.
    pub fn one_way(mut self, one_way: impl Into<Vec2>) -> Body {
        self.one_way = Some(one_way.into());
        self
    }

    /// Makes a conveyor: the surface runs round the body at this speed, in the direction of positive angles.
    pub fn surface_speed(mut self, surface_speed: f64) -> Body {
        self.surface_speed = surface_speed;
        self
    }

    /// The layers that the body is in, one bit each. The default is 1.
    pub fn layers(mut self, layers: u32) -> Body {
        self.layers = layers;
        self
    }

    /// The layers that the body meets. Two bodies collide when each is in the other's mask. The default is all.
    pub fn mask(mut self, mask: u32) -> Body {
        self.mask = mask;
        self
    }

    /// Bodies of one group neither collide with nor sense each other. The default is 0, which is no group.
    pub fn group(mut self, group: u32) -> Body {
        self.group = group;
        self
    }

    /// Asks for a [`Force`](crate::EventType::Force) event in each step in which something presses on it harder than this.
    pub fn force_threshold(mut self, force_threshold: f64) -> Body {
        self.force_threshold = Some(force_threshold);
        self
    }

    /// Whether it takes part, as it does by default. See [`BodyMut::set_enabled`](crate::BodyMut::set_enabled).
    pub fn enabled(mut self, enabled: bool) -> Body {
        self.enabled = enabled;
        self
    }

    /// Its electric charge. Like charges push each other apart, and unlike ones pull, once the world has a
    /// [`coulomb`](crate::WorldBuilder::coulomb).
    pub fn charge(mut self, charge: f64) -> Body {
        self.charge = charge;
        self
    }

    /// Makes it an [`Attractor`](crate::Attractor) that moves: it pulls every other dynamic body with an acceleration of
    /// `attractor_strength / distance²`. If it is dynamic, they pull it back with the same force.
    #[doc(alias = "attractor")]
    pub fn attractor_strength(mut self, attractor_strength: f64) -> Body {
        self.attractor_strength = attractor_strength;
        self
    }

    /// Fills its sensors with water or air. This makes it a static sensor: say otherwise afterward, for a tide that rises
    /// or a bucket that has solid shapes too.
    #[doc(alias = "water", alias = "wind", alias = "buoyancy")]
    pub fn fluid(mut self, fluid: Fluid) -> Body {
        (self.fluid, self.sensor) = (Some(fluid), true);
        if self.body_type == BodyType::Dynamic { self.body_type(BodyType::Static) } else { self }
    }

    /// Checks everything but the shapes.
    pub(crate) fn check(&self) -> Result<()> {
        check::vector("position", self.position)?;
        check::number("angle", self.angle)?;
        check::vector("velocity", self.velocity)?;
        check::number("angular_velocity", self.angular_velocity)?;
        check::vector("acceleration", self.acceleration)?;
        self.weight.check()?;
        check::restitution(self.restitution)?;
        check::friction(self.friction)?;
        check::coefficient("rolling_resistance", self.rolling_resistance)?;
        check::not_negative("linear_damping", self.linear_damping)?;
        check::not_negative("angular_damping", self.angular_damping)?;
        check::number("gravity_scale", self.gravity_scale)?;
        check::vector("roll", self.roll)?;
        check::number("surface_speed", self.surface_speed)?;
        check::not_negative("bumper", self.bumper)?;
        check::inertia(self.inertia)?;
        check::vector("local_center", self.local_center.unwrap_or_default())?;
        check::strength("force_threshold", self.force_threshold.unwrap_or(0.0))?;
        check::number("draw_order", self.draw_order)?;
        self.sprite.iter().try_for_each(Sprite::check)?;
        check::one_way(self.one_way)?;
        check::field_strength("charge", self.charge)?;
        check::field_strength("attractor_strength", self.attractor_strength)?;
        self.fluid.iter().try_for_each(Fluid::check)?;
        self.body_type.check_motion("velocity", self.velocity != Vec2::ZERO)?;
        self.body_type.check_motion("angular_velocity", self.angular_velocity != 0.0)
    }
}

impl BodyType {
    pub(crate) fn check_motion(self, field: &'static str, moves: bool) -> Result<()> {
        if moves && self == BodyType::Static {
            return Err(Error::invalid(field, rule::static_body_moves()));
        }
        Ok(())
    }
}
