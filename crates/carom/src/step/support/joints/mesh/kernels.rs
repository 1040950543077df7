//! The vector kernels of a mesh.
//!
//! A joint has two rows: x and y for a pin, and along and across for a line. A solve follows the soft law of
//! [`Gains`](super::gains::Gains), and the relaxations after it take away the speed that correcting the error left.

use fearless_simd::prelude::*;

use super::block::{Block, Side, Slice};
use crate::simd::{BLOCK, F32s, Quads, Vector, Vectors32, larger, smaller, within};
use crate::tolerance::{MESH_CORRECTION, MESH_MOST_QUICKNESS, MESH_MOST_TURN, MESH_QUICKEST_SWAY};

#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// Since the step began.
    pub time: f32,
    pub h: f32,
}

/// One side's bodies, while a kernel works on them.
struct Mover<S: Simd> {
    velocity: Vectors32<S>,
    spin: F32s<S>,
    start_spin: F32s<S>,
    spare: F32s<S>,
    inverse_mass: F32s<S>,
    inverse_inertia: F32s<S>,
    arm: Vectors32<S>,
}

impl<S: Simd> Mover<S> {
    #[inline(always)]
    fn load(at: Slice<S>, side: &Side, velocities: Quads) -> Self {
        let [x, y, spin, spare] = velocities.gather(at.simd, &side.read[at.start..]);
        let (inverse_mass, inverse_inertia) = (at.get(&side.inverse_mass), at.get(&side.inverse_inertia));
        let (start_spin, arm) = (at.get(&side.start_spin), at.vector(&side.arm));
        Mover { velocity: Vector { x, y }, spin, start_spin, spare, inverse_mass, inverse_inertia, arm }
    }

    #[inline(always)]
    fn store(&self, at: Slice<S>, side: &Side, velocities: Quads) {
        let fields = [self.velocity.x, self.velocity.y, self.spin, self.spare];
        velocities.scatter_nonzero(at.simd, &side.write[at.start..], fields);
    }

    /// Turns the arm with the body, and returns how far the anchor has moved in this step. The substep's kick repeated
    /// `impulse` at the old arm, so the difference in torque is made up here.
    #[inline(always)]
    fn follow(
        &mut self,
        at: Slice<S>,
        side: &mut Side,
        shifts: Quads,
        time: f32,
        impulse: Vectors32<S>,
    ) -> Vectors32<S> {
        let [x, y, turn, _] = shifts.gather(at.simd, &side.read[at.start..]);
        // A series for the tangent of half the turn gives a true rotation, however large the turn.
        let turn = within::<S>(turn + self.start_spin * time, at.all(MESH_MOST_TURN));
        let square = turn * turn;
        let tangent = turn * ((square * (1.0 / 240.0) + 1.0 / 24.0) * square + 0.5);
        let sine = (tangent + tangent) / (tangent * tangent + 1.0);
        let start = at.vector(&side.start_arm);
        let swing = (start.perp() - start.times(tangent)).times(sine);
        let arm = start + swing;
        self.spin += self.inverse_inertia * (arm - self.arm).cross(impulse);
        self.arm = arm;
        at.set_vector(&mut side.arm, arm);
        swing + Vector { x, y }
    }

    #[inline(always)]
    fn anchor_velocity(&self) -> Vectors32<S> {
        self.velocity + self.arm.perp().times(self.spin + self.start_spin)
    }

    #[inline(always)]
    fn push(&mut self, impulse: Vectors32<S>) {
        self.velocity = self.velocity + impulse.times(self.inverse_mass);
        self.spin += self.inverse_inertia * self.arm.cross(impulse);
    }
}

struct Pair<S: Simd> {
    a: Mover<S>,
    b: Mover<S>,
    start_velocity: Vectors32<S>,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn load(at: Slice<S>, block: &Block, velocities: Quads) -> Self {
        let (a, b) = (Mover::load(at, &block.sides[0], velocities), Mover::load(at, &block.sides[1], velocities));
        Pair { a, b, start_velocity: at.vector(&block.start_velocity) }
    }

    #[inline(always)]
    fn store(&self, at: Slice<S>, block: &Block, velocities: Quads) {
        self.a.store(at, &block.sides[0], velocities);
        self.b.store(at, &block.sides[1], velocities);
    }

    /// Returns the change of the gap in this step.
    #[inline(always)]
    fn follow(
        &mut self,
        at: Slice<S>,
        block: &mut Block,
        shifts: Quads,
        time: f32,
        impulse: Vectors32<S>,
    ) -> Vectors32<S> {
        let moved =
            self.a.follow(at, &mut block.sides[0], shifts, time, impulse) + self.start_velocity.times(at.all(time));
        moved - self.b.follow(at, &mut block.sides[1], shifts, time, -impulse)
    }

    #[inline(always)]
    fn rate(&self) -> Vectors32<S> {
        self.a.anchor_velocity() - self.b.anchor_velocity() + self.start_velocity
    }

    #[inline(always)]
    fn push(&mut self, impulse: Vectors32<S>) {
        self.a.push(impulse);
        self.b.push(-impulse);
    }

    #[inline(always)]
    fn mobility(&self, direction: Vectors32<S>) -> F32s<S> {
        let (a, b) = (self.a.arm.cross(direction), self.b.arm.cross(direction));
        self.a.inverse_inertia * a * a + self.b.inverse_inertia * b * b + 1.0
    }

    /// The impulse that takes `rate` away from the anchors' relative velocity: a 2×2 solve.
    #[inline(always)]
    fn stopping(&self, at: Slice<S>, rate: Vectors32<S>) -> Vectors32<S> {
        let (a, b) = (self.a.arm.times(self.a.inverse_inertia), self.b.arm.times(self.b.inverse_inertia));
        let (xx, yy) = (a.y * self.a.arm.y + b.y * self.b.arm.y, a.x * self.a.arm.x + b.x * self.b.arm.x);
        let xy = a.x * self.a.arm.y + b.x * self.b.arm.y;
        // Written as a sum of terms that are never negative, so that long arms lose no precision.
        let determinant = xx + yy + a.cross(self.b.arm) * self.a.arm.cross(b) + 1.0;
        let impulse = Vector { x: (yy + 1.0) * rate.x + xy * rate.y, y: xy * rate.x + (xx + 1.0) * rate.y };
        impulse.times(at.all(-1.0) / determinant)
    }
}

/// Runs `$body` on each slice of each block. A closure would not be compiled for the lanes' instruction set.
macro_rules! for_slices {
    ($simd:ident, $blocks:expr, |$at:ident, $block:ident| $body:block) => {
        for $block in $blocks {
            for start in (0..BLOCK).step_by(F32s::<S>::LEN) {
                let $at = Slice { simd: $simd, start };
                $body
            }
        }
    };
}

#[inline(always)]
pub(super) fn warm_start<S: Simd>(simd: S, blocks: &mut [Block], kicks: Quads) {
    for_slices!(simd, blocks, |at, block| {
        for side in &mut block.sides {
            at.set_vector(&mut side.arm, at.vector(&side.start_arm));
        }
        let mut pair = Pair::load(at, block, kicks);
        pair.push(at.vector(&block.impulse).turned(at.vector(&block.line.direction)));
        pair.store(at, block, kicks);
    });
}

#[inline(always)]
pub(super) fn solve<S: Simd>(
    simd: S,
    pins: &mut [Block],
    lines: &mut [Block],
    velocities: Quads,
    shifts: Quads,
    softness: f32,
    clock @ Clock { time, h }: Clock,
) {
    for_slices!(simd, pins, |at, block| {
        let (mut pair, impulse) = (Pair::load(at, block, velocities), at.vector(&block.impulse));
        let gap = at.vector(&block.gap) + pair.follow(at, block, shifts, time, impulse);
        let reach = at.get(&block.reach);
        let error = Vector { x: within::<S>(gap.x, reach), y: within::<S>(gap.y, reach) };
        let wanted = pair.stopping(at, pair.rate() + error.times(at.all(MESH_CORRECTION as f32 / h)));
        let change = (wanted - impulse.times(at.all(softness))).times(at.all(1.0 / (1.0 + softness)));
        pair.push(change);
        at.set_vector(&mut block.impulse, impulse + change);
        pair.store(at, block, velocities);
    });
    for_slices!(simd, lines, |at, block| {
        let mut pair = Pair::load(at, block, velocities);
        solve_line(at, block, &mut pair, shifts, clock);
        pair.store(at, block, velocities);
    });
}

#[inline(always)]
fn solve_line<S: Simd>(at: Slice<S>, block: &mut Block, pair: &mut Pair<S>, shifts: Quads, Clock { time, h }: Clock) {
    let (zero, impulse, old_direction) = (at.all(0.0), at.vector(&block.impulse), at.vector(&block.line.direction));
    let (start, repeated) = (at.vector(&block.gap), impulse.turned(old_direction));
    let moved = pair.follow(at, block, shifts, time, repeated);
    let (gap, line) = (start + moved, &mut block.line);
    let distance = gap.dot(gap).sqrt();
    let apart = distance.simd_gt(zero);
    let divisor = apart.select(distance, at.all(1.0));
    let direction = Vector { x: gap.x / divisor, y: gap.y / divisor }.when(apart, old_direction);
    at.set_vector(&mut line.direction, direction);
    pair.push(impulse.turned(direction) - repeated);

    // The change of distance as a difference of squares, which doesn't cancel.
    let (length, start_stretch) = (at.get(&line.length), at.get(&line.stretch));
    let stretch = start_stretch + moved.dot(start + gap) / (divisor + (length + start_stretch));
    let (is_rope, is_spring) = (at.get(&line.is_rope).simd_gt(zero), at.get(&line.is_spring).simd_gt(zero));
    let slack = is_rope.select(smaller::<S>(stretch, zero), zero);
    let error = is_spring.select(stretch, within::<S>(stretch - slack, at.get(&block.reach)));
    let slack_rate = slack * (-1.0 / h);
    at.set(&mut line.slack_rate, slack_rate);

    let (rate_gain, softness) = (at.get(&line.rate_gain), at.get(&line.softness));
    let excess = rate_gain * (pair.rate().dot(direction) - slack_rate) + at.get(&line.error_gain) * error;
    let along = impulse.x - (excess + softness * impulse.x) / (rate_gain * pair.mobility(direction) + softness);
    let along = is_rope.select(smaller::<S>(along, zero), along);
    pair.push(direction.times(along - impulse.x));

    // Sway is damped only by as much as tension makes it too quick for the substep.
    let (sideways, mobility) = (direction.perp(), pair.mobility(direction.perp()));
    let quickness = smaller::<S>(along.abs() * h / divisor, at.all(MESH_MOST_QUICKNESS));
    let drag = larger::<S>(quickness - at.all(MESH_QUICKEST_SWAY) / mobility, zero);
    let across = impulse.y - (drag * pair.rate().dot(sideways) + impulse.y) / (drag * mobility + 1.0);
    pair.push(sideways.times(across - impulse.y));
    at.set_vector(&mut block.impulse, Vector { x: along, y: across });
}

#[inline(always)]
pub(super) fn relax<S: Simd>(simd: S, pins: &mut [Block], lines: &mut [Block], velocities: Quads, overshoot: f32) {
    for_slices!(simd, pins, |at, block| {
        let mut pair = Pair::load(at, block, velocities);
        let change = pair.stopping(at, pair.rate().times(at.all(overshoot)));
        pair.push(change);
        let impulse = at.vector(&block.impulse) + change;
        at.set_vector(&mut block.impulse, impulse);
        pair.store(at, block, velocities);
    });
    for_slices!(simd, lines, |at, block| {
        let (mut pair, line, zero) = (Pair::load(at, block, velocities), &block.line, at.all(0.0));
        let (direction, before) = (at.vector(&line.direction), at.get(&block.impulse[0]));
        let excess = pair.rate().dot(direction) - at.get(&line.slack_rate);
        let along = before - excess * overshoot / pair.mobility(direction);
        let along = at.get(&line.is_rope).simd_gt(zero).select(smaller::<S>(along, zero), along);
        let along = at.get(&line.is_spring).simd_gt(zero).select(before, along);
        pair.push(direction.times(along - before));
        at.set(&mut block.impulse[0], along);
        pair.store(at, block, velocities);
    });
}
