//! The code, the values and the English of each [`Error`](crate::Error) but `Invalid`, whose causes are rules.

use super::phrase::{Phrase, phrases};

phrases! {
    not_finite(field: &str) = "{field} must be a finite number";
    not_positive(field: &str, value: f64) = "{field} must be greater than 0, but is {value}";
    out_of_range(field: &str, min: f64, max: f64, value: f64) = "{field} must be from {min} to {max}, but is {value}";
    inside_out_bounds() = "the bounds are inside out: min must be less than max in both x and y";
    too_big_for_bounds(body: f64, room: f64) = "a body {body} across does not fit in bounds {room} across";
    no_mass() =
        "a dynamic body needs mass, and segments, arcs and chains have none: add a solid shape, or make it static or kinematic";
    name_taken(name: &str) = r#"the name "{name}" is already taken"#;
    dead_body() = "this body is not in the world: it may have been removed";
    dead_joint() = "this joint is not in the world: it may have broken or been removed";
    dead_soft_body() = "this soft body is not in the world: it may have been removed";
    too_many(field: &str, limit: u64) = "too many {field}: the limit is {limit}";
}
