//! The trees that hold what the grid doesn't: the bodies that rest. An edit, or falling asleep, changes one leaf.
//!
//! Their items are the slots of bodies. A body with many pieces has a tree of its own, in its form.

use super::properties::{Flags, Properties};
use super::store::Bodies;
use crate::math::Aabb;
use crate::reuse::reusable;
use crate::shape::crack;
use crate::tolerance::CONTACT_MARGIN;
use crate::tree::Tree;

/// A kinematic body's box reaches this share of its radius beyond it, so that it lasts for some steps.
const KINEMATIC_SKIN: f64 = 0.25;

reusable! {
    #[derive(Default)]
    pub(crate) struct Trees {
        /// The static tree: solid static bodies.
        pub statics: Tree,
        /// Solid sleeping bodies, each by the box of its [resting radius](Properties::resting_radius).
        pub sleepers: Tree,
        /// Sensors that are static or asleep.
        pub sensors: Tree,
        /// Solid kinematic bodies that could have seams. They are in the grid too, and are here only to be welded.
        pub kinematics: Tree,
    }
}

impl Trees {
    fn for_body(&mut self, properties: &Properties) -> Option<&mut Tree> {
        match (properties.is_resting(), properties.is(Flags::SENSOR)) {
            _ if properties.is(Flags::REMOVED) => None,
            (true, true) => Some(&mut self.sensors),
            (true, false) => Some(if properties.is_static() { &mut self.statics } else { &mut self.sleepers }),
            (false, _) => properties.may_have_seams().then_some(&mut self.kinematics),
        }
    }
}

impl Properties {
    /// Of the disc that holds a sleeping body, with the margin within which it could have a contact.
    #[inline]
    pub fn resting_radius(&self) -> f64 {
        self.radius + self.size * CONTACT_MARGIN
    }
}

impl Bodies {
    /// The box of a body, and of the cracks across which it could be welded.
    pub(super) fn reach_of_seams(&self, index: usize) -> Aabb {
        let (properties, position) = (&self.properties[index], self.path[index].position);
        self.aabb(index).grown(crack(properties.size, position.taxicab() + 2.0 * properties.radius))
    }

    pub(super) fn enter_tree(&mut self, index: usize) {
        let properties = self.properties[index];
        if self.trees.for_body(&properties).is_none() {
            return;
        }
        let aabb = if properties.is(Flags::ASLEEP) {
            Aabb::around(self.path[index].position, properties.resting_radius())
        } else {
            self.reach_of_seams(index)
        };
        if properties.may_have_seams() {
            self.forget_welds_near(properties.slot, &aabb);
        }
        let skin = if properties.is(Flags::KINEMATIC) { KINEMATIC_SKIN * properties.radius } else { 0.0 };
        self.trees.for_body(&properties).into_iter().for_each(|tree| tree.insert(properties.slot, &aabb.grown(skin)));
    }

    pub(super) fn leave_tree(&mut self, index: usize) {
        let properties = &self.properties[index];
        self.trees.for_body(properties).into_iter().for_each(|tree| tree.remove(properties.slot));
        if properties.may_have_seams() {
            self.forget_welds_near(properties.slot, &self.reach_of_seams(index));
        }
    }

    /// Call when a step has moved a kinematic body. What it is welded to moves with it, and gets the same call.
    pub fn follow_kinematic(&mut self, index: usize) {
        let properties = self.properties[index];
        if properties.may_have_seams() && self.is_in_motion(index) {
            self.forget_welds(properties.slot);
            let aabb = self.reach_of_seams(index);
            if self.trees.kinematics.aabb(properties.slot).is_none_or(|old| old.union(aabb) != old) {
                self.trees.kinematics.insert(properties.slot, &aabb.grown(KINEMATIC_SKIN * properties.radius));
            }
        }
    }

    /// The indices of the dynamic bodies, a few of them twice, found without a look at the static ones.
    pub fn dynamic(&self) -> Vec<usize> {
        let mut found = Vec::from_iter(self.awake().chain(self.changes.stirred.iter().map(|&index| index as usize)));
        for tree in [&self.trees.sleepers, &self.trees.sensors] {
            tree.each(|slot| found.push(self.index_of(slot)));
        }
        found.retain(|&index| self.properties[index].is(Flags::DYNAMIC) && !self.properties[index].is(Flags::REMOVED));
        found
    }
}
