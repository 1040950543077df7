//! What a game asks of an engine, and the loop that times its frames.

use crate::random::Random;
use crate::scene::{Body, Kind, Shape, V};
use crate::{Engine, Job, seconds};

/// The side of a crate. A tile's is 1, so a crate fits down a shaft one tile wide.
pub const CRATE: f64 = 0.75;

/// An engine whose world can be changed between steps.
pub trait Stage: Engine {
    /// Games can't copy one, so none outlives its body.
    type Handle;

    /// Adds a body with the job's material and settings.
    fn add(&mut self, body: &Body, job: &Job) -> Self::Handle;
    /// Joins two bodies that have yet to turn, at a point of the world. They may turn `limit` either way.
    fn add_hinge(&mut self, bodies: [&Self::Handle; 2], anchor: V, limit: f64);
    /// Takes its hinges with it.
    fn remove(&mut self, body: Self::Handle);
    fn position(&self, body: &Self::Handle) -> V;
    fn velocity(&self, body: &Self::Handle) -> V;
    /// Wakes the body too.
    fn set_velocity(&mut self, body: &Self::Handle, velocity: V);
}

/// One run of a game on one engine.
pub struct Session<'a, S> {
    pub stage: &'a mut S,
    pub random: Random,
    pub frame_seconds: Vec<f64>,
    job: &'a Job,
    after_frame: &'a mut dyn FnMut(&mut S),
}

impl<'a, S: Stage> Session<'a, S> {
    pub fn new(stage: &'a mut S, job: &'a Job, seed: u32, after_frame: &'a mut dyn FnMut(&mut S)) -> Self {
        Session { stage, random: Random::new(seed), frame_seconds: Vec::with_capacity(job.steps), job, after_frame }
    }

    pub fn add(&mut self, body: &Body) -> S::Handle {
        self.stage.add(body, self.job)
    }

    pub fn add_block(&mut self, size: V, position: V) -> S::Handle {
        self.add(&Body { kind: Kind::Static, ..Body::new(Shape::rectangle(size), position) })
    }

    /// A static square that is centred on `x` and has its lower side at `y`.
    pub fn add_tile(&mut self, x: f64, y: f64) -> S::Handle {
        self.add_block([1.0; 2], [x, y + 0.5])
    }

    /// `count` crates, from the ground up.
    pub fn add_stack(&mut self, x: f64, ground: f64, count: usize) -> Vec<S::Handle> {
        let body = |level| Body::new(Shape::rectangle([CRATE; 2]), [x, crate_height(ground, level)]);
        (0..count).map(|level| self.add(&body(level))).collect()
    }

    /// How many crates of a stack hang above their place, or have sunk or fallen from it.
    pub fn misplaced(&self, stack: &[S::Handle], ground: f64) -> usize {
        let in_place = |level: usize| (self.stage.position(&stack[level])[1] - crate_height(ground, level)).abs() < 0.1;
        (0..stack.len()).filter(|&level| !in_place(level)).count()
    }

    pub fn sees(&self, origin: V, translation: V) -> bool {
        self.stage.cast_ray(origin, translation).is_some()
    }

    /// Two seconds off the clock with nobody playing, for whatever is loose to land and fall asleep.
    pub fn settle(&mut self) {
        (0..120).for_each(|_| self.stage.step());
    }

    /// Plays `warm_up` frames to get the game into its stride, then the timed ones. A frame is `calls` and one step.
    pub fn frames(&mut self, warm_up: usize, mut calls: impl FnMut(&mut Self, usize)) {
        for frame in 0..warm_up + self.job.steps {
            let time = seconds(|| {
                calls(self, frame);
                self.stage.step();
            });
            if frame >= warm_up {
                self.frame_seconds.push(time);
                (self.after_frame)(self.stage);
            }
        }
    }
}

fn crate_height(ground: f64, level: usize) -> f64 {
    ground + (level as f64 + 0.5) * CRATE
}
