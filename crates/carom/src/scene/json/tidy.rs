//! One pass that blanks what strict JSON forbids (comments, trailing commas, unusual spaces) and enforces the limits
//! on nesting and on the length of lists. Blanking keeps every offset, so errors point into the text as it was typed.
//!
//! The crates that strip comments know neither fences nor unusual spaces, and give their errors no place.

use super::locate::string_end;
use crate::error::phrase::Phrase;
use crate::scene::cause;
use crate::scene::limits::{MAX_INNER_ITEMS, MAX_ITEMS, MAX_NESTING};

/// The tidied text, or `None` if it was tidy already. An error is an offset and a cause.
pub fn tidy(text: &str) -> Result<Option<String>, (usize, Phrase)> {
    let bytes = text.as_bytes();
    let mut tidied: Option<Vec<u8>> = None;
    let mut blank = |from: usize, to: usize| tidied.get_or_insert_with(|| bytes.to_vec())[from..to].fill(b' ');
    let mut commas = [0; MAX_NESTING + 1];
    let mut depth = 0;
    // The last byte that was neither a space nor in a comment, and a comma that has a value before it but none after.
    let (mut last, mut open_comma) = (0, None);
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let mut next = at + 1;
        match byte {
            b' ' | b'\t' | b'\n' | b'\r' => {
                at = next;
                continue;
            }
            b'/' | b'#' | b'`' | 0..0x20 | 0xc0.. => {
                if let Some(length) = ignorable(&text[at..]).map_err(|cause| (at, cause))? {
                    blank(at, at + length);
                    at += length;
                    continue;
                }
            }
            b'"' => next = string_end(bytes, at),
            b'[' | b'{' => {
                depth += 1;
                let too_deep = || (at, cause::nested_too_deeply(MAX_NESTING as u64));
                *commas.get_mut(depth).ok_or_else(too_deep)? = 0;
            }
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                if let Some(comma) = open_comma {
                    blank(comma, comma + 1);
                }
            }
            _ => {}
        }
        if open_comma.is_some() && !matches!(byte, b']' | b'}') {
            let list = depth - usize::from(matches!(byte, b'[' | b'{'));
            let limit = if list <= 2 { MAX_ITEMS } else { MAX_INNER_ITEMS };
            commas[list] += 1;
            if commas[list] >= limit {
                return Err((at, cause::list_too_long(limit as u64)));
            }
        }
        open_comma = (byte == b',' && !matches!(last, b'[' | b'{' | b',' | b':')).then_some(at);
        (last, at) = (byte, next);
    }
    if last == 0 && bytes.first() != Some(&0) {
        return Err((0, cause::empty_file()));
    }
    // Only whole characters were blanked, so the text is still UTF-8.
    Ok(tidied.and_then(|bytes| String::from_utf8(bytes).ok()))
}

/// The length of the comment or the unusual space that `rest` begins with.
fn ignorable(rest: &str) -> Result<Option<usize>, Phrase> {
    let bytes = rest.as_bytes();
    Ok(match bytes {
        // A Markdown fence comes along when a scene is copied from a page or a chat.
        [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => {
            Some(bytes.iter().position(|&b| b == b'\n' || b == b'\r').unwrap_or(bytes.len()))
        }
        [b'/', b'*', inside @ ..] => {
            Some(4 + inside.windows(2).position(|pair| pair == b"*/").ok_or_else(cause::unclosed_comment)?)
        }
        // The end-of-file mark of old Windows tools.
        [0x1a] => Some(1),
        _ => {
            rest.chars().next().filter(|&c| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}').map(char::len_utf8)
        }
    })
}
