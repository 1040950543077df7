//! Going back and looking ahead: snapshots, trials and predictions.

use carom::BodyId;
use carom::limits::MAX_PREDICTED_STEPS;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::Result;
use crate::record;

#[wasm_bindgen]
pub struct Memento(carom::Snapshot);

#[wasm_bindgen]
pub struct Forecast(carom::Prediction);

#[wasm_bindgen]
pub fn max_predicted_steps() -> usize {
    MAX_PREDICTED_STEPS
}

#[wasm_bindgen]
impl Forecast {
    /// x, y and angle after each step.
    pub fn path(&self, id: u64) -> Vec<f64> {
        let poses = self.0.path(BodyId::from_bits(id)).unwrap_or_default();
        poses.iter().flat_map(|pose| [pose.position.x, pose.position.y, pose.angle]).collect()
    }

    pub fn events(&self) -> Vec<u64> {
        record::events(self.0.events(), u32::MAX)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn snapshot(&self) -> Memento {
        Memento(self.world.snapshot())
    }

    pub fn snapshot_into(&self, memento: &mut Memento) {
        self.world.snapshot_into(&mut memento.0);
    }

    pub fn restore(&mut self, memento: &Memento) -> Result {
        Ok(self.world.restore(&memento.0)?)
    }

    /// Puts the world aside, and carries on with a copy until `end_trial`.
    pub fn begin_trial(&mut self) {
        match &mut self.spare {
            Some(spare) => spare.clone_from(&self.world),
            None => self.spare = Some(self.world.clone()),
        }
    }

    pub fn end_trial(&mut self) {
        if let Some(spare) = &mut self.spare {
            std::mem::swap(spare, &mut self.world);
        }
    }

    pub fn predict(&self, seconds: f64, ids: &[u64]) -> Result<Forecast> {
        let ids: Vec<BodyId> = ids.iter().map(|&id| BodyId::from_bits(id)).collect();
        Ok(Forecast(self.world.predict(seconds, &ids)?))
    }
}
