//! JSON as people save it: decoded, tidied into strict JSON, and read with errors that give a place, a path and plain
//! words. Nothing here knows of physics.
//!
//! Serde would not know an error's path or the word that was meant, and would add a tenth to the WebAssembly module.

mod decode;
pub(super) mod locate;
pub(super) mod reader;
pub(super) mod record;
pub(super) mod suggest;
mod tidy;
pub(super) mod values;

use std::borrow::Cow;

use super::error::{Fault, SceneError};
use reader::{Read, Reader};

/// The text of a scene, or of a part of one.
#[derive(Clone, Debug)]
pub(super) struct Document {
    original: String,
    /// The same with spaces in place of comments and trailing commas, if it has any. Offsets agree with `original`.
    tidied: Option<String>,
}

impl Document {
    pub fn new(bytes: Cow<'_, [u8]>) -> Result<Document, SceneError> {
        let original = decode::decode(bytes)?;
        match tidy::tidy(&original) {
            Ok(tidied) => Ok(Document { original, tidied }),
            Err((offset, cause)) => Err(SceneError::at(&original, offset, String::new(), cause)),
        }
    }

    /// Text that is known to be strict JSON.
    pub fn strict(original: String) -> Document {
        Document { original, tidied: None }
    }

    pub fn json(&self) -> &str {
        self.tidied.as_deref().unwrap_or(&self.original)
    }

    /// Reads `part`, which must be a slice of [`Document::json`].
    pub fn read<'a, T: Read<'a>>(&'a self, part: &str) -> Result<T, SceneError> {
        let mut value = None;
        Reader::read_all(self, part, &mut value)?;
        Ok(value.expect("a field that was filled has a value"))
    }

    /// An error at the token that starts at `offset`.
    fn error_at(&self, offset: usize, cause: &str) -> SceneError {
        SceneError::at(&self.original, offset, locate::path_at(self.json(), offset), cause.into())
    }

    /// Finds a fault in the text.
    pub fn place(&self, fault: Fault) -> SceneError {
        SceneError::at(&self.original, locate::nearest(self.json(), &fault.path), fault.path, fault.cause)
    }
}
