//! Finding the items in a region, and along a line. A search may also visit some that miss by a rounding error.

use fearless_simd::prelude::*;

use super::edit::Tree;
use super::node::{Bounds, Line, places};
use crate::math::{Aabb, Vec2};
use crate::simd::dispatch;
use crate::tolerance::{BOX_ROUNDING, F32_ROUNDING};

impl Tree {
    /// Visits every item whose box overlaps `region`.
    #[inline]
    pub fn query(&self, region: &Aabb, mut visit: impl FnMut(u32)) {
        self.any(region, |item| {
            visit(item);
            false
        });
    }

    /// Whether an item whose box overlaps `region` passes `test`. Stops at the first that does.
    #[inline]
    pub fn any(&self, region: &Aabb, mut test: impl FnMut(u32) -> bool) -> bool {
        !self.is_empty() && self.any_in(region, &mut test)
    }

    fn any_in(&self, region: &Aabb, test: &mut dyn FnMut(u32) -> bool) -> bool {
        dispatch!(self.simd, simd => self.any_under(simd, self.root, &Bounds::new(region, self.origin), test))
    }

    fn any_under<S: Simd>(&self, simd: S, mut at: u32, region: &Bounds, test: &mut dyn FnMut(u32) -> bool) -> bool {
        simd.vectorize(
            #[inline(always)]
            || loop {
                let node = &self.nodes[at as usize];
                let mut children = places(node.overlapping(simd, region)).map(|place| node.children[place]);
                if node.is_leaf {
                    return children.any(test);
                }
                // Most searches go down one way only, which then takes no call.
                let Some(first) = children.next() else { return false };
                if children.any(|child| self.any_under(simd, child, region, test)) {
                    return true;
                }
                at = first;
            },
        )
    }

    /// Visits every item, but skips whatever is within a box that fails `enters`.
    pub fn search(&self, enters: &dyn Fn(&Aabb) -> bool, visit: &mut dyn FnMut(u32)) {
        if !self.is_empty() {
            self.search_under(self.root, enters, visit);
        }
    }

    fn search_under(&self, at: u32, enters: &dyn Fn(&Aabb) -> bool, visit: &mut dyn FnMut(u32)) {
        let node = &self.nodes[at as usize];
        for place in (0..node.len).filter(|&place| enters(&node.get(place).aabb().moved(self.origin))) {
            let child = node.children[place];
            if node.is_leaf { visit(child) } else { self.search_under(child, enters, visit) }
        }
    }

    /// Visits every item.
    pub fn each(&self, mut visit: impl FnMut(u32)) {
        self.search(&|_| true, &mut visit);
    }

    /// Visits the items that come within `radius` of the line from `origin` along `translation`, near ones first. `visit`
    /// returns the fraction of the line that is still of interest, which starts as `limit`.
    pub fn cast(
        &self,
        origin: Vec2,
        translation: Vec2,
        radius: f64,
        limit: &mut f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        if !self.is_empty() {
            let line = Line::new(origin - self.origin, translation, radius + BOX_ROUNDING * origin.taxicab());
            dispatch!(self.simd, simd => self.cast_under(simd, self.root, &line, limit, visit));
        }
    }

    fn cast_under<S: Simd>(
        &self,
        simd: S,
        mut at: u32,
        line: &Line,
        limit: &mut f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let rounded_up = |limit: f64| (limit * (1.0 + F32_ROUNDING)) as f32;
        simd.vectorize(
            #[inline(always)]
            || 'down: loop {
                let node = &self.nodes[at as usize];
                let (mut met, entries) = node.crossing(simd, line, rounded_up(*limit));
                // Fractions are never negative, so they are in the order of their bits.
                while let Some(nearest) = places(met).min_by_key(|&place| entries[place].to_bits()) {
                    met &= !(1 << nearest);
                    match node.children[nearest] {
                        _ if entries[nearest] > rounded_up(*limit) => break,
                        item if node.is_leaf => *limit = visit(item).min(*limit),
                        child if met != 0 => self.cast_under(simd, child, line, limit, visit),
                        last => {
                            at = last;
                            continue 'down;
                        }
                    }
                }
                return;
            },
        );
    }
}
