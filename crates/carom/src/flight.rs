//! The two ends of a step: setting each body on its path, and moving it to the path's end.

use crate::body::{Bodies, Flags, Solid};
use crate::crew::Crew;
use crate::lanes::Quad;
use crate::limits::MAX_MAGNITUDE;
use crate::math::Path;
use crate::room::Room;
use crate::{Bounds, Pose, Vec2};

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
#[cold]
fn confine(path: &mut Path, start: Vec2, solid: &Solid, bounds: &Bounds) {
    if solid.is(Flags::DYNAMIC) && bounds.holds(start) {
        let inside = path.position.max(bounds.min).min(bounds.max);
        let outward = (path.position - inside).normalized().unwrap_or(Vec2::ZERO);
        path.position = inside;
        path.velocity -= outward * path.velocity.dot(outward).max(0.0);
    }
}

#[inline(always)]
fn arrive(path: &mut Path, correction: Quad, dt: f64) {
    let [x, y, spin, _] = correction.map(f64::from);
    path.position = path.position_at(dt).capped();
    path.velocity = (path.velocity_at(dt) + Vec2::new(x, y)).capped();
    path.angle = path.angle_at(dt).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
    path.spin = (path.spin + spin).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
    path.acceleration = Vec2::ZERO;
}

/// Moves the awake bodies, and the `stirred` sleepers, to the ends of their paths. `corrections` is empty, or holds by
/// index what a body's true velocity has over its path's.
pub(crate) fn land(bodies: &mut Bodies, stirred: &[u32], corrections: &[Quad], room: &Room, crew: &Crew) {
    let awake = bodies.awake();
    let (previous, solid) = (&bodies.previous, &bodies.solid);
    let land = |index: usize, path: &mut Path| {
        arrive(path, corrections.get(index).copied().unwrap_or_default(), room.dt);
        if let Some(bounds) = room.bounds.as_ref().filter(|bounds| !bounds.holds(path.position)) {
            confine(path, previous[index].position, &solid[index], bounds);
        }
    };
    let jobs = bodies.path[awake.clone()].chunks_mut(Crew::GRAIN).zip(awake.clone().step_by(Crew::GRAIN));
    crew.each(jobs, |(paths, start)| (start..).zip(paths).for_each(|(index, path)| land(index, path)));
    let stirred = stirred.iter().map(|&index| index as usize);
    stirred.clone().for_each(|index| land(index, &mut bodies.path[index]));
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
