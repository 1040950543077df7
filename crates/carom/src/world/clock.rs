//! Time: fixed steps, and frames of any length.

use crate::body::Frame;

/// A frame longer than this many seconds is a pause, and the rest of it is dropped.
const LONGEST_FRAME: f64 = 0.125;
/// A frame may always hold this many steps, however long they are.
const STEPS_IN_ANY_FRAME: f64 = 4.0;
/// However short they are, it holds no more than this many.
const MOST_STEPS_IN_A_FRAME: f64 = 10_000.0;
/// Frames that add up to within this share of a whole step take it, whichever way their sum rounds.
pub(super) const FRAME_ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub steps: u64,
    /// The step and the time from which `dt` has been what it is. Time is a product from there, so it gathers no rounding.
    pub origin: (u64, f64),
    /// The share of a step that has elapsed and not been stepped, or `None` if the last call was a plain step.
    pub unspent: Option<f64>,
}

impl Clock {
    pub fn time(&self, dt: f64) -> f64 {
        self.origin.1 + self.steps.wrapping_sub(self.origin.0) as f64 * dt
    }

    /// Returns how many whole steps are due after `elapsed` more seconds, and keeps the remainder.
    pub fn spend(&mut self, elapsed: f64, dt: f64) -> Frame {
        let most = (LONGEST_FRAME / dt).clamp(STEPS_IN_ANY_FRAME, MOST_STEPS_IN_A_FRAME);
        self.spend_all((elapsed / dt).min(most))
    }

    /// The same with nothing dropped, for a time in steps.
    pub fn spend_all(&mut self, covered: f64) -> Frame {
        let pending = self.unspent.unwrap_or(0.0);
        let steps = (pending + covered * (1.0 + 2.0 * f64::EPSILON) + FRAME_ROUNDING) as u32;
        self.unspent = Some(pending + covered - f64::from(steps));
        Frame { pending, covered, steps }
    }
}
