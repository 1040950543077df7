//! The discs that hold the bodies' paths.

use crate::Vec2;
use crate::body::{Flags, Solid};
use crate::lanes::{Paths, Reals, Select, Simd, SimdBase, SimdFloat, SimdMask, Squad, Truths, Vectors, squads};
use crate::math::Path;
use crate::tolerance::CONTACT_MARGIN;

/// A resting body's disc reaches this share of its size beyond it.
const SKIN: f64 = 0.125;
/// Steps that a slow body's disc is made to last.
const LOOKAHEAD: f64 = 6.0;
/// A body's radius, with room for rounding.
const SWOLLEN: f64 = 1.0 + 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub center: Vec2,
    pub radius: f64,
}

impl Disc {
    /// Holds nothing and meets nothing.
    pub const NONE: Disc = Disc { center: Vec2::ZERO, radius: f64::NEG_INFINITY };

    /// The radius that it needs to hold a body from `time` to the end of the step.
    #[inline]
    pub(super) fn needs(&self, solid: &Solid, path: &Path, time: f64, dt: f64) -> f64 {
        let (from, to, girth) = sweep(solid, path, time, dt);
        girth + (from - self.center).length_squared().max((to - self.center).length_squared()).sqrt()
    }
}

/// How far a body reaches from the straight line of its velocity during a step, margin included.
#[inline(always)]
pub(crate) fn girth(solid: &Solid, path: &Path, dt: f64) -> f64 {
    solid.radius + CONTACT_MARGIN * solid.size + 0.5 * dt * dt * path.acceleration.taxicab()
}

/// The two ends of a path from `time` on, and how far the body reaches from the line between them.
#[inline(always)]
fn sweep(solid: &Solid, path: &Path, time: f64, dt: f64) -> (Vec2, Vec2, f64) {
    let sag = 0.125 * (dt - time) * (dt - time) * path.acceleration.taxicab();
    (path.position_at(time), path.position_at(dt), solid.radius * SWOLLEN + sag)
}

/// A disc that holds a body from `time` to the end of the step.
#[inline]
pub(crate) fn swept_disc(solid: &Solid, path: &Path, time: f64, dt: f64) -> Disc {
    let (from, to, girth) = sweep(solid, path, time, dt);
    Disc { center: (from + to) * 0.5, radius: girth + 0.5 * (to - from).length() }
}

/// Whether a body comes within a disc from `time` on. Unlike the grid's answer, this doesn't depend on history.
#[inline]
pub(crate) fn enters(disc: &Disc, solid: &Solid, path: &Path, time: f64, dt: f64) -> bool {
    let (from, to, girth) = sweep(solid, path, time, dt);
    let (toward, along, reach) = (disc.center - from, to - from, disc.radius + girth);
    let share = (toward.dot(along) / (along.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (toward - along * share).length_squared() <= reach * reach
}

/// A [`Disc`] in each lane.
pub(super) struct Discs<S: Simd> {
    pub center: Vectors<S>,
    pub radius: Reals<S>,
}

impl<S: Simd> Discs<S> {
    #[inline(always)]
    pub fn of(squad: Squad<S>, discs: &[Disc]) -> Self {
        Discs { center: squad.vectors(|at| discs[at].center), radius: squad.reals(|at| discs[at].radius) }
    }

    /// Whether they hold everything within `girth` of a line.
    #[inline(always)]
    fn hold(&self, from: Vectors<S>, travel: Vectors<S>, girth: Reals<S>) -> Truths<S> {
        let (room, from) = (self.radius - girth, from - self.center);
        let most = room * room.abs();
        from.length_squared().simd_le(most) & (from + travel).length_squared().simd_le(most)
    }
}

/// A run of bodies, as long as the discs that it is used with.
#[derive(Clone, Copy)]
pub(super) struct Movers<'a> {
    pub solid: &'a [Solid],
    pub path: &'a [Path],
    pub any_dead: bool,
    pub dt: f64,
}

impl Movers<'_> {
    #[inline(always)]
    fn dead<S: Simd>(&self, squad: Squad<S>) -> Truths<S> {
        if self.any_dead {
            squad.truths(|at| self.solid[at].is(Flags::DEAD))
        } else {
            Truths::<S>::splat(squad.simd, false)
        }
    }

    /// Gives new discs to the bodies that are `stale` or about to leave theirs, and marks them all stale.
    #[inline(always)]
    pub fn refit<S: Simd>(self, simd: S, discs: &mut [Disc], stale: &mut [bool]) {
        let (len, dt) = (discs.len(), self.dt);
        let (solid, path, stale) = (&self.solid[..len], &self.path[..len], &mut stale[..len]);
        squads(
            simd,
            len,
            #[inline(always)]
            |squad| {
                let (Paths { position, velocity, acceleration }, old) = (squad.paths(path), Discs::of(squad, discs));
                let (travel, size, dead) = (velocity * dt, squad.reals(|at| solid[at].size), self.dead(squad));
                let girth = squad.reals(|at| solid[at].radius)
                    + size * CONTACT_MARGIN
                    + acceleration.taxicab() * (0.5 * dt * dt);
                let renew = squad.truths(|at| stale[at]) | !(old.hold(position, travel, girth) | dead);
                if renew.all_false() {
                    return;
                }
                let (length, skin) = (travel.length_squared().sqrt(), size * SKIN);
                let slow = length.simd_lt(skin * 0.5);
                let steps = slow.select(squad.splat(0.5 * LOOKAHEAD), squad.splat(0.5));
                let radius = girth + length * steps + slow.select(skin, skin * 0.25);
                let radius = renew.select(dead.select(squad.splat(Disc::NONE.radius), radius), old.radius);
                let (center, renewed) =
                    ((position + travel.times(steps)).when(renew, old.center).apart(), renew.to_bitmask());
                squad.each(
                    #[inline(always)]
                    |lane, at| {
                        discs[at] = Disc { center: center[lane], radius: radius.as_slice()[lane] };
                        stale[at] = renewed >> lane & 1 != 0;
                    },
                );
            },
        );
    }

    /// Visits the places of the bodies whose paths leave their discs.
    #[inline(always)]
    pub fn escaping<S: Simd>(self, simd: S, discs: &[Disc], mut visit: impl FnMut(usize)) {
        let (solid, path, dt) = (&self.solid[..discs.len()], &self.path[..discs.len()], self.dt);
        squads(
            simd,
            discs.len(),
            #[inline(always)]
            |squad| {
                let Paths { position, velocity, acceleration } = squad.paths(path);
                let girth = squad.reals(|at| solid[at].radius) * SWOLLEN + acceleration.taxicab() * (0.125 * dt * dt);
                let held = Discs::of(squad, discs).hold(position, (velocity + acceleration * (0.5 * dt)) * dt, girth);
                squad.each_where(!(held | self.dead(squad)), &mut visit);
            },
        );
    }
}
