//! An island that has lost all that held it falls freely, and its contacts bear nothing from that instant.
//!
//! The solver would start from the forces of the step before, which are then all wrong. They would shoot the lowest
//! bodies down, and lift the highest, until word had got through the island.

use super::contacts::Contacts;
use crate::body::{Bodies, Flags};
use crate::tolerance::USUAL_SUBSTEPS;

/// Working memory.
#[derive(Default)]
pub(crate) struct Afloat {
    found: Vec<usize>,
    /// By index: its place in `found`.
    places: Vec<Option<u32>>,
}

impl Afloat {
    /// Unloads the islands of the `released` bodies, but for those that something still holds.
    pub fn unload(&mut self, bodies: &mut Bodies, contacts: &mut Contacts, released: &[usize]) {
        for &from in released {
            let first = self.found.len();
            self.places.resize(bodies.len(), None);
            if self.places[from].is_none() && self.find(bodies, contacts, from) {
                let island = &self.found[first..];
                island.iter().for_each(|&index| contacts.unload(bodies, index));
                // Sweeps converge among so few, which then need no direct solve to take their overlap out.
                if island.len() <= USUAL_SUBSTEPS {
                    island.iter().for_each(|&index| bodies.effort[index].forget_expected());
                }
            }
        }
        self.found.drain(..).for_each(|index| self.places[index] = None);
    }

    /// Lists an island, nearest first, until it comes to something that holds it, or to an earlier search that did.
    fn find(&mut self, bodies: &Bodies, contacts: &Contacts, from: usize) -> bool {
        let (first, mut done) = (self.found.len(), self.found.len());
        self.reach(from);
        while let Some(&index) = self.found.get(done) {
            if !bodies.properties[index].is(Flags::DYNAMIC)
                || bodies.properties[index].is(Flags::JOINTED)
                || contacts.partners(bodies, index).any(|other| self.reach(other) < first)
            {
                return false;
            }
            done += 1;
        }
        true
    }

    /// Lists a body if it is new, and returns its place.
    fn reach(&mut self, index: usize) -> usize {
        *self.places[index].get_or_insert_with(|| {
            self.found.push(index);
            self.found.len() as u32 - 1
        }) as usize
    }
}
