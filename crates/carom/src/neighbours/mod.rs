//! Which bodies could meet in this step.
//!
//! Each moving body has a disc that holds its path. Bodies whose discs meet are a pair, unless they are already in
//! lasting contact. A slow body's disc has a skin, and it keeps its pairs for as long as it stays inside. When an impact
//! bends a path, the body asks the grid afresh, so a fast body widens nobody's search but its own.
//!
//! Short of their budget, no result depends on which extra pairs the lists hold or on their order. So
//! nothing here is part of a world's state.

mod grid;

use crate::Vec2;
use crate::body::{Bodies, FIRST_WALL, Flags, Solid};
use crate::crew::Crew;
use crate::lanes::{Width, prefetch};
use crate::math::{Aabb, Path};
use crate::room::Room;
use crate::tolerance::{CONTACT_MARGIN, PAIRS};
pub(crate) use grid::Disc;
use grid::{Found, Grid};

/// In place of a piece's number: all the pieces of the body.
pub(crate) const EVERY_PIECE: u32 = u32::MAX;

/// A resting body's disc reaches this share of its size beyond it.
const SKIN: f64 = 0.125;
/// Steps that a slow body's disc is made to last.
const LOOKAHEAD: f64 = 6.0;

/// Two dynamic balls with plain surfaces, `a < b`.
#[derive(Clone, Copy)]
pub(crate) struct BallPair {
    pub a: u32,
    pub b: u32,
    /// The sum of their radii.
    pub reach: f64,
}

/// Any other two bodies. `a` is dynamic, and the lower index if both are.
#[derive(Clone, Copy)]
pub(crate) struct ShapePair {
    pub a: u32,
    pub b: u32,
    /// One piece of a static `b`, or [`EVERY_PIECE`].
    pub piece: u32,
    /// They are at least this far apart, which spares a closer look for as long as it lasts.
    pub clear: f64,
}

/// Either kind of pair.
#[derive(Clone, Copy)]
pub(crate) enum Pair {
    Balls(BallPair),
    Shapes(ShapePair),
}

impl Pair {
    /// Two bodies in their proper order, or `None` if their types and layers keep them from colliding.
    /// Walls stop everything.
    #[inline(always)]
    pub fn new(solid: &[Solid], first: u32, second: u32, piece: u32) -> Option<Pair> {
        let (a, b) = (first.min(second), first.max(second));
        let (low, high) = (&solid[a as usize], &solid[b as usize]);
        if !low.is(Flags::WALL) && (!low.shares_layers(high) || low.is(Flags::SENSOR) || high.is(Flags::SENSOR)) {
            None
        } else if low.is_plain_ball() && high.is_plain_ball() {
            Some(Pair::Balls(BallPair { a, b, reach: low.radius + high.radius }))
        } else if low.is(Flags::DYNAMIC) {
            Some(Pair::Shapes(ShapePair { a, b, piece, clear: 0.0 }))
        } else {
            high.is(Flags::DYNAMIC).then_some(Pair::Shapes(ShapePair { a: b, b: a, piece, clear: 0.0 }))
        }
    }
}

/// Decides which neighbours are worth keeping as a pair.
pub(crate) trait Sieve {
    fn pair(&self, bodies: &Bodies, first: u32, second: u32, piece: u32) -> Option<Pair>;

    /// Starts to fetch what deciding will read.
    fn warm(&self, first: u32, second: u32);
}

#[derive(Default)]
pub(crate) struct Pairs {
    pub balls: Vec<BallPair>,
    pub shapes: Vec<ShapePair>,
}

impl Pairs {
    #[inline(always)]
    pub fn push(&mut self, pair: Pair) {
        match pair {
            Pair::Balls(pair) => self.balls.push(pair),
            Pair::Shapes(pair) => self.shapes.push(pair),
        }
    }

    pub fn len(&self) -> usize {
        self.balls.len() + self.shapes.len()
    }

    fn clear(&mut self) {
        self.balls.clear();
        self.shapes.clear();
    }
}

/// Pairs that are fetched ahead. Their bodies are near each other in memory, but in no order that a processor foresees.
const AHEAD: usize = 24;

/// Visits the pairs that pass a test, with their places. Few do, and unpredictably, so they are marked first, with no
/// branch.
#[inline(always)]
pub(crate) fn sift(
    pairs: &[BallPair],
    bodies: &Bodies,
    test: impl Fn(&BallPair) -> bool,
    mut visit: impl FnMut(usize, BallPair),
) {
    for start in (0..pairs.len()).step_by(64) {
        let mut passed = 0u64;
        for place in start..pairs.len().min(start + 64) {
            if let Some(ahead) = pairs.get(place + AHEAD) {
                for body in [ahead.a as usize, ahead.b as usize] {
                    prefetch(bodies.path.get(body));
                    prefetch(bodies.activity.get(body));
                }
            }
            passed |= u64::from(test(&pairs[place])) << (place - start);
        }
        while passed != 0 {
            let place = start + passed.trailing_zeros() as usize;
            visit(place, pairs[place]);
            passed &= passed - 1;
        }
    }
}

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

/// How far a body reaches from the straight line of its velocity during a step, margin included.
#[inline(always)]
pub(crate) fn girth(solid: &Solid, path: &Path, dt: f64) -> f64 {
    solid.radius + CONTACT_MARGIN * solid.size + 0.5 * dt * dt * path.acceleration.taxicab()
}

/// Whether a disc holds everything within `girth` of the line between two points.
#[inline(always)]
fn holds(disc: &Disc, from: Vec2, to: Vec2, girth: f64) -> bool {
    let room = disc.radius - girth;
    let (from, to) = ((from - disc.center).length_squared(), (to - disc.center).length_squared());
    (room >= 0.0) & (from <= room * room) & (to <= room * room)
}

/// The two ends of a path from `time` on, and how far the body reaches from the line between them.
#[inline(always)]
fn sweep(solid: &Solid, path: &Path, time: f64, dt: f64) -> (Vec2, Vec2, f64) {
    let sag = 0.125 * (dt - time) * (dt - time) * path.acceleration.taxicab();
    (path.position_at(time), path.position_at(dt), solid.radius * (1.0 + 1e-6) + sag)
}

/// A disc that holds a body from `time` to the end of the step.
#[inline]
pub(crate) fn swept_disc(solid: &Solid, path: &Path, time: f64, dt: f64) -> Disc {
    let (from, to, girth) = sweep(solid, path, time, dt);
    Disc { center: (from + to) * 0.5, radius: girth + 0.5 * (to - from).length() }
}

/// Whether a body comes within a disc from `time` on. Unlike the grid's answer, this doesn't depend on history.
#[inline]
pub(crate) fn enters(disc: &Disc, solid: &Solid, path: &Path, time: f64, dt: f64) -> bool {
    let (from, to, girth) = sweep(solid, path, time, dt);
    let (toward, along, reach) = (disc.center - from, to - from, disc.radius + girth);
    let share = (toward.dot(along) / (along.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (toward - along * share).length_squared() <= reach * reach
}

/// Gives a body a new disc if it needs one, and says whether it did.
#[inline(always)]
fn refit(disc: &mut Disc, stale: bool, solid: &Solid, path: &Path, dt: f64) -> bool {
    let (travel, girth) = (path.velocity * dt, girth(solid, path, dt));
    if !stale && holds(disc, path.position, path.position + travel, girth) {
        return false;
    }
    let (length, skin) = (travel.length(), SKIN * solid.size);
    let (steps, skin) = [(0.5, 0.25 * skin), (0.5 * LOOKAHEAD, skin)][usize::from(length < 0.5 * skin)];
    *disc = Disc { center: path.position + travel * steps, radius: girth + length * steps + skin };
    if solid.is(Flags::DEAD) {
        *disc = Disc::NONE;
        return stale;
    }
    true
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
            self.asleep.rebuild(&self.discs, bodies.asleep());
        }
        self.discs.resize(bodies.len(), Disc::NONE);
        self.stale.resize(bodies.len(), true);

        let awake = bodies.awake();
        let own =
            self.discs[awake.clone()].chunks_mut(Crew::GRAIN).zip(self.stale[awake.clone()].chunks_mut(Crew::GRAIN));
        let read = bodies.solid[awake.clone()].chunks(Crew::GRAIN).zip(bodies.path[awake.clone()].chunks(Crew::GRAIN));
        crew.each(own.zip(read), |((discs, stale), (solid, path))| {
            for (((disc, stale), solid), path) in discs.iter_mut().zip(stale).zip(solid).zip(path) {
                *stale = refit(disc, *stale, solid, path, room.dt);
            }
        });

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
        self.awake.rebuild(&self.discs, bodies.awake());
        for found in self.awake.pairs(crew, budget, &mut self.found) {
            self.cut_short |= found.cut_short;
            let (firsts, seconds) = found.pairs();
            for (place, (&a, &b)) in firsts.iter().zip(seconds).enumerate() {
                if let Some((&a, &b)) = firsts.get(place + AHEAD).zip(seconds.get(place + AHEAD)) {
                    prefetch(bodies.solid.get(a as usize));
                    prefetch(bodies.solid.get(b as usize));
                    sieve.warm(a, b);
                }
                if let Some(pair) = sieve.pair(bodies, a, b, EVERY_PIECE) {
                    self.pairs.push(pair);
                }
            }
        }
        for index in bodies.awake() {
            let disc = &self.discs[index];
            let mut keep = |other: u32, piece: u32| {
                sieve.pair(bodies, index as u32, other, piece).into_iter().for_each(|pair| self.pairs.push(pair))
            };
            if !self.asleep.is_empty() {
                self.met.clear();
                self.asleep.search(crew.lanes, disc, &mut self.met);
                self.met.iter().for_each(|&other| keep(other, EVERY_PIECE));
            }
            fixed_near(bodies, room, disc, keep);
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
            self.awake.rebuild(&self.discs, bodies.awake());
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
            let mut keep = |other: u32, piece: u32| {
                sieve.pair(bodies, index as u32, other, piece).into_iter().for_each(|pair| self.pairs.push(pair));
            };
            // Of two movers, the later one takes the pair.
            let others = self.met.iter().filter(|&&other| !stale[other as usize] || (other as usize) < index);
            others.for_each(|&other| keep(other, EVERY_PIECE));
            fixed_near(bodies, room, &self.discs[index], keep);
        }
    }

    /// Whether the body's disc holds its path from `time` on.
    #[inline]
    pub fn covers(&self, bodies: &Bodies, index: usize, time: f64, dt: f64) -> bool {
        let (from, to, girth) = sweep(&bodies.solid[index], &bodies.path[index], time, dt);
        holds(&self.discs[index], from, to, girth)
    }

    /// Follows a path that changed at `time`, so that others still find the body.
    pub fn follow(&mut self, bodies: &Bodies, index: usize, time: f64, dt: f64) {
        self.stale[index] = index >= bodies.first_awake;
        let (from, to, girth) = sweep(&bodies.solid[index], &bodies.path[index], time, dt);
        let disc = &mut self.discs[index];
        if holds(disc, from, to, girth) {
            return;
        }
        let (grid, members) = if index < bodies.first_awake {
            (&mut self.asleep, bodies.asleep())
        } else {
            (&mut self.awake, bodies.awake())
        };
        disc.radius = girth + (from - disc.center).length_squared().max((to - disc.center).length_squared()).sqrt();
        grid.grow(index, disc);
        if grid.patience() == 0 {
            grid.rebuild(&self.discs, members);
        }
    }

    /// Starts to fetch what following a body and searching around it will read. See [`Grid::warm`].
    #[inline]
    pub fn warm(&self, index: usize, position: Vec2, entries: bool) {
        prefetch(self.discs.get(index));
        self.awake.warm(position, entries);
    }

    /// Adds to `out` the moving and sleeping bodies that may come within `disc` during the rest of the step.
    #[inline]
    pub fn search(&self, lanes: Width, disc: &Disc, out: &mut Vec<u32>) {
        self.awake.search(lanes, disc, out);
        self.asleep.search(lanes, disc, out);
    }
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
