//! The joints' share of the substeps.
//!
//! ```text
//! plan  →  articulated  (trees of hinges and welds, solved exactly and several at once)
//!       →  direct       (an *assembly*: any other chain, tree or small loop, solved exactly)
//!       →  mesh         (nets and cloths, swept like contacts)
//! ```

mod articulated;
mod group;
mod mesh;
mod order;
mod plan;

use crate::body::{Bodies, Changes};
use crate::joint::{Joints, LoadedJoint};
use crate::step::contacts::Contacts;
use crate::step::support::arrays::Substeps;
use articulated::{Forest, Part};
use group::Method;
use plan::Plan;

/// Groups in one job.
const GRAIN: usize = 64;

/// Working memory: the plan follows from the joints.
#[derive(Default)]
pub(crate) struct JointSolver {
    plan: Plan,
    /// The articulations of the tier that is being solved, and its other groups.
    forest: Forest,
    others: Vec<usize>,
    /// How many groups were cut short in this step.
    pub cut_short: usize,
}

impl JointSolver {
    /// Call in every step, even one that solves nothing. Returns whether any joint is awake.
    pub fn apply_changes(&mut self, changes: &Changes, bodies: &Bodies, joints: &mut Joints) -> bool {
        self.plan.apply_changes(changes, bodies, joints);
        self.cut_short = 0;
        !self.plan.groups.is_empty()
    }

    /// Whether a joint that is awake is part of a mesh.
    pub fn is_in_a_mesh(&self, slot: usize) -> bool {
        self.plan.group(slot).is_some_and(|group| group.method == Method::Mesh)
    }

    pub fn begin(
        &mut self,
        tier: usize,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        has_cloth: bool,
        state: &mut Substeps,
    ) {
        self.forest.level = state.executor.simd.for_lanes(self.plan.groups.len());
        self.forest.members.clear();
        self.others.clear();
        for (number, group) in self.plan.groups.iter_mut().enumerate().filter(|(_, group)| group.tier(bodies) == tier) {
            group.refresh(bodies, joints);
            if !has_cloth && group.is_answered(bodies) {
                continue;
            }
            if group.method == Method::Articulation {
                self.forest.members.push(number);
            } else {
                group.begin(bodies, joints, state);
                self.others.push(number);
            }
        }
        state.executor.each(self.plan.groups.chunks_mut(GRAIN), |groups| {
            for group in groups.iter_mut().filter(|it| it.method == Method::Articulation && it.tier(bodies) == tier) {
                group.articulation.choose_gait(bodies, contacts, &joints.loads, has_cloth, state.h);
            }
        });
        self.forest.sort(&|number| &self.plan.groups[number].articulation, state);
        self.run_forest(Part::Begin(bodies, &joints.loads), state);
    }

    fn run_forest(&mut self, part: Part, state: &mut Substeps) {
        self.forest.run(part, &|number| &self.plan.groups[number].articulation, state);
    }

    pub fn solve(&mut self, state: &mut Substeps) {
        self.run_forest(Part::Solve, state);
        self.others.iter().for_each(|&group| self.plan.groups[group].solve(state));
    }

    pub fn relax(&mut self, state: &mut Substeps) {
        self.run_forest(Part::Relax, state);
        self.others.iter().for_each(|&group| self.plan.groups[group].relax(state));
    }

    /// Call when the contacts have been relaxed too.
    pub fn close_substep(&mut self, state: &mut Substeps) {
        let groups = self.others.iter().map(|&group| &self.plan.groups[group]);
        groups.filter(|group| group.method == Method::Mesh).for_each(|group| group.mesh.resist_contacts(state));
    }

    /// Stores the joints' forces, and adds to `loaded` those that could have broken.
    pub fn finish(
        &mut self,
        bodies: &Bodies,
        joints: &mut Joints,
        state: &mut Substeps,
        loaded: &mut Vec<LoadedJoint>,
    ) {
        self.run_forest(Part::Finish, state);
        let groups = &mut self.plan.groups;
        self.cut_short += self.forest.store(&mut joints.loads);
        self.cut_short += self.others.iter().filter(|&&group| groups[group].finish(joints, state)).count();
        let all = self.forest.members.iter().chain(&self.others);
        all.for_each(|&group| groups[group].list_breakable(bodies, joints, state, loaded));
    }
}
