//! The two ends of a step: setting each body on its path, and moving it to the path's end.

use crate::body::{Bodies, Flags, Solid};
use crate::crew::Crew;
use crate::lanes::{Quad, Simd, SimdBase, SimdMask, SimdWiden, dispatch};
use crate::limits::MAX_MAGNITUDE;
use crate::math::{Aabb, Path};
use crate::room::Room;
use crate::{Bounds, Pose, Vec2};
use fearless_simd::{f32x4, f64x2};

/// Whether more than plain gravity acts on the body in flight.
#[inline]
pub(crate) fn is_driven(solid: &Solid, room: &Room) -> bool {
    solid.is(Flags::DYNAMIC) && (solid.is(Flags::DRIVEN) || room.drives_all())
}

/// Gives every awake body the parabola that it would fly if it met nothing.
pub(crate) fn launch(bodies: &mut Bodies, room: &Room, crew: &Crew) {
    let (awake, all_dynamic) = (bodies.awake(), bodies.all_dynamic());
    let paths = bodies.path[awake.clone()].chunks_mut(Crew::GRAIN);
    let previous = bodies.previous[awake.clone()].chunks_mut(Crew::GRAIN);
    crew.each(
        paths.zip(previous).zip(bodies.solid[awake.clone()].chunks(Crew::GRAIN)),
        |((paths, previous), solids)| {
            for ((path, previous), solid) in paths.iter_mut().zip(previous).zip(solids) {
                *previous = Pose { position: path.position, angle: path.angle };
                path.acceleration = if all_dynamic || solid.is(Flags::DYNAMIC) { room.gravity } else { Vec2::ZERO };
            }
        },
    );
    if bodies.has_drives() || room.drives_all() {
        for index in awake {
            if is_driven(&bodies.solid[index], room) {
                let (drive, solid, path) = bodies.drive_mut(index);
                path.acceleration = drive.launch(room, solid, path);
                path.spin += drive.spin_due;
            }
        }
    }
}

/// The last line of defence for the walls, against joints and crushes that budgets let through: a centre that was inside
/// them stays inside.
fn confine(path: &mut Path, start: Vec2, solid: &Solid, bounds: &Bounds) {
    if solid.is(Flags::DYNAMIC) && bounds.holds(start) {
        let inside = path.position.max(bounds.min).min(bounds.max);
        let outward = (path.position - inside).normalized().unwrap_or(Vec2::ZERO);
        path.position = inside;
        path.velocity -= outward * path.velocity.dot(outward).max(0.0);
    }
}

/// For a body that has come to a wall or to the limits of the numbers.
#[cold]
fn restrain(path: &mut Path, start: Vec2, solid: &Solid, room: &Room) {
    (path.position, path.velocity) = (path.position.capped(), path.velocity.capped());
    Vec2 { x: path.angle, y: path.spin } = Vec2::new(path.angle, path.spin).capped();
    if let Some(bounds) = room.bounds.as_ref().filter(|bounds| !bounds.holds(path.position)) {
        confine(path, start, solid, bounds);
    }
}

/// Moves a body to the end of its path. Returns whether it is within `limits`, and its other numbers within theirs.
#[inline(always)]
fn arrive<S: Simd>(simd: S, path: &mut Path, correction: Quad, dt: f64, limits: &Aabb) -> bool {
    let both = |vector: Vec2| f64x2::from_slice(simd, &[vector.x, vector.y]);
    let (velocity, acceleration) = (both(path.velocity), both(path.acceleration));
    let position = both(path.position) + (velocity + acceleration * (0.5 * dt)) * dt;
    let velocity = velocity + acceleration * dt + f32x4::from_slice(simd, &correction).widen().0;
    let turn = both(Vec2::new(path.angle, path.spin)) + both(Vec2::new(path.spin * dt, correction[2].into()));
    let [position_out, velocity_out] = [position, velocity].map(|both| Vec2::from(both.to_array()));
    *path = Path {
        position: position_out,
        velocity: velocity_out,
        acceleration: Vec2::ZERO,
        angle: turn[0],
        spin: turn[1],
    };
    let inside = position.simd_ge(both(limits.min)) & position.simd_le(both(limits.max));
    (inside & (velocity.abs() + turn.abs()).simd_le(MAX_MAGNITUDE)).all_true()
}

/// Moves the awake bodies, and the `stirred` sleepers, to the ends of their paths. `corrections` is empty, or holds by
/// index what a body's true velocity has over its path's.
pub(crate) fn land(bodies: &mut Bodies, stirred: &[u32], corrections: &[Quad], room: &Room, crew: &Crew) {
    let awake = bodies.awake();
    let (previous, solid) = (&bodies.previous, &bodies.solid);
    let limits =
        room.bounds.map_or(Aabb::around(Vec2::ZERO, MAX_MAGNITUDE), |Bounds { min, max, .. }| Aabb { min, max });
    let land = |(paths, start): (&mut [Path], usize)| {
        dispatch!(crew.lanes, simd => {
            let (dt, limits, corrections) = (room.dt, limits, corrections.get(start..).unwrap_or_default());
            for (at, path) in paths.iter_mut().enumerate() {
                if !arrive(simd, path, corrections.get(at).copied().unwrap_or_default(), dt, &limits) {
                    restrain(path, previous[start + at].position, &solid[start + at], room);
                }
            }
        });
    };
    crew.each(bodies.path[awake.clone()].chunks_mut(Crew::GRAIN).zip(awake.clone().step_by(Crew::GRAIN)), land);
    let stirred = stirred.iter().map(|&index| index as usize);
    stirred.clone().for_each(|index| land((&mut bodies.path[index..=index], index)));
    if bodies.has_drives() || bodies.has_forms {
        for index in awake.chain(stirred) {
            bodies.refresh_rotation(index);
            if bodies.solid[index].is(Flags::DRIVEN) {
                let (drive, _, path) = bodies.drive_mut(index);
                path.spin += drive.land(room.dt);
            }
        }
    }
}
