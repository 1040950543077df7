//! Contacts between convex pieces that use only what their neighbours leave exposed.
//!
//! The closest parts are found as if there were no seams. If one of them is hidden, the pair is measured again along
//! the directions that the piece does show there. Where its own face is the shallowest way out, that face makes the
//! contact. Where a neighbour's surface is, the neighbour makes it, and this piece gives no points.

use super::convex::{Axis, Closest, Overhang, Part, facing};
use super::manifold::Manifold;
use super::sweep::Sweep;
use crate::Vec2;
use crate::math::{Rotation, Transform};
use crate::shape::{Corner, Hull, Kind, MAX_CORNERS, Piece, Seam};
use crate::tolerance::{MOST_DEEPENING, SCREENING_COSINES, SUNK};

/// A piece as seen in some frame.
#[derive(Clone, Copy)]
pub(super) struct PlacedPiece<'a> {
    pub hull: Hull<'a>,
    /// A point well inside the piece, or an arc's centre.
    pub center: Vec2,
    pub size: f64,
    pub seams: Option<&'a [Seam]>,
    /// Takes the seams' directions to this frame.
    pub rotation: Rotation,
}

/// Room for a piece's corners in another's frame.
#[derive(Default)]
pub(super) struct CornerBuffer([Corner; MAX_CORNERS]);

impl CornerBuffer {
    #[inline]
    pub fn place<'a>(&'a mut self, piece: &'a Piece, at: &Transform) -> PlacedPiece<'a> {
        let corners = &mut self.0[..piece.corners().len()];
        for (placed, corner) in corners.iter_mut().zip(piece.corners()) {
            *placed = corner.placed(at);
        }
        let hull = Hull { corners, radius: piece.hull().radius };
        PlacedPiece { hull, center: at.apply(piece.center()), rotation: at.rotation, ..PlacedPiece::new(piece) }
    }
}

/// What a piece shows in place of a hidden part.
pub(super) struct Replacement {
    pub axis: Axis,
    manifold: Manifold,
}

#[inline]
pub(super) fn manifold(a: &PlacedPiece, b: &PlacedPiece, margin: f64) -> Manifold {
    contacts(a, b, &Closest::new(&a.hull, &b.hull, margin), margin)
}

#[inline]
pub(super) fn contacts(a: &PlacedPiece, b: &PlacedPiece, closest: &Closest, margin: f64) -> Manifold {
    if closest.gap > margin || is_past_hidden_corner(a, b, closest, |_, gap| gap > 0.0) {
        return Manifold::default();
    }
    match replacement(a, b, closest, margin) {
        Some(replacement) => replacement.manifold,
        None => closest.manifold(&a.hull, &b.hull, margin),
    }
}

/// Whether a ball is [past a hidden corner](is_past_hidden_corner) all through a sweep, in the piece's frame.
#[inline]
pub(crate) fn stays_past_hidden_corner(piece: &Piece, center: Vec2, radius: f64, sweep: &Sweep) -> bool {
    let center = Corner::at(center);
    let (a, b) = (PlacedPiece::new(piece), PlacedPiece::round(&center, radius));
    piece.kind == Kind::Convex
        && is_past_hidden_corner(&a, &b, &Closest::new(&a.hull, &b.hull, f64::INFINITY), |axis, gap| {
            sweep.leaves_open(axis, gap)
        })
}

/// A quick answer for a ball that rolls over tiles: it is nearest to a corner that is hidden from it, and over neither
/// of that corner's faces, so the piece gives no points. Each of those is a gap along an axis, which `is_open` judges.
#[inline(always)]
fn is_past_hidden_corner(
    a: &PlacedPiece,
    b: &PlacedPiece,
    closest: &Closest,
    is_open: impl Fn(Vec2, f64) -> bool,
) -> bool {
    let (Some(seams), [ball], Part::Corner(corner)) = (a.seams, b.hull.corners, closest.parts[0]) else { return false };
    let (own, before, seam) = (a.hull.corners[corner], a.hull.corners[a.hull.previous(corner)], &seams[corner]);
    let is_toward = |side: Vec2| is_open(side, side.dot(ball.point - own.point) - seam.crack);
    let is_outside =
        |[from, to]: [Vec2; 2]| is_toward(-a.rotation.apply(from).perp()) || is_toward(a.rotation.apply(to).perp());
    seam.crack > 0.0
        && is_open(closest.axis.normal, closest.gap + SUNK * b.size)
        && is_toward(-own.normal.perp())
        && is_toward(before.normal.perp())
        && seam.cone.is_none_or(is_outside)
}

/// `None` if both of the closest parts are exposed.
#[inline]
pub(super) fn replacement(a: &PlacedPiece, b: &PlacedPiece, closest: &Closest, margin: f64) -> Option<Replacement> {
    if a.seams.is_none() && b.seams.is_none() {
        return None;
    }
    let Axis { normal, flipped } = closest.axis;
    let (own, other) = if flipped { (b, a) } else { (a, b) };
    let check = |own: &PlacedPiece, other: &PlacedPiece, part: Part, axis: Axis| {
        let welded = Welded { placed: own, seams: own.seams?, other };
        (!welded.shows(part, axis.normal)).then(|| welded.replace(part, axis, closest.gap, margin))
    };
    check(own, other, closest.parts[0], closest.axis)
        .or_else(|| check(other, own, closest.parts[1], Axis { normal: -normal, flipped: !flipped }))
}

/// Whether a corner shows a normal, or the face that starts there shows itself, wherever the other piece is.
#[inline]
pub(crate) fn is_plainly_shown(piece: &Piece, number: usize, is_corner: bool, normal: impl FnOnce() -> Vec2) -> bool {
    let Some(seams) = piece.seams() else { return true };
    if is_corner {
        return seams[number].shows(normal());
    }
    let normal = piece.corners()[number].normal;
    let may_screen = |seam: &Seam, side: usize| {
        let mut surfaces = seam.cone.into_iter().flatten().chain(seam.onward[side]);
        !seam.shows(normal) && surfaces.any(|surface| SCREENING_COSINES.contains(&surface.dot(normal)))
    };
    !seams[number].buried && !may_screen(&seams[number], 0) && !may_screen(&seams[piece.hull().next(number)], 1)
}

/// For pieces that have no points because `a` is nearest to a seam of `b`: those that it would have with the face of `b`
/// that it is most in front of, once it has slid on by some of its `travel`.
pub(crate) fn face_ahead(
    a: &Piece,
    at_a: &Transform,
    b: &Piece,
    at_b: &Transform,
    travel: Vec2,
    margin: f64,
) -> Manifold {
    let (mut manifold, mut buffer) = (Manifold::default(), CornerBuffer::default());
    let (Some(seams), Kind::Convex, Kind::Convex) = (b.seams(), a.kind, b.kind) else { return manifold };
    let (own, other) = (PlacedPiece::new(b), buffer.place(a, &at_b.relative(at_a)));
    let welded = Welded { placed: &own, seams, other: &other };
    let (mut best_gap, mut best_face) = (-SUNK * other.size, None);
    for (face, corner) in own.hull.corners.iter().enumerate().filter(|&(face, _)| !seams[face].buried) {
        let gap = welded.gap_along(face, corner.normal);
        if gap > best_gap {
            (best_gap, best_face) = (gap, Some(face));
        }
    }
    if let Some(face) = best_face.filter(|&face| best_gap <= margin && welded.shows_face(face)) {
        let along = own.hull.corners[face].normal.cross(at_b.rotation.undo(travel));
        welded
            .points_over(face, [along.max(0.0), (-along).max(0.0)], true)
            .points()
            .iter()
            .for_each(|&point| manifold.offer(point, margin));
    }
    manifold.placed(at_b).flipped()
}

impl<'a> PlacedPiece<'a> {
    #[inline]
    pub fn new(piece: &'a Piece) -> PlacedPiece<'a> {
        let (center, rotation) = (piece.center(), Rotation::IDENTITY);
        PlacedPiece { hull: piece.hull(), center, size: piece.size(), seams: piece.seams(), rotation }
    }

    /// A disc, or with no radius a point.
    pub fn round(center: &'a Corner, radius: f64) -> PlacedPiece<'a> {
        let hull = Hull { corners: std::slice::from_ref(center), radius };
        PlacedPiece { hull, center: center.point, size: radius, seams: None, rotation: Rotation::IDENTITY }
    }
}

/// A piece with seams, and what is near it.
struct Welded<'a> {
    placed: &'a PlacedPiece<'a>,
    seams: &'a [Seam],
    other: &'a PlacedPiece<'a>,
}

impl Welded<'_> {
    fn shows(&self, part: Part, normal: Vec2) -> bool {
        match part {
            Part::Corner(corner) => self.seams[corner].shows(self.placed.rotation.undo(normal)),
            Part::Face(face) => self.shows_face(face),
        }
    }

    /// A face is hidden if it is buried, or if the other piece is on the far side of a neighbour at one of its ends,
    /// as a box on a table is from the inside of the table's leg.
    fn shows_face(&self, face: usize) -> bool {
        let hull = &self.placed.hull;
        let (Corner { point, normal }, end) = (hull.corners[face], hull.next(face));
        let thickness = if self.other.hull.is_line() { 0.0 } else { self.other.size };
        let sunk = SUNK * thickness.min(normal.cross(hull.corners[end].point - point));
        let is_screened = |corner: usize, side: usize, next_face: usize| {
            let (seam, next_normal) = (&self.seams[corner], hull.corners[next_face].normal);
            let is_beyond = |surface: Vec2| {
                SCREENING_COSINES.contains(&surface.dot(normal)) && self.gap_along(corner, surface) > -sunk
            };
            let is_over = |onward: Vec2| {
                let is_concave = (onward.cross(next_normal) > 0.0) == (side == 0);
                is_beyond(onward) && (!is_concave || self.gap_along(corner, next_normal) > -sunk)
            };
            let turned = |direction: Vec2| self.placed.rotation.apply(direction);
            !self.shows(Part::Corner(corner), normal)
                && (seam.cone.into_iter().flatten().map(turned).any(is_beyond)
                    || seam.onward[side].map(turned).is_some_and(is_over))
        };
        !self.seams[face].buried && !is_screened(face, 0, hull.previous(face)) && !is_screened(end, 1, end)
    }

    /// How far the other piece is beyond the plane that touches this one at `corner`.
    fn gap_along(&self, corner: usize, normal: Vec2) -> f64 {
        let (hull, other) = (&self.placed.hull, &self.other.hull);
        other.lowest(normal) - normal.dot(hull.corners[corner].point) - hull.radius - other.radius
    }

    fn replace(&self, hidden: Part, axis: Axis, hidden_gap: f64, margin: f64) -> Replacement {
        let hull = &self.placed.hull;
        let corners = match hidden {
            Part::Corner(corner) => [corner; 2],
            Part::Face(face) => [face, hull.next(face)],
        };
        let crack = self.seams[corners[0]].crack.max(self.seams[corners[1]].crack);
        let is_deep = hidden_gap < -SUNK * self.other.size;
        let (mut best_gap, mut normal, mut best_face) = (f64::NEG_INFINITY, axis.normal, None);
        for face in 0..hull.corners.len() {
            let is_adjacent = corners.contains(&face) || corners.contains(&hull.next(face));
            if (is_adjacent || is_deep) && self.shows_face(face) {
                // Only what is near the face counts, or a long tilted plank would lose. But enough must count that
                // the tip of a sunken corner doesn't seem to be under a chain.
                let near = self.points_over(face, [self.other.size; 2], axis.flipped);
                let face_normal = hull.corners[face].normal;
                let gap = if near.points().is_empty() { self.gap_along(face, face_normal) } else { near.least_gap() };
                if gap > best_gap {
                    (best_gap, normal, best_face) = (gap, face_normal, Some(face));
                }
            }
        }
        for corner in corners {
            for limit in self.seams[corner].cone.into_iter().flatten() {
                let limit = self.placed.rotation.apply(limit);
                let gap = self.gap_along(corner, limit);
                if gap > best_gap + crack {
                    (best_gap, normal, best_face) = (gap, limit, None);
                }
            }
        }
        let cracks = |face: usize| [face, hull.next(face)].map(|end| self.seams[end].crack);
        let points = best_face.map(|face| self.points_over(face, cracks(face), axis.flipped)).unwrap_or_default();
        let mut manifold = Manifold::default();
        if points.least_gap() >= MOST_DEEPENING * hidden_gap.min(0.0) - crack {
            points.points().iter().for_each(|&point| manifold.offer(point, margin));
        }
        Replacement {
            axis: Axis { normal, ..axis },
            manifold: if axis.flipped { manifold.flipped() } else { manifold },
        }
    }

    /// The lowest part of the other piece over a face, lengthened by `beyond` at its ends.
    fn points_over(&self, face: usize, beyond: [f64; 2], flipped: bool) -> Manifold {
        let (hull, other) = (&self.placed.hull, &self.other.hull);
        let normal = hull.corners[face].normal;
        let over = |incident: usize| {
            let mut manifold = Manifold::default();
            if let Some(over) = Overhang::new(hull, other, [face, incident], beyond) {
                let is_circle = other.corners.len() == 1;
                let mut points = over.points(hull, other, flipped);
                points.iter_mut().filter(|_| is_circle).for_each(|point| point.feature = 0);
                over.offer(points, &mut manifold, f64::INFINITY);
            }
            manifold
        };
        let squarest = over(facing(other, normal));
        if !squarest.points().is_empty() {
            return squarest;
        }
        let looking = (0..other.corners.len()).filter(|&side| other.corners[side].normal.dot(normal) < 0.0);
        looking.map(over).fold(squarest, |best, next| if next.least_gap() < best.least_gap() { next } else { best })
    }
}

/// A face of a piece, and how far another piece is in front of it.
pub(crate) struct Floor {
    pub normal: Vec2,
    pub height: f64,
    /// It goes on into a neighbour at both ends.
    pub is_between_seams: bool,
}

/// Of the faces of `b` that are not buried, the one that `a` is most in front of.
#[inline]
pub(crate) fn floor_under(a: &Piece, at_a: &Transform, b: &Piece, at_b: &Transform) -> Option<Floor> {
    let (hull, at) = (b.hull(), at_b.relative(at_a));
    let (center, mut best) = (at.apply(a.center()), None);
    for (face, corner) in
        hull.corners.iter().enumerate().filter(|&(face, _)| b.seams().is_none_or(|seams| !seams[face].buried))
    {
        let height = corner.normal.dot(center - corner.point);
        if best.is_none_or(|(most, _)| height > most) {
            best = Some((height, face));
        }
    }
    let has_faces = b.kind == Kind::HalfPlane || b.kind == Kind::Convex && hull.corners.len() > 1;
    let (_, face) = best.filter(|_| has_faces && a.kind == Kind::Convex)?;
    let Corner { point, normal } = hull.corners[face];
    let lowest = a.hull().lowest(at.rotation.undo(normal)) + normal.dot(at.position - point);
    Some(Floor {
        normal: at_b.rotation.apply(normal),
        height: lowest - hull.radius - a.hull().radius,
        is_between_seams: b.seams().is_some_and(|seams| seams[face].crack > 0.0 && seams[hull.next(face)].crack > 0.0),
    })
}
