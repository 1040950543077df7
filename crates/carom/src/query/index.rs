//! Finding the pieces near a region or a line.
//!
//! Solid static bodies are in the scenery's tree. The rest are *loose*, and may move between any two queries. A few
//! queries just scan them. Once the scans have cost about as much as a tree would, they get one, which is refitted
//! rather than rebuilt while the same bodies move a little. So a world that is never asked pays nothing.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::BodyId;
use crate::body::{Bodies, FIRST_BODY, Flags};
use crate::math::{Aabb, Tree, Vec2};

/// How many scans cost as much as building a tree, and as refitting one.
const SCANS_PER_BUILD: u32 = 48;
const SCANS_PER_REFIT: u32 = 8;

/// A refitted tree is rebuilt once searching it costs this many times what it did when new.
const MOST_DECAY: f64 = 1.5;

/// Where to look.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Region(Aabb),
    Line { origin: Vec2, translation: Vec2, radius: f64 },
}

/// A cache: which way it searches never changes an answer.
#[derive(Default)]
pub(crate) struct Index {
    current: OnceLock<LooseTree>,
    /// The tree from before the last change.
    outdated: Mutex<LooseTree>,
    can_refit: bool,
    scans: AtomicU32,
}

#[derive(Default)]
struct LooseTree {
    tree: Tree,
    /// The body, and the number within it, of each piece.
    pieces: Vec<(BodyId, u32)>,
    boxes: Vec<Aabb>,
    cost_when_built: f64,
}

impl Index {
    /// Must be called whenever a body is added, removed, moved or changed.
    #[inline]
    pub fn forget(&mut self) {
        *self.scans.get_mut() = 0;
        if let Some(tree) = self.current.take() {
            (self.outdated, self.can_refit) = (Mutex::new(tree), true);
        }
    }

    /// Visits at least the pieces within `reach`, by body index and number, in no particular order. Along a line,
    /// `visit` returns the fraction of it that is still of interest.
    pub(super) fn search(&self, bodies: &Bodies, reach: Reach, visit: &mut dyn FnMut(usize, u32) -> f64) {
        if !bodies.scenery_is_stale {
            reach.search(&bodies.scenery.tree, |item| {
                let (index, piece) = bodies.scenery.owners[item as usize];
                visit(index as usize, piece)
            });
        }
        let worth_a_tree = if self.can_refit { SCANS_PER_REFIT } else { SCANS_PER_BUILD };
        if self.current.get().is_none() && self.scans.fetch_add(1, Ordering::Relaxed) < worth_a_tree {
            return scan(bodies, reach, visit);
        }
        let loose = self.current.get_or_init(|| {
            std::mem::take(&mut *self.outdated.lock().unwrap_or_else(PoisonError::into_inner)).updated(bodies)
        });
        reach.search(&loose.tree, |item| {
            let (id, piece) = loose.pieces[item as usize];
            bodies.index(id).map_or(1.0, |index| visit(index, piece))
        });
    }
}

/// The indices of the bodies that the scenery's tree doesn't hold.
fn loose(bodies: &Bodies) -> impl Iterator<Item = usize> {
    let first = if bodies.scenery_is_stale { FIRST_BODY } else { bodies.scenery.end() };
    (first..bodies.len()).filter(|&index| !bodies.solid[index].is(Flags::DEAD))
}

fn scan(bodies: &Bodies, reach: Reach, visit: &mut dyn FnMut(usize, u32) -> f64) {
    let mut limit = 1.0;
    loose(bodies).for_each(|index| {
        if reach.meets(bodies.path[index].position, bodies.solid[index].radius, limit) {
            let at = bodies.transform(index);
            for piece in 0..bodies.piece_count(index) {
                let (center, radius) = bodies.piece(index, piece).bounding_circle();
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
            let is_loose = bodies.scenery_is_stale || bodies.scenery.piece(index, piece).is_none();
            is_loose.then(|| bodies.piece(index, piece).aabb(&bodies.transform(index)))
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
                let rounding = 8.0 * f64::EPSILON * (region.min.taxicab() + region.max.taxicab());
                tree.query(&region.grown(rounding), |item| _ = visit(item));
            }
            Reach::Line { origin, translation, radius } => tree.cast(origin, translation, radius, visit),
        }
    }

    /// Whether it may meet a circle, within the fraction `limit` of a line.
    #[inline]
    fn meets(self, center: Vec2, radius: f64, limit: f64) -> bool {
        let radius = radius * (1.0 + 1e-9) + 8.0 * f64::EPSILON * center.taxicab();
        match self {
            Reach::Region(region) => region.overlaps(&Aabb::around(center, radius)),
            Reach::Line { origin, translation, radius: thickness } => {
                let (offset, square) = (center - origin, translation.length_squared());
                let reach = (radius + thickness + 8.0 * f64::EPSILON * offset.taxicab()) * square.sqrt();
                offset.cross(translation).abs() <= reach
                    && (-reach..=limit * square + reach).contains(&offset.dot(translation))
            }
        }
    }
}
