//! The soft step for the rows of two plain balls. [`ball_row`](crate::step::contacts::ball_row) has the equations.

use fearless_simd::prelude::*;

use super::soft_step::{Relax, Solve, WarmStart};
use crate::simd::{F32s, Quads, larger, smaller, within};
use crate::step::contacts::ball_row::*;
use crate::threads::{Pass, RowLanes};

/// A pass, with the `q = m r² / I` that all the balls of a world share.
pub(super) struct Turning<P>(pub P, pub f32);

/// Moves the bodies' quads apart along the normal, and adds to their loads.
#[inline(always)]
fn part<S: Simd>(rows: &RowLanes<S, FIELDS>, quads: Quads, by: F32s<S>, load: F32s<S>) {
    let (x, y, zero) = (rows.get(NORMAL_X) * by, rows.get(NORMAL_Y) * by, rows.splat(0.0));
    let (share_a, share_b) = (rows.get(SHARE_A), rows.get(SHARE_B));
    quads.add(rows.simd, rows.a(), [-share_a * x, -share_a * y, zero, share_a * load]);
    quads.add(rows.simd, rows.b(), [share_b * x, share_b * y, zero, share_b * load]);
}

impl<P> Turning<P> {
    /// Applies an impulse to both velocities, and adds to their loads.
    #[inline(always)]
    fn apply<S: Simd>(&self, rows: &RowLanes<S, FIELDS>, quads: Quads, [normal, tangent, load]: [F32s<S>; 3]) {
        let (nx, ny, share_a, share_b) = (rows.get(NORMAL_X), rows.get(NORMAL_Y), rows.get(SHARE_A), rows.get(SHARE_B));
        let (x, y, twist) = (nx * normal - ny * tangent, ny * normal + nx * tangent, tangent * -self.1);
        let turn_a = share_a / (rows.get(RADIUS_A) + f32::MIN_POSITIVE);
        let turn_b = share_b / (rows.get(RADIUS_B) + f32::MIN_POSITIVE);
        quads.add(rows.simd, rows.a(), [-share_a * x, -share_a * y, turn_a * twist, share_a * load]);
        quads.add(rows.simd, rows.b(), [share_b * x, share_b * y, turn_b * twist, share_b * load]);
    }
}

// SAFETY: it adds to the quads of the rows' own two bodies, which are both dynamic or both the ground.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for Turning<WarmStart> {
    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, kick: Quads, _: Quads) {
        self.apply(rows, kick, [rows.get(NORMAL_IMPULSE), rows.get(TANGENT_IMPULSE), rows.splat(0.0)]);
    }
}

// SAFETY: it adds to the quads of the rows' own two bodies, which are both dynamic or both the ground.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for Solve {
    const PHASES: usize = 3;

    #[inline(always)]
    fn visit<S: Simd>(&self, phase: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, shift: Quads) {
        const GAP_NOW: usize = 0;
        const RATE_NOW: usize = 1;
        const CHANGE: usize = 0;
        const LOAD: usize = 1;
        if phase == 0 {
            let [moved, parting] = Quads::differences(rows.simd, [shift, velocity], rows.a(), rows.b());
            rows.note(GAP_NOW, rows.get(GAP) + rows.get(RATE) * self.time + along(rows, moved[0], moved[1]));
            rows.note(RATE_NOW, rows.get(RATE) + along(rows, parting[0], parting[1]));
        } else if phase == 1 {
            let (gap, rate, before) = (rows.noted(GAP_NOW), rows.noted(RATE_NOW), rows.get(NORMAL_IMPULSE));
            let size = smaller::<S>(rows.get(RADIUS_A), rows.get(RADIUS_B));
            let total = self.impulse::<S>(gap, rate, size, rows.splat(1.0), before);
            rows.set(NORMAL_IMPULSE, total);
            rows.set(ALLOWANCE, self.allowance::<S>(gap, rate + (total - before)) + rows.get(RATE));
            rows.note(CHANGE, total - before);
            rows.note(LOAD, rows.splat(0.0));
            if let Some(push) = self.push_out::<S>(gap, size, total) {
                part(rows, shift, push, rows.splat(0.0));
                rows.note(LOAD, self.mark::<S>(push));
            }
        } else {
            part(rows, velocity, rows.noted(CHANGE), rows.noted(LOAD));
        }
    }
}

// SAFETY: it adds to the quads of the rows' own two bodies, which are both dynamic or both the ground.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for Turning<Relax> {
    const PHASES: usize = 2;

    #[inline(always)]
    fn visit<S: Simd>(&self, phase: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, _: Quads) {
        const NORMAL_CHANGE: usize = 0;
        const TANGENT_CHANGE: usize = 1;
        if phase == 0 {
            let (rate, slip) = rate_and_slip(rows, velocity);
            let (normal_before, tangent_before) = (rows.get(NORMAL_IMPULSE), rows.get(TANGENT_IMPULSE));
            let normal = larger::<S>(normal_before - (rate + rows.get(ALLOWANCE)), rows.splat(0.0));
            let slip = slip + rows.get(SLIP);
            let tangent = within::<S>(tangent_before - slip * (1.0 / (1.0 + self.1)), rows.get(FRICTION) * normal);
            rows.set(NORMAL_IMPULSE, normal);
            rows.set(TANGENT_IMPULSE, tangent);
            rows.note(NORMAL_CHANGE, normal - normal_before);
            rows.note(TANGENT_CHANGE, tangent - tangent_before);
        } else {
            self.apply(
                rows,
                velocity,
                [rows.noted(NORMAL_CHANGE), rows.noted(TANGENT_CHANGE), rows.get(NORMAL_IMPULSE)],
            );
        }
    }
}
