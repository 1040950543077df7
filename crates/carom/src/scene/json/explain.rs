//! Says what `serde_json` refused in the words of someone who edits a scene.
//!
//! It tells its errors apart only by their text. The tests of errors hold each phrase that is looked for here.

use serde::de::IgnoredAny;

use super::locate::{shorten, token_after};

const CUT_OFF: &str = "the file is cut off, or a bracket or a quotation mark is never closed";

/// The offset to point at and the cause, for an error that came once `json` had been read up to `stop`.
pub fn explain(json: &str, stop: usize, error: &serde_json::Error) -> (usize, String) {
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
        "there is more after the end of the scene: check the brackets".into()
    } else if message.starts_with("control character") {
        "this text has a line break or a tab in it: close its quotation marks, or write \\n or \\t".into()
    } else if error.is_eof() && is_well_formed(token) || is_unfinished(json, start, token) {
        return (json.trim_ascii_end().len(), CUT_OFF.into());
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
fn wrong_value(token: &str, message: &str) -> String {
    if let Some(field) = message.strip_prefix("duplicate field ") {
        return format!("the field \"{}\" is given twice: remove one", field.trim_matches('`'));
    }
    let expected = match message.strip_prefix("invalid ").and_then(|rest| rest.rsplit_once(", expected ")) {
        None => return message.into(),
        Some((_, "f64")) => "a number",
        Some((_, "a boolean")) => "true or false",
        Some((_, "a string")) => "text in double quotes",
        Some((_, "a sequence")) => "a list",
        Some((_, expected)) => expected,
    };
    let found = match token {
        "[" => "a list".into(),
        "{" => "an object".into(),
        _ if token.starts_with('"') => format!("the text {}", shorten(token)),
        _ => shorten(token).into(),
    };
    format!("expected {expected}, but found {found}")
}

/// For what is not JSON. `unwanted` says that the reader refused the token's first character.
fn wrong_syntax(token: &str, message: &str, unwanted: bool) -> String {
    let unsigned = token.trim_start_matches(['-', '+']);
    let is_named = ["nan", "inf", "infinity"].iter().any(|word| unsigned.eq_ignore_ascii_case(word));
    if is_named || message == "number out of range" {
        return format!("{} is not a finite number", shorten(token));
    }
    let advice = match message {
        _ if token.starts_with(['\'', '‘', '’', '“', '”', '„', '＂']) => {
            "text and field names need straight double quotes, as in \"circle\""
        }
        _ if !token.starts_with('"') && token.contains(['，', '：', '−']) => {
            "commas, colons and minus signs must be the ASCII ones"
        }
        "key must be a string" => "expected a field name in double quotes",
        "expected `:`" => "a colon is missing after the field name",
        "expected `,` or `]`" | "expected `,` or `}`" if unwanted => match token {
            "]" | "}" => "this bracket does not match the one that is open",
            _ => "a comma is missing before this, or the value before it is mistyped",
        },
        _ => match token.as_bytes() {
            [b'"', ..] => "this text has a backslash that begins no escape: write \\\\ for the backslash itself",
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => "write numbers as in 12, -0.5 or 3e-4",
            _ => "expected a number, \"text\", true, false, a [list] or an {object}",
        },
    };
    advice.into()
}
