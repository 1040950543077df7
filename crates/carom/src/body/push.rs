//! The forces and torques that the user gives a body, frame by frame.
//!
//! Each acts for the time that its frame covers. A frame may end partway through a step, and what it has left is
//! carried into that.
//!
//! A force that is worked out from the position, as a spring's is, is late: it stands for the start of the time that it
//! acts in. That alone would pump energy in. So when it changes, the velocity takes what was missed (velocity Verlet):
//!
//! ```text
//! impulse = change of force × lag
//! ```
//!
//! Only a change that goes on from the one before counts, as in a slope limiter. A force that is steady between
//! switches is then exact, and one that is worked out from the velocity can't start to ring.

use crate::Vec2;
use crate::tolerance::SMOOTH_CHANGE;

/// A force and a torque.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wrench {
    pub force: Vec2,
    pub torque: f64,
}

impl Wrench {
    pub const NONE: Wrench = Wrench { force: Vec2::ZERO, torque: 0.0 };

    pub fn plus(self, other: Wrench, scale: f64) -> Wrench {
        Wrench { force: self.force + other.force * scale, torque: self.torque + other.torque * scale }
    }

    fn times(self, scale: f64) -> Wrench {
        Wrench::NONE.plus(self, scale)
    }
}

/// A frame's times, in steps.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// What earlier frames had left of a step.
    pub pending: f64,
    pub covered: f64,
    pub steps: u32,
}

impl Frame {
    pub const ONE_STEP: Frame = Frame { pending: 0.0, covered: 1.0, steps: 1 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Push {
    /// Since the last frame.
    pub given: Wrench,
    /// Times the share of a step that it has yet to act for.
    pub carried: Wrench,
    /// What was given for the last frame that took steps, how many it took, and how that had changed for each step before.
    pub last: Wrench,
    pub last_steps: f64,
    pub last_change: Wrench,
    /// The share of a step that that frame left.
    pub last_left: f64,
}

impl Push {
    pub const NONE: Push = Push {
        given: Wrench::NONE,
        carried: Wrench::NONE,
        last: Wrench::NONE,
        last_steps: 1.0,
        last_change: Wrench::NONE,
        last_left: 0.0,
    };

    /// Returns what acts through the frame's steps, and the impulse that was missed before them, divided by the step.
    pub fn deliver(&mut self, Frame { pending, covered, steps }: Frame) -> (Wrench, Wrench) {
        let (given, steps) = (std::mem::replace(&mut self.given, Wrench::NONE), f64::from(steps));
        if steps == 0.0 {
            self.carried = self.carried.plus(given, covered);
            return (Wrench::NONE, Wrench::NONE);
        }
        let acting = self.carried.plus(given, steps - pending).times(1.0 / steps);
        let (change, before) = (given.plus(self.last, -1.0).times(1.0 / self.last_steps), self.last_change);
        let trust = |now: Vec2, before: Vec2| {
            if now.dot(before) > 0.0 { (SMOOTH_CHANGE * now.dot(before) / now.dot(now)).min(1.0) } else { 0.0 }
        };
        let smooth = Wrench {
            force: change.force * trust(change.force, before.force),
            torque: change.torque * trust(Vec2::new(change.torque, 0.0), Vec2::new(before.torque, 0.0)),
        };
        let missed = smooth.times(self.last_steps * (0.5 * self.last_steps + self.last_left));
        let left = pending + covered - steps;
        *self = match given == Wrench::NONE && self.last == Wrench::NONE {
            true => Push::NONE,
            false => Push {
                carried: given.times(left),
                last: given,
                last_steps: steps,
                last_change: change,
                last_left: left,
                ..*self
            },
        };
        (acting, missed)
    }

    /// For a frame whose steps are delivered one by one. Takes what is to be given for each of them, and what is to be
    /// carried after the last.
    pub fn share_out(&mut self, Frame { pending, covered, steps }: Frame) -> [Wrench; 2] {
        let [given, carried] = [&mut self.given, &mut self.carried].map(|it| std::mem::replace(it, Wrench::NONE));
        let steps = f64::from(steps);
        [carried.plus(given, steps - pending).times(1.0 / steps), given.times(pending + covered - steps)]
    }
}
