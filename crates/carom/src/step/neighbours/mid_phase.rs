//! The mid phase: from a pair of neighbouring bodies to the contact pairs of their pieces.

use super::pair::{BallPair, EVERY_PIECE, NeighbourPair, ShapePair};
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::collide::{Sweep, box_separation, clearance_within, rough_distance, stays_past_hidden_corner};
use crate::joint::Joints;
use crate::math::Transform;
use crate::shape::Piece;
use crate::step::contacts::{ContactPair, Contacts};
use crate::tolerance::REACH_PADDING;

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

    /// Whether a joint, a group or a rule keeps the two from colliding.
    #[inline(always)]
    pub fn is_forbidden(&self, bodies: &Bodies, joints: &Joints) -> bool {
        let (NeighbourPair::Balls(BallPair { a, b, .. }) | NeighbourPair::Shapes(ShapePair { a, b, .. })) = *self;
        bodies.properties[b as usize].is(Flags::JOINTED | Flags::HAS_RULES)
            && are_kept_apart(bodies, joints, a as usize, b as usize)
    }
}

#[inline(never)]
fn are_kept_apart(bodies: &Bodies, joints: &Joints, a: usize, b: usize) -> bool {
    bodies.properties[b].is(Flags::HAS_RULES) && bodies.passes(a, b)
        || bodies.properties[a].is(Flags::JOINTED) && joints.forbids_collision(bodies.id(a), bodies.id(b))
}

impl ShapePair {
    /// The one contact pair of a pair that has no compound to choose pieces from.
    #[inline]
    pub fn only_contact_pair(&self, bodies: &Bodies) -> Option<ContactPair> {
        let whole = |index: u32| !bodies.properties[index as usize].is(Flags::COMPOUND);
        let piece_b = if self.piece == EVERY_PIECE { whole(self.b).then_some(0)? } else { self.piece };
        whole(self.a).then_some(ContactPair { a: self.a, b: self.b, piece_a: 0, piece_b })
    }

    /// How `b` moves from `a` from `time` to the end of the step.
    #[inline]
    pub fn sweep(&self, bodies: &Bodies, time: f64, dt: f64) -> Sweep {
        let ((a, b), span) = ((self.a as usize, self.b as usize), dt - time);
        let (path_a, path_b) = (&bodies.path[a], &bodies.path[b]);
        let turning =
            path_a.spin.abs() * bodies.properties[a].lever() + path_b.spin.abs() * bodies.properties[b].lever();
        Sweep {
            travel: (path_b.velocity_at(time) - path_a.velocity_at(time)) * span,
            bend: (path_b.acceleration - path_a.acceleration) * (0.5 * span * span),
            margin: turning * span + REACH_PADDING * bodies.properties[a].size,
        }
    }

    /// The gap between the circles that hold the two bodies.
    #[inline]
    fn bounding_gap(&self, bodies: &Bodies, time: f64) -> f64 {
        let (a, b) = (self.a as usize, self.b as usize);
        (bodies.path[b].position_at(time) - bodies.path[a].position_at(time)).length()
            - bodies.properties[a].radius
            - bodies.properties[b].radius
    }

    /// [`contact_pairs`](Self::contact_pairs) at the start of the step, unless the pair is known to be further apart.
    #[inline]
    pub fn contact_pairs_from_start(&mut self, bodies: &Bodies, sweep: &Sweep, visit: impl FnMut(ContactPair)) {
        if self.clear <= sweep.reach() {
            self.clear = self.contact_pairs(bodies, 0.0, sweep, true, visit);
        }
    }

    /// Visits the contact pairs whose pieces may meet in a sweep from an instant, and returns a lower bound of the distance.
    /// That is closer if it `is_kept`.
    #[inline]
    pub fn contact_pairs(
        &self,
        bodies: &Bodies,
        time: f64,
        sweep: &Sweep,
        is_kept: bool,
        mut visit: impl FnMut(ContactPair),
    ) -> f64 {
        let (a, b, reach) = (self.a as usize, self.b as usize, sweep.reach());
        let only = self.only_contact_pair(bodies);
        if only.is_some_and(|pair| !pair.collides(bodies)) {
            return f64::INFINITY;
        }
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
        // A ball has no box to test, so unless the distance is wanted the pieces aren't worth placing.
        let has_ball = || (bodies.properties[a].flags | bodies.properties[b].flags).any(Flags::BALL);
        if let Some(pair) = only.filter(|_| !is_kept && has_ball()) {
            visit(pair);
            return f64::NEG_INFINITY;
        }
        let (at_a, at_b) = (bodies.transform_at(a, time), bodies.transform_at(b, time));
        let mut measure = |first: &Piece, second: &Piece, piece_a: u32, piece_b: u32| {
            let boxes = box_separation(first, &at_a, second, &at_b, sweep);
            if boxes.stays_apart {
                return boxes.gap;
            }
            // One contact pair is searched as quickly as it is measured.
            let is_loose = !(first.fills_its_box() && second.fills_its_box());
            let is_worth_it = is_loose && (is_kept || only.is_none());
            let gap = if is_worth_it { clearance_within(first, &at_a, second, &at_b, reach) } else { boxes.gap };
            let pair = ContactPair { a: self.a, b: self.b, piece_a, piece_b };
            if gap <= reach && !rolls_past_a_seam(bodies, &pair, at_a.position, &at_b, sweep) {
                visit(pair);
            }
            gap
        };
        let (spare_a, spare_b) = (&mut None, &mut None);
        if let Some(ContactPair { piece_b, .. }) = only {
            return measure(bodies.piece(a, 0, spare_a), bodies.piece(b, piece_b, spare_b), 0, piece_b);
        }
        // A tree is asked a little further, so that what it leaves out is known to stay clear for a while.
        let search = reach + bodies.properties[a].size;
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
            let mut try_piece = |piece_b: u32| {
                if !(ContactPair { a: self.a, b: self.b, piece_a, piece_b }).collides(bodies) {
                    return;
                }
                let second = bodies.piece(b, piece_b, spare_b);
                let rough = rough_distance(second, center) - radius;
                least = least.min(if rough <= reach { measure(first, second, piece_a, piece_b) } else { rough });
            };
            match self.piece {
                EVERY_PIECE => bodies.pieces_near(b, center, radius + search, try_piece),
                piece => try_piece(piece),
            }
        });
        least
    }
}

/// A ball on a tiled floor all but touches the corners of the tiles around it, for many steps, and can't hit them.
#[inline]
fn rolls_past_a_seam(bodies: &Bodies, pair: &ContactPair, center: Vec2, at_b: &Transform, sweep: &Sweep) -> bool {
    let (a, b) = (&bodies.properties[pair.a as usize], &bodies.properties[pair.b as usize]);
    a.is(Flags::BALL) && b.is_static() && {
        let [travel, bend] = [sweep.travel, sweep.bend].map(|motion| at_b.rotation.undo(-motion));
        let sweep = Sweep { travel, bend, ..*sweep };
        stays_past_hidden_corner(pair.welded_b(bodies, &mut None), at_b.undo(center), a.radius, &sweep)
    }
}
