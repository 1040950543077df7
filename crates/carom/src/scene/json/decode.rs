//! From a file's bytes to text: UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
//!
//! `encoding_rs` has no UTF-32, and needs the mark.

use std::borrow::Cow;

use crate::error::phrase::Phrase;
use crate::scene::cause;
use crate::scene::error::SceneError;
use crate::scene::limits::MAX_FILE_BYTES;

pub fn decode(bytes: Cow<'_, [u8]>) -> Result<String, SceneError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(after("", cause::file_too_big(MAX_FILE_BYTES as u64)));
    }
    // A scene begins with an ASCII character, so without a mark the zero bytes tell the encoding.
    let mut text = match *bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => wide(&bytes, 4, false)?,
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => wide(&bytes, 4, true)?,
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => wide(&bytes, 2, false)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => wide(&bytes, 2, true)?,
        _ => String::from_utf8(bytes.into_owned()).map_err(|error| {
            let valid = str::from_utf8(&error.as_bytes()[..error.utf8_error().valid_up_to()]).unwrap_or_default();
            let is_cut_off = error.utf8_error().error_len().is_none();
            after(valid, if is_cut_off { cause::character_cut_off() } else { cause::not_unicode() })
        })?,
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

fn after(text: &str, cause: Phrase) -> SceneError {
    SceneError::at(text, text.len(), String::new(), cause)
}

/// Decodes code units of `width` bytes.
fn wide(bytes: &[u8], width: usize, big_endian: bool) -> Result<String, SceneError> {
    let append = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
    let mut units = bytes
        .chunks_exact(width)
        .map(|unit| if big_endian { unit.iter().fold(0, append) } else { unit.iter().rfold(0, append) });
    let mut text = String::with_capacity(bytes.len() / width);
    while let Some(unit) = units.next() {
        let character = match unit {
            0xd800..0xdc00 => units.next().and_then(|low| char::decode_utf16([unit as u16, low as u16]).next()?.ok()),
            _ => char::from_u32(unit),
        };
        text.push(character.ok_or_else(|| after(&text, cause::not_unicode()))?);
    }
    if bytes.len().is_multiple_of(width) { Ok(text) } else { Err(after(&text, cause::character_cut_off())) }
}
