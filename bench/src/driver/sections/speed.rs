//! Step times: beside the peers, at each vector width, and at each number of threads.

use std::sync::LazyLock;
use std::time::Instant;

use anyhow::{Result, ensure};
use carom_bench::{Job, Outcome, measure, seconds};

use crate::engine::Carom;
use crate::runner::Runner;
use crate::table::{error, heading, mean, milliseconds, percentile, ratio, row};
use crate::{Options, cores};

/// A run that is this long averages out the noise by itself.
const ENOUGH_SECONDS: f64 = 8.0;

/// The workloads that threads are measured on.
pub const LARGE: [&str; 4] = ["pit-100k", "gas-100k", "many-pyramids", "rain"];

/// The mean step of each engine on one workload, Carom first.
pub struct Race {
    pub workload: &'static str,
    pub means: Vec<(&'static str, f64)>,
}

impl Race {
    pub fn new(workload: &'static str, runners: &[Runner], outcomes: &[Outcome]) -> Race {
        let means = runners.iter().zip(outcomes).map(|(runner, outcome)| (runner.label(), mean(&outcome.step_seconds)));
        Race { workload, means: means.collect() }
    }

    pub fn fastest_peer(&self) -> f64 {
        self.means[1..].iter().map(|&(_, seconds)| seconds).fold(f64::INFINITY, f64::min)
    }

    /// Carom's speed as a multiple of the fastest peer's.
    pub fn lead(&self) -> f64 {
        self.fastest_peer() / self.means[0].1
    }
}

/// Each entrant's best round. They take turns, so that a slow spell of the machine falls on all alike.
pub fn best_rounds<T>(
    options: &Options,
    entrants: &[T],
    mut run: impl FnMut(&T) -> Result<Outcome>,
) -> Result<Vec<Outcome>> {
    let total = |outcome: &Outcome| outcome.step_seconds.iter().sum::<f64>();
    let mut best: Vec<Outcome> = entrants.iter().map(&mut run).collect::<Result<_>>()?;
    for round in 1..options.rounds.get() {
        for (entrant, best) in entrants.iter().zip(&mut best) {
            if total(best) * (round as f64) < ENOUGH_SECONDS {
                let again = run(entrant)?;
                if total(&again) < total(best) {
                    *best = again;
                }
            }
        }
    }
    Ok(best)
}

pub fn race(
    title: &str,
    options: &Options,
    runners: &'static [Runner],
    usual: &[&str],
    threads: usize,
) -> Result<Vec<Race>> {
    let note = format!(
        "Milliseconds a step, with threads: {threads}. The lead is the fastest peer's mean over Carom's. \
         Overlap is the 99th percentile among touching bodies."
    );
    heading(title, &note, &["workload", "engine", "mean", "99th percentile", "slowest", "lead", "at the end"]);
    let mut races = Vec::new();
    for workload in options.workloads(usual) {
        let job = Job { threads, ..options.workload_job(workload) };
        let runners =
            &Vec::from_iter(options.runners(runners).iter().copied().filter(|runner| runner.takes(&job.scene)));
        let outcomes = best_rounds(options, runners, |runner| runner.run(&job))?;
        let race = Race::new(workload.name, runners, &outcomes);
        for (index, (&(engine, mean), outcome)) in race.means.iter().zip(&outcomes).enumerate() {
            row(&[
                if index == 0 { format!("`{}`", workload.name) } else { String::new() },
                engine.into(),
                milliseconds(mean),
                milliseconds(percentile(&outcome.step_seconds, 0.99)),
                milliseconds(percentile(&outcome.step_seconds, 1.0)),
                if index == 0 && runners.len() > 1 { format!("**{}**", ratio(race.lead())) } else { String::new() },
                workload.quality.describe(&job.scene, &outcome.frames[0]),
            ]);
        }
        races.push(race);
    }
    Ok(races)
}

/// Times Carom under each of `settings`, none of which may change a bit of the result.
fn variants<T>(
    options: &Options,
    title: &str,
    usual: &[&str],
    settings: &[(String, T)],
    apply: impl Fn(&mut carom::World, &T) -> Result<()>,
) -> Result<()> {
    let columns: Vec<&str> = ["workload"].into_iter().chain(settings.iter().map(|(label, _)| &**label)).collect();
    let note = "Carom's speed as a multiple of the first column's. The runs in a row end with the same state hash.";
    heading(title, note, &columns);
    for workload in options.workloads(usual) {
        let job = options.workload_job(workload);
        let mut first_hash = None;
        let outcomes = best_rounds(options, settings, |(label, setting)| {
            let mut engine = Carom::new(&job)?;
            apply(&mut engine.world, setting)?;
            let outcome = measure(&mut engine, &job);
            let hash = engine.world.hash();
            ensure!(*first_hash.get_or_insert(hash) == hash, "{} ends differently with {label}", workload.name);
            Ok(outcome)
        })?;
        let first = mean(&outcomes[0].step_seconds);
        let speeds = outcomes.iter().map(|outcome| ratio(first / mean(&outcome.step_seconds)));
        row(&[format!("`{}`", workload.name)].into_iter().chain(speeds).collect::<Vec<_>>());
    }
    Ok(())
}

pub fn lanes(options: &Options) -> Result<()> {
    let widths: Vec<_> = carom::lanes_available().into_iter().map(|width| (format!("{width:?}"), width)).collect();
    variants(
        options,
        "Vector widths",
        &["pit-10k", "gas-10k", "pyramid", "tumbler", "net", "rain"],
        &widths,
        |world, &width| {
            world.set_lanes(width);
            Ok(())
        },
    )
}

pub fn thread_counts(options: &Options) -> Result<()> {
    let mut counts = [1, cores(), 4 * cores()].map(|count| count.min(carom::limits::MAX_THREADS)).to_vec();
    counts.dedup();
    let counts: Vec<_> = counts.into_iter().map(|count| (format!("threads: {count}"), count)).collect();
    let usual = [&LARGE[..], &["pit-10k", "gas-16"]].concat();
    variants(options, "Thread counts", &usual, &counts, |world, &count| Ok(world.set_threads(count)?))?;
    serial_shares(options)
}

fn serial_shares(options: &Options) -> Result<()> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let note = "The share of Carom's time on one thread that more threads could not take, and so the most speed that they could give.";
    heading("Serial share", note, &["workload", "serial", "2 cores at most", "16 cores at most"]);
    for workload in options.workloads(&LARGE) {
        let job = Job { threads: 1, ..options.workload_job(workload) };
        let (mut world, mut serial, mut all) = (Carom::new(&job)?.world, 0.0, 0.0);
        world.set_timer(Some(|| START.elapsed().as_secs_f64()));
        for _ in 0..job.steps {
            all += seconds(|| world.step());
            serial += world.stats().serial_seconds;
        }
        // Amdahl's law.
        let at_most = |cores: f64| ratio(all / (serial + (all - serial) / cores));
        row(&[format!("`{}`", workload.name), error(serial / all), at_most(2.0), at_most(16.0)]);
    }
    Ok(())
}
