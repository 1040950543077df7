//! Tidying and checking a polygon's outline, and shrinking it to the core of a rounded one.

use super::mass::Moments;
use super::polygon::{bounds, corners};
use crate::error::rule;
use crate::math::Aabb;
use crate::tree::Tree;
use crate::{Error, Result, Vec2};

pub(super) const FLAT: Error = Error::invalid("points", rule::flat_outline());
pub(super) const CROSSING: Error = Error::invalid("points", rule::crossed_outline());
pub(super) const TOO_ROUND: Error = Error::invalid("corner_radius", rule::corners_too_round());

/// The same outline with only its true corners, turning from +x toward +y.
pub(super) fn tidy(points: &[Vec2], tolerance: f64) -> Result<Vec<Vec2>> {
    let mut outline = true_corners(points, tolerance);
    if outline.len() < 3 {
        return Err(FLAT);
    }
    if any_touch(std::slice::from_ref(&outline), tolerance) {
        return Err(CROSSING);
    }
    if Moments::polygon(&outline).area < 0.0 {
        outline.reverse();
    }
    Ok(outline)
}

/// Drops points that repeat, or lie in line with their neighbours.
pub(super) fn true_corners(points: &[Vec2], tolerance: f64) -> Vec<Vec2> {
    let in_line =
        |a: Vec2, b: Vec2, c: Vec2| (b - a).cross(c - b).abs() <= tolerance * ((b - a).length() + (c - b).length());
    let mut kept: Vec<Vec2> = Vec::with_capacity(points.len());
    for &point in points {
        while matches!(kept[..], [.., a, b] if in_line(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    // The same again where the end meets the start.
    let mut rest = &kept[..];
    loop {
        rest = match *rest {
            [first, .., a, b] if in_line(a, b, first) => &rest[..rest.len() - 1],
            [a, b, .., last] if in_line(last, a, b) => &rest[1..],
            _ => return rest.to_vec(),
        };
    }
}

/// The outline with every side moved in by `radius`, point for point. It may then touch itself.
pub(super) fn inset(outline: &[Vec2], radius: f64, tolerance: f64) -> Result<Vec<Vec2>> {
    if radius == 0.0 {
        return Ok(outline.to_vec());
    }
    let core: Vec<Vec2> = corners(outline).map(|corner| mitre(corner, radius)).collect();
    let keeps_direction =
        |([_, a, b], [_, c, d]): ([Vec2; 3], [Vec2; 3])| (b - a).dot(d - c) > tolerance * (b - a).length();
    let sound = corners(outline).zip(corners(&core)).all(keeps_direction)
        && Moments::polygon(&core).area * Moments::polygon(outline).area > 0.0;
    if sound { Ok(core) } else { Err(TOO_ROUND) }
}

/// Where a corner's two sides meet once they are moved in.
pub(super) fn mitre([before, point, after]: [Vec2; 3], by: f64) -> Vec2 {
    let [from, to] = [point - before, after - point].map(|side| side.perp() / side.length());
    point + (from + to) * (2.0 * by / (from + to).length_squared())
}

/// Whether any two sides of these closed outlines meet, that are not neighbours.
pub(super) fn any_touch(rings: &[Vec<Vec2>], tolerance: f64) -> bool {
    // Each side, with the place of the next.
    let mut sides: Vec<([Vec2; 2], usize)> = Vec::new();
    for ring in rings {
        let first = sides.len();
        sides.extend(corners(ring).zip(1..).map(|([_, from, to], next)| ([from, to], first + next % ring.len())));
    }
    let boxes: Vec<Aabb> = sides.iter().map(|(side, _)| bounds(side).grown(tolerance)).collect();
    let tree = Tree::from_iter(boxes.iter().copied());
    sides.iter().enumerate().any(|(index, &(side, next))| {
        tree.any(&boxes[index], |place| {
            let (place, (other, after)) = (place as usize, sides[place as usize]);
            let is_apart = || is_beside(side, other, tolerance) || is_beside(other, side, tolerance);
            place > index && place != next && after != index && !is_apart()
        })
    })
}

/// Whether `other` is wholly to one side of the line through `from` and `to`, or wholly past one of its ends.
fn is_beside([from, to]: [Vec2; 2], other: [Vec2; 2], tolerance: f64) -> bool {
    let along = to - from;
    let least = tolerance * along.taxicab();
    let both = |origin: Vec2, direction: Vec2| other.iter().all(|&point| direction.dot(point - origin) > least);
    both(from, along.perp()) || both(from, -along.perp()) || both(from, -along) || both(to, along)
}
