//! Heaps, in which hits with next to no bounce belong to the solver.
//!
//! A hit in a heap sets off thousands more, each weaker than the last, and they end where one solve would have: with
//! nothing closing. No eye can follow them. So there a dull pair is never an impact. It is given a row *before* it touches,
//! which lets it close its gap and no more. That is a [speculative](super::speculative) contact.
//!
//! A heap is [`HEAP_BODIES`] or more that touch, all but touch, or are joined. A body joins it by getting a contact with
//! it, and leaves it once it is alone.
//!
//! A ragdoll is a heap by itself, since its limbs pass every hit to and fro. Anything else with joints is a *machine*: a
//! pendulum, a cart, a welded frame. Its hits can be seen, so it is part of a heap only for as long as it is in one.

use crate::body::{Activity, Bodies, Flags, Material};
use crate::joint::Joints;
use crate::step::contacts::{ContactPair, Contacts, relative_speed};
use crate::step::islands::Islands;
use crate::step::neighbours::{Pairs, ShapePair};
use crate::tolerance::{DULL, HEAP_BODIES, HEAP_LANDING_TRAVEL, LIMB_WEIGHT};

/// Working memory.
#[derive(Default)]
pub(super) struct Census {
    clusters: Islands,
    /// By cluster.
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// Those with no joints, and those with some.
    loose: u32,
    jointed: u32,
    has_a_machine: bool,
}

impl Tally {
    fn is_a_heap(self) -> bool {
        // However long a chain is, it is one thing.
        self.loose + if self.has_a_machine { self.jointed.min(HEAP_BODIES / 2) } else { self.jointed * LIMB_WEIGHT }
            >= HEAP_BODIES
    }
}

impl Census {
    /// Decides which of the awake bodies are in heaps.
    pub fn take(&mut self, bodies: &mut Bodies, contacts: &Contacts, joints: &Joints, pairs: &Pairs) {
        let most = bodies.awake().len() * if joints.is_empty() { 1 } else { LIMB_WEIGHT as usize };
        if !bodies.has_heaps
            && (most < HEAP_BODIES as usize || contacts.len() + pairs.shapes.len() + joints.count() == 0)
        {
            return;
        }
        let near = pairs.shapes.iter().filter(|pair| all_but_touch(bodies, pair)).map(|pair| [pair.a, pair.b]);
        let clusters = self.clusters.number_with(bodies, contacts, joints, near, |_, _| {});
        self.tallies.clear();
        self.tallies.resize(clusters.len(), Tally::default());
        for (index, &cluster) in bodies.awake().zip(clusters) {
            let tally = &mut self.tallies[cluster as usize];
            if !joints.is_empty() && bodies.properties[index].is(Flags::JOINTED) {
                tally.jointed += 1;
                tally.has_a_machine = tally.has_a_machine || !is_a_limb(bodies, joints, index);
            } else {
                tally.loose += 1;
            }
        }
        for (index, &cluster) in bodies.awake().zip(clusters) {
            let (tally, properties, activity) =
                (self.tallies[cluster as usize], &bodies.properties[index], &bodies.activity[index]);
            let is_alone = tally.loose + tally.jointed == 1 && !activity.was(Activity::HIT_LATELY);
            let stays = properties.is(Flags::HEAPED) && !is_alone && !tally.has_a_machine;
            bodies.set_heaped(index, (tally.is_a_heap() || stays) && !activity.was(Activity::SOLVED_DIRECTLY));
        }
    }
}

/// Whether all its joints are floppy, and to bodies that can be pushed.
fn is_a_limb(bodies: &Bodies, joints: &Joints, index: usize) -> bool {
    joints.at(bodies, index).all(|slot| joints.records[slot].is_floppy())
        && joints.partners(bodies, index).all(|other| bodies.properties[other].is(Flags::DYNAMIC))
}

/// Whether the circles that hold two awake bodies overlap. Such bodies are sure to be listed as neighbours.
#[inline]
fn all_but_touch(bodies: &Bodies, pair: &ShapePair) -> bool {
    let (a, b) = (pair.a as usize, pair.b as usize);
    let reach = bodies.properties[a].radius + bodies.properties[b].radius;
    a >= bodies.first_awake && (bodies.path[a].position - bodies.path[b].position).length_squared() < reach * reach
}

/// Whether a bounce would leave no more of a hit than the rule counts any hit as having.
#[inline]
fn is_dull(Material { restitution, bumper, .. }: Material) -> bool {
    restitution <= DULL && bumper == 0.0
}

/// Whether all of two bodies that can be pushed is in a heap.
#[inline(always)]
fn are_heaped(bodies: &Bodies, a: u32, b: u32) -> bool {
    let other = &bodies.properties[b as usize];
    bodies.properties[a as usize].is(Flags::HEAPED) & (other.is(Flags::HEAPED) | !other.is(Flags::DYNAMIC))
}

/// Whether a pair is dull, and within a heap or between that and what holds it.
#[inline]
pub(crate) fn is_within_heap(bodies: &Bodies, pair: &ContactPair) -> bool {
    are_heaped(bodies, pair.a, pair.b) && is_dull(pair.material(bodies))
}

/// Whether every contact pair of two bodies is sure to be [within a heap](is_within_heap).
#[inline(always)]
pub(crate) fn is_all_within_heap(bodies: &Bodies, a: u32, b: u32) -> bool {
    are_heaped(bodies, a, b) & bodies.properties[a as usize].is_dull() & bodies.properties[b as usize].is_dull()
}

/// Whether all of a pair's hits are the solver's: it is [within a heap](is_within_heap), or one of it lands gently on one.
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
        is_dull(material) && (are_heaped(bodies, pair.a, pair.b) || lands())
    }
}

/// For a pair that has been given a row.
#[inline]
pub(super) fn join_heap(bodies: &mut Bodies, pair: &ContactPair) {
    let (a, b) = pair.bodies();
    for (body, other) in [(a, b), (b, a)] {
        let may_join =
            bodies.properties[body].is(Flags::DYNAMIC) && !bodies.activity[body].was(Activity::SOLVED_DIRECTLY);
        if bodies.properties[other].is(Flags::HEAPED) && may_join {
            bodies.set_heaped(body, true);
        }
    }
}
