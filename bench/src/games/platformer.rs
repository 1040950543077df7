//! A tile level of walled yards. A walker patrols each, and feels its way with rays.

use super::Verdict;
use super::stage::{Session, Stage};
use crate::scene::{Body, Shape};

const YARDS: usize = 32;
const WIDTH: usize = 24;
const RADIUS: f64 = 0.3;
/// From a walker's centre to its feet.
const LEGS: f64 = 0.6;

struct Walker<H> {
    body: H,
    /// 1 to the right, -1 to the left.
    way: f64,
    speed: f64,
    turns: usize,
}

pub fn play<S: Stage>(session: &mut Session<S>, scale: usize) -> Verdict {
    let crates: Vec<_> = (0..YARDS * scale).flat_map(|yard| build_yard(session, (yard * WIDTH) as f64)).collect();
    let mut walkers: Vec<_> = (0..YARDS).map(|yard| Walker::new(session, (yard * WIDTH) as f64)).collect();
    session.settle();
    // Long enough for every walker to reach a wall, however short the timed part is.
    session.frames(600, |session, _| walkers.iter_mut().for_each(|walker| walker.steer(session)));
    let bodies = crates.iter().chain(walkers.iter().map(|walker| &walker.body));
    let above = bodies.filter(|body| session.stage.position(body)[1] > 0.0).count();
    let fallen = crates.len() + walkers.len() - above;
    let stuck = walkers.iter().filter(|walker| walker.turns == 0).count();
    let turns: usize = walkers.iter().map(|walker| walker.turns).sum();
    Verdict { sound: fallen + stuck == 0, words: format!("{fallen} fell through, {stuck} stuck, {turns} turns") }
}

/// Ground three tiles deep, a wall at each end, a step to jump, and a ledge out of reach. Gives the crates: one in the
/// walker's way, and three on the ledge.
fn build_yard<S: Stage>(session: &mut Session<S>, left: f64) -> Vec<S::Handle> {
    let ground = (0..WIDTH).flat_map(|x| (-3..0).map(move |y| (x, y)));
    let walls = (0..5).flat_map(|y| [(0, y), (WIDTH - 1, y)]);
    let (step, ledge) = ((9..12).map(|x| (x, 0)), (4..7).map(|x| (x, 6)));
    for (x, y) in ground.chain(walls).chain(step).chain(ledge) {
        session.add_tile(left + x as f64, y.into());
    }
    let mut crates = session.add_stack(left + 5.0, 7.0, 3);
    crates.extend(session.add_stack(left + 17.0, 0.0, 1));
    crates
}

impl<H> Walker<H> {
    fn new(session: &mut Session<impl Stage<Handle = H>>, left: f64) -> Walker<H> {
        let shape = Shape::Capsule { a: [0.0, RADIUS - LEGS], b: [0.0, LEGS - RADIUS], radius: RADIUS };
        let position = [left + session.random.uniform(2.0, 7.0), LEGS];
        let body = session.add(&Body { upright: true, ..Body::new(shape, position) });
        Walker { body, way: 1.0, speed: session.random.uniform(3.5, 5.0), turns: 0 }
    }

    /// Jumps what is at its feet, and turns back from what is well over its head.
    fn steer(&mut self, session: &mut Session<impl Stage<Handle = H>>) {
        let [x, y] = session.stage.position(&self.body);
        // The engines differ on a ray that starts inside a body. The toe is outside the capsule's round end, and yet
        // not so far forward as to be in a wall that the walker touches.
        let (toe, reach) = ([x + self.way * (RADIUS - 0.05), y - LEGS + 0.05], [self.way * 0.6, 0.0]);
        let grounded = session.sees(toe, [0.0, -0.25]);
        let blocked = session.sees(toe, reach);
        let walled = session.sees([toe[0], y + 1.5], reach);
        if walled {
            self.way = -self.way;
            self.turns += 1;
        }
        let rise = if grounded && blocked && !walled { 6.0 } else { session.stage.velocity(&self.body)[1] };
        // Pressing on against the obstacle would lose the jump to friction.
        let run = if blocked && !walled { 0.0 } else { self.way * self.speed };
        session.stage.set_velocity(&self.body, [run, rise]);
    }
}
