//! `cargo xtask bench`: builds each engine as it should be built, then runs the driver in `bench/`.

use std::env::consts::EXE_SUFFIX;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::web;

/// The driver's sections that need Node.
const WEB_SECTION: &str = "web";

/// The driver's other sections. Naming none of either kind runs them all.
const NATIVE_SECTIONS: [&str; 9] =
    ["speed", "games", "accuracy", "threads", "lanes", "rays", "snapshots", "scaling", "fields"];

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let has = |words: &[&str]| arguments.iter().any(|argument| words.contains(&argument.as_str()));
    let (native, in_node) = (has(&NATIVE_SECTIONS), has(&[WEB_SECTION]));
    let cargo = ["--manifest-path", "bench/Cargo.toml", "--target-dir", "bench/target"];
    cmd!(sh, "cargo build {cargo...} --release").run()?;
    if !has(&["-h", "--help"]) {
        if (native || !in_node) && !has(&["--no-peers"]) {
            build_peers(sh, &cargo)?;
        }
        if in_node || !native {
            web::build(sh)?;
            cmd!(sh, "npm ci --prefix bench/web --ignore-scripts --no-audit --no-fund").ignore_stdout().run()?;
        }
    }
    Ok(cmd!(sh, "bench/target/release/bench {arguments...}").quiet().run()?)
}

/// Builds the peers for this very processor. Left alone, `boxdd-sys` would use `-O2` and keep Box2D's assertions.
fn build_peers(sh: &Shell, cargo: &[&str]) -> Result<()> {
    let folder = sh.create_dir("bench/target/bin")?;
    for (feature, program) in [("box2d", "box2d"), ("rapier", "rapier"), ("rapier-parallel", "rapier")] {
        cmd!(sh, "cargo build {cargo...} --profile peers --no-default-features --features {feature}")
            .env("RUSTFLAGS", "-C target-cpu=native")
            .env("CFLAGS", "-O3 -DNDEBUG -march=native")
            .run()?;
        sh.copy_file(
            format!("bench/target/peers/{program}{EXE_SUFFIX}"),
            folder.join(format!("{feature}{EXE_SUFFIX}")),
        )?;
    }
    Ok(())
}
