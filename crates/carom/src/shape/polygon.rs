//! Walking round a closed list of points.

use crate::Vec2;
use crate::math::Aabb;

/// Each point of a closed outline, between its neighbours.
pub(super) fn corners(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    let count = points.len();
    (0..count).map(move |index| [points[(index + count - 1) % count], points[index], points[(index + 1) % count]])
}

pub(super) fn bounds(points: &[Vec2]) -> Aabb {
    points.iter().fold(Aabb::EMPTY, |all, &point| all.union(Aabb::around(point, 0.0)))
}
