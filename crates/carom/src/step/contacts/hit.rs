//! What an impact leaves for the events.

use super::pair::ContactPair;
use crate::Vec2;

/// An impulse that was applied. The normal points from `pair.a` to `pair.b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub time: f64,
    pub pair: ContactPair,
    pub point: Vec2,
    pub normal: Vec2,
    pub impulse: f64,
}
