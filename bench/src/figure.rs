//! A ragdoll: eleven capsules and ten hinges, about 1.7 m tall and seen from the front.

use crate::scene::{Body, Shape, V};

/// A bone hangs from an earlier one at its `start`.
pub struct Bone {
    pub parent: Option<usize>,
    start: V,
    end: V,
    radius: f64,
}

const fn bone(parent: usize, start: V, end: V, radius: f64) -> Bone {
    Bone { parent: Some(parent), start, end, radius }
}

/// The pelvis, the trunk and the head, and then each leg and each arm from the top down.
pub const BONES: [Bone; 11] = [
    Bone { parent: None, start: [-0.04, 0.92], end: [0.04, 0.92], radius: 0.1 },
    bone(0, [0.0, 1.06], [0.0, 1.32], 0.11),
    bone(1, [0.0, 1.5], [0.0, 1.6], 0.09),
    bone(0, [-0.09, 0.84], [-0.12, 0.5], 0.065),
    bone(3, [-0.12, 0.48], [-0.14, 0.06], 0.05),
    bone(0, [0.09, 0.84], [0.12, 0.5], 0.065),
    bone(5, [0.12, 0.48], [0.14, 0.06], 0.05),
    bone(1, [-0.16, 1.36], [-0.25, 1.1], 0.045),
    bone(7, [-0.255, 1.08], [-0.31, 0.8], 0.035),
    bone(1, [0.16, 1.36], [0.25, 1.1], 0.045),
    bone(9, [0.255, 1.08], [0.31, 0.8], 0.035),
];

impl Bone {
    /// For a figure that stands at a place.
    pub fn body(&self, [x, y]: V, velocity: V) -> Body {
        let half = [0, 1].map(|axis| (self.end[axis] - self.start[axis]) / 2.0);
        let shape = Shape::Capsule { a: half.map(|part| -part), b: half, radius: self.radius };
        Body { velocity, ..Body::new(shape, [x + self.start[0] + half[0], y + self.start[1] + half[1]]) }
    }

    pub fn anchor(&self, [x, y]: V) -> V {
        [x + self.start[0], y + self.start[1]]
    }
}
