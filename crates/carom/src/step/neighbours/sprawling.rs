//! Sprawling bodies that can't be pushed: drums, mixers, long platforms, moving terrain.
//!
//! One disc holds the whole of such a body, and every body inside would be its neighbour. But nothing can bend its path, so
//! it is known where each piece will be. It is paired afresh in each step that it moves, with only what is near a piece.

use super::disc::Disc;
use crate::body::{Bodies, Flags, Properties};
use crate::collide::rough_distance;
use crate::math::Aabb;

/// A body of one piece sprawls if its radius is this many of its sizes, so that its disc is nearly all empty.
const SLENDER: f64 = 32.0;

#[inline(always)]
pub(crate) fn sprawls(properties: &Properties) -> bool {
    !properties.is(Flags::DYNAMIC) && (properties.is(Flags::COMPOUND) || properties.radius > SLENDER * properties.size)
}

#[inline(always)]
pub(crate) fn is_sprawling_kinematic(properties: &Properties) -> bool {
    properties.is(Flags::KINEMATIC) && sprawls(properties)
}

/// The furthest that any point of a body that can't be pushed moves in this step.
#[inline]
pub(crate) fn piece_travel(bodies: &Bodies, index: usize, dt: f64) -> f64 {
    let path = &bodies.path[index];
    (path.velocity.taxicab() + path.spin.abs() * bodies.properties[index].radius) * dt
}

/// Whether a body is a sprawling kinematic one, none of whose pieces comes within a disc in this step.
#[inline(always)]
pub(super) fn kinematic_misses(bodies: &Bodies, index: usize, disc: impl FnOnce() -> Disc, dt: f64) -> bool {
    is_sprawling_kinematic(&bodies.properties[index]) && !any_piece_reaches(bodies, index, &disc(), dt)
}

fn any_piece_reaches(bodies: &Bodies, index: usize, disc: &Disc, dt: f64) -> bool {
    let (center, within) = (bodies.transform(index).undo(disc.center), disc.radius + piece_travel(bodies, index, dt));
    bodies.form(index).is_some_and(|form| {
        form.any_piece_in(&Aabb::around(center, within), |piece| {
            rough_distance(&form.pieces[piece as usize], center) <= within
        })
    })
}

/// Visits the solid sleepers that a piece of a sprawling body could reach within `dt`.
pub(crate) fn sleepers_reached(bodies: &Bodies, index: usize, dt: f64, visit: &mut dyn FnMut(usize)) {
    let reaches = |aabb: &Aabb| {
        any_piece_reaches(bodies, index, &Disc { center: aabb.center(), radius: 0.5 * aabb.size().length() }, dt)
    };
    bodies.trees.sleepers.search(&reaches, &mut |slot| visit(bodies.index_of(slot)));
}
