//! Shapes as users draw them, and the convex pieces and arcs that the engine collides.
//!
//! A [`Shape`] is only a description. A [`Form`] checks the shapes of one body, cuts them into [`Piece`]s and
//! weighs them.

mod cut;
mod decompose;
mod definition;
mod form;
mod holes;
mod hull;
mod mass;
mod outline;
mod piece;
mod polygon;
mod properties;
mod seam;
#[cfg(test)]
mod tests;
mod trace;
mod weld;
mod width;

pub use definition::{Geometry, Shape};
pub(crate) use form::{Center, Form};
pub(crate) use mass::Moments;
pub(crate) use piece::{Arc, Corner, Hull, Kind, MAX_CORNERS, Piece};
pub use properties::ShapeProperties;
pub(crate) use seam::Seam;
pub use trace::Outline;
pub(crate) use trace::outlines;
pub(crate) use weld::{Meet, crack};
