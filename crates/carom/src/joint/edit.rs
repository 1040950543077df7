//! Adding, changing and removing joints, and keeping their bodies' flags true to that. Waking the bodies is the caller's.

use super::definition::Joint;
use super::record::{JointId, JointRecord, Load, index_of};
use super::settings::Settings;
use super::span::Mount;
use super::store::Joints;
use crate::body::{Bodies, Flags};
use crate::{BodyId, Result};

impl Joints {
    pub fn add(&mut self, joint: Joint, bodies: &mut Bodies) -> Result<JointId> {
        let joint = JointRecord::new(joint, bodies)?;
        let ends = joint.body_ids();
        let id = self.insert(joint)?;
        self.refresh_idle(id.slot as usize, bodies);
        self.mark_bodies(bodies, ends.into_iter().flatten());
        Ok(id)
    }

    /// Returns the bodies that it joined.
    pub fn remove(&mut self, slot: usize, bodies: &mut Bodies) -> [Option<BodyId>; 2] {
        let ends = self.records[slot].body_ids();
        self.vacate(slot);
        self.mark_bodies(bodies, ends.into_iter().flatten());
        ends
    }

    /// Call when a body has been enabled or disabled.
    pub fn follow_enabled(&mut self, id: BodyId, bodies: &mut Bodies) {
        for slot in Vec::from_iter(self.all_around(id)) {
            self.refresh_idle(slot, bodies);
            self.loads[slot] = Load::default();
            self.rewired.push(slot as u32);
            self.mark_bodies(bodies, self.records[slot].body_ids().into_iter().flatten());
        }
    }

    pub fn set_mount(&mut self, slot: usize, mount: Mount, bodies: &mut Bodies) {
        self.records[slot].mount = mount;
        self.records[slot].engage(bodies);
        self.mark_bodies(bodies, self.records[slot].body_ids().into_iter().flatten());
    }

    /// Call when a body has changed its type. A joint with no dynamic body carries nothing.
    pub fn retype(&mut self, index: usize, bodies: &Bodies) {
        for slot in self.at(bodies, index).collect::<Vec<_>>() {
            self.rewired.push(slot as u32);
            let is_dynamic = |id| bodies.properties[index_of(bodies, id)].is(Flags::DYNAMIC);
            if !self.records[slot].body_ids().into_iter().any(is_dynamic) {
                self.loads[slot] = Load::default();
            }
        }
    }

    pub fn set(&mut self, id: JointId, settings: Settings, bodies: &mut Bodies) -> Result<()> {
        let slot = self.slot(id)?;
        let joint = &mut self.records[slot];
        settings.check(joint.kind)?;
        let layout = |joint: &JointRecord| (joint.parts().map(|part| part.is_some()), joint.can_break());
        let before = layout(joint);
        if std::mem::replace(&mut joint.settings, settings).ratio != settings.ratio {
            joint.engage(bodies);
        }
        let (present, _) = layout(joint);
        self.loads[slot].keep_only(present);
        if layout(joint) != before {
            self.rewired.push(id.slot);
        }
        self.mark_bodies(bodies, self.records[slot].body_ids().into_iter().flatten());
        Ok(())
    }

    /// A joint decides whether its bodies collide, so their contacts must be looked at again.
    fn mark_bodies(&mut self, bodies: &mut Bodies, ids: impl Iterator<Item = BodyId>) {
        for id in ids {
            let index = index_of(bodies, Some(id));
            if bodies.properties[index].is(Flags::DYNAMIC) {
                bodies.mark_edited(index);
            }
            self.refresh_shunned(id);
            bodies.properties[index].flags.set(Flags::JOINTED, self.around(id).next().is_some());
        }
    }
}
