//! Jets throw balls and boxes into a basin. The oldest vanish from the bottom of the pile, so nothing gets to sleep.

use std::collections::VecDeque;

use super::Verdict;
use super::stage::{Session, Stage};
use crate::scene::{Body, Shape, V};

const HALF_WIDTH: f64 = 30.0;
/// They take turns, so that each body has cleared its nozzle before the next appears.
const NOZZLES: usize = 32;
const BODIES_A_FRAME: usize = 8;
const LIFE_FRAMES: usize = 300;

pub fn play<S: Stage>(session: &mut Session<S>) -> Verdict {
    session.add_block([2.0 * HALF_WIDTH + 8.0, 4.0], [0.0, -2.0]);
    for side in [-1.0, 1.0] {
        session.add_block([4.0, 60.0], [side * (HALF_WIDTH + 2.0), 30.0]);
    }
    let shapes = [Shape::Circle { radius: 0.25 }, Shape::rectangle([0.45, 0.35])];
    let mut bodies = VecDeque::new();
    let (mut checked, mut leaked) = (0, 0);
    session.frames(LIFE_FRAMES + 30, |session, frame| {
        for number in frame * BODIES_A_FRAME..(frame + 1) * BODIES_A_FRAME {
            let nozzle = number % NOZZLES;
            let side = [-1.0, 1.0][nozzle % 2];
            let position = [side * (HALF_WIDTH - 1.0), 9.0 + 0.7 * (nozzle / 2) as f64];
            let velocity = [-side * session.random.uniform(10.0, 15.0), session.random.uniform(1.0, 2.0)];
            let shape = shapes[session.random.below(shapes.len())].clone();
            bodies.push_back(session.add(&Body { velocity, ..Body::new(shape, position) }));
        }
        for body in bodies.drain(..bodies.len().saturating_sub(BODIES_A_FRAME * LIFE_FRAMES)) {
            checked += 1;
            leaked += usize::from(!in_basin(session.stage.position(&body)));
            session.stage.remove(body);
        }
    });
    Verdict::count(leaked, checked, "left the basin")
}

fn in_basin([x, y]: V) -> bool {
    x.abs() < HALF_WIDTH && y > 0.0
}
