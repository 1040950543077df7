//! How a scene is drawn: its view, what shows, and the colours of what has none of its own.

use std::collections::HashSet;

use crate::{BodyRef, BodyType, JointRef, SoftBodyId, Vec2, World};

/// The colour behind a scene whose view gives none.
pub const BACKGROUND: &str = "#10141c";

/// The colour of a static body that has none.
pub const STATIC_COLOR: &str = "#64748b";

/// The colour of a kinematic body that has none.
pub const KINEMATIC_COLOR: &str = "#94a3b8";

/// The colour of a body that holds a fluid, and has none.
const FLUID_COLOR: &str = "#339af0";

/// The colours of dynamic bodies that have none, taken in turn.
pub const PALETTE: &[&str] = &["#ff6b6b", "#ffa94d", "#ffd43b", "#69db7c", "#38d9a9", "#4dabf7", "#9775fa", "#f783ac"];

/// The CSS colour to draw a body in: its own, which is unchecked text, or else a default that stays the same for as
/// long as the body lives.
pub fn color_of<'a>(body: &'a BodyRef<'_>) -> &'a str {
    let turn = body.soft_body().map_or(body.id().to_bits(), SoftBodyId::to_bits) as u32 as usize;
    body.color().unwrap_or_else(|| match body.body_type() {
        _ if body.fluid().is_some() => FLUID_COLOR,
        BodyType::Dynamic => PALETTE[turn % PALETTE.len()],
        BodyType::Static => STATIC_COLOR,
        BodyType::Kinematic => KINEMATIC_COLOR,
    })
}

/// The bodies, with only the first part of each soft body, which stands for all of that.
#[doc(hidden)]
pub fn one_for_each_shape<'a>(bodies: impl Iterator<Item = BodyRef<'a>>) -> impl Iterator<Item = BodyRef<'a>> {
    let mut seen = HashSet::new();
    bodies.filter(move |body| body.soft_body().is_none_or(|soft| seen.insert(soft.to_bits())))
}

/// The joints, but for those that are idle, within a soft body, or on invisible bodies alone.
#[doc(hidden)]
pub fn joints_to_draw(world: &World) -> impl Iterator<Item = JointRef<'_>> {
    world.joints().filter(|joint| {
        let [a, b] = [Some(joint.a()), joint.b()].map(|id| world.body(id?).ok());
        let [soft_a, soft_b] = [&a, &b].map(|body| body.as_ref()?.soft_body());
        let ends = || a.iter().chain(&b);
        ends().all(BodyRef::enabled) && ends().any(BodyRef::visible) && (soft_a.is_none() || soft_a != soft_b)
    })
}

/// How a scene asks to be drawn. It never changes the physics.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Whether +y points up. By default it points down, as on a canvas.
    pub y_up: bool,
    /// A CSS colour, as unchecked text. The default is [`BACKGROUND`].
    pub background: Option<String>,
    /// The least and the greatest corner of what to show. By default the view is fitted to the scene.
    pub region: Option<[Vec2; 2]>,
}
