//! Adding, removing, reading and changing bodies.

use carom::scene::{self, part};
use carom::{BodyId, BodyMut, BodyRef, BodyType, Pose, Shape, Vec2};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::{Fault, Result};
use crate::record::{component, given};

/// A type's place here is its number.
const TYPES: [BodyType; 3] = [BodyType::Dynamic, BodyType::Static, BodyType::Kinematic];

/// A body's values that can be read and set, each as one or two numbers. NaN means unset, and 1 true.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum BodyValue {
    Type,
    User,
    Radius,
    Position,
    Angle,
    Velocity,
    AngularVelocity,
    Acceleration,
    Mass,
    Density,
    Restitution,
    Friction,
    RollingResistance,
    LinearDamping,
    AngularDamping,
    GravityScale,
    FixedRotation,
    Roll,
    Sensor,
    OneWay,
    SurfaceSpeed,
    Layers,
    Mask,
    Visible,
    DrawOrder,
    Inertia,
    LocalCenter,
    Bumper,
    Group,
    SeesStatic,
    SeesSensors,
    ForceThreshold,
    Enabled,
    Charge,
    AttractorStrength,
}

/// A body's values that can only be read.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum BodyMeasure {
    InterpolatedPosition,
    InterpolatedAngle,
    CenterOfMass,
    Area,
    /// Kinetic, and then potential.
    Energy,
    Sleeping,
    Touched,
    WasHit,
    /// Whether it is a ball whose circle has a look of its own.
    IsPaintedBall,
    /// The number of the soft body that it is a part of, or NaN.
    SoftBody,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Push {
    Force,
    Impulse,
    Torque,
    AngularImpulse,
}

impl Engine {
    pub(crate) fn body(&self, id: u64) -> Result<BodyRef<'_>> {
        Ok(self.world.body(BodyId::from_bits(id))?)
    }

    pub(crate) fn body_mut(&mut self, id: u64) -> Result<BodyMut<'_>> {
        Ok(self.world.body_mut(BodyId::from_bits(id))?)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn add(&mut self, json: &str) -> Result<Vec<u64>> {
        Ok(part::add_bodies(&mut self.world, json)?.into_iter().map(BodyId::to_bits).collect())
    }

    pub fn remove(&mut self, id: u64) -> Result {
        Ok(self.world.remove(BodyId::from_bits(id))?)
    }

    pub fn find(&self, name: &str) -> Option<u64> {
        self.world.find(name).map(BodyId::to_bits)
    }

    pub fn has_body(&self, id: u64) -> bool {
        self.world.contains(BodyId::from_bits(id))
    }

    pub fn body_count(&self) -> usize {
        self.world.body_count()
    }

    pub fn bodies(&self) -> Vec<u64> {
        self.world.bodies().map(|body| body.id().to_bits()).collect()
    }

    pub fn body_value(&self, id: u64, value: BodyValue, second: bool) -> Result<f64> {
        let body = self.body(id)?;
        Ok(match value {
            BodyValue::Type => TYPES.iter().position(|&it| it == body.body_type()).unwrap_or(0) as f64,
            BodyValue::User => body.user() as f64,
            BodyValue::Radius => body.radius().unwrap_or(f64::NAN),
            BodyValue::Position => component(body.position(), second),
            BodyValue::Angle => body.angle(),
            BodyValue::Velocity => component(body.velocity(), second),
            BodyValue::AngularVelocity => body.angular_velocity(),
            BodyValue::Acceleration => component(body.acceleration(), second),
            BodyValue::Mass => body.mass(),
            BodyValue::Density => body.density(),
            BodyValue::Restitution => body.restitution().unwrap_or(f64::NAN),
            BodyValue::Friction => body.friction().unwrap_or(f64::NAN),
            BodyValue::RollingResistance => body.rolling_resistance(),
            BodyValue::LinearDamping => body.linear_damping(),
            BodyValue::AngularDamping => body.angular_damping(),
            BodyValue::GravityScale => body.gravity_scale(),
            BodyValue::FixedRotation => body.fixed_rotation().into(),
            BodyValue::Roll => component(body.roll(), second),
            BodyValue::Sensor => body.sensor().into(),
            BodyValue::OneWay => body.one_way().map_or(f64::NAN, |direction| component(direction, second)),
            BodyValue::SurfaceSpeed => body.surface_speed(),
            BodyValue::Layers => body.layers().into(),
            BodyValue::Mask => body.mask().into(),
            BodyValue::Visible => body.visible().into(),
            BodyValue::DrawOrder => body.draw_order(),
            BodyValue::Inertia => body.inertia(),
            BodyValue::LocalCenter => component(body.local_center(), second),
            BodyValue::Bumper => body.bumper(),
            BodyValue::Group => body.group().into(),
            BodyValue::SeesStatic => body.sees_static().into(),
            BodyValue::SeesSensors => body.sees_sensors().into(),
            BodyValue::ForceThreshold => body.force_threshold().unwrap_or(f64::NAN),
            BodyValue::Enabled => body.enabled().into(),
            BodyValue::Charge => body.charge(),
            BodyValue::AttractorStrength => body.attractor_strength(),
        })
    }

    pub fn set_body_value(&mut self, id: u64, value: BodyValue, x: f64, y: f64) -> Result {
        let mut body = self.body_mut(id)?;
        Ok(match value {
            BodyValue::Type => body.set_body_type(TYPES[x as usize % TYPES.len()]),
            BodyValue::User => body.set_user(x as u64),
            BodyValue::Radius => body.set_radius(x),
            BodyValue::Position => body.set_position([x, y]),
            BodyValue::Angle => body.set_angle(x),
            BodyValue::Velocity => body.set_velocity([x, y]),
            BodyValue::AngularVelocity => body.set_angular_velocity(x),
            BodyValue::Acceleration => body.set_acceleration([x, y]),
            BodyValue::Mass => body.set_mass(x),
            BodyValue::Density => body.set_density(x),
            BodyValue::Restitution => body.set_restitution(given(x)),
            BodyValue::Friction => body.set_friction(given(x)),
            BodyValue::RollingResistance => body.set_rolling_resistance(x),
            BodyValue::LinearDamping => body.set_linear_damping(x),
            BodyValue::AngularDamping => body.set_angular_damping(x),
            BodyValue::GravityScale => body.set_gravity_scale(x),
            BodyValue::FixedRotation => body.set_fixed_rotation(x == 1.0),
            BodyValue::Roll => body.set_roll([x, y]),
            BodyValue::Sensor => body.set_sensor(x == 1.0),
            BodyValue::OneWay => body.set_one_way(given(x).map(|x| Vec2::new(x, y))),
            BodyValue::SurfaceSpeed => body.set_surface_speed(x),
            BodyValue::Layers => body.set_layers(x as u32),
            BodyValue::Mask => body.set_mask(x as u32),
            BodyValue::Visible => body.set_visible(x == 1.0),
            BodyValue::DrawOrder => body.set_draw_order(x),
            BodyValue::Inertia => body.set_inertia(given(x)),
            BodyValue::LocalCenter => body.set_local_center(given(x).map(|x| Vec2::new(x, y))),
            BodyValue::Bumper => body.set_bumper(x),
            BodyValue::Group => body.set_group(x as u32),
            BodyValue::SeesStatic => body.set_sees_static(x == 1.0),
            BodyValue::SeesSensors => body.set_sees_sensors(x == 1.0),
            BodyValue::ForceThreshold => body.set_force_threshold(given(x)),
            BodyValue::Enabled => body.set_enabled(x == 1.0),
            BodyValue::Charge => body.set_charge(x),
            BodyValue::AttractorStrength => body.set_attractor_strength(x),
        }?)
    }

    pub fn body_measure(&self, id: u64, measure: BodyMeasure, second: bool) -> Result<f64> {
        let body = self.body(id)?;
        Ok(match measure {
            BodyMeasure::InterpolatedPosition => component(body.interpolated_pose().position, second),
            BodyMeasure::InterpolatedAngle => body.interpolated_pose().angle,
            BodyMeasure::CenterOfMass => component(body.center_of_mass(), second),
            BodyMeasure::Area => body.area(),
            BodyMeasure::Energy if second => body.energy().potential,
            BodyMeasure::Energy => body.energy().kinetic,
            BodyMeasure::Sleeping => body.sleeping().into(),
            BodyMeasure::Touched => body.touched().into(),
            BodyMeasure::WasHit => body.was_hit().into(),
            BodyMeasure::SoftBody => body.soft_body().map_or(f64::NAN, |soft| soft.to_bits() as f64),
            BodyMeasure::IsPaintedBall => {
                let is_painted =
                    |shape: &Shape| shape.properties().color.is_some() || shape.properties().sensor.is_some();
                (body.radius().is_some() && body.shapes().iter().any(is_painted)).into()
            }
        })
    }

    /// `at_x` is NaN for a push at the centre of mass.
    pub fn push(&mut self, id: u64, push: Push, x: f64, y: f64, at_x: f64, at_y: f64) -> Result {
        let mut body = self.body_mut(id)?;
        Ok(match (push, given(at_x)) {
            (Push::Force, None) => body.apply_force([x, y]),
            (Push::Force, Some(_)) => body.apply_force_at([x, y], [at_x, at_y]),
            (Push::Impulse, None) => body.apply_impulse([x, y]),
            (Push::Impulse, Some(_)) => body.apply_impulse_at([x, y], [at_x, at_y]),
            (Push::Torque, _) => body.apply_torque(x),
            (Push::AngularImpulse, _) => body.apply_angular_impulse(x),
        }?)
    }

    pub fn move_to(&mut self, id: u64, x: f64, y: f64, angle: f64) -> Result {
        Ok(self.body_mut(id)?.move_to(Pose::new([x, y], angle))?)
    }

    pub fn wake(&mut self, id: u64) -> Result {
        Ok(self.body_mut(id)?.wake()?)
    }

    pub fn name(&self, id: u64) -> Result<Option<String>> {
        Ok(self.body(id)?.name().map(String::from))
    }

    pub fn set_name(&mut self, id: u64, name: Option<String>) -> Result {
        Ok(self.body_mut(id)?.set_name(name.as_deref())?)
    }

    pub fn color(&self, id: u64) -> Result<Option<String>> {
        Ok(self.body(id)?.color().map(String::from))
    }

    pub fn set_color(&mut self, id: u64, color: Option<String>) -> Result {
        Ok(self.body_mut(id)?.set_color(color.as_deref())?)
    }

    /// Its own colour, or else the palette's.
    pub fn drawn_color(&self, id: u64) -> Result<String> {
        Ok(scene::color_of(&self.body(id)?).into())
    }

    pub fn sprite(&self, id: u64) -> Result<Option<String>> {
        Ok(self.body(id)?.sprite().map(part::write_sprite))
    }

    pub fn set_sprite(&mut self, id: u64, json: Option<String>) -> Result {
        let sprite = json.as_deref().map(part::read_sprite).transpose().map_err(Fault::under("sprite"))?;
        Ok(self.body_mut(id)?.set_sprite(sprite)?)
    }

    pub fn fluid(&self, id: u64) -> Result<Option<String>> {
        Ok(self.body(id)?.fluid().map(part::write_fluid))
    }

    pub fn set_fluid(&mut self, id: u64, json: Option<String>) -> Result {
        let fluid = json.as_deref().map(part::read_fluid).transpose().map_err(Fault::under("fluid"))?;
        Ok(self.body_mut(id)?.set_fluid(fluid)?)
    }

    pub fn describe(&self, id: u64) -> Result<String> {
        Ok(part::write_body(&self.body(id)?))
    }
}
