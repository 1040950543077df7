//! Reading and changing what a body does to others without touching them.

use super::body_mut::BodyMut;
use super::body_ref::BodyRef;
use crate::body::Flags;
use crate::error::check;
use crate::{Fluid, Result};

impl BodyRef<'_> {
    /// Its electric charge.
    pub fn charge(&self) -> f64 {
        self.details().charge
    }

    /// Its strength as an attractor.
    pub fn attractor_strength(&self) -> f64 {
        self.details().attractor_strength
    }

    /// The fluid that fills its sensors.
    pub fn fluid(&self) -> Option<Fluid> {
        self.details().fluid.as_deref().copied()
    }
}

impl BodyMut<'_> {
    /// Sets its electric charge.
    pub fn set_charge(&mut self, charge: f64) -> Result<()> {
        check::field_strength("charge", charge)?;
        if self.world.environment.coulomb != 0.0 {
            self.world.wake(self.index);
        }
        self.edit_details(&mut |details| details.charge = charge)
    }

    /// Sets its strength as an attractor.
    pub fn set_attractor_strength(&mut self, attractor_strength: f64) -> Result<()> {
        let (bodies, attractor_strength) =
            (&self.world.bodies, check::field_strength("attractor_strength", attractor_strength)?);
        bodies.sources.check_room(bodies.details(self.index).attractor_strength, attractor_strength)?;
        // While any body has one, none sleeps.
        if attractor_strength != 0.0 && bodies.sources.attracting.is_empty() {
            self.world.wake_all();
        }
        self.edit_details(&mut |details| details.attractor_strength = attractor_strength)
    }

    /// Fills its sensors with a fluid, or empties them. A body that has no sensor becomes one.
    pub fn set_fluid(&mut self, fluid: Option<Fluid>) -> Result<()> {
        fluid.iter().try_for_each(Fluid::check)?;
        if fluid.as_ref() == self.world.bodies.details(self.index).fluid.as_deref() {
            return Ok(());
        }
        self.world.wake_immersed(self.index);
        self.edit_details(&mut |details| details.fluid = fluid.map(Box::new))?;
        self.world.wake_immersed(self.index);
        if fluid.is_some() && !self.properties().is(Flags::SENSES) { self.set_sensor(true) } else { Ok(()) }
    }
}
