//! Queries. Each uses the filter that was set last.

use carom::scene::part;
use carom::{BodyId, CastHit, Character, Filter, Pose, Shape};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::{Fault, Result};
use crate::record::{self, given};

fn shape(json: &str) -> Result<Shape> {
    part::read_shape(json).map_err(Fault::under("shape"))
}

fn ids(bodies: Vec<BodyId>) -> Vec<u64> {
    bodies.into_iter().map(BodyId::to_bits).collect()
}

/// For each hit: body, fraction, point, normal.
fn hits(hits: &[CastHit]) -> Vec<u64> {
    let mut words = Vec::new();
    for hit in hits {
        words.extend([record::body(hit.body), hit.fraction.to_bits()]);
        record::push_vectors(&mut words, &[hit.point, hit.normal]);
    }
    words
}

#[wasm_bindgen]
impl Engine {
    pub fn set_filter(&mut self, mask: u32, exclude: Option<u64>, sensors: bool, walls: bool) {
        let filter = Filter::default().mask(mask).sensors(sensors).walls(walls);
        self.filter = exclude.map_or(filter, |id| filter.exclude(BodyId::from_bits(id)));
    }

    pub fn bodies_at(&self, x: f64, y: f64) -> Result<Vec<u64>> {
        Ok(ids(self.world.bodies_at([x, y], self.filter)?))
    }

    pub fn bodies_in(&self, min_x: f64, min_y: f64, max_x: f64, max_y: f64) -> Result<Vec<u64>> {
        Ok(ids(self.world.bodies_in([min_x, min_y], [max_x, max_y], self.filter)?))
    }

    pub fn overlapping(&self, json: &str, x: f64, y: f64, angle: f64) -> Result<Vec<u64>> {
        Ok(ids(self.world.overlapping(&shape(json)?, Pose::new([x, y], angle), self.filter)?))
    }

    pub fn cast_ray(&self, x: f64, y: f64, by_x: f64, by_y: f64) -> Result<Vec<u64>> {
        Ok(hits(self.world.cast_ray([x, y], [by_x, by_y], self.filter)?.as_slice()))
    }

    pub fn cast_shape(&self, json: &str, x: f64, y: f64, angle: f64, by_x: f64, by_y: f64) -> Result<Vec<u64>> {
        let hit = self.world.cast_shape(&shape(json)?, Pose::new([x, y], angle), [by_x, by_y], self.filter)?;
        Ok(hits(hit.as_slice()))
    }

    /// Gives the position, 1 if there is ground or else 0, the hits, and then the ground.
    pub fn move_and_slide(&self, json: &str, numbers: &[f64]) -> Result<Vec<u64>> {
        let [x, y, angle, by_x, by_y, up_x, up_y, max_slope, step_height, snap] =
            numbers.try_into().unwrap_or([f64::NAN; 10]);
        let mut character = Character::new([up_x, up_y]);
        character = given(max_slope).map_or(character, |slope| character.max_slope(slope));
        character = given(step_height).map_or(character, |height| character.step_height(height));
        character = given(snap).map_or(character, |distance| character.snap(distance));
        let pose = Pose::new([x, y], angle);
        let slide = self.world.move_and_slide(&shape(json)?, pose, [by_x, by_y], character, self.filter)?;
        let head = [slide.position.x, slide.position.y, slide.ground.is_some().into()].map(f64::to_bits);
        Ok([&head[..], &hits(&slide.hits), &hits(slide.ground.as_slice())].concat())
    }
}
