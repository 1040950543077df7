//! The contact pair: one piece of each of two bodies.

use crate::Vec2;
use crate::body::{Bodies, Flags, Neighbour, Solidity};
use crate::collide::ContactPoint;
use crate::math::then;
use crate::shape::Piece;
use crate::tolerance::SLIVER;

/// `a` is dynamic, and the lower in rank if both are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ContactPair {
    pub a: u32,
    pub b: u32,
    pub piece_a: u32,
    pub piece_b: u32,
}

#[inline(always)]
fn size(bodies: &Bodies, body: usize, piece: u32) -> f64 {
    match &bodies.properties[body] {
        properties if properties.is_static() => f64::INFINITY,
        properties if properties.is(Flags::COMPOUND) => bodies.piece_size(body, piece).max(SLIVER * properties.size),
        properties => properties.size,
    }
}

impl ContactPair {
    #[inline]
    pub fn bodies(&self) -> (usize, usize) {
        (self.a as usize, self.b as usize)
    }

    /// What pairs are put in order by, wherever their order could reach a result.
    #[inline]
    pub fn key(&self, bodies: &Bodies) -> u128 {
        let rank = |body: u32| u64::from(bodies.rank[body as usize]);
        then(rank(self.a) << 32 | rank(self.b), u64::from(self.piece_a) << 32 | u64::from(self.piece_b))
    }

    /// The two pieces, with the seams of `b` to whatever else would stop `a`.
    #[inline]
    pub fn pieces<'a>(&self, bodies: &'a Bodies, [spare_a, spare_b]: [&'a mut Option<Piece>; 2]) -> [&'a Piece; 2] {
        [bodies.piece(self.a as usize, self.piece_a, spare_a), self.welded_b(bodies, spare_b)]
    }

    #[inline]
    pub fn welded_b<'a>(&self, bodies: &'a Bodies, spare: &'a mut Option<Piece>) -> &'a Piece {
        let own = &bodies.properties[self.a as usize];
        let solidity = |other: &Neighbour| {
            if own.layers & other.mask != 0 && other.layers & own.mask != 0 {
                other.solidity()
            } else {
                Solidity::Nothing
            }
        };
        bodies.welded_piece(self.b as usize, self.piece_b, solidity, spare)
    }

    /// The same for either order of the bodies.
    #[inline]
    pub fn sorted(self) -> ContactPair {
        if self.a < self.b {
            self
        } else {
            ContactPair { a: self.b, b: self.a, piece_a: self.piece_b, piece_b: self.piece_a }
        }
    }

    /// The scale of the pair's tolerances. What is static has no say, and a sliver of a compound only a little.
    #[inline]
    pub fn size(&self, bodies: &Bodies) -> f64 {
        size(bodies, self.a as usize, self.piece_a).min(size(bodies, self.b as usize, self.piece_b))
    }

    /// Whether this is a ball against a ball or a wall, which has one contact point and closed formulas.
    #[inline]
    pub fn is_round(&self, bodies: &Bodies) -> bool {
        bodies.properties[self.a as usize].is(Flags::BALL)
            && bodies.properties[self.b as usize].is(Flags::BALL | Flags::WALL)
    }

    /// Walls stop even a one-way body.
    #[inline]
    pub fn may_be_one_way(&self, bodies: &Bodies) -> bool {
        let (a, b) = (&bodies.properties[self.a as usize], &bodies.properties[self.b as usize]);
        (a.is(Flags::SPECIAL_SURFACE) || b.is(Flags::SPECIAL_SURFACE)) && !b.is(Flags::WALL)
    }

    /// From each centre of mass to a contact point. A ball's arm is its radius, so a push never turns it.
    #[inline(always)]
    pub fn arms(&self, bodies: &Bodies, point: &ContactPoint, time: f64) -> (Vec2, Vec2) {
        let arm = |index: u32, outward: Vec2| match &bodies.properties[index as usize] {
            properties if properties.is(Flags::BALL | Flags::WALL) => outward * properties.radius,
            _ => point.position - bodies.path[index as usize].position_at(time),
        };
        (arm(self.a, point.normal), arm(self.b, -point.normal))
    }

    /// The most torque that resists rolling, for each unit of normal force.
    #[inline]
    pub fn rolling_arm(&self, bodies: &Bodies) -> f64 {
        let ((a, b), [first, second]) = (self.bodies(), [self.a, self.b].map(|body| &bodies.properties[body as usize]));
        if !first.is(Flags::SPECIAL_SURFACE) && !second.is(Flags::SPECIAL_SURFACE) {
            return 0.0;
        }
        let radius = if second.is(Flags::DYNAMIC) { first.radius.min(second.radius) } else { first.radius };
        bodies.details(a).rolling_resistance.max(bodies.details(b).rolling_resistance) * radius
    }

    /// The speed along `normal.perp()` at which conveyors make `b`'s surface run past `a`'s.
    pub fn belt_speed(&self, bodies: &Bodies) -> f64 {
        let speed = |index: usize| {
            if bodies.properties[index].is(Flags::SPECIAL_SURFACE) { bodies.details(index).surface_speed } else { 0.0 }
        };
        -(speed(self.a as usize) + speed(self.b as usize))
    }
}

/// The fastest that two bodies' surfaces move against each other at an instant.
#[inline(always)]
pub(crate) fn relative_speed(bodies: &Bodies, a: u32, b: u32, time: f64) -> f64 {
    let turning = |index: u32| bodies.path[index as usize].spin.abs() * bodies.properties[index as usize].lever();
    (bodies.path[b as usize].velocity_at(time) - bodies.path[a as usize].velocity_at(time)).length()
        + turning(a)
        + turning(b)
}
