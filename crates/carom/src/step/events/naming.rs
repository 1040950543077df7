//! From the step's indices to the handles that an event names.

use super::event::{Event, EventType};
use crate::body::{Bodies, BodyPair, FIRST_BODY};
use crate::math::{Sorter, then};
use crate::step::contacts::{ContactPair, Hit};
use crate::{BodyId, Vec2};

pub(super) fn pair_event(kind: EventType, time: f64, (a, b): BodyPair, point: Vec2) -> Event {
    Event::new(kind, time, a, Some(b).filter(|b| b.slot as usize >= FIRST_BODY), point)
}

/// A contact pair's bodies in the order that events give them, and the sign that turns its normal to match.
pub(super) fn body_pair(bodies: &Bodies, pair: &ContactPair) -> (BodyPair, f64) {
    let (a, b) = pair.bodies();
    let swapped = b >= FIRST_BODY && bodies.rank[b] < bodies.rank[a];
    if swapped { ((bodies.id(b), bodies.id(a)), -1.0) } else { ((bodies.id(a), bodies.id(b)), 1.0) }
}

/// `start` is the world's time when the step began.
pub(crate) fn hit_event(bodies: &Bodies, hit: &Hit, start: f64) -> Event {
    let (ids, sign) = body_pair(bodies, &hit.pair);
    Event {
        normal: hit.normal * sign + Vec2::ZERO,
        impulse: hit.impulse,
        ..pair_event(EventType::Hit, start + hit.time, ids, hit.point)
    }
}

/// Puts events in the [order of](order_of) their bodies. Those that have the same keep theirs.
pub(super) fn sort_by_bodies(bodies: &Bodies, events: &mut [Event], sorter: &mut Sorter) {
    sorter.sort(events, |event| order_of(bodies, event));
}

/// What events of one type and instant are put in order by: the ranks of their bodies, with the removed last.
#[inline(never)]
fn order_of(bodies: &Bodies, event: &Event) -> u128 {
    let rank = |id: BodyId| bodies.index(id).map_or(u32::MAX, |index| bodies.rank[index]);
    let both = |of: &dyn Fn(BodyId) -> u32| u64::from(of(event.a)) << 32 | u64::from(event.b.map_or(0, of));
    then(both(&rank), both(&|id| id.slot))
}
