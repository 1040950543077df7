//! The engine's trigonometry, which gives the same bits in every browser.

use carom::Vec2;
use wasm_bindgen::prelude::*;

use crate::record::component;

#[wasm_bindgen]
pub fn direction(angle: f64, second: bool) -> f64 {
    component(Vec2::from_angle(angle), second)
}

#[wasm_bindgen]
pub fn angle_of(x: f64, y: f64) -> f64 {
    Vec2::new(x, y).angle()
}
