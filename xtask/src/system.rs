//! Finding the programs that the tasks need, and installing them where that takes no questions.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

/// Where `program` is on the `PATH`.
pub fn which(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&name)).find(|path| path.is_file())
}

/// Installs those of the Debian `packages` that are missing. Does nothing on a system without apt, so check for
/// the programs afterwards.
pub fn install(sh: &Shell, packages: &[&str]) -> Result<()> {
    if which("apt-get").is_none() {
        return Ok(());
    }
    let missing: Vec<&str> = packages.iter().copied().filter(|package| !is_installed(sh, package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let advice = format!("install them with `sudo apt-get install {}`", missing.join(" "));
    let apt = || -> Result<_> {
        let arguments = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"];
        if cmd!(sh, "id -u").read()? == "0" {
            Ok(cmd!(sh, "env {arguments...}"))
        } else if cmd!(sh, "sudo -n true").quiet().ignore_stderr().run().is_ok() {
            Ok(cmd!(sh, "sudo -n env {arguments...}"))
        } else {
            bail!("system packages are missing: {advice}")
        }
    };
    // One unreachable source fails the update, though the others may well have these packages.
    if let Err(error) = apt()?.arg("update").run() {
        eprintln!("warning: {error}");
    }
    let install = apt()?.args(["install", "-y", "--no-install-recommends"]).args(&missing).ignore_stdout();
    install.run().with_context(|| format!("system packages are missing: {advice}"))
}

fn is_installed(sh: &Shell, package: &str) -> bool {
    let format = "--showformat=${db:Status-Status} ";
    let status = cmd!(sh, "dpkg-query --show {format} {package}").ignore_stderr().read();
    status.is_ok_and(|status| status.split_whitespace().any(|word| word == "installed"))
}

/// Makes sure that `cargo {subcommand}` works, by adding rustup's `component` if it doesn't.
pub fn cargo_component(sh: &Shell, subcommand: &str, component: &str) -> Result<()> {
    if cmd!(sh, "cargo {subcommand} --version").ignore_stderr().read().is_err() {
        cmd!(sh, "rustup component add {component}").run().with_context(|| format!("{component} is missing"))?;
    }
    Ok(())
}
