//! The public description of a shape.

use crate::{Pose, Vec2};

/// An outline, placed on a body. It is checked when the body is added to a world.
///
/// Segments, arcs and chains are lines: they are hit from both sides, and have no thickness and no mass.
///
/// ```
/// use carom::Shape;
/// let handle = Shape::capsule([0.0, 0.0], [4.0, 0.0], 0.2);
/// let head = Shape::rectangle([1.0, 2.0]).corner_radius(0.1).offset([4.0, 0.0]);
/// assert_eq!(head.pose().position.x, 4.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    geometry: Geometry,
    pose: Pose,
    /// A corner radius was given to a shape that has no corners to round, which is reported when it is checked.
    pub(super) stray_corner_radius: bool,
}

/// The kind and the measurements of a [`Shape`], before its offset and angle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// A disc around the origin.
    #[non_exhaustive]
    Circle {
        /// Its radius.
        radius: f64,
    },
    /// A rectangle centred on the origin.
    #[non_exhaustive]
    Box {
        /// Its whole width and height.
        size: Vec2,
        /// How far its corners are rounded, within `size`.
        corner_radius: f64,
    },
    /// Everything within `radius` of the line from `a` to `b`.
    #[non_exhaustive]
    Capsule {
        /// The centre of one end.
        a: Vec2,
        /// The centre of the other.
        b: Vec2,
        /// Half its thickness.
        radius: f64,
    },
    /// A filled outline, convex or concave.
    #[non_exhaustive]
    Polygon {
        /// The outline, as it was given.
        points: Vec<Vec2>,
        /// How far its convex corners are rounded, within the outline.
        corner_radius: f64,
    },
    /// A straight line.
    #[non_exhaustive]
    Segment {
        /// One end.
        a: Vec2,
        /// The other.
        b: Vec2,
    },
    /// A circular line around the origin.
    #[non_exhaustive]
    Arc {
        /// Its radius.
        radius: f64,
        /// The angles that it runs from and to, turning from +x toward +y. `None` for a whole ring.
        span: Option<[f64; 2]>,
    },
    /// Straight lines from each point to the next.
    #[non_exhaustive]
    Chain {
        /// The points, as they were given.
        points: Vec<Vec2>,
        /// Whether the last point is joined to the first.
        closed: bool,
    },
}

impl Shape {
    fn new(geometry: Geometry) -> Shape {
        Shape { geometry, pose: Pose::default(), stray_corner_radius: false }
    }

    /// A disc.
    pub fn circle(radius: f64) -> Shape {
        Shape::new(Geometry::Circle { radius })
    }

    /// A centred box of this whole width and height. It is `box` in scenes, a word that Rust keeps for itself.
    #[doc(alias = "box")]
    pub fn rectangle(size: impl Into<Vec2>) -> Shape {
        Shape::new(Geometry::Box { size: size.into(), corner_radius: 0.0 })
    }

    /// Everything within `radius` of the line from `a` to `b`.
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f64) -> Shape {
        Shape::new(Geometry::Capsule { a: a.into(), b: b.into(), radius })
    }

    /// A filled outline in either winding, convex or concave. It must not cross or touch itself.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Shape {
        Shape::new(Geometry::Polygon { points: points.into_iter().map(Into::into).collect(), corner_radius: 0.0 })
    }

    /// A straight line.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Shape {
        Shape::new(Geometry::Segment { a: a.into(), b: b.into() })
    }

    /// The part of a ring that is swept by turning from the angle `from`, as from +x toward +y, until facing `to`.
    /// It is a whole ring if `to` is a full turn or more past `from`.
    pub fn arc(radius: f64, from: f64, to: f64) -> Shape {
        Shape::new(Geometry::Arc { radius, span: Some([from, to]) })
    }

    /// A hollow circle.
    pub fn ring(radius: f64) -> Shape {
        Shape::new(Geometry::Arc { radius, span: None })
    }

    /// Straight lines from each point to the next, with no bumps at the joints.
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Shape {
        Shape::new(Geometry::Chain { points: points.into_iter().map(Into::into).collect(), closed: false })
    }

    /// A chain whose last point is joined to its first. It is hollow.
    pub fn closed_chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Shape {
        Shape::new(Geometry::Chain { points: points.into_iter().map(Into::into).collect(), closed: true })
    }

    /// Puts the shape's origin here on its body.
    #[must_use]
    pub fn offset(mut self, offset: impl Into<Vec2>) -> Shape {
        self.pose.position = offset.into();
        self
    }

    /// Turns the shape about its own origin.
    #[must_use]
    pub fn angle(mut self, angle: f64) -> Shape {
        self.pose.angle = angle;
        self
    }

    /// Rounds a box's corners, or a polygon's convex ones. The sides stay where they were drawn.
    #[must_use]
    pub fn corner_radius(mut self, radius: f64) -> Shape {
        match &mut self.geometry {
            Geometry::Box { corner_radius, .. } | Geometry::Polygon { corner_radius, .. } => *corner_radius = radius,
            _ => self.stray_corner_radius = radius != 0.0,
        }
        self
    }

    /// The kind and the measurements.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The offset and the angle on the body.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The radius, not yet checked, if this is a plain circle around its body's origin.
    pub(crate) fn centered_circle(&self) -> Option<f64> {
        let plain = self.pose.position == Vec2::ZERO && self.pose.angle.is_finite() && !self.stray_corner_radius;
        match self.geometry {
            Geometry::Circle { radius } if plain => Some(radius),
            _ => None,
        }
    }
}
