//! The soft step for the rows of any two pieces. [`shape_row`](crate::step::contacts::shape_row) has the equations.

use fearless_simd::prelude::*;

use super::soft_step::{Relax, Solve, WarmStart};
use crate::simd::{F32s, Quads, larger, within};
use crate::step::contacts::shape_row::*;
use crate::threads::{FLAGGED, Pass, RowLanes};
use crate::tolerance::{DEEPEST, ROW_TRAVEL, SLACK};

/// The quads of the rows' two bodies, while a kernel works on them.
struct Movers<S: Simd>(Both<F32s<S>>);

impl<S: Simd> Movers<S> {
    #[inline(always)]
    fn along(&self, axis: Axis<F32s<S>>) -> F32s<S> {
        self.0.along(axis)
    }

    /// What can't be pushed is in many rows of a colour, and is left unwritten.
    #[inline(always)]
    fn scatter(self, rows: &RowLanes<S, FIELDS>, quads: Quads) {
        quads.scatter(rows.simd, rows.a(), self.0.a);
        quads.scatter_where(rows.simd, rows.b(), self.0.b, rows.get(SHARE_B).simd_gt(0.0));
    }

    #[inline(always)]
    fn apply(&mut self, rows: &RowLanes<S, FIELDS>, axis: Axis<F32s<S>>, impulse: F32s<S>) {
        let (on_a, on_b) = (rows.get(SHARE_A) * impulse, rows.get(SHARE_B) * impulse);
        self.0.a[0] -= axis.x * on_a;
        self.0.a[1] -= axis.y * on_a;
        self.0.a[2] -= rows.get(TURN_A) * axis.arm_a * impulse;
        self.0.b[0] += axis.x * on_b;
        self.0.b[1] += axis.y * on_b;
        self.0.b[2] += rows.get(TURN_B) * axis.arm_b * impulse;
    }

    /// Sets an impulse to a new total, and applies the change.
    #[inline(always)]
    fn update(&mut self, rows: &mut RowLanes<S, FIELDS>, axis: Axis<F32s<S>>, field: usize, total: F32s<S>) {
        self.apply(rows, axis, total - rows.get(field));
        rows.set(field, total);
    }

    #[inline(always)]
    fn twist(&mut self, rows: &RowLanes<S, FIELDS>, impulse: F32s<S>) {
        self.0.a[2] -= rows.get(TURN_A) * impulse;
        self.0.b[2] += rows.get(TURN_B) * impulse;
    }

    /// Adds a normal impulse to the bodies' loads.
    #[inline(always)]
    fn bear(&mut self, rows: &RowLanes<S, FIELDS>, impulse: F32s<S>) {
        self.0.a[3] += rows.get(SHARE_A) * impulse;
        self.0.b[3] += rows.get(SHARE_B) * impulse;
    }
}

/// Whether none of the rows has this point, as where all are balls on a floor. Solving it would change nothing.
#[inline(always)]
fn is_absent<S: Simd>(rows: &RowLanes<S, FIELDS>, at: usize) -> bool {
    at == POINTS[1] && rows.get(at + NORMAL_MASS).simd_gt(0.0).all_false()
}

// SAFETY: it writes only through `Movers::scatter`, which leaves out a `b` that isn't dynamic.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for WarmStart {
    const FETCHED: usize = SOLVED_FIELDS;

    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, kick: Quads, _: Quads) {
        let mut both = Movers(gather(rows, kick));
        for at in POINTS {
            if is_absent(rows, at) {
                break;
            }
            both.apply(rows, Axis::normal(rows, at), rows.get(at + NORMAL_IMPULSE));
            both.apply(rows, Axis::tangent(rows, at), rows.get(at + TANGENT_IMPULSE));
        }
        both.twist(rows, rows.get(ROLLING_IMPULSE));
        both.scatter(rows, kick);
    }
}

// SAFETY: it writes only through `Movers::scatter`, which leaves out a `b` that isn't dynamic.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for Solve {
    const FETCHED: usize = SOLVED_FIELDS;

    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, shift: Quads) {
        let (mut shifts, mut both) = (Movers(gather(rows, shift)), Movers(gather(rows, velocity)));
        let mut pushed = None;
        for at in POINTS {
            if is_absent(rows, at) {
                break;
            }
            let normal = Axis::normal(rows, at);
            let start_rate = rows.get(at + RATE);
            let gap = rows.get(at + GAP) + start_rate * self.time + shifts.along(normal);
            let rate = start_rate + both.along(normal);
            let total =
                self.impulse::<S>(gap, rate, rows.get(SIZE), rows.get(at + NORMAL_MASS), rows.get(at + NORMAL_IMPULSE));
            both.update(rows, normal, at + NORMAL_IMPULSE, total);
            rows.set(at + ALLOWANCE, self.allowance::<S>(gap, start_rate + both.along(normal)) + start_rate);
            if let Some(push) = self.push_out::<S>(gap, rows.get(SIZE), total) {
                shifts.apply(rows, normal, push * rows.get(at + NORMAL_MASS));
                pushed = Some(pushed.map_or(push, |before| before + push));
            }
        }
        if let Some(pushed) = pushed {
            shifts.scatter(rows, shift);
            both.bear(rows, self.mark::<S>(pushed));
        }
        both.scatter(rows, velocity);
    }
}

// SAFETY: it writes only through `Movers::scatter`, which leaves out a `b` that isn't dynamic.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for Relax {
    const FETCHED: usize = SOLVED_FIELDS;

    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, _: Quads) {
        let mut both = Movers(gather(rows, velocity));
        for at in POINTS {
            if is_absent(rows, at) {
                break;
            }
            let normal = Axis::normal(rows, at);
            let excess = rows.get(at + NORMAL_MASS) * (both.along(normal) + rows.get(at + ALLOWANCE));
            let total = larger::<S>(rows.get(at + NORMAL_IMPULSE) - excess, rows.splat(0.0));
            both.update(rows, normal, at + NORMAL_IMPULSE, total);
        }
        let pressure = normal_impulse(rows);
        both.bear(rows, pressure);
        if (rows.get(ROLLING_ARM) + rows.get(ROLLING_IMPULSE).abs()).simd_gt(0.0).any_true() {
            let spin = (both.0.b[2] - both.0.a[2]) + rows.get(ROLL);
            let spin = spin / (rows.get(TURN_A) + rows.get(TURN_B) + f32::MIN_POSITIVE);
            let rolling = within::<S>(rows.get(ROLLING_IMPULSE) - spin, rows.get(ROLLING_ARM) * pressure);
            both.twist(rows, rolling - rows.get(ROLLING_IMPULSE));
            rows.set(ROLLING_IMPULSE, rolling);
        }
        for at in POINTS {
            if is_absent(rows, at) {
                break;
            }
            let tangent = Axis::tangent(rows, at);
            let excess = rows.get(at + TANGENT_MASS) * (both.along(tangent) + rows.get(at + SLIP));
            let total = within::<S>(
                rows.get(at + TANGENT_IMPULSE) - excess,
                rows.get(FRICTION) * rows.get(at + NORMAL_IMPULSE),
            );
            both.update(rows, tangent, at + TANGENT_IMPULSE, total);
        }
        both.scatter(rows, velocity);
    }
}

/// After the substeps, flags the rows that can't vouch for their pieces: those moved so far that another corner could
/// have come round, or are being crushed. The impact stage sweeps them.
pub(super) struct FlagUnsure {
    pub dt: f32,
}

// SAFETY: it only reads the two arrays.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for FlagUnsure {
    const FETCHED: usize = SPIN_A + 1;

    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, _: Quads, shift: Quads) {
        // What the substeps left of an absent point depends on the lanes beside it, and must not reach a saved scene.
        rows.set(POINTS[1] + ALLOWANCE, rows.splat(0.0));
        let (shift, size) = (gather(rows, shift), rows.get(SIZE));
        let slip =
            shift.along(Axis::tangent(rows, POINTS[0])) + (rows.get(POINTS[0] + SLIP) - rows.get(BELT_SPEED)) * self.dt;
        let turn = shift.b[2] - shift.a[2] + rows.get(ROLL) * self.dt;
        // A row is a straight line, and a turning body's surface leaves that by this much.
        let turn_b = shift.b[2] + (rows.get(SPIN_A) + rows.get(ROLL)) * self.dt;
        let sag = turn_b * turn_b * rows.get(POINTS[0] + TANGENT_ARM_B).abs();
        let mut unsure = (travel(rows, slip, turn) + sag).simd_gt(size * ROW_TRAVEL as f32);
        for at in POINTS {
            let gap = rows.get(at + GAP) + rows.get(at + RATE) * self.dt + shift.along(Axis::normal(rows, at));
            unsure |= gap.simd_lt(size * (SLACK - DEEPEST) as f32);
        }
        rows.set(FLAG, unsure.select(rows.splat(FLAGGED), rows.splat(0.0)));
    }
}
