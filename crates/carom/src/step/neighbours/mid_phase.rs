//! The mid phase: from a pair of neighbouring bodies to the contact pairs of their pieces.

use super::pair::{BallPair, EVERY_PIECE, NeighbourPair, ShapePair};
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::collide::{clearance_within, rough_distance};
use crate::joint::Joints;
use crate::step::contacts::{ContactPair, Contacts, relative_speed};

impl From<BallPair> for ContactPair {
    fn from(candidate: BallPair) -> ContactPair {
        ContactPair { a: candidate.a, b: candidate.b, piece_a: 0, piece_b: 0 }
    }
}

impl NeighbourPair {
    #[inline]
    pub fn only_contact_pair(&self, bodies: &Bodies) -> Option<ContactPair> {
        match self {
            NeighbourPair::Balls(candidate) => Some((*candidate).into()),
            NeighbourPair::Shapes(candidate) => candidate.only_contact_pair(bodies),
        }
    }

    /// Whether its only contact pair is in the solver. A pair with a compound may always have more to come.
    #[inline(always)]
    pub fn has_row(&self, bodies: &Bodies, contacts: &Contacts) -> bool {
        self.only_contact_pair(bodies).is_some_and(|pair| contacts.contains(&pair))
    }

    /// Whether a joint keeps the two from colliding.
    #[inline]
    pub fn is_forbidden(&self, bodies: &Bodies, joints: &Joints) -> bool {
        let (NeighbourPair::Balls(BallPair { a, b, .. }) | NeighbourPair::Shapes(ShapePair { a, b, .. })) = *self;
        let (a, b) = (a as usize, b as usize);
        bodies.properties[a].is(Flags::JOINTED)
            && bodies.properties[b].is(Flags::JOINTED)
            && joints.forbids_collision(bodies.id(a), bodies.id(b))
    }
}

impl ShapePair {
    /// The one contact pair of a pair that has no compound to choose pieces from.
    #[inline]
    pub fn only_contact_pair(&self, bodies: &Bodies) -> Option<ContactPair> {
        let whole = |index: u32| !bodies.properties[index as usize].is(Flags::COMPOUND);
        let piece_b = if self.piece == EVERY_PIECE { whole(self.b).then_some(0)? } else { self.piece };
        whole(self.a).then_some(ContactPair { a: self.a, b: self.b, piece_a: 0, piece_b })
    }

    /// The most that the surfaces move against each other from `time` to the end of the step.
    #[inline]
    pub fn relative_travel(&self, bodies: &Bodies, time: f64, dt: f64) -> f64 {
        let (a, b, span) = (&bodies.path[self.a as usize], &bodies.path[self.b as usize], dt - time);
        (relative_speed(bodies, self.a, self.b, time) + 0.5 * span * (b.acceleration - a.acceleration).taxicab()) * span
    }

    /// The gap between the circles that hold the two bodies.
    #[inline]
    pub fn bounding_gap(&self, bodies: &Bodies, time: f64) -> f64 {
        let (a, b) = (self.a as usize, self.b as usize);
        (bodies.path[b].position_at(time) - bodies.path[a].position_at(time)).length()
            - bodies.properties[a].radius
            - bodies.properties[b].radius
    }

    /// [`contact_pairs`](Self::contact_pairs) at the start of the step, unless the pair is known to be further apart.
    #[inline]
    pub fn contact_pairs_from_start(&mut self, bodies: &Bodies, reach: f64, visit: impl FnMut(ContactPair)) {
        if self.clear <= reach {
            self.clear = self.contact_pairs(bodies, 0.0, reach, visit);
        }
    }

    /// Visits the contact pairs whose pieces may be within `reach` at an instant, and returns a lower bound of the distance.
    #[inline]
    pub fn contact_pairs(&self, bodies: &Bodies, time: f64, reach: f64, mut visit: impl FnMut(ContactPair)) -> f64 {
        let (a, b) = (self.a as usize, self.b as usize);
        let only = self.only_contact_pair(bodies);
        if let Some(pair) = only.filter(|pair| pair.is_round(bodies)) {
            let gap = pair.round_point(bodies, time).gap;
            if gap <= reach {
                visit(pair);
            }
            return gap;
        }
        let apart = if self.piece == EVERY_PIECE { self.bounding_gap(bodies, time) } else { 0.0 };
        if apart > reach {
            return apart;
        }
        let (at_a, at_b) = (bodies.transform_at(a, time), bodies.transform_at(b, time));
        if let Some(pair) = only {
            let [spare_a, spare_b] = &mut [None, None];
            let distance = clearance_within(
                bodies.piece(a, 0, spare_a),
                &at_a,
                bodies.piece(b, pair.piece_b, spare_b),
                &at_b,
                reach,
            );
            if distance <= reach {
                visit(pair);
            }
            return distance;
        }
        // A tree is asked a little further, so that what it leaves out is known to stay clear for a while.
        let (search, spare_a, spare_b) = (reach + bodies.properties[a].size, &mut None, &mut None);
        let has_tree = |body: usize| bodies.form(body).is_some_and(|form| form.tree().is_some());
        let mut least = if has_tree(a) || has_tree(b) { search } else { f64::INFINITY };
        let (center_b, radius_b) = match self.piece {
            EVERY_PIECE => (Vec2::ZERO, bodies.properties[b].radius),
            piece => bodies.piece(b, piece, spare_b).bounding_circle(),
        };
        bodies.pieces_near(a, at_a.undo(at_b.apply(center_b)), radius_b + search, |piece_a| {
            let first = bodies.piece(a, piece_a, spare_a);
            let (center, radius) = first.bounding_circle();
            let center = at_b.undo(at_a.apply(center));
            let mut measure = |piece_b: u32| {
                let second = bodies.piece(b, piece_b, spare_b);
                let mut distance = rough_distance(second, center) - radius;
                if distance <= reach {
                    distance = clearance_within(first, &at_a, second, &at_b, reach);
                }
                if distance <= reach {
                    visit(ContactPair { a: self.a, b: self.b, piece_a, piece_b });
                }
                least = least.min(distance);
            };
            match self.piece {
                EVERY_PIECE => bodies.pieces_near(b, center, radius + search, measure),
                piece => measure(piece),
            }
        });
        least
    }
}
