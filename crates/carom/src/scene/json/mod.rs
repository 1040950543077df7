//! JSON as people save it, and errors in their words. Nothing here knows of physics.
//!
//! `serde_json` does the reading and the writing. On the way in, bytes are [decoded](decode) and [tidied](tidy) into
//! strict JSON, which is read in the format's [dialect]. If that fails, the error is [explained](explain) and
//! [located](locate).

mod decode;
mod dialect;
mod document;
mod explain;
pub mod locate;
pub mod note;
pub mod suggest;
mod tidy;
pub mod write;

pub use dialect::whole;
pub use document::Document;
