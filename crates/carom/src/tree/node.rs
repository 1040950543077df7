//! One node of the tree: up to eight boxes, laid out to be tested all at once.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::math::{Aabb, Vec2};
use crate::tolerance::F32_ROUNDING;

pub(super) const WIDTH: usize = 8;

/// In place of a node.
pub(super) const NOWHERE: u32 = u32::MAX;

/// A box about the tree's origin as `[min x, min y, −max x, −max y]`, so that a union is the least of each.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounds([f32; 4]);

impl Bounds {
    pub const EMPTY: Bounds = Bounds([f32::INFINITY; 4]);

    /// Widened by what `f32` rounds away.
    #[inline]
    pub fn new(aabb: &Aabb, origin: Vec2) -> Bounds {
        let (min, max) = (aabb.min - origin, origin - aabb.max);
        Bounds([min.x, min.y, max.x, max.y].map(|side| (side - F32_ROUNDING * side.abs()) as f32))
    }

    /// About the tree's origin.
    #[inline]
    pub fn aabb(self) -> Aabb {
        let [left, bottom, right, top] = self.0.map(f64::from);
        Aabb { min: Vec2::new(left, bottom), max: Vec2::new(-right, -top) }
    }

    #[inline]
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds(std::array::from_fn(|side| if other.0[side] < self.0[side] { other.0[side] } else { self.0[side] }))
    }

    /// Half the perimeter, to which the chance that a random line meets it is proportional.
    #[inline]
    pub fn extent(self) -> f32 {
        -((self.0[0] + self.0[2]) + (self.0[1] + self.0[3]))
    }

    /// Twice the centre's x or y.
    #[inline]
    pub fn middle(self, axis: usize) -> f32 {
        self.0[axis] - self.0[axis + 2]
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// By side, then by place. Spare places are empty, and meet nothing.
    sides: [[f32; WIDTH]; 4],
    /// Items if it is a leaf, and otherwise nodes.
    pub children: [u32; WIDTH],
    pub parent: u32,
    pub len: usize,
    pub is_leaf: bool,
}

impl Node {
    pub fn new(parent: u32, is_leaf: bool) -> Node {
        Node { sides: [[f32::INFINITY; WIDTH]; 4], children: [NOWHERE; WIDTH], parent, len: 0, is_leaf }
    }

    #[inline]
    pub fn get(&self, place: usize) -> Bounds {
        Bounds(std::array::from_fn(|side| self.sides[side][place]))
    }

    #[inline]
    pub fn set(&mut self, place: usize, bounds: Bounds) {
        self.sides.iter_mut().zip(bounds.0).for_each(|(side, value)| side[place] = value);
    }

    pub fn push(&mut self, child: u32, bounds: Bounds) {
        self.children[self.len] = child;
        self.set(self.len, bounds);
        self.len += 1;
    }

    pub fn remove(&mut self, child: u32) {
        let place = self.place_of(child);
        self.len -= 1;
        self.set(place, self.get(self.len));
        self.set(self.len, Bounds::EMPTY);
        self.children[place] = self.children[self.len];
        self.children[self.len] = NOWHERE;
    }

    #[inline]
    pub fn place_of(&self, child: u32) -> usize {
        (0..WIDTH).map(|place| place * usize::from(self.children[place] == child)).sum()
    }

    /// The box of all that it holds.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let [a, b, c, d] = self.sides.each_ref().map(|side| {
            Bounds([side[0], side[1], side[2], side[3]]).union(Bounds([side[4], side[5], side[6], side[7]])).0
        });
        let across = |place: usize| Bounds([a[place], b[place], c[place], d[place]]);
        across(0).union(across(1)).union(across(2).union(across(3)))
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S) -> [f32x8<S>; 4] {
        let [left, bottom, right, top] = &self.sides;
        let lanes = f32x8::from_slice;
        [lanes(simd, left), lanes(simd, bottom), lanes(simd, right), lanes(simd, top)]
    }

    /// A bit for each box that overlaps `region`.
    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, Bounds(region): &Bounds) -> u64 {
        let [left, bottom, right, top] = self.lanes(simd);
        (left.simd_le(-region[2]) & bottom.simd_le(-region[3]) & right.simd_le(-region[0]) & top.simd_le(-region[1]))
            .to_bitmask()
    }

    /// A bit for each box that a line meets within the fraction `limit`, and the fractions at which it enters them.
    #[inline(always)]
    pub fn crossing<S: Simd>(&self, simd: S, line: &Line, limit: f32) -> (u64, [f32; WIDTH]) {
        let ([left, bottom, right, top], Bounds(start), [x, y]) = (self.lanes(simd), line.start, line.inverse);
        let (to_left, to_right) = ((left + start[2]) * x, (right + start[0]) * -x);
        let (to_bottom, to_top) = ((bottom + start[3]) * y, (top + start[1]) * -y);
        let enter = to_left.min(to_right).max(to_bottom.min(to_top)).max(f32x8::splat(simd, 0.0)).abs();
        let leave = to_left.max(to_right).min(to_bottom.max(to_top)) * (1.0 + F32_ROUNDING as f32);
        ((enter.simd_le(leave) & enter.simd_le(limit)).to_bitmask() & !(u64::MAX << self.len), enter.to_array())
    }

    /// The place under which a new box adds least to the cost of a search. A search that enters a child tests all that it
    /// holds, so growth counts that many times, and the child's size once, for the one more test.
    #[inline(always)]
    pub fn best_place_for<S: Simd>(&self, simd: S, Bounds(new): Bounds) -> usize {
        let [left, bottom, right, top] = self.lanes(simd);
        let before = -((left + right) + (bottom + top));
        let after = -((left.min(new[0]) + right.min(new[2])) + (bottom.min(new[1]) + top.min(new[3])));
        // A spare place costs infinitely much. Costs are never negative, so they are in the order of their bits, of which the
        // lowest can carry the place.
        let costs = ((after - before) * WIDTH as f32 + after).to_array();
        let least = (0..WIDTH)
            .fold(u32::MAX, |least, place| least.min(costs[place].to_bits() & !(WIDTH as u32 - 1) | place as u32));
        (least as usize % WIDTH).min(self.len - 1)
    }
}

/// The places whose bits are set.
#[inline(always)]
pub(super) fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDTH)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// A small box that moves along a line, ready to be tested against many.
pub(super) struct Line {
    start: Bounds,
    /// One over each part of the translation.
    inverse: [f32; 2],
}

impl Line {
    /// Bounds on its thickness and on the inverse. With them a line along a box's side never multiplies zero by infinity.
    const THINNEST: f64 = 1e-20;
    const STEEPEST: f64 = 1e30;

    /// `origin` is about the tree's.
    #[inline]
    pub fn new(origin: Vec2, translation: Vec2, radius: f64) -> Line {
        let invert = |length: f64| (1.0 / length).clamp(-Line::STEEPEST, Line::STEEPEST) as f32;
        let start = Bounds::new(&Aabb::around(origin, radius + Line::THINNEST), Vec2::ZERO);
        Line { start, inverse: [invert(translation.x), invert(translation.y)] }
    }
}
