//! Arrays that JavaScript reads in place every frame. Each call refills one and returns its address.

use carom::{BodyId, JointType, Pose, scene};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::joint;

pub fn refill<T>(array: &mut Vec<T>, items: impl Iterator<Item = T>) -> *const f64 {
    array.clear();
    array.extend(items);
    array.as_ptr().cast()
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

    /// For each joint that may show in a rectangle: its kind, its length or NaN, its anchors, and its bodies' centres
    /// (NaN for the world), or a pulley's wheels. A tire's second anchor is one unit the way that it rolls, and a rack's is
    /// where its teeth meet. The joints within a soft body are left out.
    pub fn joint_lines(&mut self, min_x: f64, min_y: f64, max_x: f64, max_y: f64) -> *const f64 {
        let world = &self.world;
        let centre = |id: Option<BodyId>| match id.and_then(|id| world.body(id).ok()) {
            Some(body) => body.interpolated_pose().position + (body.center_of_mass() - body.position()),
            None => [f64::NAN; 2].into(),
        };
        let rows = scene::joints_to_draw(world).filter_map(|it| {
            let ([a, b], axis) = (it.interpolated_anchors(), it.axis().unwrap_or_default());
            let [from, to] = it.wheels().unwrap_or_else(|| [centre(Some(it.a())), centre(it.b())]);
            let (b, to) = match it.joint_type() {
                JointType::Tire => (Pose::new(a, it.target()).transform(axis), to),
                JointType::Rack => (a + axis.perp() * it.ratio().unwrap_or(0.0), centre(None)),
                _ => (b, to),
            };
            // A slack rope sags by less than half its length. No comparison with NaN holds, so it is never inside.
            let sag = 0.5 * it.length().unwrap_or(0.0);
            let reaches = |all: [f64; 4], min: f64, max: f64| {
                all.iter().any(|&at| at + sag >= min) && all.iter().any(|&at| at - sag <= max)
            };
            let shows =
                reaches([a.x, b.x, from.x, to.x], min_x, max_x) && reaches([a.y, b.y, from.y, to.y], min_y, max_y);
            let (kind, length) = (joint::number_of(it.joint_type()), it.length().unwrap_or(f64::NAN));
            shows.then_some([kind, length, a.x, a.y, b.x, b.y, from.x, from.y, to.x, to.y])
        });
        refill(&mut self.frame.joint_lines, rows)
    }

    /// How many rows the last call of `joint_lines` gave.
    pub fn joint_line_count(&self) -> usize {
        self.frame.joint_lines.len()
    }
}
