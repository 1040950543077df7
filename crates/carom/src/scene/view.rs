//! How a scene is drawn: its view, and the colours of what has none of its own.

use crate::{BodyRef, BodyType, Vec2};

/// The colour behind a scene whose view gives none.
pub const BACKGROUND: &str = "#10141c";

/// The colour of a static body that has none.
pub const STATIC_COLOR: &str = "#64748b";

/// The colour of a kinematic body that has none.
pub const KINEMATIC_COLOR: &str = "#94a3b8";

/// The colours of dynamic bodies that have none, taken in turn.
pub const PALETTE: &[&str] = &["#ff6b6b", "#ffa94d", "#ffd43b", "#69db7c", "#38d9a9", "#4dabf7", "#9775fa", "#f783ac"];

/// The CSS colour to draw a body in: its own, which is unchecked text, or else a default that stays the same for as
/// long as the body lives.
pub fn color_of<'a>(body: &'a BodyRef<'_>) -> &'a str {
    body.color().unwrap_or_else(|| match body.body_type() {
        BodyType::Dynamic => PALETTE[body.id().to_bits() as u32 as usize % PALETTE.len()],
        BodyType::Static => STATIC_COLOR,
        BodyType::Kinematic => KINEMATIC_COLOR,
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
