//! Turns what a step did into events. Nothing here changes the physics.

mod sensor;
mod touch;

use crate::body::{Bodies, FIRST_BODY};
use crate::impact::Hit;
use crate::link::Link;
use crate::{BodyId, Event, EventType, Vec2};
pub(crate) use sensor::{SensorScratch, sense};
pub(crate) use touch::{TouchScratch, feel};

/// Two bodies, of which the second may be a wall. Kept in sorted lists from step to step.
pub(crate) type Couple = (BodyId, BodyId);

fn event(kind: EventType, time: f64, (a, b): Couple, point: Vec2) -> Event {
    Event::new(kind, time, a, Some(b).filter(|b| b.slot as usize >= FIRST_BODY), point)
}

/// A link's bodies in the order that events give them, and the sign that turns its normal to match.
fn couple(bodies: &Bodies, link: &Link) -> (Couple, f64) {
    let (a, b) = link.bodies();
    let swapped = b >= FIRST_BODY && bodies.record(b).rank < bodies.record(a).rank;
    if swapped { ((bodies.id(b), bodies.id(a)), -1.0) } else { ((bodies.id(a), bodies.id(b)), 1.0) }
}

/// `start` is the world's time when the step began.
pub(crate) fn hit_event(bodies: &Bodies, hit: &Hit, start: f64) -> Event {
    let (couple, sign) = couple(bodies, &hit.link);
    Event {
        normal: hit.normal * sign + Vec2::ZERO,
        impulse: hit.impulse,
        ..event(EventType::Hit, start + hit.time, couple, hit.point)
    }
}
