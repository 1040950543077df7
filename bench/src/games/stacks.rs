//! A warehouse of sleeping stacks. Each frame one is nudged, so a few dozen are always on their way back to sleep.

use super::Verdict;
use super::stage::{Session, Stage};

const SHELVES: usize = 50;
const STACKS_A_SHELF: usize = 60;
const CRATES_A_STACK: usize = 4;
const PITCH: f64 = 2.5;

pub fn play<S: Stage>(session: &mut Session<S>, scale: usize) -> Verdict {
    let mut stacks = Vec::new();
    for shelf in 0..SHELVES * scale {
        let (length, ground) = (STACKS_A_SHELF as f64 * PITCH, 6.0 * shelf as f64);
        session.add_block([length, 1.0], [length / 2.0, ground - 0.5]);
        for place in 0..STACKS_A_SHELF {
            stacks.push((session.add_stack((place as f64 + 0.5) * PITCH, ground, CRATES_A_STACK), ground));
        }
    }
    session.settle();
    let (mut last, mut ignored) = (None::<(&S::Handle, f64)>, 0);
    session.frames(90, |session, _| {
        // A stack that never woke would be in place at the end too, so each nudge must be seen to lift its crate.
        ignored += usize::from(last.is_some_and(|(top, height)| session.stage.position(top)[1] <= height));
        let top = &stacks[session.random.below(SHELVES * STACKS_A_SHELF)].0[CRATES_A_STACK - 1];
        last = Some((top, session.stage.position(top)[1]));
        session.stage.set_velocity(top, [session.random.uniform(-0.2, 0.2), 1.2]);
    });
    session.settle();
    let misplaced: usize = stacks.iter().map(|(stack, ground)| session.misplaced(stack, *ground)).sum();
    let words = format!("{misplaced} crates out of place, {ignored} nudges ignored");
    Verdict { sound: misplaced + ignored == 0, words }
}
