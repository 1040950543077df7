//! Pairs of neighbours, and the lists of them.

use fearless_simd::prelude::*;

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::math::retain_front;
use crate::simd::{Batch, F64s, Mask64s, batches, prefetch};
use crate::threads::Executor;

/// In place of a piece's number: all the pieces of the body.
pub(crate) const EVERY_PIECE: u32 = u32::MAX;

/// Pairs that are fetched ahead. Their bodies are near each other in memory, but in no order that a processor foresees.
pub(super) const PAIRS_AHEAD: usize = 24;

/// Pairs of shapes in one job. Each costs several times what two balls do.
pub(crate) const SHAPE_GRAIN: usize = Executor::GRAIN / 8;

/// Pairs that have passed a test and wait, while the rest of what their bodies hold is fetched.
const WAITING: usize = 4;

/// Two dynamic balls with plain surfaces. `a` is the lower in rank.
#[derive(Clone, Copy)]
pub(crate) struct BallPair {
    pub a: u32,
    pub b: u32,
    /// The sum of their radii.
    pub reach: f64,
}

/// Any other two bodies. `a` is dynamic, and the lower in rank if both are.
#[derive(Clone, Copy)]
pub(crate) struct ShapePair {
    pub a: u32,
    pub b: u32,
    /// One piece of a static `b`, or [`EVERY_PIECE`].
    pub piece: u32,
    /// Those of its contact pairs that have no row are at least this far apart, which spares a closer look while it lasts.
    pub clear: f64,
}

impl ShapePair {
    /// Takes in a lower bound of the distance of one of its contact pairs.
    #[inline(always)]
    pub(super) fn note_gap(&mut self, gap: f64) {
        self.clear = if gap < self.clear { gap } else { self.clear };
    }
}

/// Either kind of pair.
#[derive(Clone, Copy)]
pub(crate) enum NeighbourPair {
    Balls(BallPair),
    Shapes(ShapePair),
}

impl NeighbourPair {
    /// Two bodies in their proper order, or `None` if their types and layers keep them from colliding.
    /// Walls stop everything.
    #[inline(always)]
    pub fn new(bodies: &Bodies, first: u32, second: u32, piece: u32) -> Option<NeighbourPair> {
        let (one, other) = (&bodies.properties[first as usize], &bodies.properties[second as usize]);
        let either = one.flags | other.flags;
        let collide = either.any(Flags::WALL) || one.shares_layers(other) && !either.any(Flags::SENSOR);
        let is_lower = bodies.rank[first as usize] < bodies.rank[second as usize];
        let leads = one.is(Flags::DYNAMIC) & (is_lower | !other.is(Flags::DYNAMIC));
        let (a, b) = std::hint::select_unpredictable(leads, (first, second), (second, first));
        if !(collide && either.any(Flags::DYNAMIC)) {
            None
        } else if one.is_plain_ball() && other.is_plain_ball() {
            Some(NeighbourPair::Balls(BallPair { a, b, reach: one.radius + other.radius }))
        } else {
            Some(NeighbourPair::Shapes(ShapePair { a, b, piece, clear: 0.0 }))
        }
    }
}

#[derive(Default)]
pub(crate) struct Pairs {
    pub balls: Vec<BallPair>,
    pub shapes: Vec<ShapePair>,
    /// A velocity that most bodies share, or zero. Measured from it, their speeds give a tighter bound on how fast they close.
    pub drift: Vec2,
}

impl Pairs {
    #[inline(always)]
    pub fn push(&mut self, pair: NeighbourPair) {
        match pair {
            NeighbourPair::Balls(pair) => self.balls.push(pair),
            NeighbourPair::Shapes(pair) => self.shapes.push(pair),
        }
    }

    pub fn len(&self) -> usize {
        self.balls.len() + self.shapes.len()
    }

    pub fn retain(&mut self, keep: impl Fn(NeighbourPair) -> bool) {
        self.balls.retain(|&pair| keep(NeighbourPair::Balls(pair)));
        self.shapes.retain(|&pair| keep(NeighbourPair::Shapes(pair)));
    }

    #[inline]
    pub(super) fn retain_by_bodies(&mut self, keep: impl Fn(u32, u32) -> bool) {
        let kept = (
            retain_front(&mut self.balls, |it| keep(it.a, it.b)),
            retain_front(&mut self.shapes, |it| keep(it.a, it.b)),
        );
        self.balls.truncate(kept.0);
        self.shapes.truncate(kept.1);
    }

    pub(super) fn clear(&mut self) {
        self.balls.clear();
        self.shapes.clear();
    }
}

/// A [`BallPair`] in each lane.
pub(crate) struct BallPairs<S: Simd> {
    pub a: Batch<S>,
    pub b: Batch<S>,
    pub reach: F64s<S>,
}

/// Visits the pairs that pass a test, with their places, in no particular order.
#[inline(always)]
pub(crate) fn prefilter_balls<S: Simd>(
    simd: S,
    pairs: &[BallPair],
    bodies: &Bodies,
    test: impl Fn(BallPairs<S>) -> Mask64s<S>,
    visit: &mut dyn FnMut(usize, BallPair),
) {
    let (mut waiting, mut count) = ([0; WAITING], 0);
    batches(
        simd,
        pairs.len(),
        #[inline(always)]
        |batch| {
            if bodies.outgrow_cache() {
                batch.each(|_, place| {
                    let ahead = &pairs[(place + PAIRS_AHEAD).min(pairs.len() - 1)];
                    [ahead.a, ahead.b].into_iter().for_each(|body| prefetch(&bodies.path, body as usize));
                });
            }
            let (a, b) = (batch.map(|place| pairs[place].a as usize), batch.map(|place| pairs[place].b as usize));
            let passed = test(BallPairs { a, b, reach: batch.numbers(|place| pairs[place].reach) });
            batch.each_where(passed, |place| {
                [pairs[place].a, pairs[place].b].into_iter().for_each(|body| bodies.prefetch(body as usize));
                let due = std::mem::replace(&mut waiting[count % WAITING], place);
                count += 1;
                if count > WAITING {
                    visit(due, pairs[due]);
                }
            });
        },
    );
    waiting.iter().take(count).for_each(|&place| visit(place, pairs[place]));
}
