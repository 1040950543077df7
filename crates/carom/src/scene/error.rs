//! What is wrong with a scene, and where.

use std::fmt;

use super::cause;
use crate::error::phrase::Phrase;
use crate::{Error, ErrorValue};

/// Characters of the line that an excerpt keeps on each side of the mistake.
const EXCERPT: usize = 48;

/// A mistake in a scene, with its place in the text.
///
/// ```
/// let text = r#"{ "bodies": [{ "shape": { "type": "circle", "radius": -1 } }] }"#;
/// let error = text.parse::<carom::scene::Scene>()?.build().expect_err("the radius is negative");
/// assert_eq!((error.line(), error.column(), error.field()), (1, 55, "bodies[0].shape.radius"));
/// assert_eq!(error.code(), "not_positive");
/// # Ok::<(), carom::scene::SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SceneError(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    line: usize,
    column: usize,
    path: String,
    cause: Phrase,
    before: String,
    after: String,
}

impl SceneError {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, counted from 1 in characters.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The field at fault, such as `bodies[3].shape.radius`. Empty when the fault is the file's as a whole.
    pub fn field(&self) -> &str {
        &self.0.path
    }

    /// What is wrong, and what to do about it.
    pub fn cause(&self) -> &str {
        &self.0.cause.english
    }

    /// A name for the cause, such as `unknown_field`, which keeps its meaning in every later version. What the world
    /// refuses has the [code](Error::code) that the world gave. The project's `docs/errors.md` lists them.
    pub fn code(&self) -> &'static str {
        self.0.cause.code
    }

    /// The values that the cause is made of, each with its name.
    pub fn values(&self) -> Vec<(&'static str, ErrorValue)> {
        self.0.cause.values.clone()
    }

    /// A little of the line before the mistake, and a little of it from the mistake on.
    pub fn excerpt(&self) -> (&str, &str) {
        (&self.0.before, &self.0.after)
    }

    /// An error at the byte `offset` of `text`.
    pub(super) fn at(text: &str, mut offset: usize, path: String, cause: Phrase) -> SceneError {
        offset = offset.min(text.len());
        while !text.is_char_boundary(offset) {
            offset -= 1;
        }
        let bytes = text.as_bytes();
        let (mut line, mut start) = (1, 0);
        for (place, &byte) in bytes[..offset].iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(place + 1) != Some(&b'\n')) {
                (line, start) = (line + 1, place + 1);
            }
        }
        let lead = text[start..offset].chars().count();
        let before = text[start..offset].chars().skip(lead.saturating_sub(EXCERPT)).collect();
        let after = text[offset..].chars().take(EXCERPT).take_while(|&c| c != '\n' && c != '\r').collect();
        SceneError(Box::new(Details { line, column: lead + 1, path, cause, before, after }))
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { line, column, path, cause: Phrase { english: cause, .. }, .. } = &*self.0;
        write!(out, "line {line}, column {column}: {path}{}{cause}", if path.is_empty() { "" } else { ": " })
    }
}

impl std::error::Error for SceneError {}

/// A mistake found in values already read, so known by its path and not yet by its place in the text.
#[derive(Debug)]
pub(super) struct Fault {
    pub path: String,
    pub cause: Phrase,
}

impl Fault {
    pub fn new(path: &str, cause: Phrase) -> Fault {
        Fault { path: path.into(), cause }
    }

    pub fn missing(field: &str) -> Fault {
        Fault::new("", cause::missing_field(field))
    }

    /// The same fault, seen from the object that holds `parent`.
    pub fn under(self, parent: &str) -> Fault {
        let dot = if parent.is_empty() || self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Fault { path: [parent, dot, &self.path].concat(), ..self }
    }

    /// The same as [`Fault::under`], for a fault from the world, which may have named `parent` already.
    pub fn inside(self, parent: &str) -> Fault {
        if self.path.starts_with(parent) { self } else { self.under(parent) }
    }

    /// The same fault, seen from the object that holds `list`.
    pub fn in_item(self, list: &str, index: usize) -> Fault {
        self.under(&format!("{list}[{index}]"))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::new(error.field().unwrap_or(""), error.phrase())
    }
}
