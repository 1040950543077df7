//! Shapes as users draw them, and the convex pieces and arcs that the engine collides.
//!
//! A [`Shape`] is only a description. A [`Form`] checks the shapes of one body, cuts them into [`Piece`]s and
//! weighs them.

mod decompose;
mod definition;
mod form;
mod mass;
mod outline;
mod piece;
mod polygon;
mod seam;
#[cfg(test)]
mod tests;
mod weld;
mod width;

pub use definition::{Geometry, Shape};
pub(crate) use form::Form;
pub(crate) use piece::{Arc, Corner, Hull, Kind, MAX_CORNERS, Piece};
pub(crate) use seam::Seam;
pub(crate) use weld::{Meet, crack};
