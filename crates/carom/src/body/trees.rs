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
        /// Bodies with sensors that are static or asleep.
        pub sensors: Tree,
        /// Solid kinematic bodies that could have seams. They are in the grid too, and are here only to be welded.
        pub kinematics: Tree,
    }
}

impl Trees {
    /// The trees that a body belongs in: one for its solid shapes, and one for its sensors.
    pub(super) fn for_body(&mut self, properties: &Properties) -> impl Iterator<Item = &mut Tree> {
        let solid = match properties.is_resting() {
            _ if properties.is(Flags::SENSOR) => None,
            true => Some(if properties.is_static() { &mut self.statics } else { &mut self.sleepers }),
            false => properties.may_have_seams().then_some(&mut self.kinematics),
        };
        let sensors = (properties.is_resting() && properties.is(Flags::SENSES)).then_some(&mut self.sensors);
        [solid, sensors].into_iter().flatten().take(if properties.is_absent() { 0 } else { 2 })
    }
}

impl Properties {
    /// Of the disc that holds a sleeping body, with the margin within which it could have a contact.
    #[inline]
    pub fn resting_radius(&self) -> f64 {
        self.radius + self.size * CONTACT_MARGIN
    }
}
