//! Waking. A body wakes with its whole island, at once.

use crate::BodyId;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::math::sort_by_number;
use crate::reuse::{Scratch, reusable};
use crate::step::contacts::Contacts;
use crate::step::islands::Flood;

reusable! {
    #[derive(Default)]
    pub(crate) struct Waking {
        /// Bodies whose waking has yet to be told. `None` if no event needs them.
        pub woken: Option<Vec<BodyId>>,
        flood: Scratch<Flood>,
    }
}

impl Waking {
    /// A body that is awake already starts to count its stillness again.
    #[inline]
    pub fn wake(&mut self, bodies: &mut Bodies, contacts: &Contacts, joints: &Joints, index: usize) {
        if bodies.properties[index].is(Flags::ASLEEP) {
            self.wake_island(bodies, contacts, joints, index);
        } else if bodies.activity[index].still_checks > 0 {
            bodies.activity[index].still_checks = 0;
        }
    }

    /// Wakes whatever may be in a body's fluid.
    pub fn wake_immersed(&mut self, bodies: &mut Bodies, contacts: &Contacts, joints: &Joints, index: usize) {
        let (region, mut immersed) = (bodies.aabb(index), Vec::new());
        bodies.trees.sleepers.query(&region, |slot| immersed.push(bodies.index_of(slot)));
        immersed.extend(
            bodies
                .awake()
                .filter(|&other| bodies.forces(other).ambient.is_slowed && region.overlaps(&bodies.aabb(other))),
        );
        sort_by_number(&mut immersed, |&other| bodies.rank[other]);
        immersed.into_iter().for_each(|other| self.wake(bodies, contacts, joints, other));
    }

    fn wake_island(&mut self, bodies: &mut Bodies, contacts: &Contacts, joints: &Joints, index: usize) {
        self.flood.fill(bodies, contacts, joints, index, |bodies, index| {
            let is_asleep = bodies.properties[index].is(Flags::ASLEEP);
            if is_asleep {
                bodies.activity[index].still_checks = 0;
                bodies.set_asleep(index, false);
            }
            is_asleep
        });
        self.woken.iter_mut().for_each(|woken| woken.extend(self.flood.entered.iter().map(|&index| bodies.id(index))));
    }
}
