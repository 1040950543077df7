//! What holds a soft body's closed skin in shape, in the substeps. Its beads are joined by springs, which are joints like any other.
//!
//! - **Pressure.** The gas inside obeys Boyle's law, and balances the air outside at the area `A₀` that the skin was made with:
//!   `p = pressure × (A₀ / A − 1)`. It is taken at the area that the substep will *end* with, so that area stays above 0.
//! - **Stiffness.** Each bead is drawn to its place in the first shape, laid over the skin as well as it fits (Müller, Heidelberger,
//!   Teschner and Gross, "Meshless Deformations Based on Shape Matching", 2005). That shape has a way round, so a skin has no
//!   rest while it is inside out.
//! - **Damping** slows the beads' motion about the skin's own drift and spin, and so leaves rolling alone.
//!
//! None of them changes the skin's momentum or its angular momentum.

use std::ops::Range;

use super::arrays::Substeps;
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::joint::{Joints, Motion};
use crate::soft::{Firmness, Ring, SoftBodies};
use crate::tolerance::QUICKEST_SPRING;

struct Bead {
    index: usize,
    inverse_mass: f64,
    /// As the step began. The place is from the skin's first bead.
    start: Vec2,
    flight: Motion,
    /// The velocity that the skin gave it in the last substep, which the kick has repeated.
    given: Vec2,
}

struct Skin {
    tier: usize,
    beads: Range<usize>,
    firmness: Firmness,
    rest_area: f64,
    /// The greatest inverse mass of its beads.
    lightest: f64,
    bending: f64,
}

/// The closed skins that are awake. Working memory.
#[derive(Default)]
pub(super) struct Skins {
    skins: Vec<Skin>,
    beads: Vec<Bead>,
    /// Beside `beads`.
    rest: Vec<Vec2>,
    /// Of one skin's beads.
    places: Vec<Vec2>,
    velocities: Vec<Vec2>,
    strains: Vec<Vec2>,
    /// The energy that damping has taken in this step.
    pub damped: f64,
}

impl Skins {
    pub fn gather(&mut self, bodies: &Bodies, joints: &Joints, soft_bodies: &SoftBodies, dt: f64) {
        self.skins.clear();
        self.beads.clear();
        self.rest.clear();
        self.damped = 0.0;
        for (_, skin) in soft_bodies.all() {
            let first =
                skin.indices(bodies).next().flatten().filter(|&index| !bodies.properties[index].is(Flags::ASLEEP));
            let Some(first) = first.filter(|_| skin.is_closed(bodies, joints)) else { continue };
            let beads = self.beads.len()..self.beads.len() + skin.rest.len();
            self.beads.extend(skin.indices(bodies).flatten().map(|index| Bead {
                index,
                inverse_mass: bodies.properties[index].inverse_mass,
                start: bodies.path[index].position - bodies.path[first].position,
                flight: Motion { linear: bodies.path[index].velocity, angular: bodies.path[index].spin },
                given: Vec2::ZERO,
            }));
            self.rest.extend(&skin.rest);
            let (tier, rest_area) = (bodies.effort[first].tier(), Ring(&skin.rest).area());
            let lightest = skin.lightest(bodies);
            let bending = skin.firmness.bending(beads.len(), lightest, dt);
            self.skins.push(Skin { tier, beads, firmness: skin.firmness, rest_area, lightest, bending });
        }
    }

    pub fn solve(&mut self, tier: usize, state: &mut Substeps) {
        let Skins { skins, beads, rest, places, velocities, strains, damped } = self;
        for skin in skins.iter().filter(|skin| skin.tier == tier) {
            let beads = &mut beads[skin.beads.clone()];
            let free = |bead: &Bead, state: &Substeps| state.velocity_of(bead.index, bead.flight).linear - bead.given;
            places.clear();
            places.extend(beads.iter().map(|bead| bead.start + state.moved(bead.index, bead.flight).linear));
            velocities.clear();
            velocities.extend(beads.iter().map(|bead| free(bead, state)));

            let resistance = skin.resistance(state.h);
            Ring(places).strain(Ring(&rest[skin.beads.clone()]), skin.bending, strains);
            let rigid = skin.keep_shape(beads, strains, Ring(places), velocities, state.h);
            skin.keep_area(beads, Ring(places), velocities, state.h / (1.0 + resistance * skin.lightest), state.h);
            let wobbles = places
                .iter()
                .zip(&*velocities)
                .map(|(&place, &velocity)| (velocity - rigid.at(place)).length_squared());
            *damped += resistance * wobbles.sum::<f64>();

            for (bead, &linear) in beads.iter_mut().zip(&*velocities) {
                bead.given = linear - free(bead, state);
                state.set_velocity(
                    bead.index,
                    bead.flight,
                    Motion { linear, ..state.velocity_of(bead.index, bead.flight) },
                );
            }
        }
    }
}

/// A skin's own drift and spin.
struct Rigid {
    middle: Vec2,
    drift: Vec2,
    spin: f64,
}

impl Rigid {
    fn of(ring: Ring, velocities: &[Vec2]) -> Rigid {
        let (middle, drift) = (Vec2::mean(ring.0), Vec2::mean(velocities));
        let arms = || ring.0.iter().map(|&place| place - middle);
        let turning: f64 = arms().zip(velocities).map(|(arm, &velocity)| arm.cross(velocity - drift)).sum();
        Rigid { middle, drift, spin: turning / arms().map(Vec2::length_squared).sum::<f64>().max(f64::MIN_POSITIVE) }
    }

    fn at(&self, place: Vec2) -> Vec2 {
        self.drift + (place - self.middle).perp() * self.spin
    }
}

impl Skin {
    /// The impulse on a bead for each unit of its wobbling. As for a joint's spring, what is too quick for a substep is damped.
    fn resistance(&self, h: f64) -> f64 {
        let (Firmness { stiffness, damping, .. }, count) = (self.firmness, self.beads.len() as f64);
        h * damping / count + (h * h * stiffness / count - QUICKEST_SPRING / self.lightest).max(0.0)
    }

    fn keep_shape(&self, beads: &[Bead], strains: &[Vec2], ring: Ring, velocities: &mut [Vec2], h: f64) -> Rigid {
        let (rigid, resistance) = (Rigid::of(ring, velocities), self.resistance(h));
        let pull = h * self.firmness.stiffness / beads.len() as f64;
        for (((bead, velocity), &place), &strain) in beads.iter().zip(velocities).zip(ring.0).zip(strains) {
            let impulse = -strain * pull - (*velocity - rigid.at(place)) * resistance;
            *velocity += impulse * (bead.inverse_mass / (1.0 + resistance * self.lightest));
        }
        rigid
    }

    /// Damping resists the pressure's push too, which so has the effect of one that lasts for the shorter `time`. The area at the
    /// substep's end is `A = coasting + h × time × mobility × p`, and with Boyle's law that is a quadratic in `A`.
    fn keep_area(&self, beads: &[Bead], ring: Ring, velocities: &mut [Vec2], time: f64, h: f64) {
        let (mut coasting, mut mobility) = (ring.area(), 0.0);
        for ((bead, velocity), face) in beads.iter().zip(&*velocities).zip(ring.faces()) {
            coasting += h * face.dot(*velocity);
            mobility += bead.inverse_mass * face.length_squared();
        }
        if mobility > 0.0 {
            let give = h * time * mobility * self.firmness.pressure;
            let (half, product) = (0.5 * (coasting - give), give * self.rest_area);
            let root = (half * half + product).sqrt();
            let area = if half >= 0.0 { half + root } else { product / (root - half) };
            let impulse = (area - coasting) / (h * mobility);
            for ((bead, velocity), face) in beads.iter().zip(velocities).zip(ring.faces()) {
                *velocity += face * (impulse * bead.inverse_mass);
            }
        }
    }
}
