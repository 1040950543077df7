//! Giving a pair its row in the solver.

use super::{prepare_balls, prepare_shapes};
use crate::body::Bodies;
use crate::step::contacts::{ContactPair, ContactPoints, Contacts, Impulses, RowKind};
use crate::threads::Place;

/// Contacts whose bodies are fetched ahead.
pub(super) const CONTACTS_AHEAD: usize = 4;

/// Builds a contact's row from its points: a new row, or over the one at `place`.
pub(super) fn write_row(
    contacts: &mut Contacts,
    bodies: &Bodies,
    pair: &ContactPair,
    points: &ContactPoints,
    impulses: &Impulses,
    place: Option<Place>,
) {
    let Some(point) = points.iter().next() else { return };
    match RowKind::of(bodies, pair) {
        RowKind::Balls => contacts.put_balls(bodies, pair, prepare_balls::build(bodies, pair, point, impulses), place),
        RowKind::Shapes => {
            contacts.put_shapes(bodies, pair, prepare_shapes::build(bodies, pair, points, impulses), place)
        }
    }
}
