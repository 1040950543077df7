//! The rules that a shape, a joint or a request can break: the causes of [`Error::Invalid`](crate::Error::Invalid).

use super::phrase::{self, Phrase};

/// A rule, with the code and the words for breaking it.
#[derive(Debug, PartialEq)]
pub struct Rule {
    pub(crate) code: &'static str,
    /// Words that follow the name of the field at fault.
    pub(crate) cause: &'static str,
    /// The types that take the field, if that is the rule.
    pub(crate) types: &'static [&'static str],
}

impl Rule {
    pub(super) fn broken_by(&self, field: &str) -> Phrase {
        let mut phrase = Phrase::new(self.code, "{field} ", &[("field", &field)]);
        phrase.english.push_str(self.cause);
        if !self.types.is_empty() {
            phrase.values.push(("types", phrase::list(self.types)));
        }
        phrase
    }
}

/// The rule that only some types take a field, as in `only_for!("applies": rod, rope; spring)`.
macro_rules! only_for {
    ($verb:literal: $first:ident $(, $next:ident)* $(; $last:ident)?) => {
        &$crate::error::rule::Rule {
            code: "only_for_types",
            cause: concat!(
                $verb, " only to a ", stringify!($first)
                $(, ", a ", stringify!($next))*
                $(, " or a ", stringify!($last))?
            ),
            types: &[stringify!($first) $(, stringify!($next))* $(, stringify!($last))?],
        }
    };
}
pub(crate) use only_for;

/// Makes a function from each row `code = "words that follow the field";`.
macro_rules! rules {
    ($($code:ident = $cause:literal;)*) => {
        $(
            pub const fn $code() -> &'static Rule {
                &Rule { code: stringify!($code), cause: $cause, types: &[] }
            }
        )*

        #[cfg(test)]
        pub const ROWS: &[phrase::Row] = &[$((stringify!($code), &["field"], concat!("{field} ", $cause))),*];
    };
}

rules! {
    // Shapes
    no_shapes = "must hold at least one shape";
    flat_outline = "make a flat outline: a polygon needs 3 points that are not in one line";
    crossed_outline = "make an outline that crosses or touches itself: check their order";
    corners_too_round = "is too large: the rounded corners must fit inside the outline";
    no_corners_to_round = "is only for boxes and polygons";
    holes_need_polygon = "are only for polygons";
    stray_hole =
        "must each be an outline inside the polygon, that touches neither itself, the polygon's outline nor another hole";
    empty_segment = "is the same point as a: a segment needs a length";
    empty_arc = "is the same angle as from: leave both out for a whole ring";
    too_few_points = "must hold at least 2 different points";

    // Bodies
    no_direction = "must be a direction, and [0, 0] is none";
    no_density = "must be above 0 for some shape of a dynamic body";
    static_body_moves = "must be 0 for a static body: make it kinematic to move it";
    empty_sprite = "must have a width and a height";
    not_one_circle = "belongs only to a body that is one centred circle: set its shapes instead";
    move_needs_enabled = "must be true for a body to be moved";
    move_needs_kinematic = "must be kinematic for a body to be moved: set its position or its velocity instead";
    grab_needs_dynamic = "must be dynamic for a body to be grabbed";
    not_grabbed = "must be grabbed before it is dragged";

    // Joints
    joined_to_itself = "is the same body as a: a body can't be joined to itself";
    zero_axis = "must not be zero: it is the direction of sliding";
    zero_ratio = "must not be 0";
    empty_rod = "is the same point as anchor_a: a rod needs a length, so use a hinge";
    gears_on_one_axle = "is the same point as anchor_a: gears on one axle can't mesh";
    pulley_without_rope = "are at the anchors, which leaves no rope";
    crossed_limits = "are crossed: the first must not be greater than the second";
    spring_limit_not_positive = "of a spring are distances: the second must be above 0";

    // Soft bodies
    rigid_only = "applies only to a rigid body";
    soft_needs_dynamic = "must be dynamic for a soft body: pin it to hold it still";
    soft_needs_one_shape = "must be one shape for a soft body";
    skin_thickness = "of a skin follows from its segments: give more for a thinner one";
    skin_shape = "of a skin must be solid, with no holes";
    rope_shape = "of a rope must be a capsule, a segment, an arc or a chain, with two ends";
    cloth_shape = "of a cloth must be a box";
    too_few_segments = "are too few for so slender a shape";

    // Other requests
    inside_out_region = "must not be less than min in x or y";
    same_body = "must be another body";
    rule_for_one_body = "is the same body as a: a rule is for two";
    empty_snapshot = "is empty: take one into it first";
}
