//! Whole frames of games: beside the peers, and on Carom alone as the part of the world that is at rest grows.

use anyhow::{Context, Result, ensure};
use carom::Snapshot;
use carom_bench::games::{Game, Play, Verdict};
use carom_bench::{Job, Outcome, seconds};

use super::speed::{Race, best_rounds};
use crate::Options;
use crate::engine::Carom;
use crate::runner::{NATIVE, Runner};
use crate::table::{heading, mean, milliseconds, percentile, ratio, row};

const SCALES: [usize; 2] = [1, 10];

pub fn run(options: &Options) -> Result<()> {
    race(options)?;
    growth(options)
}

fn job(options: &Options, game: Game, scale: usize) -> Job {
    let play = Some(Play { game, scale, seed: options.seed });
    Job { play, threads: 1, ..options.job(game.scene(), game.frames()) }
}

fn verdict(outcome: &Outcome) -> Result<&Verdict> {
    outcome.verdict.as_ref().context("a peer played no game; `cargo xtask bench` builds the peers afresh")
}

/// A peer's fault is only marked in the table, but Carom's stops the run, so that it can't be quoted as a lead.
fn check_carom(game: Game, outcome: &Outcome) -> Result<()> {
    let Verdict { sound, words } = verdict(outcome)?;
    ensure!(*sound, "Carom played {} wrongly: {words}", game.name());
    Ok(())
}

fn race(options: &Options) -> Result<()> {
    let note = "Milliseconds a frame, which is the game's calls and one step, on one thread with sleep on. \
                The lead is the faster peer's mean over Carom's.";
    heading("Games", note, &["game", "engine", "mean", "99th percentile", "lead", "at the end"]);
    let runners = options.runners(NATIVE);
    for game in options.games(&Game::ALL) {
        let job = job(options, game, 1);
        let outcomes = best_rounds(options, runners, |runner| runner.run(&job))?;
        check_carom(game, &outcomes[0])?;
        let race = Race::new(game.name(), runners, &outcomes);
        for (index, (&(engine, mean), outcome)) in race.means.iter().zip(&outcomes).enumerate() {
            let Verdict { sound, words } = verdict(outcome)?;
            row(&[
                if index == 0 { format!("`{}`", game.name()) } else { String::new() },
                engine.into(),
                milliseconds(mean),
                milliseconds(percentile(&outcome.step_seconds, 0.99)),
                if index == 0 && runners.len() > 1 { format!("**{}**", ratio(race.lead())) } else { String::new() },
                if *sound { words.clone() } else { format!("**wrong:** {words}") },
            ]);
        }
    }
    Ok(())
}

fn growth(options: &Options) -> Result<()> {
    let games = options.games(&Game::SCALABLE);
    if games.is_empty() {
        return Ok(());
    }
    let note = "Carom's mean in milliseconds a frame. The larger world has ten times as many static and sleeping \
                bodies, and the same activity.";
    heading("Games in a larger world", note, &["game", "timed", "usual world", "larger world", "ratio"]);
    for &game in &games {
        growth_row(options, game, "frame", |job| Runner::Carom.run(job))?;
    }
    if games.contains(&Game::Digging) {
        growth_row(options, Game::Digging, "`snapshot_into` and `restore`", roll_back)?;
    }
    Ok(())
}

fn growth_row(options: &Options, game: Game, timed: &str, run: fn(&Job) -> Result<Outcome>) -> Result<()> {
    let outcomes = best_rounds(options, &SCALES.map(|scale| job(options, game, scale)), run)?;
    outcomes.iter().try_for_each(|outcome| check_carom(game, outcome))?;
    let [usual, larger] = [0, 1].map(|index| mean(&outcomes[index].step_seconds));
    let name = format!("`{}`", game.name());
    row(&[&name, timed, &milliseconds(usual), &milliseconds(larger), &ratio(larger / usual)]);
    Ok(())
}

/// Plays a game with a snapshot and a restore after each frame, and gives their times in place of the frames'.
fn roll_back(job: &Job) -> Result<Outcome> {
    let play = job.play.context("the job is no game")?;
    let (mut snapshot, mut times) = (Snapshot::default(), Vec::with_capacity(job.steps));
    let outcome = play.run(&mut Carom::new(job)?, job, &mut |Carom { world }| {
        // The first snapshot allocates, which a game does once.
        if times.is_empty() {
            world.snapshot_into(&mut snapshot);
        }
        let save = seconds(|| world.snapshot_into(&mut snapshot));
        // Gives the restore something to undo.
        world.step();
        times.push(save + seconds(|| world.restore(&snapshot).expect("it is this world's snapshot")));
    });
    Ok(Outcome { step_seconds: times, ..outcome })
}
