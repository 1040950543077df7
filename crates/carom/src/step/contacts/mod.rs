//! Contacts, which several stages share.
//!
//! A [`ContactPair`] is one piece of each of two bodies, and the [`narrow_phase`] gives its points. A pair that rests is a
//! *lasting contact*. [`Contacts`] keeps those from step to step, each as one row of the solver: a [`ball_row`] or a
//! [`shape_row`].

mod arc_following;
pub(crate) mod ball_row;
mod bearing;
mod hit;
mod impulses;
mod narrow_phase;
mod order;
mod pair;
mod set;
pub(crate) mod shape_row;
mod store;

pub(crate) use arc_following::ArcFollowing;
pub(crate) use hit::{Blow, Carried, Hit};
pub(crate) use impulses::Impulses;
pub(crate) use narrow_phase::ContactPoints;
pub(crate) use pair::{ContactPair, relative_speed};
pub(crate) use store::{Contacts, Fields, Home, RowKind};
