//! Making one outline of a polygon and its holes, which can then be cut up like any other.
//!
//! Each hole is joined to the outline by a *bridge*: a cut of no width that the outline follows in, and back out again
//! (Eberly, "Triangulation by Ear Clipping").

use super::polygon::corners;
use crate::error::rule;
use crate::math::{in_order, sort_by_number};
use crate::{Error, Result, Vec2};

pub(super) const STRAY_HOLE: Error = Error::invalid("holes", rule::stray_hole());

/// The first ring is the outline. The others turn the opposite way, and no two touch.
pub(super) fn bridged(rings: &[Vec<Vec2>]) -> Result<Vec<Vec2>> {
    let mut outline = rings[0].clone();
    let rightmost = |hole: &[Vec2]| (0..hole.len()).max_by_key(|&at| in_order(hole[at].x)).unwrap_or(0);
    // From the right, so that no hole that is still to come lies across a bridge.
    let mut holes = Vec::from_iter(rings[1..].iter().map(|hole| (hole, rightmost(hole))));
    sort_by_number(&mut holes, |&(hole, start)| !in_order(hole[start].x));
    for (hole, start) in holes {
        let end = visible_corner(&outline, hole[start]).ok_or(STRAY_HOLE)?;
        let rest = outline.split_off(end);
        outline.push(rest[0]);
        [&hole[start..], &hole[..=start], &rest[..]].into_iter().for_each(|run| outline.extend_from_slice(run));
    }
    Ok(outline)
}

/// The place of a corner to the right that can be seen from a point, or `None` if the point is outside.
fn visible_corner(outline: &[Vec2], from: Vec2) -> Option<usize> {
    // The nearest side to the right that faces the point. Those that face away are as many, but for one, if it is inside.
    let (mut nearest, mut winding): (Option<(Vec2, Vec2)>, i32) = (None, 0);
    for [_, a, b] in corners(outline).map(|corner| corner.map(|point| point - from)) {
        let is_right = a.cross(b) * (b.y - a.y) > 0.0;
        winding += if is_right { i32::from(b.y > 0.0) - i32::from(a.y > 0.0) } else { 0 };
        let crossing = Vec2::new(a.cross(b) / (b.y - a.y), 0.0);
        if is_right && a.y <= 0.0 && b.y >= 0.0 && nearest.is_none_or(|(nearest, _)| crossing.x < nearest.x) {
            nearest = Some((crossing, if a.y == 0.0 || b.y != 0.0 && a.x > b.x { a } else { b }));
        }
    }
    let (crossing, end) = nearest.filter(|_| winding == 1)?;

    // That side's end is seen, unless other corners stand in the way. Then the one that is nearest to the ray is.
    let side = if end.y < 0.0 { -1.0 } else { 1.0 };
    let is_between = |point: Vec2| {
        let is_short = side * (end - crossing).cross(point - crossing) >= 0.0 && point.x <= end.x.max(crossing.x);
        point == end || point.x > 0.0 && side * point.y >= 0.0 && side * point.cross(end) >= 0.0 && is_short
    };
    let mut best: Option<((f64, f64), usize)> = None;
    for (place, corner) in corners(outline).enumerate() {
        let point = corner[1] - from;
        let rank = (point.y.abs() / point.x, point.x);
        if is_between(point) && opens_toward(corner, from) && best.is_none_or(|(least, _)| rank < least) {
            best = Some((rank, place));
        }
    }
    best.map(|(_, place)| place)
}

/// Whether the inside of a corner faces a point. The end of an earlier bridge is two corners, and only one does.
fn opens_toward([before, corner, after]: [Vec2; 3], point: Vec2) -> bool {
    let [first, second] = [corner - before, after - corner].map(|side| side.cross(point - corner) > 0.0);
    if (corner - before).cross(after - corner) > 0.0 { first && second } else { first || second }
}
