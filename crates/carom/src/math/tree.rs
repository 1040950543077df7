//! A balanced tree of boxes, for finding the few among many that a region or a ray meets.
//!
//! Each branch halves its boxes along their longer spread. Nodes are stored parent first, so a branch's first child
//! is the next node, and a search skips a branch by jumping to its `end`.

use super::aabb::Aabb;
use super::vec2::Vec2;
use crate::tolerance::BOX_ROUNDING;

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Aabb,
    /// The first node that is not under this one.
    end: u32,
    /// The place of a leaf's box in the list that the tree was built from, or `BRANCH`.
    item: u32,
}

const BRANCH: u32 = u32::MAX;

/// Bounds on a ray's thickness and on the inverse of its length. With them a ray along a box's side never multiplies zero
/// by infinity.
const THINNEST_RAY: f64 = 1e-100;
const STEEPEST_RAY: f64 = 1e200;

#[derive(Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// Room for building, kept so that a rebuild allocates nothing.
    centers: Vec<(Vec2, u32)>,
}

impl Clone for Tree {
    fn clone(&self) -> Tree {
        Tree { nodes: self.nodes.clone(), centers: Vec::new() }
    }

    fn clone_from(&mut self, source: &Tree) {
        self.nodes.clone_from(&source.nodes);
    }
}

impl Tree {
    pub fn new(boxes: &[Aabb]) -> Tree {
        let mut tree = Tree::default();
        tree.rebuild(boxes);
        tree
    }

    /// Searches then report places in `boxes`.
    pub fn rebuild(&mut self, boxes: &[Aabb]) {
        self.nodes.clear();
        self.centers.clear();
        self.centers.extend(boxes.iter().map(Aabb::center).zip(0..));
        if !boxes.is_empty() {
            self.nodes.reserve(2 * boxes.len() - 1);
            build(&mut self.nodes, &mut self.centers, boxes);
        }
    }

    /// Keeps the branches but takes new places for the same boxes, which is several times quicker than a rebuild.
    pub fn refit(&mut self, boxes: &[Aabb]) {
        for place in (0..self.nodes.len()).rev() {
            self.nodes[place].bounds = match self.nodes[place].item {
                BRANCH => self.nodes[place + 1].bounds.union(self.nodes[self.nodes[place + 1].end as usize].bounds),
                item => boxes[item as usize],
            };
        }
    }

    /// Proportional to the nodes that a random line meets. It grows as refitted boxes drift apart.
    pub fn cost(&self) -> f64 {
        self.nodes.iter().map(|node| node.bounds.size().taxicab()).sum()
    }

    /// Visits every box that overlaps `region`.
    #[inline]
    pub fn query(&self, region: &Aabb, mut visit: impl FnMut(u32)) {
        self.any(region, |item| {
            visit(item);
            false
        });
    }

    /// Whether a box that overlaps `region` passes `test`. Stops at the first that does.
    #[inline]
    pub fn any(&self, region: &Aabb, mut test: impl FnMut(u32) -> bool) -> bool {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if !node.bounds.overlaps(region) {
                next = node.end as usize;
            } else if node.item != BRANCH && test(node.item) {
                return true;
            } else {
                next += 1;
            }
        }
        false
    }

    /// Visits the boxes that come within `radius` of the line from `origin` along `translation`, near ones first.
    /// `visit` returns the fraction of the line that is still of interest.
    #[inline]
    pub fn cast(&self, origin: Vec2, translation: Vec2, radius: f64, mut visit: impl FnMut(u32) -> f64) {
        let Some(root) = self.nodes.first() else { return };
        let ray = Ray::new(origin, translation, radius);
        let mut limit = 1.0;
        // One sibling waits on each level, and halving a `u32` count gives at most 33 levels.
        let mut waiting = [(0, 0.0); 34];
        waiting[0] = (0, ray.entry(&root.bounds));
        let mut count = 1;
        while count > 0 {
            count -= 1;
            let (mut place, mut entry) = waiting[count];
            while entry <= limit {
                let item = self.nodes[place].item;
                if item != BRANCH {
                    limit = visit(item).min(limit);
                    break;
                }
                let children = [place + 1, self.nodes[place + 1].end as usize];
                let [first, second] = children.map(|child| (child, ray.entry(&self.nodes[child].bounds)));
                let (near, far) = if second.1 < first.1 { (second, first) } else { (first, second) };
                waiting[count] = far;
                count += usize::from(far.1 <= limit);
                (place, entry) = near;
            }
        }
    }
}

fn build(nodes: &mut Vec<Node>, centers: &mut [(Vec2, u32)], boxes: &[Aabb]) -> Aabb {
    let place = nodes.len();
    let end = (place + 2 * centers.len() - 1) as u32;
    if let [(_, item)] = *centers {
        nodes.push(Node { bounds: boxes[item as usize], end, item });
    } else {
        nodes.push(Node { bounds: Aabb::EMPTY, end, item: BRANCH });
        let spread = centers.iter().fold(Aabb::EMPTY, |all, entry| all.union(Aabb::around(entry.0, 0.0))).size();
        let key = |center: Vec2| if spread.x >= spread.y { center.x } else { center.y };
        let half = centers.len() / 2;
        // With ties broken by place, the tree doesn't depend on how the halves are found.
        centers.select_nth_unstable_by(half, |a, b| key(a.0).total_cmp(&key(b.0)).then(a.1.cmp(&b.1)));
        let (low, high) = centers.split_at_mut(half);
        nodes[place].bounds = build(nodes, low, boxes).union(build(nodes, high, boxes));
    }
    nodes[place].bounds
}

/// A thick line, ready to be tested against many boxes.
struct Ray {
    /// The origin as seen from the boxes' `min` and `max` sides, which takes the thickness into account.
    origins: [Vec2; 2],
    inverse: Vec2,
}

impl Ray {
    fn new(origin: Vec2, translation: Vec2, radius: f64) -> Ray {
        // The padding keeps rounding from missing a box that the line only grazes.
        let reach = radius + BOX_ROUNDING * (origin.taxicab() + translation.taxicab());
        let reach = Vec2::new(1.0, 1.0) * reach.max(THINNEST_RAY);
        let invert = |length: f64| (1.0 / length).clamp(-STEEPEST_RAY, STEEPEST_RAY);
        let inverse = Vec2::new(invert(translation.x), invert(translation.y));
        Ray { origins: [origin + reach, origin - reach], inverse }
    }

    /// The fraction at which the line enters `bounds`; infinite if it doesn't.
    #[inline]
    fn entry(&self, bounds: &Aabb) -> f64 {
        let fractions = |offset: Vec2| Vec2::new(offset.x * self.inverse.x, offset.y * self.inverse.y);
        let (low, high) = (fractions(bounds.min - self.origins[0]), fractions(bounds.max - self.origins[1]));
        let (enter, leave) = (low.min(high).max(Vec2::ZERO), low.max(high));
        let enter = if enter.x > enter.y { enter.x } else { enter.y };
        if enter <= leave.x && enter <= leave.y { enter } else { f64::INFINITY }
    }
}
