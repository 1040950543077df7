//! Making the row for two plain balls, and keeping it up to date from step to step.

use fearless_simd::prelude::*;

use super::heaps::is_within_heap;
use super::refresh::Refresh;
use super::rule::liveliness;
use crate::body::Bodies;
use crate::collide::ContactPoint;
use crate::simd::{Quads, larger, smaller};
use crate::step::contacts::ball_row::*;
use crate::step::contacts::{ContactPair, Impulses};
use crate::step::solver_bodies::EDITED_JAM;
use crate::threads::{Pass, RowLanes};
use crate::tolerance::{MERGED, USUAL_SUBSTEPS};

pub(super) fn build(bodies: &Bodies, pair: &ContactPair, point: &ContactPoint, impulses: &Impulses) -> [f32; FIELDS] {
    let (a, b) = (&bodies.properties[pair.a as usize], &bodies.properties[pair.b as usize]);
    let material = pair.material(bodies);
    let reduced_mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let mut fields = [0.0; FIELDS];
    (fields[NORMAL_X], fields[NORMAL_Y], fields[GAP]) = (point.normal.x, point.normal.y, point.gap);
    (fields[SHARE_A], fields[SHARE_B]) = (a.inverse_mass * reduced_mass, b.inverse_mass * reduced_mass);
    (fields[RADIUS_A], fields[RADIUS_B]) = (a.radius, b.radius);
    (fields[FRICTION], fields[LIVELINESS]) = (material.friction, liveliness(material.restitution));
    if is_within_heap(bodies, pair) {
        fields[LIVELINESS] = -fields[LIVELINESS];
    }
    let (path_a, path_b) = (&bodies.path[pair.a as usize], &bodies.path[pair.b as usize]);
    fields[RATE] = point.normal.dot(path_b.velocity - path_a.velocity);
    fields[SLIP] =
        point.normal.cross(path_b.velocity - path_a.velocity) - (a.radius * path_a.spin + b.radius * path_b.spin);
    let mut fields = fields.map(|field| field as f32);
    set_impulses(&mut fields, impulses);
    fields
}

// SAFETY: it only reads the two arrays.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for Refresh<'_> {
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
            let outruns = Refresh::outruns::<S>(a, rows.get(RADIUS_A));
            rows.note(JAM, outruns.select(rows.splat(EDITED_JAM), smaller::<S>(a[3], b[3])));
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
            rows.note(JAM, distance.simd_lt(before * MERGED).select(rows.splat(EDITED_JAM), rows.noted(JAM)));
        } else {
            let (jam, size) = (rows.noted(JAM), smaller::<S>(rows.get(RADIUS_A), rows.get(RADIUS_B)));
            let hold = larger::<S>(jam, rows.get(NORMAL_IMPULSE) * USUAL_SUBSTEPS as f32);
            let (rate, slip) = rate_and_slip(rows, velocity);
            rows.set(RATE, rate);
            rows.set(SLIP, slip);
            let outlook = self.outlook::<S>([rows.get(GAP), rate], size, rows.get(LIVELINESS).abs(), hold);
            rows.set(FLAG, outlook.verdict(rows.simd, rows.get(LIVELINESS).simd_lt(0.0), jam.simd_lt(0.0)));
        }
    }
}
