//! Everything but plain gravity that moves a body in flight: its own acceleration, forces, damping, attractors and a
//! table's cloth.
//!
//! A path is a parabola, so each of these becomes the constant acceleration that gives the right velocity at the end of
//! the step, and is worked out again when an impact bends the path.
//!
//! - Damping `c` under an acceleration `a` has `v(τ) = v + (a − c v) (1 − e^(−c τ)) / c`.
//! - An attractor is sampled at the middle of the flight. That makes the step a leapfrog, whose orbits stay closed.
//! - A sphere with velocity `v` and roll `w` skids along `v − w`. Friction `μ g` slows `v` and speeds `w` by `5/2` of
//!   that, until they agree. Then rolling resistance slows both.

use super::{Flags, Solid};
use crate::limits::MAX_MAGNITUDE;
use crate::math::Path;
use crate::room::Room;
use crate::{Table, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drive {
    pub acceleration: Vec2,
    pub gravity_scale: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    /// Like a path, the roll is `roll + roll_rate × t` within a step.
    pub roll: Vec2,
    roll_rate: Vec2,
    pub force: Vec2,
    pub torque: f64,
    /// The acceleration, and the angular one, with which a grab pulls the body in this step.
    pub tug: (Vec2, f64),
    /// The part of the path's acceleration that is this drive's, gravity included.
    planned: Vec2,
    /// A path turns at its mean spin: half of the step's change comes at its start, and this other half at its end.
    pub spin_due: f64,
}

impl Drive {
    pub const NONE: Drive = Drive {
        acceleration: Vec2::ZERO,
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        roll: Vec2::ZERO,
        roll_rate: Vec2::ZERO,
        force: Vec2::ZERO,
        torque: 0.0,
        tug: (Vec2::ZERO, 0.0),
        planned: Vec2::ZERO,
        spin_due: 0.0,
    };

    /// Starts a step, and returns the acceleration of its flight.
    pub fn launch(&mut self, room: &Room, solid: &Solid, path: &Path) -> Vec2 {
        self.plan(room, solid, path, 0.0);
        self.spin_due = 0.0;
        if solid.inverse_inertia > 0.0 {
            let twist = (self.torque * solid.inverse_inertia + self.tug.1).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
            let mut spin =
                path.spin + (twist - self.angular_damping * path.spin) * decayed(self.angular_damping, room.dt);
            if let Some(table) = &room.table {
                spin = spin.signum() * (spin.abs() - spin_braking(table, solid) * room.dt).max(0.0);
            }
            self.spin_due = 0.5 * (spin - path.spin);
        }
        self.planned
    }

    /// Fits the rest of the flight to the velocity that an impact at `time` has left.
    pub fn bend(&mut self, room: &Room, solid: &Solid, path: &mut Path, time: f64) {
        if time < room.dt {
            let before = self.planned;
            self.plan(room, solid, path, time);
            path.push(time, self.planned - before);
        }
    }

    /// A cushion's friction acts on a rolling ball's top spin too, and takes up to `grip` of the roll toward it.
    pub fn rub(&mut self, normal: Vec2, grip: f64, time: f64) {
        self.roll -= normal * (self.roll + self.roll_rate * time).dot(normal).clamp(-grip, grip);
    }

    /// Ends a step, and returns the change of spin that was still due.
    pub fn land(&mut self, dt: f64) -> f64 {
        self.roll += std::mem::take(&mut self.roll_rate) * dt;
        (self.planned, self.tug) = (Vec2::ZERO, (Vec2::ZERO, 0.0));
        std::mem::take(&mut self.spin_due)
    }

    fn plan(&mut self, room: &Room, solid: &Solid, path: &Path, time: f64) {
        let span = room.dt - time;
        let velocity = path.velocity_at(time);
        let mut field = room.gravity;
        if !room.attractors.is_empty() {
            let middle = path.position_at(time) + velocity * (0.5 * span);
            room.attractors.iter().for_each(|attractor| field += attractor.pull(middle, solid.radius));
        }
        self.planned =
            (field * self.gravity_scale + self.acceleration + self.force * solid.inverse_mass + self.tug.0).capped();
        if self.linear_damping > 0.0 {
            self.planned =
                (self.planned - velocity * self.linear_damping) * (decayed(self.linear_damping, span) / span);
        }
        if let Some(table) = &room.table {
            let roll = self.roll + self.roll_rate * time;
            let unbraked = velocity + self.planned * span;
            let (end, end_roll) = if solid.is(Flags::BALL) {
                skid_and_roll(table, unbraked, roll, span)
            } else {
                (slowed(unbraked, table.friction * table.gravity * span), roll)
            };
            self.planned = (end - velocity) / span;
            self.roll_rate = (end_roll - roll) / span;
            self.roll = roll - self.roll_rate * time;
        }
    }
}

/// `(1 − e^(−damping × span)) / damping`.
fn decayed(damping: f64, span: f64) -> f64 {
    if damping * span > 0.0 { -libm::expm1(-damping * span) / damping } else { span }
}

fn slowed(velocity: Vec2, by: f64) -> Vec2 {
    let speed = velocity.length();
    if speed > by { velocity * (1.0 - by / speed) } else { Vec2::ZERO }
}

/// A sphere's velocity and roll after `span`.
fn skid_and_roll(table: &Table, velocity: Vec2, roll: Vec2, span: f64) -> (Vec2, Vec2) {
    let slip = velocity - roll;
    let slip_braking = 3.5 * table.friction * table.gravity;
    if slip.length() >= slip_braking * span && slip != Vec2::ZERO {
        let lost = slip - slowed(slip, slip_braking * span);
        return (velocity - lost * (2.0 / 7.0), roll + lost * (5.0 / 7.0));
    }
    let skid_time = if slip_braking > 0.0 { slip.length() / slip_braking } else { 0.0 };
    let rolling = slowed(velocity - slip * (2.0 / 7.0), table.rolling_resistance * table.gravity * (span - skid_time));
    (rolling, rolling)
}

/// How fast the cloth takes away spin about the vertical. A sphere feels the torque that resists its rolling, and a
/// flat body rubs at about its radius of gyration.
fn spin_braking(table: &Table, solid: &Solid) -> f64 {
    if solid.is(Flags::BALL) {
        2.5 * table.rolling_resistance * table.gravity / solid.radius
    } else {
        table.friction * table.gravity * (solid.inverse_inertia / solid.inverse_mass).sqrt()
    }
}
