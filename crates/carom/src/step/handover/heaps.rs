//! Heaps, in which hits with next to no bounce belong to the solver.
//!
//! A hit in a heap sets off thousands more, each weaker than the last, and they end where one solve would have: with
//! nothing closing. No eye can follow them. So there a dull pair is never an impact. It is given a row *before* it touches,
//! which lets it close its gap and no more. That is a [speculative](super::speculative) contact.
//!
//! A heap is [`HEAP_BODIES`](crate::tolerance::HEAP_BODIES) or more that touch, all but touch, or are joined, as the
//! [`census`](super::census) finds. A body joins it by getting a contact with it, and leaves it once it is alone.
//!
//! A ragdoll is a heap by itself, since its limbs pass every hit to and fro. Anything else with joints is a *machine*: a
//! pendulum, a cart, a welded frame. Its hits can be seen, so it is part of a heap only for as long as it is in one.
//!
//! A soft body's skin is a heap too, and the solver takes *every* hit on it. Only the solver knows its pressure: an impact would
//! drive a bead in for the rest of the step with nothing to resist, and squeeze the gas for free. Its bounce is its own springiness.

use crate::body::{Activity, Bodies, Flags, Material};
use crate::step::contacts::{ContactPair, relative_speed};
use crate::tolerance::{DULL, HEAP_LANDING_TRAVEL};

/// Whether a pair of this material bounces too little to be seen in a heap.
#[inline]
fn is_dull(Material { restitution, bumper, .. }: Material) -> bool {
    restitution <= DULL && bumper == 0.0
}

/// Whether `a` is in a heap, and `b` is too or can't be pushed.
#[inline(always)]
fn are_heaped(bodies: &Bodies, a: u32, b: u32) -> bool {
    let other = &bodies.properties[b as usize];
    bodies.properties[a as usize].is(Flags::HEAPED) & (other.is(Flags::HEAPED) | !other.is(Flags::DYNAMIC))
}

/// Whether a skin cushions the pair's hits. A bumper still kicks it.
#[inline]
fn is_cushioned(bodies: &Bodies, pair: &ContactPair) -> bool {
    let both = bodies.properties[pair.a as usize].flags | bodies.properties[pair.b as usize].flags;
    both.any(Flags::SKIN) && both.any(Flags::HEAPED) && pair.material(bodies).bumper == 0.0
}

/// Whether a pair is dull, and within a heap or between that and what holds it. Or else it is a hit on a skin.
#[inline]
pub(crate) fn is_within_heap(bodies: &Bodies, pair: &ContactPair) -> bool {
    are_heaped(bodies, pair.a, pair.b) && is_dull(pair.material(bodies)) || is_cushioned(bodies, pair)
}

/// Whether every contact pair of two bodies is sure to be [within a heap](is_within_heap).
#[inline(always)]
pub(crate) fn is_all_within_heap(bodies: &Bodies, a: u32, b: u32) -> bool {
    are_heaped(bodies, a, b) & bodies.properties[a as usize].is_dull() & bodies.properties[b as usize].is_dull()
}

/// Whether the solver takes all of a pair's hits: the pair is [within a heap](is_within_heap), or is a dull body's gentle
/// landing on one.
#[inline]
pub(crate) fn is_speculative(bodies: &Bodies, pair: &ContactPair, dt: f64) -> bool {
    let (a, b) = (&bodies.properties[pair.a as usize], &bodies.properties[pair.b as usize]);
    (a.flags | b.flags).any(Flags::HEAPED) && {
        let material = pair.material(bodies);
        // What is lighter than `restitution` times what it hits comes back, for all to see.
        let (lander, heaped) = if a.is(Flags::HEAPED) { (b, a) } else { (a, b) };
        let lands = || {
            material.restitution * lander.inverse_mass <= heaped.inverse_mass
                && relative_speed(bodies, pair.a, pair.b, 0.0) * dt < HEAP_LANDING_TRAVEL * pair.size(bodies)
        };
        is_dull(material) && (are_heaped(bodies, pair.a, pair.b) || lands()) || is_cushioned(bodies, pair)
    }
}

/// A body that has been given a row with a heap joins it, and is added to the `newcomers`.
#[inline]
pub(super) fn join_heap(bodies: &mut Bodies, pair: &ContactPair, newcomers: &mut Vec<u32>) {
    let (a, b) = pair.bodies();
    for (body, other) in [(a, b), (b, a)] {
        let (own, other) = (&bodies.properties[body], &bodies.properties[other]);
        let may_join = own.is(Flags::DYNAMIC) && !bodies.activity[body].was(Activity::SOLVED_DIRECTLY);
        if other.is(Flags::HEAPED) && !own.is(Flags::HEAPED) && may_join {
            bodies.set_heaped(body, true);
            newcomers.push(body as u32);
        }
    }
}
