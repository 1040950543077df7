//! Reusing memory, so that a step allocates nothing and a rollback copies only what has changed.

mod copy;
mod paged;
mod scratch;

pub(crate) use copy::{CopyFrom, Destination, reusable};
pub(crate) use paged::{Paged, make_room};
pub(crate) use scratch::Scratch;
