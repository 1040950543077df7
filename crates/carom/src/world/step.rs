//! One step:
//!
//! ```text
//! integrate  →  neighbours  →  hand-over  →  support  →  impacts  →  sleep  →  events
//! ```
//!
//! Each stage is a folder of [`crate::step`].

use super::state::World;
use crate::body::{Frame, Push, Wrench};
use crate::error::check;
use crate::limits::MAX_RUN_STEPS;
use crate::step::tally::Tally;
use crate::step::{Step, Stopwatch, Timing, integrate};
use crate::{BodyId, Error, Result, Stats};

impl World {
    fn take_step(&mut self, timing: Timing, tally: Option<&mut Tally>) {
        let World {
            bodies, joints, soft_bodies, contacts, solver_bodies, environment, executor, changes, stats, ..
        } = self;
        let step = &mut Step { environment, executor, changes, recorded: self.recorded, timing, stats, tally };

        integrate::run(
            step,
            &mut self.fields,
            bodies,
            joints,
            soft_bodies,
            &self.mouse_joints,
            contacts,
            solver_bodies,
        );
        let pairs = self.neighbours.run(step, bodies, contacts, joints);
        let handed_over = self.handover.run(step, bodies, contacts, joints, pairs, solver_bodies);
        let supported =
            self.support.run(step, bodies, contacts, joints, soft_bodies, solver_bodies, handed_over.new_to_heaps);
        let impacts = self.impacts.run(step, bodies, contacts, joints, &mut self.neighbours, supported);
        let sleep = self.sleep.run(step, bodies, contacts, joints, handed_over.leaned_on, impacts);
        self.events.run(step, bodies, contacts, impacts, sleep);
    }

    /// Takes one fixed step.
    pub fn step(&mut self) {
        self.clock.unspent = None;
        self.take_frame(Frame::ONE_STEP);
    }

    /// Takes as many whole steps as fit the time that has elapsed, keeps the remainder for the next call, and returns how
    /// many it took. So the states are the same at any frame rate. Draw
    /// [`interpolated_pose`](crate::BodyRef::interpolated_pose) for smooth motion between them.
    ///
    /// Elapsed time beyond an eighth of a second, or beyond four steps if that is longer, is dropped and not caught up.
    /// [`run`](Self::run) drops nothing.
    ///
    /// ```
    /// let mut world = carom::World::new();
    /// assert_eq!(world.advance(0.04)?, 2);
    /// assert_eq!(world.advance(0.01)?, 1);
    /// assert!(world.advance(600.0)? < 10);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn advance(&mut self, elapsed: f64) -> Result<u32> {
        let frame = self.frame_of_advance(elapsed)?;
        self.take_frame(frame);
        Ok(frame.steps)
    }

    pub(super) fn frame_of_advance(&mut self, elapsed: f64) -> Result<Frame> {
        Ok(self.clock.spend(check::not_negative("elapsed", elapsed)?, self.environment.dt))
    }

    /// As [`advance`](Self::advance), with `before_step` called before each step. Forces that are given there, and a character
    /// that is moved there, then act the same at any frame rate. Forces given before the call last for the whole frame, as
    /// ever. An error from it ends the frame.
    pub fn advance_with(&mut self, elapsed: f64, before_step: impl FnMut(&mut World) -> Result<()>) -> Result<u32> {
        self.try_advance_with(elapsed, before_step)
    }

    /// For bindings, whose callbacks have errors of their own.
    #[doc(hidden)]
    pub fn try_advance_with<E: From<Error>>(
        &mut self,
        elapsed: f64,
        mut before_step: impl FnMut(&mut World) -> Result<(), E>,
    ) -> Result<u32, E> {
        let frame = self.frame_of_advance(elapsed)?;
        self.events.list.clear();
        if frame.steps == 0 {
            self.take_steps(frame);
            return Ok(0);
        }
        let shares = self.bodies.share_out_forces(frame);
        for _ in 0..frame.steps {
            self.hand_out(&shares, |push, [each, _]| push.given = each);
            before_step(self)?;
            self.take_steps(Frame::ONE_STEP);
        }
        self.hand_out(&shares, |push, [_, left]| push.carried = left);
        Ok(frame.steps)
    }

    fn hand_out(&mut self, shares: &[(BodyId, [Wrench; 2])], give: fn(&mut Push, [Wrench; 2])) {
        for &(id, shares) in shares {
            if let Ok(index) = self.bodies.index(id) {
                self.bodies.edit_push(index, |push| give(push, shares));
            }
        }
    }

    /// As [`advance`](Self::advance), but for all of the time however long it is.
    ///
    /// ```
    /// let mut world = carom::World::new();
    /// assert_eq!(world.run(10.0)?, 600);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn run(&mut self, seconds: f64) -> Result<u32> {
        let frame = self.frame_of_run(seconds)?;
        self.take_frame(frame);
        Ok(frame.steps)
    }

    pub(super) fn frame_of_run(&mut self, seconds: f64) -> Result<Frame> {
        let dt = self.environment.dt;
        Ok(self.clock.spend_all(check::range("seconds", seconds, 0.0, MAX_RUN_STEPS as f64 * dt)? / dt))
    }

    /// A frame's steps share one list of events, and the forces and the targets that were given before it.
    fn take_frame(&mut self, frame: Frame) {
        self.events.list.clear();
        self.take_steps(frame);
    }

    fn take_steps(&mut self, frame: Frame) {
        self.begin_frame(frame);
        (0..frame.steps).for_each(|_| self.step_in_frame());
    }

    pub(super) fn begin_frame(&mut self, frame: Frame) {
        self.bodies.deliver_forces(frame, self.environment.dt);
        if frame.steps > 0 && !self.targets.is_empty() {
            self.follow_targets(frame.steps);
        }
    }

    pub(super) fn step_in_frame(&mut self) {
        let timing = self.between_steps();
        match self.book {
            None => self.take_step(timing, None),
            Some(_) => self.keep_account(|world, tally| world.take_step(timing, Some(tally))),
        }
        self.stats.note_shared(self.executor.end_step());
        self.age_pair_rules();
    }

    /// Catches up with the edits since the last step, and moves the clock on to the end of the next.
    pub(super) fn between_steps(&mut self) -> Timing {
        let (mut stopwatch, number, start) = (Stopwatch::start(self.executor.timer), self.clock.steps, self.time());
        self.apply_edits();
        self.bodies.take_changes(&mut self.changes);
        self.events.report_woken(&mut self.sleep.waking, &self.bodies, start);
        self.stats = Stats { bodies: self.bodies.count(), neighbours_seconds: stopwatch.lap(), ..Stats::default() };
        self.clock.steps = number.wrapping_add(1);
        Timing { number, start, end: self.time(), stopwatch }
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    /// The seconds that have been simulated.
    pub fn time(&self) -> f64 {
        self.clock.time(self.environment.dt)
    }

    pub(crate) fn set_clock(&mut self, steps: u64, time: f64) {
        (self.clock.steps, self.clock.origin) = (steps, (steps, time));
    }
}
