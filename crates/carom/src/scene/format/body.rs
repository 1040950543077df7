//! A body in a scene file.

use super::{ShapeSpec, forward, unless};
use crate::body::Weight;
use crate::scene::error::Fault;
use crate::scene::json::record::{keywords, record};
use crate::scene::json::values::{Pair, Whole};
use crate::shape::Form;
use crate::{Body, BodyType, Error, Shape};

keywords! {
    Motion, "body type" {
        Dynamic = "dynamic",
        Static = "static",
        Kinematic = "kinematic",
    }
}

record! {
    /// A body or, with fill or repeat, many like it.
    #[cfg_attr(feature = "schema", schemars(extend("oneOf" = [{"required": ["shape"]}, {"required": ["shapes"]}])))]
    BodySpec, "a body, such as {\"shape\": {\"type\": \"circle\", \"radius\": 1}}" {
        /// Unique among the bodies. Copies are named name-0, name-1 and so on.
        name: String,
        /// Default dynamic. A static body never moves; a kinematic one moves at its velocity and nothing pushes it.
        kind as "type": Motion,
        /// The body's one shape.
        shape: ShapeSpec,
        /// Several shapes that move as one.
        shapes: Vec<ShapeSpec>,
        /// Of the body's origin.
        position: Pair,
        /// In radians, from +x toward +y.
        angle: f64,
        /// Of the centre of mass.
        velocity: Pair,
        /// In radians a second.
        angular_velocity: f64,
        /// The body's own, added to gravity.
        acceleration: Pair,
        /// Give this or density.
        mass: f64,
        /// Mass for each unit of area. Default 1.
        density: f64,
        /// From 0 (no bounce) to 1 (no loss). A pair uses the smaller of those that are set, or else 0.
        restitution: f64,
        /// A pair uses the geometric mean of those that are set, or else half of 1 minus its restitution.
        friction: f64,
        /// Slows a body that rolls on another.
        rolling_resistance: f64,
        /// Speed decays as exp(-linear_damping × seconds).
        linear_damping: f64,
        /// Spin decays as exp(-angular_damping × seconds).
        angular_damping: f64,
        /// Multiplies gravity for this body. Default 1.
        gravity_scale: f64,
        /// Nothing turns the body.
        fixed_rotation: bool,
        /// On a table: top or back spin, as the velocity at which that spin would roll without skidding.
        roll: Pair,
        /// Reports what enters and leaves it, and pushes nothing.
        sensor: bool,
        /// A direction: bodies pass through along it, and are stopped against it.
        one_way: Pair,
        /// The speed at which the surface runs around the body, as a conveyor's belt does.
        surface_speed: f64,
        /// The layers that the body is on, one bit each of 32. Default 1.
        layers: Whole,
        /// The layers that it collides with, one bit each of 32. Default all.
        mask: Whole,
        /// A number of your own.
        user: Whole,
        /// A CSS colour. Default from a palette.
        color: String,
        /// Scatters copies of this body over a rectangle.
        fill: FillSpec,
        /// Lays out copies of this body in rows.
        repeat: RepeatSpec,
    }
}

record! {
    /// Copies of a body at random places where they overlap neither each other nor the bodies before them.
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["count"])))]
    FillSpec, "an object, such as {\"count\": 100}" {
        /// How many.
        count: Whole,
        /// The rectangle's least corner. Default that of the bounds.
        min: Pair,
        /// The rectangle's greatest corner. Default that of the bounds.
        max: Pair,
        /// The same seed gives the same bodies everywhere. Default 0.
        seed: Whole,
        /// The [least, most] by which a copy's lengths are multiplied.
        scale: Pair,
        /// The [least, most] mass.
        mass: Pair,
        /// The [least, most] speed, in a random direction, added to the body's velocity.
        speed: Pair,
        /// The [least, most] acceleration, in a random direction, added to the body's own.
        acceleration: Pair,
        /// The [least, most] angle.
        angle: Pair,
        /// The [least, most] angular velocity.
        angular_velocity: Pair,
        /// CSS colours, given out in equal bands from the least y to the greatest.
        colors: Vec<String>,
    }
}

record! {
    /// Copies of a body in rows, the first at the body's position.
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["count", "step"])))]
    RepeatSpec, "an object, such as {\"count\": 5, \"step\": [2, 0]}" {
        /// Copies in the first row.
        count: Whole,
        /// From one copy to the next in a row.
        step: Pair,
        /// How many rows. Default 1.
        rows: Whole,
        /// From the first copy of a row to the first of the next.
        row_step: Pair,
        /// How many more copies each row has than the last: -1 makes a pyramid. Default 0.
        row_growth: f64,
        /// CSS colours, given out in equal bands along a single row, or else from row to row.
        colors: Vec<String>,
    }
}

impl BodySpec {
    pub fn shape_specs(&self) -> &[ShapeSpec] {
        self.shapes.as_deref().unwrap_or(self.shape.as_slice())
    }

    /// The shapes, with every length multiplied by `scale`.
    pub fn to_shapes(&self, scale: f64) -> Result<Vec<Shape>, Fault> {
        match (&self.shape, &self.shapes) {
            (None, None) => return Err(Fault::missing("shape")),
            (Some(_), Some(_)) => return Err(Fault::new("shapes", "give shape or shapes, not both")),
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
            return Err(Fault::new("density", "give mass or density, not both"));
        }
        let mut body = Body::compound(self.to_shapes(scale)?).at(self.position.unwrap_or_default());
        forward!(self => body: angle, velocity, angular_velocity, acceleration, mass, density, restitution, friction);
        forward!(self => body: rolling_resistance, linear_damping, angular_damping, gravity_scale, fixed_rotation);
        forward!(self => body: roll, sensor, one_way, surface_speed);
        if let Some(name) = &self.name {
            body = body.name(name.as_str());
        }
        if let Some(color) = &self.color {
            body = body.color(color.as_str());
        }
        let body_type = match self.kind {
            None | Some(Motion::Dynamic) => BodyType::Dynamic,
            Some(Motion::Static) => BodyType::Static,
            Some(Motion::Kinematic) => BodyType::Kinematic,
        };
        let bits = |field, value: Option<Whole>, default: u32| {
            let too_many = |_| Fault::new(field, "there are 32 layers, so the most is 4294967295");
            value.map_or(Ok(default), |Whole(bits)| u32::try_from(bits).map_err(too_many))
        };
        let (layers, mask) = (bits("layers", self.layers, 1)?, bits("mask", self.mask, u32::MAX)?);
        Ok(body.body_type(body_type).layers(layers).mask(mask).user(self.user.map_or(0, |user| user.0)))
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
                BodyType::Dynamic => None,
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
            fixed_rotation: unless(body.fixed_rotation, false),
            roll: vector(body.roll),
            sensor: unless(body.sensor, false),
            one_way: body.one_way.map(Pair::from),
            surface_speed: unless(body.surface_speed, 0.0),
            layers: unless(body.layers, 1).map(|bits| Whole(bits.into())),
            mask: unless(body.mask, u32::MAX).map(|bits| Whole(bits.into())),
            user: unless(body.user, 0).map(Whole),
            color: body.color,
            fill: None,
            repeat: None,
        }
    }
}
