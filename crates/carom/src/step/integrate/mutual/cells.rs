//! Sums an inverse square over all pairs of `n` particles in `n log n` time, by Dehnen's tree method ("A Hierarchical O(N) Force
//! Calculation Algorithm", 2002).
//!
//! The particles are halved again and again into *cells*. Two cells that are small beside the distance between them act on each
//! other at once, through an [`expansion`](super::expansion). Otherwise the larger is opened, down to single pairs. Barnes and
//! Hut's method has each particle look at cells, and loses momentum. Here cells look at each other, and keep it.

use std::ops::Range;

use super::expansion::Series;
use super::particle::Particle;
use crate::Vec2;
use crate::math::Aabb;
use crate::tolerance::{ALL_PAIRS, FIELD_PAIRS, OPENING_ANGLE};

/// A cell with no more particles than this has no halves.
const LEAF: usize = 16;
/// Two cells with no more pairs than this are quicker done pair by pair than by a series.
const FEW_PAIRS: usize = 32;
/// Past this depth the particles are all but in one place, and cells are halved by count.
const DEEPEST: usize = 48;

struct Cell {
    particles: Range<usize>,
    halves: Option<[usize; 2]>,
    center: Vec2,
    /// Of the circle that holds its particles' centres.
    radius: f64,
    /// Of its largest body.
    core: f64,
    /// With every offset turned round.
    moments: Series,
    local: Series,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Cells {
    /// Each comes after its halves.
    cells: Vec<Cell>,
    /// How many more single pairs it may sum.
    budget: usize,
}

impl Cells {
    /// Gives each particle the potential and the field of the rest, and reorders them. Returns false if it ran out of budget, as it
    /// does when thousands lie inside each other.
    pub fn sum(&mut self, particles: &mut [Particle]) -> bool {
        if particles.len() <= ALL_PAIRS {
            meet_all(particles);
            return true;
        }
        self.cells.clear();
        self.budget = FIELD_PAIRS * particles.len();
        let root = self.build(particles, 0..particles.len(), 0);
        self.meet_within(root, particles);
        self.hand_down(particles);
        self.budget > 0
    }

    fn build(&mut self, particles: &mut [Particle], run: Range<usize>, depth: usize) -> usize {
        let own = &mut particles[run.clone()];
        let bounds = own.iter().fold(Aabb::EMPTY, |all, it| all.union(Aabb::around(it.position, 0.0)));
        let (center, mut radius, mut core, mut moments) = (bounds.center(), 0.0f64, 0.0f64, Series::default());
        for particle in &*own {
            (radius, core) = (radius.max((particle.position - center).length()), core.max(particle.radius));
            moments.add(&Series::powers(center - particle.position, particle.strength));
        }
        let halves = (own.len() > LEAF).then(|| {
            let across = if bounds.size().x >= bounds.size().y { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
            let before = put_first(own, |particle| (particle.position - center).dot(across) < 0.0);
            run.start + if before == 0 || depth >= DEEPEST { own.len() / 2 } else { before }
        });
        let halves =
            halves.map(|middle| [run.start..middle, middle..run.end].map(|run| self.build(particles, run, depth + 1)));
        self.cells.push(Cell { particles: run, halves, center, radius, core, moments, local: Series::default() });
        self.cells.len() - 1
    }

    fn meet_within(&mut self, cell: usize, particles: &mut [Particle]) {
        let Some([first, second]) = self.cells[cell].halves else {
            return meet_all(&mut particles[self.cells[cell].particles.clone()]);
        };
        self.meet_within(first, particles);
        self.meet_within(second, particles);
        self.meet(first, second, particles);
    }

    /// The particles of the `first` come before those of the `second`.
    fn meet(&mut self, first: usize, second: usize, particles: &mut [Particle]) {
        let Ok([a, b]) = self.cells.get_disjoint_mut([first, second]) else { return };
        let (apart, sizes, pairs) =
            (a.center - b.center, a.radius + b.radius, a.particles.len().saturating_mul(b.particles.len()));
        let distance = apart.length();
        if sizes < OPENING_ANGLE * distance && sizes + a.core.max(b.core) < distance && pairs > FEW_PAIRS {
            let derivatives = Series::derivatives(apart);
            a.local.add_sums(&derivatives, &b.moments);
            return b.local.add_sums(&derivatives.mirrored(), &a.moments);
        }
        match (a.halves, b.halves) {
            _ if self.budget == 0 => {}
            (Some(halves), other) if other.is_none() || a.radius >= b.radius => {
                halves.into_iter().for_each(|half| self.meet(half, second, particles));
            }
            (_, Some(halves)) => halves.into_iter().for_each(|half| self.meet(first, half, particles)),
            _ => {
                let (before, after) = particles.split_at_mut(b.particles.start);
                for particle in &mut before[a.particles.clone()] {
                    meet_each(particle, &mut after[..b.particles.len()]);
                }
                self.budget = self.budget.saturating_sub(pairs);
            }
        }
    }

    /// Moves each cell's local series to its halves, and at last to its particles.
    fn hand_down(&mut self, particles: &mut [Particle]) {
        while let Some(cell) = self.cells.pop() {
            for half in cell.halves.into_iter().flatten() {
                let half = &mut self.cells[half];
                half.local.add_sums(&cell.local, &Series::powers(half.center - cell.center, 1.0));
            }
            for particle in particles[cell.particles].iter_mut().take_while(|_| cell.halves.is_none()) {
                let (potential, field) = cell.local.at(particle.position - cell.center);
                (particle.potential, particle.field) = (particle.potential + potential, particle.field + field);
            }
        }
    }
}

fn meet_all(mut particles: &mut [Particle]) {
    while let Some((first, rest)) = particles.split_first_mut() {
        meet_each(first, rest);
        particles = rest;
    }
}

fn meet_each(particle: &mut Particle, others: &mut [Particle]) {
    others.iter_mut().for_each(|other| particle.meet(other));
}

/// Moves those that pass a test to the front, and returns how many they are.
fn put_first(particles: &mut [Particle], test: impl Fn(&Particle) -> bool) -> usize {
    let mut passed = 0;
    for place in 0..particles.len() {
        if test(&particles[place]) {
            particles.swap(passed, place);
            passed += 1;
        }
    }
    passed
}
