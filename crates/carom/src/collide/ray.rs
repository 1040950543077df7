//! Where a ray first meets a piece.

use crate::Vec2;
use crate::math::Transform;
use crate::shape::{Hull, Kind, Piece};

/// The fraction of `translation`, which may be past 1, at which the ray enters the piece, and the outward normal there.
/// A ray that starts inside meets nothing.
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
        into_hull(&piece.hull(), origin, way)?
    };
    Some((fraction, at.rotation.apply(normal)))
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

fn into_hull(hull: &Hull, origin: Vec2, way: Vec2) -> Option<(f64, Vec2)> {
    for (index, face) in hull.corners.iter().enumerate() {
        // Links of a chain share their corners' bits, so no ray slips between two of them.
        let side = |corner: usize| way.cross(hull.corners[corner].point + face.normal * hull.radius - origin);
        let hit = to_plane(face.normal.dot(origin - face.point) - hull.radius, face.normal, way);
        if hit.is_some() && side(index) >= 0.0 && side(hull.next(index)) <= 0.0 {
            return hit;
        }
    }
    if hull.radius == 0.0 {
        return None;
    }
    let rounds = hull.corners.iter().filter_map(|corner| through_circle(origin - corner.point, way, hull.radius));
    let first = rounds.map(|[enter, _]| enter).filter(|enter| enter.0 >= 0.0).min_by(|a, b| a.0.total_cmp(&b.0));
    first.filter(|_| hull.corners.len() == 1 || hull.nearest(origin).distance >= hull.radius)
}
