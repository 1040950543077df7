//! Cutting an outline into convex parts.
//!
//! Ears (triangles at a corner with no other corner inside) are clipped, shortest cut first, which avoids long
//! slivers. Then each cut is undone, last first, if what it joins is still convex and small enough for one piece
//! (Hertel and Mehlhorn 1983). No point is moved or added.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::outline::{CROSSING, true_corners};
use super::piece::MAX_CORNERS;
use super::polygon::{bounds, corners};
use crate::math::Aabb;
use crate::tolerance::{EAR_TURN, PART_DENT, PART_STRAIGHT};
use crate::tree::Tree;
use crate::{Result, Vec2};

/// `outline` must be tidy, but for the bridges to its holes.
pub(super) fn convex_parts(outline: &[Vec2], tolerance: f64) -> Result<Vec<Vec<Vec2>>> {
    if outline.len() <= MAX_CORNERS && corners(outline).all(|corner| turn(corner) > 0.0) {
        return Ok(vec![outline.to_vec()]);
    }
    let mut loops = Loops::new(outline);
    loops.clip_ears(tolerance)?;
    loops.undo_cuts(tolerance);
    let mut seen = vec![false; loops.sides.len()];
    let mut parts = Vec::new();
    for start in 0..loops.sides.len() {
        if !seen[start] && loops.sides[start].in_use {
            let around = loops.around(start).inspect(|&side| seen[side] = true);
            let points: Vec<Vec2> = around.map(|side| loops.sides[side].start).collect();
            parts.push(true_corners(&points, PART_STRAIGHT * tolerance));
        }
    }
    parts.retain(|part| part.len() >= 3);
    Ok(parts)
}

/// How far a corner stands out from the line between its neighbours, roughly; negative if it is concave.
fn turn([before, point, after]: [Vec2; 3]) -> f64 {
    (point - before).cross(after - point) / ((point - before).length() + (after - point).length())
}

#[derive(Clone, Copy)]
struct Side {
    start: Vec2,
    previous: usize,
    next: usize,
    in_use: bool,
    /// Whether it bounds the part that is still to be cut up.
    uncut: bool,
}

/// Linked loops of sides. The outline's own come first; each cut adds a pair, one for each direction.
struct Loops {
    sides: Vec<Side>,
    outline_count: usize,
}

impl Loops {
    fn new(outline: &[Vec2]) -> Loops {
        let count = outline.len();
        let side = |(index, &start)| Side {
            start,
            previous: (index + count - 1) % count,
            next: (index + 1) % count,
            in_use: true,
            uncut: true,
        };
        Loops { sides: outline.iter().enumerate().map(side).collect(), outline_count: count }
    }

    fn around(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), move |&side| Some(self.sides[side].next).filter(|&next| next != start))
    }

    fn link(&mut self, from: usize, to: usize) {
        self.sides[from].next = to;
        self.sides[to].previous = from;
    }

    /// The corner that arriving along one side and leaving along another would make.
    fn corner(&self, arriving: usize, leaving: usize) -> [Vec2; 3] {
        [arriving, leaving, self.sides[leaving].next].map(|side| self.sides[side].start)
    }

    fn corner_at(&self, side: usize) -> [Vec2; 3] {
        self.corner(self.sides[side].previous, side)
    }

    fn clip_ears(&mut self, tolerance: f64) -> Result<()> {
        // Only a corner that is not convex can be the first to poke into a triangle.
        let concave = (0..self.outline_count).map(|side| self.corner_at(side));
        let concave = concave.filter(|&corner| turn(corner) <= EAR_TURN * tolerance);
        let dents: Vec<Vec2> = concave.map(|corner| corner[1]).collect();
        let tree = Tree::from_iter(dents.iter().map(|&dent| Aabb::around(dent, tolerance)));
        let is_ear = |corner @ [a, b, c]: [Vec2; 3]| {
            let within = |point: Vec2| {
                let behind = |from: Vec2, to: Vec2| (to - from).cross(point - from) >= 0.0;
                let cut = a - c;
                let behind_cut = cut.cross(point - c) >= -EAR_TURN * tolerance * cut.taxicab();
                behind_cut && behind(a, b) && behind(b, c) && !corner.contains(&point)
            };
            turn(corner) > EAR_TURN * tolerance && !tree.any(&bounds(&corner), |dent| within(dents[dent as usize]))
        };
        // Positive floats are ordered as their bits are.
        let entry = |loops: &Loops, side: usize| {
            let [before, _, after] = loops.corner_at(side);
            Reverse(((after - before).length_squared().to_bits(), side))
        };
        let mut queue: BinaryHeap<_> = (0..self.outline_count).map(|side| entry(self, side)).collect();
        for _ in 3..self.outline_count {
            let ear = loop {
                let candidate @ Reverse((_, side)) = queue.pop().ok_or(CROSSING)?;
                if self.sides[side].uncut && candidate == entry(self, side) && is_ear(self.corner_at(side)) {
                    break side;
                }
            };
            let cut = self.clip(ear);
            queue.extend([entry(self, cut), entry(self, self.sides[cut].next)]);
        }
        Ok(())
    }

    /// Cuts off the corner where `leaving` starts, and returns the side that takes its place.
    fn clip(&mut self, leaving: usize) -> usize {
        let arriving = self.sides[leaving].previous;
        let (before, after) = (self.sides[arriving].previous, self.sides[leaving].next);
        let (outer, inner) = (self.sides.len(), self.sides.len() + 1);
        self.sides.extend([self.sides[arriving], self.sides[after]]);
        for (from, to) in [(before, outer), (outer, after), (leaving, inner), (inner, arriving)] {
            self.link(from, to);
        }
        for side in [arriving, leaving, inner] {
            self.sides[side].uncut = false;
        }
        outer
    }

    fn undo_cuts(&mut self, tolerance: f64) {
        for outer in (self.outline_count..self.sides.len()).step_by(2).rev() {
            let inner = outer + 1;
            let joins = [(outer, inner), (inner, outer)].map(|(a, b)| (self.sides[a].previous, self.sides[b].next));
            if self.around(outer).count() + self.around(inner).count() - 2 <= MAX_CORNERS
                && joins.iter().all(|&(from, to)| turn(self.corner(from, to)) >= -PART_DENT * tolerance)
            {
                joins.into_iter().for_each(|(from, to)| self.link(from, to));
                self.sides[outer].in_use = false;
                self.sides[inner].in_use = false;
            }
        }
    }
}
