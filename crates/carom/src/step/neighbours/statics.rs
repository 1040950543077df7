//! Finding the walls and the static pieces that a disc meets.

use fearless_simd::prelude::*;

use super::disc::{Disc, Discs};
use crate::Bounds;
use crate::body::{Bodies, FIRST_WALL};
use crate::environment::Environment;
use crate::math::Aabb;
use crate::simd::batches;

/// Visits the places of the discs that meet a wall.
#[inline(always)]
pub(super) fn at_walls<S: Simd>(
    simd: S,
    discs: &[Disc],
    &Bounds { min, max, .. }: &Bounds,
    visit: &mut dyn FnMut(usize),
) {
    batches(
        simd,
        discs.len(),
        #[inline(always)]
        |batch| {
            let Discs { center, radius } = Discs::of(batch, discs);
            let across = (center.x - min.x).min(batch.splat(max.x) - center.x);
            let up = (center.y - min.y).min(batch.splat(max.y) - center.y);
            batch.each_where(across.min(up).simd_le(radius), &mut *visit);
        },
    );
}

/// Visits each wall and each solid static piece that a disc meets, as a body and the number of its piece.
#[inline(always)]
pub(crate) fn statics_near(bodies: &Bodies, environment: &Environment, disc: &Disc, mut visit: impl FnMut(u32, u32)) {
    if let Some(distances) = environment.bounds.as_ref().map(|bounds| bounds.distances(disc.center))
        && distances.iter().fold(false, |near, &distance| near | (distance <= disc.radius))
    {
        (0..4).filter(|&wall| distances[wall] <= disc.radius).for_each(|wall| visit((FIRST_WALL + wall) as u32, 0));
    }
    if let Some(statics) = bodies.static_tree().filter(|statics| !statics.owners.is_empty() && disc.radius > 0.0) {
        statics.tree.query(&Aabb::around(disc.center, disc.radius), |place| {
            let (body, piece) = statics.owners[place as usize];
            let local = bodies.transform(body as usize).undo(disc.center);
            if bodies.piece(body as usize, piece, &mut None).distance(local) <= disc.radius {
                visit(body, piece);
            }
        });
    }
}
