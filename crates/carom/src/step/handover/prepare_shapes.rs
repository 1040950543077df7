//! Making the row for any two pieces, and recycling it from step to step without colliding them again.

use fearless_simd::prelude::*;

use super::prefilter::Refresh;
use super::rule::liveliness;
use crate::body::{Bodies, Flags, Material};
use crate::simd::{F32s, Quads, larger, smaller, within};
use crate::step::contacts::shape_row::*;
use crate::step::contacts::{ContactPair, ContactPoints, Impulses};
use crate::threads::{FLAGGED, Pass, RowLanes};
use crate::tolerance::{DRIFT, HEAP_DRIFT, HEAP_ROLLING, HEAP_ROLLING_FRICTION, PARALLEL, USUAL_SUBSTEPS};

/// The gap of a point that is absent. Nothing closes it.
const NO_POINT: f64 = 1e20;

pub(super) fn build(bodies: &Bodies, pair: &ContactPair, points: &ContactPoints, impulses: &Impulses) -> [f32; FIELDS] {
    let (index_a, index_b) = pair.bodies();
    let (a, b) = (&bodies.properties[index_a], &bodies.properties[index_b]);
    let material = Material::between(a, b);
    let reduced_mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let (turn_a, turn_b) = (a.inverse_inertia * reduced_mass, b.inverse_inertia * reduced_mass);
    let mut fields = [0.0; FIELDS];
    let mut set = |field: usize, value: f64| fields[field] = value as f32;
    set(SHARE_A, a.inverse_mass * reduced_mass);
    set(SHARE_B, b.inverse_mass * reduced_mass);
    set(TURN_A, turn_a);
    set(TURN_B, turn_b);
    set(SIZE, pair.size(bodies));
    set(FRICTION, material.friction);
    set(LIVELINESS, liveliness(material.restitution));
    set(LEVER, if b.is(Flags::WALL) { a.radius } else { a.radius.min(b.radius) });
    // A stone that rocks on top of a heap is part of it. A ball or a wheel that rolls over one is not.
    let squeezed = [index_a, index_b].map(|index| bodies.activity[index].jam > 0.0);
    let in_heap = b.is(Flags::DYNAMIC)
        && (squeezed[0] && (squeezed[1] || !b.is(Flags::BALL)) || squeezed[1] && !a.is(Flags::BALL));
    let rolling_arm =
        if in_heap { HEAP_ROLLING * material.friction.min(HEAP_ROLLING_FRICTION) * pair.size(bodies) } else { 0.0 };
    set(ROLLING_ARM, rolling_arm);
    set(DRIFTED, if in_heap { (DRIFT - HEAP_DRIFT) * pair.size(bodies) } else { -room_on_face(bodies, pair, points) });
    // The way out of so deep an overlap changes as the body comes up, so its row is never reused.
    if points.iter().any(|point| point.gap <= -pair.size(bodies)) {
        set(DRIFTED, pair.size(bodies));
    }
    if a.is(Flags::SPECIAL_SURFACE) || b.is(Flags::SPECIAL_SURFACE) {
        let resistance = bodies.details(index_a).rolling_resistance.max(bodies.details(index_b).rolling_resistance);
        let radius = if b.is(Flags::DYNAMIC) { a.radius.min(b.radius) } else { a.radius };
        set(ROLLING_ARM, rolling_arm.max(resistance * radius));
        set(BELT_SPEED, pair.belt_speed(bodies));
    }
    set(POINTS[1] + GAP, NO_POINT);
    for (at, point) in POINTS.into_iter().zip(points.iter()) {
        let (arm_a, arm_b) = pair.arms(bodies, point, 0.0);
        set(at + NORMAL_X, point.normal.x);
        set(at + NORMAL_Y, point.normal.y);
        set(at + GAP, point.gap);
        for (direction, first) in [(point.normal, NORMAL_ARM_A), (point.normal.perp(), TANGENT_ARM_A)] {
            let (arm_a, arm_b) = (arm_a.cross(direction), arm_b.cross(direction));
            set(at + first, arm_a);
            set(at + first + 1, arm_b);
            set(at + first + 2, 1.0 / (1.0 + turn_a * arm_a * arm_a + turn_b * arm_b * arm_b));
        }
    }

    // A point takes the impulses of its own feature. If that is gone, it takes those that the other point leaves.
    let mut features = points.iter().map(|point| point.feature);
    let (first, second) = (features.next(), features.next());
    let crossed = first != Some(impulses.features[0])
        && (first == Some(impulses.features[1]) || second == Some(impulses.features[0]));
    for (number, feature) in [first, second].into_iter().enumerate() {
        let (at, old) = (POINTS[number], number ^ usize::from(crossed));
        fields[at + FEATURE] = f32::from_bits(feature.unwrap_or(u32::MAX));
        if feature.is_some() {
            (fields[at + NORMAL_IMPULSE], fields[at + TANGENT_IMPULSE]) = (impulses.normal[old], impulses.tangent[old]);
        }
    }
    fields[ROLLING_IMPULSE] = impulses.rolling;
    (fields[PIECE_A], fields[PIECE_B]) = (f32::from_bits(pair.piece_a), f32::from_bits(pair.piece_b));
    fields
}

/// How far a ball can go either way on a flat, static face. Until then its row is exact, and need not be built again.
fn room_on_face(bodies: &Bodies, pair: &ContactPair, points: &ContactPoints) -> f64 {
    let ((a, b), spare) = (pair.bodies(), &mut None);
    let is_on_face = bodies.properties[a].is(Flags::BALL) && bodies.properties[b].is_static();
    let Some(point) = points.iter().next().filter(|_| is_on_face) else { return 0.0 };
    let (piece, at) = (bodies.piece(b, pair.piece_b, spare), bodies.transform(b));
    let (hull, center, normal) = (piece.hull(), at.undo(bodies.path[a].position), at.rotation.undo(-point.normal));
    let is_touched =
        |&face: &usize| piece.half_extents().is_some() && hull.corners[face].normal.dot(normal) > 1.0 - PARALLEL;
    (0..hull.corners.len()).find(is_touched).map_or(0.0, |face| {
        let along = |corner: usize| normal.cross(hull.corners[corner].point - center);
        (-along(face)).min(along(hull.next(face))).max(0.0)
    })
}

/// Turns the normals by half of a small angle, in a rational form that keeps their length.
#[inline(always)]
fn turn_halfway<S: Simd>(rows: &mut RowLanes<S, FIELDS>, angle: F32s<S>) {
    // For a turn of `θ`, with `t = tan(θ / 2) ≈ θ / 2`, the sine is `2t / (1 + t²)`.
    let tangent = within::<S>(angle * 0.25, rows.splat(1.0));
    let sin = tangent * 2.0 / (tangent * tangent + 1.0);
    let versine = sin * tangent;
    for at in POINTS {
        let (x, y) = (rows.get(at + NORMAL_X), rows.get(at + NORMAL_Y));
        rows.set(at + NORMAL_X, x - (y * sin + x * versine));
        rows.set(at + NORMAL_Y, y + (x * sin - y * versine));
    }
}

// SAFETY: it only reads the two arrays.
#[allow(unsafe_code)]
unsafe impl Pass<FIELDS> for Refresh {
    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, moved: Quads) {
        let (moved, velocity) = (Both::gather(rows, moved), Both::gather(rows, velocity));
        // A pair that turns as one moves along chords, which are square to the normal of the middle of the turn.
        turn_halfway(rows, moved.b[2]);
        for at in POINTS {
            rows.set(at + GAP, rows.get(at + GAP) + moved.along(Axis::normal(rows, at)));
        }
        let arm = rows.get(POINTS[0] + NORMAL_ARM_B).abs() + rows.get(POINTS[0] + TANGENT_ARM_B).abs();
        let left_out = (moved.b[2] * moved.b[2] * moved.b[2]).abs() * arm;
        let (drifted, size) = (rows.get(DRIFTED) + moved.travel(rows) + left_out, rows.get(SIZE));
        rows.set(DRIFTED, drifted);
        turn_halfway(rows, moved.b[2]);
        let jam = smaller::<S>(moved.a[3], moved.b[3]);
        let hold = larger::<S>(jam, normal_impulse(rows) * USUAL_SUBSTEPS as f32);
        let mut doubtful = jam.simd_lt(0.0) | drifted.simd_gt(size * DRIFT as f32);
        let mut all_apart = S::mask32s::splat(rows.simd, true);
        for at in POINTS {
            let (normal, gap) = (Axis::normal(rows, at), rows.get(at + GAP));
            let (apart, matters) = self.doubts::<S>(gap, velocity.along(normal), size, rows.get(LIVELINESS), hold);
            all_apart &= apart;
            doubtful |= matters;
        }
        rows.set(FLAG, (doubtful | all_apart).select(rows.splat(FLAGGED), rows.splat(0.0)));
    }
}
