//! Adding, changing and removing joints, and keeping their bodies' flags true to that. Waking the bodies is the caller's.

use super::changes::Outdated;
use super::definition::{Joint, Settings};
use super::record::{JointId, JointRecord, index_of};
use super::store::Joints;
use crate::body::{Bodies, Flags};
use crate::{BodyId, Result};

impl Joints {
    pub fn add(&mut self, joint: Joint, bodies: &mut Bodies) -> Result<JointId> {
        let joint = JointRecord::new(joint, bodies)?;
        let ends = joint.body_ids();
        let id = self.insert(joint)?;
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

    /// Removes a body's joints, and returns the bodies that they held it to.
    pub fn remove_around(&mut self, id: BodyId, bodies: &mut Bodies) -> Vec<BodyId> {
        let mut partners = Vec::new();
        for slot in self.around(id).collect::<Vec<_>>() {
            partners.extend(self.records[slot].body_ids().into_iter().flatten().filter(|&other| other != id));
            self.vacate(slot);
        }
        self.mark_bodies(bodies, partners.iter().copied());
        partners
    }

    pub fn set(&mut self, id: JointId, settings: Settings, bodies: &mut Bodies) -> Result<()> {
        let slot = self.slot(id)?;
        let joint = &mut self.records[slot];
        settings.check(joint.kind)?;
        let layout = |joint: &JointRecord| (joint.parts().map(|part| part.is_some()), joint.can_break());
        let before = layout(joint);
        joint.settings = settings;
        let (present, _) = layout(joint);
        self.loads[slot].keep_only(present);
        // Assemblies read their settings afresh in each step, but meshes don't.
        if layout(joint) != before {
            self.changes.note(Outdated::Everything);
        } else if joint.kind.has_length() {
            self.changes.note(Outdated::Details);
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
            bodies.properties[index].flags.set(Flags::JOINTED, true);
            self.flags_are_stale = true;
        }
    }

    /// Takes the `JOINTED` flag off the moving bodies that have lost their last joint.
    pub fn refresh_flags(&mut self, bodies: &mut Bodies) {
        if std::mem::take(&mut self.flags_are_stale) {
            for index in bodies.first_moving..bodies.len() {
                let jointed = self.has_any(bodies.properties[index].slot);
                bodies.properties[index].flags.set(Flags::JOINTED, jointed);
            }
        }
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Outdated {
        self.changes.take()
    }
}
