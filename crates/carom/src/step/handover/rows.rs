//! Giving a pair its row in the solver.

use super::{prepare_balls, prepare_shapes};
use crate::body::Bodies;
use crate::step::contacts::{ContactPair, ContactPoints, Contacts, Fields, Home, Impulses, RowKind};

/// Contacts whose bodies are fetched ahead.
pub(super) const CONTACTS_AHEAD: usize = 4;

/// Builds a contact's row from its points: for a new contact, or over the row at `home`.
pub(super) fn write_row(
    contacts: &mut Contacts,
    bodies: &Bodies,
    pair: &ContactPair,
    points: &ContactPoints,
    impulses: &Impulses,
    home: Option<Home>,
    dt: f64,
) {
    let Some(point) = points.iter().next() else { return };
    let balls = || prepare_balls::build(bodies, pair, point, impulses);
    let shapes = || prepare_shapes::build(bodies, pair, points, impulses, dt);
    match (home, RowKind::of(bodies, pair)) {
        (Some(Home::Balls(place)), _) => contacts.balls.set_fields(place, &balls()),
        (Some(Home::Shapes(place)), _) => contacts.shapes.set_fields(place, &shapes()),
        (_, RowKind::Balls) => contacts.begin(bodies, pair, Fields::Balls(&balls()), 0),
        (_, RowKind::Shapes) => contacts.begin(bodies, pair, Fields::Shapes(&shapes()), 0),
    }
}
