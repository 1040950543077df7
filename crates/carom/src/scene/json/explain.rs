//! Says what `serde_json` refused in the words of someone who edits a scene.
//!
//! It tells its errors apart only by their text. The tests of errors hold each phrase that is looked for here.

use serde::de::IgnoredAny;

use super::locate::{shorten, token_after};
use super::note;
use crate::error::phrase::Phrase;
use crate::scene::{cause, term};

/// The offset to point at and the cause, for an error that came once `json` had been read up to `stop`.
pub fn explain(json: &str, stop: usize, error: &serde_json::Error) -> (usize, Phrase) {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _place)| message);
    // After a wrong value or field, the reader also takes a `}` or a `,` that comes straight after it.
    let read = json.get(..stop).filter(|_| error.is_data());
    let read = read.and_then(|read| read.trim_ascii_end().strip_suffix(['}', ',']));
    let (start, token) = culprit(json, read.map_or(stop, str::len));

    if error.is_data() && is_well_formed(token) {
        // A list that was refused at its end has no list inside it.
        let start = if token == "]" { json[..start].rfind('[').unwrap_or(start) } else { start };
        return (start, wrong_value(token_after(json, start).1, message));
    }
    let cause = if message == "trailing characters" {
        cause::trailing_text()
    } else if message.starts_with("control character") {
        cause::control_character()
    } else if error.is_eof() && is_well_formed(token) || is_unfinished(json, start, token) {
        return (json.trim_ascii_end().len(), cause::file_cut_off());
    } else {
        wrong_syntax(token, message, start + 1 == stop)
    };
    (start, cause)
}

/// The last token that starts before `stop`, or a malformed one that the reader ran past, with its offset.
fn culprit(json: &str, stop: usize) -> (usize, &str) {
    let (mut start, mut token) = token_after(json, 0);
    loop {
        let next = token_after(json, start + token.len());
        if next.0 >= stop || next.1.is_empty() || !is_well_formed(token) {
            return (start, token);
        }
        (start, token) = next;
    }
}

fn is_well_formed(token: &str) -> bool {
    matches!(token, "[" | "]" | "{" | "}" | "," | ":") || serde_json::from_str::<IgnoredAny>(token).is_ok()
}

/// Whether the text ends in this token, so that more of the file might have mended it.
fn is_unfinished(json: &str, start: usize, token: &str) -> bool {
    start + token.len() == json.len()
        && !matches!(token, "]" | "}")
        && (json.trim_ascii() != token || token.starts_with('"'))
}

/// For sound JSON that is not what the format wants there.
fn wrong_value(token: &str, message: &str) -> Phrase {
    if let Some(cause) = note::read(message) {
        return cause;
    }
    if let Some(field) = message.strip_prefix("duplicate field ") {
        return cause::duplicate_field(field.trim_matches('`'));
    }
    let Some((_, expected)) = message.strip_prefix("invalid ").and_then(|rest| rest.rsplit_once(", expected ")) else {
        return cause::unreadable_value(message);
    };
    let found = match token {
        "[" => term::list(),
        "{" => term::object(),
        _ if token.starts_with('"') => term::given_text(shorten(token)),
        _ => term::literal(shorten(token)),
    };
    cause::wrong_type(&note::read_expected(expected), &found)
}

/// For what is not JSON. `unwanted` says that the reader refused the token's first character.
fn wrong_syntax(token: &str, message: &str, unwanted: bool) -> Phrase {
    let unsigned = token.trim_start_matches(['-', '+']);
    let is_named = ["nan", "inf", "infinity"].iter().any(|word| unsigned.eq_ignore_ascii_case(word));
    if is_named || message == "number out of range" {
        return cause::non_finite_number(shorten(token));
    }
    match message {
        _ if token.starts_with(['\'', '‘', '’', '“', '”', '„', '＂']) => cause::wrong_quotes(),
        _ if !token.starts_with('"') && token.contains(['，', '：', '−']) => cause::wrong_punctuation(),
        "key must be a string" => cause::unquoted_field(),
        "expected `:`" => cause::missing_colon(),
        "expected `,` or `]`" | "expected `,` or `}`" if unwanted => match token {
            "]" | "}" => cause::mismatched_bracket(),
            _ => cause::missing_comma(),
        },
        _ => match token.as_bytes() {
            [b'"', ..] => cause::bad_escape(),
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => cause::bad_number(),
            _ => cause::not_a_value(),
        },
    }
}
