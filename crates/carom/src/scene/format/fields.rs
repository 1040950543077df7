//! What the conversions share: fields that are needed, left out, or taken by some types alone.

use serde::Serialize;

use super::values::Pair;
use crate::Vec2;
use crate::error::check;
use crate::scene::cause;
use crate::scene::error::Fault;
use crate::scene::json::write::to_json;

/// A field of a shape or a joint that only some of its types take.
pub struct TypedField<Spec, Type: 'static> {
    pub name: &'static str,
    pub given: fn(&Spec) -> bool,
    pub needed_by: &'static [Type],
    pub optional_in: &'static [Type],
}

/// Checks that `spec` has the fields that its type needs, and none that are for other types.
pub fn check_fields<Spec, Type>(spec: &Spec, kind: Type, fields: &[TypedField<Spec, Type>]) -> Result<(), Fault>
where
    Type: PartialEq + Serialize,
{
    let mut missing = None;
    for field in fields {
        let (given, needed) = ((field.given)(spec), field.needed_by.contains(&kind));
        if needed && !given {
            missing = missing.or(Some(field.name));
        } else if given && !needed && !field.optional_in.contains(&kind) {
            let needed = fields.iter().filter(|field| field.needed_by.contains(&kind));
            let optional = fields.iter().filter(|field| field.optional_in.contains(&kind));
            let takes: Vec<&str> = needed.chain(optional).map(|field| field.name).collect();
            let cause = cause::field_of_other_type(to_json(&kind).trim_matches('"'), field.name, &takes);
            return Err(Fault::new(field.name, cause));
        }
    }
    missing.map_or(Ok(()), |name| Err(Fault::missing(name)))
}

pub fn required<T>(value: Option<T>, field: &str) -> Result<T, Fault> {
    value.ok_or_else(|| Fault::missing(field))
}

/// A set of layers.
pub fn bits(field: &str, value: Option<u64>) -> Result<Option<u32>, Fault> {
    let too_many = |_| Fault::new(field, cause::too_many_layers());
    value.map(|bits| u32::try_from(bits).map_err(too_many)).transpose()
}

/// The checked corners of a rectangle.
pub fn rectangle(min: Option<Pair>, max: Option<Pair>) -> Result<[Vec2; 2], Fault> {
    let (min, max) = (check::vector("min", required(min, "min")?)?, check::vector("max", required(max, "max")?)?);
    if min.x < max.x && min.y < max.y { Ok([min, max]) } else { Err(Fault::new("max", cause::inside_out_rectangle())) }
}

/// `value`, unless it is the default and so need not be written.
pub fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// Calls a builder's method with each field of the same name that a spec has.
macro_rules! forward {
    ($spec:ident => $built:ident: $($field:ident),*) => {$(
        if let Some(value) = $spec.$field {
            $built = $built.$field(value);
        }
    )*};
}
pub(super) use forward;
