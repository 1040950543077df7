//! What the benchmark's driver and each engine's runner share: the job, the outcome, and the loop that is timed.
//!
//! The peers need other compiler flags than Carom, so each is a program of its own that reads a [`Job`] as JSON on
//! standard input and prints an [`Outcome`]. `web/run.mjs` and `python/run.py` do the same in Node and Python.

pub mod figure;
pub mod games;
pub mod random;
pub mod scene;

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use games::{Play, Stage, Verdict};
use scene::{Scene, V};
use serde::{Deserialize, Serialize};

/// The length of every step, in seconds.
pub const DT: f64 = 1.0 / 60.0;

/// Steps a scene, then casts rays and takes snapshots in it if asked.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub scene: Scene,
    pub steps: usize,
    pub threads: usize,
    /// Whether to keep the state after every step, and not just the last.
    pub every_frame: bool,
    /// Turns on a peer's accuracy options. They don't always help, so a peer gets the better of both results.
    pub tuned: bool,
    /// An origin and a translation each.
    pub rays: Vec<[V; 2]>,
    pub snapshots: bool,
    /// A game to play in the scene instead, for `steps` timed frames.
    pub play: Option<Play>,
}

impl Job {
    pub fn new(scene: Scene, steps: usize) -> Job {
        Job {
            scene,
            steps,
            threads: 1,
            every_frame: false,
            tuned: false,
            rays: Vec::new(),
            snapshots: false,
            play: None,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct State {
    pub position: V,
    pub angle: f64,
    pub velocity: V,
    pub spin: f64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// The wall time of each step, or of each whole frame of a game.
    pub step_seconds: Vec<f64>,
    /// The bodies in the scene's order. The last frame is the end of the run.
    pub frames: Vec<Vec<State>>,
    /// The wall time of all rays, and how far along each one its first hit was.
    pub ray_seconds: f64,
    pub ray_fractions: Vec<Option<f64>>,
    pub snapshot: Option<SnapshotCost>,
    pub verdict: Option<Verdict>,
}

#[derive(Serialize, Deserialize)]
pub struct SnapshotCost {
    pub save_seconds: f64,
    pub restore_seconds: f64,
    pub bytes: usize,
}

pub trait Engine {
    fn step(&mut self);
    fn states(&self) -> Vec<State>;
    /// The fraction of `translation` at which the ray first hits something.
    fn cast_ray(&self, origin: V, translation: V) -> Option<f64>;
    fn snapshot_cost(&mut self) -> Option<SnapshotCost> {
        None
    }
}

/// Does `job` on an engine that holds its scene.
pub fn measure(engine: &mut impl Stage, job: &Job) -> Outcome {
    if let Some(play) = job.play {
        return play.run(engine, job, &mut |_| ());
    }
    let mut outcome = Outcome { step_seconds: Vec::with_capacity(job.steps), ..Outcome::default() };
    for step in 1..=job.steps {
        outcome.step_seconds.push(seconds(|| engine.step()));
        if job.every_frame || step == job.steps {
            outcome.frames.push(engine.states());
        }
    }
    outcome.ray_seconds = best_seconds(|| {
        outcome.ray_fractions.clear();
        outcome
            .ray_fractions
            .extend(job.rays.iter().map(|&[origin, translation]| engine.cast_ray(origin, translation)));
    });
    if job.snapshots {
        outcome.snapshot = engine.snapshot_cost();
    }
    outcome
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The shortest of five runs of `work`, so that buffers and caches are warm.
pub fn best_seconds(mut work: impl FnMut()) -> f64 {
    (0..5).map(|_| seconds(&mut work)).fold(f64::INFINITY, f64::min)
}

/// The whole of a peer's program: a job in, an outcome out.
pub fn serve(run: impl FnOnce(&Job) -> Outcome) -> io::Result<()> {
    let job = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let mut out = BufWriter::new(io::stdout());
    serde_json::to_writer(&mut out, &run(&job))?;
    out.flush()
}
