//! The `carom` program: runs, draws and plays scenes.

mod args;
mod error;
mod output;
mod progress;
mod run;
mod scenes;
mod source;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A 2D physics engine whose bounces are exact.
#[derive(Parser)]
#[command(name = "carom", version)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a scene, and report on it
    Run(run::Args),
    /// List the built-in scenes, or print one
    Scenes(scenes::Args),
    /// Print the JSON Schema of scene files, for editors
    Schema,
}

fn main() -> ExitCode {
    let outcome = match Program::parse().command {
        Command::Run(args) => run::run(args),
        Command::Scenes(args) => scenes::run(args),
        Command::Schema => output::print(include_str!("../../../docs/scene.schema.json")),
    };
    outcome.map_or_else(error::Failure::exit, |()| ExitCode::SUCCESS)
}
