//! What a change between steps disturbs, and who wakes for it.

use crate::body::{FIRST_BODY, Flags};
use crate::{BodyId, Event, EventGroups, EventType, Vec2, World};

impl World {
    /// Wakes a body now, and the rest of its island before the next step.
    pub(super) fn wake(&mut self, index: usize) {
        self.bodies.activity[index].quiet = 0;
        if self.bodies.solid[index].is(Flags::ASLEEP) {
            self.pending.waking.push(self.bodies.record(index).island);
            self.wake_alone(index);
        }
    }

    fn wake_alone(&mut self, index: usize) {
        self.bodies.activity[index].quiet = 0;
        self.bodies.solid[index].flags.set(Flags::ASLEEP, false);
        self.pending.layout = true;
        if self.recorded.contains(EventGroups::SLEEP) {
            self.pending.woken.push(self.bodies.id(index));
        }
    }

    pub(super) fn wake_all(&mut self) {
        for index in FIRST_BODY..self.bodies.len() {
            self.bodies.activity[index].quiet = 0;
            if self.bodies.solid[index].is(Flags::ASLEEP) {
                self.wake_alone(index);
            }
        }
    }

    pub(super) fn wake_islands(&mut self) {
        if self.pending.waking.is_empty() {
            return;
        }
        self.pending.waking.sort_unstable();
        self.pending.waking.dedup();
        for index in self.bodies.first_moving..self.bodies.len() {
            if self.bodies.solid[index].is(Flags::ASLEEP)
                && self.pending.waking.binary_search(&self.bodies.record(index).island).is_ok()
            {
                self.wake_alone(index);
            }
        }
        self.pending.waking.clear();
    }

    /// Wakes what sleeps on or hangs from a kinematic body. Nothing sleeps on one that is moving already.
    pub(super) fn wake_riders(&mut self, index: usize) {
        if self.bodies.solid[index].is(Flags::KINEMATIC) && !self.bodies.is_moving(index) {
            // Those that fell asleep in the last step still have their rows.
            let rows = self.pending.layout.then(|| self.contacts.awake_links()).into_iter().flatten();
            let links = self.contacts.dormant_links().copied().chain(rows);
            let mut riders: Vec<u32> = links.filter(|link| link.b as usize == index).map(|link| link.a).collect();
            if self.bodies.solid[index].is(Flags::JOINTED) {
                self.joints.links(&self.bodies, |a, b| {
                    riders.extend([a, b].into_iter().filter(|_| [a, b].contains(&(index as u32))))
                });
            }
            riders.into_iter().for_each(|rider| self.wake(rider as usize));
        }
    }

    /// Call before a change to what a body's contacts are made from: its place, shape, mass, surface or layers.
    pub(super) fn disturb(&mut self, index: usize) {
        let solid = self.bodies.solid[index];
        self.work.queries.forget();
        self.pending.sensors |= solid.is(Flags::SENSOR);
        if solid.is(Flags::JOINTED) {
            self.joints.reindex(&self.bodies);
        }
        if !solid.is_static() {
            self.wake(index);
            self.wake_riders(index);
            self.work.neighbours.forget(index);
            if !solid.is(Flags::EDITED) {
                self.bodies.solid[index].flags.set(Flags::EDITED, true);
                self.pending.edited.push(self.bodies.id(index));
            }
        } else if !solid.is(Flags::SENSOR) || solid.is(Flags::JOINTED) {
            self.scenery_changed();
        }
    }

    pub(super) fn scenery_changed(&mut self) {
        // Until the next step nothing can fall asleep again, so a thousand edits wake the world once.
        if !std::mem::replace(&mut self.bodies.scenery_is_stale, true) {
            self.wake_all();
        }
        self.pending.surroundings = true;
    }

    /// Call after a joint between two bodies is added, changed or removed.
    pub(super) fn joints_changed(&mut self, a: BodyId, b: Option<BodyId>) {
        self.pending.joints = true;
        for id in [Some(a), b].into_iter().flatten() {
            if let Ok(index) = self.bodies.index(id) {
                if self.bodies.solid[index].is(Flags::DYNAMIC) {
                    self.disturb(index);
                }
                self.bodies.solid[index].flags.set(Flags::JOINTED, true);
            }
        }
    }

    pub(super) fn tell_woken(&mut self) {
        let time = self.time();
        for id in self.pending.woken.drain(..) {
            let point = self.bodies.index(id).map_or(Vec2::ZERO, |index| self.bodies.path[index].position);
            self.events.push(Event::new(EventType::Wake, time, id, None, point));
        }
    }
}
