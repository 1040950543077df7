//! Finding where pieces that never move relative to each other meet: a chain's joints, flush tiles, and the cuts
//! inside a concave outline.
//!
//! A body that rests on a surface sinks into it a little, so it would catch on the next piece's corner. Welding notes,
//! at each corner, the directions in which neighbours carry on. Contacts then use only the outside of the whole.

use super::piece::{Kind, MAX_CORNERS, Piece};
use super::seam::Seam;
use crate::Vec2;
use crate::math::{Aabb, Transform, Tree};
use crate::tolerance::{FLUSH, MOST_SEAM_NEIGHBOURS, SEAM_FAR, SEAM_PROBE, SEAM_ROUNDING};

/// Finds the seams among `pieces`, forgetting any found before.
pub(crate) fn weld(pieces: &mut [Piece], placements: &[Transform]) {
    let boxes: Vec<Aabb> = pieces.iter().zip(placements).map(|(piece, at)| piece.aabb(at)).collect();
    let tree = Tree::new(&boxes);
    for index in 0..pieces.len() {
        let (piece, at) = (&pieces[index], &placements[index]);
        let count = piece.corners().len();
        let mut seams = [Seam::default(); MAX_CORNERS];
        for (corner, seam) in seams.iter_mut().enumerate().take(if count > 1 { count } else { 0 }) {
            let point = at.apply(piece.corners()[corner].point);
            let rounding = SEAM_ROUNDING * (point.taxicab() + at.position.taxicab());
            let mut tried = 0;
            tree.any(&Aabb::around(point, FLUSH * piece.size() + rounding), |other| {
                let (neighbour, placement) = (&pieces[other as usize], &placements[other as usize]);
                if other as usize != index && can_meet(piece, neighbour) {
                    let crack = FLUSH * piece.size().min(neighbour.size()) + rounding;
                    meet(seam, piece, corner, neighbour, &placement.relative(at), crack);
                }
                tried += 1;
                tried == MOST_SEAM_NEIGHBOURS
            });
        }
        pieces[index].seams = seams.iter().any(|seam| seam.crack > 0.0).then(|| seams[..count].into());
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

/// `to_neighbour` takes the piece's frame to the neighbour's.
fn meet(seam: &mut Seam, piece: &Piece, corner: usize, neighbour: &Piece, to_neighbour: &Transform, crack: f64) {
    let from_core = |point: Vec2| neighbour.distance(to_neighbour.apply(point)) + rounding_radius(neighbour);
    let (hull, own) = (piece.hull(), piece.corners()[corner]);
    if from_core(own.point) > crack {
        return;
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
    let is_far = |other: Vec2| (other - point).length() > SEAM_FAR * crack;
    let mut add = |offset: Vec2| seam.add(to_neighbour.rotation.undo(offset / offset.length()), normals);
    if let Some(arc) = neighbour.as_arc() {
        let tangent = (point - arc.center).perp();
        for (end, direction) in [-tangent, tangent].into_iter().enumerate() {
            if arc.ends.get(end).is_none_or(|end| is_far(end.point)) {
                add(direction);
            }
        }
    } else {
        neighbour.corners().iter().filter(|other| is_far(other.point)).for_each(|other| add(other.point - point));
        let end = hull.corners[hull.next(corner)].point;
        let in_front = (own.point + end) * 0.5 + own.normal * (SEAM_PROBE * crack);
        seam.buried |= piece.kind == Kind::Convex && from_core(end) <= crack && from_core(in_front) < 0.0;
    }
}
