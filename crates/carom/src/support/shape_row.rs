//! The row for any two pieces: up to two points, with friction, rolling resistance and conveyors.
//!
//! At a point with arms `r_a` and `r_b` from the centres of mass, the surfaces part along a direction `d` at
//!
//! ```text
//! rate = d · (v_b − v_a) + (r_b × d) ω_b − (r_a × d) ω_a
//! ```
//!
//! The row keeps those cross products for the normal and the tangent. The same form, applied to how far the bodies have
//! moved, keeps the gap up to date, and the normals turn with `b`. So the pieces need not be collided again until they have
//! drifted against each other, even in a turning drum.

use super::passes::{Memory, Refresh, Relax, Solve, WarmStart};
use super::rows::{Pass, Row, RowLanes};
use crate::body::{Bodies, Flags, Material};
use crate::handover::liveliness;
use crate::lanes::*;
use crate::link::{Link, Points};
use crate::tolerance::{DEEPEST, DRIFT, HEAP_DRIFT, HEAP_ROLLING, SLACK, SUBSTEPS};

const SHARE_A: usize = 0;
const SHARE_B: usize = 1;
/// The inverse inertia, in the units of the shares.
const TURN_A: usize = 2;
const TURN_B: usize = 3;
const SIZE: usize = 4;
const FRICTION: usize = 5;
const BELT_SPEED: usize = 6;
/// The most torque that resists rolling, for each unit of normal force.
const ROLLING_ARM: usize = 7;
const ROLLING_IMPULSE: usize = 8;
const LIVELINESS: usize = 9;
/// The radius of the smaller body, which bounds how far from the contact a turn can bring another corner down.
const LEVER: usize = 10;
/// How far the surfaces have moved against each other since they were collided, less any extra that they may.
const DRIFTED: usize = 11;
/// These two, and each point's `FEATURE`, are the bits of integers.
pub(super) const PIECE_A: usize = 12;
pub(super) const PIECE_B: usize = 13;

/// Where each point's fields begin. A point that is absent has no mass and a wide gap.
const POINTS: [usize; 2] = [14, 14 + POINT_FIELDS];
const NORMAL_X: usize = 0;
const NORMAL_Y: usize = 1;
const GAP: usize = 2;
const NORMAL_ARM_A: usize = 3;
const NORMAL_ARM_B: usize = 4;
const NORMAL_MASS: usize = 5;
const NORMAL_IMPULSE: usize = 6;
const ALLOWANCE: usize = 7;
const TANGENT_ARM_A: usize = 8;
const TANGENT_ARM_B: usize = 9;
const TANGENT_MASS: usize = 10;
const TANGENT_IMPULSE: usize = 11;
const FEATURE: usize = 12;
const POINT_FIELDS: usize = 13;

pub(super) const FIELDS: usize = POINTS[1] + POINT_FIELDS;
pub(super) const IMPULSES: [usize; 5] = [
    ROLLING_IMPULSE,
    POINTS[0] + NORMAL_IMPULSE,
    POINTS[0] + TANGENT_IMPULSE,
    POINTS[1] + NORMAL_IMPULSE,
    POINTS[1] + TANGENT_IMPULSE,
];
/// Outside the substeps, the flag that a pass leaves.
pub(super) const FLAG: usize = POINTS[0] + ALLOWANCE;

pub(super) fn build(bodies: &Bodies, link: &Link, points: &Points, memory: &Memory) -> Row<FIELDS> {
    let (index_a, index_b) = link.bodies();
    let (a, b) = (&bodies.solid[index_a], &bodies.solid[index_b]);
    let material = Material::between(a, b);
    let reduced_mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let (turn_a, turn_b) = (a.inverse_inertia * reduced_mass, b.inverse_inertia * reduced_mass);
    let mut fields = [0.0; FIELDS];
    let mut set = |field: usize, value: f64| fields[field] = value as f32;
    set(SHARE_A, a.inverse_mass * reduced_mass);
    set(SHARE_B, b.inverse_mass * reduced_mass);
    set(TURN_A, turn_a);
    set(TURN_B, turn_b);
    set(SIZE, link.size(bodies));
    set(FRICTION, material.friction);
    set(LIVELINESS, liveliness(material.restitution));
    set(LEVER, if b.is(Flags::WALL) { a.radius } else { a.radius.min(b.radius) });
    // A stone that rocks on top of a heap is part of it. A ball or a wheel that rolls over one is not.
    let squeezed = [index_a, index_b].map(|index| bodies.activity[index].jam > 0.0);
    let in_heap = b.is(Flags::DYNAMIC)
        && (squeezed[0] && (squeezed[1] || !b.is(Flags::BALL)) || squeezed[1] && !a.is(Flags::BALL));
    let rolling_arm = if in_heap { HEAP_ROLLING * material.friction.min(1.0) * link.size(bodies) } else { 0.0 };
    set(ROLLING_ARM, rolling_arm);
    set(DRIFTED, if in_heap { (DRIFT - HEAP_DRIFT) * link.size(bodies) } else { 0.0 });
    if a.is(Flags::SPECIAL_SURFACE) || b.is(Flags::SPECIAL_SURFACE) {
        let resistance = bodies.details(index_a).rolling_resistance.max(bodies.details(index_b).rolling_resistance);
        let radius = if b.is(Flags::DYNAMIC) { a.radius.min(b.radius) } else { a.radius };
        set(ROLLING_ARM, rolling_arm.max(resistance * radius));
        set(BELT_SPEED, link.belt_speed(bodies));
    }
    set(POINTS[1] + GAP, 1e20);
    for (at, point) in POINTS.into_iter().zip(points.iter()) {
        let (arm_a, arm_b) = link.arms(bodies, point, 0.0);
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
    let crossed =
        first != Some(memory.features[0]) && (first == Some(memory.features[1]) || second == Some(memory.features[0]));
    for (number, feature) in [first, second].into_iter().enumerate() {
        let (at, old) = (POINTS[number], number ^ usize::from(crossed));
        fields[at + FEATURE] = f32::from_bits(feature.unwrap_or(u32::MAX));
        if feature.is_some() {
            (fields[at + NORMAL_IMPULSE], fields[at + TANGENT_IMPULSE]) = (memory.normal[old], memory.tangent[old]);
        }
    }
    fields[ROLLING_IMPULSE] = memory.rolling;
    (fields[PIECE_A], fields[PIECE_B]) = (f32::from_bits(link.piece_a), f32::from_bits(link.piece_b));
    Row { a: link.a, b: link.b, fields }
}

#[inline]
pub(super) fn memory(field: impl Fn(usize) -> f32) -> Memory {
    let both = |offset: usize| [field(POINTS[0] + offset), field(POINTS[1] + offset)];
    Memory {
        features: both(FEATURE).map(f32::to_bits),
        normal: both(NORMAL_IMPULSE),
        tangent: both(TANGENT_IMPULSE),
        rolling: field(ROLLING_IMPULSE),
    }
}

/// A direction at a point, with its two cross products.
#[derive(Clone, Copy)]
struct Axis<S: Simd> {
    x: Lanes<S>,
    y: Lanes<S>,
    arm_a: Lanes<S>,
    arm_b: Lanes<S>,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn normal(rows: &RowLanes<S, FIELDS>, at: usize) -> Self {
        let (x, y) = (rows.get(at + NORMAL_X), rows.get(at + NORMAL_Y));
        Axis { x, y, arm_a: rows.get(at + NORMAL_ARM_A), arm_b: rows.get(at + NORMAL_ARM_B) }
    }

    #[inline(always)]
    fn tangent(rows: &RowLanes<S, FIELDS>, at: usize) -> Self {
        let (x, y) = (-rows.get(at + NORMAL_Y), rows.get(at + NORMAL_X));
        Axis { x, y, arm_a: rows.get(at + TANGENT_ARM_A), arm_b: rows.get(at + TANGENT_ARM_B) }
    }
}

/// The velocities, or the shifts, of the rows' two bodies.
struct Both<S: Simd> {
    a: [Lanes<S>; 4],
    b: [Lanes<S>; 4],
}

impl<S: Simd> Both<S> {
    #[inline(always)]
    fn gather(rows: &RowLanes<S, FIELDS>, quads: Quads) -> Self {
        Both { a: quads.gather(rows.simd, rows.a()), b: quads.gather(rows.simd, rows.b()) }
    }

    /// What can't be pushed is in many rows of a colour, and is left unwritten.
    #[inline(always)]
    fn scatter(self, rows: &RowLanes<S, FIELDS>, quads: Quads) {
        quads.scatter(rows.simd, rows.a(), self.a);
        quads.scatter_where(rows.simd, rows.b(), self.b, rows.get(SHARE_B).simd_gt(0.0));
    }

    #[inline(always)]
    fn along(&self, axis: Axis<S>) -> Lanes<S> {
        let (a, b) = (&self.a, &self.b);
        (axis.x * (b[0] - a[0]) + axis.y * (b[1] - a[1])) + (axis.arm_b * b[2] - axis.arm_a * a[2])
    }

    #[inline(always)]
    fn apply(&mut self, rows: &RowLanes<S, FIELDS>, axis: Axis<S>, impulse: Lanes<S>) {
        let (on_a, on_b) = (rows.get(SHARE_A) * impulse, rows.get(SHARE_B) * impulse);
        self.a[0] -= axis.x * on_a;
        self.a[1] -= axis.y * on_a;
        self.a[2] -= rows.get(TURN_A) * axis.arm_a * impulse;
        self.b[0] += axis.x * on_b;
        self.b[1] += axis.y * on_b;
        self.b[2] += rows.get(TURN_B) * axis.arm_b * impulse;
    }

    /// Sets an impulse to a new total, and applies the change.
    #[inline(always)]
    fn update(&mut self, rows: &mut RowLanes<S, FIELDS>, axis: Axis<S>, field: usize, total: Lanes<S>) {
        self.apply(rows, axis, total - rows.get(field));
        rows.set(field, total);
    }

    #[inline(always)]
    fn twist(&mut self, rows: &RowLanes<S, FIELDS>, impulse: Lanes<S>) {
        self.a[2] -= rows.get(TURN_A) * impulse;
        self.b[2] += rows.get(TURN_B) * impulse;
    }

    /// Adds a normal impulse to the bodies' loads.
    #[inline(always)]
    fn bear(&mut self, rows: &RowLanes<S, FIELDS>, impulse: Lanes<S>) {
        self.a[3] += rows.get(SHARE_A) * impulse;
        self.b[3] += rows.get(SHARE_B) * impulse;
    }

    /// For shifts: about how far the surfaces slid and turned against each other.
    #[inline(always)]
    fn travel(&self, rows: &RowLanes<S, FIELDS>) -> Lanes<S> {
        self.along(Axis::tangent(rows, POINTS[0])).abs() + (self.b[2] - self.a[2]).abs() * rows.get(LEVER)
    }
}

/// Turns the normals by half of a small angle, in a rational form that keeps their length.
#[inline(always)]
fn turn_halfway<S: Simd>(rows: &mut RowLanes<S, FIELDS>, angle: Lanes<S>) {
    let tangent = within::<S>(angle * 0.25, rows.splat(1.0));
    let sin = tangent * 2.0 / (tangent * tangent + 1.0);
    let versine = sin * tangent;
    for at in POINTS {
        let (x, y) = (rows.get(at + NORMAL_X), rows.get(at + NORMAL_Y));
        rows.set(at + NORMAL_X, x - (y * sin + x * versine));
        rows.set(at + NORMAL_Y, y + (x * sin - y * versine));
    }
}

#[inline(always)]
fn normal_impulse<S: Simd>(rows: &RowLanes<S, FIELDS>) -> Lanes<S> {
    rows.get(POINTS[0] + NORMAL_IMPULSE) + rows.get(POINTS[1] + NORMAL_IMPULSE)
}

impl Pass<FIELDS> for Refresh {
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
        let hold = larger::<S>(jam, normal_impulse(rows) * SUBSTEPS.0 as f32);
        let mut doubtful = jam.simd_lt(0.0) | drifted.simd_gt(size * DRIFT as f32);
        let mut all_apart = S::mask32s::splat(rows.simd, true);
        for at in POINTS {
            let (normal, gap) = (Axis::normal(rows, at), rows.get(at + GAP));
            let (apart, matters) = self.doubts::<S>(gap, velocity.along(normal), size, rows.get(LIVELINESS), hold);
            all_apart &= apart;
            doubtful |= matters;
        }
        rows.set(FLAG, (doubtful | all_apart).select(rows.splat(-1.0), rows.splat(0.0)));
    }
}

impl Pass<FIELDS> for WarmStart {
    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, kick: Quads, _: Quads) {
        let mut both = Both::gather(rows, kick);
        for at in POINTS {
            both.apply(rows, Axis::normal(rows, at), rows.get(at + NORMAL_IMPULSE));
            both.apply(rows, Axis::tangent(rows, at), rows.get(at + TANGENT_IMPULSE));
        }
        both.twist(rows, rows.get(ROLLING_IMPULSE));
        both.scatter(rows, kick);
    }
}

impl Pass<FIELDS> for Solve {
    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, shift: Quads) {
        let (mut shifts, mut both) = (Both::gather(rows, shift), Both::gather(rows, velocity));
        let mut pushed = None;
        for at in POINTS {
            let normal = Axis::normal(rows, at);
            let (gap, rate) = (rows.get(at + GAP) + shifts.along(normal), both.along(normal));
            let total =
                self.impulse::<S>(gap, rate, rows.get(SIZE), rows.get(at + NORMAL_MASS), rows.get(at + NORMAL_IMPULSE));
            both.update(rows, normal, at + NORMAL_IMPULSE, total);
            rows.set(at + ALLOWANCE, self.allowance::<S>(gap, both.along(normal)));
            if let Some(push) = self.push_out::<S>(gap, rows.get(SIZE), total) {
                shifts.apply(rows, normal, push * rows.get(at + NORMAL_MASS));
                pushed = Some(pushed.map_or(push, |before| before + push));
            }
        }
        if let Some(pushed) = pushed {
            shifts.scatter(rows, shift);
            both.bear(rows, self.mark::<S>(pushed));
        }
        both.bear(rows, normal_impulse(rows));
        both.scatter(rows, velocity);
    }
}

impl Pass<FIELDS> for Relax {
    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, velocity: Quads, _: Quads) {
        let mut both = Both::gather(rows, velocity);
        for at in POINTS {
            let normal = Axis::normal(rows, at);
            let excess = rows.get(at + NORMAL_MASS) * (both.along(normal) + rows.get(at + ALLOWANCE));
            let total = larger::<S>(rows.get(at + NORMAL_IMPULSE) - excess, rows.splat(0.0));
            both.update(rows, normal, at + NORMAL_IMPULSE, total);
        }
        let pressure = normal_impulse(rows);
        both.bear(rows, pressure);
        let spin = (both.b[2] - both.a[2]) / (rows.get(TURN_A) + rows.get(TURN_B) + f32::MIN_POSITIVE);
        let rolling = within::<S>(rows.get(ROLLING_IMPULSE) - spin, rows.get(ROLLING_ARM) * pressure);
        both.twist(rows, rolling - rows.get(ROLLING_IMPULSE));
        rows.set(ROLLING_IMPULSE, rolling);
        for at in POINTS {
            let tangent = Axis::tangent(rows, at);
            let excess = rows.get(at + TANGENT_MASS) * (both.along(tangent) + rows.get(BELT_SPEED));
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
pub(super) struct Watch;

impl Pass<FIELDS> for Watch {
    #[inline(always)]
    fn visit<S: Simd>(&self, _: usize, rows: &mut RowLanes<S, FIELDS>, _: Quads, shift: Quads) {
        let (shift, size) = (Both::gather(rows, shift), rows.get(SIZE));
        let mut risky = shift.travel(rows).simd_gt(size * (3.0 * SLACK) as f32);
        for at in POINTS {
            risky |=
                (rows.get(at + GAP) + shift.along(Axis::normal(rows, at))).simd_lt(size * (SLACK - DEEPEST) as f32);
        }
        rows.set(FLAG, risky.select(rows.splat(-1.0), rows.splat(0.0)));
    }
}

/// Whether a row from a file holds numbers, and would leave alone a body that it may not write.
#[cfg(feature = "scene")]
pub(super) fn is_sound(row: &Row<FIELDS>, b_is_dynamic: bool) -> bool {
    let is_integer = |field: usize| [PIECE_A, PIECE_B, POINTS[0] + FEATURE, POINTS[1] + FEATURE].contains(&field);
    (0..FIELDS).all(|field| is_integer(field) || row.fields[field].is_finite())
        && (b_is_dynamic || row.fields[SHARE_B] == 0.0)
}
