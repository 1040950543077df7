//! Where and when two pieces touch: the geometry of the narrow phase. Nothing here knows of bodies.
//!
//! - [`manifold()`] gives the contact points of two pieces, and [`clearance`] the distance between them.
//! - [`box_separation`] is a quick test that comes before them.
//! - [`time_of_impact()`] gives the first instant at which two moving pieces touch.
//! - [`cast_ray`] gives the place where a ray meets one.
//!
//! Every question is answered in the frame of one of the two pieces, so distance from the world's origin costs no
//! precision. A half plane is only ever the second piece.

mod arc;
mod boxes;
mod convex;
mod exposed;
mod manifold;
mod motion;
mod pieces;
mod ray;
mod stride;
#[cfg(test)]
pub(crate) mod tests;
mod time_of_impact;
mod wall;

pub(crate) use boxes::{Sweep, box_separation};
pub(crate) use exposed::stays_past_hidden_corner;
pub(crate) use manifold::ContactPoint;
pub(crate) use pieces::{clearance, clearance_within, manifold, rough_distance};
pub(crate) use ray::{cast_ray, passes_corner};
pub(crate) use time_of_impact::time_of_impact;
