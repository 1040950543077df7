//! Finding where pieces that never move relative to each other meet: a chain's joints, flush tiles, and the cuts
//! inside a concave outline.
//!
//! A body that rests on a surface sinks into it a little, so it would catch on the next piece's corner. Welding notes,
//! at each corner, the directions in which neighbours carry on. Contacts then use only the outside of the whole.

use super::piece::{Hull, Kind, MAX_CORNERS, Piece};
use super::seam::Seam;
use crate::Vec2;
use crate::math::{Aabb, Transform};
use crate::tolerance::{FLUSH, ROUNDED_PLACE, SEAM_COVER, SEAM_FAR, SEAM_PROBE, SEAM_ROUNDING, WIDEST_CRACK};

/// The widest gap at which pieces still meet, if the smaller has this size and the numbers that place them this magnitude.
#[inline]
pub(crate) fn crack(size: f64, magnitude: f64) -> f64 {
    FLUSH * size + (ROUNDED_PLACE * magnitude).min(WIDEST_CRACK * size) + SEAM_ROUNDING * magnitude
}

/// Is given each neighbour of a corner, and its place.
pub(crate) type Meet<'a> = &'a mut dyn FnMut(&Piece, &Transform);

impl Piece {
    /// A copy with the seams that its neighbours add, or `None` if they add none. `near` gives those in a region.
    pub fn welded(&self, at: &Transform, mut near: impl FnMut(&Aabb, Meet)) -> Option<Piece> {
        let (count, mut any) = (self.corners().len(), false);
        let mut seams = [Seam::default(); MAX_CORNERS];
        seams.iter_mut().zip(self.seams().unwrap_or_default()).for_each(|(seam, known)| *seam = *known);
        for (corner, seam) in seams.iter_mut().enumerate().take(if count > 1 { count } else { 0 }) {
            let point = at.apply(self.corners()[corner].point);
            let magnitude = point.taxicab().max(at.position.taxicab());
            near(&Aabb::around(point, crack(self.size(), magnitude)), &mut |neighbour, placement| {
                let crack = crack(self.size().min(neighbour.size()), magnitude.max(placement.position.taxicab()));
                any |= can_meet(self, neighbour) && meet(seam, self, corner, neighbour, &placement.relative(at), crack);
            });
        }
        any.then(|| self.with_seams(Some(&seams[..count])))
    }
}

fn rounding_radius(piece: &Piece) -> f64 {
    if piece.kind == Kind::Convex { piece.hull().radius } else { 0.0 }
}

/// Seams join cores, so the surfaces around them are flush only if they are equally thick. A circle has no seams.
fn can_meet(piece: &Piece, neighbour: &Piece) -> bool {
    let radius = rounding_radius(piece);
    neighbour.corners().len() != 1 && (radius - rounding_radius(neighbour)).abs() <= FLUSH * radius
}

/// Returns whether the neighbour reaches the corner. `to_neighbour` takes the piece's frame to the neighbour's.
fn meet(
    seam: &mut Seam,
    piece: &Piece,
    corner: usize,
    neighbour: &Piece,
    to_neighbour: &Transform,
    crack: f64,
) -> bool {
    let from_core = |point: Vec2| neighbour.distance(to_neighbour.apply(point)) + rounding_radius(neighbour);
    let (hull, own) = (piece.hull(), piece.corners()[corner]);
    if from_core(own.point) > crack {
        return false;
    }
    let normals = match piece.kind {
        Kind::Arc { .. } if corner == 0 => [-own.normal, own.normal],
        Kind::Arc { .. } => [own.normal, -own.normal],
        _ => [hull.corners[hull.previous(corner)].normal, own.normal],
    };
    if seam.crack == 0.0 {
        seam.cone = Some(normals);
    }
    seam.crack = seam.crack.max(crack);

    let point = to_neighbour.apply(own.point);
    let is_far = |other: Vec2| !is_same_corner(other, point, crack);
    let mut add = |offset: Vec2| seam.add(to_neighbour.rotation.undo(offset / offset.length()), normals);
    if let Some(arc) = neighbour.as_arc() {
        let tangent = (point - arc.center).perp();
        for (end, direction) in [-tangent, tangent].into_iter().enumerate() {
            if arc.ends.get(end).is_none_or(|end| is_far(end.point)) {
                add(direction);
            }
        }
    } else {
        let from = across_the_crack(&neighbour.hull(), point, crack);
        neighbour.corners().iter().filter(|other| is_far(other.point)).for_each(|other| add(other.point - from));
        if piece.kind != Kind::Convex {
            return true;
        }
        for (side, normal) in normals.into_iter().enumerate() {
            let outward = to_neighbour.rotation.apply(normal);
            let rises = neighbour.corners().iter().any(|other| outward.dot(other.point - point) > SEAM_FAR * crack);
            let along = normal.perp() * [-SEAM_COVER, SEAM_COVER][side];
            if rises && from_core(own.point + along * crack) <= crack {
                seam.covered[side] = true;
                let end = hull.corners[hull.next(corner)].point;
                let in_front = (own.point + end) * 0.5 + normal * (SEAM_PROBE * crack);
                seam.buried |= side == 1 && from_core(end) <= crack && from_core(in_front) < 0.0;
            }
        }
    }
    true
}

/// Where a point is taken to lie on a hull that it meets. From there the hull's faces run in their true directions, which
/// the width of the crack would otherwise tilt.
fn across_the_crack(hull: &Hull, point: Vec2, crack: f64) -> Vec2 {
    if let Some(corner) = hull.corners.iter().find(|corner| is_same_corner(corner.point, point, crack)) {
        return corner.point;
    }
    let nearest = hull.nearest(point);
    if nearest.distance >= -crack { point - nearest.normal * nearest.distance } else { point }
}

fn is_same_corner(first: Vec2, second: Vec2, crack: f64) -> bool {
    (first - second).length_squared() <= (SEAM_FAR * crack) * (SEAM_FAR * crack)
}
