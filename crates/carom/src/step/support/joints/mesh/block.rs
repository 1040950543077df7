//! How a mesh's joints are laid out for the vector lanes, and how a kernel reads them.

use fearless_simd::prelude::*;

use crate::simd::{BLOCK, F32s, Vector, Vectors32};

pub(super) type Field = [f32; BLOCK];

/// One of the two bodies of each joint in a block.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Side {
    pub read: [u32; BLOCK],
    /// As `read`, but 0 for a body that nothing pushes.
    pub write: [u32; BLOCK],
    pub inverse_mass: Field,
    pub inverse_inertia: Field,
    /// From the centre of mass to the anchor, at the start of the step.
    pub start_arm: [Field; 2],
    /// The same in the latest substep.
    pub arm: [Field; 2],
    pub start_spin: Field,
}

/// What only lines have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub direction: [Field; 2],
    pub length: Field,
    /// Distance less length, at the start of the step.
    pub stretch: Field,
    pub rate_gain: Field,
    pub error_gain: Field,
    pub softness: Field,
    /// 0 or 1, as is `is_spring`.
    pub is_rope: Field,
    pub is_spring: Field,
    /// The rate at which a slack rope would just become taut.
    pub slack_rate: Field,
}

/// Joints that share no body.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Block {
    pub sides: [Side; 2],
    /// From `b`'s anchor to `a`'s, at the start of the step.
    pub gap: [Field; 2],
    /// Of `a`'s centre from `b`'s, at the start of the step.
    pub start_velocity: [Field; 2],
    /// On `a`, in one substep.
    pub impulse: [Field; 2],
    /// The largest error that is corrected at the full rate.
    pub reach: Field,
    pub line: Line,
}

impl Block {
    /// Spare lanes join the ground to itself.
    pub const EMPTY: Block = {
        let (zero, one) = ([0.0; BLOCK], [1.0; BLOCK]);
        let (zeros, ground) = ([zero; 2], [0; BLOCK]);
        let side = Side {
            read: ground,
            write: ground,
            inverse_mass: one,
            inverse_inertia: zero,
            start_arm: zeros,
            arm: zeros,
            start_spin: zero,
        };
        let line = Line {
            direction: [one, zero],
            length: zero,
            stretch: zero,
            rate_gain: zero,
            error_gain: zero,
            softness: one,
            is_rope: zero,
            is_spring: zero,
            slack_rate: zero,
        };
        Block { sides: [side; 2], gap: zeros, start_velocity: zeros, impulse: zeros, reach: zero, line }
    };
}

/// The lanes of a block that the processor takes at once.
#[derive(Clone, Copy)]
pub(super) struct Slice<S: Simd> {
    pub simd: S,
    pub start: usize,
}

impl<S: Simd> Slice<S> {
    #[inline(always)]
    pub fn all(self, value: f32) -> F32s<S> {
        F32s::<S>::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn get(self, field: &Field) -> F32s<S> {
        F32s::<S>::from_slice(self.simd, &field[self.start..][..F32s::<S>::LEN])
    }

    #[inline(always)]
    pub fn set(self, field: &mut Field, value: F32s<S>) {
        field[self.start..][..F32s::<S>::LEN].copy_from_slice(value.as_slice());
    }

    #[inline(always)]
    pub fn vector(self, [x, y]: &[Field; 2]) -> Vectors32<S> {
        Vector { x: self.get(x), y: self.get(y) }
    }

    #[inline(always)]
    pub fn set_vector(self, [x, y]: &mut [Field; 2], value: Vectors32<S>) {
        self.set(x, value.x);
        self.set(y, value.y);
    }
}
