//! Queries, which use the filter that was set last, and characters.

use carom::{BodyId, CastHit, Character, Filter, Pose, Query, Slide};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::Result;
use crate::record::{self, given};
use crate::shape;

fn ids(bodies: Vec<BodyId>) -> Vec<u64> {
    bodies.into_iter().map(BodyId::to_bits).collect()
}

/// For each hit: body, fraction, point, normal, shape.
fn hits(hits: &[CastHit]) -> Vec<u64> {
    let mut words = Vec::new();
    for hit in hits {
        record::push_place(&mut words, hit.body, hit.fraction, [hit.point, hit.normal], hit.shape);
    }
    words
}

/// The position, 1 if there is ground or else 0, the hits, and then the ground.
fn slide(slide: Slide) -> Vec<u64> {
    let head = [slide.position.x, slide.position.y, slide.ground.is_some().into()].map(f64::to_bits);
    [&head[..], &hits(&slide.hits), &hits(slide.ground.as_slice())].concat()
}

fn character(numbers: &[f64]) -> Character {
    let [up_x, up_y, max_slope, step_height, snap, push_force] = numbers.try_into().unwrap_or([f64::NAN; 6]);
    let mut character = Character::new([up_x, up_y]);
    character = given(max_slope).map_or(character, |slope| character.max_slope(slope));
    character = given(step_height).map_or(character, |height| character.step_height(height));
    character = given(snap).map_or(character, |distance| character.snap(distance));
    given(push_force).map_or(character, |force| character.push_force(force))
}

impl Engine {
    fn query(&self) -> Query<'_> {
        self.world.query(self.filter).except(&self.except)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn set_filter(&mut self, mask: u32, exclude_group: u32, sensors: bool, walls: bool, one_way: bool) {
        self.filter =
            Filter::default().mask(mask).exclude_group(exclude_group).sensors(sensors).walls(walls).one_way(one_way);
        self.except.clear();
    }

    /// Adds to the filter.
    pub fn exclude(&mut self, id: u64) {
        self.except.push(BodyId::from_bits(id));
    }

    pub fn bodies_at(&self, x: f64, y: f64) -> Result<Vec<u64>> {
        Ok(ids(self.query().bodies_at([x, y])?))
    }

    pub fn bodies_in(&self, min_x: f64, min_y: f64, max_x: f64, max_y: f64) -> Result<Vec<u64>> {
        Ok(ids(self.query().bodies_in([min_x, min_y], [max_x, max_y])?))
    }

    pub fn overlapping(&self, json: &str, x: f64, y: f64, angle: f64) -> Result<Vec<u64>> {
        Ok(ids(self.query().overlapping(&shape::read(json)?, Pose::new([x, y], angle))?))
    }

    pub fn nearest(&self, x: f64, y: f64, within: f64) -> Result<Vec<u64>> {
        Ok(record::nearest(self.query().nearest([x, y], within)?))
    }

    pub fn cast_ray(&self, x: f64, y: f64, by_x: f64, by_y: f64) -> Result<Vec<u64>> {
        Ok(hits(self.query().cast_ray([x, y], [by_x, by_y])?.as_slice()))
    }

    pub fn cast_ray_all(&self, x: f64, y: f64, by_x: f64, by_y: f64) -> Result<Vec<u64>> {
        Ok(hits(&self.query().cast_ray_all([x, y], [by_x, by_y])?))
    }

    pub fn cast_shape(&self, json: &str, x: f64, y: f64, angle: f64, by_x: f64, by_y: f64) -> Result<Vec<u64>> {
        let hit = self.query().cast_shape(&shape::read(json)?, Pose::new([x, y], angle), [by_x, by_y])?;
        Ok(hits(hit.as_slice()))
    }

    /// `motion` is the position, the angle and the translation.
    pub fn move_and_slide(&self, json: &str, motion: &[f64], traits: &[f64]) -> Result<Vec<u64>> {
        let [x, y, angle, by_x, by_y] = motion.try_into().unwrap_or([f64::NAN; 5]);
        let (shape, pose) = (shape::read(json)?, Pose::new([x, y], angle));
        Ok(slide(self.query().move_and_slide(&shape, pose, [by_x, by_y], character(traits))?))
    }

    pub fn move_character(&mut self, id: u64, x: f64, y: f64, traits: &[f64]) -> Result<Vec<u64>> {
        Ok(slide(self.world.move_character(BodyId::from_bits(id), [x, y], character(traits))?))
    }
}
