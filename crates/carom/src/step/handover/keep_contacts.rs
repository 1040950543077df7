//! The contacts that there are already: each is kept, or ends and goes back to being a pair of neighbours.

use super::prefilter::Refresh;
use super::rows::{CONTACTS_AHEAD, write_row};
use super::rule::lasting_points;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::step::contacts::{ContactPair, Contacts, RowKind, ball_row, shape_row};
use crate::step::context::Step;
use crate::step::neighbours::{EVERY_PIECE, NeighbourPair, Pairs};
use crate::step::solver_bodies::SolverBodies;
use crate::threads::Place;

#[derive(Default)]
pub(super) struct KeepContacts {
    flagged: Vec<Place>,
}

impl KeepContacts {
    /// Follows the rows along the last step's motion, and judges again those that are in doubt.
    pub fn run(
        &mut self,
        step: &Step,
        bodies: &Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        pairs: &mut Pairs,
        last_motion: &mut SolverBodies,
    ) {
        let (dt, SolverBodies { velocity, shift, .. }) = (step.environment.dt, last_motion);
        let refresh = Refresh { dt: dt as f32 };
        contacts.balls.run_pass(step.executor, &refresh, velocity, shift);
        contacts.balls.flagged(ball_row::FLAG, &mut self.flagged);
        self.judge_flagged(RowKind::Balls, bodies, contacts, joints, pairs, dt);
        if step.changes.surroundings {
            self.flagged.extend(contacts.shapes.places());
        } else {
            contacts.shapes.run_pass(step.executor, &refresh, velocity, shift);
            contacts.shapes.flagged(shape_row::FLAG, &mut self.flagged);
        }
        self.judge_flagged(RowKind::Shapes, bodies, contacts, joints, pairs, dt);
    }

    fn judge_flagged(
        &mut self,
        kind: RowKind,
        bodies: &Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        pairs: &mut Pairs,
        dt: f64,
    ) {
        while let Some(place) = self.flagged.pop() {
            if let Some(&ahead) = self.flagged.iter().nth_back(CONTACTS_AHEAD) {
                contacts.prefetch(bodies, &contacts.pair(kind, ahead));
            }
            let (pair, impulses) = (contacts.pair(kind, place), contacts.impulses(kind, place));
            let neighbours = as_neighbours(bodies, joints, &pair);
            let suits = neighbours.is_some() && RowKind::of(bodies, &pair) == kind;
            if suits && let Some(points) = lasting_points(bodies, &pair, Some(&impulses), dt) {
                write_row(contacts, bodies, &pair, &points, &impulses, Some(place));
            } else {
                contacts.remove(kind, place);
                // A pair with a compound stays among the neighbours all along.
                if let Some(neighbours) = neighbours.filter(|neighbours| neighbours.only_contact_pair(bodies).is_some())
                {
                    pairs.push(neighbours);
                }
            }
        }
    }
}

/// Gives rows to the sleeping contacts of bodies that have woken, where they still hold.
pub(super) fn wake_contacts(bodies: &Bodies, contacts: &mut Contacts, joints: &Joints, pairs: &mut Pairs, dt: f64) {
    let (mut sleeping, rows_before) = (std::mem::take(&mut contacts.sleeping), contacts.len());
    sleeping.retain(|(pair, impulses)| {
        let asleep = [pair.a, pair.b].iter().any(|&body| bodies.properties[body as usize].is(Flags::ASLEEP));
        if !asleep
            && as_neighbours(bodies, joints, pair).is_some()
            && let Some(points) = lasting_points(bodies, pair, Some(impulses), dt)
        {
            write_row(contacts, bodies, pair, &points, impulses, None);
        }
        asleep
    });
    contacts.sleeping = sleeping;
    if contacts.len() > rows_before {
        pairs.retain(|neighbours| !neighbours.has_row(bodies, contacts));
    }
}

/// The neighbours that a contact belongs to, or `None` if an edit has made the contact meaningless.
fn as_neighbours(bodies: &Bodies, joints: &Joints, pair: &ContactPair) -> Option<NeighbourPair> {
    let (a, b) = pair.bodies();
    let piece = if bodies.properties[b].is_static() { pair.piece_b } else { EVERY_PIECE };
    let exists = |body: usize, piece: u32| piece == 0 || piece < bodies.piece_count(body);
    let alive = bodies.properties[a].is(Flags::DYNAMIC) && !bodies.properties[b].is(Flags::REMOVED);
    let neighbours = NeighbourPair::new(&bodies.properties, pair.a, pair.b, piece)?;
    (alive && exists(a, pair.piece_a) && exists(b, pair.piece_b) && !neighbours.is_forbidden(bodies, joints))
        .then_some(neighbours)
}
