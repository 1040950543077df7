//! Finding the pieces near a region or a line.
//!
//! Solid static bodies are in the static tree. The rest are *loose*. They are scanned, or have a tree of their own, which is
//! refitted rather than rebuilt while the same bodies move a little.

use crate::body::{Bodies, FIRST_BODY, Flags, LooseTree, StaticTree};
use crate::math::{Aabb, Tree};
use crate::tolerance::{BOX_ROUNDING, QUERY_PADDING};
use crate::{BodyId, Vec2};

/// A refitted tree is rebuilt once searching it costs this many times what it did when new.
const MOST_DECAY: f64 = 1.5;

/// Where to look.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Region(Aabb),
    Line { origin: Vec2, translation: Vec2, radius: f64 },
}

/// Visits at least the pieces within `reach`, by body index and number, in no particular order. Along a line, `visit` returns
/// the fraction of it that is still of interest.
pub(super) fn pieces_within(bodies: &Bodies, reach: Reach, visit: &mut dyn FnMut(usize, u32) -> f64) {
    if let Some(statics) = bodies.static_tree() {
        reach.search(&statics.tree, |item| {
            let (index, piece) = statics.owners[item as usize];
            visit(index as usize, piece)
        });
    }
    let Some(loose) = bodies.query_tree().get(|outdated| outdated.updated(bodies)) else {
        return scan(bodies, reach, visit);
    };
    reach.search(&loose.tree, |item| {
        let (id, piece) = loose.pieces[item as usize];
        bodies.index(id).map_or(1.0, |index| visit(index, piece))
    });
}

/// The indices of the bodies that the static tree doesn't hold.
fn loose(bodies: &Bodies) -> impl Iterator<Item = usize> {
    let first = bodies.static_tree().map_or(FIRST_BODY, StaticTree::end);
    (first..bodies.len()).filter(|&index| !bodies.properties[index].is(Flags::REMOVED))
}

fn scan(bodies: &Bodies, reach: Reach, visit: &mut dyn FnMut(usize, u32) -> f64) {
    let mut limit = 1.0;
    loose(bodies).for_each(|index| {
        if reach.meets(bodies.path[index].position, bodies.properties[index].radius, limit) {
            let at = bodies.transform(index);
            for piece in 0..bodies.piece_count(index) {
                let (center, radius) = bodies.piece(index, piece, &mut None).bounding_circle();
                if reach.meets(at.apply(center), radius, limit) {
                    limit = visit(index, piece);
                }
            }
        }
    });
}

impl LooseTree {
    fn updated(mut self, bodies: &Bodies) -> LooseTree {
        let count: usize = loose(bodies).map(|index| bodies.piece_count(index) as usize).sum();
        if count == self.pieces.len() && self.measure(bodies) {
            self.tree.refit(&self.boxes);
            if self.tree.cost() <= MOST_DECAY * self.cost_when_built {
                return self;
            }
        }
        let pieces = |index: usize| (0..bodies.piece_count(index)).map(move |piece| (bodies.id(index), piece));
        self.pieces.clear();
        self.pieces.extend(loose(bodies).flat_map(pieces));
        self.measure(bodies);
        self.tree.rebuild(&self.boxes);
        self.cost_when_built = self.tree.cost();
        self
    }

    /// Finds the boxes of `pieces`, and says whether they are all still there and still loose.
    fn measure(&mut self, bodies: &Bodies) -> bool {
        let measure = |&(id, piece): &(BodyId, u32)| {
            let index = bodies.index(id).ok().filter(|&index| piece < bodies.piece_count(index))?;
            let is_loose = bodies.static_tree().is_none_or(|statics| statics.piece(index, piece).is_none());
            is_loose.then(|| bodies.piece(index, piece, &mut None).aabb(&bodies.transform(index)))
        };
        self.boxes.clear();
        self.boxes.extend(self.pieces.iter().map_while(measure));
        self.boxes.len() == self.pieces.len()
    }
}

impl Reach {
    fn search(self, tree: &Tree, mut visit: impl FnMut(u32) -> f64) {
        match self {
            Reach::Region(region) => {
                // Rounding must not let the tree skip what a scan would find touching.
                let rounding = BOX_ROUNDING * (region.min.taxicab() + region.max.taxicab());
                tree.query(&region.grown(rounding), |item| _ = visit(item));
            }
            Reach::Line { origin, translation, radius } => tree.cast(origin, translation, radius, visit),
        }
    }

    /// Whether it may meet a circle, within the fraction `limit` of a line.
    #[inline]
    fn meets(self, center: Vec2, radius: f64, limit: f64) -> bool {
        let radius = radius * (1.0 + QUERY_PADDING) + BOX_ROUNDING * center.taxicab();
        match self {
            Reach::Region(region) => region.overlaps(&Aabb::around(center, radius)),
            Reach::Line { origin, translation, radius: thickness } => {
                let (offset, square) = (center - origin, translation.length_squared());
                let reach = (radius + thickness + BOX_ROUNDING * offset.taxicab()) * square.sqrt();
                offset.cross(translation).abs() <= reach
                    && (-reach..=limit * square + reach).contains(&offset.dot(translation))
            }
        }
    }
}
