//! All the joints of a world, and which bodies they join.
//!
//! Joints lie in arrays by *slot*, which a handle names. Each body has a list of its own, newest first.

use std::collections::HashMap;
use std::sync::Arc;

use super::record::{JointId, JointRecord, Load, index_of};
use crate::body::{Bodies, Flags};
use crate::limits::MAX_JOINTS;
use crate::lists::Lists;
use crate::reuse::{Paged, reusable};
use crate::tolerance::STALLED;
use crate::{BodyId, Error, Result};

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Odd while the slot is vacant.
    generation: u32,
    /// The slots of bodies `a` and `b`. The world is slot 0.
    bodies: [u32; 2],
    /// Its place in the roster.
    rank: u32,
    /// One of its bodies is disabled, and it does nothing.
    is_idle: bool,
}

/// The bodies that a body's joints keep it from colliding with, by slot. 0, the world, marks a free place.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Shunned {
    slots: [u32; 7],
    /// It has more joints than those places.
    is_partial: bool,
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Joints {
        pub records: Paged<JointRecord>,
        pub loads: Paged<Load>,
        slots: Paged<Slot>,
        /// By the slots of the bodies. Its edges are the slots of the joints.
        lists: Lists,
        /// By the slots of the bodies.
        shunned: Paged<Shunned>,
        /// In the order that they were added. It may hold dead handles.
        roster: Paged<JointId>,
        /// Shared with snapshots until it changes.
        names: Arc<HashMap<Arc<str>, JointId>>,
        /// The slots of the joints that were added, removed or given other parts since their solver last looked.
        pub rewired: Vec<u32>,
    }
}

impl Joints {
    pub fn count(&self) -> usize {
        self.lists.count()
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

    /// Of two joints, the one added first has the lower rank.
    pub fn rank(&self, id: JointId) -> u32 {
        self.slots[id.slot as usize].rank
    }

    /// The slots of a body's joints, newest first.
    pub fn all_around(&self, body: BodyId) -> impl Iterator<Item = usize> + Clone {
        self.lists.around(body.slot).map(|slot| slot as usize)
    }

    /// The same without those that are idle, which a step knows nothing of.
    pub fn around(&self, body: BodyId) -> impl Iterator<Item = usize> + Clone {
        self.all_around(body).filter(|&slot| self.is_at_work(slot))
    }

    /// Whether a slot has a joint, and that is not idle.
    #[inline]
    pub fn is_at_work(&self, slot: usize) -> bool {
        self.slots.get(slot).is_some_and(|slot| slot.generation.is_multiple_of(2) && !slot.is_idle)
    }

    pub(super) fn refresh_idle(&mut self, slot: usize, bodies: &Bodies) {
        let is_disabled = |id| bodies.properties[index_of(bodies, id)].is(Flags::DISABLED);
        self.slots[slot].is_idle = self.records[slot].body_ids().into_iter().any(is_disabled);
    }

    /// The same by index. It reads no list of a body that has no joint.
    #[inline]
    pub fn at(&self, bodies: &Bodies, index: usize) -> impl Iterator<Item = usize> + use<'_> {
        let properties = &bodies.properties[index];
        let list = properties.is(Flags::JOINTED).then(|| self.lists.around(properties.slot));
        list.into_iter().flatten().map(|slot| slot as usize).filter(|&slot| self.is_at_work(slot))
    }

    /// The indices of the bodies that a body is joined to. The world is index 0.
    pub fn partners(&self, bodies: &Bodies, index: usize) -> impl Iterator<Item = usize> {
        let own = bodies.properties[index].slot;
        let both = self.at(bodies, index).map(|slot| self.slots[slot].bodies);
        both.map(move |[a, b]| bodies.index_of(if a == own { b } else { a }))
    }

    /// Whether a motor is keeping a body in motion, however slowly. A stalled motor doesn't count.
    pub fn drive(&self, bodies: &Bodies, index: usize) -> bool {
        self.at(bodies, index).any(|slot| {
            let force = self.loads[slot].motor_force().abs();
            self.records[slot]
                .settings
                .motor
                .is_some_and(|motor| motor.speed != 0.0 && force < STALLED * motor.max_force)
        })
    }

    /// The potential energy of all the springs.
    pub fn spring_energy(&self, bodies: &Bodies) -> f64 {
        self.in_order().filter(|&slot| self.is_at_work(slot)).map(|slot| self.records[slot].spring_energy(bodies)).sum()
    }

    /// Whether a joint between the bodies in two slots forbids them to collide.
    #[inline(always)]
    pub fn forbids_collision(&self, a: u32, b: u32) -> bool {
        let Some(shunned) = self.shunned.get(a as usize) else { return false };
        shunned.slots.iter().fold(false, |found, &slot| found | (slot == b))
            | (shunned.is_partial && self.any_forbids(a, b))
    }

    /// It walks only the shorter of their lists.
    #[inline(never)]
    fn any_forbids(&self, a: u32, b: u32) -> bool {
        let forbids = |slot: u32| {
            let (joined, slot) = (self.slots[slot as usize].bodies, slot as usize);
            (joined == [a, b] || joined == [b, a]) && self.is_at_work(slot) && !self.records[slot].settings.collide
        };
        self.lists.around(a).zip(self.lists.around(b)).any(|(first, second)| forbids(first) || forbids(second))
    }

    /// Call when any of a body's joints has changed.
    pub(super) fn refresh_shunned(&mut self, body: BodyId) {
        let (mut shunned, mut joints) = (Shunned::default(), self.all_around(body));
        for (place, slot) in shunned.slots.iter_mut().zip(&mut joints) {
            let [a, b] = self.slots[slot].bodies;
            *place = if self.is_at_work(slot) && !self.records[slot].settings.collide { a ^ b ^ body.slot } else { 0 };
        }
        shunned.is_partial = joints.next().is_some();
        drop(joints);
        self.shunned.grow(body.slot as usize + 1, Shunned::default());
        self.shunned[body.slot as usize] = shunned;
    }

    pub(super) fn insert(&mut self, joint: JointRecord) -> Result<JointId> {
        if self.count() == MAX_JOINTS {
            return Err(Error::TooMany { field: "joints", limit: MAX_JOINTS });
        }
        if let Some(name) = joint.name.as_deref().filter(|name| self.find(name).is_some()) {
            return Err(Error::NameTaken(name.to_owned()));
        }
        let bodies = joint.body_ids().map(|id| id.map_or(0, |id| id.slot));
        let (slot, rank) = (self.lists.insert(bodies) as usize, self.roster.len() as u32);
        if slot == self.slots.len() {
            self.slots.push(Slot { generation: 0, bodies, rank, is_idle: false });
            self.records.push(joint);
            self.loads.push(Load::default());
        } else {
            self.slots[slot] =
                Slot { generation: self.slots[slot].generation.wrapping_add(1), bodies, rank, is_idle: false };
            (self.records[slot], self.loads[slot]) = (joint, Load::default());
        }
        let id = self.id(slot);
        self.roster.push(id);
        self.rewired.push(id.slot);
        if let Some(name) = self.records[slot].name.clone() {
            Arc::make_mut(&mut self.names).insert(name, id);
        }
        Ok(id)
    }

    pub(super) fn vacate(&mut self, slot: usize) {
        self.rewired.push(slot as u32);
        self.lists.remove(slot as u32);
        if let Some(name) = self.records[slot].name.take() {
            Arc::make_mut(&mut self.names).remove(&name);
        }
        self.slots[slot].generation = self.slots[slot].generation.wrapping_add(1);
        if self.roster.len() > 2 * self.count() {
            self.roster.retain(|id| self.slots[id.slot as usize].generation == id.generation);
            (0..).zip(self.roster.iter()).for_each(|(rank, id)| self.slots[id.slot as usize].rank = rank);
        }
    }
}
