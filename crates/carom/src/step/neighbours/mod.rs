//! Stage 2, neighbours: the broad phase, which finds the pairs of bodies that could meet in this step.
//!
//! Each moving body has a [`disc`] that holds its path, and the [`broad_phase`] keeps the discs in a [`grid`]. Bodies whose
//! discs meet are a pair ([`pairing`]), unless they are already in lasting contact ([`filter`]). A slow body's disc has a skin,
//! and it keeps its pairs for as long as it stays inside. When an impact bends a path, the body asks the grid afresh, so a fast
//! body widens nobody's search but its own. Static and sleeping bodies have no part in that: they are looked up in their trees
//! ([`resting`]).
//!
//! Short of their budget, no result depends on which extra pairs the lists hold or on their order ([`certain`]). So nothing
//! here is part of a world's state.

mod broad_phase;
mod certain;
mod disc;
mod drift;
mod filter;
mod grid;
mod mid_phase;
mod pair;
mod pair_search;
mod pairing;
mod ranges;
mod resting;
mod sieve;
mod sprawling;
mod swept_filter;

use crate::body::Bodies;
use crate::joint::Joints;
use crate::step::contacts::Contacts;
use crate::step::context::Step;
pub(crate) use broad_phase::Neighbours;
pub(crate) use certain::is_certain_neighbour;
pub(crate) use disc::{Disc, enters, swept_disc};
pub(crate) use grid::{Found, Grid};
pub(crate) use pair::{
    BallPair, BallPairs, EVERY_PIECE, NeighbourPair, Pairs, SHAPE_GRAIN, ShapePair, prefilter_balls,
};
pub(crate) use resting::{sleepers_near, sleepers_touching, statics_near};
pub(crate) use sieve::{CLOSE_PAIR_GRAIN, ClosePair, Sieve};
pub(crate) use sprawling::{sleepers_reached, sprawls};

impl Neighbours {
    /// Returns the pairs that are near each other and not in lasting contact.
    pub fn run(&mut self, step: &mut Step, bodies: &Bodies, contacts: &Contacts, joints: &Joints) -> &mut Pairs {
        self.apply_changes(step.changes, bodies, step.executor.simd);
        self.find_pairs(bodies, contacts, joints, step.environment, step.executor);
        step.stats.awake = bodies.awake().len();
        step.stats.cut_short += usize::from(self.cut_short);
        step.stats.neighbours_seconds += step.timing.stopwatch.lap();
        self.pairs()
    }
}
