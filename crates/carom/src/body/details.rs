//! What few bodies have.

use std::sync::Arc;

use super::id::BodyId;
use super::sprite::Sprite;
use crate::{Fluid, ShapeProperties, Vec2};

/// Whom a body meets, but for its shapes that say otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Filtering {
    pub layers: u32,
    pub mask: u32,
    pub sensor: bool,
}

/// Shared between a world and its snapshots.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub name: Option<Arc<str>>,
    pub color: Option<Box<str>>,
    pub sprite: Option<Box<Sprite>>,
    pub hidden: bool,
    pub draw_order: f64,
    pub one_way: Option<Vec2>,
    pub surface_speed: f64,
    pub bumper: f64,
    pub rolling_resistance: f64,
    pub inertia: Option<f64>,
    pub local_center: Option<Vec2>,
    pub force_threshold: Option<f64>,
    pub group: u32,
    pub charge: f64,
    pub attractor_strength: f64,
    pub fluid: Option<Box<Fluid>>,
    /// The number of the soft body that it is a part of, or 0.
    pub soft_body: u64,
    /// For a character: the dynamic bodies that it stands on or pushes. It acts on them by a force, and not by a contact.
    pub passes: Vec<BodyId>,
    /// For a ball, which keeps no shape: what its circle has of its own.
    pub circle: Option<Box<ShapeProperties>>,
    /// For a body that is flagged `VARIED`.
    pub(super) filtering: Option<Filtering>,
}

pub(super) static NO_DETAILS: Details = Details {
    name: None,
    color: None,
    sprite: None,
    hidden: false,
    draw_order: 0.0,
    one_way: None,
    surface_speed: 0.0,
    bumper: 0.0,
    rolling_resistance: 0.0,
    inertia: None,
    local_center: None,
    force_threshold: None,
    group: 0,
    charge: 0.0,
    attractor_strength: 0.0,
    fluid: None,
    soft_body: 0,
    passes: Vec::new(),
    circle: None,
    filtering: None,
};
