//! What a step seldom reads of a body. It lies by slot, so it never moves.

use std::sync::Arc;

use super::definition::Weight;
use super::id::GONE;
use super::sprite::Sprite;
use crate::Vec2;

/// What few bodies have. Shared between a world and its snapshots.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub name: Option<Arc<str>>,
    pub color: Option<Box<str>>,
    pub sprite: Option<Box<Sprite>>,
    pub hidden: bool,
    pub draw_order: f64,
    pub one_way: Option<Vec2>,
    pub surface_speed: f64,
    pub rolling_resistance: f64,
}

pub(super) static NO_DETAILS: Details = Details {
    name: None,
    color: None,
    sprite: None,
    hidden: false,
    draw_order: 0.0,
    one_way: None,
    surface_speed: 0.0,
    rolling_resistance: 0.0,
};

#[derive(Clone)]
pub(crate) struct Record {
    pub(super) generation: u32,
    pub index: u32,
    /// Picks the way that it parts from a ball with the very same centre.
    pub spoke: u32,
    pub user: u64,
    pub weight: Weight,
    pub(super) details: Option<Arc<Details>>,
}

impl Record {
    pub(super) const VACANT: Record =
        Record { generation: 0, index: GONE, spoke: 0, user: 0, weight: Weight::Density(1.0), details: None };
}
