//! How hard a jointed body is to turn.
//!
//! This estimates its inertia about the point that it turns about most easily, with a share of each pinned neighbour's
//! mass at the pin. A small bob on a long arm turns far more slowly than its own inertia suggests.

use crate::Vec2;
use crate::joint::End;
use crate::tolerance::{MOST_PINNED_MASS, MOST_SLICES, PINNED_SHARE, SLICE_PHASE, SLICED_ROWS};

/// What is pinned to a body, in units of its own mass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pinned {
    mass: f64,
    moment: Vec2,
    inertia: f64,
}

impl Pinned {
    /// Adds a neighbour. Each body comes with the arm from its centre of mass to the pin.
    pub fn add(&mut self, (own, arm): (&End, Vec2), (other, other_arm): (&End, Vec2)) {
        let mobility = other.inverse_mass + other.inverse_inertia * other_arm.length_squared();
        let mass = (PINNED_SHARE * own.inverse_mass / mobility).min(MOST_PINNED_MASS);
        (self.mass, self.moment) = (self.mass + mass, self.moment + arm * mass);
        self.inertia += mass * arm.length_squared();
    }

    pub fn turning_inertia(&self, own: &End) -> f64 {
        let pinned = self.inertia - self.moment.length_squared() / (1.0 + self.mass);
        1.0 / own.inverse_inertia + (pinned / own.inverse_mass).max(0.0)
    }
}

/// One over a body's turning inertia, and its mass over that inertia. Both are zero if it can't turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nimbleness([f64; 2]);

impl Nimbleness {
    #[inline]
    pub fn new(own: &End, turning_inertia: f64) -> Nimbleness {
        let turns = own.inverse_inertia > 0.0;
        Nimbleness(if turns { [1.0 / turning_inertia, 1.0 / (own.inverse_mass * turning_inertia)] } else { [0.0; 2] })
    }

    /// The square of the quickest turning that a pin may bring. When a long arm is pulled straight, all of the speed at which
    /// the two bodies are `parting` can turn into spin `ω`, with a tension of `m ω² arm`.
    #[inline]
    pub fn quickness(self, stiffness: f64, spin: f64, parting: Vec2, arm: f64) -> f64 {
        let [per_inertia, mass_per_inertia] = self.0;
        let spin_squared = spin * spin + mass_per_inertia * parting.length_squared();
        (stiffness * per_inertia).max(mass_per_inertia * spin_squared * arm * arm)
    }
}

/// How many slices a substep `h` needs to follow that, for joints with so many rows.
pub(super) fn slices_for(quickness: f64, h: f64, rows: usize) -> usize {
    ((h * quickness.sqrt() / SLICE_PHASE) as usize)
        .saturating_add(1)
        .min(MOST_SLICES)
        .min(SLICED_ROWS / rows.max(1))
        .max(1)
}
