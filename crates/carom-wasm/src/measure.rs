//! Measuring a body: its points, its extent, and what it touches.

use carom::{BodyId, Contact};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::Result;
use crate::record::{self, component};

/// What a body makes of a point.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum AtPoint {
    World,
    Local,
    Velocity,
}

/// For each contact: the other body, both shapes, both impulses, 1 if they touch, point, normal.
fn contacts(contacts: &[Contact]) -> Vec<u64> {
    let mut words = Vec::new();
    for it in contacts {
        words.extend([record::body(it.other), record::shape(Some(it.shape)), record::shape(it.other_shape)]);
        words.extend([it.normal_impulse, it.friction_impulse, it.touching.into()].map(f64::to_bits));
        record::push_vectors(&mut words, &[it.point, it.normal]);
    }
    words
}

#[wasm_bindgen]
impl Engine {
    pub fn at_point(&self, id: u64, what: AtPoint, x: f64, y: f64, second: bool) -> Result<f64> {
        let body = self.body(id)?;
        let vector = match what {
            AtPoint::World => body.world_point([x, y]),
            AtPoint::Local => body.local_point([x, y]),
            AtPoint::Velocity => body.velocity_at([x, y]),
        };
        Ok(component(vector, second))
    }

    pub fn bounding_box(&self, id: u64) -> Result<Vec<f64>> {
        let [min, max] = self.body(id)?.bounding_box();
        Ok(vec![min.x, min.y, max.x, max.y])
    }

    pub fn nearest_to_point(&self, id: u64, x: f64, y: f64) -> Result<Vec<u64>> {
        Ok(record::nearest(Some(self.body(id)?.nearest([x, y])?)))
    }

    pub fn nearest_to_body(&self, id: u64, other: u64) -> Result<Vec<u64>> {
        Ok(record::nearest(Some(self.body(id)?.nearest_to(BodyId::from_bits(other))?)))
    }

    pub fn contacts(&self, id: u64) -> Result<Vec<u64>> {
        Ok(contacts(&self.body(id)?.contacts()))
    }

    pub fn ground(&self, id: u64, up_x: f64, up_y: f64, max_slope: f64) -> Result<Vec<u64>> {
        Ok(contacts(self.body(id)?.ground([up_x, up_y], max_slope)?.as_slice()))
    }
}
