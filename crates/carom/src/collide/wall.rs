//! Contacts with a half plane, in its frame.

use super::manifold::{ContactPoint, Manifold};
use crate::Vec2;
use crate::math::Transform;
use crate::shape::{MAX_CORNERS, Piece};

#[inline]
pub(super) fn manifold(wall: &Piece, piece: &Piece, at: &Transform, margin: f64) -> Manifold {
    let normal = wall.corners()[0].normal;
    let mut manifold = Manifold::default();
    let mut offer = |core: Vec2, radius: f64, feature: usize| {
        let core = at.apply(core);
        let gap = normal.dot(core) - radius;
        manifold.offer(ContactPoint::from_core(core, radius, normal, gap, feature as u32), margin);
    };
    let arc = piece.as_arc();
    let radius = if arc.is_some() { 0.0 } else { piece.hull().radius };
    piece.corners().iter().enumerate().for_each(|(index, corner)| offer(corner.point, radius, index));
    if let Some(arc) = arc.filter(|arc| arc.spans(at.rotation.undo(-normal))) {
        offer(arc.center, arc.radius, MAX_CORNERS);
    }
    manifold
}
