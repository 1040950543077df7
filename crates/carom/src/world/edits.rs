//! What an edit between steps does besides the edit itself: who wakes for it, and the tidying that waits for the next step.

use super::state::World;
use crate::body::{Flags, Order};

impl World {
    /// Wakes a body now, and the rest of its island before the next step.
    pub(super) fn wake(&mut self, index: usize) {
        self.sleep.waking.wake(&mut self.bodies, index);
    }

    pub(super) fn wake_all(&mut self) {
        self.sleep.waking.wake_all(&mut self.bodies);
    }

    /// Call before a change to how a body moves.
    pub(super) fn wake_with_attached(&mut self, index: usize) {
        self.wake(index);
        self.sleep.waking.wake_attached(&mut self.bodies, &self.contacts, &self.joints, index);
    }

    /// Call before a change to what a body's contacts are made from: its place, shape, mass, surface or layers.
    pub(super) fn disturb(&mut self, index: usize) {
        let properties = &self.bodies.properties[index];
        if !properties.is_static() {
            self.wake_with_attached(index);
        } else if properties.is_static_support() && self.bodies.static_tree().is_some() {
            // Until the next step nothing can fall asleep again, so a thousand edits wake the world once.
            self.wake_all();
        }
        self.bodies.mark_edited(index);
    }

    /// Does what the edits since the last step have left to do, and sorts the awake bodies if they have mixed.
    pub(super) fn apply_edits(&mut self) {
        self.tidy(false);
        if self.bodies.is_due_for_sorting(self.clock.steps) {
            self.tidy(true);
            if self.bodies.have_mixed() {
                self.rearrange(self.bodies.order_in_space());
                self.bodies.sorted_spread = self.bodies.spread();
            }
        }
    }

    /// Puts every body in its range. `compact` also closes the gaps that a few removed bodies have left.
    pub(super) fn tidy(&mut self, compact: bool) {
        self.sleep.waking.wake_islands(&mut self.bodies);
        if self.bodies.is_misplaced() || compact && self.bodies.removed > 0 {
            self.rearrange(self.bodies.order_by_range());
        }
        self.bodies.refresh_static_tree();
        self.joints.refresh_flags(&mut self.bodies);
    }

    /// Moves the bodies, and their contacts with them.
    pub(super) fn rearrange(&mut self, order: Order) {
        let leaves = |body: u32| self.bodies.properties[body as usize].is(Flags::ASLEEP | Flags::REMOVED);
        self.contacts.put_to_sleep(|pair| leaves(pair.a) || leaves(pair.b));
        let new_index = self.bodies.rearrange(order);
        self.contacts.renumber(&new_index, &self.bodies);
    }
}
