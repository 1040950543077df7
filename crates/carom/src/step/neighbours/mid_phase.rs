//! The mid phase: from a pair of neighbouring bodies to the contact pairs of their pieces.

use super::pair::{BallPair, EVERY_PIECE, NeighbourPair, ShapePair};
use crate::Vec2;
use crate::body::{Bodies, Flags, Properties};
use crate::collide::{Sweep, rough_distance};
use crate::joint::Joints;
use crate::step::contacts::{ContactPair, Contacts};
use crate::tolerance::REACH_PADDING;

impl From<BallPair> for ContactPair {
    fn from(candidate: BallPair) -> ContactPair {
        ContactPair { a: candidate.a, b: candidate.b, piece_a: 0, piece_b: 0 }
    }
}

impl From<ContactPair> for ShapePair {
    fn from(pair: ContactPair) -> ShapePair {
        ShapePair { a: pair.a, b: pair.b, piece: pair.piece_b, clear: 0.0 }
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

    /// Whether a joint, a group or a rule keeps the two from colliding.
    #[inline(always)]
    pub fn is_forbidden(&self, bodies: &Bodies, joints: &Joints) -> bool {
        let (NeighbourPair::Balls(BallPair { a, b, .. }) | NeighbourPair::Shapes(ShapePair { a, b, .. })) = *self;
        let other = &bodies.properties[b as usize];
        other.is(Flags::JOINTED) && joints.forbids_collision(bodies.properties[a as usize].slot, other.slot)
            || other.is(Flags::HAS_RULES) && bodies.passes(a as usize, b as usize)
    }
}

impl ShapePair {
    /// The one contact pair of a pair that has no compound to choose pieces from.
    #[inline(always)]
    pub fn only_contact_pair(&self, bodies: &Bodies) -> Option<ContactPair> {
        let whole = |index: u32| !bodies.properties[index as usize].is(Flags::COMPOUND);
        let piece_b = if self.piece == EVERY_PIECE { whole(self.b).then_some(0)? } else { self.piece };
        whole(self.a).then_some(ContactPair { a: self.a, b: self.b, piece_a: 0, piece_b })
    }

    /// How `b` moves from `a` from `time` to the end of the step. `swing` gives how far a body's turning counts as moving its
    /// surface, from the radians that it turns.
    #[inline(always)]
    pub fn sweep(&self, bodies: &Bodies, time: f64, dt: f64, swing: impl Fn(&Properties, f64) -> f64) -> Sweep {
        let ((a, b), span) = ((self.a as usize, self.b as usize), dt - time);
        let (path_a, path_b) = (&bodies.path[a], &bodies.path[b]);
        let turning = swing(&bodies.properties[a], path_a.spin.abs() * span)
            + swing(&bodies.properties[b], path_b.spin.abs() * span);
        let (velocity, acceleration) = (path_b.velocity - path_a.velocity, path_b.acceleration - path_a.acceleration);
        Sweep {
            travel: (if time == 0.0 { velocity } else { velocity + acceleration * time }) * span,
            bend: acceleration * (0.5 * span * span),
            margin: turning + REACH_PADDING * bodies.properties[a].size,
        }
    }

    /// The gap between the circles that hold the two bodies.
    #[inline(always)]
    fn bounding_gap(&self, bodies: &Bodies, time: f64) -> f64 {
        let ((a, b), place) = ((self.a as usize, self.b as usize), |body: usize| bodies.path[body].position);
        let between = if time == 0.0 {
            place(b) - place(a)
        } else {
            bodies.path[b].position_at(time) - bodies.path[a].position_at(time)
        };
        between.length() - bodies.properties[a].radius - bodies.properties[b].radius
    }

    /// Visits the contact pairs whose circles are within `reach` at an instant, and returns a lower bound of the distance
    /// between the rest.
    #[inline(always)]
    pub fn contact_pairs(&self, bodies: &Bodies, time: f64, reach: f64, mut visit: impl FnMut(ContactPair)) -> f64 {
        let apart = if self.piece == EVERY_PIECE { self.bounding_gap(bodies, time) } else { 0.0 };
        if apart > reach {
            return apart;
        }
        let Some(pair) = self.only_contact_pair(bodies) else {
            return self.of_compounds(bodies, time, reach, &mut visit);
        };
        if pair.collides(bodies) {
            visit(pair);
        }
        f64::INFINITY
    }

    fn of_compounds(&self, bodies: &Bodies, time: f64, reach: f64, visit: &mut dyn FnMut(ContactPair)) -> f64 {
        let ((a, b), (spare_a, spare_b)) = ((self.a as usize, self.b as usize), (&mut None, &mut None));
        let (at_a, at_b) = (bodies.transform_at(a, time), bodies.transform_at(b, time));
        // A tree is asked a little further, so that what it leaves out is known to stay clear for a while.
        let search = reach + bodies.properties[a].size;
        let has_tree = |body: usize| bodies.form(body).is_some_and(|form| form.tree().is_some());
        let mut least = if has_tree(a) || has_tree(b) { search } else { f64::INFINITY };
        let (center_b, radius_b) = match self.piece {
            EVERY_PIECE => (Vec2::ZERO, bodies.properties[b].radius),
            piece => bodies.piece(b, piece, spare_b).bounding_circle(),
        };
        bodies.pieces_near(a, at_a.undo(at_b.apply(center_b)), radius_b + search, |piece_a| {
            let (center, radius) = bodies.piece(a, piece_a, spare_a).bounding_circle();
            let center = at_b.undo(at_a.apply(center));
            let mut try_piece = |piece_b: u32| {
                let pair = ContactPair { a: self.a, b: self.b, piece_a, piece_b };
                if pair.collides(bodies) {
                    let rough = rough_distance(bodies.piece(b, piece_b, spare_b), center) - radius;
                    if rough <= reach { visit(pair) } else { least = least.min(rough) }
                }
            };
            match self.piece {
                EVERY_PIECE => bodies.pieces_near(b, center, radius + search, try_piece),
                piece => try_piece(piece),
            }
        });
        least
    }
}
