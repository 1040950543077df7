//! Contacts with a true arc, in its frame.
//!
//! A convex piece can touch an arc in three ways: from inside with its corners, from outside with the point nearest
//! the centre, or at an end. A piece that has sunk in is still on the side where the rest of it is.

use super::convex::{Closest, Part};
use super::exposed;
use super::exposed::PlacedPiece;
use super::manifold::{ContactPoint, Manifold};
use super::ray::through_circle;
use crate::Vec2;
use crate::shape::{Arc, Corner, Piece, Seam};
use crate::tolerance::ARC_STUB;

// Features: inner contacts take their corner's number.
const OUTER: u32 = 0x10;
const ENDS: [u32; 2] = [0x20, 0x40];
const OTHER_ENDS: [u32; 2] = [0x100, 0x200];

pub(super) fn manifold(
    arc: &Arc,
    seams: Option<&[Seam]>,
    piece: &Piece,
    placed: &PlacedPiece,
    margin: f64,
) -> Manifold {
    let mut manifold = Manifold::default();
    // An end at a seam may be hidden.
    let shows = |seams: Option<&[Seam]>, end: usize, normal: Vec2| seams.is_none_or(|seams| seams[end].shows(normal));
    let mut offer = |point: ContactPoint, feature: u32| {
        manifold.offer(ContactPoint { feature: point.feature | feature, ..point }, margin);
    };
    if let Some(other) = placed_arc(piece, placed) {
        circle_contact(arc, &other).into_iter().for_each(|point| offer(point, 0));
        for (end, feature) in OTHER_ENDS.into_iter().enumerate().take(other.ends.len()) {
            let tip = tip(&other, end, placed.size);
            face_contacts(arc, &tip, margin, |point| offer(point, feature));
        }
        for (end, feature) in ENDS.into_iter().enumerate().take(arc.ends.len()) {
            face_contacts(&other, &tip(arc, end, placed.size), margin, |point| {
                if shows(seams, end, -point.normal) {
                    offer(ContactPoint { normal: -point.normal, ..point }, feature);
                }
            });
        }
        for (from, to) in arc.ends.iter().flat_map(|from| other.ends.iter().map(move |to| (from.point, to.point))) {
            if let Some(normal) = (to - from).normalized() {
                let point = ContactPoint::from_core(to, 0.0, normal, (to - from).length(), 0);
                // Ends can only pass each other, so this is just the distance when nothing else is near.
                if manifold.points().is_empty() || point.gap < manifold.least_gap() {
                    manifold.offer(point, margin);
                }
            }
        }
        return manifold;
    }
    face_contacts(arc, placed, margin, |point| offer(point, 0));
    // For a circle over the arc, the arc's face is nearer than its ends.
    if placed.hull.corners.len() > 1 || !arc.spans(placed.center - arc.center) {
        for (end, feature) in ENDS.into_iter().enumerate().take(arc.ends.len()) {
            let closest = closest_to_end(arc, end, placed);
            let contacts = exposed::contacts(&PlacedPiece::round(&arc.ends[end], 0.0), placed, &closest, margin);
            let shown = contacts.points().iter().filter(|point| shows(seams, end, point.normal));
            shown.for_each(|&point| offer(point, feature));
        }
    }
    manifold
}

pub(super) fn clearance(arc: &Arc, piece: &Piece, placed: &PlacedPiece) -> f64 {
    let gap = manifold(arc, None, piece, &PlacedPiece { seams: None, ..*placed }, f64::INFINITY).least_gap();
    // A piece that lies right across the arc has no side to be pushed to, so no contact shows the overlap.
    let crosses = match placed_arc(piece, placed) {
        Some(other) => circles(arc, &other).0.gap < 0.0 && crossings(arc, &other).contains(&true),
        None => placed.hull.corners.iter().enumerate().any(|(index, face)| {
            let (start, way) = (
                face.point + face.normal * placed.hull.radius,
                placed.hull.corners[placed.hull.next(index)].point - face.point,
            );
            let mut meetings = through_circle(start - arc.center, way, arc.radius).into_iter().flatten();
            meetings.any(|(share, outward)| (0.0..=1.0).contains(&share) && arc.spans(outward))
        }),
    };
    if crosses { gap.min(0.0) } else { gap }
}

/// The arc that `piece` is, in the frame that `placed` shows it in.
pub(super) fn placed_arc<'a>(piece: &Piece, placed: &PlacedPiece<'a>) -> Option<Arc<'a>> {
    let own = piece.as_arc()?;
    Some(Arc { center: placed.center, radius: own.radius, ends: placed.hull.corners, major: own.major })
}

/// An end as a point, with a place a little way along the arc to tell which side it comes from.
pub(super) fn tip<'a>(arc: &Arc<'a>, end: usize, size: f64) -> PlacedPiece<'a> {
    let (normal, turn) = (arc.ends[end].normal, ARC_STUB * size / arc.radius * if end == 0 { 1.0 } else { -1.0 });
    let center = arc.center + (normal + normal.perp() * turn) * (arc.radius / (1.0 + turn * turn).sqrt());
    PlacedPiece { center, size, ..PlacedPiece::round(&arc.ends[end], 0.0) }
}

/// Between an end and a convex piece. A segment has no inside, so an end that has sunk into one shows on its far side.
pub(super) fn closest_to_end(arc: &Arc, end: usize, placed: &PlacedPiece) -> Closest {
    let mut closest = Closest::new(&PlacedPiece::round(&arc.ends[end], 0.0).hull, &placed.hull, f64::INFINITY);
    if let (true, Part::Face(face)) = (placed.hull.is_line(), closest.parts[0]) {
        let size = placed.size.min(0.5 * (arc.ends[1].point - arc.ends[0].point).length());
        let (point, heart) = (arc.ends[end].point, tip(arc, end, size).center);
        let side = |corner: usize| (heart - point).cross(placed.hull.corners[corner].point - point);
        // As in `is_inside`, a crossing at the very end of the segment means that the segment has sunk in.
        let least = ARC_STUB * closest.gap * (heart - point).length();
        let crosses = side(0).min(side(1)) <= -least && side(0).max(side(1)) >= least;
        if crosses && closest.gap + closest.axis.normal.dot(heart - point) < 0.0 {
            (closest.axis.normal, closest.gap, closest.parts[0]) =
                (-closest.axis.normal, -closest.gap, Part::Face(1 - face));
        }
    }
    closest
}

fn face_contacts(arc: &Arc, placed: &PlacedPiece, margin: f64, mut offer: impl FnMut(ContactPoint)) {
    for (index, corner) in placed.hull.corners.iter().enumerate() {
        let point = inner_contact(arc, corner.point, placed.hull.radius);
        if point.gap <= margin && arc.spans(-point.normal) && is_inside(arc, corner.point, placed.center) {
            offer(ContactPoint { feature: index as u32, ..point });
        }
    }
    let center = Corner::at(arc.center);
    let disc = PlacedPiece::round(&center, arc.radius);
    let closest = Closest::new(&disc.hull, &placed.hull, margin);
    if closest.gap <= margin && is_outer(arc, placed, &closest) {
        for &point in exposed::manifold(&disc, placed, margin).points() {
            offer(ContactPoint { feature: OUTER, ..point });
        }
    }
}

/// Between the inside of the arc's whole circle and a disc.
pub(super) fn inner_contact(arc: &Arc, core: Vec2, radius: f64) -> ContactPoint {
    let distance = (arc.center - core).length();
    let normal = if distance > 0.0 { (arc.center - core) / distance } else { Vec2::new(1.0, 0.0) };
    ContactPoint::from_core(core, radius, normal, arc.radius - distance - radius, 0)
}

/// The point of the other core that is closest to the arc's centre, and the direction from the centre to it.
pub(super) fn nearest_to_center(arc: &Arc, placed: &PlacedPiece, closest: &Closest) -> (Vec2, Vec2) {
    let direction = if closest.axis.flipped { -closest.axis.normal } else { closest.axis.normal };
    (arc.center + direction * (closest.gap + arc.radius + placed.hull.radius), direction)
}

/// Whether the parts that are `closest` between the arc's whole disc and `placed` make a contact from outside.
pub(super) fn is_outer(arc: &Arc, placed: &PlacedPiece, closest: &Closest) -> bool {
    let (point, direction) = nearest_to_center(arc, placed, closest);
    arc.spans(direction) && !is_inside(arc, point, placed.center)
}

/// Whether a `point` of a piece belongs inside the circle. It has sunk through to the wrong side if the straight way
/// from it to the piece's `heart` crosses the arc once.
pub(super) fn is_inside(arc: &Arc, point: Vec2, heart: Vec2) -> bool {
    let (from, way) = (point - arc.center, heart - point);
    let power = |offset: Vec2| offset.length_squared() - arc.radius * arc.radius;
    let (point_inside, heart_inside) = (power(from) < 0.0, power(heart - arc.center) < 0.0);
    if arc.ends.is_empty() || (point_inside && heart_inside) {
        return heart_inside;
    }
    // The way enters the circle at the smaller root of |from + share way|² = radius², and leaves at the larger.
    let (square, half_linear) = (way.length_squared(), from.dot(way));
    let discriminant = half_linear * half_linear - square * power(from);
    // A crossing much nearer to an end than the point is deep means that the end has sunk in, not the point.
    let depth = (from.length() - arc.radius).abs();
    let crosses = |sign: f64| {
        let crossing = from + way * ((sign * discriminant.max(0.0).sqrt() - half_linear) / square);
        arc.spans(crossing)
            && arc.ends.iter().all(|end| (arc.center + crossing - end.point).length() >= ARC_STUB * depth)
    };
    if point_inside {
        !crosses(1.0)
    } else if heart_inside {
        crosses(-1.0)
    } else {
        discriminant > 0.0 && half_linear < 0.0 && -half_linear < square && crosses(-1.0) && !crosses(1.0)
    }
}

/// Between the circles of two arcs, of which `other` is not the larger, whether or not the arcs are there.
pub(super) fn circles(arc: &Arc, other: &Arc) -> (ContactPoint, bool) {
    let inner = inner_contact(arc, other.center, other.radius);
    let is_inner = inner.gap + other.radius > 0.0;
    let gap = -inner.gap - 2.0 * other.radius;
    (
        if is_inner { inner } else { ContactPoint::from_core(other.center, other.radius, -inner.normal, gap, OUTER) },
        is_inner,
    )
}

/// The contact between two arcs' circles, if both arcs are there: at the contact, and at both crossings if they overlap.
pub(super) fn circle_contact(arc: &Arc, other: &Arc) -> Option<ContactPoint> {
    let (point, is_inner) = circles(arc, other);
    let both_there = arc.spans(if is_inner { -point.normal } else { point.normal }) && other.spans(-point.normal);
    (both_there && (point.gap >= 0.0 || crossings(arc, other) == [true; 2])).then_some(point)
}

/// Whether both arcs are there at each of the two points where their overlapping circles cross.
fn crossings(arc: &Arc, other: &Arc) -> [bool; 2] {
    let offset = other.center - arc.center;
    let along = 0.5 + 0.5 * (arc.radius - other.radius) * (arc.radius + other.radius) / offset.length_squared();
    let across = (arc.radius * arc.radius / offset.length_squared() - along * along).max(0.0).sqrt();
    [across, -across]
        .map(|across| offset * along + offset.perp() * across)
        .map(|point| arc.spans(point) && other.spans(point - offset))
}
