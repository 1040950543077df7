//! Every impulse that the impacts of a step give, for a world that measures them.
//!
//! A braced body passes a dead hit straight on to what stopped it, and never moves. Its blows still add up to its change of
//! momentum, since the hit is entered for that contact too.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::step::contacts::{Blow, Carried, ContactPair};

/// A row of bodies that brace each other is followed this far. Their braces are of different instants, and could go round.
const MOST_BRACES: usize = 64;

/// The contact at which something fixed, or something braced, last stopped a body.
#[derive(Clone, Copy, Default)]
struct Brace {
    pair: ContactPair,
    point: Vec2,
    normal: Vec2,
}

#[derive(Default)]
pub(crate) struct Blows {
    /// In time order.
    pub list: Vec<Blow>,
    /// By index. It is written before the body counts as braced, so it needs no clearing.
    braces: Vec<Brace>,
}

impl Blows {
    /// `unmoved` says which of the two bodies the impulse was not applied to.
    pub(super) fn add_braced(&mut self, bodies: &Bodies, blow: Blow, normal: Vec2, unmoved: [bool; 2]) {
        let Blow { pair, point, carried } = blow;
        self.list.extend((carried.impulse != Vec2::ZERO).then_some(blow));
        let (free, mut body, impulse) = match unmoved {
            [true, false] => (pair.b, pair.a, -carried.impulse),
            [false, true] => (pair.a, pair.b, carried.impulse),
            _ => return,
        };
        self.braces.resize(bodies.len(), Brace::default());
        self.braces[free as usize] = Brace { pair, point, normal };
        for _ in 0..MOST_BRACES {
            if !bodies.properties[body as usize].is(Flags::DYNAMIC) || impulse == Vec2::ZERO {
                break;
            }
            let Brace { pair, point, normal } = self.braces[body as usize];
            let impulse = if pair.a == body { impulse } else { -impulse };
            self.list.push(Blow { pair, point, carried: Carried { push: normal * normal.dot(impulse), impulse } });
            body ^= pair.a ^ pair.b;
        }
    }
}
