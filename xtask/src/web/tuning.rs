//! Compiles the step for speed, and the rest of the engine for size.
//!
//! Stable Rust has one optimisation level for a whole crate, but LLVM has one for each function, and takes a list of
//! them. So cargo runs this program in place of `rustc`. It first has the engine's functions listed, which is quick
//! without the optimiser, and then compiles the engine with `minsize` on all those that are not [hot](is_hot).

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};
use xshell::Cmd;

/// Set for the runs of this program that stand in for `rustc`.
const STANDING_IN: &str = "CAROM_XTASK_AS_RUSTC";

/// Where a step spends its time. A generic function's name includes its types and closures, so an iterator over
/// contacts counts as part of `carom::support`.
const HOT: &[&str] = &[
    "carom::collide",
    "carom::crew",
    "carom::flight",
    "carom::handover",
    "carom::impact",
    "carom::joint::Joints",
    "carom::joint::direct",
    "carom::joint::link",
    "carom::joint::mesh",
    "carom::joint::part",
    "carom::joint::skyline",
    "carom::lanes",
    "carom::link",
    "carom::math",
    "carom::neighbours",
    "carom::pair",
    "carom::ride",
    "carom::shape::piece",
    "carom::sort",
    "carom::support",
    "fearless_simd",
    "World>::take_step",
    "World>::launch",
    "World>::find_neighbours",
    "World>::support",
    "World>::impacts",
    "World>::report",
];

/// What is in those modules, or has their types, but runs seldom.
const COLD: &[&str] = &["drop_in_place", "Clone", "Default"];

fn is_hot(function: &str) -> bool {
    let mentions = |words: &[&str]| words.iter().any(|word| function.contains(word));
    mentions(HOT) && !mentions(COLD)
}

/// Makes `cargo` compile the workspace's crates through [`stand_in`].
pub fn apply(cargo: Cmd<'_>) -> Result<Cmd<'_>> {
    Ok(cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(STANDING_IN, "1"))
}

/// Symbols that spell out their types, and a flag that changes with the lists so that cargo then builds again.
pub fn rust_flags() -> [String; 3] {
    [
        "-Cllvm-args=-unroll-runtime=false".into(),
        "-Csymbol-mangling-version=v0".into(),
        format!("-Cmetadata={}", [HOT, COLD].concat().concat()),
    ]
}

/// If cargo has run this program in place of `rustc`, does that work.
pub fn stand_in() -> Option<Result<ExitCode>> {
    env::var_os(STANDING_IN).map(|_| compile(&env::args_os().skip(1).collect::<Vec<_>>()))
}

fn compile(command: &[OsString]) -> Result<ExitCode> {
    let (rustc, arguments) = command.split_first().context("cargo named no compiler")?;
    let value_of = |flag: &str| arguments.iter().skip_while(|&argument| argument != flag).nth(1);
    let mut compiler = Command::new(rustc);
    compiler.args(arguments);
    if let Some(folder) = value_of("--out-dir").filter(|_| value_of("--crate-name").is_some_and(|name| name == "carom"))
    {
        let (code, list) = (Path::new(folder).join("carom.ll"), Path::new(folder).join("carom-cold.csv"));
        let mut lister = Command::new(rustc);
        lister.args(arguments.iter().filter(|argument| !argument.to_string_lossy().starts_with("--emit")));
        lister.args(["-Cno-prepopulate-passes", &format!("--emit=llvm-ir={}", code.display())]);
        // If the code has errors, the real run reports them.
        if lister.output()?.status.success() {
            fs::write(&list, attributes(&fs::read_to_string(&code)?))?;
            compiler.arg(format!("-Cllvm-args=-forceattrs-csv-path={}", list.display()));
        }
    }
    Ok(if compiler.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The lines of LLVM's list, from its `code` for the engine.
fn attributes(code: &str) -> String {
    let definitions = code.lines().filter(|line| line.starts_with("define "));
    let symbols = definitions.filter_map(|line| line.split(['@', '(']).find(|word| word.starts_with("_R")));
    let cold = symbols.filter(|symbol| !is_hot(&format!("{:#}", rustc_demangle::demangle(symbol))));
    cold.map(|symbol| format!("{symbol},minsize\n{symbol},optsize\n")).collect()
}
