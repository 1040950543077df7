//! The joints' share of the substeps.
//!
//! ```text
//! plan  →  direct  (an *assembly*: chains, trees and small loops, solved exactly)
//!       →  mesh    (nets and cloths, swept like contacts)
//! ```

mod arrays;
mod direct;
mod mesh;
mod plan;

use crate::body::{Bodies, Changes, Flags};
use crate::joint::{Joints, LoadedJoint, Motion, Outdated};
pub(crate) use arrays::Substeps;
use plan::Plan;

/// Working memory: the plan follows from the joints.
#[derive(Default)]
pub(crate) struct JointSolver {
    plan: Plan,
    outdated: Outdated,
}

impl JointSolver {
    /// Call in every step, even one that solves nothing.
    pub fn apply_changes(&mut self, changes: &Changes, bodies: &Bodies, joints: &mut Joints) {
        let is_jointed = |&index: &u32| bodies.properties[index as usize].is(Flags::JOINTED);
        let bodies_changed = changes.renumbered || changes.surroundings || changes.edited.iter().any(is_jointed);
        let by_bodies = if bodies_changed { Outdated::Details } else { Outdated::Nothing };
        self.outdated = self.outdated.max(by_bodies).max(joints.take_changes());
    }

    pub fn begin(&mut self, bodies: &Bodies, joints: &mut Joints, state: &mut Substeps) {
        let (plan, outdated) = (&mut self.plan, std::mem::take(&mut self.outdated));
        if outdated == Outdated::Everything || (outdated == Outdated::Details && !plan.fits(bodies)) {
            plan.rebuild(bodies, joints);
        }
        if outdated != Outdated::Nothing {
            plan.refresh(bodies, joints);
        }
        plan.assemblies.each_awake(|assembly| assembly.begin(bodies, &joints.records, &joints.loads, state));
        plan.meshes.each_awake(|mesh| mesh.begin(bodies, &joints.records, &joints.loads, state));
    }

    pub fn solve(&mut self, state: &mut Substeps) {
        self.plan.assemblies.each_awake(|assembly| assembly.solve(state));
        self.plan.meshes.each_awake(|mesh| mesh.solve(state));
    }

    pub fn relax(&mut self, state: &mut Substeps) {
        self.plan.assemblies.each_awake(|assembly| assembly.relax(state));
        self.plan.meshes.each_awake(|mesh| mesh.relax(state));
    }

    /// Stores the joints' forces, and adds to `loaded` those that could have broken.
    pub fn finish(
        &mut self,
        bodies: &Bodies,
        joints: &mut Joints,
        state: &mut Substeps,
        loaded: &mut Vec<LoadedJoint>,
    ) {
        self.plan.assemblies.each_awake(|assembly| assembly.finish(&mut joints.loads, state));
        self.plan.meshes.each_awake(|mesh| mesh.finish(&mut joints.loads, state.h));
        for &slot in &self.plan.breakable {
            let joint = &joints.records[slot];
            let ends = joint.ends(bodies);
            if ends[0].moves || ends[1].moves {
                let [a, b] = ends.map(|end| end.frame(bodies, 0.0).moved(Motion::read(state.shift[end.index])));
                let span = joint.centered(&ends[0], &ends[1]).span(&a, &b);
                loaded.push(LoadedJoint { id: joints.id(slot), anchor: a.center + span.arm_a, span });
            }
        }
    }
}
