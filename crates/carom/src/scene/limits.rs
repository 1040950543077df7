//! The most that a scene may hold. Input past a limit is refused before memory is set aside for it.
//!
//! The world's own [limits](crate::limits), such as the number of bodies, apply as well.

/// Bytes in a scene file.
pub const MAX_FILE_BYTES: usize = 2_000_000_000;

/// Lists and objects inside one another.
pub const MAX_NESTING: usize = 32;

/// Items in a list at the top level, such as `joints`.
pub const MAX_ITEMS: usize = 2 * crate::limits::MAX_BODIES;

/// Items in any other list, such as `points`.
pub const MAX_INNER_ITEMS: usize = 1_000_000;

/// Bodies that have a `fill`.
pub const MAX_FILLS: usize = 256;

/// Shapes and points that all of a scene's `fill` and `repeat` make together.
pub const MAX_COPIED_PARTS: usize = 2 * crate::limits::MAX_BODIES;

/// Bytes in a name or a colour that `fill` or `repeat` copies.
pub const MAX_COPIED_TEXT: usize = 200;
