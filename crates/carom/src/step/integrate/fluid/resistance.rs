//! The drag that acts through a step, where a light body's can change many times over.
//!
//! Drag as the step starts would stop a light body and then throw it back. So the step takes the drag of the velocity `u'` that
//! the body will have partway through, at the time `θ dt`, by a model of how drag grows:
//!
//! ```text
//! u' = u + θ dt (other accelerations − (c + k |u'|) u')
//! ```
//!
//! `θ` is a half where drag is gentle, which is the midpoint rule, and tends to 1 where it is fierce, which can't ring. The model
//! only supplies the change from the true drag. So a terminal speed, or the pull on a tether, is exact however rough it is.

use crate::Vec2;

/// For moving, or for turning.
#[derive(Clone, Copy, Default)]
pub(super) struct Resistance {
    /// Force over speed: of linear drag, and of form drag as the body is moving now.
    pub linear: f64,
    pub swept: f64,
    /// The most that form drag over the square of the speed could be, whichever way the body went.
    pub most: f64,
}

impl Resistance {
    /// The mean acceleration in a step, of a body that moves through the fluid at `velocity`, and starts with the acceleration `net`.
    /// It comes with how many times heavier the drag makes the body seem.
    pub fn slow(&self, inverse_mass: f64, velocity: Vec2, net: Vec2, dt: f64) -> (Vec2, f64) {
        let (speed, gain) = (velocity.length(), net.length() * dt);
        if gain == 0.0 {
            return (net, 1.0);
        }
        let k = ((self.swept + self.most * gain) / (speed + gain)).min(self.most) * inverse_mass;
        let c = self.linear * inverse_mass + (self.swept * inverse_mass - k * speed).max(0.0);
        let fierceness = (c + 2.0 * k * (speed + gain)) * dt;
        let time = dt * (1.0 - 1.0 / (2.0 + fierceness));
        let (undragged, b) = (velocity + (net + velocity * (c + k * speed)) * time, 1.0 + c * time);
        let rate = c + 2.0 * k * undragged.length() / (b + (b * b + 4.0 * k * time * undragged.length()).sqrt());
        ((net + velocity * (c + k * speed - rate)) / (1.0 + rate * time), 1.0 + rate * time)
    }
}
