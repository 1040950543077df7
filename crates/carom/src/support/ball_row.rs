//! The row for two plain balls: 56 bytes.
//!
//! Their normal passes through both centres, so a push never turns them, and the effective mass along it is the reduced
//! mass. Along the tangent `t = n⊥` the surfaces slip at
//!
//! ```text
//! slip = t · (v_b − v_a) − r_a ω_a − r_b ω_b
//! ```
//!
//! and an impulse changes that `1 + q` times as much as it changes the centres' speeds, where `q = m r² / I`.

use super::passes::{Memory, Refresh, Relax, Solve, WarmStart};
use super::rows::{Pass, Row, RowLanes};
use crate::body::{Bodies, Material};
use crate::collide::ContactPoint;
use crate::handover::liveliness;
use crate::lanes::*;
use crate::link::Link;
use crate::tolerance::SUBSTEPS;

const NORMAL_X: usize = 0;
const NORMAL_Y: usize = 1;
/// At the start of the step.
const GAP: usize = 2;
const SHARE_A: usize = 3;
const SHARE_B: usize = 4;
const RADIUS_A: usize = 5;
const RADIUS_B: usize = 6;
const NORMAL_IMPULSE: usize = 7;
/// From the solve pass to the relax pass. Outside the substeps it is the flag that a pass leaves.
pub(super) const ALLOWANCE: usize = 8;
const FRICTION: usize = 9;
const TANGENT_IMPULSE: usize = 10;
const LIVELINESS: usize = 11;
pub(super) const FIELDS: usize = 12;
pub(super) const IMPULSES: [usize; 2] = [NORMAL_IMPULSE, TANGENT_IMPULSE];

pub(super) fn build(bodies: &Bodies, link: &Link, point: &ContactPoint, memory: &Memory) -> Row<FIELDS> {
    let (a, b) = (&bodies.solid[link.a as usize], &bodies.solid[link.b as usize]);
    let material = Material::between(a, b);
    let reduced_mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let mut fields = [0.0; FIELDS];
    (fields[NORMAL_X], fields[NORMAL_Y], fields[GAP]) = (point.normal.x, point.normal.y, point.gap);
    (fields[SHARE_A], fields[SHARE_B]) = (a.inverse_mass * reduced_mass, b.inverse_mass * reduced_mass);
    (fields[RADIUS_A], fields[RADIUS_B]) = (a.radius, b.radius);
    (fields[FRICTION], fields[LIVELINESS]) = (material.friction, liveliness(material.restitution));
    let mut fields = fields.map(|field| field as f32);
    (fields[NORMAL_IMPULSE], fields[TANGENT_IMPULSE]) = (memory.normal[0], memory.tangent[0]);
    Row { a: link.a, b: link.b, fields }
}

#[inline]
pub(super) fn memory(field: impl Fn(usize) -> f32) -> Memory {
    Memory { normal: [field(NORMAL_IMPULSE), 0.0], tangent: [field(TANGENT_IMPULSE), 0.0], ..Memory::default() }
}

/// A pass, with the `q = m r² / I` that all the balls of a world share.
pub(super) struct Turning<P>(pub P, pub f32);

/// The part of a vector along the normal.
#[inline(always)]
fn along<S: Simd>(rows: &RowLanes<S, FIELDS>, x: Lanes<S>, y: Lanes<S>) -> Lanes<S> {
    rows.get(NORMAL_X) * x + rows.get(NORMAL_Y) * y
}

/// Moves the bodies' quads apart along the normal, and adds to their loads.
#[inline(always)]
fn part<S: Simd>(rows: &RowLanes<S, FIELDS>, quads: Quads, by: Lanes<S>, load: Lanes<S>) {
    let (x, y, zero) = (rows.get(NORMAL_X) * by, rows.get(NORMAL_Y) * by, rows.splat(0.0));
    let (share_a, share_b) = (rows.get(SHARE_A), rows.get(SHARE_B));
    quads.add(rows.simd, rows.a(), [-share_a * x, -share_a * y, zero, share_a * load]);
    quads.add(rows.simd, rows.b(), [share_b * x, share_b * y, zero, share_b * load]);
}

impl<P> Turning<P> {
    /// Applies an impulse to both velocities, and adds to their loads.
    #[inline(always)]
    fn apply<S: Simd>(&self, rows: &RowLanes<S, FIELDS>, quads: Quads, [normal, tangent, load]: [Lanes<S>; 3]) {
        let (nx, ny, share_a, share_b) = (rows.get(NORMAL_X), rows.get(NORMAL_Y), rows.get(SHARE_A), rows.get(SHARE_B));
        let (x, y, twist) = (nx * normal - ny * tangent, ny * normal + nx * tangent, tangent * -self.1);
        let turn_a = share_a / (rows.get(RADIUS_A) + f32::MIN_POSITIVE);
        let turn_b = share_b / (rows.get(RADIUS_B) + f32::MIN_POSITIVE);
        quads.add(rows.simd, rows.a(), [-share_a * x, -share_a * y, turn_a * twist, share_a * load]);
        quads.add(rows.simd, rows.b(), [share_b * x, share_b * y, turn_b * twist, share_b * load]);
    }
}

impl Pass<FIELDS> for Refresh {
    const PHASES: usize = 3;

    #[inline(always)]
    fn visit<S: Simd>(&self, phase: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, moved: Quads) {
        const DX: usize = 0;
        const DY: usize = 1;
        const JAM: usize = 2;
        if phase == 0 {
            let (a, b) = (moved.gather(rows.simd, rows.a()), moved.gather(rows.simd, rows.b()));
            rows.note(DX, b[0] - a[0]);
            rows.note(DY, b[1] - a[1]);
            rows.note(JAM, smaller::<S>(a[3], b[3]));
        } else if phase == 1 {
            let (dx, dy, gap) = (rows.noted(DX), rows.noted(DY), rows.get(GAP));
            let before = rows.get(RADIUS_A) + rows.get(RADIUS_B) + gap;
            let (x, y) = (rows.get(NORMAL_X) * before + dx, rows.get(NORMAL_Y) * before + dy);
            let distance = (x * x + y * y).sqrt();
            // `distance − before`, in a form that keeps a change too small for either of them to show.
            let growth =
                (along(rows, dx, dy) * before * 2.0 + (dx * dx + dy * dy)) / (distance + before + f32::MIN_POSITIVE);
            let per_distance = rows.splat(1.0) / (distance + f32::MIN_POSITIVE);
            rows.set(GAP, gap + growth);
            rows.set(NORMAL_X, x * per_distance);
            rows.set(NORMAL_Y, y * per_distance);
            // Balls that have all but merged are looked at as if they had been edited.
            rows.note(JAM, (distance * 2.0).simd_lt(before).select(rows.splat(-1.0), rows.noted(JAM)));
        } else {
            let (jam, size) = (rows.noted(JAM), smaller::<S>(rows.get(RADIUS_A), rows.get(RADIUS_B)));
            let hold = larger::<S>(jam, rows.get(NORMAL_IMPULSE) * SUBSTEPS.0 as f32);
            let [[x, y, ..]] = Quads::differences(rows.simd, [velocity], rows.a(), rows.b());
            let (apart, matters) = self.doubts::<S>(rows.get(GAP), along(rows, x, y), size, rows.get(LIVELINESS), hold);
            rows.set(ALLOWANCE, (apart | matters | jam.simd_lt(0.0)).select(rows.splat(-1.0), rows.splat(0.0)));
        }
    }
}

impl Pass<FIELDS> for Turning<WarmStart> {
    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, kick: Quads, _: Quads) {
        self.apply(rows, kick, [rows.get(NORMAL_IMPULSE), rows.get(TANGENT_IMPULSE), rows.splat(0.0)]);
    }
}

impl Pass<FIELDS> for Solve {
    const PHASES: usize = 3;

    #[inline(always)]
    fn visit<S: Simd>(&self, phase: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, shift: Quads) {
        const GAP_NOW: usize = 0;
        const RATE: usize = 1;
        const CHANGE: usize = 0;
        const LOAD: usize = 1;
        if phase == 0 {
            let [moved, parting] = Quads::differences(rows.simd, [shift, velocity], rows.a(), rows.b());
            rows.note(GAP_NOW, rows.get(GAP) + along(rows, moved[0], moved[1]));
            rows.note(RATE, along(rows, parting[0], parting[1]));
        } else if phase == 1 {
            let (gap, rate, before) = (rows.noted(GAP_NOW), rows.noted(RATE), rows.get(NORMAL_IMPULSE));
            let size = smaller::<S>(rows.get(RADIUS_A), rows.get(RADIUS_B));
            let total = self.impulse::<S>(gap, rate, size, rows.splat(1.0), before);
            rows.set(NORMAL_IMPULSE, total);
            rows.set(ALLOWANCE, self.allowance::<S>(gap, rate + (total - before)));
            rows.note(CHANGE, total - before);
            rows.note(LOAD, total);
            if let Some(push) = self.push_out::<S>(gap, size, total) {
                part(rows, shift, push, rows.splat(0.0));
                rows.note(LOAD, total + self.mark::<S>(push));
            }
        } else {
            part(rows, velocity, rows.noted(CHANGE), rows.noted(LOAD));
        }
    }
}

impl Pass<FIELDS> for Turning<Relax> {
    const PHASES: usize = 2;

    #[inline(always)]
    fn visit<S: Simd>(&self, phase: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, _: Quads) {
        const NORMAL_CHANGE: usize = 0;
        const TANGENT_CHANGE: usize = 1;
        if phase == 0 {
            let (a, b) = (velocity.gather(rows.simd, rows.a()), velocity.gather(rows.simd, rows.b()));
            let (x, y) = (b[0] - a[0], b[1] - a[1]);
            let (normal_before, tangent_before) = (rows.get(NORMAL_IMPULSE), rows.get(TANGENT_IMPULSE));
            let normal = larger::<S>(normal_before - (along(rows, x, y) + rows.get(ALLOWANCE)), rows.splat(0.0));
            let sliding = rows.get(NORMAL_X) * y - rows.get(NORMAL_Y) * x;
            let slip = sliding - (rows.get(RADIUS_A) * a[2] + rows.get(RADIUS_B) * b[2]);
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
