//! A table seen from above, and what its cloth does to the bodies on it.
//!
//! A sphere with velocity `v` and roll `w` (the velocity at which it would roll without skidding) skids along `v − w`.
//! Friction `μ g` slows `v`, and speeds `w` by `q = m r² / I` times that, until they agree. Then rolling resistance slows
//! both.

use crate::error::check;
use crate::{Result, Vec2};

/// `I / (m r²)` of a solid sphere, which is what a ball on a table is.
pub(crate) const SPHERE_GYRATION: f64 = 2.0 / 5.0;

/// A sphere's `q`.
pub(crate) const SPHERE_TURNING: f64 = 1.0 / SPHERE_GYRATION;

/// Makes the world a table seen from above. Circles are solid spheres on it: they skid, then roll, then stop.
/// Other shapes slide.
///
/// ```
/// let cloth = carom::Table::new(9.81).friction(0.2).rolling_resistance(0.01);
/// let world = carom::World::builder().table(cloth).build()?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The acceleration that presses bodies onto the table.
    pub gravity: f64,
    /// A skidding body slows at `friction × gravity`.
    pub friction: f64,
    /// A rolling ball slows at `rolling_resistance × gravity`.
    pub rolling_resistance: f64,
}

impl Table {
    /// A table with a pool cloth's friction of 0.2 and rolling resistance of 0.01.
    pub fn new(gravity: f64) -> Table {
        Table { gravity, friction: 0.2, rolling_resistance: 0.01 }
    }

    /// Sets the friction of a skid.
    #[must_use]
    pub fn friction(self, friction: f64) -> Table {
        Table { friction, ..self }
    }

    /// Sets the resistance to rolling.
    #[must_use]
    pub fn rolling_resistance(self, rolling_resistance: f64) -> Table {
        Table { rolling_resistance, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::not_negative("gravity", self.gravity)?;
        check::coefficient("friction", self.friction)?;
        check::coefficient("rolling_resistance", self.rolling_resistance)?;
        Ok(())
    }

    /// The velocity of a flat body after it has slid for `span`.
    pub(crate) fn slide(&self, velocity: Vec2, span: f64) -> Vec2 {
        slowed(velocity, self.friction * self.gravity * span)
    }

    /// A sphere's velocity and roll after `span`.
    pub(crate) fn skid_and_roll(&self, velocity: Vec2, roll: Vec2, span: f64) -> (Vec2, Vec2) {
        // The slip that is lost comes partly out of the velocity, and partly goes into the roll.
        let (from_velocity, into_roll) = (1.0 / (1.0 + SPHERE_TURNING), SPHERE_TURNING / (1.0 + SPHERE_TURNING));
        let slip = velocity - roll;
        let slip_braking = (1.0 + SPHERE_TURNING) * self.friction * self.gravity;
        if slip.length() >= slip_braking * span && slip != Vec2::ZERO {
            let lost = slip - slowed(slip, slip_braking * span);
            return (velocity - lost * from_velocity, roll + lost * into_roll);
        }
        let skid_time = if slip_braking > 0.0 { slip.length() / slip_braking } else { 0.0 };
        let braking = self.rolling_resistance * self.gravity * (span - skid_time);
        let rolling = slowed(velocity - slip * from_velocity, braking);
        (rolling, rolling)
    }

    /// How fast a sphere loses spin about the vertical. It feels the torque that resists its rolling.
    pub(crate) fn sphere_spin_braking(&self, radius: f64) -> f64 {
        SPHERE_TURNING * self.rolling_resistance * self.gravity / radius
    }

    /// The same for a flat body, which rubs at about its radius of gyration `√(I / m)`.
    pub(crate) fn flat_spin_braking(&self, mass_over_inertia: f64) -> f64 {
        self.friction * self.gravity * mass_over_inertia.sqrt()
    }
}

fn slowed(velocity: Vec2, by: f64) -> Vec2 {
    let speed = velocity.length();
    if speed > by { velocity * (1.0 - by / speed) } else { Vec2::ZERO }
}
