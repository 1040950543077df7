//! Giving a pair its row in the solver.

use super::heaps::is_speculative;
use super::rule::{is_a_landing, lasting_points};
use super::speculative::speculative_points;
use super::{prepare_balls, prepare_shapes};
use crate::Vec2;
use crate::body::Bodies;
use crate::step::contacts::{ContactPair, ContactPoints, Contacts, Fields, Home, Impulses, RowKind, relative_speed};

/// Contacts whose bodies are fetched ahead.
pub(super) const CONTACTS_AHEAD: usize = 4;

/// The pair's points if it belongs in the solver for this step. `impulses` is given for a pair that is there already.
#[inline]
pub(super) fn points_for_row(
    bodies: &Bodies,
    pair: &ContactPair,
    impulses: Option<&Impulses>,
    dt: f64,
) -> Option<ContactPoints> {
    if is_speculative(bodies, pair, dt) {
        speculative_points(bodies, pair, impulses.is_some(), dt)
    } else {
        lasting_points(bodies, pair, impulses, dt)
    }
}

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
    let kept = match home {
        Some(Home::Balls(place)) => {
            contacts.balls.set_fields(place, &balls());
            home
        }
        Some(Home::Shapes(place)) => {
            contacts.shapes.set_fields(place, &shapes());
            home
        }
        _ => None,
    };
    let home = kept.unwrap_or_else(|| match RowKind::of(bodies, pair) {
        RowKind::Balls => contacts.begin(bodies, pair, Fields::Balls(&balls()), 0),
        RowKind::Shapes => contacts.begin(bodies, pair, Fields::Shapes(&shapes()), 0),
    });
    let may_land = || is_a_landing(bodies, pair, relative_speed(bodies, pair.a, pair.b, 0.0), Vec2::ZERO, dt);
    if bodies.has_heaps && may_land() && is_speculative(bodies, pair, dt) {
        contacts.expect_landing(home);
    }
}
