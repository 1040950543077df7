//! Where something is and how it is turned.

use super::vec2::Vec2;

/// A position and an angle.
///
/// ```
/// let pose = carom::Pose::new([1.0, 0.0], std::f64::consts::FRAC_PI_2);
/// assert_eq!(pose.transform([2.0, 0.0]).y, 2.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the origin is.
    pub position: Vec2,
    /// Radians from +x toward +y.
    pub angle: f64,
}

impl Pose {
    /// A pose from its parts.
    pub fn new(position: impl Into<Vec2>, angle: f64) -> Pose {
        Pose { position: position.into(), angle }
    }

    /// Where a point given around this pose's origin lies.
    pub fn transform(self, local: impl Into<Vec2>) -> Vec2 {
        Transform::from(self).apply(local.into())
    }

    /// Where a point lies as seen from this pose: the inverse of [`transform`](Self::transform).
    pub fn inverse_transform(self, point: impl Into<Vec2>) -> Vec2 {
        Transform::from(self).undo(point.into())
    }
}

/// An angle as its cosine and sine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    pub cos: f64,
    pub sin: f64,
}

impl Rotation {
    pub const IDENTITY: Rotation = Rotation { cos: 1.0, sin: 0.0 };

    #[inline]
    pub fn new(angle: f64) -> Rotation {
        // Most shapes that rest are upright but for a hair. Below 1/32 the next terms of the series are lost in rounding.
        if angle.abs() < 1.0 / 32.0 {
            let square = angle * angle;
            let cos = 1.0 - square * (1.0 / 2.0 - square * (1.0 / 24.0 - square * (1.0 / 720.0)));
            let sin = angle - angle * square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0)));
            return Rotation { cos, sin };
        }
        let (sin, cos) = libm::sincos(angle);
        Rotation { cos, sin }
    }

    /// This and then some more. The sine of a small angle is much cheaper than that of a large one.
    #[inline(always)]
    pub fn turned(self, angle: f64) -> Rotation {
        if angle == 0.0 {
            return self;
        }
        let Vec2 { x: cos, y: sin } = Rotation::new(angle).apply(Vec2::new(self.cos, self.sin));
        Rotation { cos, sin }
    }

    #[inline]
    pub fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline]
    pub fn undo(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }
}

/// A pose that is ready to be applied to many points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub position: Vec2,
    pub rotation: Rotation,
}

impl Transform {
    pub const IDENTITY: Transform = Transform { position: Vec2::ZERO, rotation: Rotation::IDENTITY };

    #[inline]
    pub fn apply(&self, local: Vec2) -> Vec2 {
        self.position + self.rotation.apply(local)
    }

    #[inline]
    pub fn undo(&self, world: Vec2) -> Vec2 {
        self.rotation.undo(world - self.position)
    }

    /// Takes points from the frame of `other` to this one.
    #[inline]
    pub fn relative(&self, other: &Transform) -> Transform {
        let Vec2 { x: cos, y: sin } = self.rotation.undo(Vec2::new(other.rotation.cos, other.rotation.sin));
        Transform { position: self.undo(other.position), rotation: Rotation { cos, sin } }
    }
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Transform {
        Transform { position: pose.position, rotation: Rotation::new(pose.angle) }
    }
}
