//! Changing one soft body.

use crate::error::check;
use crate::soft::{Firmness, link_stiffness};
use crate::world::state::World;
use crate::{JointType, Result, SoftBodyId, Vec2};

/// A soft body that is being changed, from [`World::soft_body_mut`]. [`SoftBody`](crate::SoftBody) explains each setting. For
/// anything else, change its [parts](crate::SoftBodyRef::parts).
pub struct SoftBodyMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) id: SoftBodyId,
}

impl std::fmt::Debug for SoftBodyMut<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("SoftBodyMut").field(&self.id).finish()
    }
}

impl SoftBodyMut<'_> {
    /// Sets the pressure of a skin's gas.
    pub fn set_pressure(&mut self, pressure: f64) -> Result<()> {
        self.set_firmness([Some(pressure), None, None])
    }

    /// Sets the stiffness of a skin's shape.
    pub fn set_stiffness(&mut self, stiffness: f64) -> Result<()> {
        self.set_firmness([None, Some(stiffness), None])
    }

    /// Sets the damping of a skin's wobbling.
    pub fn set_damping(&mut self, damping: f64) -> Result<()> {
        self.set_firmness([None, None, Some(damping)])
    }

    /// Kicks it as a whole: each part's velocity changes by the same.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<()> {
        let soft = self.world.soft_body(self.id)?;
        let kick = check::forces("impulse", impulse)? / soft.mass();
        for part in Vec::from_iter(soft.parts()) {
            let mass = self.world.body(part)?.mass();
            self.world.body_mut(part)?.kick(kick * mass, 0.0);
        }
        Ok(())
    }

    fn set_firmness(&mut self, given: [Option<f64>; 3]) -> Result<()> {
        let soft = self.world.soft_body(self.id)?;
        Firmness::new(soft.soft_body_type(), given, 0.0)?;
        let firmness = Firmness {
            pressure: given[0].unwrap_or(soft.pressure()),
            stiffness: given[1].unwrap_or(soft.stiffness()),
            damping: given[2].unwrap_or(soft.damping()),
        };
        if firmness == soft.record.firmness {
            return Ok(());
        }
        let stiffness = link_stiffness(&firmness, soft.record.parts.len());
        let (parts, links) = (soft.record.parts.clone(), Vec::from_iter(soft.joints()));
        for link in links {
            if self.world.joint(link)?.joint_type() == JointType::Spring {
                self.world.joint_mut(link)?.set_stiffness(stiffness)?;
            }
        }
        self.world.soft_bodies.get_mut(self.id)?.firmness = firmness;
        parts.into_iter().flatten().try_for_each(|part| self.world.body_mut(part)?.wake())
    }
}
