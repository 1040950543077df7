//! The objects of a scene file, each beside its conversions to and from the engine's types.
//!
//! The doc comments on the fields are the descriptions in the JSON Schema.

mod body;
mod joint;
mod shape;
mod world;

pub use body::{BodySpec, FillSpec, RepeatSpec};
pub use joint::JointSpec;
pub use shape::ShapeSpec;
pub use world::{AttractorSpec, BoundsSpec, CacheSpec, SceneSpec, TableSpec, VERSION, ViewSpec};

#[cfg(feature = "schema")]
pub use {joint::JointWord, shape::ShapeType};

use super::error::Fault;
use super::json::record::Record;
use super::json::values::Pair;
use crate::Vec2;
use crate::error::check;

/// The fields that one `type` of shape or joint needs, and those that it may have.
pub struct Variant {
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
}

impl Variant {
    /// Checks a record whose type is `word`. Every type takes the fields in `common`.
    fn check(&self, record: &dyn Record, word: &str, common: &[&str]) -> Result<(), Fault> {
        let (mut foreign, mut found) = (None, 0u32);
        record.each_field(&mut |key, _| match self.required.iter().position(|&field| field == key) {
            Some(place) => found |= 1 << place,
            None if self.optional.contains(&key) || common.contains(&key) => {}
            None => foreign = foreign.or(Some(key)),
        });
        if let Some(key) = foreign {
            let takes = [self.required, self.optional].concat().join(", ");
            return Err(Fault::new(key, format!("the type \"{word}\" has no field \"{key}\": it takes {takes}")));
        }
        self.required.get(found.trailing_ones() as usize).map_or(Ok(()), |field| Err(Fault::missing(field)))
    }
}

pub fn required<T>(value: Option<T>, field: &str) -> Result<T, Fault> {
    value.ok_or_else(|| Fault::missing(field))
}

/// The checked corners of a rectangle.
pub fn rectangle(min: Option<Pair>, max: Option<Pair>) -> Result<[Vec2; 2], Fault> {
    let (min, max) = (check::vector("min", required(min, "min")?)?, check::vector("max", required(max, "max")?)?);
    if min.x < max.x && min.y < max.y {
        Ok([min, max])
    } else {
        Err(Fault::new("max", "the rectangle is inside out: min must be less than max in both x and y"))
    }
}

/// `value`, unless it is the default and so need not be written.
fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// Calls a builder's method with each field of the same name that a record has.
macro_rules! forward {
    ($record:ident => $built:ident: $($field:ident),*) => {$(
        if let Some(value) = $record.$field {
            $built = $built.$field(value);
        }
    )*};
}
use forward;
