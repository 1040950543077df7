//! From a pair of neighbouring bodies to the links between their pieces.

use crate::body::{Bodies, Flags};
use crate::collide::{clearance, rough_distance};
use crate::joint::Joints;
use crate::link::Link;
use crate::neighbours::{BallPair, EVERY_PIECE, Pair, ShapePair};

impl From<BallPair> for Link {
    fn from(pair: BallPair) -> Link {
        Link { a: pair.a, b: pair.b, piece_a: 0, piece_b: 0 }
    }
}

impl Pair {
    #[inline]
    pub fn only_link(&self, bodies: &Bodies) -> Option<Link> {
        match self {
            Pair::Balls(pair) => Some((*pair).into()),
            Pair::Shapes(pair) => pair.only_link(bodies),
        }
    }

    /// Whether a joint keeps the two from colliding.
    #[inline]
    pub fn is_forbidden(&self, bodies: &Bodies, joints: &Joints) -> bool {
        let (Pair::Balls(BallPair { a, b, .. }) | Pair::Shapes(ShapePair { a, b, .. })) = *self;
        let (a, b) = (a as usize, b as usize);
        bodies.solid[a].is(Flags::JOINTED)
            && bodies.solid[b].is(Flags::JOINTED)
            && joints.forbids_collision(bodies.id(a), bodies.id(b))
    }
}

/// The fastest that two bodies' surfaces move against each other at an instant.
#[inline]
pub(crate) fn relative_speed(bodies: &Bodies, a: u32, b: u32, time: f64) -> f64 {
    let turning = |index: u32| bodies.path[index as usize].spin.abs() * bodies.solid[index as usize].lever();
    (bodies.path[b as usize].velocity_at(time) - bodies.path[a as usize].velocity_at(time)).length()
        + turning(a)
        + turning(b)
}

impl ShapePair {
    /// The one link of a pair that has no compound to choose pieces from.
    #[inline]
    pub fn only_link(&self, bodies: &Bodies) -> Option<Link> {
        let whole = |index: u32| !bodies.solid[index as usize].is(Flags::COMPOUND);
        let piece_b = if self.piece == EVERY_PIECE { whole(self.b).then_some(0)? } else { self.piece };
        whole(self.a).then_some(Link { a: self.a, b: self.b, piece_a: 0, piece_b })
    }

    /// The most that the surfaces move against each other from `time` to the end of the step.
    #[inline]
    pub fn travel(&self, bodies: &Bodies, time: f64, dt: f64) -> f64 {
        let (a, b, span) = (&bodies.path[self.a as usize], &bodies.path[self.b as usize], dt - time);
        (relative_speed(bodies, self.a, self.b, time) + 0.5 * span * (b.acceleration - a.acceleration).taxicab()) * span
    }

    /// The gap between the circles that hold the two bodies.
    #[inline]
    pub fn bounding_gap(&self, bodies: &Bodies, time: f64) -> f64 {
        let (a, b) = (self.a as usize, self.b as usize);
        (bodies.path[b].position_at(time) - bodies.path[a].position_at(time)).length()
            - bodies.solid[a].radius
            - bodies.solid[b].radius
    }

    /// [`links`](Self::links) at the start of the step, unless the pair is known to be further apart.
    #[inline]
    pub fn links_from_start(&mut self, bodies: &Bodies, reach: f64, visit: impl FnMut(Link)) {
        if self.clear <= reach {
            self.clear = self.links(bodies, 0.0, reach, visit);
        }
    }

    /// Visits the links whose pieces may be within `reach` at an instant, and returns a lower bound of the distance.
    #[inline]
    pub fn links(&self, bodies: &Bodies, time: f64, reach: f64, mut visit: impl FnMut(Link)) -> f64 {
        let (a, b) = (self.a as usize, self.b as usize);
        let only = self.only_link(bodies);
        if let Some(link) = only.filter(|link| link.is_round(bodies)) {
            let gap = link.round_point(bodies, time).gap;
            if gap <= reach {
                visit(link);
            }
            return gap;
        }
        let apart = if self.piece == EVERY_PIECE { self.bounding_gap(bodies, time) } else { 0.0 };
        if apart > reach {
            return apart;
        }
        let (at_a, at_b) = (bodies.transform_at(a, time), bodies.transform_at(b, time));
        let pieces_b = if self.piece == EVERY_PIECE { 0..bodies.piece_count(b) } else { self.piece..self.piece + 1 };
        let (mut least, spare_a, spare_b) = (f64::INFINITY, &mut None, &mut None);
        for piece_a in 0..bodies.piece_count(a) {
            let first = bodies.piece_in(a, piece_a, spare_a);
            let (center, radius) = first.bounding_circle();
            let center = at_b.undo(at_a.apply(center));
            for piece_b in pieces_b.clone() {
                let second = bodies.piece_in(b, piece_b, spare_b);
                let mut distance = if only.is_some() { 0.0 } else { rough_distance(second, center) - radius };
                if distance <= reach {
                    distance = clearance(first, &at_a, second, &at_b);
                }
                if distance <= reach {
                    visit(Link { a: self.a, b: self.b, piece_a, piece_b });
                }
                least = least.min(distance);
            }
        }
        least
    }
}
