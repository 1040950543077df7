//! What each body weighs.

use std::f64::consts::PI;

use super::properties::Flags;
use super::store::Bodies;
use crate::environment::Environment;

impl Bodies {
    /// Where shapes overlap, each counts.
    pub fn area(&self, index: usize) -> f64 {
        let radius = self.properties[index].radius;
        self.form(index).map_or(PI * (radius * radius), |form| form.area)
    }

    /// For a body that is not dynamic, the mass that it would have.
    pub fn mass(&self, index: usize) -> f64 {
        let weight = self.record(index).weight;
        let of_ball = || {
            let density = self.details(index).circle.as_ref().and_then(|own| own.density);
            self.area(index) * density.map_or(1.0, |own| own / weight.density())
        };
        weight.mass(self.form(index).map_or_else(of_ball, |form| form.weighed_area))
    }

    /// The body's inertia for each unit of mass. On a table a ball is a sphere.
    pub fn gyration(&self, index: usize, environment: &Environment) -> f64 {
        let radius = self.properties[index].radius;
        let of_shapes = self.form(index).map_or(environment.ball_gyration() * (radius * radius), |form| form.gyration);
        self.details(index).inertia.map_or(of_shapes, |inertia| inertia / self.mass(index))
    }

    pub fn refresh_mass(&mut self, index: usize, environment: &Environment) {
        let flags = self.properties[index].flags;
        let inverse_mass = if flags.any(Flags::DYNAMIC) { 1.0 / self.mass(index) } else { 0.0 };
        let turns = flags.any(Flags::DYNAMIC) && !flags.any(Flags::FIXED_ROTATION);
        let inverse_inertia = if turns { inverse_mass / self.gyration(index, environment) } else { 0.0 };
        let properties = &mut self.properties[index];
        (properties.inverse_mass, properties.inverse_inertia) = (inverse_mass, inverse_inertia);
    }

    /// Weighs every dynamic body again, after a table has come or gone.
    pub fn refresh_masses(&mut self, environment: &Environment) {
        self.dynamic().into_iter().for_each(|index| self.refresh_mass(index, environment));
        self.changes.surroundings = true;
    }
}
