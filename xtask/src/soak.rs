//! `cargo xtask soak`: the tests on random worlds, with far more worlds than every test run can afford.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub fn run(sh: &Shell, worlds: u32) -> Result<()> {
    cmd!(sh, "cargo test --locked --release -p carom --test random_worlds")
        .env("CAROM_WORLDS", worlds.to_string())
        .run()
        .context("to run one failing world again, set the CAROM_SEED that it printed and run `cargo xtask soak 1`")
}
