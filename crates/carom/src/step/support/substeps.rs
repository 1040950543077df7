//! The substep loop, which takes the supported bodies through a step.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::ball_solver::Turning;
use super::joints::{JointSolver, Substeps};
use super::shape_solver::FlagUnsure;
use super::soft_step::{Relax, Solve, WarmStart};
use crate::body::{Bodies, Changes, Flags};
use crate::joint::{Joints, LoadedJoint};
use crate::simd::{BLOCK, F32s, dispatch};
use crate::step::contacts::{ContactPair, Contacts, RowKind, shape_row};
use crate::step::context::Step;
use crate::step::solver_bodies::{SolverBodies, quad};
use crate::threads::{Executor, Place};
use crate::tolerance::USUAL_SUBSTEPS;

/// Numbers in one job of a loop over flattened quads, which does very little to each.
const FLAT_GRAIN: usize = 16 * Executor::GRAIN;

/// Working memory.
#[derive(Default)]
pub(super) struct Solver {
    joints: JointSolver,
    /// The substeps of this step, and the length of one.
    count: usize,
    h: f64,
    flagged: Vec<Place>,
    order: Vec<u64>,
    pub unsure: Vec<ContactPair>,
    pub loaded_joints: Vec<LoadedJoint>,
}

impl Solver {
    /// Call in every step, even one that solves nothing.
    pub fn begin_step(&mut self, changes: &Changes, bodies: &Bodies, joints: &mut Joints, substeps: usize, dt: f64) {
        self.joints.apply_changes(changes, bodies, joints);
        (self.count, self.h) = (substeps, dt / substeps as f64);
        self.unsure.clear();
        self.loaded_joints.clear();
    }

    pub fn duration(&self) -> f64 {
        self.h * self.count as f64
    }

    pub fn solve(
        &mut self,
        step: &Step,
        bodies: &Bodies,
        contacts: &mut Contacts,
        joints: &mut Joints,
        state: &mut SolverBodies,
    ) {
        let (executor, count, h) = (step.executor, self.count, self.h);
        let solve = Solve::new(step.environment.dt, count);
        let turning = (1.0 / step.environment.ball_gyration()) as f32;
        contacts.balls.sort_a_colour(&mut self.order);
        contacts.shapes.sort_a_colour(&mut self.order);
        contacts.rescale_impulses(USUAL_SUBSTEPS, count);

        // Warm start: the last step's impulses join gravity in `spare`, which is the first substep's kick.
        state.load(bodies, h, count, executor);
        contacts.balls.run_pass(executor, &Turning(WarmStart, turning), &mut state.spare, &mut state.shift);
        contacts.shapes.run_pass(executor, &WarmStart, &mut state.spare, &mut state.shift);
        self.joints.begin(bodies, joints, &mut state.for_joints(h, count, executor));
        for substep in 0..count {
            // Integrate the velocities.
            state.kick(bodies, substep == 0, executor);

            // Solve each contact as a spring, which pushes overlap out.
            self.joints.solve(&mut state.for_joints(h, count, executor));
            contacts.balls.run_pass(executor, &solve, &mut state.velocity, &mut state.shift);
            contacts.shapes.run_pass(executor, &solve, &mut state.velocity, &mut state.shift);

            // Integrate the positions.
            state.drift(bodies, solve.h, executor);

            // Solve it again rigidly and with friction, which takes back the speed that the spring gave.
            self.joints.relax(&mut state.for_joints(h, count, executor));
            contacts.balls.run_pass(executor, &Turning(Relax, turning), &mut state.velocity, &mut state.shift);
            contacts.shapes.run_pass(executor, &Relax, &mut state.velocity, &mut state.shift);
        }
        self.joints.finish(bodies, joints, &mut state.for_joints(h, count, executor), &mut self.loaded_joints);

        contacts.rescale_impulses(count, USUAL_SUBSTEPS);
        // Pairs that moved too far for their rows to be sure of them are also swept for impacts.
        contacts.shapes.run_pass(executor, &FlagUnsure, &mut state.velocity, &mut state.shift);
        contacts.shapes.flagged(shape_row::FLAG, &mut self.flagged);
        self.unsure.extend(self.flagged.iter().map(|&place| contacts.pair(RowKind::Shapes, place)));
    }
}

impl SolverBodies {
    fn for_joints(&mut self, h: f64, count: usize, executor: &Executor) -> Substeps<'_> {
        let SolverBodies { velocity, shift, spare } = self;
        Substeps { velocity, shift, kick: spare, h, count, simd: executor.simd }
    }

    /// Starts from each body's flight.
    fn load(&mut self, bodies: &Bodies, h: f64, count: usize, executor: &Executor) {
        self.fit(bodies);
        let awake = bodies.awake();
        let own = self.velocity[awake.clone()]
            .chunks_mut(Executor::GRAIN)
            .zip(self.spare[awake.clone()].chunks_mut(Executor::GRAIN));
        executor.each(own.zip(bodies.path[awake.clone()].chunks(Executor::GRAIN)), |((velocity, kick), paths)| {
            dispatch!(executor.simd, _simd => for ((velocity, kick), path) in velocity.iter_mut().zip(kick).zip(paths) {
                (*velocity, *kick) = (quad(path.velocity, path.spin, 0.0), quad(path.acceleration * h, 0.0, 0.0));
            });
        });
        self.shift[awake.clone()].fill([0.0; 4]);
        // A path takes its change of spin in two halves, and the solver spreads it over the substeps instead.
        if !bodies.has_forces() {
            return;
        }
        for index in awake.filter(|&index| bodies.properties[index].is(Flags::HAS_FORCES)) {
            let due = bodies.forces(index).spin_due;
            self.velocity[index][2] = (bodies.path[index].spin - due) as f32;
            self.spare[index][2] = (2.0 * due / count as f64) as f32;
        }
    }

    /// Applies gravity and the warm start. After the first substep their sum is exactly the change that the last substep
    /// made to the body, so warm starting takes no pass over the rows.
    fn kick(&mut self, bodies: &Bodies, first: bool, executor: &Executor) {
        let (velocity, spare) =
            (self.velocity[bodies.awake()].as_flattened_mut(), self.spare[bodies.awake()].as_flattened_mut());
        executor.each(velocity.chunks_mut(FLAT_GRAIN).zip(spare.chunks_mut(FLAT_GRAIN)), |(velocity, spare)| {
            dispatch!(executor.simd, simd => {
                kick(simd, velocity, spare, first)
            });
        });
    }

    fn drift(&mut self, bodies: &Bodies, h: f32, executor: &Executor) {
        let (shift, velocity) =
            (self.shift[bodies.awake()].as_flattened_mut(), self.velocity[bodies.awake()].as_flattened());
        executor.each(shift.chunks_mut(FLAT_GRAIN).zip(velocity.chunks(FLAT_GRAIN)), |(shift, velocity)| {
            dispatch!(executor.simd, _simd => shift.iter_mut().zip(velocity).for_each(|(shift, velocity)| *shift += h * velocity));
        });
    }
}

/// See [`SolverBodies::kick`]. The arrays are flattened quads, whose loads it leaves alone.
#[inline(always)]
fn kick<S: Simd>(simd: S, velocity: &mut [f32], spare: &mut [f32], first: bool) {
    let (share, whole) = (f32x4::from_slice(simd, &[1.0, 1.0, 1.0, 0.0]), velocity.len() / BLOCK * BLOCK);
    kick_by(F32s::<S>::block_splat(share), &mut velocity[..whole], &mut spare[..whole], first);
    kick_by(share, &mut velocity[whole..], &mut spare[whole..], first);
}

#[inline(always)]
fn kick_by<S: Simd, V: SimdFloat<S, Element = f32>>(share: V, velocity: &mut [f32], spare: &mut [f32], first: bool) {
    for (velocity, spare) in velocity.chunks_exact_mut(V::LEN).zip(spare.chunks_exact_mut(V::LEN)) {
        let (now, other) = (V::from_slice(share.token(), velocity), V::from_slice(share.token(), spare));
        now.store_slice(spare);
        (now + share * if first { other } else { now - other }).store_slice(velocity);
    }
}
