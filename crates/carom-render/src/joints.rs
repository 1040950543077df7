//! How each kind of joint looks. Links go behind the bodies, and pins in front of them.

use carom::{BodyId, JointRef, JointType, Pose, World, scene};
use kurbo::{BezPath, Point, Vec2};

use crate::camera::Camera;
use crate::color::Color;
use crate::drawing::{Block, Drawing, polyline};
use crate::outline::{self, shown_center};

/// Draws the links, and returns the pins for the caller to draw after the bodies.
pub fn draw(world: &World, camera: &Camera, drawing: &mut Drawing) -> Vec<Block> {
    let mut sketch = Sketch { world, camera, ink: drawing.background.ink(), drawing, pins: Vec::new() };
    scene::joints_to_draw(world).for_each(|joint| sketch.joint(&joint));
    sketch.pins
}

struct Sketch<'a> {
    world: &'a World,
    camera: &'a Camera,
    ink: Color,
    drawing: &'a mut Drawing,
    pins: Vec<Block>,
}

impl Sketch<'_> {
    fn joint(&mut self, joint: &JointRef) {
        let [a, b] = joint.interpolated_anchors().map(|anchor| self.camera.pixel(anchor));
        let (pen, scale) = (self.camera.pen(), self.camera.scale);
        // Pins shrink with the bodies that they hold, so that a fine net doesn't vanish beneath them.
        let smallest = [Some(joint.a()), joint.b()].into_iter().flatten().map(|id| self.thickness(id));
        let pin = (0.22 * smallest.fold(f64::INFINITY, f64::min)).min(3.2 * pen);
        let thin = (0.3 * pin).clamp(0.4, 0.6 * pen);
        let steering = Pose::new([0.0; 2], if joint.joint_type() == JointType::Tire { joint.target() } else { 0.0 });
        let axis = joint.axis().map_or(Vec2::new(1.0, 0.0), |axis| self.direction(steering.transform(axis)));
        match joint.joint_type() {
            JointType::Rod => self.bar(a, b, 1.6 * thin, 0.85),
            JointType::Rope => self.rope(a, b, joint.length().unwrap_or(0.0) * scale, 2.0 * thin),
            JointType::Spring => self.coil(a, b, joint.length().unwrap_or(0.0) * scale, pin.max(pen), 2.0 * thin),
            JointType::Servo | JointType::Gear => self.bar(a, b, thin, 0.6),
            JointType::Tire => {}
            JointType::Pulley => {
                let [over_a, over_b] = joint.wheels().unwrap_or_default().map(|wheel| self.camera.pixel(wheel));
                self.drawing.line(polyline([a, over_a, over_b, b]), self.ink.faded(0.7), 2.0 * thin);
                [over_a, over_b].into_iter().for_each(|wheel| self.pin(Block::disc(wheel, 2.0 * pin, self.ink)));
            }
            JointType::Rack => {
                let teeth = joint.axis().unwrap_or_default().perp() * joint.ratio().unwrap_or(0.0);
                let teeth = self.camera.pixel(joint.interpolated_anchors()[0] + teeth);
                self.bar(a, teeth, thin, 0.6);
                self.pin(Block::disc(teeth, 0.75 * pin, self.ink));
            }
            JointType::Slider => {
                let reach = (a - b).dot(axis).abs().max(self.thickness(joint.a()) * 2.0);
                let [from, to] = joint.limits().map_or([-reach, reach], |limits| limits.map(|limit| limit * scale));
                self.bar(b + axis * from, b + axis * to, 2.0 * thin, 0.45);
            }
            JointType::Wheel => {
                // The strut reaches from the hub to the level of the body that carries the wheel.
                let carrier = joint.b().and_then(|id| self.center(id)).unwrap_or(b);
                let top = b + axis * (carrier - b).dot(axis);
                self.coil(a, top, top.distance(b), 0.7 * pin, 2.0 * thin);
            }
            _ => {
                // An anchor may lie outside its body, which then seems to hang on an arm.
                for (id, anchor) in [(Some(joint.a()), a), (joint.b(), b)] {
                    if let Some(center) = id.and_then(|id| self.arm_root(id)) {
                        self.bar(center, anchor, thin, 0.6);
                    }
                }
            }
        }
        match joint.joint_type() {
            JointType::Weld | JointType::Slider => {
                self.pin(Block::new(a, axis, Vec2::splat(0.9 * pin), 0.2 * pin, self.ink))
            }
            JointType::Tire => self.pin(Block::new(a, axis, Vec2::new(2.2 * pin, 0.9 * pin), 0.5 * pin, self.ink)),
            JointType::Hinge | JointType::Wheel | JointType::Rack => self.pin(Block::disc(a, pin, self.ink)),
            _ => [a, b].into_iter().for_each(|end| self.pin(Block::disc(end, 0.75 * pin, self.ink))),
        }
    }

    fn pin(&mut self, block: Block) {
        self.pins.push(block.with_rim(self.drawing.background.flattened().toward(self.ink, 0.2), 0.35 * block.half.x));
    }

    fn center(&self, id: BodyId) -> Option<Point> {
        self.world.body(id).ok().map(|body| self.camera.pixel(shown_center(&body)))
    }

    /// The centre of a body that swings. That of a static one may be anywhere in a whole landscape.
    fn arm_root(&self, id: BodyId) -> Option<Point> {
        self.world.body(id).ok().filter(|body| body.body_type() == carom::BodyType::Dynamic).and(self.center(id))
    }

    /// About how wide a body is at its narrowest, in pixels. Infinite for a body that is only a line.
    fn thickness(&self, id: BodyId) -> f64 {
        let size = self.world.body(id).map(|body| outline::bounds(&body, Pose::new([0.0; 2], 0.0)).size());
        size.ok().map(|size| size.min_side() * self.camera.scale).filter(|&side| side > 0.0).unwrap_or(f64::INFINITY)
    }

    /// A direction of the world as one in the picture, of length 1, or zero.
    fn direction(&self, world: carom::Vec2) -> Vec2 {
        let unit = world.normalized().unwrap_or(carom::Vec2::ZERO);
        Vec2::new(unit.x, if self.camera.y_up { -unit.y } else { unit.y })
    }

    fn bar(&mut self, a: Point, b: Point, radius: f64, opacity: f64) {
        self.drawing.block(Block::capsule(a, b, radius, self.ink.faded(opacity)));
    }

    /// Straight when taut. Slack, it hangs in a parabola of about its length.
    fn rope(&mut self, a: Point, b: Point, length: f64, width: f64) {
        let sag = 0.5 * (length * length - a.distance_squared(b)).max(0.0).sqrt();
        let down = Some(self.direction(self.world.gravity())).filter(|down| *down != Vec2::ZERO);
        let mut path = BezPath::new();
        path.move_to(a);
        path.quad_to(a.midpoint(b) + down.unwrap_or(Vec2::new(0.0, 1.0)) * (1.8 * sag), b);
        self.drawing.line(path, self.ink.faded(0.7), width);
    }

    /// A zigzag whose number of turns follows from its length at rest, so that it visibly stretches.
    fn coil(&mut self, a: Point, b: Point, rest_length: f64, size: f64, width: f64) {
        let bends = 2 * (rest_length / (4.0 * size)).clamp(3.0, 14.0) as usize;
        let side = (b - a).normalize().turn_90() * (1.6 * size);
        let (start, end) = (a.lerp(b, 0.12), a.lerp(b, 0.88));
        let bend = |i: usize| {
            start.lerp(end, (i as f64 + 0.5) / bends as f64) + if i.is_multiple_of(2) { side } else { -side }
        };
        let points = [a, start].into_iter().chain((0..bends).map(bend)).chain([end, b]);
        self.drawing.line(polyline(points), self.ink.faded(0.85), width);
    }
}
