//! How numbers cross the boundary. Records that mix them with handles are 64-bit words, which JavaScript views as both.

use carom::{BodyId, Event, EventType, JointId, Nearest, Vec2};

/// The word for no body or no joint.
const NONE: u64 = u64::MAX;

/// A kind's place here is its number in a record, and its bit in a set of kinds.
const KINDS: [EventType; 9] = [
    EventType::Hit,
    EventType::Begin,
    EventType::End,
    EventType::Enter,
    EventType::Leave,
    EventType::Sleep,
    EventType::Wake,
    EventType::Break,
    EventType::Force,
];

/// A number from JavaScript, where NaN means unset.
pub fn given(number: f64) -> Option<f64> {
    (!number.is_nan()).then_some(number)
}

/// A vector is read in two calls, which costs less than one that allocates.
pub fn component(vector: Vec2, second: bool) -> f64 {
    if second { vector.y } else { vector.x }
}

pub fn body(id: Option<BodyId>) -> u64 {
    id.map_or(NONE, BodyId::to_bits)
}

/// A shape's place as a number, or NaN.
pub fn shape(place: Option<u32>) -> u64 {
    place.map_or(f64::NAN, f64::from).to_bits()
}

pub fn push_vectors(words: &mut Vec<u64>, vectors: &[Vec2]) {
    for vector in vectors {
        words.extend([vector.x.to_bits(), vector.y.to_bits()]);
    }
}

/// For each event of the `kinds`: a, b, joint, kind, time, impulse, point, normal, both shapes.
pub fn events(events: &[Event], kinds: u32) -> Vec<u64> {
    let mut words = Vec::new();
    for event in events {
        let kind = KINDS.iter().position(|&kind| kind == event.event_type);
        let Some(kind) = kind.filter(|kind| kinds & 1 << kind != 0) else { continue };
        words.extend([event.a.to_bits(), body(event.b), event.joint.map_or(NONE, JointId::to_bits)]);
        words.extend([kind as f64, event.time, event.impulse].map(f64::to_bits));
        push_vectors(&mut words, &[event.point, event.normal]);
        words.extend([event.shape_a, event.shape_b].map(shape));
    }
    words
}

/// Nothing, or: body, distance, point, normal, shape.
pub fn nearest(found: Option<Nearest>) -> Vec<u64> {
    let mut words = Vec::new();
    if let Some(it) = found {
        push_place(&mut words, Some(it.body), it.distance, [it.point, it.normal], Some(it.shape));
    }
    words
}

/// A place on a surface, which a cast or a search has found.
pub fn push_place(words: &mut Vec<u64>, id: Option<BodyId>, number: f64, vectors: [Vec2; 2], place: Option<u32>) {
    words.extend([body(id), number.to_bits()]);
    push_vectors(words, &vectors);
    words.push(shape(place));
}
