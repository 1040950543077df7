//! A shape in a scene file.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::fields::{TypedField, bits, check_fields, forward, required, unless};
use super::values::Pair;
use crate::error::check;
use crate::limits::MAX_POLYGON_POINTS;
use crate::scene::error::Fault;
use crate::{Geometry, Shape, ShapeProperties, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case", expecting = "shape_type")]
pub enum ShapeType {
    Circle,
    Box,
    Capsule,
    Polygon,
    Segment,
    Arc,
    Chain,
    RegularPolygon,
    ConvexHull,
}

/// A shape, given around its body's origin.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r#"shape_object {"type": "circle", "radius": 1}"#)]
pub struct ShapeSpec {
    /// The kind of shape. Segments, arcs and chains are two-sided and have no mass.
    #[serde(rename = "type")]
    pub kind: Option<ShapeType>,
    /// One end of a capsule's spine, or of a segment.
    pub a: Option<Pair>,
    /// The other end.
    pub b: Option<Pair>,
    /// Of a circle, a capsule or an arc, or to the corners of a regular polygon.
    pub radius: Option<f64>,
    /// A box's [width, height]. The box is centred.
    pub size: Option<Pair>,
    /// The corners of a polygon (either winding, convex or concave) or of a chain, or what a convex hull holds.
    pub points: Option<Vec<Pair>>,
    /// Outlines that are cut out of a polygon.
    pub holes: Option<Vec<Vec<Pair>>>,
    /// Of a regular polygon, whose first corner is along +x.
    pub sides: Option<u64>,
    /// Rounds the convex corners of a box or a polygon, inside its outline.
    pub corner_radius: Option<f64>,
    /// The angle at which an arc begins. Without from and to it is a whole ring.
    pub from: Option<f64>,
    /// The angle at which an arc ends.
    pub to: Option<f64>,
    /// Joins a chain's last point to its first.
    pub closed: Option<bool>,
    /// Moves the shape from the body's origin.
    pub offset: Option<Pair>,
    /// Turns the shape, in radians.
    pub angle: Option<f64>,
    /// In place of the body's.
    pub restitution: Option<f64>,
    /// In place of the body's.
    pub friction: Option<f64>,
    /// In place of the body's.
    pub bumper: Option<f64>,
    /// In place of the body's. It may be 0.
    pub density: Option<f64>,
    /// In place of the body's. A sensor beside solid shapes weighs nothing unless it has a density.
    pub sensor: Option<bool>,
    /// In place of the body's.
    pub layers: Option<u64>,
    /// In place of the body's.
    pub mask: Option<u64>,
    /// In place of the body's.
    pub one_way: Option<Pair>,
    /// In place of the body's.
    pub surface_speed: Option<f64>,
    /// In place of the body's.
    pub color: Option<String>,
    /// In place of the body's.
    pub user: Option<u64>,
}

impl ShapeSpec {
    /// The fields that depend on the type. Every type takes the others.
    pub const TYPED_FIELDS: &[TypedField<ShapeSpec, ShapeType>] = {
        use ShapeType::*;
        &[
            TypedField { name: "a", given: |it| it.a.is_some(), needed_by: &[Capsule, Segment], optional_in: &[] },
            TypedField { name: "b", given: |it| it.b.is_some(), needed_by: &[Capsule, Segment], optional_in: &[] },
            TypedField {
                name: "radius",
                given: |it| it.radius.is_some(),
                needed_by: &[Circle, Capsule, Arc, RegularPolygon],
                optional_in: &[],
            },
            TypedField { name: "size", given: |it| it.size.is_some(), needed_by: &[Box], optional_in: &[] },
            TypedField {
                name: "points",
                given: |it| it.points.is_some(),
                needed_by: &[Polygon, Chain, ConvexHull],
                optional_in: &[],
            },
            TypedField {
                name: "corner_radius",
                given: |it| it.corner_radius.is_some(),
                needed_by: &[],
                optional_in: &[Box, Polygon, RegularPolygon, ConvexHull],
            },
            TypedField {
                name: "holes",
                given: |it| it.holes.is_some(),
                needed_by: &[],
                optional_in: &[Polygon, RegularPolygon, ConvexHull],
            },
            TypedField {
                name: "sides",
                given: |it| it.sides.is_some(),
                needed_by: &[RegularPolygon],
                optional_in: &[],
            },
            TypedField { name: "from", given: |it| it.from.is_some(), needed_by: &[], optional_in: &[Arc] },
            TypedField { name: "to", given: |it| it.to.is_some(), needed_by: &[], optional_in: &[Arc] },
            TypedField { name: "closed", given: |it| it.closed.is_some(), needed_by: &[], optional_in: &[Chain] },
        ]
    };

    /// The shape, with every length multiplied by `scale`.
    pub fn to_shape(&self, scale: f64) -> Result<Shape, Fault> {
        let kind = required(self.kind, "type")?;
        check_fields(self, kind, Self::TYPED_FIELDS)?;
        let scaled = |pair: Option<Pair>| Vec2::from(pair.unwrap_or_default()) * scale;
        let all_scaled = |points: &[Pair]| points.iter().map(|&point| scaled(Some(point))).collect::<Vec<Vec2>>();
        let points = || all_scaled(self.points.as_deref().unwrap_or_default());
        let radius = self.radius.unwrap_or_default() * scale;
        let mut shape = match kind {
            ShapeType::Circle => Shape::circle(radius),
            ShapeType::Box => Shape::rectangle(scaled(self.size)),
            ShapeType::Capsule => Shape::capsule(scaled(self.a), scaled(self.b), radius),
            ShapeType::Polygon => Shape::polygon(points()),
            ShapeType::Segment => Shape::segment(scaled(self.a), scaled(self.b)),
            ShapeType::Arc if self.from.is_none() && self.to.is_none() => Shape::ring(radius),
            ShapeType::Arc => Shape::arc(radius, required(self.from, "from")?, required(self.to, "to")?),
            ShapeType::Chain if self.closed == Some(true) => Shape::closed_chain(points()),
            ShapeType::Chain => Shape::chain(points()),
            ShapeType::RegularPolygon => {
                let sides =
                    check::range("sides", self.sides.unwrap_or_default() as f64, 3.0, MAX_POLYGON_POINTS as f64)?;
                Shape::regular_polygon(sides as usize, check::length("radius", radius)?)
            }
            ShapeType::ConvexHull => Shape::convex_hull(points()),
        };
        for hole in self.holes.iter().flatten() {
            shape = shape.hole(all_scaled(hole));
        }
        if let Some(corner_radius) = self.corner_radius {
            shape = shape.corner_radius(corner_radius * scale);
        }
        forward!(self => shape: angle);
        let ShapeSpec { restitution, friction, bumper, density, sensor, surface_speed, user, .. } = *self;
        let (layers, mask) = (bits("layers", self.layers)?, bits("mask", self.mask)?);
        let (one_way, color) = (self.one_way.map(Vec2::from), self.color.clone());
        let own = ShapeProperties {
            restitution,
            friction,
            bumper,
            density,
            sensor,
            layers,
            mask,
            one_way,
            surface_speed,
            color,
            user,
        };
        Ok(shape.offset(scaled(self.offset)).with_properties(own))
    }

    pub fn of(shape: &Shape) -> ShapeSpec {
        let own @ &ShapeProperties { restitution, friction, bumper, density, sensor, surface_speed, user, .. } =
            shape.properties();
        let mut spec = ShapeSpec {
            restitution,
            friction,
            bumper,
            density,
            sensor,
            surface_speed,
            user,
            layers: own.layers.map(u64::from),
            mask: own.mask.map(u64::from),
            one_way: own.one_way.map(Pair::from),
            color: own.color.clone(),
            offset: unless(shape.pose().position.into(), Pair::default()),
            angle: unless(shape.pose().angle, 0.0),
            ..ShapeSpec::default()
        };
        let pairs = |points: &[Vec2]| Some(points.iter().map(|&point| point.into()).collect());
        spec.kind = Some(match *shape.geometry() {
            Geometry::Circle { radius } => {
                spec.radius = Some(radius);
                ShapeType::Circle
            }
            Geometry::Box { size, corner_radius } => {
                (spec.size, spec.corner_radius) = (Some(size.into()), unless(corner_radius, 0.0));
                ShapeType::Box
            }
            Geometry::Capsule { a, b, radius } => {
                (spec.a, spec.b, spec.radius) = (Some(a.into()), Some(b.into()), Some(radius));
                ShapeType::Capsule
            }
            Geometry::Polygon { ref points, ref holes, corner_radius } => {
                spec.holes =
                    holes.iter().map(|hole| pairs(hole)).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
                (spec.points, spec.corner_radius) = (pairs(points), unless(corner_radius, 0.0));
                ShapeType::Polygon
            }
            Geometry::Segment { a, b } => {
                (spec.a, spec.b) = (Some(a.into()), Some(b.into()));
                ShapeType::Segment
            }
            Geometry::Arc { radius, span } => {
                (spec.radius, spec.from, spec.to) = (Some(radius), span.map(|span| span[0]), span.map(|span| span[1]));
                ShapeType::Arc
            }
            Geometry::Chain { ref points, closed } => {
                (spec.points, spec.closed) = (pairs(points), unless(closed, false));
                ShapeType::Chain
            }
        });
        spec
    }
}
