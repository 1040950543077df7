//! What a scene file can't say exactly about joints, as bytes: each one's mount, and its forces in the last step.

use crate::Vec2;
use crate::joint::{Joints, Load, MAX_PARTS, Motion, Mount};
use crate::limits::{MAX_MAGNITUDE, MAX_MASS};

/// An anchor is the difference of two points within the limits, turned, so it is well within this.
const FURTHEST_MOUNT: f64 = 16.0 * MAX_MAGNITUDE;
/// How far from 1 the square of a saved axis may be.
const AXIS_ROUNDING: f64 = 1e-9;

const MOUNT_NUMBERS: usize = 7;
const NUMBERS: usize = MOUNT_NUMBERS + MAX_PARTS + 3;

pub(super) fn save_joints(joints: &Joints, out: &mut Vec<u8>) {
    for slot in joints.in_order() {
        let (Mount { anchor_a: a, anchor_b: b, axis, angle, .. }, load) =
            (joints.records[slot].mount, joints.loads[slot]);
        let numbers = [a.x, a.y, b.x, b.y, axis.x, axis.y, angle].into_iter().chain(load.forces).chain(jolt(&load));
        out.extend(numbers.flat_map(f64::to_le_bytes));
    }
}

/// Changes nothing unless all of `bytes` fit the joints.
pub(super) fn load_joints(joints: &mut Joints, bytes: &[u8]) -> bool {
    let (records, rest) = bytes.as_chunks::<{ 8 * NUMBERS }>();
    let fits = |(slot, record): (usize, _)| {
        let (mount, load) = decode(record, joints.records[slot].mount);
        let placed = [mount.anchor_a.taxicab(), mount.anchor_b.taxicab(), mount.angle.abs()];
        let axis_length = f64::from(joints.records[slot].kind.has_axis());
        placed.iter().all(|&size| size <= FURTHEST_MOUNT)
            && (mount.axis.length_squared() - axis_length).abs() < AXIS_ROUNDING
            && load.forces.into_iter().chain(jolt(&load)).all(|force| force.abs() <= MAX_MASS * MAX_MASS)
    };
    if !rest.is_empty() || records.len() != joints.count() || !joints.in_order().zip(records).all(fits) {
        return false;
    }
    for (slot, record) in joints.in_order().collect::<Vec<_>>().into_iter().zip(records) {
        (joints.records[slot].mount, joints.loads[slot]) = decode(record, joints.records[slot].mount);
    }
    true
}

/// The scene itself has said the rest of the mount exactly.
fn decode(record: &[u8; 8 * NUMBERS], rest: Mount) -> (Mount, Load) {
    let number = |place: usize| f64::from_le_bytes(record.as_chunks().0[place]);
    let vector = |place| Vec2::new(number(place), number(place + 1));
    let forces = std::array::from_fn(|place| number(MOUNT_NUMBERS + place));
    let mount = Mount { anchor_a: vector(0), anchor_b: vector(2), axis: vector(4), angle: number(6), ..rest };
    (mount, Load { forces, jolt: Motion { linear: vector(NUMBERS - 3), angular: number(NUMBERS - 1) } })
}

fn jolt(load: &Load) -> [f64; 3] {
    [load.jolt.linear.x, load.jolt.linear.y, load.jolt.angular]
}
