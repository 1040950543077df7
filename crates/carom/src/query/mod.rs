//! Questions about where bodies are and what they touch, asked between steps. Nothing here changes a body.

mod cast;
mod character;
mod contact;
mod filter;
mod footing;
mod index;
mod nearest;
mod probe;
mod ride;
mod search;
mod walker;

pub use cast::CastHit;
pub use character::{Character, Slide};
pub use contact::Contact;
pub(crate) use contact::{contacts_of, ground_among};
pub use filter::Filter;
pub(crate) use footing::footing;
pub(crate) use index::Index;
pub use nearest::Nearest;
pub(crate) use nearest::{nearest_to_body, nearest_to_point};
pub(crate) use probe::Probe;
pub(crate) use ride::{Pushed, Stride};
pub(crate) use search::Search;
pub(crate) use walker::Walker;
