//! Compiles the step and ray casts for speed, and the rest of the engine for size.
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

/// Where a step spends its time, as parts of functions' names. A generic function's name includes its types and
/// closures, so an iterator over contacts counts as part of `carom::support`.
const HOT: &[&str] = &[
    // The stages.
    "carom::flight",
    "carom::neighbours",
    "carom::support",
    "carom::impact",
    "carom::sleep",
    "carom::watch",
    "carom::joint::Joints",
    "carom::joint::direct",
    "carom::joint::link",
    "carom::joint::mesh",
    "carom::joint::part",
    "carom::joint::skyline",
    "World>::take_step",
    "World>::launch",
    "World>::find_neighbours",
    "World>::support",
    "World>::impacts",
    "World>::report",
    // What they call for each body or pair.
    "carom::body::drive",
    "carom::body::solid",
    "carom::collide",
    "carom::crew",
    "carom::handover",
    "carom::lanes",
    "carom::link",
    "carom::math",
    "carom::pair",
    "carom::ride",
    "carom::shape::piece",
    "carom::sort",
    "fearless_simd",
    "Bodies>::details",
    "Bodies>::form",
    "Bodies>::id",
    "Bodies>::is_moving",
    "Bodies>::piece",
    "Bodies>::record",
    "Bodies>::transform",
    // A game may cast thousands of rays a frame.
    "Search>::cast_ray",
    "Search>::visit",
    "carom::query::index",
];

/// What would count as hot, but is no part of a usual step.
const COLD: &[&str] = &[
    "drop_in_place",
    "Clone>::clone",
    "Default>::default",
    "carom::scene",
    "carom::shape::decompose",
    "carom::shape::form",
    "carom::shape::outline",
    "carom::shape::seam",
    "carom::shape::width",
    "Contacts>::load",
    "Contacts>::save",
    "Joints>::add",
    "Joints>::load",
    "Joints>::remove",
    "Joints>::save",
    "Joints>::set",
];

/// A cold function of more lines of LLVM's code than this is never inlined, since large functions compress badly.
const MOST_INLINED_LINES: usize = 100;

fn is_hot(function: &str) -> bool {
    let mentions = |words: &[&str]| words.iter().any(|word| function.contains(word));
    mentions(HOT) && !mentions(COLD)
}

/// Makes `cargo` compile the workspace's crates through [`stand_in`].
pub fn apply(cargo: Cmd<'_>) -> Result<Cmd<'_>> {
    Ok(cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(STANDING_IN, "1"))
}

/// For every crate of the build.
pub fn rust_flags() -> [String; 2] {
    [
        // Symbols then spell out their types.
        "-Csymbol-mangling-version=v0".into(),
        // Cargo then builds again when the lists change.
        format!("-Cmetadata={}{MOST_INLINED_LINES}", [HOT, COLD].concat().concat()),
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
            let code = fs::read_to_string(&code)?;
            // Something renamed would otherwise make the step slower unnoticed.
            for lost in HOT.iter().filter(|&word| !code.contains(word)) {
                eprintln!("warning: the engine has no `{lost}`: change the list in {}", file!());
            }
            fs::write(&list, attributes(&code))?;
            compiler.arg(format!("-Cllvm-args=-forceattrs-csv-path={}", list.display()));
        }
    }
    Ok(if compiler.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The lines of LLVM's list, from its `code` for the engine.
fn attributes(code: &str) -> String {
    let mut list = String::new();
    for (heading, body) in code.split("\n}\n").filter_map(|function| function.split_once("\ndefine ")) {
        let Some(symbol) = body.split(['@', '(']).find(|word| word.starts_with("_R")) else { continue };
        let name = format!("{:#}", rustc_demangle::demangle(symbol));
        if !is_hot(&name) {
            list += &format!("{symbol},minsize\n{symbol},optsize\n");
            let is_ours = name.trim_start_matches('<').starts_with("carom");
            if is_ours && !heading.contains("alwaysinline") && body.lines().count() > MOST_INLINED_LINES {
                list += &format!("{symbol},noinline\n");
            }
        }
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_step_does_not_run_is_built_for_size() {
        let (hot, cold) = ("_RNvNtCs1_5carom6flight4land", "_RNvNtCs1_5carom5scene4save");
        let code =
            [hot, cold].map(|symbol| format!("\ndefine internal void @{symbol}(ptr %world) {{\n  ret void\n}}\n"));
        assert_eq!(attributes(&code.concat()), format!("{cold},minsize\n{cold},optsize\n"));
    }
}
