//! Stage 6, sleep: wakes the islands that the step touched ([`wake`]), and puts the still ones to sleep ([`fall_asleep`]).
//!
//! A sleeping body is outside the range that a step walks, and its contacts are outside the solver, so it costs nothing.

mod balance;
mod fall_asleep;
mod lingering;
mod stillness;
mod wake;

use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::reuse::{Scratch, reusable};
use crate::step::contacts::Contacts;
use crate::step::context::Step;
use crate::step::impacts::Outcome;
use fall_asleep::{FallAsleep, check_interval};
pub(crate) use lingering::Lingerer;
pub(crate) use wake::Waking;

reusable! {
    pub(crate) struct Sleep {
        pub sleep_enabled: bool,
        pub waking: Waking,
        /// In the order of their handles.
        pub lingering: Vec<Lingerer>,
        falling: Scratch<FallAsleep>,
    }
}

impl Default for Sleep {
    fn default() -> Sleep {
        Sleep { sleep_enabled: true, waking: Waking::default(), lingering: Vec::new(), falling: Scratch::default() }
    }
}

/// What the stage leaves for the events.
pub(crate) struct SleepChanges<'a> {
    pub waking: &'a mut Waking,
    pub fallen: &'a [u32],
}

impl Sleep {
    /// `leaned_on` are the sleepers that something has come to rest against, and what has.
    pub fn run(
        &mut self,
        step: &mut Step,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        leaned_on: &[u32],
        impacts: &Outcome,
    ) -> SleepChanges<'_> {
        let unjointed = impacts.broken.iter().flat_map(|joint| [Some(joint.a), joint.b]).flatten();
        for id in unjointed {
            bodies.index(id).into_iter().for_each(|index| self.waking.wake(bodies, contacts, joints, index));
        }
        for &index in leaned_on.iter().chain(&impacts.touched_asleep) {
            self.waking.wake(bodies, contacts, joints, index as usize);
        }
        if bodies.sources.fluids > 0 {
            for index in bodies.awake() {
                let properties = &bodies.properties[index];
                if properties.is(Flags::FLUID) && properties.is(Flags::KINEMATIC) && bodies.is_in_motion(index) {
                    self.waking.wake_immersed(bodies, contacts, joints, index);
                }
            }
        }

        self.falling.fallen.clear();
        let is_time_to_look = step.timing.number.wrapping_add(1).is_multiple_of(check_interval(step.environment.dt));
        if self.sleep_enabled && is_time_to_look {
            self.falling.put_still_islands_to_sleep(bodies, contacts, joints, step.environment, &mut self.lingering);
        }
        step.stats.sleep_seconds += step.timing.stopwatch.lap();
        SleepChanges { waking: &mut self.waking, fallen: &self.falling.fallen }
    }
}
