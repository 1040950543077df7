//! Finding the items in a region, and along a line. A search may also visit some that miss by a rounding error.

use super::edit::Tree;
use super::node::{Bounds, WIDTH};
use crate::math::aabb::Aabb;
use crate::math::vec2::Vec2;
use crate::tolerance::BOX_ROUNDING;

/// Bounds on a ray's thickness and on the inverse of its length. With them a ray along a box's side never multiplies zero
/// by infinity.
const THINNEST_RAY: f64 = 1e-100;
const STEEPEST_RAY: f64 = 1e200;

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
        !self.is_empty() && self.any_under(self.root, Bounds::new(region, self.origin), &mut test)
    }

    fn any_under(&self, at: u32, region: Bounds, test: &mut dyn FnMut(u32) -> bool) -> bool {
        let node = &self.nodes[at as usize];
        let mut children = node.overlapping(region).map(|place| node.children[place]);
        children.any(|child| if node.is_leaf { test(child) } else { self.any_under(child, region, test) })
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
    #[inline]
    pub fn cast(
        &self,
        origin: Vec2,
        translation: Vec2,
        radius: f64,
        limit: &mut f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        if !self.is_empty() {
            let radius = radius + BOX_ROUNDING * (origin.taxicab() + translation.taxicab());
            let swept = Aabb::around(origin, radius).union(Aabb::around(origin + translation * *limit, radius));
            let ray = Ray::new(origin - self.origin, translation, radius);
            self.cast_under(self.root, &ray, Bounds::new(&swept, self.origin), limit, visit);
        }
    }

    fn cast_under(&self, at: u32, ray: &Ray, swept: Bounds, limit: &mut f64, visit: &mut dyn FnMut(u32) -> f64) {
        let node = &self.nodes[at as usize];
        let (mut met, mut count) = ([(0.0, 0); WIDTH], 0);
        for place in node.overlapping(swept) {
            let [enter, leave] = ray.span(&node.get(place).aabb());
            met[count] = (enter, node.children[place]);
            count += usize::from(enter <= leave);
        }
        met[..count].sort_unstable_by_key(|(enter, _)| enter.to_bits());
        for &(enter, child) in &met[..count] {
            match node.is_leaf {
                _ if enter > *limit => return,
                true => *limit = visit(child).min(*limit),
                false => self.cast_under(child, ray, swept, limit, visit),
            }
        }
    }
}

/// A thick line, ready to be tested against many boxes.
pub(crate) struct Ray {
    /// The origin as seen from the boxes' `min` and `max` sides, which takes the thickness into account.
    origins: [Vec2; 2],
    inverse: Vec2,
}

impl Ray {
    #[inline]
    pub fn new(origin: Vec2, translation: Vec2, radius: f64) -> Ray {
        // The padding keeps rounding from missing a box that the line only grazes.
        let reach = radius + BOX_ROUNDING * (origin.taxicab() + translation.taxicab());
        let reach = Vec2::new(1.0, 1.0) * reach.max(THINNEST_RAY);
        let invert = |length: f64| (1.0 / length).clamp(-STEEPEST_RAY, STEEPEST_RAY);
        let inverse = Vec2::new(invert(translation.x), invert(translation.y));
        Ray { origins: [origin + reach, origin - reach], inverse }
    }

    /// The fractions, from 0 on, at which the line enters and leaves a box. It misses if the first is the greater.
    #[inline]
    pub fn span(&self, aabb: &Aabb) -> [f64; 2] {
        let fractions = |offset: Vec2| Vec2::new(offset.x * self.inverse.x, offset.y * self.inverse.y);
        let (low, high) = (fractions(aabb.min - self.origins[0]), fractions(aabb.max - self.origins[1]));
        let (enter, leave) = (low.min(high), low.max(high));
        let enter = if enter.x > enter.y { enter.x } else { enter.y };
        [if enter > 0.0 { enter } else { 0.0 }, if leave.x < leave.y { leave.x } else { leave.y }]
    }
}
