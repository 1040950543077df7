//! The trees that hold what the grid doesn't: the bodies that rest. An edit, or falling asleep, changes one leaf.
//!
//! Their items are the slots of bodies. A body with many pieces has a tree of its own, in its form.

use super::properties::{Flags, Properties};
use crate::reuse::reusable;
use crate::tolerance::CONTACT_MARGIN;
use crate::tree::Tree;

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
    pub(super) fn for_body(&mut self, properties: &Properties) -> Option<&mut Tree> {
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
