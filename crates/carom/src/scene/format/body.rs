//! A body in a scene file.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::fields::{bits, forward, unless};
use super::fluid::FluidSpec;
use super::shape::ShapeSpec;
use super::sprite::SpriteSpec;
use super::values::Pair;
use crate::body::Weight;
use crate::error::check;
use crate::scene::cause;
use crate::scene::error::Fault;
use crate::shape::Form;
use crate::{Body, BodyType, Error, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case", expecting = "body_type")]
pub enum Motion {
    Dynamic,
    Static,
    Kinematic,
}

/// A body or, with fill or repeat, many like it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("oneOf" = [{"required": ["shape"]}, {"required": ["shapes"]}])))]
#[serde(deny_unknown_fields, expecting = r#"body_object {"shape": {"type": "circle", "radius": 1}}"#)]
pub struct BodySpec {
    /// Unique among the bodies. Copies are named name-0, name-1 and so on.
    pub name: Option<String>,
    /// Default dynamic, or static with a fluid. A static body never moves; a kinematic one moves at its velocity and nothing pushes it.
    #[serde(rename = "type")]
    pub kind: Option<Motion>,
    /// The body's one shape.
    pub shape: Option<ShapeSpec>,
    /// Several shapes that move as one.
    pub shapes: Option<Vec<ShapeSpec>>,
    /// Of the body's origin.
    pub position: Option<Pair>,
    /// In radians, from +x toward +y.
    pub angle: Option<f64>,
    /// Of the centre of mass.
    pub velocity: Option<Pair>,
    /// In radians a second.
    pub angular_velocity: Option<f64>,
    /// The body's own, added to gravity.
    pub acceleration: Option<Pair>,
    /// Give this or density.
    pub mass: Option<f64>,
    /// Mass for each unit of area. Default 1.
    pub density: Option<f64>,
    /// About the centre of mass. Default that of the shapes.
    pub inertia: Option<f64>,
    /// The centre of mass, in the body's own frame. Default that of the shapes.
    pub local_center: Option<Pair>,
    /// From 0 (no bounce) to 1 (no loss). A pair uses the smaller of those that are set, or else 0.
    pub restitution: Option<f64>,
    /// A pair uses the geometric mean of those that are set, or else half of 1 minus its restitution.
    pub friction: Option<f64>,
    /// The speed that it adds to the rebound of whatever touches it.
    pub bumper: Option<f64>,
    /// Slows a body that rolls on another.
    pub rolling_resistance: Option<f64>,
    /// Speed decays as exp(-linear_damping × seconds).
    pub linear_damping: Option<f64>,
    /// Spin decays as exp(-angular_damping × seconds).
    pub angular_damping: Option<f64>,
    /// Multiplies gravity for this body. Default 1.
    pub gravity_scale: Option<f64>,
    /// Like charges push each other apart, and unlike ones pull, once the scene has a coulomb.
    pub charge: Option<f64>,
    /// It pulls every other dynamic body with an acceleration of this / distance².
    pub attractor_strength: Option<f64>,
    /// Fills its sensors with water or air, and makes it a sensor unless that says otherwise.
    pub fluid: Option<FluidSpec>,
    /// Nothing turns the body.
    pub fixed_rotation: Option<bool>,
    /// On a table: top or back spin, as the velocity at which that spin would roll without skidding.
    pub roll: Option<Pair>,
    /// Reports what enters and leaves it, and pushes nothing.
    pub sensor: Option<bool>,
    /// Its sensors report static bodies and walls too.
    pub sees_static: Option<bool>,
    /// Its sensors report other sensors too.
    pub sees_sensors: Option<bool>,
    /// A direction: bodies pass through along it, and are stopped against it.
    pub one_way: Option<Pair>,
    /// The speed at which the surface runs around the body, as a conveyor's belt does.
    pub surface_speed: Option<f64>,
    /// The layers that the body is on, one bit each of 32. Default 1.
    pub layers: Option<u64>,
    /// The layers that it collides with, one bit each of 32. Default all.
    pub mask: Option<u64>,
    /// Bodies of one group neither collide with nor sense each other. Default 0, which is no group.
    pub group: Option<u64>,
    /// A contact that presses on it harder than this gives a force event.
    pub force_threshold: Option<f64>,
    /// Whether it takes part in the simulation. Default true.
    pub enabled: Option<bool>,
    /// A number of your own.
    pub user: Option<u64>,
    /// A CSS colour. Default from a palette.
    pub color: Option<String>,
    /// A picture to draw in place of the shapes.
    pub sprite: Option<SpriteSpec>,
    /// Whether the body is drawn. Default true.
    pub visible: Option<bool>,
    /// Bodies are drawn from the least of these to the greatest, and then in the order of the list. Default 0.
    pub draw_order: Option<f64>,
    /// Scatters copies of this body over a rectangle.
    pub fill: Option<FillSpec>,
    /// Lays out copies of this body in rows.
    pub repeat: Option<RepeatSpec>,
}

/// Copies of a body at random places where they overlap neither each other nor the bodies before them.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["count"])))]
#[serde(deny_unknown_fields, expecting = r#"copies_object {"count": 100}"#)]
pub struct FillSpec {
    /// How many.
    pub count: Option<u64>,
    /// The rectangle's least corner. Default that of the bounds.
    pub min: Option<Pair>,
    /// The rectangle's greatest corner. Default that of the bounds.
    pub max: Option<Pair>,
    /// The same seed gives the same bodies everywhere. Default 0.
    pub seed: Option<u64>,
    /// The [least, most] by which a copy's lengths are multiplied.
    pub scale: Option<Pair>,
    /// The [least, most] mass.
    pub mass: Option<Pair>,
    /// The [least, most] speed, in a random direction, added to the body's velocity.
    pub speed: Option<Pair>,
    /// The [least, most] acceleration, in a random direction, added to the body's own.
    pub acceleration: Option<Pair>,
    /// The [least, most] angle.
    pub angle: Option<Pair>,
    /// The [least, most] angular velocity.
    pub angular_velocity: Option<Pair>,
    /// CSS colours, given out in equal bands from the least y to the greatest.
    pub colors: Option<Vec<String>>,
}

/// Copies of a body in rows, the first at the body's position.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["count", "step"])))]
#[serde(deny_unknown_fields, expecting = r#"copies_object {"count": 5, "step": [2, 0]}"#)]
pub struct RepeatSpec {
    /// Copies in the first row.
    pub count: Option<u64>,
    /// From one copy to the next in a row.
    pub step: Option<Pair>,
    /// How many rows. Default 1.
    pub rows: Option<u64>,
    /// From the first copy of a row to the first of the next.
    pub row_step: Option<Pair>,
    /// How many more copies each row has than the last: -1 makes a pyramid. Default 0.
    pub row_growth: Option<f64>,
    /// CSS colours, given out in equal bands along a single row, or else from row to row.
    pub colors: Option<Vec<String>>,
}

impl BodySpec {
    pub fn shape_specs(&self) -> &[ShapeSpec] {
        self.shapes.as_deref().unwrap_or(self.shape.as_slice())
    }

    /// The shapes, with every length multiplied by `scale`.
    pub fn to_shapes(&self, scale: f64) -> Result<Vec<Shape>, Fault> {
        match (&self.shape, &self.shapes) {
            (None, None) => return Err(Fault::missing("shape")),
            (Some(_), Some(_)) => return Err(Fault::new("shapes", cause::conflicting_fields("shape", "shapes"))),
            _ => {}
        }
        let specs = self.shape_specs();
        let mut shapes = Vec::with_capacity(specs.len());
        for (index, spec) in specs.iter().enumerate() {
            shapes.push(spec.to_shape(scale).map_err(|fault| self.in_shape(fault, index))?);
        }
        Ok(shapes)
    }

    /// One body, whatever `fill` and `repeat` say.
    pub fn to_body(&self, scale: f64) -> Result<Body, Fault> {
        if self.mass.is_some() && self.density.is_some() {
            return Err(Fault::new("density", cause::conflicting_fields("mass", "density")));
        }
        let mut body = Body::compound(self.to_shapes(scale)?).at(self.position.unwrap_or_default());
        if let Some(fluid) = &self.fluid {
            body = body.fluid(fluid.to_fluid().map_err(|fault| fault.under("fluid"))?);
        }
        forward!(self => body: angle, velocity, angular_velocity, acceleration, mass, density, restitution, friction);
        forward!(self => body: rolling_resistance, linear_damping, angular_damping, gravity_scale, fixed_rotation);
        forward!(self => body: roll, sensor, one_way, surface_speed, user, visible, draw_order);
        forward!(self => body: inertia, bumper, sees_static, sees_sensors, force_threshold, enabled, charge, attractor_strength);
        if let Some(sprite) = &self.sprite {
            body = body.sprite(sprite.to_sprite(scale).map_err(|fault| fault.under("sprite"))?);
        }
        if let Some(name) = &self.name {
            body = body.name(name.as_str());
        }
        if let Some(color) = &self.color {
            body = body.color(color.as_str());
        }
        let body_type = match self.kind {
            None => body.body_type,
            Some(Motion::Dynamic) => BodyType::Dynamic,
            Some(Motion::Static) => BodyType::Static,
            Some(Motion::Kinematic) => BodyType::Kinematic,
        };
        let (layers, mask) = (bits("layers", self.layers)?.unwrap_or(1), bits("mask", self.mask)?.unwrap_or(u32::MAX));
        let group = check::range("group", self.group.unwrap_or(0) as f64, 0.0, u32::MAX.into())?;
        body.local_center = self.local_center.map(|center| Vec2::from(center) * scale);
        Ok(body.body_type(body_type).layers(layers).mask(mask).group(group as u32))
    }

    /// Traces the world's refusal of this body to a field. The world names only the last word of the path.
    pub fn blame(&self, error: Error, scale: f64) -> Fault {
        for (index, shape) in self.to_shapes(scale).into_iter().flatten().enumerate() {
            if Form::new(vec![shape]).is_err_and(|own| own == error) {
                return self.in_shape(error.into(), index);
            }
        }
        let fault = Fault::from(error);
        if fault.path == "shape" && self.shapes.is_some() { Fault::new("shapes", fault.cause) } else { fault }
    }

    fn in_shape(&self, fault: Fault, index: usize) -> Fault {
        if self.shapes.is_some() { fault.in_item("shapes", index) } else { fault.under("shape") }
    }

    pub fn of(body: Body) -> BodySpec {
        let vector = |vector| unless(Pair::from(vector), Pair::default());
        let (shape, shapes) = match &body.shapes[..] {
            [shape] => (Some(ShapeSpec::of(shape)), None),
            shapes => (None, Some(shapes.iter().map(ShapeSpec::of).collect())),
        };
        let (mass, density) = match body.weight {
            Weight::Mass(mass) => (Some(mass), None),
            Weight::Density(density) => (None, unless(density, 1.0)),
        };
        BodySpec {
            name: body.name,
            kind: match body.body_type {
                BodyType::Dynamic => body.fluid.map(|_| Motion::Dynamic),
                BodyType::Static => Some(Motion::Static),
                BodyType::Kinematic => Some(Motion::Kinematic),
            },
            shape,
            shapes,
            position: vector(body.position),
            angle: unless(body.angle, 0.0),
            velocity: vector(body.velocity),
            angular_velocity: unless(body.angular_velocity, 0.0),
            acceleration: vector(body.acceleration),
            mass,
            density,
            restitution: body.restitution,
            friction: body.friction,
            rolling_resistance: unless(body.rolling_resistance, 0.0),
            linear_damping: unless(body.linear_damping, 0.0),
            angular_damping: unless(body.angular_damping, 0.0),
            gravity_scale: unless(body.gravity_scale, 1.0),
            charge: unless(body.charge, 0.0),
            attractor_strength: unless(body.attractor_strength, 0.0),
            fluid: body.fluid.map(FluidSpec::of),
            fixed_rotation: unless(body.fixed_rotation, false),
            roll: vector(body.roll),
            sensor: unless(body.sensor, body.fluid.is_some()),
            one_way: body.one_way.map(Pair::from),
            surface_speed: unless(body.surface_speed, 0.0),
            layers: unless(body.layers, 1).map(u64::from),
            mask: unless(body.mask, u32::MAX).map(u64::from),
            inertia: body.inertia,
            local_center: body.local_center.map(Pair::from),
            bumper: unless(body.bumper, 0.0),
            sees_static: unless(body.sees_static, false),
            sees_sensors: unless(body.sees_sensors, false),
            group: unless(body.group, 0).map(u64::from),
            force_threshold: body.force_threshold,
            enabled: unless(body.enabled, true),
            user: unless(body.user, 0),
            color: body.color,
            sprite: body.sprite.as_ref().map(SpriteSpec::of),
            visible: unless(body.visible, true),
            draw_order: unless(body.draw_order, 0.0),
            fill: None,
            repeat: None,
        }
    }
}
