//! Kinematic compounds: drums, mixers, moving terrain.
//!
//! One disc holds the whole of such a body, and every body inside would be its neighbour. But nothing can bend its path, so
//! it is known where each piece will be. It is paired afresh in each step that it moves, with only what is near a piece.

use super::disc::Disc;
use crate::body::{Bodies, Flags, Properties};
use crate::collide::rough_distance;
use crate::math::Aabb;

#[inline(always)]
pub(crate) fn is_kinematic_compound(properties: &Properties) -> bool {
    properties.is(Flags::KINEMATIC) && properties.is(Flags::COMPOUND)
}

/// The furthest that any point of a body that can't be pushed moves in this step.
#[inline]
pub(crate) fn piece_travel(bodies: &Bodies, index: usize, dt: f64) -> f64 {
    let path = &bodies.path[index];
    (path.velocity.taxicab() + path.spin.abs() * bodies.properties[index].radius) * dt
}

/// Whether a body is a kinematic compound, none of whose pieces comes within a disc in this step.
#[inline(always)]
pub(super) fn compound_misses(bodies: &Bodies, index: usize, disc: impl FnOnce() -> Disc, dt: f64) -> bool {
    is_kinematic_compound(&bodies.properties[index]) && !any_piece_reaches(bodies, index, &disc(), dt)
}

pub(super) fn any_piece_reaches(bodies: &Bodies, index: usize, disc: &Disc, dt: f64) -> bool {
    let (center, within) = (bodies.transform(index).undo(disc.center), disc.radius + piece_travel(bodies, index, dt));
    bodies.form(index).is_some_and(|form| {
        form.any_piece_in(&Aabb::around(center, within), |piece| {
            rough_distance(&form.pieces[piece as usize], center) <= within
        })
    })
}
