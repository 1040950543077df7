//! A batch: articulations of one shape, one in each lane.

use fearless_simd::prelude::*;

use super::folded::{Folded, Mobility};
use super::layout::{Branch, Gait};
use super::motions::{Motions, rotation};
use super::twist::Twists;
use crate::simd::{BLOCK, F64s, Mask64s, Vectors64};

#[derive(Clone, Copy)]
pub(super) struct Links<S: Simd> {
    pub inverse_mass: F64s<S>,
    pub inverse_inertia: F64s<S>,
    pub turning_inertia: F64s<S>,
    pub turning_stiffness: F64s<S>,
    /// Inertia added for one substep, to damp turning that tension makes too quick to follow.
    pub drag: F64s<S>,
    /// The inverses of the mass and the inertia with which it is being solved.
    pub yielding: [F64s<S>; 2],
    /// The velocity with which it started the step.
    pub flight: Motions<S>,
    /// What the stage adds to the velocity at the start of each substep.
    pub kick: Motions<S>,
    /// What the joints have added to the velocity in this substep.
    pub given: Motions<S>,
    /// The move and the turn since the step began.
    pub moved: Motions<S>,
    /// `(cos, sin)` of its angle, now.
    pub rotation: Vectors64<S>,
    /// The velocity before the present solve, and after it.
    pub free: Motions<S>,
    pub velocity: Motions<S>,
    /// Whether contacts have pushed it in this step, and whether it is expected to land hard on something static.
    pub is_pressed: Mask64s<S>,
    pub lands: Mask64s<S>,
}

#[derive(Clone, Copy)]
pub(super) struct Pins<S: Simd> {
    pub branch: Branch,
    /// Its place among the twists, if it has one.
    pub twist: usize,
    /// From the centres of mass of the child and the parent: in their frames, their lengths, and as they are turned now.
    pub anchors: [Vectors64<S>; 2],
    pub lengths: Vectors64<S>,
    pub arms: [Vectors64<S>; 2],
    /// From the parent's centre of mass to the child's, as the step began.
    pub between: Vectors64<S>,
    /// The reduced mass of its two bodies, which weighs its errors against those of other pins.
    pub mass: F64s<S>,
    /// A gap that is too small to correct.
    pub tolerance: F64s<S>,
    /// The rate that the child's anchor is to have from the parent's.
    pub target: Vectors64<S>,
    pub folded: Folded<S>,
    /// On the child: in the latest solve, in this substep before that, and in the substeps before.
    pub impulse: Vectors64<S>,
    pub earlier: Vectors64<S>,
    pub total: Vectors64<S>,
}

/// What lasts no longer than one solve.
#[derive(Clone, Copy)]
pub(super) struct LinkNotes<S: Simd> {
    pub mobility: Mobility<S>,
    /// The impulses on it, or a frame that is being tried.
    pub spare: Motions<S>,
    /// What a [landing](super::landing) gave it.
    pub landing: Motions<S>,
}

pub(super) struct Batch<S: Simd> {
    pub simd: S,
    pub gait: Gait,
    pub links: Vec<Links<S>>,
    pub notes: Vec<LinkNotes<S>>,
    pub pins: Vec<Pins<S>>,
    /// By pin: the target that it was first asked for, its next, and the one before its present one.
    pub targets: Vec<[Vectors64<S>; 3]>,
    pub twists: Vec<Twists<S>>,
    /// For each two links: their indices in the solver's arrays, and the same with 0 for what must not be written.
    pub indices: Vec<[[u32; BLOCK]; 2]>,
    /// Whether the pins are folded for the arms, the `yielding` and the twists as they are now.
    pub is_factored: bool,
    /// Whether the step's first solve is still to come.
    pub is_opening: bool,
    /// Where a solve ended before the limits and motors had made up their minds.
    pub is_cut_short: Mask64s<S>,
}

impl<S: Simd> Batch<S> {
    pub fn new(simd: S) -> Self {
        Batch {
            simd,
            gait: Gait::default(),
            links: Vec::new(),
            notes: Vec::new(),
            pins: Vec::new(),
            targets: Vec::new(),
            twists: Vec::new(),
            indices: Vec::new(),
            is_factored: false,
            is_opening: false,
            is_cut_short: Mask64s::<S>::splat(simd, false),
        }
    }

    #[inline(always)]
    pub fn splat(&self, value: f64) -> F64s<S> {
        F64s::<S>::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn all(&self, value: bool) -> Mask64s<S> {
        Mask64s::<S>::splat(self.simd, value)
    }

    /// Brings the arms and the angles up to date with the links.
    #[inline(always)]
    pub fn measure(&mut self) {
        for pin in &mut self.pins {
            let (child, parent) = (&self.links[pin.branch.child], &self.links[pin.branch.parent]);
            pin.arms = [pin.anchors[0].turned(child.rotation), pin.anchors[1].turned(parent.rotation)];
            if pin.branch.twists {
                self.twists[pin.twist].turned = child.moved.angular - parent.moved.angular;
            }
        }
        self.is_factored = false;
    }
}

impl<S: Simd> Links<S> {
    /// Makes it as heavy as it is, with its drag.
    #[inline(always)]
    pub fn weigh(&mut self) {
        self.yielding = [self.inverse_mass, self.inverse_inertia];
        if self.drag.simd_gt(0.0).any_true() {
            self.yielding[1] /= self.drag * self.inverse_inertia + 1.0;
        }
    }

    /// Has its drag resist the spin that contacts have given it, which is what `free` has over `velocity`. The joints would
    /// otherwise take that for the spin of the drag's inertia too, and hand on energy that it never had.
    #[inline(always)]
    pub fn resist_contacts(&mut self) {
        if self.drag.simd_gt(0.0).any_true() {
            let heaviness = self.drag * self.inverse_inertia;
            self.free.angular -= (self.free.angular - self.velocity.angular) * heaviness / (heaviness + 1.0);
        }
    }

    /// Takes it to a new place.
    #[inline(always)]
    pub fn move_to(&mut self, moved: Motions<S>) {
        self.rotation = self.rotation.turned(rotation::<S>(moved.angular - self.moved.angular));
        self.moved = moved;
    }
}

impl<S: Simd> Pins<S> {
    /// From the parent's anchor to the child's.
    #[inline(always)]
    pub fn gap(&self, links: &[Links<S>]) -> Vectors64<S> {
        let moved = links[self.branch.child].moved.linear - links[self.branch.parent].moved.linear;
        self.between + moved + (self.arms[0] - self.arms[1])
    }
}
