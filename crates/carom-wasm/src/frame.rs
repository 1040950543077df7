//! Arrays that JavaScript reads in place every frame. Each call refills one and returns its address.

use carom::{BodyId, EventType};
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, FrameArrays};
use crate::joint;

fn refill<T>(array: &mut Vec<T>, items: impl Iterator<Item = T>) -> *const f64 {
    array.clear();
    array.extend(items);
    array.as_ptr().cast()
}

fn slot(id: BodyId) -> usize {
    id.to_bits() as u32 as usize
}

#[wasm_bindgen]
impl Engine {
    pub fn poses(&mut self) -> *const f64 {
        let poses = self.world.bodies().map(|body| body.interpolated_pose());
        refill(&mut self.frame.poses, poses.map(|pose| [pose.position.x, pose.position.y, pose.angle]))
    }

    pub fn velocities(&mut self) -> *const f64 {
        let rows = self.world.bodies().map(|body| [body.velocity().x, body.velocity().y, body.angular_velocity()]);
        refill(&mut self.frame.velocities, rows)
    }

    /// For each joint: its kind, its length or NaN, its anchors, and its bodies' centres (NaN for the world).
    pub fn joint_lines(&mut self) -> *const f64 {
        let world = &self.world;
        let centre = |id: Option<BodyId>| match id.and_then(|id| world.body(id).ok()) {
            Some(body) => body.interpolated_pose().position + (body.center_of_mass() - body.position()),
            None => [f64::NAN; 2].into(),
        };
        let rows = world.joints().map(|it| {
            let [a, b] = it.interpolated_anchors();
            let (from, to) = (centre(Some(it.a())), centre(it.b()));
            [
                joint::number_of(it.joint_type()),
                it.length().unwrap_or(f64::NAN),
                a.x,
                a.y,
                b.x,
                b.y,
                from.x,
                from.y,
                to.x,
                to.y,
            ]
        });
        refill(&mut self.frame.joint_lines, rows)
    }

    /// For each body, the seconds since it was last seen to be hit, or infinity.
    pub fn hit_ages(&mut self) -> *const f64 {
        let (world, FrameArrays { hit_ages, last_hits, .. }) = (&self.world, &mut self.frame);
        let now = world.time();
        // The events cover every step of a frame, and the flags work where hits aren't recorded.
        let hits = world.events().iter().filter(|event| event.event_type == EventType::Hit);
        let flagged = world.bodies().filter(|body| body.was_hit()).map(|body| body.id());
        for id in hits.flat_map(|event| [Some(event.a), event.b]).flatten().chain(flagged) {
            if last_hits.len() <= slot(id) {
                last_hits.resize(slot(id) + 1, None);
            }
            last_hits[slot(id)] = Some((id, now));
        }
        let ages = world.bodies().map(|body| match last_hits.get(slot(body.id())) {
            Some(&Some((id, time))) if id == body.id() && time <= now => now - time,
            _ => f64::INFINITY,
        });
        refill(hit_ages, ages)
    }
}
