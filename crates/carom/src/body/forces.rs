//! Everything but plain gravity that moves a body in flight: its own acceleration, forces, damping, attractors,
//! other bodies' fields, fluids and a table's cloth.
//!
//! A path is a parabola, so each of these becomes the constant acceleration that gives the right velocity at the end of
//! the step, and is worked out again when an impact bends the path.
//!
//! - Damping `c` under an acceleration `a` has `v(τ) = v + (a − c v) (1 − e^(−c τ)) / c`.
//! - An attractor is sampled at the middle of the flight. That makes the step a leapfrog, whose orbits stay closed.
//! - A [`Table`](crate::Table) gives the velocity that its cloth leaves.

use super::ambient::Ambient;
use super::properties::{Flags, Properties};
use super::push::{Push, Wrench};
use crate::Vec2;
use crate::environment::{Environment, Table};
use crate::limits::MAX_MAGNITUDE;
use crate::math::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Forces {
    pub acceleration: Vec2,
    pub gravity_scale: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    /// Like a path, the roll is `roll + roll_rate × t` within a step.
    pub roll: Vec2,
    roll_rate: Vec2,
    pub push: Push,
    /// Whether it is in the list of the bodies that have one.
    pub is_listed: bool,
    /// What that comes to, in the steps of this frame.
    pub acting: Wrench,
    /// The acceleration, and the angular one, that a table's cloth last gave it in the solver.
    pub grip: (Vec2, f64),
    /// The acceleration, and the angular one, with which a mouse joint pulls the body in this step.
    pub mouse_pull: (Vec2, f64),
    pub ambient: Ambient,
    /// The acceleration, and the angular one, that its lasting contacts and joints gave it in the last step, if a fluid slows it.
    pub support: (Vec2, f64),
    /// The part of the path's acceleration that these forces and gravity give.
    pub planned: Vec2,
    /// The part of that which is damping and drag.
    pub damped: Vec2,
    /// On a table: what that and the change of spin would be with no cloth.
    pub unbraked: (Vec2, f64),
    /// A path turns at its mean spin: half of the step's change comes at its start, and this other half at its end.
    pub spin_due: f64,
}

impl Forces {
    pub const NONE: Forces = Forces {
        acceleration: Vec2::ZERO,
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        roll: Vec2::ZERO,
        roll_rate: Vec2::ZERO,
        push: Push::NONE,
        is_listed: false,
        acting: Wrench::NONE,
        grip: (Vec2::ZERO, 0.0),
        unbraked: (Vec2::ZERO, 0.0),
        mouse_pull: (Vec2::ZERO, 0.0),
        ambient: Ambient::NONE,
        support: (Vec2::ZERO, 0.0),
        planned: Vec2::ZERO,
        damped: Vec2::ZERO,
        spin_due: 0.0,
    };

    /// Starts a step, and returns the acceleration of its flight.
    pub fn launch(&mut self, environment: &Environment, properties: &Properties, path: &Path) -> Vec2 {
        self.plan(environment, properties, path, 0.0);
        (self.spin_due, self.unbraked.1) = (0.0, 0.0);
        if properties.inverse_inertia > 0.0 {
            let twist = (self.applied(properties).1 + self.ambient.twist).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
            let mut spin =
                path.spin + (twist - self.angular_damping * path.spin) * decayed(self.angular_damping, environment.dt);
            if let Some(table) = &environment.table {
                self.unbraked.1 = spin - path.spin;
                spin = braked_spin(table, properties, spin, environment.dt);
            }
            self.spin_due = 0.5 * (spin - path.spin);
        }
        self.planned
    }

    /// Fits the rest of the flight to the velocity that an impact at `time` has left.
    pub fn bend(&mut self, environment: &Environment, properties: &Properties, path: &mut Path, time: f64) {
        if time < environment.dt {
            let before = self.planned;
            self.ambient.follow_impact(path.velocity_at(time));
            self.plan(environment, properties, path, time);
            path.push(time, self.planned - before);
        }
    }

    /// The acceleration, and the angular one, that the user's forces and the mouse joint give it.
    #[inline]
    pub fn applied(&self, properties: &Properties) -> (Vec2, f64) {
        let (Wrench { force, torque }, (pull, twist)) = (self.acting, self.mouse_pull);
        (force * properties.inverse_mass + pull, torque * properties.inverse_inertia + twist)
    }

    /// The part of its plan that is a table's cloth.
    pub fn braking(&self, environment: &Environment) -> Vec2 {
        if environment.table.is_some() { self.planned - self.unbraked.0 } else { Vec2::ZERO }
    }

    /// Replaces the plan for the cloth with what the solver found: its mean acceleration, and the roll that it leaves.
    pub fn set_braking(&mut self, braking: Vec2, roll: Vec2, dt: f64) {
        (self.planned, self.roll_rate) = (self.unbraked.0 + braking, (roll - self.roll) / dt);
    }

    /// A cushion's friction acts on a rolling ball's top spin too, and takes up to `grip` of the roll toward it.
    pub fn rub(&mut self, normal: Vec2, grip: f64, time: f64) {
        self.roll -= normal * (self.roll + self.roll_rate * time).dot(normal).clamp(-grip, grip);
    }

    /// Ends a step, and returns the change of spin that was still due.
    pub fn land(&mut self, dt: f64) -> f64 {
        self.roll += std::mem::take(&mut self.roll_rate) * dt;
        (self.planned, self.mouse_pull) = (Vec2::ZERO, (Vec2::ZERO, 0.0));
        std::mem::take(&mut self.spin_due)
    }

    fn plan(&mut self, environment: &Environment, properties: &Properties, path: &Path, time: f64) {
        let span = environment.dt - time;
        let velocity = path.velocity_at(time);
        let field = environment.field_at(path.position_at(time) + velocity * (0.5 * span), properties.radius);
        self.planned = (field * self.gravity_scale
            + self.acceleration
            + self.acting.force * properties.inverse_mass
            + self.mouse_pull.0
            + self.ambient.field
            + self.ambient.drag)
            .capped();
        let undamped = self.planned;
        if self.linear_damping > 0.0 {
            self.planned = (undamped - velocity * self.linear_damping) * (decayed(self.linear_damping, span) / span);
        }
        self.damped = self.planned - undamped + self.ambient.drag;
        if let Some(table) = &environment.table {
            let roll = self.roll + self.roll_rate * time;
            self.unbraked.0 = self.planned;
            let (end, end_roll) = braked(table, properties, velocity + self.planned * span, roll, span);
            self.planned = (end - velocity) / span;
            self.roll_rate = (end_roll - roll) / span;
            self.roll = roll - self.roll_rate * time;
        }
    }
}

/// The velocity and the roll that a table's cloth leaves a body after `span`.
pub(crate) fn braked(table: &Table, properties: &Properties, velocity: Vec2, roll: Vec2, span: f64) -> (Vec2, Vec2) {
    if properties.is(Flags::BALL) {
        table.skid_and_roll(velocity, roll, span)
    } else {
        (table.slide(velocity, span), roll)
    }
}

/// The same for its spin.
pub(crate) fn braked_spin(table: &Table, properties: &Properties, spin: f64, span: f64) -> f64 {
    spin.signum() * (spin.abs() - spin_braking(table, properties) * span).max(0.0)
}

pub(crate) fn spin_braking(table: &Table, properties: &Properties) -> f64 {
    if properties.is(Flags::BALL) {
        table.sphere_spin_braking(properties.radius)
    } else {
        table.flat_spin_braking(properties.inverse_inertia / properties.inverse_mass)
    }
}

/// `(1 − e^(−damping × span)) / damping`.
fn decayed(damping: f64, span: f64) -> f64 {
    if damping * span > 0.0 { -libm::expm1(-damping * span) / damping } else { span }
}
