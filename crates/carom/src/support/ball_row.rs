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

pub(super) fn memory(row: &Row<FIELDS>) -> Memory {
    Memory {
        normal: [row.fields[NORMAL_IMPULSE], 0.0],
        tangent: [row.fields[TANGENT_IMPULSE], 0.0],
        ..Memory::default()
    }
}

/// A pass, with the `q = m r² / I` that all the balls of a world share.
pub(super) struct Turning<P>(pub P, pub f32);

/// The part of `b − a` along the normal.
#[inline(always)]
fn along<S: Simd>(rows: &RowLanes<S, FIELDS>, a: &[Lanes<S>; 4], b: &[Lanes<S>; 4]) -> Lanes<S> {
    rows.get(NORMAL_X) * (b[0] - a[0]) + rows.get(NORMAL_Y) * (b[1] - a[1])
}

/// Applies an impulse to both velocities.
#[inline(always)]
fn apply<S: Simd>(
    rows: &RowLanes<S, FIELDS>,
    q: f32,
    a: &mut [Lanes<S>; 4],
    b: &mut [Lanes<S>; 4],
    normal: Lanes<S>,
    tangent: Lanes<S>,
) {
    let (nx, ny, share_a, share_b) = (rows.get(NORMAL_X), rows.get(NORMAL_Y), rows.get(SHARE_A), rows.get(SHARE_B));
    let (x, y) = (nx * normal - ny * tangent, ny * normal + nx * tangent);
    (a[0], a[1], b[0], b[1]) = (a[0] - share_a * x, a[1] - share_a * y, b[0] + share_b * x, b[1] + share_b * y);
    let least = rows.splat(f32::MIN_POSITIVE);
    a[2] -= tangent * (share_a * q / (rows.get(RADIUS_A) + least));
    b[2] -= tangent * (share_b * q / (rows.get(RADIUS_B) + least));
}

impl Pass<FIELDS> for Refresh {
    #[inline(always)]
    fn visit<S: Simd>(&self, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, moved: Quads) {
        let (a, b) = (moved.gather(rows.simd, rows.a()), moved.gather(rows.simd, rows.b()));
        let (dx, dy, gap) = (b[0] - a[0], b[1] - a[1], rows.get(GAP));
        let before = rows.get(RADIUS_A) + rows.get(RADIUS_B) + gap;
        let (x, y) = (rows.get(NORMAL_X) * before + dx, rows.get(NORMAL_Y) * before + dy);
        let distance = (x * x + y * y).sqrt();
        // `distance − before`, in a form that keeps a change too small for either of them to show.
        let growth =
            (along(rows, &a, &b) * before * 2.0 + (dx * dx + dy * dy)) / (distance + before + f32::MIN_POSITIVE);
        let per_distance = rows.splat(1.0) / (distance + f32::MIN_POSITIVE);
        rows.set(GAP, gap + growth);
        rows.set(NORMAL_X, x * per_distance);
        rows.set(NORMAL_Y, y * per_distance);

        let rate = along(rows, &velocity.gather(rows.simd, rows.a()), &velocity.gather(rows.simd, rows.b()));
        let (jam, size) = (smaller::<S>(a[3], b[3]), smaller::<S>(rows.get(RADIUS_A), rows.get(RADIUS_B)));
        let hold = larger::<S>(jam, rows.get(NORMAL_IMPULSE) * SUBSTEPS.0 as f32);
        let (apart, matters) = self.doubts::<S>(gap + growth, rate, size, rows.get(LIVELINESS), hold);
        let doubtful = apart | matters | jam.simd_lt(0.0) | (distance * 2.0).simd_lt(before);
        rows.set(ALLOWANCE, doubtful.select(rows.splat(-1.0), rows.splat(0.0)));
    }
}

impl Pass<FIELDS> for Turning<WarmStart> {
    #[inline(always)]
    fn visit<S: Simd>(&self, rows: &mut RowLanes<S, FIELDS>, kick: Quads, _: Quads) {
        let (mut a, mut b) = (kick.gather(rows.simd, rows.a()), kick.gather(rows.simd, rows.b()));
        apply(rows, self.1, &mut a, &mut b, rows.get(NORMAL_IMPULSE), rows.get(TANGENT_IMPULSE));
        kick.scatter(rows.simd, rows.a(), a);
        kick.scatter(rows.simd, rows.b(), b);
    }
}

impl Pass<FIELDS> for Solve {
    #[inline(always)]
    fn visit<S: Simd>(&self, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, shift: Quads) {
        let (shift_a, shift_b) = (shift.gather(rows.simd, rows.a()), shift.gather(rows.simd, rows.b()));
        let gap = rows.get(GAP) + along(rows, &shift_a, &shift_b);
        let (a, b) = (velocity.gather(rows.simd, rows.a()), velocity.gather(rows.simd, rows.b()));
        let (rate, before) = (along(rows, &a, &b), rows.get(NORMAL_IMPULSE));
        let size = smaller::<S>(rows.get(RADIUS_A), rows.get(RADIUS_B));
        let total = self.impulse::<S>(gap, rate, size, rows.splat(1.0), before);
        let change = total - before;
        rows.set(NORMAL_IMPULSE, total);
        rows.set(ALLOWANCE, self.allowance::<S>(gap, rate + change));
        let mut load = total;
        if let Some(push) = self.push_out::<S>(gap, size, total) {
            part(rows, shift, shift_a, shift_b, push, rows.splat(0.0));
            load += self.mark::<S>(push);
        }
        part(rows, velocity, a, b, change, load);
    }
}

/// Moves the bodies' quads apart along the normal, adds to their loads, and writes them back.
#[inline(always)]
fn part<S: Simd>(
    rows: &RowLanes<S, FIELDS>,
    quads: Quads,
    a: [Lanes<S>; 4],
    b: [Lanes<S>; 4],
    by: Lanes<S>,
    load: Lanes<S>,
) {
    let (x, y, share_a, share_b) =
        (rows.get(NORMAL_X) * by, rows.get(NORMAL_Y) * by, rows.get(SHARE_A), rows.get(SHARE_B));
    quads.scatter(rows.simd, rows.a(), [a[0] - share_a * x, a[1] - share_a * y, a[2], a[3] + share_a * load]);
    quads.scatter(rows.simd, rows.b(), [b[0] + share_b * x, b[1] + share_b * y, b[2], b[3] + share_b * load]);
}

impl Pass<FIELDS> for Turning<Relax> {
    #[inline(always)]
    fn visit<S: Simd>(&self, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, _: Quads) {
        let (mut a, mut b) = (velocity.gather(rows.simd, rows.a()), velocity.gather(rows.simd, rows.b()));
        let (normal_before, tangent_before) = (rows.get(NORMAL_IMPULSE), rows.get(TANGENT_IMPULSE));
        let normal = larger::<S>(normal_before - (along(rows, &a, &b) + rows.get(ALLOWANCE)), rows.splat(0.0));
        let sliding = rows.get(NORMAL_X) * (b[1] - a[1]) - rows.get(NORMAL_Y) * (b[0] - a[0]);
        let slip = sliding - (rows.get(RADIUS_A) * a[2] + rows.get(RADIUS_B) * b[2]);
        let tangent = within::<S>(tangent_before - slip * (1.0 / (1.0 + self.1)), rows.get(FRICTION) * normal);
        rows.set(NORMAL_IMPULSE, normal);
        rows.set(TANGENT_IMPULSE, tangent);
        apply(rows, self.1, &mut a, &mut b, normal - normal_before, tangent - tangent_before);
        a[3] += rows.get(SHARE_A) * normal;
        b[3] += rows.get(SHARE_B) * normal;
        velocity.scatter(rows.simd, rows.a(), a);
        velocity.scatter(rows.simd, rows.b(), b);
    }
}
