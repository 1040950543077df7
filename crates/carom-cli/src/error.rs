//! How a command fails: a message for standard error, and an exit status.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use carom::scene::SceneError;
pub use carom_render::text::printable;
use unicode_width::UnicodeWidthStr;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// A bad scene or bad arguments: status 2.
    Usage(String),
    /// Anything else: status 1.
    Other(String),
    /// The reader of our output has had enough, as `head` does. That is no fault: status 0, and no message.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Display) -> Failure {
        Failure::Usage(printable(&message.to_string()))
    }

    pub fn other(message: impl Display) -> Failure {
        Failure::Other(printable(&message.to_string()))
    }

    /// A mistake in the scene called `file`, with a caret under it.
    pub fn in_scene(file: &str, error: &SceneError) -> Failure {
        let (line, column, path) = (error.line(), error.column(), error.field());
        let separator = if path.is_empty() { "" } else { ": " };
        let mut message = printable(&format!("{file}:{line}:{column}: {path}{separator}{}", error.cause()));
        let [before, after] = <[&str; 2]>::from(error.excerpt()).map(|text| printable(&text.replace('\t', " ")));
        if !(before.trim().is_empty() && after.is_empty()) {
            let margin = format!("  line {line} | ");
            message += &format!("\n{margin}{before}{after}\n{}^", " ".repeat(margin.len() + before.width()));
        }
        Failure::Usage(message + &code_line(error.code()))
    }

    pub fn exit(self) -> ExitCode {
        let (status, message) = match self {
            Failure::Usage(message) => (2, message),
            Failure::Other(message) => (1, message),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        note(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

impl From<carom::Error> for Failure {
    fn from(error: carom::Error) -> Failure {
        Failure::Usage(printable(&error.to_string()) + &code_line(error.code()))
    }
}

/// The last line of a refusal by the engine: the code to look up, or for a script to match.
fn code_line(code: &str) -> String {
    format!("\n  code: {code}")
}

/// Prints a line on standard error, if that can be done.
pub fn note(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Tells of something that the command gets round.
pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}
