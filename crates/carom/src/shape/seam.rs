//! What a piece's neighbours hide of one of its corners. `weld.rs` finds it.

use crate::Vec2;
use crate::tolerance::{CONE_FACES_NEIGHBOUR, FLUSH_ANGLE, PARALLEL};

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
    /// Whether a neighbour lies over the face before the corner, and over the face after, where they reach it.
    pub covered: [bool; 2],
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
    pub(super) fn add(&mut self, direction: Vec2, normals: [Vec2; 2]) {
        self.cone =
            self.cone.and_then(|[from, to]| match (from.dot(direction) > PARALLEL, to.dot(direction) > PARALLEL) {
                (true, true) => None,
                (true, false) => Some([direction.perp(), to]),
                (false, true) => Some([from, -direction.perp()]),
                (false, false) => (middle(from, to).dot(direction) < CONE_FACES_NEIGHBOUR).then_some([from, to]),
            });
        // From each face, sweep through the open air to the first neighbour. The two sweeps turn opposite ways.
        let outside = normals.iter().any(|normal| normal.dot(direction) > FLUSH_ANGLE)
            || middle(normals[0], normals[1]).dot(direction) > 0.0;
        for ((onward, normal), turn) in self.onward.iter_mut().zip(normals).zip([1.0, -1.0]) {
            // Rises from 0 to 4 over a whole turn, starting along the face.
            let swept = |surface: Vec2| {
                let (cos, sin) = (-normal.dot(surface), -turn * normal.cross(surface));
                if sin >= 0.0 { 1.0 - cos } else { 3.0 + cos }
            };
            let surface = direction.perp() * -turn;
            if outside
                && swept(surface) > FLUSH_ANGLE * FLUSH_ANGLE
                && onward.is_none_or(|first| swept(surface) < swept(first))
            {
                *onward = Some(surface);
            }
        }
    }
}

/// Points halfway round from one normal to another, at most half a turn on. Its length is at least 2.
fn middle(from: Vec2, to: Vec2) -> Vec2 {
    from + to + (from - to).perp()
}
