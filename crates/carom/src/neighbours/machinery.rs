//! Kinematic compounds: drums, mixers, moving terrain.
//!
//! One disc holds the whole of such a body, and every body inside would be its neighbour. But nothing can bend its path, so
//! it is known where each piece will be. It is paired afresh in each step that it moves, with only what is near a piece.

use super::Disc;
use crate::body::{Bodies, Flags, Solid};
use crate::collide::rough_distance;

#[inline(always)]
pub(crate) fn is_machinery(solid: &Solid) -> bool {
    solid.is(Flags::KINEMATIC) && solid.is(Flags::COMPOUND)
}

/// The furthest that any point of a body that can't be pushed moves in this step.
#[inline]
pub(crate) fn stroke(bodies: &Bodies, index: usize, dt: f64) -> f64 {
    let path = &bodies.path[index];
    (path.velocity.taxicab() + path.spin.abs() * bodies.solid[index].radius) * dt
}

/// Whether any piece of a machine comes within a disc in this step.
pub(super) fn reaches(bodies: &Bodies, machine: usize, disc: &Disc, dt: f64) -> bool {
    let (center, within) = (bodies.transform(machine).undo(disc.center), disc.radius + stroke(bodies, machine, dt));
    let pieces = bodies.form(machine).map_or(&[][..], |form| &form.pieces);
    pieces.iter().any(|piece| rough_distance(piece, center) <= within)
}
