//! Figures with limits on their joints are tossed on to a floor, and the oldest vanish from under the rest.

use std::collections::VecDeque;

use super::Verdict;
use super::stage::{Session, Stage};
use crate::figure::BONES;

const FIGURES: usize = 140;
/// They are tossed from this many places in turn, one in every other frame.
const PLACES: usize = 28;
/// Radians either way.
const LIMIT: f64 = 1.0;

pub fn play<S: Stage>(session: &mut Session<S>) -> Verdict {
    session.add_block([200.0, 8.0], [0.0, -4.0]);
    let mut figures = VecDeque::new();
    let (mut checked, mut sunk) = (0, 0);
    session.frames(2 * FIGURES + 20, |session, frame| {
        if frame % 2 == 0 {
            let place = [2.4 * (frame / 2 * 11 % PLACES) as f64 - 32.0, 7.0];
            let mut limbs: Vec<S::Handle> = Vec::new();
            for bone in &BONES {
                let velocity = [session.random.uniform(-1.0, 1.0), -2.0];
                let limb = session.add(&bone.body(place, velocity));
                if let Some(parent) = bone.parent {
                    session.stage.add_hinge([&limb, &limbs[parent]], bone.anchor(place), LIMIT);
                }
                limbs.push(limb);
            }
            figures.push_back(limbs);
        }
        for limb in figures.drain(..figures.len().saturating_sub(FIGURES)).flatten() {
            checked += 1;
            sunk += usize::from(session.stage.position(&limb)[1] < 0.0);
            session.stage.remove(limb);
        }
    });
    Verdict::count(sunk, checked, "limbs in the floor")
}
