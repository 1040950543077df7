//! The handle of a body, and the indices that have a fixed meaning.

use crate::math::then;

/// Names one body of one world. Once the body is removed its handle is dead, even if a new body takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl BodyId {
    /// The handle as one number, to store or send.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// The handle that gave these bits. Any other number makes a handle that is dead or names some other body.
    pub fn from_bits(bits: u64) -> BodyId {
        BodyId { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// Two bodies, of which the second may be a wall.
pub(crate) type BodyPair = (BodyId, BodyId);

/// A number that is in the order of the pairs.
pub(crate) fn pair_number(&(a, b): &BodyPair) -> u128 {
    then(a.to_bits().rotate_left(32), b.to_bits().rotate_left(32))
}

/// The index and slot of the first wall. Before it is the ground, which joints hold on to and spare lanes point at.
pub(crate) const FIRST_WALL: usize = 1;

/// The index and slot of the first of the user's bodies.
pub(crate) const FIRST_BODY: usize = 5;

/// In place of an index or a slot: the body was removed.
pub(crate) const GONE: u32 = u32::MAX;
