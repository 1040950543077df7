//! Every impulse that the impacts of a step give, for a world that measures them.
//!
//! A braced body passes a dead hit straight on to what stopped it, and never moves. Its blows still add up to its change of
//! momentum, since the hit is entered for that contact too.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::step::contacts::{Blow, Carried, ContactPair};

/// The contact at which something fixed, or something braced, stopped a body.
#[derive(Clone, Copy)]
struct Brace {
    pair: ContactPair,
    point: Vec2,
    normal: Vec2,
    /// The place of the brace that the other body had then, unless that is fixed.
    next: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Blows {
    /// In time order.
    pub list: Vec<Blow>,
    braces: Vec<Brace>,
    /// By index: the place of the body's latest brace. It is written before the body counts as braced, so it needs no clearing.
    latest: Vec<u32>,
}

impl Blows {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.braces.clear();
    }

    /// `unmoved` says which of the two bodies the impulse was not applied to.
    pub(super) fn add_braced(&mut self, bodies: &Bodies, blow: Blow, normal: Vec2, unmoved: [bool; 2]) {
        let Blow { pair, point, carried } = blow;
        self.list.extend((carried.impulse != Vec2::ZERO).then_some(blow));
        let (free, mut body, impulse) = match unmoved {
            [true, false] => (pair.b, pair.a, -carried.impulse),
            [false, true] => (pair.a, pair.b, carried.impulse),
            _ => return,
        };
        self.latest.resize(bodies.len(), 0);
        let mut next = bodies.properties[body as usize].is(Flags::DYNAMIC).then(|| self.latest[body as usize]);
        self.latest[free as usize] = self.braces.len() as u32;
        self.braces.push(Brace { pair, point, normal, next });
        while let Some(place) = next.filter(|_| impulse != Vec2::ZERO) {
            let brace @ Brace { pair, point, normal, .. } = self.braces[place as usize];
            let impulse = if pair.a == body { impulse } else { -impulse };
            self.list.push(Blow { pair, point, carried: Carried { push: normal * normal.dot(impulse), impulse } });
            (body, next) = (body ^ pair.a ^ pair.b, brace.next);
        }
    }
}
