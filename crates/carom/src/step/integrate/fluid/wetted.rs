//! What a fluid does to a polygon that is wholly inside it. Points are from the body's centre of mass.
//!
//! Buoyancy and linear drag are integrals over the area. Form drag is one over the edges that face the stream: an edge of length
//! `ds` and normal `n`, which moves through the fluid at `u`, sweeps up the mass `ρ (u · n) ds` in each second.
//!
//! ```text
//! dF = −½ drag × ρ (u · n) ds × u
//! ```
//!
//! For a convex body that doesn't turn, that adds up to the textbook's `½ ρ drag × width × u²`. A fluid slips along a surface, so
//! turning counts only as far as it moves an edge along its normal, and a ball's spin doesn't count at all.

use super::polygon::{Beyond, Polygon};
use super::resistance::Resistance;
use crate::joint::Motion;
use crate::shape::Moments;
use crate::tolerance::DRAG_SAMPLES;
use crate::{Fluid, Vec2};

/// The stream that a body is in.
pub(super) struct Stream<'a> {
    pub fluid: &'a Fluid,
    /// The body's, through the fluid.
    pub motion: Motion,
    /// The acceleration that buoyancy works against.
    pub gravity: Vec2,
    /// No point of the body is further from its centre.
    pub reach: f64,
}

/// Sums over the wet parts of one body.
#[derive(Clone, Copy, Default)]
pub(super) struct Wetted {
    /// Forces and torques.
    pub buoyancy: Motion,
    pub drag: Motion,
    /// How drag grows with speed, and with spin.
    pub resistance: [Resistance; 2],
    /// How buoyancy grows as the body sinks, and as it tilts.
    pub stiffness: [f64; 2],
}

impl Polygon {
    pub fn moments(&self) -> Moments {
        self.edges().fold(Moments::default(), |sum, (from, to)| sum + Moments::triangle(from.point, to))
    }
}

impl Wetted {
    pub fn add(&mut self, polygon: &Polygon, stream: &Stream) {
        let (Moments { area, first, second }, density) =
            (polygon.moments().times(stream.fluid.density), stream.fluid.density);
        self.buoyancy =
            self.buoyancy.plus(Motion { linear: stream.gravity * area, angular: first.cross(stream.gravity) }, -1.0);

        // A slice of a skin that is folded back has a negative area, and is slowed like any other.
        let (Motion { linear, angular }, rate) = (stream.motion, stream.fluid.linear_drag.copysign(area));
        let momentum =
            Motion { linear: linear * area + first.perp() * angular, angular: first.cross(linear) + second * angular };
        self.drag = self.drag.plus(momentum, -rate);
        self.resistance[0].linear += rate * area;
        self.resistance[1].linear += (rate * second).max(0.0);

        for (from, to) in polygon.edges() {
            match from.beyond {
                Beyond::Fluid if stream.fluid.drag > 0.0 => self.add_form_drag(from.point, to, stream),
                Beyond::Waterline => {
                    // It is signed, so the two sides of a cut between two pieces of one fluid cancel.
                    let (down, weight) = (
                        stream.gravity.normalized().unwrap_or_default(),
                        density * (to - from.point).cross(stream.gravity),
                    );
                    let [p, q] = [from.point, to].map(|point| point.cross(down));
                    self.stiffness[0] += weight;
                    self.stiffness[1] += weight * (p * p + p * q + q * q) / 3.0;
                }
                _ => {}
            }
        }
    }

    fn add_form_drag(&mut self, from: Vec2, to: Vec2, stream: &Stream) {
        let length = (to - from).length();
        if length == 0.0 {
            return;
        }
        let (normal, samples) = ((from - to).perp() / length, (DRAG_SAMPLES * length / stream.reach).ceil());
        let (Motion { linear, angular }, weight) =
            (stream.motion, 0.5 * stream.fluid.density * stream.fluid.drag * length / samples);
        for sample in 0..samples as usize {
            let arm = (from + (to - from) * ((sample as f64 + 0.5) / samples)).cross(normal);
            let velocity = linear + normal * (arm * angular);
            let swept = weight * velocity.dot(normal).max(0.0);
            self.drag = self.drag.plus(Motion { linear: velocity, angular: arm * velocity.dot(normal) }, -swept);
            let [moving, turning] = &mut self.resistance;
            (moving.swept, turning.swept) = (moving.swept + swept, turning.swept + swept * arm * arm);
            // At most half of an outline faces the stream.
            (moving.most, turning.most) =
                (moving.most + 0.5 * weight, turning.most + 0.5 * weight * (arm * arm * arm).abs());
        }
    }
}
