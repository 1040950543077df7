//! The arguments of `carom run`.

use std::path::{Path, PathBuf};

use carom::EventGroups;
use clap::value_parser;

use crate::args::{self, MAX_STEPS};
use crate::error::{Failure, Result};
use crate::output::is_standard;

const DEFAULT_STEPS: u64 = 600;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A scene file, - for standard input, or the name of a built-in scene
    pub scene: PathBuf,
    /// How many steps to take [default: 600]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_STEPS))]
    steps: Option<u64>,
    /// How long to simulate, rounded to whole steps
    #[arg(long, value_name = "S", conflicts_with = "steps", value_parser = args::seconds)]
    seconds: Option<f64>,
    /// How many threads to use, which never changes the result [default: one for each core]
    #[arg(long, value_name = "T", value_parser = args::threads)]
    pub threads: Option<usize>,
    /// Print a JSON report in place of the summary
    #[arg(long)]
    pub json: bool,
    /// Put every K-th step in the report's frames, and in the trace
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    pub every: Option<u64>,
    /// List events in the report, or count them in the summary [without KINDS: hits,sensors,breaks]
    #[arg(long, value_name = "KINDS", num_args = 0.., require_equals = true, value_delimiter = ',', ignore_case = true)]
    pub events: Option<Vec<Kind>>,
    /// Say where the energy came from and went to
    #[arg(long)]
    pub energy: bool,
    /// Write every body's state at every step to a CSV file
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write a scene that carries on from the last step
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Show the mean, 99th percentile and slowest step, and where the time went
    #[arg(long)]
    pub stats: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    Hits,
    Touches,
    Sensors,
    Sleep,
    Breaks,
    All,
}

impl Args {
    /// Refuses options that make no sense together.
    pub fn check(&self) -> Result {
        let (trace, save) = (self.trace.as_deref(), self.save.as_deref());
        let problem = if self.every.is_some() && !self.json && trace.is_none() {
            "--every spaces the frames of --json or the rows of --trace: add one of them"
        } else if self.json && self.writes_file_to_standard_output() {
            "--json prints on standard output, so --save and --trace need a file's name"
        } else if trace.zip(save).is_some_and(|(trace, save)| trace == save || same_file(trace, save)) {
            "--trace and --save name the same file"
        } else if trace.is_some_and(|trace| same_file(trace, &self.scene)) {
            "--trace would overwrite the scene"
        } else {
            return Ok(());
        };
        Err(Failure::usage(problem))
    }

    pub fn writes_file_to_standard_output(&self) -> bool {
        self.trace.iter().chain(&self.save).any(|path| is_standard(path))
    }

    pub fn steps(&self, dt: f64) -> Result<u64> {
        self.seconds.map_or(Ok(self.steps.unwrap_or(DEFAULT_STEPS)), |seconds| args::steps_in(seconds, dt))
    }

    /// The most steps that may pass with nothing looking at the world.
    pub fn stride(&self) -> u64 {
        if self.events.is_some() || self.stats {
            1
        } else {
            self.every.unwrap_or(if self.trace.is_some() { 1 } else { u64::MAX })
        }
    }

    pub fn events(&self) -> Option<EventGroups> {
        let kinds = self.events.as_ref()?.iter().map(|kind| match kind {
            Kind::Hits => EventGroups::HITS,
            Kind::Touches => EventGroups::TOUCHES,
            Kind::Sensors => EventGroups::SENSORS,
            Kind::Sleep => EventGroups::SLEEP,
            Kind::Breaks => EventGroups::BREAKS,
            Kind::All => EventGroups::ALL,
        });
        Some(kinds.reduce(|all, more| all | more).unwrap_or_default())
    }
}

/// Whether two paths lead to one file, which need not exist yet.
fn same_file(a: &Path, b: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    !is_standard(a) && !is_standard(b) && resolve(a).is_some_and(|a| Some(a) == resolve(b))
}
