//! The discs that hold the bodies' paths.

use fearless_simd::prelude::*;

use crate::Vec2;
use crate::body::{Bodies, Properties};
use crate::math::{Path, travel};
use crate::simd::{AnyVector, Batch, F64s, Mask64s, Paths, Vector, Vectors64, batches};
use crate::tolerance::{CONTACT_MARGIN, SWOLLEN};

/// A resting body's disc reaches this share of its size beyond it.
const SKIN: f64 = 0.125;
/// A body is slow if it crosses less than this share of its skin in a step.
const SLOW: f64 = 0.5;
/// A faster one needs a new disc in every step anyway, and gets only this share of the skin, for the solver to push it into.
const FAST_SKIN: f64 = 0.25;
/// Steps that a slow body's disc is made to last.
const LOOKAHEAD: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub center: Vec2,
    pub radius: f64,
}

impl Disc {
    /// Holds nothing and meets nothing.
    pub const NONE: Disc = Disc { center: Vec2::ZERO, radius: f64::NEG_INFINITY };

    #[inline]
    pub fn meets(&self, other: &Disc) -> bool {
        let reach = (self.radius + other.radius) * SWOLLEN;
        (self.center - other.center).length_squared() <= reach * reach
    }

    #[inline]
    pub(super) fn holds(&self, other: &Disc) -> bool {
        let room = self.radius - other.radius;
        (self.center - other.center).length_squared() < room * room.abs()
    }

    /// The radius that it needs to hold a body from `time` to the end of the step.
    #[inline]
    pub fn needs(&self, properties: &Properties, path: &Path, time: f64, dt: f64) -> f64 {
        let (from, to, width) = sweep(properties, path, time, dt);
        width + (from - self.center).length_squared().max((to - self.center).length_squared()).sqrt()
    }
}

/// Whether a body that travels so far in a step needs a new disc in each.
#[inline(always)]
pub(super) fn is_fast(travel: Vec2, size: f64) -> bool {
    travel.taxicab() > 2.0 * SKIN * size
}

/// The disc of a body that is static or asleep.
#[inline]
pub(super) fn resting_disc(bodies: &Bodies, index: usize) -> Disc {
    Disc { center: bodies.path[index].position, radius: bodies.properties[index].resting_radius() }
}

/// How far a body reaches from the straight line of its velocity during a step, margin included.
#[inline(always)]
fn bounding_radius<V: AnyVector>(radius: V::Number, size: V::Number, acceleration: V, dt: f64) -> V::Number {
    radius + size * CONTACT_MARGIN + acceleration.taxicab() * (0.5 * dt * dt)
}

#[inline(always)]
pub(super) fn bounding_radius_of(properties: &Properties, path: &Path, dt: f64) -> f64 {
    bounding_radius(properties.radius, properties.size, path.acceleration, dt)
}

/// How far a body reaches from the chord of a stretch of its path. A parabola sags from that by at most `a span² / 8`.
#[inline(always)]
fn reach_from_chord<V: AnyVector>(radius: V::Number, acceleration: V, span: f64) -> V::Number {
    radius * SWOLLEN + acceleration.taxicab() * (0.125 * span * span)
}

/// The two ends of a path from `time` on, and how far the body reaches from the line between them.
#[inline(always)]
fn sweep(properties: &Properties, path: &Path, time: f64, dt: f64) -> (Vec2, Vec2, f64) {
    (path.position_at(time), path.position_at(dt), reach_from_chord(properties.radius, path.acceleration, dt - time))
}

/// A disc that holds a body from `time` to the end of the step.
#[inline]
pub(crate) fn swept_disc(properties: &Properties, path: &Path, time: f64, dt: f64) -> Disc {
    let (from, to, width) = sweep(properties, path, time, dt);
    Disc { center: (from + to) * 0.5, radius: width + 0.5 * (to - from).length() }
}

/// Whether a body comes within a disc from `time` on. Unlike the grid's answer, this doesn't depend on history.
#[inline]
pub(crate) fn enters(disc: &Disc, properties: &Properties, path: &Path, time: f64, dt: f64) -> bool {
    let (from, to, width) = sweep(properties, path, time, dt);
    let (toward, along, reach) = (disc.center - from, to - from, disc.radius + width);
    let share = (toward.dot(along) / (along.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (toward - along * share).length_squared() <= reach * reach
}

/// A [`Disc`] in each lane.
pub(super) struct Discs<S: Simd> {
    pub center: Vectors64<S>,
    pub radius: F64s<S>,
}

impl<S: Simd> Discs<S> {
    #[inline(always)]
    pub fn of(batch: Batch<S>, discs: &[Disc]) -> Self {
        Discs { center: batch.vectors(|at| discs[at].center), radius: batch.numbers(|at| discs[at].radius) }
    }

    /// Whether they hold everything within `width` of a line.
    #[inline(always)]
    fn hold(&self, from: Vectors64<S>, moved: Vectors64<S>, width: F64s<S>) -> Mask64s<S> {
        let (room, from) = (self.radius - width, from - self.center);
        let most = room * room.abs();
        from.length_squared().simd_le(most) & (from + moved).length_squared().simd_le(most)
    }
}

/// All that the loops over every disc need of a body's properties, in a quarter of the memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    radius: f64,
    size: f64,
}

impl From<&Properties> for Extent {
    fn from(properties: &Properties) -> Extent {
        Extent { radius: properties.radius, size: properties.size }
    }
}

/// A run of awake bodies, as long as the discs that it is used with.
#[derive(Clone, Copy)]
pub(super) struct AwakeBodies<'a> {
    pub extents: &'a [Extent],
    pub path: &'a [Path],
    /// How far the discs go in the step.
    pub drift: Vec2,
    pub dt: f64,
}

impl AwakeBodies<'_> {
    #[inline(always)]
    fn drifts<S: Simd>(&self, batch: Batch<S>) -> Vectors64<S> {
        Vector { x: batch.splat(self.drift.x), y: batch.splat(self.drift.y) }
    }

    /// Gives new discs to the bodies that are `stale` or about to leave theirs, and marks them all stale.
    #[inline(always)]
    pub fn refit<S: Simd>(self, simd: S, discs: &mut [Disc], stale: &mut [bool]) {
        let (len, dt) = (discs.len(), self.dt);
        let (extents, path, stale) = (&self.extents[..len], &self.path[..len], &mut stale[..len]);
        batches(
            simd,
            len,
            #[inline(always)]
            |batch| {
                let (Paths { position, velocity, acceleration }, old) = (batch.paths(path), Discs::of(batch, discs));
                let Vector { x: radius, y: size } = batch.vectors(|at| Vec2::new(extents[at].radius, extents[at].size));
                let (moved, width) =
                    (velocity * dt - self.drifts(batch), bounding_radius(radius, size, acceleration, dt));
                let renew = batch.mask(|at| stale[at]) | !old.hold(position, moved, width);
                if renew.all_false() {
                    return;
                }
                let (length, skin) = (moved.length_squared().sqrt(), size * SKIN);
                let slow = length.simd_lt(skin * SLOW);
                let steps = slow.select(batch.splat(0.5 * LOOKAHEAD), batch.splat(0.5));
                let radius = width + length * steps + slow.select(skin, skin * FAST_SKIN);
                let radius = renew.select(radius, old.radius);
                let (center, renewed) =
                    ((position + moved.times(steps)).when(renew, old.center).to_array(), renew.to_bitmask());
                batch.each(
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
        let (extents, path, dt) = (&self.extents[..discs.len()], &self.path[..discs.len()], self.dt);
        batches(
            simd,
            discs.len(),
            #[inline(always)]
            |batch| {
                let Paths { position, velocity, acceleration } = batch.paths(path);
                let width = reach_from_chord(batch.numbers(|at| extents[at].radius), acceleration, dt);
                let held = Discs::of(batch, discs).hold(
                    position,
                    travel(velocity, acceleration, dt) - self.drifts(batch),
                    width,
                );
                batch.each_where(!held, &mut visit);
            },
        );
    }
}
