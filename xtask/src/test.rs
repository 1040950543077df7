//! `cargo xtask test`: every check, cheapest first, stopping at the first failure.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{system, web};

/// Crates that have a workspace of their own, so that the default build doesn't pay for their dependencies.
const OUTSIDE: [&str; 3] = ["bench", "fuzz", "examples/macroquad"];

/// What the window's tests run, and the libraries that a window loads on X11.
const WINDOW_PACKAGES: [&str; 6] = ["xvfb", "xdotool", "libxkbcommon-x11-0", "libxcursor1", "libxi6", "libx11-xcb1"];

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Part {
    /// rustfmt, on every crate
    Format,
    /// Clippy, with warnings denied
    Lint,
    /// The engine without its default features, and with each one alone
    Features,
    /// The Rust tests and the examples in the API docs
    Rust,
    /// `carom play` in a real window, under Xvfb (Linux only)
    Window,
    /// rustdoc, with warnings denied
    Docs,
    /// The library as it would be published
    Package,
    /// The npm package and the playground, in Node and in Chromium
    Web,
}

/// Runs `parts`, or all of them if there are none.
pub fn run(sh: &Shell, parts: &[Part]) -> Result<()> {
    let mut times = Vec::new();
    for &part in if parts.is_empty() { Part::value_variants() } else { parts } {
        let name = format!("{part:?}").to_lowercase();
        eprintln!("\n== {name}");
        let start = Instant::now();
        run_part(sh, part).with_context(|| format!("run this part again with `cargo xtask test {name}`"))?;
        times.push(format!("{name} {:.0} s", start.elapsed().as_secs_f64()));
    }
    eprintln!("\nPassed: {}", times.join(", "));
    Ok(())
}

fn run_part(sh: &Shell, part: Part) -> Result<()> {
    match part {
        Part::Format => format(sh)?,
        Part::Lint => {
            system::cargo_component(sh, "clippy", "clippy")?;
            cmd!(sh, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings").run()?;
            // These use the engine's API, and nothing else would notice a change that breaks them.
            for folder in ["bench", "examples/macroquad"] {
                cmd!(sh, "cargo clippy --manifest-path {folder}/Cargo.toml --target-dir target -- -D warnings")
                    .run()?;
            }
        }
        Part::Features => {
            for features in ["", "scene", "threads"] {
                cmd!(sh, "cargo clippy --locked -p carom --no-default-features --features={features} -- -D warnings")
                    .run()?;
            }
        }
        Part::Rust => cmd!(sh, "cargo test --locked --workspace --all-features --no-fail-fast").run()?,
        Part::Window if cfg!(target_os = "linux") => {
            system::install(sh, &WINDOW_PACKAGES)?;
            // The same selection of crates and features as the other tests, so that nothing is built again.
            cmd!(sh, "cargo test --locked --workspace --all-features --test window -- --ignored").run()?;
        }
        Part::Window => eprintln!("skipped: these tests need Xvfb"),
        Part::Docs => {
            let doc = cmd!(sh, "cargo doc --locked -p carom --all-features --no-deps");
            doc.env("RUSTDOCFLAGS", "-D warnings").run()?;
        }
        Part::Package => cmd!(sh, "cargo package --locked -p carom --allow-dirty").run()?,
        Part::Web => web::test(sh)?,
    }
    Ok(())
}

fn format(sh: &Shell) -> Result<()> {
    system::cargo_component(sh, "fmt", "rustfmt")?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    for folder in OUTSIDE {
        cmd!(sh, "cargo fmt --check --manifest-path {folder}/Cargo.toml").run()?;
    }
    Ok(())
}
