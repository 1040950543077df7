//! Bodies: how users describe and name them, and how the engine keeps them.
//!
//! Start with [`store`], which has the arrays. [`changes`] is how the rest of the engine learns of an edit, and
//! [`trees`] how it finds what rests.

mod activity;
mod changes;
mod collider;
mod definition;
mod edit;
mod forces;
mod geometry;
mod id;
mod layout;
mod material;
mod properties;
mod push;
mod record;
mod sprite;
mod store;
mod strays;
mod trees;
mod welding;
mod welds;
mod whereabouts;

pub(crate) use activity::{Activity, Effort};
pub(crate) use changes::Changes;
pub(crate) use definition::Weight;
pub use definition::{Body, BodyType};
pub(crate) use forces::{Forces, braked, braked_spin, spin_braking};
pub use id::BodyId;
pub(crate) use id::{BodyPair, FIRST_BODY, FIRST_WALL, pair_number};
pub(crate) use layout::Moves;
pub(crate) use material::Material;
pub(crate) use properties::{Flags, Properties};
#[cfg(feature = "scene")]
pub(crate) use push::Push;
pub(crate) use push::{Frame, Wrench};
pub(crate) use record::Details;
pub use sprite::Sprite;
pub(crate) use store::Bodies;
pub(crate) use strays::StraysIn;
pub(crate) use welds::{Neighbour, Solidity};
