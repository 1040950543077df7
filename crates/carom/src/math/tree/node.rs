//! One node of the tree: up to eight boxes, laid out to be tested all at once.

use crate::math::aabb::Aabb;
use crate::math::vec2::Vec2;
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
        (0..WIDTH).fold(Bounds::EMPTY, |all, place| all.union(self.get(place)))
    }

    /// The places of the boxes that overlap `region`.
    #[inline(always)]
    pub fn overlapping(&self, Bounds(region): Bounds) -> impl Iterator<Item = usize> + use<> {
        let mut found = 0u32;
        for place in 0..WIDTH {
            let within = |side: usize| self.sides[side][place] <= -region[side ^ 2];
            found |= u32::from(within(0) & within(1) & within(2) & within(3)) << place;
        }
        std::iter::from_fn(move || {
            let place = (found != 0).then(|| found.trailing_zeros() as usize % WIDTH)?;
            found &= found - 1;
            Some(place)
        })
    }

    /// The place under which a new box adds least to the cost of a search. A search that enters a child tests all that it
    /// holds, so growth counts that many times, and the child's size once, for the one more test.
    #[inline]
    pub fn best_place_for(&self, bounds: Bounds) -> usize {
        let costs: [f32; WIDTH] = std::array::from_fn(|place| {
            let (before, after) = (self.get(place).extent(), self.get(place).union(bounds).extent());
            (after - before) * WIDTH as f32 + after
        });
        // A spare place costs infinitely much, and extents are never negative, so they are in the order of their bits.
        let least = (0..WIDTH).map(|place| u64::from(costs[place].to_bits()) << 8 | place as u64).min();
        least.map_or(0, |key| key as usize % WIDTH).min(self.len - 1)
    }
}
