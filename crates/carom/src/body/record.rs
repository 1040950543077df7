//! What a step seldom reads of a body. It lies by slot, so it never moves.

use std::sync::Arc;

use super::definition::Weight;
use super::details::Details;
use super::id::GONE;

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
