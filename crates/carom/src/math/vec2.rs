//! A vector in the plane.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::limits::MAX_MAGNITUDE;

/// A point or a direction in the plane. Wherever one is asked for, `[x, y]` and `(x, y)` do too.
///
/// ```
/// use carom::Vec2;
/// assert_eq!((Vec2::new(1.0, 2.0) + Vec2::from([2.0, 2.0])).length(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Vec2 = Vec2::new(0.0, 0.0);

    /// A vector from its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Vec2 {
        Vec2 { x, y }
    }

    /// The vector of length 1 at this angle. Unlike the standard library's sine and cosine, it has the same bits on every
    /// machine.
    pub fn from_angle(angle: f64) -> Vec2 {
        let (sin, cos) = libm::sincos(angle);
        Vec2::new(cos, sin)
    }

    /// Its angle from +x toward +y, from −π to π, with the same bits on every machine.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// From two `f32`, as the vectors of most game libraries are.
    pub fn from_f32(vector: impl Into<[f32; 2]>) -> Vec2 {
        let [x, y] = vector.into();
        Vec2::new(x.into(), y.into())
    }

    /// Rounded to two `f32`.
    pub fn to_f32(self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Vec2) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The signed area of the parallelogram, positive when `other` is turned from `self` as +y is from +x.
    #[inline]
    pub fn cross(self, other: Vec2) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// This vector after a quarter turn from +x toward +y.
    #[inline]
    pub fn perp(self) -> Vec2 {
        Vec2::new(-self.y, self.x)
    }

    /// The vector of length 1 in this direction, or `None` for the zero vector.
    #[inline]
    pub fn normalized(self) -> Option<Vec2> {
        let length = self.length();
        (length > 0.0).then(|| self / length)
    }

    pub(crate) fn mean(all: &[Vec2]) -> Vec2 {
        all.iter().fold(Vec2::ZERO, |sum, &next| sum + next) / all.len() as f64
    }

    #[inline]
    pub(crate) fn min(self, other: Vec2) -> Vec2 {
        Vec2::new(if other.x < self.x { other.x } else { self.x }, if other.y < self.y { other.y } else { self.y })
    }

    #[inline]
    pub(crate) fn max(self, other: Vec2) -> Vec2 {
        Vec2::new(if other.x > self.x { other.x } else { self.x }, if other.y > self.y { other.y } else { self.y })
    }

    /// Held within the largest magnitude that a world takes, so that nothing overflows however long it runs.
    #[inline]
    pub(crate) fn capped(self) -> Vec2 {
        const MOST: Vec2 = Vec2::new(MAX_MAGNITUDE, MAX_MAGNITUDE);
        self.min(MOST).max(-MOST)
    }

    /// `|x| + |y|`: a cheap bound that is never below the length.
    #[inline]
    pub(crate) fn taxicab(self) -> f64 {
        self.x.abs() + self.y.abs()
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    #[inline]
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    #[inline]
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Vec2;
    #[inline]
    fn mul(self, scale: f64) -> Vec2 {
        Vec2::new(self.x * scale, self.y * scale)
    }
}

impl Mul<Vec2> for f64 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f64> for Vec2 {
    type Output = Vec2;
    #[inline]
    fn div(self, divisor: f64) -> Vec2 {
        Vec2::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Vec2;
    #[inline]
    fn neg(self) -> Vec2 {
        Vec2::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Vec2) {
        *self = *self - other;
    }
}

impl MulAssign<f64> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}

impl DivAssign<f64> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f64) {
        *self = *self / divisor;
    }
}

impl From<[f64; 2]> for Vec2 {
    fn from([x, y]: [f64; 2]) -> Vec2 {
        Vec2::new(x, y)
    }
}

impl From<(f64, f64)> for Vec2 {
    fn from((x, y): (f64, f64)) -> Vec2 {
        Vec2::new(x, y)
    }
}

impl From<Vec2> for [f64; 2] {
    fn from(vector: Vec2) -> [f64; 2] {
        [vector.x, vector.y]
    }
}

#[cfg(feature = "mint")]
macro_rules! convert_mint {
    ($($name:ident),*) => {$(
        impl From<mint::$name<f64>> for Vec2 {
            fn from(other: mint::$name<f64>) -> Vec2 {
                Vec2::new(other.x, other.y)
            }
        }

        impl From<Vec2> for mint::$name<f64> {
            fn from(Vec2 { x, y }: Vec2) -> Self {
                Self { x, y }
            }
        }
    )*};
}
#[cfg(feature = "mint")]
convert_mint!(Vector2, Point2);
