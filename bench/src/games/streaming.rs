//! An endless level. Chunks of tiles and crates are loaded ahead of the player and dropped behind.

use std::collections::VecDeque;

use super::Verdict;
use super::stage::{Session, Stage};

const LOADED: usize = 36;
const WIDTH: usize = 32;
const DEPTH: usize = 8;
const STACKS: usize = 4;
const CRATES_A_STACK: usize = 3;
const FRAMES_A_CHUNK: usize = 12;
/// The run is about centred on the origin, where the peers' 32-bit coordinates are finest.
const START: f64 = -1600.0;

struct Chunk<H> {
    tiles: Vec<H>,
    stacks: Vec<Vec<H>>,
}

pub fn play<S: Stage>(session: &mut Session<S>) -> Verdict {
    let mut chunks: VecDeque<_> = (0..LOADED).map(|number| load(session, number)).collect();
    session.settle();
    session.frames(60, |session, frame| {
        if frame % FRAMES_A_CHUNK == 0 {
            let Chunk { tiles, stacks } = chunks.pop_front().expect("some chunks are loaded");
            stacks.into_iter().flatten().chain(tiles).for_each(|body| session.stage.remove(body));
            chunks.push_back(load(session, LOADED + frame / FRAMES_A_CHUNK));
        }
    });
    session.settle();
    let stacks = chunks.iter().flat_map(|chunk| &chunk.stacks);
    let misplaced = stacks.map(|stack| session.misplaced(stack, DEPTH as f64)).sum();
    Verdict::count(misplaced, LOADED * STACKS * CRATES_A_STACK, "crates out of place")
}

fn load<S: Stage>(session: &mut Session<S>, number: usize) -> Chunk<S::Handle> {
    let left = START + (number * WIDTH) as f64;
    let tiles = (0..WIDTH * DEPTH).map(|i| session.add_tile(left + (i / DEPTH) as f64, (i % DEPTH) as f64)).collect();
    let stack = |i: usize| {
        let x = left + (i * WIDTH / STACKS) as f64 + session.random.uniform(1.0, 6.0);
        // A little above the ground, so that a crate that never moves is out of place.
        session.add_stack(x, DEPTH as f64 + 0.2, CRATES_A_STACK)
    };
    Chunk { tiles, stacks: (0..STACKS).map(stack).collect() }
}
