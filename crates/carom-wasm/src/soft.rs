//! Adding, removing, reading and changing soft bodies.

use carom::scene::part;
use carom::{BodyId, JointId, SoftBodyId, SoftBodyRef};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::Result;
use crate::record::component;

/// A soft body's values, each as one or two numbers. Only the first three can be set.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum SoftValue {
    Pressure,
    Stiffness,
    Damping,
    Thickness,
    Mass,
    Area,
    Position,
    Velocity,
}

impl Engine {
    fn soft(&self, id: u64) -> Result<SoftBodyRef<'_>> {
        Ok(self.world.soft_body(SoftBodyId::from_bits(id))?)
    }
}

#[wasm_bindgen]
impl Engine {
    /// Its pins give their bodies by their places in `pinned`.
    pub fn add_soft(&mut self, json: &str, pinned: &[u64]) -> Result<u64> {
        let pinned = Vec::from_iter(pinned.iter().map(|&id| BodyId::from_bits(id)));
        Ok(part::add_soft_body(&mut self.world, json, &pinned)?.to_bits())
    }

    pub fn has_soft(&self, id: u64) -> bool {
        self.world.soft_body(SoftBodyId::from_bits(id)).is_ok()
    }

    pub fn soft_bodies(&self) -> Vec<u64> {
        self.world.soft_bodies().map(|soft| soft.id().to_bits()).collect()
    }

    pub fn soft_type(&self, id: u64) -> Result<String> {
        Ok(self.soft(id)?.soft_body_type().name().into())
    }

    pub fn soft_name(&self, id: u64) -> Result<Option<String>> {
        Ok(self.soft(id)?.name().map(String::from))
    }

    pub fn soft_parts(&self, id: u64) -> Result<Vec<u64>> {
        Ok(self.soft(id)?.parts().map(BodyId::to_bits).collect())
    }

    pub fn soft_joints(&self, id: u64) -> Result<Vec<u64>> {
        Ok(self.soft(id)?.joints().map(JointId::to_bits).collect())
    }

    pub fn soft_value(&self, id: u64, value: SoftValue, second: bool) -> Result<f64> {
        let soft = self.soft(id)?;
        Ok(match value {
            SoftValue::Pressure => soft.pressure(),
            SoftValue::Stiffness => soft.stiffness(),
            SoftValue::Damping => soft.damping(),
            SoftValue::Thickness => soft.thickness(),
            SoftValue::Mass => soft.mass(),
            SoftValue::Area => soft.area(),
            SoftValue::Position => component(soft.position(), second),
            SoftValue::Velocity => component(soft.velocity(), second),
        })
    }

    pub fn set_soft_value(&mut self, id: u64, value: SoftValue, number: f64) -> Result {
        let mut soft = self.world.soft_body_mut(SoftBodyId::from_bits(id))?;
        Ok(match value {
            SoftValue::Pressure => soft.set_pressure(number),
            SoftValue::Stiffness => soft.set_stiffness(number),
            _ => soft.set_damping(number),
        }?)
    }

    pub fn kick_soft(&mut self, id: u64, x: f64, y: f64) -> Result {
        Ok(self.world.soft_body_mut(SoftBodyId::from_bits(id))?.apply_impulse([x, y])?)
    }

    pub fn soft_covers(&self, id: u64, x: f64, y: f64) -> Result<bool> {
        Ok(self.soft(id)?.covers([x, y]))
    }

    /// For each outline: its `shape`, 1 if it is closed, how many points it has, and then those.
    pub fn soft_outlines(&self, id: u64) -> Result<Vec<f64>> {
        let mut numbers = Vec::new();
        for outline in self.soft(id)?.outlines() {
            numbers.extend([outline.shape.into(), outline.closed.into(), outline.points.len() as f64]);
            numbers.extend(outline.points.into_iter().flat_map(<[f64; 2]>::from));
        }
        Ok(numbers)
    }
}
