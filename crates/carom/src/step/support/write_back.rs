//! From the solver's `f32` results back to `f64` paths.

use fearless_simd::prelude::*;

use crate::Vec2;
use crate::body::{Bodies, Flags, Properties};
use crate::math::Path;
use crate::simd::{Batch, Quad, Vector, batches, dispatch};
use crate::step::solver_bodies::{SolverBodies, quad};
use crate::threads::Executor;
use crate::tolerance::STEADY_FORCE;

/// Gives each supported body the path that it took, and leaves the corrections in `spare`. A body that nothing pushed keeps
/// its exact parabola.
pub(super) fn write_back(
    solver: &mut SolverBodies,
    bodies: &mut Bodies,
    any_joints: bool,
    dt: f64,
    executor: &Executor,
) {
    let (awake, per_dt) = (bodies.awake(), 1.0 / dt);
    let supported =
        |index: usize, properties: &Properties| solver.velocity[index][3] > 0.0 || any_joints && hangs(properties);
    if bodies.has_forces() {
        for index in awake.clone() {
            if bodies.properties[index].is(Flags::HAS_FORCES) && supported(index, &bodies.properties[index]) {
                bodies.forces_mut(index).0.spin_due = 0.0;
            }
        }
    }
    let own = bodies.path[awake.clone()]
        .chunks_mut(Executor::GRAIN)
        .zip(bodies.activity[awake.clone()].chunks_mut(Executor::GRAIN));
    let corrections = solver.spare[awake.clone()].chunks_mut(Executor::GRAIN);
    executor.each(
        own.zip(corrections).zip(awake.step_by(Executor::GRAIN)),
        |(((paths, activity), corrections), start)| {
            let len = paths.len();
            let (velocity, shift) = (&solver.velocity[start..][..len], &solver.shift[start..][..len]);
            for ((activity, &[x, y, _, load]), path) in activity.iter_mut().zip(velocity).zip(&*paths) {
                let (x, y) = (x - (path.acceleration.x * dt) as f32, y - (path.acceleration.y * dt) as f32);
                activity.renew(load, (x * x + y * y).sqrt());
            }
            let properties = &bodies.properties[start..][..len];
            dispatch!(executor.simd, simd => {
                let solved = Solved { velocity: &velocity[..len], shift: &shift[..len], per_dt };
                let (paths, corrections) = (&mut paths[..len], &mut corrections[..len]);
                batches(simd, len, #[inline(always)] |batch| {
                    solved.replace_paths(batch, paths, corrections, any_joints.then_some(properties));
                });
            });
        },
    );
}

/// Whether joints move the body.
#[inline(always)]
pub(super) fn hangs(properties: &Properties) -> bool {
    properties.is(Flags::DYNAMIC) && properties.is(Flags::JOINTED)
}

/// What the solver made of a run of bodies.
pub(super) struct Solved<'a> {
    pub velocity: &'a [Quad],
    pub shift: &'a [Quad],
    pub per_dt: f64,
}

impl Solved<'_> {
    /// Makes the paths of supported bodies end where the solver put them, and notes what each true velocity has over its
    /// path's. `jointed` is given if any body could be.
    ///
    /// Under a steady force the path is a parabola, so an impact meets the velocity of its own instant. A body that was
    /// stopped or started at once goes in a straight line, and has its final velocity all along.
    #[inline(always)]
    pub fn replace_paths<S: Simd>(
        &self,
        batch: Batch<S>,
        paths: &mut [Path],
        corrections: &mut [Quad],
        jointed: Option<&[Properties]>,
    ) {
        let wide = |x: f32, y: f32| Vec2::new(x.into(), y.into());
        let (velocity, shift, zero) = (self.velocity, self.shift, batch.splat(0.0));
        let spin_and_load = batch.vectors(|at| wide(velocity[at][2], velocity[at][3]));
        let mut supported = spin_and_load.y.simd_gt(zero);
        if let Some(properties) = jointed {
            supported |= batch.mask(|at| hangs(&properties[at]));
        }
        if supported.all_false() {
            return batch.each(|_, at| corrections[at] = [0.0; 4]);
        }
        let flight = batch.paths(paths);
        let change = batch.vectors(|at| wide(velocity[at][0], velocity[at][1]));
        let mean = batch.vectors(|at| wide(shift[at][0], shift[at][1])) * self.per_dt;
        let spin = batch.vectors(|at| wide(shift[at][2], shift[at][3])).x * self.per_dt;
        let steady =
            (mean - change * 0.5).length_squared().simd_le(change.length_squared() * (STEADY_FORCE * STEADY_FORCE));
        let curve = change.times(steady.select(batch.splat(1.0), zero));
        let (surplus, spin_surplus) = (change - (mean + curve * 0.5), spin_and_load.x - spin);
        // Values near their limits can overflow `f32`. The body then flies on, and the impacts still keep it in.
        supported &= (surplus.taxicab() + spin_surplus.abs()).simd_lt(f64::from(f32::MAX));

        let start = (flight.velocity + (mean - curve * 0.5)).when(supported, flight.velocity).to_array();
        let acceleration = (curve * self.per_dt).when(supported, flight.acceleration).to_array();
        let spin = batch.numbers(|at| paths[at].spin) + supported.select(spin, zero);
        let none = Vector { x: zero, y: zero };
        let (surplus, spin_surplus) = (
            surplus.when(supported, none).to_array(),
            Vector { x: spin_surplus, y: zero }.when(supported, none).to_array(),
        );
        batch.each(
            #[inline(always)]
            |lane, at| {
                (paths[at].velocity, paths[at].acceleration) = (start[lane], acceleration[lane]);
                paths[at].spin = spin.as_slice()[lane];
                corrections[at] = quad(surplus[lane], spin_surplus[lane].x, spin_surplus[lane].y as f32);
            },
        );
    }
}
