//! JSON as people save it. `serde_json` does the reading; this module decodes and tidies the text before it, and
//! turns its complaints into a place, a path and plain words afterwards. Nothing here knows of physics.

mod decode;
mod explain;
pub(super) mod locate;
pub(super) mod record;
pub(super) mod suggest;
mod tidy;
pub(super) mod values;

use std::borrow::Cow;

use serde::Deserialize;

use super::error::{Fault, SceneError};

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
    pub fn read<'a, T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, SceneError> {
        serde_json::from_str(part).map_err(|error| self.explain(part, &error))
    }

    fn explain(&self, part: &str, error: &serde_json::Error) -> SceneError {
        let start = part.as_ptr().addr() - self.json().as_ptr().addr();
        let line: usize = part.split('\n').take(error.line().saturating_sub(1)).map(|line| line.len() + 1).sum();
        let (offset, path, cause) = explain::explain(self.json(), start + line + error.column(), error);
        SceneError::at(&self.original, offset, path, cause)
    }

    /// Finds a fault in the text.
    pub fn place(&self, fault: Fault) -> SceneError {
        SceneError::at(&self.original, locate::nearest(self.json(), &fault.path), fault.path, fault.cause)
    }
}
