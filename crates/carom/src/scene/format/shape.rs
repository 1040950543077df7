//! A shape in a scene file.

use super::{Variant, forward, required, unless};
use crate::scene::error::Fault;
use crate::scene::json::record::{keywords, record};
use crate::scene::json::values::Pair;
use crate::{Geometry, Shape, Vec2};

keywords! {
    ShapeType, "shape" {
        Circle = "circle",
        Box = "box",
        Capsule = "capsule",
        Polygon = "polygon",
        Segment = "segment",
        Arc = "arc",
        Chain = "chain",
    }
}

impl ShapeType {
    pub const COMMON: &[&str] = &["type", "offset", "angle"];

    pub fn variant(self) -> Variant {
        let (required, optional): (&[&str], &[&str]) = match self {
            ShapeType::Circle => (&["radius"], &[]),
            ShapeType::Box => (&["size"], &["corner_radius"]),
            ShapeType::Capsule => (&["a", "b", "radius"], &[]),
            ShapeType::Polygon => (&["points"], &["corner_radius"]),
            ShapeType::Segment => (&["a", "b"], &[]),
            ShapeType::Arc => (&["radius"], &["from", "to"]),
            ShapeType::Chain => (&["points"], &["closed"]),
        };
        Variant { required, optional }
    }
}

record! {
    /// A shape, given around its body's origin.
    ShapeSpec, "a shape, such as {\"type\": \"circle\", \"radius\": 1}" {
        /// The kind of shape. Segments, arcs and chains are two-sided and have no mass.
        kind as "type": ShapeType,
        /// One end of a capsule's spine, or of a segment.
        a: Pair,
        /// The other end.
        b: Pair,
        /// Of a circle, a capsule or an arc.
        radius: f64,
        /// A box's [width, height]. The box is centred.
        size: Pair,
        /// The corners of a polygon (either winding, convex or concave) or of a chain.
        points: Vec<Pair>,
        /// Rounds the convex corners of a box or a polygon, inside its outline.
        corner_radius: f64,
        /// The angle at which an arc begins. Without from and to it is a whole ring.
        from: f64,
        /// The angle at which an arc ends.
        to: f64,
        /// Joins a chain's last point to its first.
        closed: bool,
        /// Moves the shape from the body's origin.
        offset: Pair,
        /// Turns the shape, in radians.
        angle: f64,
    }
}

impl ShapeSpec {
    /// The shape, with every length multiplied by `scale`.
    pub fn to_shape(&self, scale: f64) -> Result<Shape, Fault> {
        let kind = required(self.kind, "type")?;
        kind.variant().check(self, kind.word(), ShapeType::COMMON)?;
        let scaled = |pair: Option<Pair>| Vec2::from(pair.unwrap_or_default()) * scale;
        let points = || self.points.iter().flatten().map(|&point| scaled(Some(point))).collect::<Vec<Vec2>>();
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
        };
        if let Some(corner_radius) = self.corner_radius {
            shape = shape.corner_radius(corner_radius * scale);
        }
        forward!(self => shape: angle);
        Ok(shape.offset(scaled(self.offset)))
    }

    pub fn of(shape: &Shape) -> ShapeSpec {
        let mut spec = ShapeSpec {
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
            Geometry::Polygon { ref points, corner_radius } => {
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
