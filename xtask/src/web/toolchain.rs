//! Finding, or setting up, a Rust toolchain that can build WebAssembly.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, Shell, cmd};

use crate::system;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Names a folder with a `cargo` and a `rustc` that have the target, to use instead of looking for one.
const OVERRIDE: &str = "CAROM_WASM_TOOLCHAIN";

/// The version that is taken from conda-forge.
const CONDA_RUST: &str = "1.96";

/// How long rustup may try when there is another way. Where it can't reach its server it may hang.
const RUSTUP_PATIENCE: Duration = Duration::from_secs(15);

pub enum Toolchain {
    /// The one on the `PATH`.
    Own,
    /// The one in this `bin` folder.
    Separate(PathBuf),
}

impl Toolchain {
    /// Takes the user's toolchain if rustup has or can add the target, and else installs one under `target`.
    pub fn find(sh: &Shell, target: &Path) -> Result<Toolchain> {
        let prefix = target.join("wasm-toolchain");
        let separate = prefix.join("bin");
        if let Some(folder) = sh.var_os(OVERRIDE) {
            return Ok(Toolchain::Separate(folder.into()));
        } else if has_target(sh, Path::new("rustc")) {
            return Ok(Toolchain::Own);
        } else if has_target(sh, &separate.join("rustc")) {
            return Ok(Toolchain::Separate(separate));
        }
        let conda = ["micromamba", "mamba", "conda"].into_iter().find_map(system::which);
        add_with_rustup(RUSTUP_PATIENCE * if conda.is_some() { 1 } else { 20 });
        if has_target(sh, Path::new("rustc")) {
            return Ok(Toolchain::Own);
        }
        let Some(conda) = conda else {
            bail!("Rust can't build WebAssembly yet: run `rustup target add {TARGET}`, or install micromamba");
        };
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")];
        sh.remove_path(&prefix)?;
        let create = cmd!(sh, "{conda} create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}");
        create.ignore_stdout().run().context("neither rustup nor conda-forge could provide a WebAssembly toolchain")?;
        Ok(Toolchain::Separate(separate))
    }

    pub fn cargo<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        let Toolchain::Separate(bin) = self else { return sh.cmd("cargo") };
        let inherited = sh.var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)));
        // The cargo that runs this task has pointed the library path at its own toolchain.
        let cargo = sh.cmd(bin.join("cargo")).env_remove("LD_LIBRARY_PATH").env("RUSTC", bin.join("rustc"));
        cargo.env("PATH", path.unwrap_or(inherited))
    }
}

fn has_target(sh: &Shell, rustc: &Path) -> bool {
    let libraries = cmd!(sh, "{rustc} --print target-libdir --target {TARGET}").ignore_stderr().read();
    libraries.is_ok_and(|folder| sh.path_exists(folder))
}

/// Failure is not an error here: the caller checks the outcome, and has another way.
fn add_with_rustup(patience: Duration) {
    eprintln!("$ rustup target add {TARGET}");
    let Ok(mut rustup) = Command::new("rustup").args(["target", "add", TARGET]).stdout(Stdio::null()).spawn() else {
        return;
    };
    let start = Instant::now();
    while matches!(rustup.try_wait(), Ok(None)) {
        if start.elapsed() > patience {
            eprintln!("rustup has not finished in {} s, so it is stopped", patience.as_secs());
            let _ = rustup.kill().and_then(|()| rustup.wait());
            return;
        }
        thread::sleep(Duration::from_millis(100));
    }
}
