//! Waking. A body wakes at once, and the rest of its island with the next call to [`Waking::wake_islands`].

use crate::BodyId;
use crate::body::{Bodies, FIRST_BODY, Flags};
use crate::joint::Joints;
use crate::reuse::reusable;
use crate::step::contacts::Contacts;

reusable! {
    #[derive(Default)]
    pub(crate) struct Waking {
        /// Islands of which only some are awake yet.
        islands: Vec<u32>,
        /// Bodies whose waking has yet to be told. `None` if no event needs them.
        pub woken: Option<Vec<BodyId>>,
    }
}

impl Waking {
    pub fn wake(&mut self, bodies: &mut Bodies, index: usize) {
        if bodies.properties[index].is(Flags::ASLEEP) {
            self.islands.push(bodies.record(index).island);
        }
        self.wake_alone(bodies, index);
    }

    /// Wakes the dynamic ones among the bodies of a joint that has changed.
    pub fn wake_jointed(&mut self, bodies: &mut Bodies, ids: impl IntoIterator<Item = Option<BodyId>>) {
        for id in ids.into_iter().flatten() {
            if let Some(index) = bodies.index(id).ok().filter(|&index| bodies.properties[index].is(Flags::DYNAMIC)) {
                self.wake(bodies, index);
            }
        }
    }

    /// Wakes what sleeps on or hangs from a kinematic body. Nothing sleeps on one that is moving already.
    pub fn wake_attached(&mut self, bodies: &mut Bodies, contacts: &Contacts, joints: &Joints, index: usize) {
        if !bodies.properties[index].is(Flags::KINEMATIC) || bodies.is_moving(index) {
            return;
        }
        // Those that fell asleep in the last step still have their rows.
        let rows = bodies.is_misplaced().then(|| contacts.awake_pairs()).into_iter().flatten();
        let pairs = contacts.sleeping_pairs().copied().chain(rows);
        let mut attached: Vec<usize> =
            pairs.filter(|pair| pair.b as usize == index).map(|pair| pair.a as usize).collect();
        if bodies.properties[index].is(Flags::JOINTED) {
            attached.extend(joints.body_indices(bodies).filter(|ends| ends.contains(&index)).flatten());
        }
        attached.into_iter().for_each(|other| self.wake(bodies, other));
    }

    pub fn wake_all(&mut self, bodies: &mut Bodies) {
        (FIRST_BODY..bodies.len()).for_each(|index| self.wake_alone(bodies, index));
    }

    /// Whether some island is only partly awake.
    #[cfg(feature = "scene")]
    pub fn is_under_way(&self) -> bool {
        !self.islands.is_empty()
    }

    /// Wakes the rest of each island in which a body has woken.
    pub fn wake_islands(&mut self, bodies: &mut Bodies) {
        if self.islands.is_empty() {
            return;
        }
        self.islands.sort_unstable();
        self.islands.dedup();
        for index in bodies.first_moving..bodies.len() {
            if bodies.properties[index].is(Flags::ASLEEP)
                && self.islands.binary_search(&bodies.record(index).island).is_ok()
            {
                self.wake_alone(bodies, index);
            }
        }
        self.islands.clear();
    }

    /// A body that is awake already starts to count its stillness again.
    fn wake_alone(&mut self, bodies: &mut Bodies, index: usize) {
        bodies.activity[index].still_checks = 0;
        if bodies.properties[index].is(Flags::ASLEEP) {
            bodies.set_asleep(index, false);
            self.woken.iter_mut().for_each(|woken| woken.push(bodies.id(index)));
        }
    }
}
