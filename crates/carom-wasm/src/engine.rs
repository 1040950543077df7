//! One world: making it, stepping it, measuring it and saving it.

use carom::scene::{Scene, View};
use carom::{BodyId, Filter, World};
use wasm_bindgen::prelude::*;

use crate::fault::{Fault, Result};
use crate::record;

#[wasm_bindgen]
pub struct Engine {
    pub(crate) world: World,
    pub(crate) title: Option<String>,
    pub(crate) view: View,
    /// The real world during a trial, and otherwise memory for the next one.
    pub(crate) spare: Option<World>,
    pub(crate) frame: FrameArrays,
    pub(crate) filter: Filter,
    /// The bodies that queries skip.
    pub(crate) except: Vec<BodyId>,
}

/// The arrays that JavaScript reads in place. Their memory outlives the call that fills them.
#[derive(Default)]
pub struct FrameArrays {
    pub poses: Vec<[f64; 3]>,
    pub velocities: Vec<[f64; 3]>,
    pub joint_lines: Vec<[f64; 10]>,
}

impl Engine {
    fn holding(world: World, title: Option<String>, view: View) -> Engine {
        let (frame, filter, except) = Default::default();
        Engine { world, title, view, spare: None, frame, filter, except }
    }
}

#[wasm_bindgen]
impl Engine {
    /// `written` says that a person wrote these bytes, so that errors should give their line and column.
    #[wasm_bindgen(constructor)]
    pub fn new(source: Vec<u8>, written: bool) -> Result<Engine> {
        let fault = if written { Fault::in_text } else { Fault::from };
        let scene = Scene::parse(source).map_err(fault)?;
        let world = scene.build().map_err(fault)?;
        Ok(Engine::holding(world, scene.title().map(String::from), scene.view().clone()))
    }

    pub fn duplicate(&self) -> Engine {
        Engine::holding(self.world.clone(), self.title.clone(), self.view.clone())
    }

    pub fn save(&self, with_cache: bool) -> String {
        let write = if with_cache { Scene::capture_with } else { Scene::describe };
        write(&self.world, self.title.as_deref(), &self.view).to_json().into()
    }

    pub fn step(&mut self) {
        self.world.step();
    }

    pub fn advance(&mut self, elapsed: f64) -> Result<u32> {
        Ok(self.world.advance(elapsed)?)
    }

    /// Gives each body a force and a torque, three numbers, for each step that it takes.
    pub fn advance_pushing(&mut self, elapsed: f64, ids: &[u64], pushes: &[f64]) -> Result<u32> {
        let push = |world: &mut World| {
            ids.iter().zip(pushes.chunks_exact(3)).try_for_each(|(&id, push)| {
                let mut body = world.body_mut(BodyId::from_bits(id))?;
                body.apply_force([push[0], push[1]])?;
                body.apply_torque(push[2])
            })
        };
        Ok(self.world.advance_with(elapsed, push)?)
    }

    pub fn run(&mut self, seconds: f64) -> Result<u32> {
        Ok(self.world.run(seconds)?)
    }

    pub fn steps(&self) -> f64 {
        self.world.steps() as f64
    }

    pub fn time(&self) -> f64 {
        self.world.time()
    }

    /// The last step's events, of the kinds whose bits are set in `kinds`.
    pub fn events(&self, kinds: u32) -> Vec<u64> {
        record::events(self.world.events(), kinds)
    }

    pub fn energy(&self) -> Vec<f64> {
        let energy = self.world.energy();
        vec![energy.kinetic, energy.potential, energy.total()]
    }

    pub fn energy_account(&self) -> Option<Vec<f64>> {
        let it = self.world.energy_account()?;
        Some(vec![it.start, it.motors, it.applied, it.impacts, it.friction, it.damping, it.error])
    }

    pub fn momentum(&self) -> Vec<f64> {
        let momentum = self.world.momentum();
        vec![momentum.x, momentum.y]
    }

    pub fn angular_momentum(&self) -> f64 {
        self.world.angular_momentum()
    }

    pub fn hash(&self) -> u64 {
        self.world.hash()
    }

    pub fn stats(&self) -> Vec<f64> {
        let it = self.world.stats();
        let counts = [it.bodies, it.awake, it.pairs, it.contacts, it.impacts, it.cut_short].map(|count| count as f64);
        let seconds =
            [it.neighbours_seconds, it.support_seconds, it.impacts_seconds, it.sleep_seconds, it.serial_seconds];
        [&counts[..], &seconds].concat()
    }

    pub fn grab(&mut self, id: u64, x: f64, y: f64) -> Result {
        Ok(self.world.grab(BodyId::from_bits(id), [x, y])?)
    }

    pub fn drag(&mut self, id: u64, x: f64, y: f64) -> Result {
        Ok(self.world.drag(BodyId::from_bits(id), [x, y])?)
    }

    pub fn release(&mut self, id: u64) -> Result {
        Ok(self.world.release(BodyId::from_bits(id))?)
    }

    pub fn explode(&mut self, x: f64, y: f64, radius: f64, impulse: f64) -> Result {
        Ok(self.world.explode([x, y], radius, impulse)?)
    }
}
