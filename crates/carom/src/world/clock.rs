//! Time: fixed steps, and frames of any length.

use crate::error::check;
use crate::{Result, World};

/// A frame longer than this many seconds is a pause, and the rest of it is dropped.
const LONGEST_FRAME: f64 = 0.125;
/// A frame may always hold this many steps, however long they are, and never more than this many.
const STEPS_IN_A_FRAME: (f64, f64) = (4.0, 10_000.0);

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub steps: u64,
    /// The step and the time from which `dt` has been what it is. Time is a product from there, so it gathers no rounding.
    pub origin: (u64, f64),
    /// The share of a step that has elapsed and not been stepped, or `None` if the last call was a plain step.
    pub unspent: Option<f64>,
}

impl World {
    /// Takes one fixed step.
    pub fn step(&mut self) {
        self.events.clear();
        self.clock.unspent = None;
        self.take_step();
        self.clear_forces();
    }

    /// Takes as many whole steps as fit the time that has elapsed, keeps the remainder for the next call, and returns how
    /// many it took. So the states are the same at any frame rate. Draw
    /// [`interpolated_pose`](crate::BodyRef::interpolated_pose) for smooth motion between them.
    ///
    /// Elapsed time beyond an eighth of a second, or beyond four steps if that is longer, is dropped and not caught up.
    ///
    /// ```
    /// let mut world = carom::World::new();
    /// assert_eq!(world.advance(0.04)?, 2);
    /// assert_eq!(world.advance(0.01)?, 1);
    /// assert!(world.advance(600.0)? < 10);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn advance(&mut self, elapsed: f64) -> Result<u32> {
        let most = (LONGEST_FRAME / self.room.dt).clamp(STEPS_IN_A_FRAME.0, STEPS_IN_A_FRAME.1);
        let due =
            self.clock.unspent.unwrap_or(0.0) + (check::not_negative("elapsed", elapsed)? / self.room.dt).min(most);
        // Frames that add up to a whole step must take it, whichever way their sum rounds.
        let steps = (due + 1e-9) as u32;
        self.clock.unspent = Some(due - f64::from(steps));
        self.events.clear();
        (0..steps).for_each(|_| self.take_step());
        if steps > 0 {
            self.clear_forces();
        }
        Ok(steps)
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    /// The seconds that have been simulated.
    pub fn time(&self) -> f64 {
        self.clock.origin.1 + self.clock.steps.wrapping_sub(self.clock.origin.0) as f64 * self.room.dt
    }

    pub(crate) fn set_clock(&mut self, steps: u64, time: f64) {
        (self.clock.steps, self.clock.origin) = (steps, (steps, time));
    }

    fn clear_forces(&mut self) {
        for id in self.forced.drain(..) {
            if let Ok(index) = self.bodies.index(id) {
                let drive = self.bodies.drive_mut(index).0;
                (drive.force, drive.torque) = (crate::Vec2::ZERO, 0.0);
            }
        }
    }
}
