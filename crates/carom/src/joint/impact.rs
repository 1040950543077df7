//! What joints do in an impact: their rigid parts pass it on at once, unless it breaks them.
//!
//! Springs and motors exert finite forces, so in an instant they pass on nothing.

use super::link::{End, Load, Strain};
use super::part::{Coordinate, Jacobian, Law, MAX_PARTS, Motion};
use super::store::Store;
use crate::body::{Bodies, Flags};
use crate::math::Row;

/// An impact is solved with about this many rows of the nearest joints. The next step's solve tells the rest.
const MAX_ROWS: usize = 64;

/// The most joints that are looked at for one impact, slack ropes and springs included.
const MAX_VISITS: usize = 512;

/// A limit within this share of its joint's size (or of a radian) is pressed.
const CONTACT: f64 = 1e-4;

/// The same for a limit that carried a force. Within a step bodies follow parabolas, which stray from their joints.
const LOADED_CONTACT: f64 = 1e-2;

/// What a row of the present impact stands for. A row's tag is its place among these.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub strain: Strain,
    /// The push on `a`, and the twist about its anchor, from a unit impulse along the row.
    pub effect: Motion,
}

/// Appends the rows around `body` at `time` into the step, nearest first. `holds` has an item for each of `out`.
pub(super) fn rows(store: &Store, bodies: &Bodies, body: u32, time: f64, out: &mut Vec<Row>, holds: &mut Vec<Hold>) {
    let (start, mut visits) = (out.len(), 0);
    holds.truncate(start);
    // The rows found so far are the queue of a breadth-first search: two places each, for their two bodies.
    let reached = |out: &[Row], place: usize| match place.checked_sub(1) {
        None => Some(body),
        Some(place) => out.get(start + place / 2).map(|row| [row.a, row.b][place % 2]),
    };
    for place in 0.. {
        let Some(index) = reached(out, place) else { return };
        let seen = (0..place).any(|earlier| reached(out, earlier) == Some(index));
        if seen || !bodies.solid[index as usize].is(Flags::DYNAMIC) {
            continue;
        }
        for slot in store.around(bodies.id(index as usize)) {
            visits += 1;
            if out.len() - start >= MAX_ROWS || visits > MAX_VISITS {
                return;
            }
            if holds.iter().all(|hold| hold.strain.id.slot as usize != slot) {
                push_rows(store, slot, bodies, time, out, holds);
            }
        }
    }
}

fn push_rows(store: &Store, slot: usize, bodies: &Bodies, time: f64, out: &mut Vec<Row>, holds: &mut Vec<Hold>) {
    let (link, load) = (&store.links[slot], &store.loads[slot]);
    let ends = link.ends(bodies);
    let span = link.span(bodies, &ends, time);
    let strain = Strain { id: store.id(slot), anchor: bodies.path[ends[0].index].position_at(time) + span.arm_a, span };
    if link.overload(&span, load) > 1.0 {
        return;
    }
    let size = |end: &End, arm: f64| if bodies.solid[end.index].is(Flags::DYNAMIC) { end.radius + arm } else { 0.0 };
    let size = size(&ends[0], span.arm_a.length()).max(size(&ends[1], span.arm_b.length()));
    let (mut locks, mut lock_count) = ([Jacobian::default(); MAX_PARTS], 0);
    for (part, force) in link.parts().into_iter().zip(load.forces) {
        let Some(part) = part else { continue };
        let scale = if part.coordinate == Coordinate::Angle { 1.0 } else { size };
        let Some(side) = pressed_side(part.law, span.value(part.coordinate), force, scale) else { continue };
        let own = Jacobian::default().plus(span.jacobian(part.coordinate), if side < 0.0 { -1.0 } else { 1.0 });
        let Some(jacobian) = independent(own, &locks[..lock_count], bodies, &ends) else { continue };
        if side == 0.0 {
            locks[lock_count] = jacobian;
            lock_count += 1;
        }
        let Jacobian { linear, angular_a, angular_b } = jacobian;
        // A row's rate is that of its `b` relative to its `a`, the other way round from a joint's.
        let (a, b, tag) = (ends[1].index as u32, ends[0].index as u32, holds.len() as u32);
        out.push(Row { a, b, linear, angular_a: angular_b, angular_b: angular_a, one_sided: side != 0.0, tag });
        holds.push(Hold { strain, effect: Motion { linear, angular: angular_a - span.arm_a.cross(linear) } });
    }
}

/// The sign of the impulse that a part can give in an instant: zero for either, and `None` if it can give none.
fn pressed_side(law: Law, value: f64, force: f64, scale: f64) -> Option<f64> {
    let pressed = |room: f64, force: f64| room <= scale * if force > 0.0 { LOADED_CONTACT } else { CONTACT };
    match law {
        Law::Lock { .. } => Some(0.0),
        Law::Limit { min, max } => {
            let (low, high) = (pressed(value - min, force), pressed(max - value, -force));
            (low || high).then_some(f64::from(low) - f64::from(high))
        }
        _ => None,
    }
}

/// What is left of a row once the joint's `locks` hold, if anything is. The impact stage sweeps its rows one by one,
/// which is exact for rows that don't affect each other, but very slow for the x and y of a long arm.
fn independent(own: Jacobian, locks: &[Jacobian], bodies: &Bodies, ends: &[End; 2]) -> Option<Jacobian> {
    let [a, b] = ends.map(|end| &bodies.solid[end.index]);
    let coupling = |first: &Jacobian, second: &Jacobian| {
        (a.inverse_mass + b.inverse_mass) * first.linear.dot(second.linear)
            + a.inverse_inertia * first.angular_a * second.angular_a
            + b.inverse_inertia * first.angular_b * second.angular_b
    };
    let left = locks.iter().fold(own, |left, lock| left.plus(*lock, -coupling(&left, lock) / coupling(lock, lock)));
    (coupling(&left, &left) > f64::EPSILON * coupling(&own, &own)).then_some(left)
}

/// Of the joints that these forces along their rows would break, the most overloaded, with the load that it would have.
pub(super) fn weakest(store: &Store, holds: &[Hold], force: &dyn Fn(usize) -> f64) -> Option<(Strain, Load)> {
    let (mut worst, mut weakest, mut tag) = (1.0, None, 0);
    for rows in holds.chunk_by(|first, second| first.strain.id == second.strain.id) {
        let strain = rows[0].strain;
        let mut load = store.loads[strain.id.slot as usize];
        for hold in rows {
            load.jolt = load.jolt.plus(hold.effect, force(tag));
            tag += 1;
        }
        let overload = store.links[strain.id.slot as usize].overload(&strain.span, &load);
        if overload > worst {
            (worst, weakest) = (overload, Some((strain, load)));
        }
    }
    weakest
}
