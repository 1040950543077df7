//! One direction in which two bodies are held against each other:
//!
//! ```text
//! rate = linear · (v_b − v_a) + grounded · v_a + angular_b ω_b − angular_a ω_a
//! ```
//!
//! `grounded` is the part of the push on `b` that the world answers, and not `a`. Only a pulley has any.

use crate::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    pub a: u32,
    pub b: u32,
    pub linear: Vec2,
    pub grounded: Vec2,
    pub angular_a: f64,
    pub angular_b: f64,
    /// Whether the impulse may only be positive.
    pub one_sided: bool,
    /// Lets the row's maker recognise it.
    pub tag: u32,
}

impl Row {
    /// What stands in `linear`'s place for `a`.
    #[inline(always)]
    pub fn linear_a(&self) -> Vec2 {
        self.linear - self.grounded
    }
}
