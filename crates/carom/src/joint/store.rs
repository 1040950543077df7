//! All the joints of a world, and which bodies they join.
//!
//! Joints lie in arrays by *slot*, which a handle names. The joints of each body form a list, newest first, that is
//! threaded through those arrays, so that a copy of the store is a copy of a few flat arrays.

use std::collections::HashMap;
use std::sync::Arc;

use super::changes::{JointChanges, Outdated};
use super::record::{JointId, JointRecord, Load, index_of};
use crate::body::Bodies;
use crate::limits::MAX_JOINTS;
use crate::reuse::reusable;
use crate::tolerance::STALLED;
use crate::{BodyId, Error, Result};

/// Ends a list.
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Odd while the slot is vacant.
    generation: u32,
    /// The slots of bodies `a` and `b`. The world is slot 0, and has no list.
    bodies: [u32; 2],
    /// The next joint of each.
    next: [u32; 2],
}

impl Slot {
    fn side(&self, body: u32) -> usize {
        usize::from(self.bodies[0] != body)
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Joints {
        pub records: Vec<JointRecord>,
        pub loads: Vec<Load>,
        slots: Vec<Slot>,
        vacant: Vec<u32>,
        /// In the order that they were added. It may hold dead handles.
        roster: Vec<JointId>,
        /// By body slot: its newest joint.
        heads: Vec<u32>,
        /// Shared with snapshots until it changes.
        names: Arc<HashMap<Arc<str>, JointId>>,
        pub(super) changes: JointChanges,
        /// The bodies' `JOINTED` flags may be out of date.
        pub(super) flags_are_stale: bool,
    }
}

impl Joints {
    pub fn count(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub fn get(&self, id: JointId) -> Result<(&JointRecord, &Load)> {
        self.slot(id).map(|slot| (&self.records[slot], &self.loads[slot]))
    }

    pub fn slot(&self, id: JointId) -> Result<usize> {
        let alive = self.slots.get(id.slot as usize).is_some_and(|slot| slot.generation == id.generation);
        if alive && id.generation.is_multiple_of(2) { Ok(id.slot as usize) } else { Err(Error::DeadJoint) }
    }

    pub fn id(&self, slot: usize) -> JointId {
        JointId { slot: slot as u32, generation: self.slots[slot].generation }
    }

    pub fn find(&self, name: &str) -> Option<JointId> {
        self.names.get(name).copied()
    }

    /// The slots of the joints, in the order that they were added.
    pub fn in_order(&self) -> impl Iterator<Item = usize> + Clone {
        self.roster.iter().filter_map(|&id| self.slot(id).ok())
    }

    /// The slots of a body's joints, newest first.
    pub fn around(&self, body: BodyId) -> impl Iterator<Item = usize> + Clone {
        let listed = |slot: u32| (slot != END).then_some(slot as usize);
        let head = self.heads.get(body.slot as usize).copied().and_then(listed);
        std::iter::successors(head, move |&slot| listed(self.slots[slot].next[self.slots[slot].side(body.slot)]))
    }

    /// Whether the body in this slot has a joint.
    pub(super) fn has_any(&self, body_slot: u32) -> bool {
        self.heads.get(body_slot as usize).is_some_and(|&head| head != END)
    }

    /// The indices of the two bodies of every joint. The world is index 0.
    pub fn body_indices(&self, bodies: &Bodies) -> impl Iterator<Item = [usize; 2]> {
        self.in_order().map(|slot| self.records[slot].body_ids().map(|id| index_of(bodies, id)))
    }

    /// The indices of the bodies that a motor is keeping in motion, however slowly. A stalled motor doesn't count.
    pub fn motorised(&self, bodies: &Bodies) -> impl Iterator<Item = usize> {
        let runs = |&slot: &usize| {
            let force = self.loads[slot].motor_force().abs();
            self.records[slot]
                .settings
                .motor
                .is_some_and(|motor| motor.speed != 0.0 && force < STALLED * motor.max_force)
        };
        self.in_order().filter(runs).flat_map(|slot| self.records[slot].body_ids().map(|id| index_of(bodies, id)))
    }

    /// The potential energy of all the springs.
    pub fn spring_energy(&self, bodies: &Bodies) -> f64 {
        self.in_order().map(|slot| self.records[slot].spring_energy(bodies)).sum()
    }

    /// One more than the highest slot of a body that has had a joint.
    pub fn body_slots(&self) -> usize {
        self.heads.len()
    }

    /// Whether a joint between the two forbids them to collide. It walks only the shorter of their lists.
    pub fn forbids_collision(&self, a: BodyId, b: BodyId) -> bool {
        let forbids = |slot: usize| {
            let joined = self.slots[slot].bodies;
            (joined == [a.slot, b.slot] || joined == [b.slot, a.slot]) && !self.records[slot].settings.collide
        };
        self.around(a).zip(self.around(b)).any(|(first, second)| forbids(first) || forbids(second))
    }

    pub(super) fn insert(&mut self, joint: JointRecord) -> Result<JointId> {
        if self.count() == MAX_JOINTS {
            return Err(Error::TooMany { field: "joints", limit: MAX_JOINTS });
        }
        if let Some(name) = joint.name.as_deref().filter(|name| self.find(name).is_some()) {
            return Err(Error::NameTaken(name.to_owned()));
        }
        let bodies = joint.body_ids().map(|id| id.map_or(0, |id| id.slot));
        let mut entry = Slot { generation: 0, bodies, next: [END; 2] };
        let slot = self.vacant.pop().map_or(self.slots.len(), |slot| slot as usize);
        self.heads.resize(self.heads.len().max(bodies[0].max(bodies[1]) as usize + 1), END);
        for side in (0..2).filter(|&side| bodies[side] != 0) {
            entry.next[side] = std::mem::replace(&mut self.heads[bodies[side] as usize], slot as u32);
        }
        if slot == self.slots.len() {
            self.slots.push(entry);
            self.records.push(joint);
            self.loads.push(Load::default());
        } else {
            self.slots[slot] = Slot { generation: self.slots[slot].generation.wrapping_add(1), ..entry };
            (self.records[slot], self.loads[slot]) = (joint, Load::default());
        }
        let id = self.id(slot);
        self.roster.push(id);
        self.changes.note(Outdated::Everything);
        if let Some(name) = self.records[slot].name.clone() {
            Arc::make_mut(&mut self.names).insert(name, id);
        }
        Ok(id)
    }

    pub(super) fn vacate(&mut self, slot: usize) {
        self.changes.note(Outdated::Everything);
        let Slot { bodies, next, generation } = self.slots[slot];
        for (body, next) in bodies.into_iter().zip(next).filter(|&(body, _)| body != 0) {
            let mut pointer = &mut self.heads[body as usize];
            while *pointer != slot as u32 {
                let earlier = *pointer as usize;
                let side = self.slots[earlier].side(body);
                pointer = &mut self.slots[earlier].next[side];
            }
            *pointer = next;
        }
        if let Some(name) = self.records[slot].name.take() {
            Arc::make_mut(&mut self.names).remove(&name);
        }
        self.slots[slot].generation = generation.wrapping_add(1);
        self.vacant.push(slot as u32);
        if self.roster.len() > 2 * self.count() {
            self.roster.retain(|id| self.slots[id.slot as usize].generation == id.generation);
        }
    }
}
