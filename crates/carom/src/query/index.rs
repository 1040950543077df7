//! Finding the pieces near a region or a line, in what the step keeps anyway: the trees of what rests, and the grid of what
//! is awake. Only a body that has been added, moved or woken since the step is in neither, and is looked for among the strays.

use crate::Vec2;
use crate::body::{Bodies, Flags, StraysIn};
use crate::math::{Aabb, Transform};
use crate::shape::crack;
use crate::simd::SimdLevel;
use crate::step::neighbours::{Disc, Grid};
use crate::tolerance::BOX_ROUNDING;
use crate::tree::Tree;

/// Where to look.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Region(Aabb),
    Line { origin: Vec2, translation: Vec2, radius: f64 },
}

/// All that says where the bodies are.
#[derive(Clone, Copy)]
pub(crate) struct Index<'a> {
    pub bodies: &'a Bodies,
    pub grid: &'a Grid,
    pub simd: SimdLevel,
}

impl Index<'_> {
    /// Visits at least the pieces within `reach` of the bodies that `admits` lets in, by body index and number, in no particular
    /// order and perhaps twice. Along a line, `visit` returns the fraction of it that is still of interest, which starts as
    /// `limit`.
    pub(super) fn pieces_within(
        &self,
        reach: Reach,
        limit: f64,
        sensors: bool,
        admits: impl Fn(usize) -> bool,
        visit: &mut dyn FnMut(usize, u32) -> f64,
    ) {
        let (bodies, mut least) = (self.bodies, limit);
        let mut offer = |index: usize| {
            if reach.meets(bodies.path[index].position, bodies.properties[index].radius, least) && admits(index) {
                reach.pieces_of(bodies, index, &mut least, visit);
            }
            least
        };
        self.bodies_within(reach, limit, sensors, &mut offer);
    }

    /// The same for whole bodies, by their boxes and discs alone.
    fn bodies_within(&self, reach: Reach, mut limit: f64, sensors: bool, offer: &mut impl FnMut(usize) -> f64) {
        let (bodies, trees) = (self.bodies, &self.bodies.trees);
        for tree in [&trees.statics, &trees.sleepers].into_iter().chain(sensors.then_some(&trees.sensors)) {
            reach.search(tree, &mut limit, &mut |slot| offer(bodies.index_of(slot)));
        }
        if !bodies.changes().afresh {
            let (center, translation, radius) = match reach {
                Reach::Region(region) => region.as_line(),
                Reach::Line { origin, translation, radius } => (origin, translation, radius),
            };
            self.grid
                .cast(self.simd, Disc { center, radius }, translation, &mut limit, &mut |index| offer(index as usize));
        }
        bodies.find_strays(&mut |strays| match strays {
            StraysIn::Tree(tree) => reach.search(tree, &mut limit, &mut |index| offer(index as usize)),
            StraysIn::Index(index) => limit = offer(index),
        });
    }

    /// The indices of at least the bodies that were in a region at any time of the last step, a few of them twice.
    pub fn bodies_passing(&self, region: Aabb) -> Vec<usize> {
        let (bodies, mut found) = (self.bodies, Vec::new());
        self.bodies_within(Reach::Region(region), 1.0, true, &mut |index| {
            let (properties, now) = (&bodies.properties[index], bodies.path[index].position);
            let [from, to] = [bodies.previous[index].position, now].map(|at| Aabb::around(at, properties.radius));
            if region.overlaps(&from.union(to)) && !properties.is_absent() {
                found.push(index);
            }
            1.0
        });
        found
    }

    /// The indices of at least the bodies that reach into a region, each once.
    pub fn bodies_near(&self, region: Aabb) -> Vec<usize> {
        let (mut found, is_there) = (Vec::new(), |index: usize| !self.bodies.properties[index].is_absent());
        self.pieces_within(Reach::Region(region), 1.0, true, is_there, &mut |index, _| (found.push(index), 1.0).1);
        found.sort_unstable();
        found.dedup();
        found
    }
}

impl Reach {
    #[inline]
    fn search(self, tree: &Tree, limit: &mut f64, visit: &mut dyn FnMut(u32) -> f64) {
        match self {
            Reach::Region(region) => {
                // Rounding must not let the tree skip what a scan would find touching.
                let rounding = BOX_ROUNDING * (region.min.taxicab() + region.max.taxicab());
                tree.query(&region.grown(rounding), |item| _ = visit(item));
            }
            Reach::Line { origin, translation, radius } => tree.cast(origin, translation, radius, limit, visit),
        }
    }

    fn pieces_of(self, bodies: &Bodies, index: usize, limit: &mut f64, visit: &mut dyn FnMut(usize, u32) -> f64) {
        let Some(form) = bodies.properties[index].is(Flags::COMPOUND).then(|| bodies.form(index)).flatten() else {
            return *limit = visit(index, 0);
        };
        let at = bodies.transform(index);
        match form.tree() {
            Some(tree) => {
                let cracks = crack(bodies.properties[index].size, at.position.taxicab() + 2.0 * form.radius);
                self.seen_from(&at, cracks).search(tree, limit, &mut |piece| visit(index, piece));
            }
            None => (0..form.pieces.len() as u32).for_each(|piece| *limit = visit(index, piece)),
        }
    }

    /// In a body's own frame, and wider by a margin.
    fn seen_from(self, at: &Transform, margin: f64) -> Reach {
        match self {
            Reach::Region(region) => Reach::Region(region.placed(&at.relative(&Transform::IDENTITY)).grown(margin)),
            Reach::Line { origin, translation, radius } => Reach::Line {
                origin: at.undo(origin),
                translation: at.rotation.undo(translation),
                radius: radius + margin,
            },
        }
    }

    /// Whether it may meet a circle or the cracks around it, within the fraction `limit` of a line.
    #[inline]
    fn meets(self, center: Vec2, radius: f64, limit: f64) -> bool {
        let radius = radius + crack(radius, center.taxicab() + radius);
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
