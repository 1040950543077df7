//! The world's settings.

use carom::EventGroups;
use carom::scene::part;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::{Fault, Result};

/// A group's place here is its bit in a set of groups.
const GROUPS: [EventGroups; 7] = [
    EventGroups::HITS,
    EventGroups::TOUCHES,
    EventGroups::SENSORS,
    EventGroups::SLEEP,
    EventGroups::BREAKS,
    EventGroups::IMPULSES,
    EventGroups::ENERGY,
];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
impl Engine {
    pub fn title(&self) -> Option<String> {
        self.title.clone()
    }

    pub fn set_title(&mut self, title: Option<String>) {
        self.title = title;
    }

    pub fn view(&self) -> String {
        part::write_view(&self.view)
    }

    pub fn set_view(&mut self, json: &str) -> Result {
        self.view = part::read_view(json).map_err(Fault::under("view"))?;
        Ok(())
    }

    pub fn gravity(&self) -> Vec<f64> {
        vec![self.world.gravity().x, self.world.gravity().y]
    }

    pub fn set_gravity(&mut self, x: f64, y: f64) -> Result {
        Ok(self.world.set_gravity([x, y])?)
    }

    pub fn dt(&self) -> f64 {
        self.world.dt()
    }

    pub fn set_dt(&mut self, dt: f64) -> Result {
        Ok(self.world.set_dt(dt)?)
    }

    pub fn gravitation(&self) -> f64 {
        self.world.gravitation()
    }

    pub fn set_gravitation(&mut self, gravitation: f64) -> Result {
        Ok(self.world.set_gravitation(gravitation)?)
    }

    pub fn coulomb(&self) -> f64 {
        self.world.coulomb()
    }

    pub fn set_coulomb(&mut self, coulomb: f64) -> Result {
        Ok(self.world.set_coulomb(coulomb)?)
    }

    pub fn sleep(&self) -> bool {
        self.world.sleep()
    }

    pub fn set_sleep(&mut self, sleep: bool) {
        self.world.set_sleep(sleep);
    }

    pub fn bounds(&self) -> Option<String> {
        self.world.bounds().map(|bounds| part::write_bounds(&bounds))
    }

    pub fn set_bounds(&mut self, json: Option<String>) -> Result {
        let bounds = json.as_deref().map(part::read_bounds).transpose().map_err(Fault::under("bounds"))?;
        Ok(self.world.set_bounds(bounds)?)
    }

    pub fn table(&self) -> Option<String> {
        self.world.table().map(|table| part::write_table(&table))
    }

    pub fn set_table(&mut self, json: Option<String>) -> Result {
        let table = json.as_deref().map(part::read_table).transpose().map_err(Fault::under("table"))?;
        Ok(self.world.set_table(table)?)
    }

    pub fn attractors(&self) -> String {
        part::write_attractors(self.world.attractors())
    }

    pub fn set_attractors(&mut self, json: &str) -> Result {
        Ok(self.world.set_attractors(&part::read_attractors(json).map_err(Fault::under("attractors"))?)?)
    }

    pub fn recorded(&self) -> u32 {
        GROUPS.iter().enumerate().map(|(bit, &group)| u32::from(self.world.record().contains(group)) << bit).sum()
    }

    pub fn record(&mut self, groups: u32) {
        let chosen = GROUPS.iter().enumerate().filter(|(bit, _)| groups & 1 << bit != 0);
        self.world.set_record(chosen.fold(EventGroups::NONE, |all, (_, &group)| all | group));
    }

    pub fn set_timed(&mut self, timed: bool) {
        self.world.set_timer(timed.then_some(|| now() / 1000.0));
    }
}
