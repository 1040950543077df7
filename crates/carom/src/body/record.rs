//! What a step seldom reads of a body. It lies by slot, so it never moves.

use std::sync::Arc;

use super::definition::Weight;
use super::id::GONE;
use crate::Vec2;
use crate::shape::Form;

/// What few bodies have. Shared between a world and its snapshots.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub name: Option<Arc<str>>,
    pub color: Option<Box<str>>,
    pub one_way: Option<Vec2>,
    pub surface_speed: f64,
    pub rolling_resistance: f64,
}

pub(super) static NO_DETAILS: Details =
    Details { name: None, color: None, one_way: None, surface_speed: 0.0, rolling_resistance: 0.0 };

#[derive(Clone)]
pub(crate) struct Record {
    pub(super) generation: u32,
    pub index: u32,
    /// Its place in the roster. Of two bodies, the one added first has the lower rank.
    pub rank: u32,
    /// Sleepers with the same number wake together.
    pub island: u32,
    pub user: u64,
    pub weight: Weight,
    /// `None` for a ball.
    pub form: Option<Arc<Form>>,
    pub(super) details: Option<Arc<Details>>,
}

impl Record {
    pub(super) const VACANT: Record = Record {
        generation: 0,
        index: GONE,
        rank: 0,
        island: 0,
        user: 0,
        weight: Weight::Density(1.0),
        form: None,
        details: None,
    };
}
