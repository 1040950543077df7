//! The handle of a body.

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
