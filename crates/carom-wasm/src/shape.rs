//! Reading and changing a body's shapes.

use carom::Shape;
use carom::scene::part;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::{Fault, Result};

pub fn read(json: &str) -> Result<Shape> {
    part::read_shape(json).map_err(Fault::under("shape"))
}

/// A list of one shape as a body would give it back, which makes a polygon of a regular one or of a hull.
#[wasm_bindgen]
pub fn spell_out(json: &str) -> Result<String> {
    Ok(part::write_shapes(&[read(json)?]))
}

#[wasm_bindgen]
impl Engine {
    pub fn shapes(&self, id: u64) -> Result<String> {
        Ok(part::write_shapes(&self.body(id)?.shapes()))
    }

    pub fn set_shapes(&mut self, id: u64, json: &str) -> Result {
        Ok(self.body_mut(id)?.set_shapes(part::read_shapes(json).map_err(Fault::under("shapes"))?)?)
    }

    pub fn set_only_shape(&mut self, id: u64, json: &str) -> Result {
        Ok(self.body_mut(id)?.set_shapes(vec![read(json)?])?)
    }

    /// Adds a shape if there is no `place`. Gives a list of that one shape, as `shapes` has it.
    pub fn put_shape(&mut self, id: u64, place: Option<u32>, json: &str) -> Result<String> {
        let (mut body, shape) = (self.body_mut(id)?, read(json)?);
        let place = match place {
            Some(place) => body.set_shape(place, shape).map(|()| place)?,
            None => body.add_shape(shape)?,
        };
        Ok(part::write_shapes(&self.body(id)?.shapes()[place as usize..][..1]))
    }

    pub fn remove_shape(&mut self, id: u64, place: u32) -> Result {
        Ok(self.body_mut(id)?.remove_shape(place)?)
    }
}
