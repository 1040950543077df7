//! A large tile world with crates asleep on it. Each frame a tile is dug, and an older hole may be filled again.

use std::collections::VecDeque;

use super::Verdict;
use super::stage::{Session, Stage};

const COLUMNS: usize = 1200;
const DEPTH: usize = 25;
const CRATES_A_STACK: usize = 2;
/// This many holes are open before the oldest is filled.
const OPEN_HOLES: usize = 40;

struct Column<H> {
    tiles: Vec<H>,
    crates: Vec<H>,
}

pub fn play<S: Stage>(session: &mut Session<S>, scale: usize) -> Verdict {
    let column = |x: usize| Column {
        tiles: (0..DEPTH).map(|y| session.add_tile(x as f64, y as f64)).collect(),
        crates: session.add_stack(x as f64, DEPTH as f64, if x % 3 == 1 { CRATES_A_STACK } else { 0 }),
    };
    let mut columns: Vec<_> = (0..COLUMNS * scale).map(column).collect();
    let mut holes = VecDeque::new();
    session.settle();
    session.frames(90, |session, _| {
        let x = session.random.below(COLUMNS);
        let Column { tiles, crates } = &mut columns[x];
        if tiles.len() > 1 {
            session.stage.remove(tiles.pop().expect("the column has tiles"));
            // A hole that crates drop into stays open, or the new tile would bury them.
            if crates.is_empty() {
                holes.push_back(x);
            }
        }
        if holes.len() > OPEN_HOLES {
            let x = holes.pop_front().expect("there are holes");
            let tiles = &mut columns[x].tiles;
            tiles.push(session.add_tile(x as f64, tiles.len() as f64));
        }
    });
    // A crate that slept through the loss of its tile is then left hanging.
    session.settle();
    let misplaced = columns.iter().map(|column| session.misplaced(&column.crates, column.tiles.len() as f64)).sum();
    Verdict::count(misplaced, columns.iter().map(|column| column.crates.len()).sum(), "crates out of place")
}
