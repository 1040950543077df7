//! How the surfaces of two bodies combine.

use super::properties::Flags;
use super::store::Bodies;
use crate::tolerance::DEFAULT_FRICTION;

/// The restitution and friction of a pair, and the speed that its bumpers add to a rebound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub restitution: f64,
    pub friction: f64,
    pub bumper: f64,
}

impl Material {
    /// Of a piece of each of two bodies, of which only the second can be a wall.
    #[inline(always)]
    pub fn between(bodies: &Bodies, indices: [usize; 2], pieces: [u32; 2]) -> Material {
        let (a, b) = (&bodies.properties[indices[0]], &bodies.properties[indices[1]]);
        if (a.flags | b.flags).any(Flags::SPECIAL_SURFACE | Flags::HAS_RULES) {
            return Material::special(bodies, indices, pieces);
        }
        Material::mix([a.restitution(), b.restitution()], [a.friction(), b.friction()], b.is(Flags::WALL))
    }

    #[inline(never)]
    fn special(bodies: &Bodies, indices: [usize; 2], pieces: [u32; 2]) -> Material {
        let (a, b) = (bodies.surface(indices[0], pieces[0]), bodies.surface(indices[1], pieces[1]));
        let rule = bodies.pair_rule(indices[0], indices[1]).unwrap_or_default();
        let unless_ruled = |ruled: Option<f64>, own: [Option<f64>; 2]| if ruled.is_some() { [ruled; 2] } else { own };
        let restitutions = unless_ruled(rule.restitution, [a.restitution, b.restitution]);
        let frictions = unless_ruled(rule.friction, [a.friction, b.friction]);
        let is_wall = bodies.properties[indices[1]].is(Flags::WALL);
        Material { bumper: a.bumper + b.bumper, ..Material::mix(restitutions, frictions, is_wall) }
    }

    #[inline(always)]
    fn mix(restitutions: [Option<f64>; 2], frictions: [Option<f64>; 2], is_wall: bool) -> Material {
        let restitution = match restitutions {
            [Some(first), Some(second)] if !is_wall => first.min(second),
            [first, second] => second.or(first).unwrap_or(0.0),
        };
        let friction = match frictions {
            [Some(first), Some(second)] if !is_wall && first != second => (first * second).sqrt(),
            [first, second] => second.or(first).unwrap_or(DEFAULT_FRICTION * (1.0 - restitution)),
        };
        Material { restitution, friction, bumper: 0.0 }
    }

    /// Whether a hit can part the pair.
    #[inline]
    pub fn bounces(&self) -> bool {
        self.restitution + self.bumper > 0.0
    }

    /// A bumper is a surface that comes to meet the body, at this speed, which adds its own to the rebound.
    #[inline]
    pub fn boost(&self) -> f64 {
        self.bumper / (1.0 + self.restitution)
    }
}
