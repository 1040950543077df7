//! Which bodies could meet in this step.
//!
//! Each moving body has a disc that holds its path. Bodies whose discs meet are a pair, unless they are already in
//! lasting contact. A slow body's disc has a skin, and it keeps its pairs for as long as it stays inside. When an impact
//! bends a path, the body asks the grid afresh, so a fast body widens nobody's search but its own.
//!
//! Short of their budget, no result depends on which extra pairs the lists hold or on their order. So
//! nothing here is part of a world's state.

mod disc;
mod grid;
mod list;
mod machinery;

use crate::Vec2;
use crate::body::{Bodies, FIRST_WALL, Flags, Solid};
use crate::crew::{Crew, Harvest};
use crate::lanes::{Simd, SimdBase, Width, dispatch, prefetch, squads};
use crate::math::{Aabb, Path};
use crate::room::{Bounds, Room};
use crate::tolerance::PAIRS;
pub(crate) use disc::{Disc, enters, girth, swept_disc};
use disc::{Discs, Movers};
use grid::{Found, Grid};
use list::AHEAD;
pub(crate) use list::{BallPair, BallPairs, EVERY_PIECE, Pair, Pairs, ShapePair, Sieve, sift};
pub(crate) use machinery::{is_machinery, stroke};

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
    pub cut_short: bool,
}

impl Neighbours {
    /// Forgets everything, because indices, walls or static bodies changed.
    pub fn reset(&mut self) {
        self.discs.clear();
    }

    /// Has a body's pairs found again before the next step.
    pub fn forget(&mut self, index: usize) {
        if let Some(stale) = self.stale.get_mut(index) {
            *stale = true;
        }
    }

    /// Brings the pairs up to date for a step.
    pub fn update(&mut self, bodies: &Bodies, room: &Room, crew: &Crew, sieve: &impl Sieve) {
        let afresh = std::mem::take(&mut self.cut_short) || self.discs.is_empty();
        if self.discs.is_empty() {
            self.stale.clear();
            let at_rest =
                |(solid, path): (&Solid, &Path)| Disc { center: path.position, radius: girth(solid, path, 0.0) };
            self.discs.extend(bodies.solid.iter().zip(&bodies.path).take(bodies.first_awake).map(at_rest));
            self.stale.resize(bodies.first_awake, false);
            self.asleep.rebuild(crew.lanes, &self.discs, bodies.asleep());
        }
        self.discs.resize(bodies.len(), Disc::NONE);
        self.stale.resize(bodies.len(), true);

        let awake = bodies.awake();
        let own =
            self.discs[awake.clone()].chunks_mut(Crew::GRAIN).zip(self.stale[awake.clone()].chunks_mut(Crew::GRAIN));
        crew.each(own.zip(awake.clone().step_by(Crew::GRAIN)), |((discs, stale), start)| {
            dispatch!(crew.lanes, simd => movers_from(bodies, start, room.dt).refit(simd, discs, stale));
        });

        if bodies.has_kinematics {
            let machines = awake.clone().filter(|&index| is_machinery(&bodies.solid[index]));
            machines.for_each(|index| self.stale[index] |= bodies.is_moving(index));
        }
        let movers = self.stale[awake.clone()].iter().filter(|&&stale| stale).count();
        let budget = PAIRS.0 + PAIRS.1 * awake.len();
        if afresh || movers > awake.len() / 4 {
            self.pair_all(bodies, room, crew, budget, sieve);
        } else if movers > 0 {
            self.pair_movers(bodies, room, crew.lanes, movers, budget, sieve);
        }
        self.stale[awake].fill(false);
    }

    fn pair_all(&mut self, bodies: &Bodies, room: &Room, crew: &Crew, budget: usize, sieve: &impl Sieve) {
        self.pairs.clear();
        self.awake.rebuild(crew.lanes, &self.discs, bodies.awake());
        let judge = Judge { bodies, discs: &self.discs, sieve, dt: room.dt };
        for found in self.awake.pairs(crew, budget, &|pairs| sieve.thin(bodies, pairs), &mut self.found) {
            self.cut_short |= found.cut_short;
            for (place, &[a, b]) in found.pairs.iter().enumerate() {
                if let Some(&[a, b]) = found.pairs.get(place + AHEAD) {
                    prefetch(&bodies.solid, a as usize);
                    prefetch(&bodies.solid, b as usize);
                }
                judge.offer(&mut self.pairs, a, b, EVERY_PIECE);
            }
        }
        let (pairs, met, discs, asleep) = (&mut self.pairs, &mut self.met, &self.discs, &self.asleep);
        let mut look_around = |index: usize| {
            let mut keep = |other: u32, piece: u32| judge.offer_rarely(pairs, index as u32, other, piece);
            met.clear();
            asleep.search(crew.lanes, &discs[index], met);
            met.iter().for_each(|&other| keep(other, EVERY_PIECE));
            fixed_near(bodies, room, &discs[index], keep);
        };
        if !asleep.is_empty() || !bodies.scenery.owners.is_empty() {
            bodies.awake().for_each(look_around);
        } else if let Some(bounds) = &room.bounds {
            let visit = &mut |place: usize| look_around(bodies.first_awake + place);
            dispatch!(crew.lanes, simd => at_walls(simd, &discs[bodies.awake()], bounds, visit));
        }
    }

    fn pair_movers(
        &mut self,
        bodies: &Bodies,
        room: &Room,
        lanes: Width,
        movers: usize,
        budget: usize,
        sieve: &impl Sieve,
    ) {
        let stale = &self.stale;
        self.pairs.balls.retain(|pair| !(stale[pair.a as usize] | stale[pair.b as usize]));
        self.pairs.shapes.retain(|pair| !(stale[pair.a as usize] | stale[pair.b as usize]));
        let each_mover = || bodies.awake().filter(|&index| stale[index]);
        if movers > self.awake.patience() {
            self.awake.rebuild(lanes, &self.discs, bodies.awake());
        } else {
            each_mover().for_each(|index| self.awake.place(index, &self.discs[index]));
        }
        for index in each_mover().filter(|&index| !bodies.solid[index].is(Flags::DEAD)) {
            self.met.clear();
            if self.pairs.len() < budget {
                self.awake.search(lanes, &self.discs[index], &mut self.met);
                self.asleep.search(lanes, &self.discs[index], &mut self.met);
            } else {
                self.cut_short = true;
            }
            let judge = Judge { bodies, discs: &self.discs, sieve, dt: room.dt };
            let mut keep = |other: u32, piece: u32| judge.offer_rarely(&mut self.pairs, index as u32, other, piece);
            // Of two movers, the later one takes the pair.
            let others = self.met.iter().filter(|&&other| !stale[other as usize] || (other as usize) < index);
            others.for_each(|&other| keep(other, EVERY_PIECE));
            fixed_near(bodies, room, &self.discs[index], keep);
        }
    }

    /// Finds the awake bodies whose paths leave their discs, in order.
    pub fn escaping(&self, bodies: &Bodies, dt: f64, crew: &Crew, out: &mut Harvest<u32>) {
        let jobs = self.discs[bodies.awake()].chunks(Crew::GRAIN).zip(bodies.awake().step_by(Crew::GRAIN));
        crew.collect(jobs, out, |(discs, start), out| {
            let visit = |place: usize| out.push((start + place) as u32);
            dispatch!(crew.lanes, simd => movers_from(bodies, start, dt).escaping(simd, discs, visit));
        });
    }

    /// Follows a path that changed at `time`, so that others still find the body.
    #[inline]
    pub fn follow(&mut self, lanes: Width, bodies: &Bodies, index: usize, time: f64, dt: f64) {
        self.stale[index] = index >= bodies.first_awake;
        let disc = &mut self.discs[index];
        let radius = disc.needs(&bodies.solid[index], &bodies.path[index], time, dt);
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
            grid.rebuild(lanes, &self.discs, members);
        }
    }

    /// Starts to fetch what following a body will read.
    #[inline]
    pub fn warm(&self, index: usize) {
        prefetch(&self.discs, index);
        self.awake.warm_body(index);
    }

    /// Starts to fetch what a search near a point will read. See [`Grid::warm`].
    #[inline]
    pub fn warm_around(&self, position: Vec2, entries: bool) {
        self.awake.warm(position, entries);
    }

    /// Adds to `out` the moving and sleeping bodies that may come within `disc` during the rest of the step.
    #[inline]
    pub fn search(&self, lanes: Width, disc: &Disc, out: &mut Vec<u32>) {
        self.awake.search(lanes, disc, out);
        self.asleep.search(lanes, disc, out);
    }
}

/// Turns two bodies whose discs meet into a pair, if they are worth one.
struct Judge<'a, S> {
    bodies: &'a Bodies,
    discs: &'a [Disc],
    sieve: &'a S,
    dt: f64,
}

impl<S: Sieve> Judge<'_, S> {
    #[inline(always)]
    fn offer(&self, pairs: &mut Pairs, first: u32, second: u32, piece: u32) {
        let misses = |machine: u32, other: u32| {
            is_machinery(&self.bodies.solid[machine as usize])
                && !machinery::reaches(self.bodies, machine as usize, &self.discs[other as usize], self.dt)
        };
        if !(self.bodies.has_kinematics && piece == EVERY_PIECE && (misses(first, second) || misses(second, first)))
            && let Some(pair) = self.sieve.pair(self.bodies, first, second, piece)
        {
            pairs.push(pair);
        }
    }

    /// For all but the busiest loop.
    #[inline(never)]
    fn offer_rarely(&self, pairs: &mut Pairs, first: u32, second: u32, piece: u32) {
        self.offer(pairs, first, second, piece);
    }
}

#[inline(always)]
fn movers_from(bodies: &Bodies, start: usize, dt: f64) -> Movers<'_> {
    Movers { solid: &bodies.solid[start..], path: &bodies.path[start..], any_dead: bodies.dead > 0, dt }
}

/// Visits the places of the discs that meet a wall.
#[inline(always)]
fn at_walls<S: Simd>(simd: S, discs: &[Disc], &Bounds { min, max, .. }: &Bounds, visit: &mut dyn FnMut(usize)) {
    squads(
        simd,
        discs.len(),
        #[inline(always)]
        |squad| {
            let Discs { center, radius } = Discs::of(squad, discs);
            let across = (center.x - min.x).min(squad.splat(max.x) - center.x);
            let up = (center.y - min.y).min(squad.splat(max.y) - center.y);
            squad.each_where(across.min(up).simd_le(radius), &mut *visit);
        },
    );
}

/// Visits each wall and each solid static piece that a disc meets, as a body and the number of its piece.
#[inline(always)]
pub(crate) fn fixed_near(bodies: &Bodies, room: &Room, disc: &Disc, mut visit: impl FnMut(u32, u32)) {
    if let Some(distances) = room.bounds.as_ref().map(|bounds| bounds.distances(disc.center))
        && distances.iter().fold(false, |near, &distance| near | (distance <= disc.radius))
    {
        (0..4).filter(|&wall| distances[wall] <= disc.radius).for_each(|wall| visit((FIRST_WALL + wall) as u32, 0));
    }
    if !bodies.scenery.owners.is_empty() && disc.radius > 0.0 {
        bodies.scenery.tree.query(&Aabb::around(disc.center, disc.radius), |place| {
            let (body, piece) = bodies.scenery.owners[place as usize];
            let local = bodies.transform(body as usize).undo(disc.center);
            if bodies.piece(body as usize, piece).distance(local) <= disc.radius {
                visit(body, piece);
            }
        });
    }
}
