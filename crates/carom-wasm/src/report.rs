//! The report of `carom run`, written by the same code as the native program's.

use carom::scene::Report;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[wasm_bindgen]
pub struct Reporter(Report);

#[wasm_bindgen]
impl Reporter {
    /// Adds the step just taken, and returns the text that is ready.
    pub fn record(&mut self, engine: &Engine) -> Vec<u8> {
        self.0.record(&engine.world);
        self.0.take()
    }

    /// The rest of the text.
    pub fn finish(self, engine: &Engine, step_seconds: f64) -> Vec<u8> {
        self.0.finish(&engine.world, step_seconds)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn report(&self, every: Option<f64>, events: bool) -> Reporter {
        Reporter(Report::new(&self.world, every.map(|every| every as u64), events))
    }
}
