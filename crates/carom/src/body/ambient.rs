//! What other bodies' fields and fluids do to a body in one step. The integrate stage works it out.

use crate::Vec2;

/// All but `flow` are accelerations. A sleeper keeps its last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ambient {
    /// From gravity and charge between bodies, and from buoyancy.
    pub field: Vec2,
    pub drag: Vec2,
    /// The angular one of all of those, and drag's part in that.
    pub twist: f64,
    pub drag_twist: f64,
    /// The velocity of the fluid around the body.
    pub flow: Vec2,
    /// Whether the fluid is one that slows it.
    pub is_slowed: bool,
}

impl Ambient {
    pub const NONE: Ambient = Ambient {
        field: Vec2::ZERO,
        drag: Vec2::ZERO,
        twist: 0.0,
        drag_twist: 0.0,
        flow: Vec2::ZERO,
        is_slowed: false,
    };

    /// Drag that an impact has left pointing the way that the body moves would drive it.
    #[inline]
    pub fn follow_impact(&mut self, velocity: Vec2) {
        if self.drag.dot(velocity - self.flow) > 0.0 {
            self.drag = Vec2::ZERO;
        }
    }
}
