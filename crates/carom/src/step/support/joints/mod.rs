//! The joints' share of the substeps.
//!
//! ```text
//! plan  →  direct  (an *assembly*: chains, trees and small loops, solved exactly)
//!       →  mesh    (nets and cloths, swept like contacts)
//! ```

mod group;
mod mesh;
mod order;
mod plan;

use crate::body::{Bodies, Changes};
use crate::joint::{Joints, LoadedJoint};
use crate::step::support::arrays::Substeps;
use plan::Plan;

/// Working memory: the plan follows from the joints.
#[derive(Default)]
pub(crate) struct JointSolver {
    plan: Plan,
    /// The groups of the tier that is being solved.
    current: Vec<usize>,
}

impl JointSolver {
    /// Call in every step, even one that solves nothing. Returns whether any joint is awake.
    pub fn apply_changes(&mut self, changes: &Changes, bodies: &Bodies, joints: &mut Joints) -> bool {
        self.plan.apply_changes(changes, bodies, joints);
        !self.plan.groups.is_empty()
    }

    /// Whether a joint that is awake is part of a mesh.
    pub fn is_in_a_mesh(&self, slot: usize) -> bool {
        self.plan.group(slot).is_some_and(|group| !group.is_direct)
    }

    pub fn begin(&mut self, tier: usize, bodies: &Bodies, joints: &Joints, state: &mut Substeps) {
        let groups = &mut self.plan.groups;
        self.current.clear();
        self.current.extend((0..groups.len()).filter(|&group| groups[group].tier(bodies) == tier));
        self.current.iter().for_each(|&group| groups[group].begin(bodies, joints, state));
    }

    pub fn solve(&mut self, state: &mut Substeps) {
        self.current.iter().for_each(|&group| self.plan.groups[group].solve(state));
    }

    pub fn relax(&mut self, state: &mut Substeps) {
        self.current.iter().for_each(|&group| self.plan.groups[group].relax(state));
    }

    /// How many groups were cut short in this step.
    pub fn cut_short(&self) -> usize {
        self.plan.groups.iter().filter(|group| group.is_direct && group.assembly.is_cut_short).count()
    }

    /// Stores the joints' forces, and adds to `loaded` those that could have broken.
    pub fn finish(
        &mut self,
        bodies: &Bodies,
        joints: &mut Joints,
        state: &mut Substeps,
        loaded: &mut Vec<LoadedJoint>,
    ) {
        self.current.iter().for_each(|&group| self.plan.groups[group].finish(bodies, joints, state, loaded));
    }
}
