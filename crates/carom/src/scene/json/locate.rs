//! Between places in the text and paths such as `bodies[3].shape.radius`.
//!
//! Both directions walk the tokens once, and only after something has gone wrong, so reading a good scene pays nothing.
//! `serde_path_to_error` can't stand in: it leads from no path to a place, and has no field for a missing comma or colon.

use std::fmt::Write;

/// Characters of a user's word that a message repeats.
const LONGEST_WORD: usize = 40;

/// The offset just past the string that opens at `start`, or the end of the text.
pub fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    bytes.len()
}

/// The first token at or after `from`, and its offset: a mark, a string, a word, or nothing at the end of the text.
pub fn token_after(text: &str, from: usize) -> (usize, &str) {
    let bytes = text.as_bytes();
    let start = bytes.len() - bytes[from..].trim_ascii_start().len();
    let ends_word = |byte: &u8| matches!(byte, 0..=b' ' | b'[' | b']' | b'{' | b'}' | b',' | b':' | b'"');
    let end = match bytes.get(start) {
        Some(b'"') => string_end(bytes, start),
        _ => bytes[start..].iter().position(ends_word).map_or(bytes.len(), |length| start + length.max(1)),
    };
    (start, &text[start..end])
}

/// As much of a user's word as belongs in a message.
pub fn shorten(word: &str) -> &str {
    &word[..word.char_indices().nth(LONGEST_WORD).map_or(word.len(), |(end, _)| end)]
}

/// Steps through JSON, valid or not, knowing the path of each token.
struct Walker<'a> {
    text: &'a str,
    /// The current token, and its offset.
    token: &'a str,
    start: usize,
    /// The path of the value that the token belongs to, names or leads to.
    path: String,
    is_value: bool,
    open: Vec<Container>,
}

struct Container {
    path_length: usize,
    /// The place of the current item, in a list.
    index: Option<usize>,
}

impl<'a> Walker<'a> {
    fn new(text: &'a str) -> Walker<'a> {
        Walker { text, token: "", start: 0, path: String::new(), is_value: false, open: Vec::new() }
    }

    /// Moves to the next token, if there is one.
    fn advance(&mut self) -> bool {
        let previous = self.token;
        (self.start, self.token) = token_after(self.text, self.start + previous.len());
        self.is_value = false;
        match (self.token, self.open.last_mut()) {
            ("", _) => return false,
            ("]" | "}", Some(container)) => {
                self.path.truncate(container.path_length);
                self.open.pop();
            }
            (",", Some(container)) => {
                self.path.truncate(container.path_length);
                container.index = container.index.map(|index| index + 1);
            }
            (":", _) => {}
            (key, Some(Container { index: None, .. })) if matches!(previous, "{" | ",") && key != "{" && key != "[" => {
                if !self.path.is_empty() {
                    self.path.push('.');
                }
                self.path.push_str(shorten(key.trim_matches('"')));
            }
            (token, container) => {
                if let (Some(Container { index: Some(index), .. }), "[" | ",") = (container, previous) {
                    // Writing to a string cannot fail.
                    let _ = write!(self.path, "[{index}]");
                }
                if let "[" | "{" = token {
                    self.open.push(Container { path_length: self.path.len(), index: (token == "[").then_some(0) });
                }
                self.is_value = true;
            }
        }
        true
    }
}

/// The path of the token that starts at `offset`.
pub fn path_at(text: &str, offset: usize) -> String {
    let mut walker = Walker::new(text);
    while walker.advance() && walker.start < offset {}
    walker.path
}

/// The offset of the value at `path` or, if the text has none, of the innermost value that would hold it.
pub fn nearest(text: &str, path: &str) -> usize {
    let mut walker = Walker::new(text);
    let mut found = 0;
    while walker.advance() {
        match path.strip_prefix(walker.path.as_str()).filter(|_| walker.is_value) {
            Some("") => return walker.start,
            Some(rest) if walker.path.is_empty() || rest.starts_with(['.', '[']) => found = walker.start,
            _ => {}
        }
    }
    found
}

/// The first token of the value at `path`.
pub fn value<'a>(text: &'a str, path: &str) -> Option<&'a str> {
    let mut walker = Walker::new(text);
    while walker.advance() {
        if walker.is_value && walker.path == path {
            return Some(walker.token);
        }
    }
    None
}
