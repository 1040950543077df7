//! What a call can refuse, and the checks that every entry point shares.

pub(crate) mod cause;
#[cfg(test)]
pub(crate) mod manual;
pub(crate) mod phrase;
pub(crate) mod rule;

pub use phrase::ErrorValue;

use crate::Vec2;
use crate::limits::{MAX_FRICTION, MAX_MAGNITUDE, MAX_MASS, MIN_LENGTH, MIN_MASS};
use crate::math::Aabb;
use phrase::Phrase;
use rule::Rule;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call leaves the world as it was.
///
/// Fields are named as in a scene file. Its [code](Error::code) and its [values](Error::values) say all that its
/// message does, for a program or for another language.
///
/// ```
/// use carom::{Body, ErrorValue, World};
///
/// let error = World::new().add(Body::circle(-1.0)).expect_err("the radius is negative");
/// assert_eq!(error.code(), "not_positive");
/// assert_eq!(error.values(), [("field", ErrorValue::Text("radius".into())), ("value", ErrorValue::Number(-1.0))]);
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.phrase().english)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    #[non_exhaustive]
    NotFinite {
        /// The value's name.
        field: &'static str,
    },
    /// A size or a mass is zero or negative.
    #[non_exhaustive]
    NotPositive {
        /// The value's name.
        field: &'static str,
        /// What was given.
        value: f64,
    },
    /// A number is outside the range that it may take.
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
    InsideOutBounds,
    /// A dynamic body could not fit between the walls.
    #[non_exhaustive]
    TooBigForBounds {
        /// The body's width.
        body: f64,
        /// The distance between the walls.
        room: f64,
    },
    /// A dynamic body has only segments, arcs and chains.
    NoMass,
    /// A shape, a joint or a request makes no sense.
    #[non_exhaustive]
    Invalid {
        /// The value's name.
        field: &'static str,
        /// What is wrong, as words that follow the name.
        cause: &'static str,
        /// No part of the API: read it through [`Error::code`] and [`Error::values`].
        #[doc(hidden)]
        rule: &'static Rule,
    },
    /// Another body, or another joint, has this name.
    NameTaken(String),
    /// The body was removed.
    DeadBody,
    /// The joint was removed, or broke.
    DeadJoint,
    /// The soft body was removed, or all of its parts were.
    DeadSoftBody,
    /// A count is past one of the [`limits`](crate::limits).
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

    /// A name for the cause, such as `not_positive`, which keeps its meaning in every later version. The project's
    /// `docs/errors.md` lists them.
    pub fn code(&self) -> &'static str {
        self.phrase().code
    }

    /// The values that the message is made of, each with its name.
    pub fn values(&self) -> Vec<(&'static str, ErrorValue)> {
        self.phrase().values
    }

    pub(crate) const fn invalid(field: &'static str, rule: &'static Rule) -> Error {
        Error::Invalid { field, cause: rule.cause, rule }
    }

    #[inline(never)]
    pub(crate) fn phrase(&self) -> Phrase {
        match *self {
            Error::NotFinite { field } => cause::not_finite(field),
            Error::NotPositive { field, value } => cause::not_positive(field, value),
            Error::OutOfRange { field, value, min, max } => cause::out_of_range(field, min, max, value),
            Error::InsideOutBounds => cause::inside_out_bounds(),
            Error::TooBigForBounds { body, room } => cause::too_big_for_bounds(body, room),
            Error::NoMass => cause::no_mass(),
            Error::Invalid { field, rule, .. } => rule.broken_by(field),
            Error::NameTaken(ref name) => cause::name_taken(name),
            Error::DeadBody => cause::dead_body(),
            Error::DeadJoint => cause::dead_joint(),
            Error::DeadSoftBody => cause::dead_soft_body(),
            Error::TooMany { field, limit } => cause::too_many(field, limit as u64),
        }
    }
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
                Err(Error::invalid("one_way", rule::no_direction()))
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
            return Err(Error::invalid("max", rule::inside_out_region()));
        }
        Ok(Aabb { min, max })
    }

    pub fn vector(field: &'static str, value: impl Into<Vec2>) -> Result<Vec2> {
        let value = value.into();
        Ok(Vec2::new(number(field, value.x)?, number(field, value.y)?))
    }
}

#[cfg(test)]
mod tests {
    use super::{cause, manual, rule};

    #[test]
    fn the_manual_lists_every_code() {
        let only_for =
            (rule::only_for!("applies": rod).code, &["field", "types"][..], "{field} applies only to {types}");
        manual::assert_lists("### From a world", &[cause::ROWS, &[only_for], rule::ROWS].concat());
    }
}
