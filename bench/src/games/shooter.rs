//! A walled arena seen from above. Soldiers roam among pillars, look ahead with rays, and fire short-lived bullets.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use super::Verdict;
use super::stage::{Session, Stage};
use crate::scene::{Body, V};

/// The arena is this many cells across, with a pillar and three soldiers in each.
const CELLS: usize = 16;
const CELL: f64 = 8.0;
const SIDE: f64 = CELLS as f64 * CELL;
/// Thinner than a bullet's travel in a step, so that only continuous collision keeps it in.
const WALL: f64 = 0.8;
const RADIUS: f64 = 0.4;
const FRAMES_A_LOOK: usize = 6;
const SHOTS_A_FRAME: usize = 6;
const BULLET_FRAMES: usize = 40;

struct Soldier<H> {
    body: H,
    /// A unit vector.
    facing: V,
}

pub fn play<S: Stage>(session: &mut Session<S>) -> Verdict {
    let mut soldiers = build_arena(session);
    let mut bullets = VecDeque::new();
    let (mut looks, mut blocked, mut escaped) = (0, 0, 0);
    session.frames(60, |session, frame| {
        for soldier in soldiers.iter_mut().skip(frame % FRAMES_A_LOOK).step_by(FRAMES_A_LOOK) {
            let eye = ahead(session.stage.position(&soldier.body), soldier.facing, RADIUS + 0.02);
            let hit = session.stage.cast_ray(eye, soldier.facing.map(|part| 15.0 * part));
            looks += 1;
            blocked += usize::from(hit.is_some());
            if hit.is_some_and(|fraction| fraction < 0.1) {
                soldier.facing = [-soldier.facing[1], soldier.facing[0]];
            }
        }
        for soldier in &soldiers {
            session.stage.set_velocity(&soldier.body, soldier.facing.map(|part| 3.0 * part));
        }
        for _ in 0..SHOTS_A_FRAME {
            let Soldier { body, facing } = &soldiers[session.random.below(soldiers.len())];
            let muzzle = ahead(session.stage.position(body), *facing, RADIUS + 0.1);
            let bullet = Body { bullet: true, ..Body::ball(0.08, muzzle, facing.map(|part| 70.0 * part)) };
            bullets.push_back(session.add(&bullet));
        }
        for bullet in bullets.drain(..bullets.len().saturating_sub(SHOTS_A_FRAME * BULLET_FRAMES)) {
            escaped += usize::from(outside(session.stage.position(&bullet)));
            session.stage.remove(bullet);
        }
    });
    escaped += soldiers.iter().filter(|soldier| outside(session.stage.position(&soldier.body))).count();
    let share = 100 * blocked / looks;
    let words = format!("{escaped} left the arena, {share}% of looks blocked");
    Verdict { sound: escaped == 0 && (50..95).contains(&share), words }
}

fn build_arena<S: Stage>(session: &mut Session<S>) -> Vec<Soldier<S::Handle>> {
    for edge in [-WALL / 2.0, SIDE + WALL / 2.0] {
        session.add_block([SIDE + 2.0 * WALL, WALL], [SIDE / 2.0, edge]);
        session.add_block([WALL, SIDE], [edge, SIDE / 2.0]);
    }
    let mut soldiers = Vec::new();
    for cell in 0..CELLS * CELLS {
        let [x, y] = [cell % CELLS, cell / CELLS].map(|index| (index as f64 + 0.5) * CELL);
        session.add_block([2.0; 2], [x, y]);
        for position in [[x - 2.5, y - 2.5], [x + 2.5, y - 2.5], [x, y + 2.5]] {
            let body = session.add(&Body { upright: true, ..Body::ball(RADIUS, position, [0.0; 2]) });
            let (sin, cos) = session.random.uniform(0.0, TAU).sin_cos();
            soldiers.push(Soldier { body, facing: [cos, sin] });
        }
    }
    soldiers
}

fn ahead(point: V, facing: V, distance: f64) -> V {
    [0, 1].map(|axis| point[axis] + distance * facing[axis])
}

fn outside(point: V) -> bool {
    !point.iter().all(|part| (-WALL..=SIDE + WALL).contains(part))
}
