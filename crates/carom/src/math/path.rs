//! The motion of a centre of mass through one step:
//!
//! ```text
//! x(t) = position + velocity t + acceleration t² / 2        θ(t) = angle + spin t
//! ```
//!
//! `t` is the time since the step began. Between steps, `t = 0` is the present.

use std::ops::{Add, Mul};

use super::pose::{Rotation, Transform};
use super::vec2::Vec2;

/// One cache line, since an impact reads all of it at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Path {
    pub position: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub angle: f64,
    pub spin: f64,
}

impl Path {
    #[inline]
    pub fn position_at(&self, time: f64) -> Vec2 {
        self.position + travel(self.velocity, self.acceleration, time)
    }

    #[inline]
    pub fn velocity_at(&self, time: f64) -> Vec2 {
        self.velocity + self.acceleration * time
    }

    #[inline]
    pub fn angle_at(&self, time: f64) -> f64 {
        self.angle + self.spin * time
    }

    #[inline]
    pub fn transform_at(&self, time: f64) -> Transform {
        Transform { position: self.position_at(time), rotation: Rotation::new(self.angle_at(time)) }
    }

    /// Changes the velocity and spin at `time`, keeping the pose of that instant. Only later times stay true.
    #[inline]
    pub fn kick(&mut self, time: f64, velocity: Vec2, spin: f64) {
        self.velocity += velocity;
        self.position -= velocity * time;
        self.spin += spin;
        self.angle -= spin * time;
    }

    /// Adds an acceleration from `time` on, keeping the position and velocity of that instant.
    #[inline]
    pub fn push(&mut self, time: f64, acceleration: Vec2) {
        self.acceleration += acceleration;
        self.velocity -= acceleration * time;
        self.position += acceleration * (0.5 * time * time);
    }
}

/// `x(t) − x(0)`, for one vector or for SIMD lanes of them.
#[inline(always)]
pub(crate) fn travel<V: Add<Output = V> + Mul<f64, Output = V>>(velocity: V, acceleration: V, time: f64) -> V {
    (velocity + acceleration * (0.5 * time)) * time
}

/// The first `t ≥ 0` at which `gap + rate t + acceleration t² / 2` falls to zero, for `gap ≥ 0`; infinite if never.
/// Each branch takes the form of the root that subtracts no near-equal numbers.
#[inline]
pub(crate) fn time_to_close(gap: f64, rate: f64, acceleration: f64) -> f64 {
    let discriminant = rate * rate - 2.0 * acceleration * gap;
    if rate < 0.0 && discriminant >= 0.0 {
        2.0 * gap / (discriminant.sqrt() - rate)
    } else if acceleration < 0.0 {
        (rate + discriminant.sqrt()) / -acceleration
    } else {
        f64::INFINITY
    }
}
