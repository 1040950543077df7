//! Finding what a disc meets among the bodies that rest: walls, static pieces and sleepers.

use fearless_simd::prelude::*;

use super::disc::{Disc, Discs, resting_disc};
use super::pair::{EVERY_PIECE, NeighbourPair};
use super::sprawling::{sleepers_reached, sprawls};
use crate::Bounds;
use crate::body::{Bodies, FIRST_WALL, Flags};
use crate::environment::Environment;
use crate::math::Aabb;
use crate::simd::batches;
use crate::tolerance::CONTACT_MARGIN;

/// Visits the places of the discs that come within a `margin` of a wall.
#[inline(always)]
pub(super) fn at_walls<S: Simd>(
    simd: S,
    discs: &[Disc],
    margin: f64,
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
            batch.each_where(across.min(up).simd_le(radius + margin), &mut *visit);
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
    bodies.trees.statics.query(&Aabb::around(disc.center, disc.radius), |slot| {
        let body = bodies.index_of(slot);
        let local = bodies.transform(body).undo(disc.center);
        bodies.pieces_near(body, local, disc.radius, |piece| {
            if bodies.piece(body, piece, &mut None).distance(local) <= disc.radius {
                visit(body as u32, piece);
            }
        });
    });
}

/// Whether a disc is sure to meet nothing that rests.
#[inline]
pub(super) fn is_in_the_open(bodies: &Bodies, environment: &Environment, disc: &Disc) -> bool {
    let (region, walls) =
        (Aabb::around(disc.center, disc.radius), environment.bounds.map(|it| it.distances(disc.center)));
    let has_a_piece_in_it = |slot: u32| {
        let body = bodies.index_of(slot);
        let local = || Aabb::around(bodies.transform(body).undo(disc.center), disc.radius);
        bodies.form(body).is_none_or(|form| form.any_piece_in(&local(), |_| true))
    };
    walls.into_iter().flatten().all(|distance| distance > disc.radius)
        && !bodies.trees.statics.any(&region, has_a_piece_in_it)
        && !bodies.trees.sleepers.any(&region, |_| true)
}

/// Adds to `out` the solid sleepers whose discs meet this one, but for those that this step has hit.
#[inline]
pub(crate) fn sleepers_near(bodies: &Bodies, disc: &Disc, out: &mut Vec<u32>) {
    bodies.trees.sleepers.query(&Aabb::around(disc.center, disc.radius), |slot| {
        let body = bodies.index_of(slot);
        out.extend((disc.meets(&resting_disc(bodies, body)) && bodies.activity[body].hits == 0).then_some(body as u32));
    });
}

/// Adds to `out` the sleepers that an awake body with this disc could disturb.
#[inline]
pub(super) fn sleepers_in_the_way(bodies: &Bodies, index: usize, disc: &Disc, dt: f64, out: &mut Vec<u32>) {
    let properties = &bodies.properties[index];
    let disturbs_none = || properties.is(Flags::SENSOR) || properties.is(Flags::KINEMATIC) && !bodies.is_moving(index);
    if bodies.trees.sleepers.is_empty() || disturbs_none() {
        return;
    }
    if sprawls(properties) {
        sleepers_reached(bodies, index, dt, &mut |sleeper| out.push(sleeper as u32));
    } else {
        sleepers_near(bodies, disc, out);
    }
}

/// The sleepers that are near enough to have a contact with a body that can't be pushed, between steps.
pub(crate) fn sleepers_touching(bodies: &Bodies, index: usize) -> Vec<usize> {
    let mut touching = Vec::new();
    let mut try_sleeper = |sleeper: usize| {
        if let Some(NeighbourPair::Shapes(pair)) = NeighbourPair::new(bodies, sleeper as u32, index as u32, EVERY_PIECE)
        {
            let margin = CONTACT_MARGIN * bodies.properties[sleeper].size;
            let mut touches = false;
            pair.contact_pairs(bodies, 0.0, margin, |pair| {
                touches = touches || pair.clearance(bodies, 0.0, margin) <= margin
            });
            touching.extend(touches.then_some(sleeper));
        }
    };
    if sprawls(&bodies.properties[index]) {
        sleepers_reached(bodies, index, 0.0, &mut try_sleeper);
    } else if !bodies.trees.sleepers.is_empty() {
        bodies.trees.sleepers.query(&bodies.aabb(index), |slot| try_sleeper(bodies.index_of(slot)));
    }
    touching
}
