//! What joints do in an impact: their rigid parts pass it on at once.
//!
//! Springs and motors exert finite forces, so in an instant they pass on nothing.

use super::link::Link;
use super::part::{Law, MAX_PARTS};
use super::store::Store;
use crate::body::{Bodies, Flags};
use crate::math::Row;

/// An impact is solved with about this many rows of the nearest joints. The next step's solve tells the rest.
const MAX_ROWS: usize = 64;

/// The most joints that are looked at for one impact, slack ropes and springs included.
const MAX_VISITS: usize = 512;

/// A limit within this share of its joint's size (or of a radian) is pressed.
const CONTACT: f64 = 1e-4;

/// Appends the rows around `body` at `time` into the step, nearest first.
pub(super) fn rows(store: &Store, bodies: &Bodies, body: u32, time: f64, out: &mut Vec<Row>) {
    let (start, mut visits) = (out.len(), 0);
    // The rows found so far are the queue of a breadth-first search: two places each, for their two bodies.
    let reached = |out: &[Row], place: usize| match place.checked_sub(1) {
        None => Some(body),
        Some(place) => out.get(start + place / 2).map(|row| [row.a, row.b][place % 2]),
    };
    for place in 0.. {
        let Some(index) = reached(out, place) else { return };
        if !bodies.solid[index as usize].is(Flags::DYNAMIC)
            || (0..place).any(|earlier| reached(out, earlier) == Some(index))
        {
            continue;
        }
        for slot in store.around(bodies.id(index as usize)) {
            visits += 1;
            if out.len() - start >= MAX_ROWS || visits > MAX_VISITS {
                return;
            }
            if out.iter().all(|row| untag(row.tag).0 != slot) {
                push_rows(slot, &store.links[slot], &store.loads[slot].forces, bodies, time, out);
            }
        }
    }
}

fn push_rows(slot: usize, link: &Link, forces: &[f64; MAX_PARTS], bodies: &Bodies, time: f64, out: &mut Vec<Row>) {
    let ends = link.ends(bodies);
    let span = link.span(bodies, &ends, time);
    for (place, part) in link.parts().into_iter().enumerate() {
        let Some(part) = part else { continue };
        let jacobian = span.jacobian(part.coordinate);
        // The sign of the impulse that the part can give, or zero for either.
        let side = match part.law {
            Law::Lock { .. } => 0.0,
            Law::Limit { min, max } => {
                let size = ends[0].size(span.arm_a.length()).max(ends[1].size(span.arm_b.length()));
                let margin = CONTACT * if jacobian.linear == crate::Vec2::ZERO { 1.0 } else { size };
                let value = span.value(part.coordinate);
                // Within a step bodies follow parabolas, which may leave a pressed limit by more than the margin.
                let near = |room: f64, force: f64| room <= margin || (force > 0.0 && room <= 100.0 * margin);
                match (near(value - min, forces[place]), near(max - value, -forces[place])) {
                    (true, true) => 0.0,
                    (true, false) => 1.0,
                    (false, true) => -1.0,
                    (false, false) => continue,
                }
            }
            _ => continue,
        };
        // A row's rate is that of its `b` relative to its `a`, the other way round from a joint's.
        let sign = if side < 0.0 { -1.0 } else { 1.0 };
        out.push(Row {
            a: ends[1].index as u32,
            b: ends[0].index as u32,
            linear: jacobian.linear * sign,
            angular_a: jacobian.angular_b * sign,
            angular_b: jacobian.angular_a * sign,
            one_sided: side != 0.0,
            tag: ((slot * MAX_PARTS + place) * 2 + usize::from(side < 0.0)) as u32,
        });
    }
}

/// The joint's slot, the part's place, and the sign that turns the row's impulse into the part's.
pub(super) fn untag(tag: u32) -> (usize, usize, f64) {
    let part = tag as usize / 2;
    (part / MAX_PARTS, part % MAX_PARTS, if tag % 2 == 1 { -1.0 } else { 1.0 })
}
