//! Adding, finding and removing a world's soft bodies.

mod read;
mod write;

use crate::soft::{Layout, SoftRecord};
use crate::world::state::World;
use crate::{BodyId, Error, Result, SoftBody, SoftBodyId};
pub use read::SoftBodyRef;
pub use write::SoftBodyMut;

impl World {
    /// Checks a soft body, and adds its parts and their joints. If it has a name, they are `name-0`, `name-1` and so on.
    pub fn add_soft_body(&mut self, soft: SoftBody) -> Result<SoftBodyId> {
        let (layout, name) = (Layout::new(&soft)?, soft.body.name.clone());
        self.check_soft_name(name.as_deref())?;
        soft.pins.iter().flat_map(|&(_, body)| body).try_for_each(|body| self.body(body).map(drop))?;
        let (mut parts, spoke) = (Vec::new(), self.bodies.spoke);
        if let Err(error) = self.add_parts(&layout, &mut parts) {
            parts.into_iter().rev().try_for_each(|part| self.remove(part))?;
            self.bodies.spoke = spoke;
            return Err(error);
        }
        let parts = parts.into_iter().map(Some).collect();
        let record = SoftRecord {
            kind: soft.kind,
            name,
            parts,
            columns: layout.columns,
            rest: layout.rest(),
            firmness: layout.firmness,
        };
        Ok(self.soft_bodies.insert(record, &mut self.bodies))
    }

    fn add_parts(&mut self, layout: &Layout, parts: &mut Vec<BodyId>) -> Result<()> {
        for part in layout.parts() {
            parts.push(self.add(part)?);
        }
        layout.joints(parts).into_iter().try_for_each(|joint| self.add_joint(joint).map(drop))
    }

    fn check_soft_name(&self, name: Option<&str>) -> Result<()> {
        name.filter(|name| self.find_soft_body(name).is_some())
            .map_or(Ok(()), |name| Err(Error::NameTaken(name.into())))
    }

    /// Makes a soft body of bodies that are in the world already, and in no other, as those of a saved scene are.
    #[cfg(feature = "scene")]
    pub(crate) fn adopt_soft_body(&mut self, record: SoftRecord) -> Result<SoftBodyId> {
        self.check_soft_name(record.name.as_deref())?;
        Ok(self.soft_bodies.insert(record, &mut self.bodies))
    }

    /// Removes a soft body with all of its parts. To cut or to tear one, remove some of those or of their joints instead.
    pub fn remove_soft_body(&mut self, id: SoftBodyId) -> Result<()> {
        self.soft_bodies.remove(id)?.parts.iter().flatten().try_for_each(|&part| self.remove(part))
    }

    /// Reads a soft body.
    pub fn soft_body(&self, id: SoftBodyId) -> Result<SoftBodyRef<'_>> {
        self.soft_bodies.get(id).map(|record| SoftBodyRef { world: self, id, record })
    }

    /// Changes a soft body.
    pub fn soft_body_mut(&mut self, id: SoftBodyId) -> Result<SoftBodyMut<'_>> {
        self.soft_bodies.get(id)?;
        Ok(SoftBodyMut { world: self, id })
    }

    /// Every soft body, in the order that they were added.
    pub fn soft_bodies(&self) -> impl Iterator<Item = SoftBodyRef<'_>> + Clone {
        self.soft_bodies.all().map(|(id, record)| SoftBodyRef { world: self, id, record })
    }

    /// The soft body with this name.
    pub fn find_soft_body(&self, name: &str) -> Option<SoftBodyId> {
        self.soft_bodies().find(|soft| soft.name() == Some(name)).map(|soft| soft.id())
    }
}
