//! Turns the manual's pages into doc tests.
//!
//! The pages use `?` as a program would. rustdoc needs a closing `Ok` for that, which would show on a Markdown page,
//! so it is added here, in a copy that keeps each example at its line number.

use std::path::Path;
use std::{env, fs, io};

/// The pages whose `rust` blocks are whole programs, from the project's root.
const PAGES: [&str; 8] = [
    "README.md",
    "docs/energy.md",
    "docs/fields.md",
    "docs/soft-bodies.md",
    "docs/joints.md",
    "docs/queries.md",
    "docs/recipes.md",
    "docs/shapes.md",
];

const ENDING: &str = "Ok::<(), Box<dyn std::error::Error>>(())";

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for page in PAGES {
        let source = Path::new("../..").join(page);
        println!("cargo::rerun-if-changed={}", source.display());
        let name = source.file_name().expect("a page has a name");
        fs::write(Path::new(&out).join(name), runnable(&fs::read_to_string(&source)?))?;
    }
    Ok(())
}

/// The Rust examples of a page, each with an ending. All other lines are blank.
fn runnable(page: &str) -> String {
    let mut text = String::new();
    let mut example: Option<String> = None;
    for line in page.lines() {
        match (&mut example, line) {
            (None, "```rust") => example = Some(format!("{line}\n")),
            (None, _) => text.push('\n'),
            (Some(code), "```") => {
                let is_complete = code.contains("fn main(") || code.trim_end().ends_with("(())");
                text += &if is_complete { format!("{code}```\n") } else { format!("{code}{ENDING}\n```") };
                example = None;
            }
            (Some(code), _) => *code += &format!("{line}\n"),
        }
    }
    text
}
