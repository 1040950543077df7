//! Forces between bodies that don't touch: mutual gravity, charge, and attractors that ride on bodies.
//!
//! All three are inverse squares between centres of mass. A pair at a distance `r` has the energy
//!
//! ```text
//! U = (k q₁ q₂ − G w₁ w₂ − s₁ w₂ − s₂ w₁) / r
//! ```
//!
//! `q` is a body's charge, `s` its strength as an attractor, and `w` its mass times its gravity scale, or 0 if it isn't dynamic. `k` and `G` are
//! the world's constants. Within the larger body's radius the force fades to nothing, as inside a planet.
//!
//! They are sampled where the bodies would coast to by the middle of the step. That makes the step a leapfrog, which keeps
//! momentum and angular momentum exactly, and lets no orbit spiral in or out.
//!
//! Attractors are few, so each is met by every body. Gravity and charge are summed by a tree of [`cells`].

mod cells;
mod expansion;
mod particle;

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::environment::Environment;
use crate::math::Sorter;
use crate::step::context::Step;
use cells::Cells;
use particle::Particle;

/// Whether any body pulls on all the dynamic ones.
#[inline]
fn is_any_gravity(bodies: &Bodies, environment: &Environment) -> bool {
    environment.gravitation != 0.0 || !bodies.sources.attracting.is_empty()
}

/// Whether any body acts on another at a distance.
#[inline]
pub(super) fn are_any(bodies: &Bodies, environment: &Environment) -> bool {
    is_any_gravity(bodies, environment) || environment.coulomb != 0.0
}

/// Whether a dynamic body is pulled by others, wherever they are. Their pull changes as they move, so it can't sleep.
pub(crate) fn feels_others(bodies: &Bodies, index: usize, environment: &Environment) -> bool {
    is_any_gravity(bodies, environment) || environment.coulomb != 0.0 && bodies.details(index).charge != 0.0
}

/// Working memory.
#[derive(Default)]
pub(super) struct Mutual {
    cells: Cells,
    particles: Vec<Particle>,
    attractors: Vec<Particle>,
    /// The indices of bodies, each with one of the forces on it.
    forces: Vec<(usize, Vec2)>,
    sorter: Sorter,
}

impl Mutual {
    /// Adds to the field of each awake body.
    pub fn pull(&mut self, step: &mut Step, bodies: &mut Bodies) {
        let dt = step.environment.dt;
        step.stats.cut_short += usize::from(self.sum(bodies, step.environment, 0.5 * dt).is_cut_short);
        for &(index, force) in &self.forces {
            if bodies.properties[index].is(Flags::DYNAMIC) {
                let (forces, properties, _) = bodies.forces_mut(index);
                forces.ambient.field = (forces.ambient.field + force * properties.inverse_mass).capped();
            } else if let Some(tally) = &mut step.tally {
                tally.motors -= force.dot(bodies.path[index].velocity) * dt;
            }
        }
    }

    pub fn potential(&mut self, bodies: &Bodies, environment: &Environment) -> f64 {
        self.sum(bodies, environment, 0.0).energy
    }

    /// Finds the `forces`, with the bodies where they would have coasted to in `time`.
    fn sum(&mut self, bodies: &Bodies, environment: &Environment, time: f64) -> Sum {
        let Mutual { cells, particles, attractors, forces, sorter } = self;
        let weight = |index: usize| bodies.mass(index) * bodies.forces(index).gravity_scale;
        let weight = |index: usize| if bodies.properties[index].is(Flags::DYNAMIC) { weight(index) } else { 0.0 };
        let mut gather =
            |out: &mut Vec<Particle>, indices: &mut dyn Iterator<Item = usize>, strength: &dyn Fn(usize) -> f64| {
                out.clear();
                let present = indices.filter(|&index| !bodies.properties[index].is_absent());
                out.extend(present.map(|index| Particle::of(bodies, index, time, strength(index))));
                sorter.sort(out, |particle| bodies.rank[particle.index]);
                out.dedup_by_key(|particle| particle.index);
            };
        let mut sum = Sum::default();
        forces.clear();
        let mut settle = |particles: &mut [Particle], constant: f64| {
            for particle in particles {
                forces.push((particle.index, std::mem::take(&mut particle.field) * (constant * particle.strength)));
                // Each pair has been counted from both ends.
                sum.energy += 0.5 * constant * particle.strength * std::mem::take(&mut particle.potential);
            }
        };

        let (sources, mut is_complete) = (&bodies.sources, true);
        if is_any_gravity(bodies, environment) {
            gather(particles, &mut bodies.dynamic().into_iter(), &weight);
            let mut attracting = sources.attracting.iter().map(|&slot| bodies.index_of(slot));
            gather(attractors, &mut attracting, &|index| bodies.details(index).attractor_strength);
            for attractor in attractors.iter_mut() {
                let own = attractor.index;
                particles.iter_mut().filter(|it| it.index != own).for_each(|particle| attractor.meet(particle));
            }
            settle(attractors, -1.0);
            settle(particles, -1.0);
        }
        if environment.gravitation != 0.0 {
            is_complete &= cells.sum(particles);
            settle(particles, -environment.gravitation);
        }
        if environment.coulomb != 0.0 {
            let mut charged = sources.charged.iter().map(|&slot| bodies.index_of(slot));
            gather(particles, &mut charged, &|index| bodies.details(index).charge);
            is_complete &= cells.sum(particles);
            settle(particles, environment.coulomb);
        }
        Sum { is_cut_short: !is_complete, ..sum }
    }
}

#[derive(Default)]
struct Sum {
    energy: f64,
    is_cut_short: bool,
}
