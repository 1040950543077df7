//! A crowd seen from above. Every member is steered each frame towards a flag that moves, and they jam around it.

use super::Verdict;
use super::stage::{Session, Stage};
use crate::DT;
use crate::scene::{Body, V};

const COLUMNS: usize = 50;
const ROWS: usize = 40;
const RADIUS: f64 = 0.4;
const SPEED: f64 = 2.5;
/// The share of the way to the wanted velocity that a member goes in a frame.
const AGILITY: f64 = 0.15;

pub fn play<S: Stage>(session: &mut Session<S>) -> Verdict {
    let member = |i: usize| {
        let position = [i % COLUMNS, i / COLUMNS].map(|cell| cell as f64 + session.random.uniform(-0.08, 0.08));
        session.add(&Body { upright: true, ..Body::ball(RADIUS, position, [0.0; 2]) })
    };
    let members: Vec<_> = (0..COLUMNS * ROWS).map(member).collect();
    let mut flag = [COLUMNS as f64 / 2.0, ROWS as f64 / 2.0];
    session.frames(180, |session, _| {
        flag[0] += DT;
        for member in &members {
            let (position, velocity) = (session.stage.position(member), session.stage.velocity(member));
            let pull = SPEED / distance(position, flag).max(1.0);
            let steer =
                |axis: usize| velocity[axis] + AGILITY * (pull * (flag[axis] - position[axis]) - velocity[axis]);
            session.stage.set_velocity(member, [steer(0), steer(1)]);
        }
    });
    let places: Vec<V> = members.iter().map(|member| session.stage.position(member)).collect();
    let mean = |of: &dyn Fn(usize) -> f64| (0..places.len()).map(of).sum::<f64>() / places.len() as f64;
    let overlap = mean(&|i| deepest_overlap(&places, i));
    // A packed disc of them has a mean distance of 12.5 m from its centre, and they start at 17 m.
    let spread = mean(&|i| distance(places[i], flag));
    let words = format!("mean overlap {:.1}% of a radius, {spread:.1} m from the flag", 100.0 * overlap);
    Verdict { sound: overlap < 0.5 && spread < 16.0, words }
}

fn distance(a: V, b: V) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// As a share of the radius.
fn deepest_overlap(places: &[V], member: usize) -> f64 {
    let others = places[..member].iter().chain(&places[member + 1..]);
    others.map(|&other| 2.0 - distance(places[member], other) / RADIUS).fold(0.0, f64::max)
}
