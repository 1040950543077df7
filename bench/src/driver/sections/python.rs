//! The Python package beside pymunk, and its landers beside Gymnasium's.

use anyhow::Result;
use carom_bench::random::Random;
use carom_bench::scene::{Body, DOWN, Scene, Shape, polar};
use carom_bench::{Job, Outcome};

use super::speed::best_rounds;
use crate::Options;
use crate::quality::Quality;
use crate::runner::python;
use crate::table::{figure, heading, mean, milliseconds, ratio, row};
use crate::workloads::{Scatter, WORKLOADS};

const LANDERS: usize = 1024;
/// Long enough for most landers to crash and start again.
const LANDER_STEPS: usize = 300;
const MIXED_STEPS: usize = 600;

/// Balls, boxes, capsules and pentagons that are thrown into a room, and settle into a pile.
fn mixed(random: &mut Random) -> Scene {
    let pentagon = (0..5).map(|corner| polar(0.5, std::f64::consts::TAU * f64::from(corner) / 5.0)).collect();
    let shapes = [
        Shape::Circle { radius: 0.45 },
        Shape::rectangle([0.9, 0.7]),
        Shape::Capsule { a: [-0.25, 0.0], b: [0.25, 0.0], radius: 0.3 },
        Shape::Polygon { points: pentagon },
    ];
    let spots = Scatter { radii: [0.6; 2], speed: 2.0, ..Scatter::grid(12, 1.5) }.balls(random, 100);
    let body = |(spot, shape): (Body, &Shape)| Body { shapes: vec![shape.clone()], ..spot };
    let bodies = spots.into_iter().zip(shapes.iter().cycle()).map(body).collect();
    Scene { bodies, room: Some([18.0, 20.0]), gravity: DOWN, restitution: 0.2, friction: 0.5, ..Scene::default() }
}

/// Carom's lead over the second outcome, for its own row.
fn lead(outcomes: &[Outcome], index: usize) -> String {
    match (index, outcomes) {
        (0, [ours, theirs]) => format!("**{}**", ratio(mean(&theirs.step_seconds) / mean(&ours.step_seconds))),
        _ => String::new(),
    }
}

pub fn run(options: &Options) -> Result<()> {
    let entrants = if options.no_peers { 1 } else { 2 };
    let note = "Milliseconds for one step on one thread, and a read of every position.";
    heading("Speed in Python", note, &["workload", "read as", "engine", "mean", "lead", "at the end"]);
    let crowds = WORKLOADS.iter().filter(|workload| ["pit-10k", "gas-10k"].contains(&workload.name));
    let crowds = crowds.map(|workload| (workload.name, "arrays", options.workload_job(workload), &workload.quality));
    let few = ("mixed-100", "properties", options.job(mixed(&mut options.random()), MIXED_STEPS), &Quality::Depth);
    for (name, reading, job, quality) in crowds.chain([few]) {
        let mut walled = job.clone();
        walled.scene.build_walls();
        let engines = &[("Carom", "carom", &job), ("pymunk", "pymunk", &walled)][..entrants];
        let outcomes = best_rounds(options, engines, |(_, module, job)| python("run.py", &[module, reading], job))?;
        for (index, ((label, ..), outcome)) in engines.iter().zip(&outcomes).enumerate() {
            let [name, reading] = if index == 0 { [format!("`{name}`"), reading.into()] } else { Default::default() };
            let (time, end) = (mean(&outcome.step_seconds), quality.describe(&job.scene, &outcome.frames[0]));
            row(&[name, reading, label.to_string(), milliseconds(time), lead(&outcomes, index), end]);
        }
    }

    let note = format!("{LANDERS} landers on one core, with random actions. Resets count.");
    heading("Landers", &note, &["environment", "steps a second", "lead"]);
    let job: Job = options.job(Scene::default(), LANDER_STEPS);
    let engines = &[("`carom/Lander-v0`", "carom"), ("`LunarLander-v3`", "gymnasium")][..entrants];
    let outcomes =
        best_rounds(options, engines, |(_, name)| python("landers.py", &[name, &LANDERS.to_string()], &job))?;
    for (index, ((label, _), outcome)) in engines.iter().zip(&outcomes).enumerate() {
        row(&[label.to_string(), figure(LANDERS as f64 / mean(&outcome.step_seconds)), lead(&outcomes, index)]);
    }
    Ok(())
}
