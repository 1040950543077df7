//! A quick look at two pieces through their oriented boxes (the separating axis test), which spares most pairs the rest.
//!
//! Along a unit axis `n`, boxes whose centres are `d` apart have a gap of `|n · d|` less what each reaches along `n`. If
//! one moves from the other with velocity `v` and acceleration `a`, and turning moves their surfaces at `w` at most, then
//!
//! ```text
//! gap(t) ≥ gap + (n · v − w) t + (n · a) t² / 2
//! ```
//!
//! So a crate that falls down a shaft, however fast, is seen not to touch its walls.

use crate::Vec2;
use crate::math::Transform;
use crate::shape::Piece;

/// How the second piece moves from the first, over a span of time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sweep {
    /// `v × span`
    pub travel: Vec2,
    /// `a × span² / 2`
    pub bend: Vec2,
    /// `w × span`, and any other margin.
    pub margin: f64,
}

impl Sweep {
    /// For pieces that don't move, but count as meeting within a margin.
    #[inline]
    pub fn within(margin: f64) -> Sweep {
        Sweep { margin, ..Sweep::default() }
    }

    /// The widest gap that it could close, in any direction.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.travel.length() + self.bend.taxicab() + self.margin
    }

    /// Whether a gap along a unit axis, from the first piece to the second, is sure to stay open.
    #[inline]
    pub fn leaves_open(&self, axis: Vec2, gap: f64) -> bool {
        let closing = -axis.dot(self.travel) - axis.dot(self.bend).min(0.0);
        gap - closing.max(0.0) > self.margin
    }
}

pub(crate) struct Separation {
    /// At most the distance between the pieces now.
    pub gap: f64,
    /// Whether they are sure to stay apart through the sweep.
    pub stays_apart: bool,
}

#[inline]
pub(crate) fn box_separation(a: &Piece, at_a: &Transform, b: &Piece, at_b: &Transform, sweep: &Sweep) -> Separation {
    let (Some(half_a), Some(half_b)) = (a.half_extents(), b.half_extents()) else {
        return Separation { gap: f64::NEG_INFINITY, stays_apart: false };
    };
    let between = (at_b.position - at_a.position) + (at_b.rotation.apply(b.center()) - at_a.rotation.apply(a.center()));
    let (x_a, x_b) = (Vec2::new(at_a.rotation.cos, at_a.rotation.sin), Vec2::new(at_b.rotation.cos, at_b.rotation.sin));
    let (cos, sin, radii) = (x_a.dot(x_b).abs(), x_a.cross(x_b).abs(), a.hull().radius + b.hull().radius);
    let gaps = |x: Vec2, own: Vec2, other: Vec2| {
        let reach = own + Vec2::new(cos * other.x + sin * other.y, sin * other.x + cos * other.y);
        [(x, x.dot(between).abs() - reach.x), (x.perp(), x.cross(between).abs() - reach.y)]
    };
    let ([first, second], [third, fourth]) = (gaps(x_b, half_b, half_a), gaps(x_a, half_a, half_b));
    let mut separation = Separation { gap: f64::NEG_INFINITY, stays_apart: false };
    for (axis, gap) in [first, second, third, fourth] {
        let (outward, gap) = (if axis.dot(between) < 0.0 { -axis } else { axis }, gap - radii);
        separation.stays_apart |= sweep.leaves_open(outward, gap);
        separation.gap = if gap > separation.gap { gap } else { separation.gap };
    }
    separation
}
