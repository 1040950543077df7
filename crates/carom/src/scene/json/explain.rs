//! Says what `serde_json` found in the words of someone who edits a scene.

use serde_json::error::Category;

use super::locate::{Walker, shorten};

/// The offset to point at, the path and the cause of an error that stopped the reader just before `stop`.
pub fn explain(text: &str, stop: usize, error: &serde_json::Error) -> (usize, String, String) {
    let mut walker = Walker::new(text);
    while walker.next_start() < stop && walker.advance() {}
    let message = error.to_string();
    let message = message.rfind(" at line ").map_or(&*message, |end| &message[..end]);
    let ends_in_a_number = walker.next_start() == text.len() && message == "invalid number";
    match if ends_in_a_number { Category::Eof } else { error.classify() } {
        Category::Eof => {
            let cause = "the file is cut off, or a bracket or a quotation mark is never closed";
            (walker.end(), walker.path, cause.into())
        }
        Category::Data => {
            // A list or an object of the wrong kind is refused before its bracket is taken.
            if message.starts_with("invalid type: sequence") || message.starts_with("invalid type: map") {
                walker.advance();
            }
            let wanted =
                message.strip_prefix("invalid ").and_then(|rest| rest.rfind(", expected ").map(|at| &rest[at + 2..]));
            let cause = match wanted {
                Some(wanted) => format!("{}, but found {}", plain(wanted), describe(walker.token)),
                None => message.into(),
            };
            (walker.value_start, walker.path, cause)
        }
        Category::Syntax | Category::Io => (walker.start, walker.path, syntax(walker.token, message)),
    }
}

fn plain(wanted: &str) -> &str {
    match wanted {
        "expected f64" => "expected a number",
        "expected a boolean" => "expected true or false",
        "expected a string" => "expected text in double quotes",
        "expected a sequence" => "expected a list",
        other => other,
    }
}

fn describe(token: &str) -> String {
    match token {
        "[" | "]" => "a list".into(),
        "{" | "}" => "an object".into(),
        _ if token.starts_with('"') => ["the text ", shorten(token)].concat(),
        _ => shorten(token).into(),
    }
}

fn syntax(token: &str, message: &str) -> String {
    let word = shorten(token);
    let unsigned = word.trim_start_matches(['-', '+']);
    let is = |other: &str| unsigned.eq_ignore_ascii_case(other);
    let advice = if is("nan") || is("inf") || is("infinity") || message == "number out of range" {
        return format!("{word} is not a finite number");
    } else if word.starts_with(['\'', '‘', '’', '“', '”', '„', '＂']) {
        "text and field names need straight double quotes, as in \"circle\""
    } else if !word.starts_with('"') && word.contains(['，', '：', '−']) {
        "commas, colons and minus signs must be the ASCII ones"
    } else if message.starts_with("expected `,`") {
        if matches!(word, "]" | "}") {
            "this bracket does not match the one that is open"
        } else {
            "a comma is missing before this, or the value before it is mistyped"
        }
    } else if message == "trailing characters" {
        "there is more after the end of the scene: check the brackets"
    } else if message.starts_with("control character") {
        "this text has a line break or a tab in it: close its quotation marks, or write \\n or \\t"
    } else if message == "key must be a string" {
        "expected a field name in double quotes"
    } else if message == "invalid number" || word.starts_with(['.', '+']) {
        "write numbers as in 12, -0.5 or 3e-4"
    } else if matches!(message, "expected value" | "expected ident") {
        "expected a number, \"text\", true, false, a [list] or an {object}"
    } else {
        message
    };
    advice.into()
}
