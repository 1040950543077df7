//! Stage 1, integrate: gives each awake body the path that it would fly if it met nothing.
//!
//! ```text
//! x(t) = x + v t + a t² / 2        θ(t) = θ + ω t
//! ```
//!
//! The parabola is kept whole, where most engines would add `a dt` to the velocity, so free flight is exact and a body
//! can be asked where it is at any instant. `a` is gravity, or what the body's [`Forces`](crate::body::Forces) make of
//! it. Nothing moves yet: later stages bend the paths, and the impacts stage ends by moving each body to the end of its
//! own.

mod mouse_joint;

use crate::body::{Bodies, Flags, Properties, Wrench};
use crate::environment::Environment;
use crate::step::contacts::Contacts;
use crate::step::context::Step;
use crate::step::solver_bodies::SolverBodies;
use crate::threads::Executor;
use crate::{Pose, Vec2};
pub(crate) use mouse_joint::MouseJoint;

pub(crate) fn run(
    step: &mut Step,
    bodies: &mut Bodies,
    mouse_joints: &[MouseJoint],
    contacts: &Contacts,
    solver_bodies: &mut SolverBodies,
) {
    // The new paths are about to replace the last step's motion, which the lasting contacts have yet to follow.
    let has_rows = contacts.len() > 0;
    if has_rows {
        solver_bodies.note_last_motion(bodies, !step.changes.edited.is_empty(), step.executor);
    }
    mouse_joints.iter().for_each(|joint| joint.pull(bodies, step.environment));
    launch(bodies, step.environment, step.executor, has_rows.then_some(solver_bodies));
    step.stats.support_seconds += step.timing.stopwatch.lap();
}

/// Gives every awake body the parabola that it would fly if it met nothing. The rows go by the spin of that flight,
/// so it is given to the bodies `noted` for them.
fn launch(bodies: &mut Bodies, environment: &Environment, executor: &Executor, mut noted: Option<&mut SolverBodies>) {
    let (awake, all_dynamic) = (bodies.awake(), bodies.all_dynamic());
    let paths = bodies.path[awake.clone()].chunks_mut(Executor::GRAIN);
    let previous = bodies.previous[awake.clone()].chunks_mut(Executor::GRAIN);
    executor.each(
        paths.zip(previous).zip(bodies.properties[awake.clone()].chunks(Executor::GRAIN)),
        |((paths, previous), properties)| {
            for ((path, previous), properties) in paths.iter_mut().zip(previous).zip(properties) {
                *previous = Pose { position: path.position, angle: path.angle };
                path.acceleration =
                    if all_dynamic || properties.is(Flags::DYNAMIC) { environment.gravity } else { Vec2::ZERO };
            }
        },
    );
    if bodies.has_forces() || environment.acts_on_every_body() {
        for index in awake {
            if feels_forces(&bodies.properties[index], environment) {
                let (forces, properties, path) = bodies.forces_mut(index);
                path.acceleration = forces.launch(environment, properties, path);
                path.spin += forces.spin_due;
                noted.iter_mut().for_each(|noted| noted.velocity[index][2] = path.spin as f32);
            }
        }
    }
}

/// Whether more than plain gravity acts on the body in flight.
#[inline]
pub(crate) fn feels_forces(properties: &Properties, environment: &Environment) -> bool {
    properties.is(Flags::DYNAMIC) && (properties.is(Flags::HAS_FORCES) || environment.acts_on_every_body())
}

/// The acceleration of a dynamic body's flight in this step, whatever has become of its path. A sleeper has no plan
/// until it is hit, and is given the one that it would get.
pub(crate) fn free_acceleration(bodies: &Bodies, index: usize, environment: &Environment) -> Vec2 {
    let properties = &bodies.properties[index];
    if !feels_forces(properties, environment) {
        environment.gravity
    } else if properties.is(Flags::ASLEEP) && bodies.activity[index].hits == 0 {
        next_acceleration(bodies, index, environment)
    } else {
        bodies.forces(index).planned
    }
}

/// The acceleration that a step would give a dynamic body that has no plan, as a sleeper and any body between steps has none.
/// What pushed an awake one in the last frame is over.
pub(crate) fn next_acceleration(bodies: &Bodies, index: usize, environment: &Environment) -> Vec2 {
    let properties = &bodies.properties[index];
    if !feels_forces(properties, environment) {
        return environment.gravity;
    }
    let mut forces = *bodies.forces(index);
    if !properties.is(Flags::ASLEEP) {
        forces.acting = Wrench::NONE;
    }
    forces.launch(environment, properties, &bodies.path[index])
}
