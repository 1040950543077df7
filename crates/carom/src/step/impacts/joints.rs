//! What joints do in an impact: their rigid parts pass it on at once, unless it breaks them.
//!
//! Springs and motors exert finite forces, so in an instant they pass on nothing.

use super::outcome::BrokenJoint;
use crate::body::{Bodies, Flags};
use crate::joint::{End, Jacobian, Joints, Law, Load, LoadedJoint, MAX_PARTS, Motion};
use crate::math::sort_by_number;
use crate::step::system::Row;
use crate::tolerance::{IMPACT_JOINT_ROWS, IMPACT_JOINT_VISITS, LIMIT_MARGIN, LOADED_LIMIT_MARGIN, REPEATED_ROW};

/// What a row of the present impact stands for. A row's tag is its place among these.
#[derive(Clone, Copy)]
pub(super) struct JointRow {
    pub loaded: LoadedJoint,
    /// The push on `a`, and the twist about its anchor, from a unit impulse along the row.
    pub effect: Motion,
}

/// The joints' side of the impacts of a step. Working memory.
#[derive(Default)]
pub(super) struct JointImpacts {
    /// The rows of the present impact, and what each stands for.
    pub rows: Vec<Row>,
    sources: Vec<JointRow>,
    /// The joints that may have broken in this step.
    loaded: Vec<LoadedJoint>,
    /// What turns an impulse into a mean force.
    duration: f64,
}

impl JointImpacts {
    pub fn begin_step(&mut self, loaded_by_solver: &[LoadedJoint], duration: f64) {
        loaded_by_solver.clone_into(&mut self.loaded);
        self.duration = duration;
    }

    /// Starts on another impact.
    pub fn clear(&mut self) {
        self.rows.clear();
        self.sources.clear();
    }

    /// Adds the rigid rows of the joints around `body` at `time` into the step, nearest first. Returns whether that was
    /// all.
    pub fn add_rows_around(&mut self, joints: &Joints, bodies: &Bodies, body: u32, time: f64) -> bool {
        let (start, mut visits) = (self.rows.len(), 0);
        // The rows found so far are the queue of a breadth-first search: two places each, for their two bodies.
        let reached = |rows: &[Row], place: usize| match place.checked_sub(1) {
            None => Some(body),
            Some(place) => rows.get(start + place / 2).map(|row| [row.a, row.b][place % 2]),
        };
        for place in 0.. {
            let Some(index) = reached(&self.rows, place) else { break };
            let seen = (0..place).any(|earlier| reached(&self.rows, earlier) == Some(index));
            if seen || !bodies.properties[index as usize].is(Flags::DYNAMIC) {
                continue;
            }
            for slot in joints.around(bodies.id(index as usize)) {
                visits += 1;
                if self.rows.len() - start >= IMPACT_JOINT_ROWS || visits > IMPACT_JOINT_VISITS {
                    return false;
                }
                if self.sources.iter().all(|row| row.loaded.id.slot as usize != slot) {
                    push_rows(joints, slot, bodies, time, &mut self.rows, &mut self.sources);
                }
            }
        }
        true
    }

    /// Whether these impulses, by tag, break a joint. If so it gives no more rows, and the impact must be solved again.
    pub fn gives_way(&mut self, joints: &mut Joints, impulse: &dyn Fn(usize) -> f64) -> bool {
        let Some((loaded, load)) = weakest(joints, &self.sources, &|tag| impulse(tag) / self.duration) else {
            return false;
        };
        joints.loads[loaded.id.slot as usize] = load;
        self.loaded.push(loaded);
        true
    }

    /// Counts an impact's impulse along one of the rows toward its joint's reaction.
    pub fn absorb(&self, joints: &mut Joints, tag: u32, impulse: f64) {
        let JointRow { loaded, effect } = self.sources[tag as usize];
        let load = &mut joints.loads[loaded.id.slot as usize];
        load.jolt = load.jolt.plus(effect, impulse / self.duration);
    }

    /// Removes the joints that this step overloaded, by steady force or by impact.
    pub fn remove_broken(&mut self, joints: &mut Joints, bodies: &mut Bodies, broken: &mut Vec<BrokenJoint>) {
        self.loaded.retain(|&LoadedJoint { id, span, .. }| {
            joints.get(id).is_ok_and(|(joint, load)| joint.overload(&span, load) > 1.0)
        });
        // The solver's order depends on the history of its plan.
        sort_by_number(&mut self.loaded, |loaded| joints.rank(loaded.id));
        for &LoadedJoint { id, anchor, span } in &self.loaded {
            let Ok(slot) = joints.slot(id) else { continue };
            let (joint, load) = (&joints.records[slot], &joints.loads[slot]);
            let impulse = joint.reaction_along(&span, load).0.length() * self.duration;
            broken.push(BrokenJoint { id, a: joint.a, b: joint.b, anchor, impulse });
            joints.remove(slot, bodies);
        }
    }
}

fn push_rows(
    joints: &Joints,
    slot: usize,
    bodies: &Bodies,
    time: f64,
    out: &mut Vec<Row>,
    sources: &mut Vec<JointRow>,
) {
    let (joint, load) = (&joints.records[slot], &joints.loads[slot]);
    let ends = joint.ends(bodies);
    let span = joint.span(bodies, &ends, time);
    let loaded =
        LoadedJoint { id: joints.id(slot), anchor: bodies.path[ends[0].index].position_at(time) + span.arm_a, span };
    if joint.overload(&span, load) > 1.0 {
        return;
    }
    let size =
        |end: &End, arm: f64| if bodies.properties[end.index].is(Flags::DYNAMIC) { end.radius + arm } else { 0.0 };
    let size = size(&ends[0], span.arm_a.length()).max(size(&ends[1], span.arm_b.length()));
    let (mut locks, mut lock_count) = ([Jacobian::default(); MAX_PARTS], 0);
    for (part, force) in joint.parts().into_iter().zip(load.forces) {
        let Some(part) = part else { continue };
        let scale = if part.coordinate.is_an_angle() { 1.0 } else { size };
        let Some(side) = pressed_side(part.law, span.value(part.coordinate), force, scale) else { continue };
        let own = Jacobian::default().plus(span.jacobian(part.coordinate), if side < 0.0 { -1.0 } else { 1.0 });
        let Some(jacobian) = independent(own, &locks[..lock_count], bodies, &ends) else { continue };
        if side == 0.0 {
            locks[lock_count] = jacobian;
            lock_count += 1;
        }
        let Jacobian { linear, grounded, angular_a, angular_b } = jacobian;
        // A row's rate is that of its `b` relative to its `a`, the other way round from a joint's.
        let (a, b, tag) = (ends[1].index as u32, ends[0].index as u32, sources.len() as u32);
        out.push(Row {
            a,
            b,
            linear,
            grounded,
            angular_a: angular_b,
            angular_b: angular_a,
            one_sided: side != 0.0,
            tag,
        });
        sources.push(JointRow { loaded, effect: span.effect(&jacobian) });
    }
}

/// The sign of the impulse that a part can give in an instant: zero for either, and `None` if it can give none.
fn pressed_side(law: Law, value: f64, force: f64, scale: f64) -> Option<f64> {
    let pressed = |room: f64, force: f64| room <= scale * if force > 0.0 { LOADED_LIMIT_MARGIN } else { LIMIT_MARGIN };
    match law {
        Law::Lock { .. } => Some(0.0),
        Law::Limit { min, max } => {
            let (low, high) = (pressed(value - min, force), pressed(max - value, -force));
            (low || high).then_some(f64::from(low) - f64::from(high))
        }
        _ => None,
    }
}

/// What is left of a row once the joint's `locks` hold, if anything is. The impact stage sweeps its rows one by one,
/// which is exact for rows that don't affect each other, but very slow for the x and y of a long arm.
fn independent(own: Jacobian, locks: &[Jacobian], bodies: &Bodies, ends: &[End; 2]) -> Option<Jacobian> {
    let [a, b] = ends.map(|end| &bodies.properties[end.index]).map(|it| [it.inverse_mass, it.inverse_inertia]);
    let coupling = |first: &Jacobian, second: &Jacobian| first.coupling(second, a, b);
    let left = locks.iter().fold(own, |left, lock| left.plus(*lock, -coupling(&left, lock) / coupling(lock, lock)));
    (coupling(&left, &left) > REPEATED_ROW * coupling(&own, &own)).then_some(left)
}

/// Of the joints that these forces along their rows would break, the most overloaded, with the load that it would have.
pub(super) fn weakest(
    joints: &Joints,
    sources: &[JointRow],
    force: &dyn Fn(usize) -> f64,
) -> Option<(LoadedJoint, Load)> {
    let (mut worst, mut weakest, mut tag) = (1.0, None, 0);
    for rows in sources.chunk_by(|first, second| first.loaded.id == second.loaded.id) {
        let loaded = rows[0].loaded;
        let mut load = joints.loads[loaded.id.slot as usize];
        for row in rows {
            load.jolt = load.jolt.plus(row.effect, force(tag));
            tag += 1;
        }
        let overload = joints.records[loaded.id.slot as usize].overload(&loaded.span, &load);
        if overload > worst {
            (worst, weakest) = (overload, Some((loaded, load)));
        }
    }
    weakest
}
