//! Worlds that a game changes while they run. Each is written once, against [`Stage`], and played on every engine.

mod crowd;
mod digging;
mod fountain;
mod platformer;
mod ragdolls;
mod shooter;
mod stacks;
mod stage;
mod streaming;

use serde::{Deserialize, Serialize};
use stage::Session;
pub use stage::Stage;

use crate::scene::{DOWN, Scene};
use crate::{Job, Outcome};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Game {
    Platformer,
    Digging,
    Streaming,
    Stacks,
    Crowd,
    Shooter,
    Fountain,
    Ragdolls,
}

/// The part of a job that says what to play.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Play {
    pub game: Game,
    /// Multiplies the static and sleeping bodies of the games in [`Game::SCALABLE`]. What happens stays the same.
    pub scale: usize,
    pub seed: u32,
}

/// How a game ended. A fast wrong answer is no win, so this is printed beside each time.
#[derive(Serialize, Deserialize)]
pub struct Verdict {
    pub sound: bool,
    pub words: String,
}

impl Game {
    pub const ALL: [Game; 8] = [
        Game::Platformer,
        Game::Digging,
        Game::Streaming,
        Game::Stacks,
        Game::Crowd,
        Game::Shooter,
        Game::Fountain,
        Game::Ragdolls,
    ];
    pub const SCALABLE: [Game; 3] = [Game::Platformer, Game::Digging, Game::Stacks];

    pub fn name(self) -> &'static str {
        match self {
            Game::Platformer => "platformer",
            Game::Digging => "digging",
            Game::Streaming => "streaming",
            Game::Stacks => "stacks",
            Game::Crowd => "crowd",
            Game::Shooter => "shooter",
            Game::Fountain => "fountain",
            Game::Ragdolls => "ragdolls",
        }
    }

    /// How many frames are timed. The cheap games get more, so that one interruption doesn't decide a mean.
    pub fn frames(self) -> usize {
        match self {
            Game::Platformer => 2400,
            Game::Digging | Game::Streaming | Game::Stacks | Game::Shooter | Game::Ragdolls => 720,
            Game::Crowd | Game::Fountain => 360,
        }
    }

    /// The empty world that the game begins with.
    pub fn scene(self) -> Scene {
        let from_above = matches!(self, Game::Crowd | Game::Shooter);
        let (gravity, friction) = if from_above { ([0.0; 2], 0.0) } else { (DOWN, 0.5) };
        Scene { gravity, friction, sleep: true, ..Scene::default() }
    }
}

impl Play {
    /// Plays on a stage that holds the job's scene. `after_frame` follows each timed frame, off the clock.
    pub fn run<S: Stage>(self, stage: &mut S, job: &Job, after_frame: &mut dyn FnMut(&mut S)) -> Outcome {
        let mut session = Session::new(stage, job, self.seed, after_frame);
        let verdict = match self.game {
            Game::Platformer => platformer::play(&mut session, self.scale),
            Game::Digging => digging::play(&mut session, self.scale),
            Game::Streaming => streaming::play(&mut session),
            Game::Stacks => stacks::play(&mut session, self.scale),
            Game::Crowd => crowd::play(&mut session),
            Game::Shooter => shooter::play(&mut session),
            Game::Fountain => fountain::play(&mut session),
            Game::Ragdolls => ragdolls::play(&mut session),
        };
        Outcome { step_seconds: session.frame_seconds, verdict: Some(verdict), ..Outcome::default() }
    }
}

impl Verdict {
    /// Sound if none of the `total` things that were checked is at fault.
    fn count(faults: usize, total: usize, fault: &str) -> Verdict {
        Verdict { sound: faults == 0, words: format!("{faults} of {total} {fault}") }
    }
}
