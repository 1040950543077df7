//! How Carom's step and memory grow with the world, and what the parts that don't move cost.

use anyhow::{Result, ensure};
use carom_bench::random::Random;
use carom_bench::scene::{Body, DOWN, Kind, Scene, Shape};
use carom_bench::{Engine, Job, measure};

use crate::Options;
use crate::engine::{Carom, HEAP};
use crate::table::{error, heading, mean, milliseconds, percentile, ratio, row};
use crate::workloads::{Scatter, gas, pit};

pub fn run(options: &Options) -> Result<()> {
    let large = options.balls as usize;
    crowds(options, large)?;
    heading(
        "Bodies at rest",
        "Carom's mean step in milliseconds.",
        &["world", "step", "compared with", "step", "ratio"],
    );
    sleepers(options, large / 10)?;
    level(options, large / 10)
}

fn crowds(options: &Options, large: usize) -> Result<()> {
    let note = "Carom's step in milliseconds. Growth is the mean step over that of a tenth as many balls. \
                Memory is the world's share of the heap at the end.";
    heading("Scaling", note, &["world", "balls", "mean", "99th percentile", "slowest", "growth", "bytes a ball"]);
    for (name, build, steps) in [("pit", pit as fn(&mut Random, usize) -> Scene, 240), ("gas", gas, 120)] {
        let run = |count: usize| -> Result<(Vec<f64>, usize)> {
            let job = options.job(build(&mut options.random(), count), steps);
            let before = HEAP.current_usage();
            let mut engine = Carom::new(&job)?;
            let times = measure(&mut engine, &job).step_seconds;
            Ok((times, HEAP.current_usage().saturating_sub(before)))
        };
        let ((smaller, _), (times, bytes)) = (run(large / 10)?, run(large)?);
        row(&[
            name.into(),
            large.to_string(),
            milliseconds(mean(&times)),
            milliseconds(percentile(&times, 0.99)),
            milliseconds(percentile(&times, 1.0)),
            ratio(mean(&times) / mean(&smaller)),
            (bytes / large).to_string(),
        ]);
    }
    Ok(())
}

/// The mean step of a further run of `job`.
fn mean_step(engine: &mut Carom, job: &Job) -> f64 {
    mean(&measure(engine, job).step_seconds)
}

/// Stacks of five balls, asleep and then kept awake.
fn sleepers(options: &Options, count: usize) -> Result<()> {
    const LONGEST_WAIT: usize = 1200;
    let ball = |index| Body::ball(0.5, [1.0 + 1.5 * (index / 5) as f64, 0.5 + (index % 5) as f64], [0.0; 2]);
    let (bodies, room) = ((0..count).map(ball).collect(), Some([2.0 + 0.3 * count as f64, 10.0]));
    let job = options.job(Scene { bodies, room, gravity: DOWN, friction: 0.5, sleep: true, ..Scene::default() }, 120);
    let mut engine = Carom::new(&job)?;
    let settled = (0..LONGEST_WAIT).any(|_| {
        engine.step();
        engine.world.stats().awake == 0
    });
    ensure!(settled, "the stacks are still awake after {LONGEST_WAIT} steps");
    // The first step or two after a change tidy up, which is no part of the steady cost.
    let settle = |engine: &mut Carom| (0..2).for_each(|_| engine.step());
    settle(&mut engine);
    let asleep = mean_step(&mut engine, &job);
    engine.world.set_sleep(false);
    settle(&mut engine);
    ensure!(engine.world.stats().awake == count, "turning sleep off woke only some of the balls");
    let awake = mean_step(&mut engine, &job);
    let world = format!("{count} balls asleep");
    row(&[&world, &milliseconds(asleep), "awake", &milliseconds(awake), &error(asleep / awake)]);
    Ok(())
}

/// 1,000 balls in a valley of 200 segments, alone and as the start of a long range of hills.
fn level(options: &Options, segments: usize) -> Result<()> {
    const VALLEY: usize = 200;
    let point = |i: usize| [0.5 * i as f64, 15.0 * (std::f64::consts::TAU * i as f64 / VALLEY as f64).cos()];
    let step_with = |segments: usize| -> Result<f64> {
        let mut bodies = Scatter { origin: [24.0, 2.0], ..Scatter::grid(40, 1.3) }.balls(&mut options.random(), 1000);
        let segment =
            |i| Body { kind: Kind::Static, ..Body::new(Shape::Segment { a: point(i), b: point(i + 1) }, [0.0; 2]) };
        bodies.extend((0..segments).map(segment));
        let job = options.job(Scene { bodies, gravity: DOWN, friction: 0.3, ..Scene::default() }, 600);
        let mut engine = Carom::new(&job)?;
        // The first step indexes the level, which is part of loading it.
        engine.step();
        Ok(mean_step(&mut engine, &job))
    };
    let segments = segments.max(VALLEY);
    let (long, short) = (step_with(segments)?, step_with(VALLEY)?);
    let world = format!("1000 balls in a level of {segments} static segments");
    row(&[
        &world,
        &milliseconds(long),
        &format!("only the {VALLEY} near them"),
        &milliseconds(short),
        &ratio(long / short),
    ]);
    Ok(())
}
