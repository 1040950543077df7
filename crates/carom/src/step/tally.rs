//! Adds up the work that is done in a step, for a world that keeps an [account](crate::EnergyAccount) of its energy.
//!
//! An impulse `P` that takes a velocity from `v₀` to `v₁` does the work `P · (v₀ + v₁) / 2`, and a steady force `F` does
//! `F · Δx`. Each stage applies one of those to what it has done.

use crate::Vec2;
use crate::body::{Bodies, Flags, Forces, spin_braking};
use crate::environment::Environment;
use crate::joint::Motion;
use crate::step::contacts::{Blow, Contacts};

/// Friction and damping are what was taken, and the others what was given.
#[derive(Default)]
pub(crate) struct Tally {
    pub friction: f64,
    pub damping: f64,
    pub motors: f64,
    pub applied: f64,
    /// Whether a joint was at a limit, and so may have been stopped dead.
    pub any_limit: bool,
    /// The indices of the bodies that the user pushes, each with that acceleration.
    pushes: Vec<(usize, Motion)>,
}

/// What resists a body's flight, as accelerations: damping and drag, a table's cloth, and of those the drag alone.
#[derive(Clone, Copy)]
pub(crate) struct Resisted([Vec2; 3]);

impl Resisted {
    pub fn of(forces: &Forces, environment: &Environment) -> Resisted {
        Resisted([forces.damped, forces.braking(environment), forces.ambient.drag])
    }
}

impl Tally {
    /// Call once the flights are planned.
    pub fn note_pushes(&mut self, bodies: &Bodies) {
        let pushed = bodies.awake().map(|index| (index, bodies.forces(index).applied(&bodies.properties[index])));
        self.pushes.extend(
            pushed
                .filter(|(_, push)| *push != (Vec2::ZERO, 0.0))
                .map(|(index, (linear, angular))| (index, Motion { linear, angular })),
        );
    }

    /// Counts what has resisted a body up to `time`, less what goes on to. Over all of a path's bends and its end, that adds up
    /// to each force times the distance that it acted over.
    pub fn add_resistance(
        &mut self,
        bodies: &Bodies,
        index: usize,
        time: f64,
        so_far: Resisted,
        from_now: Option<Resisted>,
    ) {
        let (moved, mass) =
            (bodies.path[index].position_at(time) - bodies.previous[index].position, bodies.mass(index));
        let [damped, braked, drag] =
            [0, 1, 2].map(|kind| so_far.0[kind] - from_now.map_or(Vec2::ZERO, |it| it.0[kind]));
        // A current gives what it would to a body that moved with it, and the rest of that is lost.
        let from_current = mass * drag.dot(bodies.forces(index).ambient.flow) * time;
        self.motors += from_current;
        self.damping += from_current - mass * damped.dot(moved);
        self.friction -= mass * braked.dot(moved);
    }

    /// Call for each body that has moved, when its path is complete.
    pub fn add_flight(&mut self, bodies: &Bodies, index: usize, environment: &Environment) {
        let (properties, forces, dt) = (&bodies.properties[index], bodies.forces(index), environment.dt);
        if !(properties.is(Flags::DYNAMIC) && properties.is(Flags::HAS_FORCES)) {
            return;
        }
        self.add_resistance(bodies, index, dt, Resisted::of(forces, environment), None);
        if properties.inverse_inertia > 0.0 {
            let (turned, inertia) =
                (bodies.path[index].angle_at(dt) - bodies.previous[index].angle, 1.0 / properties.inverse_inertia);
            // The rate of damping that takes as much from the mean spin as the true one takes from the first.
            let left = libm::exp(-forces.angular_damping * dt);
            let rate = 2.0 * (1.0 - left) / ((1.0 + left) * dt);
            self.damping += inertia * turned * (rate * turned / dt - forces.ambient.drag_twist);
            self.friction +=
                environment.table.map_or(0.0, |table| inertia * spin_braking(&table, properties) * turned.abs());
        }
    }

    /// Call when the paths are complete.
    pub fn add_pushes(&mut self, bodies: &Bodies, dt: f64) {
        for (index, push) in self.pushes.drain(..) {
            let (path, start, properties) = (&bodies.path[index], bodies.previous[index], &bodies.properties[index]);
            for (work, inverse) in [
                (push.linear.dot(path.position_at(dt) - start.position), properties.inverse_mass),
                (push.angular * (path.angle_at(dt) - start.angle), properties.inverse_inertia),
            ] {
                self.applied += if inverse > 0.0 { work / inverse } else { 0.0 };
            }
        }
    }

    /// Call when the solver has given the bodies their paths. Each contact is taken as it is in the middle of the step.
    pub fn add_contacts(&mut self, bodies: &Bodies, contacts: &Contacts, dt: f64) {
        for home in contacts.rows() {
            let Blow { pair, carried, .. } = contacts.bearing(bodies, home, dt);
            let points = pair.points(bodies, 0.5 * dt, pair.size(bodies));
            let Some(point) = points.iter().min_by(|first, second| first.gap.total_cmp(&second.gap)) else { continue };
            let ((a, b), (arm_a, arm_b)) = (pair.bodies(), pair.arms(bodies, point, 0.5 * dt));
            let velocity =
                |body: usize, arm: Vec2| bodies.path[body].velocity_at(0.5 * dt) + arm.perp() * bodies.path[body].spin;
            let (belt, rubbing) = (point.normal.perp() * pair.belt_speed(bodies), carried.impulse - carried.push);
            let rolling = pair.rolling_arm(bodies) * (bodies.path[b].spin - bodies.path[a].spin).abs();
            self.friction +=
                carried.push.length() * rolling - rubbing.dot(velocity(b, arm_b) - velocity(a, arm_a) + belt);
            self.motors -= rubbing.dot(belt);
            if !bodies.properties[b].is(Flags::DYNAMIC) {
                self.motors -= carried.impulse.dot(velocity(b, arm_b));
            }
        }
    }
}
