//! Questions about where bodies are, asked between steps. Nothing here changes a body.

mod character;
mod filter;
mod index;
mod search;

pub use character::{Character, Slide};
pub use filter::Filter;
pub(crate) use index::Index;
pub use search::CastHit;
pub(crate) use search::{Probe, Search};
