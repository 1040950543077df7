//! Contacts with a true arc, in its frame.
//!
//! A convex piece can touch an arc in three ways: from inside with its corners, from outside with the point nearest
//! the centre, or at an end. A piece that has sunk in is still on the side where the rest of it is.

use super::convex::Closest;
use super::exposed::{self, Solid};
use super::{ContactPoint, Manifold};
use crate::math::{Rotation, Vec2};
use crate::shape::{Arc, Corner, Piece, Seam};

/// Two arcs' circles that overlap by more than this share of the smaller's size meet where there is no arc.
const DEEPEST_ARCS: f64 = 0.1;

// Features: inner contacts take their corner's number.
const OUTER: u32 = 0x10;
const ENDS: [u32; 2] = [0x20, 0x40];
const OTHER_ENDS: [u32; 2] = [0x100, 0x200];

pub(super) fn manifold(arc: &Arc, seams: Option<&[Seam]>, piece: &Piece, solid: &Solid, margin: f64) -> Manifold {
    let mut manifold = Manifold::default();
    // An end at a seam may be hidden.
    let shows = |seams: Option<&[Seam]>, end: usize, normal: Vec2| seams.is_none_or(|seams| seams[end].shows(normal));
    let mut offer = |point: ContactPoint, feature: u32| {
        manifold.offer(ContactPoint { feature: point.feature | feature, ..point }, margin);
    };
    if let Some(other) = placed_arc(piece, solid) {
        circle_contact(arc, &other, solid.size).into_iter().for_each(|point| offer(point, 0));
        for end in 0..other.ends.len() {
            let tip = tip(&other, end, solid.size);
            face_contacts(arc, &tip, margin, |point| offer(point, OTHER_ENDS[end]));
        }
        for (end, feature) in ENDS.into_iter().enumerate().take(arc.ends.len()) {
            face_contacts(&other, &tip(arc, end, solid.size), margin, |point| {
                if shows(seams, end, -point.normal) {
                    offer(ContactPoint { normal: -point.normal, ..point }, feature);
                }
            });
        }
        return manifold;
    }
    face_contacts(arc, solid, margin, |point| offer(point, 0));
    for (end, corner) in arc.ends.iter().enumerate() {
        for &point in exposed::manifold(&Solid::round(corner, 0.0), solid, margin).points() {
            // For a circle over the arc, the arc's face is nearer than its end.
            let is_over_face = solid.hull.corners.len() == 1 && arc.spans(solid.center - arc.center);
            if !is_over_face && shows(seams, end, point.normal) {
                offer(point, ENDS[end]);
            }
        }
    }
    manifold
}

pub(super) fn clearance(arc: &Arc, piece: &Piece, solid: &Solid) -> f64 {
    let faces = manifold(arc, None, piece, &Solid { seams: None, ..*solid }, f64::INFINITY).least_gap();
    let to_end = |end: &Corner| match placed_arc(piece, solid) {
        Some(other) => other.distance(end.point),
        None => solid.hull.nearest(end.point).distance - solid.hull.radius,
    };
    arc.ends.iter().map(to_end).fold(faces, f64::min)
}

/// The arc that `piece` is, in the frame that `solid` shows it in.
pub(super) fn placed_arc<'a>(piece: &Piece, solid: &Solid<'a>) -> Option<Arc<'a>> {
    let own = piece.as_arc()?;
    Some(Arc { center: solid.center, radius: own.radius, ends: solid.hull.corners, major: own.major })
}

/// An end as a point, with a place a little way along the arc to tell which side it comes from.
pub(super) fn tip<'a>(arc: &Arc<'a>, end: usize, size: f64) -> Solid<'a> {
    let turn = Rotation::new(0.25 * size / arc.radius * if end == 0 { 1.0 } else { -1.0 });
    let center = arc.center + turn.apply(arc.ends[end].normal) * arc.radius;
    Solid { center, size, ..Solid::round(&arc.ends[end], 0.0) }
}

fn face_contacts(arc: &Arc, solid: &Solid, margin: f64, mut offer: impl FnMut(ContactPoint)) {
    for (index, corner) in solid.hull.corners.iter().enumerate() {
        let point = inner_contact(arc, corner.point, solid.hull.radius);
        if point.gap <= margin && arc.spans(-point.normal) && is_inside(arc, corner.point, solid.center) {
            offer(ContactPoint { feature: index as u32, ..point });
        }
    }
    let center = Corner::at(arc.center);
    let disc = Solid::round(&center, arc.radius);
    let closest = Closest::new(&disc.hull, &solid.hull, margin);
    if closest.gap <= margin && is_outer(arc, solid, &closest) {
        for &point in exposed::manifold(&disc, solid, margin).points() {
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
pub(super) fn nearest_to_center(arc: &Arc, solid: &Solid, closest: &Closest) -> (Vec2, Vec2) {
    let direction = if closest.axis.flipped { -closest.axis.normal } else { closest.axis.normal };
    (arc.center + direction * (closest.gap + arc.radius + solid.hull.radius), direction)
}

/// Whether the parts that are `closest` between the arc's whole disc and `solid` make a contact from outside.
pub(super) fn is_outer(arc: &Arc, solid: &Solid, closest: &Closest) -> bool {
    let (point, direction) = nearest_to_center(arc, solid, closest);
    arc.spans(direction) && !is_inside(arc, point, solid.center)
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
    let crosses = |sign: f64| arc.spans(from + way * ((sign * discriminant.max(0.0).sqrt() - half_linear) / square));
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

pub(super) fn circle_contact(arc: &Arc, other: &Arc, size: f64) -> Option<ContactPoint> {
    let (point, is_inner) = circles(arc, other);
    let both_there = arc.spans(if is_inner { -point.normal } else { point.normal }) && other.spans(-point.normal);
    (both_there && (other.ends.is_empty() || point.gap > -DEEPEST_ARCS * size)).then_some(point)
}
