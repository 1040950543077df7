//! From the solver's `f32` results back to `f64` paths.

use crate::Vec2;
use crate::body::{Flags, Solid};
use crate::lanes::{Quad, Select, Simd, SimdBase, SimdMask, Squad, Vectors};
use crate::math::Path;

#[inline(always)]
pub(super) fn quad(vector: Vec2, turn: f64, last: f32) -> Quad {
    [vector.x as f32, vector.y as f32, turn as f32, last]
}

/// Whether joints move the body.
#[inline(always)]
pub(super) fn hangs(solid: &Solid) -> bool {
    solid.is(Flags::DYNAMIC) && solid.is(Flags::JOINTED)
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
    pub fn follow<S: Simd>(
        &self,
        squad: Squad<S>,
        paths: &mut [Path],
        corrections: &mut [Quad],
        jointed: Option<&[Solid]>,
    ) {
        let wide = |x: f32, y: f32| Vec2::new(x.into(), y.into());
        let (velocity, shift, zero) = (self.velocity, self.shift, squad.splat(0.0));
        let spin_and_load = squad.vectors(|at| wide(velocity[at][2], velocity[at][3]));
        let mut supported = spin_and_load.y.simd_gt(zero);
        if let Some(solid) = jointed {
            supported |= squad.truths(|at| hangs(&solid[at]));
        }
        if supported.all_false() {
            return squad.each(|_, at| corrections[at] = [0.0; 4]);
        }
        let flight = squad.paths(paths);
        let change = squad.vectors(|at| {
            wide(velocity[at][0] - paths[at].velocity.x as f32, velocity[at][1] - paths[at].velocity.y as f32)
        });
        let mean = squad.vectors(|at| wide(shift[at][0], shift[at][1])) * self.per_dt;
        let spin = squad.vectors(|at| wide(shift[at][2], shift[at][3])).x * self.per_dt;
        let steady = ((mean - flight.velocity - change * 0.5).length_squared() * 16.0).simd_le(change.length_squared());
        let curve = change.times(steady.select(squad.splat(1.0), zero));
        let (surplus, spin_surplus) = (flight.velocity + change - (mean + curve * 0.5), spin_and_load.x - spin);
        // Values near their limits can overflow `f32`. The body then flies on, and the impacts still keep it in.
        supported &= (surplus.taxicab() + spin_surplus.abs()).simd_lt(f64::from(f32::MAX));

        let start = (mean - curve * 0.5).when(supported, flight.velocity).apart();
        let acceleration = (curve * self.per_dt).when(supported, flight.acceleration).apart();
        let spin = supported.select(spin, squad.reals(|at| paths[at].spin));
        let none = Vectors { x: zero, y: zero };
        let (surplus, spin_surplus) =
            (surplus.when(supported, none).apart(), Vectors { x: spin_surplus, y: zero }.when(supported, none).apart());
        squad.each(
            #[inline(always)]
            |lane, at| {
                (paths[at].velocity, paths[at].acceleration) = (start[lane], acceleration[lane]);
                paths[at].spin = spin.as_slice()[lane];
                corrections[at] = quad(surplus[lane], spin_surplus[lane].x, spin_surplus[lane].y as f32);
            },
        );
    }
}
