//! The nearest point of a body, to a point or to another body.

use super::index::Reach;
use super::search::Search;
use crate::body::Bodies;
use crate::collide::manifold;
use crate::math::Aabb;
use crate::{BodyId, Vec2};

/// The point of a body's surface that is nearest to something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The body.
    pub body: BodyId,
    /// The place of the shape among the body's [`shapes`](crate::BodyRef::shapes).
    pub shape: u32,
    /// The point. The other end of the gap is at `point + normal × distance`.
    pub point: Vec2,
    /// The direction out of the surface there, of length 1.
    pub normal: Vec2,
    /// How wide the gap is. Where they overlap it is negative: the depth in one convex part of the body.
    pub distance: f64,
}

/// The nearest so far, with what breaks a tie.
#[derive(Default)]
struct Best(Option<(Nearest, (u32, u32))>);

impl Best {
    fn offer(&mut self, nearest: Nearest, order: (u32, u32)) {
        if self.0.is_none_or(|(best, first)| (nearest.distance, order) < (best.distance, first)) {
            self.0 = Some((nearest, order));
        }
    }

    /// How far to look for a better one. It is never negative, since a deeper overlap may be anywhere that overlaps.
    fn reach(&self, within: f64) -> f64 {
        self.0.map_or(within, |(best, _)| best.distance.min(within)).max(0.0)
    }

    fn within(self, within: f64) -> Option<Nearest> {
        self.0.map(|(best, _)| best).filter(|best| best.distance <= within)
    }
}

fn on_piece(bodies: &Bodies, index: usize, piece: u32, point: Vec2) -> Nearest {
    let (at, spare) = (bodies.transform(index), &mut None);
    let (piece, local) = (bodies.piece(index, piece, spare), at.undo(point));
    let (distance, normal) = (piece.distance(local), at.rotation.apply(piece.normal_toward(local)));
    Nearest { body: bodies.id(index), shape: piece.shape, point: point - normal * distance, normal, distance }
}

/// The first piece that isn't a sensor beside solid ones.
fn first_solid(bodies: &Bodies, index: usize) -> u32 {
    (0..bodies.piece_count(index)).find(|&piece| !bodies.is_feeler(index, piece)).unwrap_or(0)
}

pub(crate) fn nearest_to_point(bodies: &Bodies, index: usize, point: Vec2) -> Nearest {
    let (first, mut best) = (on_piece(bodies, index, first_solid(bodies, index), point), Best::default());
    bodies.pieces_near(index, bodies.transform(index).undo(point), first.distance.max(0.0), |piece| {
        if !bodies.is_feeler(index, piece) {
            best.offer(on_piece(bodies, index, piece, point), (0, piece));
        }
    });
    best.within(first.distance).unwrap_or(first)
}

/// The point of one body that is nearest to another, if that is within a distance. `all` counts sensors beside solid shapes.
pub(crate) fn nearest_to_body(bodies: &Bodies, [own, other]: [usize; 2], within: f64, all: bool) -> Option<Nearest> {
    let ([at, at_other], mut best) = ([own, other].map(|index| bodies.transform(index)), Best::default());
    let measure = |piece: u32, theirs: u32, best: &mut Best| {
        // A seam would hide the very corner that is nearest.
        let [first, second] =
            [(own, piece), (other, theirs)].map(|(body, piece)| bodies.piece(body, piece, &mut None).with_seams(None));
        for point in manifold(&first, &at, &second, &at_other, best.reach(within)).points() {
            let (normal, distance) = (point.normal, point.gap);
            let point = point.position - normal * (0.5 * distance);
            best.offer(Nearest { body: bodies.id(own), shape: first.shape, point, normal, distance }, (piece, theirs));
        }
    };
    measure(first_solid(bodies, own), first_solid(bodies, other), &mut best);
    let around_other = bodies.properties[other].radius + best.reach(within);
    bodies.pieces_near(own, at.undo(at_other.position), around_other, |piece| {
        let (center, radius) = bodies.piece(own, piece, &mut None).bounding_circle();
        bodies.pieces_near(other, at_other.undo(at.apply(center)), radius + best.reach(within), |theirs| {
            if all || !bodies.is_feeler(own, piece) && !bodies.is_feeler(other, theirs) {
                measure(piece, theirs, &mut best);
            }
        });
    });
    best.within(within)
}

impl Search<'_> {
    pub fn nearest(&self, point: Vec2, within: f64) -> Option<Nearest> {
        // It looks near first, so that a wide search in a full world is no dearer than a narrow one.
        const WIDENINGS: [f64; 4] = [1.0 / 512.0, 1.0 / 64.0, 1.0 / 8.0, 1.0];
        let mut best = Best::default();
        for reach in WIDENINGS.map(|share| share * within) {
            self.visit(Reach::Region(Aabb::around(point, best.reach(reach))), false, &mut |target, order| {
                best.offer(on_piece(self.bodies, target.index, target.number, point), order);
                1.0
            });
            if best.reach(f64::INFINITY) <= reach {
                break;
            }
        }
        best.within(within)
    }
}
