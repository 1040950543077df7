//! The broad phase: keeps the discs and their grids up to date, and finds the pairs of discs that meet.

use super::disc::{AwakeBodies, Disc, bounding_radius_of};
use super::filter::PairFilter;
use super::grid::{Found, Grid};
use super::kinematic_compound::is_kinematic_compound;
use super::pair::{EVERY_PIECE, PAIRS_AHEAD, Pairs};
use super::statics::{at_walls, statics_near};
use crate::Vec2;
use crate::body::{Bodies, Changes, Flags, Properties};
use crate::environment::Environment;
use crate::joint::Joints;
use crate::math::Path;
use crate::simd::{SimdLevel, dispatch, prefetch};
use crate::step::contacts::Contacts;
use crate::threads::{Collected, Executor};
use crate::tolerance::{PAIR_BUDGET, PAIR_BUDGET_A_BODY};

/// Every pair is found afresh once more than one awake body in this many needs its own.
const AWAKE_FOR_EACH_STALE: usize = 4;

#[derive(Default)]
pub(crate) struct Neighbours {
    pub pairs: Pairs,
    /// By index. Empty when everything must be worked out again.
    discs: Vec<Disc>,
    /// By index: the body's pairs are out of date.
    stale: Vec<bool>,
    awake: Grid,
    asleep: Grid,
    found: Vec<Found>,
    met: Vec<u32>,
    /// Pairs were left out, so the next search starts afresh.
    pub(super) cut_short: bool,
}

impl Neighbours {
    /// Forgets what edits have made untrue.
    pub(super) fn apply_changes(&mut self, changes: &Changes) {
        if changes.renumbered || changes.surroundings {
            self.discs.clear();
        }
        for &index in &changes.edited {
            self.stale.get_mut(index as usize).into_iter().for_each(|stale| *stale = true);
        }
    }

    /// Brings the pairs up to date for a step.
    pub(super) fn find_pairs(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        environment: &Environment,
        executor: &Executor,
    ) {
        let afresh = std::mem::take(&mut self.cut_short) || self.discs.is_empty();
        if self.discs.is_empty() {
            self.stale.clear();
            let at_rest = |(properties, path): (&Properties, &Path)| Disc {
                center: path.position,
                radius: bounding_radius_of(properties, path, 0.0),
            };
            self.discs.extend(bodies.properties.iter().zip(&bodies.path).take(bodies.first_awake).map(at_rest));
            self.stale.resize(bodies.first_awake, false);
            self.asleep.rebuild(executor.simd, &self.discs, bodies.asleep());
        }
        self.discs.resize(bodies.len(), Disc::NONE);
        self.stale.resize(bodies.len(), true);

        let awake = bodies.awake();
        let own = self.discs[awake.clone()]
            .chunks_mut(Executor::GRAIN)
            .zip(self.stale[awake.clone()].chunks_mut(Executor::GRAIN));
        executor.each(own.zip(awake.clone().step_by(Executor::GRAIN)), |((discs, stale), start)| {
            dispatch!(executor.simd, simd => awake_from(bodies, start, environment.dt).refit(simd, discs, stale));
        });

        if bodies.has_kinematics {
            let compounds = awake.clone().filter(|&index| is_kinematic_compound(&bodies.properties[index]));
            compounds.for_each(|index| self.stale[index] |= bodies.is_moving(index));
        }
        let stale_count = self.stale[awake.clone()].iter().filter(|&&stale| stale).count();
        let budget = PAIR_BUDGET + PAIR_BUDGET_A_BODY * awake.len();
        let filter = PairFilter { bodies, contacts, joints, dt: environment.dt };
        if afresh || stale_count > awake.len() / AWAKE_FOR_EACH_STALE {
            self.pair_all(filter, environment, executor, budget);
        } else if stale_count > 0 {
            self.pair_stale(filter, environment, executor.simd, stale_count, budget);
        }
        self.stale[awake].fill(false);
    }

    fn pair_all(&mut self, filter: PairFilter, environment: &Environment, executor: &Executor, budget: usize) {
        let bodies = filter.bodies;
        self.pairs.clear();
        self.awake.rebuild(executor.simd, &self.discs, bodies.awake());
        for found in self.awake.pairs(executor, budget, &|pairs| filter.thin(pairs), &mut self.found) {
            self.cut_short |= found.cut_short;
            for (place, &[a, b]) in found.pairs.iter().enumerate() {
                if let Some(&[a, b]) = found.pairs.get(place + PAIRS_AHEAD) {
                    prefetch(&bodies.properties, a as usize);
                    prefetch(&bodies.properties, b as usize);
                }
                filter.offer(&mut self.pairs, &self.discs, a, b, EVERY_PIECE);
            }
        }
        let (pairs, met, discs, asleep) = (&mut self.pairs, &mut self.met, &self.discs, &self.asleep);
        let mut look_around = |index: usize| {
            let mut keep = |other: u32, piece: u32| filter.offer_rarely(pairs, discs, index as u32, other, piece);
            met.clear();
            asleep.search(executor.simd, &discs[index], met);
            met.iter().for_each(|&other| keep(other, EVERY_PIECE));
            statics_near(bodies, environment, &discs[index], keep);
        };
        if !asleep.is_empty() || bodies.static_tree().is_some_and(|statics| !statics.owners.is_empty()) {
            bodies.awake().for_each(look_around);
        } else if let Some(bounds) = &environment.bounds {
            let visit = &mut |place: usize| look_around(bodies.first_awake + place);
            dispatch!(executor.simd, simd => at_walls(simd, &discs[bodies.awake()], bounds, visit));
        }
    }

    fn pair_stale(
        &mut self,
        filter: PairFilter,
        environment: &Environment,
        level: SimdLevel,
        stale_count: usize,
        budget: usize,
    ) {
        let (bodies, stale) = (filter.bodies, &self.stale);
        self.pairs.balls.retain(|pair| !(stale[pair.a as usize] | stale[pair.b as usize]));
        self.pairs.shapes.retain(|pair| !(stale[pair.a as usize] | stale[pair.b as usize]));
        let each_stale = || bodies.awake().filter(|&index| stale[index]);
        if stale_count > self.awake.patience() {
            self.awake.rebuild(level, &self.discs, bodies.awake());
        } else {
            each_stale().for_each(|index| self.awake.place(index, &self.discs[index]));
        }
        for index in each_stale().filter(|&index| !bodies.properties[index].is(Flags::REMOVED)) {
            self.met.clear();
            if self.pairs.len() < budget {
                self.awake.search(level, &self.discs[index], &mut self.met);
                self.asleep.search(level, &self.discs[index], &mut self.met);
            } else {
                self.cut_short = true;
            }
            let mut keep =
                |other: u32, piece: u32| filter.offer_rarely(&mut self.pairs, &self.discs, index as u32, other, piece);
            // Of two stale bodies, the later one takes the pair.
            let others = self.met.iter().filter(|&&other| !stale[other as usize] || (other as usize) < index);
            others.for_each(|&other| keep(other, EVERY_PIECE));
            statics_near(bodies, environment, &self.discs[index], keep);
        }
    }

    /// Finds the awake bodies whose paths leave their discs, in order.
    pub fn escaping(&self, bodies: &Bodies, dt: f64, executor: &Executor, out: &mut Collected<u32>) {
        let jobs = self.discs[bodies.awake()].chunks(Executor::GRAIN).zip(bodies.awake().step_by(Executor::GRAIN));
        executor.collect(jobs, out, |(discs, start), out| {
            let visit = |place: usize| out.push((start + place) as u32);
            dispatch!(executor.simd, simd => awake_from(bodies, start, dt).escaping(simd, discs, visit));
        });
    }

    /// Makes the disc hold a path that changed at `time`, so that others still find the body.
    #[inline]
    pub fn grow_disc(&mut self, level: SimdLevel, bodies: &Bodies, index: usize, time: f64, dt: f64) {
        self.stale[index] = index >= bodies.first_awake;
        let disc = &mut self.discs[index];
        let radius = disc.needs(&bodies.properties[index], &bodies.path[index], time, dt);
        if radius <= disc.radius {
            return;
        }
        let (grid, members) = if index < bodies.first_awake {
            (&mut self.asleep, bodies.asleep())
        } else {
            (&mut self.awake, bodies.awake())
        };
        disc.radius = radius;
        if !grid.grow(index, disc) && grid.patience() == 0 {
            grid.rebuild(level, &self.discs, members);
        }
    }

    /// Starts to fetch what [`Neighbours::grow_disc`] will read.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.discs, index);
        self.awake.prefetch_body(index);
    }

    /// Starts to fetch what a search near a point will read. See [`Grid::prefetch`].
    #[inline]
    pub fn prefetch_around(&self, position: Vec2, entries: bool) {
        self.awake.prefetch(position, entries);
    }

    /// Adds to `out` the moving and sleeping bodies that may come within `disc` during the rest of the step.
    #[inline]
    pub fn search(&self, level: SimdLevel, disc: &Disc, out: &mut Vec<u32>) {
        self.awake.search(level, disc, out);
        self.asleep.search(level, disc, out);
    }
}

#[inline(always)]
fn awake_from(bodies: &Bodies, start: usize, dt: f64) -> AwakeBodies<'_> {
    AwakeBodies {
        properties: &bodies.properties[start..],
        path: &bodies.path[start..],
        any_removed: bodies.removed > 0,
        dt,
    }
}
