//! What a call can refuse, and the checks that every entry point shares.

use crate::Vec2;
use crate::limits::{MAX_FRICTION, MAX_MAGNITUDE, MAX_MASS, MIN_LENGTH, MIN_MASS};
use crate::math::Aabb;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call leaves the world as it was.
///
/// Fields are named as in a scene file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    #[error("{field} must be a finite number")]
    #[non_exhaustive]
    NotFinite {
        /// The value's name.
        field: &'static str,
    },
    /// A size or a mass is zero or negative.
    #[error("{field} must be greater than 0, but is {}", brief(*value))]
    #[non_exhaustive]
    NotPositive {
        /// The value's name.
        field: &'static str,
        /// What was given.
        value: f64,
    },
    /// A number is outside the range that it may take.
    #[error("{field} must be from {} to {}, but is {}", brief(*min), brief(*max), brief(*value))]
    #[non_exhaustive]
    OutOfRange {
        /// The value's name.
        field: &'static str,
        /// What was given.
        value: f64,
        /// The least allowed.
        min: f64,
        /// The most allowed.
        max: f64,
    },
    /// The bounds' `min` is not below their `max`.
    #[error("the bounds are inside out: min must be less than max in both x and y")]
    InsideOutBounds,
    /// A dynamic body could not fit between the walls.
    #[error("a body {} across does not fit in bounds {} across", brief(*body), brief(*room))]
    #[non_exhaustive]
    TooBigForBounds {
        /// The body's width.
        body: f64,
        /// The distance between the walls.
        room: f64,
    },
    /// A dynamic body has only segments, arcs and chains.
    #[error(
        "a dynamic body needs mass, and segments, arcs and chains have none: add a solid shape, or make it static or kinematic"
    )]
    NoMass,
    /// A shape, a joint or a request makes no sense.
    #[error("{field} {cause}")]
    #[non_exhaustive]
    Invalid {
        /// The value's name.
        field: &'static str,
        /// What is wrong, as words that follow the name.
        cause: &'static str,
    },
    /// Another body, or another joint, has this name.
    #[error("the name \"{0}\" is already taken")]
    NameTaken(String),
    /// The body was removed.
    #[error("this body is not in the world: it may have been removed")]
    DeadBody,
    /// The joint was removed, or broke.
    #[error("this joint is not in the world: it may have broken or been removed")]
    DeadJoint,
    /// The soft body was removed, or all of its parts were.
    #[error("this soft body is not in the world: it may have been removed")]
    DeadSoftBody,
    /// A count is past one of the [`limits`](crate::limits).
    #[error("too many {field}: the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted.
        field: &'static str,
        /// The most allowed.
        limit: usize,
    },
}

impl Error {
    /// The name of the value at fault, where there is one.
    pub fn field(&self) -> Option<&'static str> {
        match self {
            Error::NotFinite { field }
            | Error::NotPositive { field, .. }
            | Error::OutOfRange { field, .. }
            | Error::Invalid { field, .. }
            | Error::TooMany { field, .. } => Some(field),
            Error::InsideOutBounds => Some("bounds"),
            Error::TooBigForBounds { .. } | Error::NoMass => Some("shape"),
            Error::NameTaken(_) => Some("name"),
            Error::DeadBody | Error::DeadJoint | Error::DeadSoftBody => None,
        }
    }
}

/// A number for a message, with an exponent if it is very large or very small.
fn brief(number: f64) -> String {
    let is_plain = number == 0.0 || (1e-4..1e7).contains(&number.abs());
    if is_plain { number.to_string() } else { format!("{number:e}") }
}

/// Each check hands back the value that passed it.
pub(crate) mod check {
    use super::*;

    /// The bounds are finite.
    #[inline]
    pub fn range(field: &'static str, value: f64, min: f64, max: f64) -> Result<f64> {
        if (min..=max).contains(&value) { Ok(value) } else { Err(refusal(field, value, min, max)) }
    }

    #[cold]
    fn refusal(field: &'static str, value: f64, min: f64, max: f64) -> Error {
        if !value.is_finite() {
            Error::NotFinite { field }
        } else if min > 0.0 && value <= 0.0 {
            Error::NotPositive { field, value }
        } else {
            Error::OutOfRange { field, value, min, max }
        }
    }

    pub fn number(field: &'static str, value: f64) -> Result<f64> {
        range(field, value, -MAX_MAGNITUDE, MAX_MAGNITUDE)
    }

    pub fn not_negative(field: &'static str, value: f64) -> Result<f64> {
        range(field, value, 0.0, MAX_MAGNITUDE)
    }

    pub fn length(field: &'static str, value: f64) -> Result<f64> {
        range(field, value, MIN_LENGTH, MAX_MAGNITUDE)
    }

    /// Friction and the like: a ratio of two forces.
    pub fn coefficient(field: &'static str, value: f64) -> Result<f64> {
        range(field, value, 0.0, MAX_FRICTION)
    }

    pub fn restitution(value: Option<f64>) -> Result<Option<f64>> {
        value.map(|value| range("restitution", value, 0.0, 1.0)).transpose()
    }

    pub fn friction(value: Option<f64>) -> Result<Option<f64>> {
        value.map(|value| coefficient("friction", value)).transpose()
    }

    pub fn one_way(direction: Option<Vec2>) -> Result<()> {
        match direction {
            Some(direction) if vector("one_way", direction)?.normalized().is_none() => {
                Err(Error::Invalid { field: "one_way", cause: "must be a direction, and [0, 0] is none" })
            }
            _ => Ok(()),
        }
    }

    /// A force, an impulse or a torque, which is a mass times a magnitude.
    pub fn force(field: &'static str, value: f64) -> Result<f64> {
        range(field, value, -MAX_MASS * MAX_MAGNITUDE, MAX_MASS * MAX_MAGNITUDE)
    }

    /// The size of a force.
    pub fn strength(field: &'static str, value: f64) -> Result<f64> {
        range(field, value, 0.0, MAX_MASS * MAX_MAGNITUDE)
    }

    /// That of an attractor or a charge, or a constant of their laws. What they do to a body is capped in any case, so this only
    /// keeps the arithmetic finite.
    pub fn field_strength(field: &'static str, value: f64) -> Result<f64> {
        range(field, value, -1e30, 1e30)
    }

    /// A mass times the square of a length.
    pub fn inertia(value: Option<f64>) -> Result<()> {
        let (least, most) = (MIN_MASS * MIN_LENGTH * MIN_LENGTH, MAX_MASS * MAX_MAGNITUDE * MAX_MAGNITUDE);
        value.map_or(Ok(()), |value| range("inertia", value, least, most).map(drop))
    }

    pub fn forces(field: &'static str, value: impl Into<Vec2>) -> Result<Vec2> {
        let value = value.into();
        Ok(Vec2::new(force(field, value.x)?, force(field, value.y)?))
    }

    /// A rectangle, which may be flat.
    pub fn region(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Result<Aabb> {
        let (min, max) = (vector("min", min)?, vector("max", max)?);
        if min.x > max.x || min.y > max.y {
            return Err(Error::Invalid { field: "max", cause: "must not be less than min in x or y" });
        }
        Ok(Aabb { min, max })
    }

    pub fn vector(field: &'static str, value: impl Into<Vec2>) -> Result<Vec2> {
        let value = value.into();
        Ok(Vec2::new(number(field, value.x)?, number(field, value.y)?))
    }
}
