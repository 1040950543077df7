//! A scene's text, from which values are read and in which mistakes are placed.

use std::borrow::Cow;

use serde::Deserialize;

use super::dialect::Dialect;
use super::{decode, explain, locate, tidy};
use crate::scene::error::{Fault, SceneError};

/// The text of a scene, or of a part of one.
#[derive(Clone, Debug)]
pub struct Document {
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
    pub fn read<'a, T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, SceneError> {
        let mut reader = serde_json::Deserializer::from_str(part);
        let value = T::deserialize(Dialect(&mut reader));
        if value.is_ok() {
            reader.end().map_err(|error| self.refuse(part, &error))?;
        }
        value.map_err(|error| self.refuse(part, &error))
    }

    fn refuse(&self, part: &str, error: &serde_json::Error) -> SceneError {
        // The error's line and column count from the start of `part`, and the column is in bytes.
        let start = part.as_ptr().addr() - self.json().as_ptr().addr();
        let lines: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let (offset, cause) = explain::explain(self.json(), start + lines + error.column(), error);
        SceneError::at(&self.original, offset, locate::path_at(self.json(), offset), cause)
    }

    /// Finds a fault in the text.
    pub fn place(&self, fault: Fault) -> SceneError {
        SceneError::at(&self.original, locate::nearest(self.json(), &fault.path), fault.path, fault.cause)
    }
}
