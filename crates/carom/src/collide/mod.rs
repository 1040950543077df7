//! Where and when two pieces touch: the geometry of the narrow phase. Nothing here knows of bodies.
//!
//! - [`manifold()`] gives the contact points of two pieces, and [`clearance`] the distance between them.
//! - [`HullPairs`] gives both for convex pieces in SIMD lanes, and says whether they can meet in a [`Sweep`].
//! - [`time_of_impact()`] gives the first instant at which two moving pieces touch.
//! - [`cast_ray`] gives the place where a ray meets one.
//!
//! Every question is answered in the frame of one of the two pieces, so distance from the world's origin costs no
//! precision. A half plane is only ever the second piece.

mod arc;
mod convex;
mod exposed;
mod hulls;
mod manifold;
mod manifolds;
mod motion;
mod pieces;
mod ray;
mod stride;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod time_of_impact;
mod wall;

pub(crate) use exposed::{Floor, face_ahead, floor_under, is_plainly_shown, stays_past_hidden_corner};
pub(crate) use hulls::{HullPairs, Seats, Turned};
pub(crate) use manifold::{ContactPoint, Manifold};
pub(crate) use manifolds::{Manifolds, Points};
pub(crate) use pieces::{clearance, clearance_within, manifold, rough_distance};
pub(crate) use ray::{cast_ray, passes_corner};
pub(crate) use sweep::{Sweep, Sweeps, pass_by};
pub(crate) use time_of_impact::time_of_impact;
