//! Soft bodies: closed skins, ropes and cloths.
//!
//! Each is made of plain bodies, its *parts*, and of plain joints between them, as its [`layout`] says. So it collides, sleeps and is
//! dragged as anything is. What a world keeps of it ([`record`]) is which parts are its own, so that they pass through each other
//! and are drawn as one shape. A closed skin also has a pressure and a shape, which are in `step/support/skins.rs`.

mod definition;
mod layout;
mod record;
mod ring;

pub(crate) use definition::Firmness;
pub use definition::{SoftBody, SoftBodyType};
pub(crate) use layout::{Layout, link_stiffness};
pub use record::SoftBodyId;
pub(crate) use record::{SoftBodies, SoftRecord, ends_of};
pub(crate) use ring::Ring;
