//! `cargo xtask soak`: the tests on random worlds, with far more worlds than every test run can afford.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The worlds of this test cost several times as much as all the others', so it gets a fifth as many.
const COSTLY: &str = "fluids_and_soft_bodies";

pub fn run(sh: &Shell, worlds: u32) -> Result<()> {
    for (filter, worlds) in [(&["--skip", COSTLY][..], worlds), (&[COSTLY], worlds.div_ceil(5))] {
        cmd!(sh, "cargo test --locked --release -p carom --test random_worlds -- {filter...}")
            .env("CAROM_WORLDS", worlds.to_string())
            .run()
            .context(
                "to run one failing world again, set the CAROM_SEED that it printed and run `cargo xtask soak 1`",
            )?;
    }
    Ok(())
}
