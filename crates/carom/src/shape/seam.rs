//! Finding where pieces that never move relative to each other meet: a chain's joints, flush tiles, and the cuts
//! inside a concave outline.
//!
//! A body that rests on a surface sinks into it a little, so it would catch on the next piece's corner. Welding notes,
//! at each corner, the directions in which neighbours carry on. Contacts then use only the outside of the whole.

use super::{Kind, MAX_CORNERS, Piece};
use crate::math::{Aabb, Transform, Tree, Vec2};

/// Pieces meet if they are nearer than this share of the smaller one's size. It forgives coordinates that were
/// written with six or seven digits.
const FLUSH: f64 = 1e-5;

/// Directions that differ by less than this, in radians, are the same.
pub(crate) const PARALLEL: f64 = 1e-9;

/// Neighbours tried at one corner, which bounds the work on a heap of pieces at one place.
const MOST_NEIGHBOURS: usize = 128;

/// What the neighbours do to one corner, and to the face that starts there. Directions are in the piece's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seam {
    /// The widest crack that was closed here; zero if no neighbour meets this corner.
    pub crack: f64,
    /// The normals that the corner still shows, turning from the first to the second.
    pub cone: Option<[Vec2; 2]>,
    /// The normal of the neighbour's surface that carries on from the face before the corner, and from the face after.
    pub onward: [Option<Vec2>; 2],
    /// Whether the face lies wholly against or inside one neighbour.
    pub buried: bool,
}

impl Seam {
    /// Whether a contact at this corner can have this outward normal.
    pub fn shows(&self, normal: Vec2) -> bool {
        let within = |[from, to]: [Vec2; 2]| {
            from.cross(normal) >= -PARALLEL && normal.cross(to) >= -PARALLEL && normal.dot(middle(from, to)) > 0.0
        };
        self.crack == 0.0 || self.cone.is_some_and(within)
    }

    /// Notes that a neighbour carries on in the unit `direction`, from a corner whose own faces have `normals`.
    fn add(&mut self, direction: Vec2, normals: [Vec2; 2]) {
        self.cone =
            self.cone.and_then(|[from, to]| match (from.dot(direction) > PARALLEL, to.dot(direction) > PARALLEL) {
                (true, true) => None,
                (true, false) => Some([direction.perp(), to]),
                (false, true) => Some([from, -direction.perp()]),
                (false, false) => (middle(from, to).dot(direction) < 0.5).then_some([from, to]),
            });
        // From each face, sweep through the open air to the first neighbour. The two sweeps turn opposite ways.
        let outside = normals.iter().any(|normal| normal.dot(direction) > FLUSH)
            || middle(normals[0], normals[1]).dot(direction) > 0.0;
        for ((onward, normal), turn) in self.onward.iter_mut().zip(normals).zip([1.0, -1.0]) {
            // Rises from 0 to 4 over a whole turn, starting along the face.
            let swept = |surface: Vec2| {
                let (cos, sin) = (-normal.dot(surface), -turn * normal.cross(surface));
                if sin >= 0.0 { 1.0 - cos } else { 3.0 + cos }
            };
            let surface = direction.perp() * -turn;
            if outside && swept(surface) > FLUSH * FLUSH && onward.is_none_or(|first| swept(surface) < swept(first)) {
                *onward = Some(surface);
            }
        }
    }
}

/// Points halfway round from one normal to another, at most half a turn on. Its length is at least 2.
fn middle(from: Vec2, to: Vec2) -> Vec2 {
    from + to + (from - to).perp()
}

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
            let rounding = 16.0 * f64::EPSILON * (point.taxicab() + at.position.taxicab());
            let mut tried = 0;
            tree.any(&Aabb::around(point, FLUSH * piece.size() + rounding), |other| {
                let (neighbour, placement) = (&pieces[other as usize], &placements[other as usize]);
                if other as usize != index && can_meet(piece, neighbour) {
                    let crack = FLUSH * piece.size().min(neighbour.size()) + rounding;
                    meet(seam, piece, corner, neighbour, &placement.relative(at), crack);
                }
                tried += 1;
                tried == MOST_NEIGHBOURS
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
    let is_far = |other: Vec2| (other - point).length() > 4.0 * crack;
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
        let in_front = (own.point + end) * 0.5 + own.normal * (2.0 * crack);
        seam.buried |= piece.kind == Kind::Convex && from_core(end) <= crack && from_core(in_front) < 0.0;
    }
}
