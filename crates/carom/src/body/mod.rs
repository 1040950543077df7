//! Bodies: how users describe and name them, and how the engine keeps them.

mod definition;
mod drive;
mod id;
mod outline;
mod scenery;
mod solid;
mod store;

pub(crate) use definition::Weight;
pub use definition::{Body, BodyType};
pub(crate) use drive::Drive;
pub use id::BodyId;
pub(crate) use outline::{Outline, Outlines};
pub(crate) use scenery::Scenery;
pub(crate) use solid::{Activity, Flags, Material, Solid};
pub(crate) use store::{Bodies, Details, FIRST_BODY, FIRST_WALL, GONE};
