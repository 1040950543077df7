//! Where a ray first meets a piece.

use crate::Vec2;
use crate::math::Transform;
use crate::shape::{Hull, Kind, Piece, Seam};
use crate::tolerance::{BOX_ROUNDING, FLUSH, SEAM_FAR};

/// The fraction of `translation`, which may be past 1, at which the ray enters the piece, and the outward normal there.
/// A ray that starts inside meets nothing. At a seam it neither slips through the crack nor meets a face that is covered.
pub(crate) fn cast_ray(piece: &Piece, at: &Transform, origin: Vec2, translation: Vec2) -> Option<(f64, Vec2)> {
    let (origin, way) = (at.undo(origin), at.rotation.undo(translation));
    let (fraction, normal) = if let Some(arc) = piece.as_arc() {
        let [enter, (leave, outward)] = through_circle(origin - arc.center, way, arc.radius)?;
        let crossings = [(enter, enter.1), ((leave, -outward), outward)];
        crossings.into_iter().find(|&(hit, outward)| hit.0 >= 0.0 && arc.spans(outward))?.0
    } else if piece.kind == Kind::HalfPlane {
        let normal = piece.corners()[0].normal;
        to_plane(normal.dot(origin), normal, way)?
    } else {
        into_hull(&piece.hull(), piece.seams(), origin, way)?
    };
    Some((fraction, at.rotation.apply(normal)))
}

/// Whether a ray's line comes so near a sharp corner that seams with cracks this wide could matter to it.
#[inline]
pub(crate) fn passes_corner(piece: &Piece, at: &Transform, origin: Vec2, translation: Vec2, crack: f64) -> bool {
    let (origin, way) = (at.undo(origin), at.rotation.undo(translation));
    let within = SEAM_FAR * crack * way.taxicab();
    piece.corners().iter().any(|corner| way.cross(corner.point - origin).abs() <= within)
}

fn to_plane(height: f64, normal: Vec2, way: Vec2) -> Option<(f64, Vec2)> {
    (height >= 0.0 && normal.dot(way) < 0.0).then(|| (height / -normal.dot(way), normal))
}

/// Where a line enters and leaves a circle about the origin. Measuring from the closest approach keeps it precise
/// for a small circle far away.
pub(super) fn through_circle(origin: Vec2, way: Vec2, radius: f64) -> Option<[(f64, Vec2); 2]> {
    let square = way.length_squared();
    let closest = way.perp() * (way.cross(origin) / square);
    let inside = radius * radius - closest.length_squared();
    (inside >= 0.0).then(|| {
        let (middle, half) = (-origin.dot(way) / square, (inside / square).sqrt());
        [-half, half].map(|along| (middle + along, (closest + way * along) / radius))
    })
}

fn into_face(hull: &Hull, seams: Option<&[Seam]>, index: usize, origin: Vec2, way: Vec2) -> Option<(f64, Vec2)> {
    let (face, ends) = (hull.corners[index], [index, hull.next(index)]);
    let hit = to_plane(face.normal.dot(origin - face.point) - hull.radius, face.normal, way)?;
    // At a seam a face reaches across the crack, unless it is covered there, when it stops well short.
    let reach = |end: usize| {
        let seam = seams.map(|seams| &seams[ends[end]]);
        seam.map_or(0.0, |seam| seam.crack * if seam.covered[1 - end] { -SEAM_FAR } else { 1.0 })
    };
    // Links of a chain share their corners' bits, so no ray slips between two of them.
    let side = |end: usize| way.cross(hull.corners[ends[end]].point + face.normal * hull.radius - origin);
    let rate = face.normal.dot(way);
    // A ray that runs along the face's own line crosses it wherever rounding says, which may be far beyond its ends.
    let is_near = || {
        let along = |point: Vec2| face.normal.cross(point - face.point);
        let length = along(hull.corners[ends[1]].point);
        let rounding = FLUSH * length + BOX_ROUNDING * origin.taxicab();
        (-reach(0) - rounding..=length + reach(1) + rounding).contains(&along(origin + way * hit.0))
    };
    (side(0) >= reach(0) * rate && side(1) <= -reach(1) * rate && is_near()).then_some(hit)
}

fn into_hull(hull: &Hull, seams: Option<&[Seam]>, origin: Vec2, way: Vec2) -> Option<(f64, Vec2)> {
    let faces = (0..hull.corners.len()).filter_map(|index| into_face(hull, seams, index, origin, way));
    if let Some(hit) = faces.min_by(|a, b| a.0.total_cmp(&b.0)) {
        return Some(hit);
    }
    if hull.radius == 0.0 {
        return None;
    }
    let rounds = hull.corners.iter().filter_map(|corner| through_circle(origin - corner.point, way, hull.radius));
    let first = rounds.map(|[enter, _]| enter).filter(|enter| enter.0 >= 0.0).min_by(|a, b| a.0.total_cmp(&b.0));
    first.filter(|_| hull.corners.len() == 1 || hull.nearest(origin).distance >= hull.radius)
}
