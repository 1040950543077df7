//! Stage 3, the hand-over: decides for each pair whether it is apart, an impact, or a lasting contact for the solver.
//!
//! One [`rule`] decides, except in [`heaps`]. [`keep_contacts`] applies it to the contacts that there are, and
//! [`begin_contacts`] to the neighbours, which is where a pair is given to the solver. What is left among the neighbours goes
//! to the impacts stage.

mod begin_contacts;
mod census;
mod follow;
mod heaps;
mod keep_contacts;
mod prefilter;
mod prepare_balls;
mod prepare_shapes;
mod recollide;
mod refresh;
mod rows;
mod rule;
mod speculative;

use crate::body::Bodies;
use crate::joint::Joints;
use crate::step::contacts::Contacts;
use crate::step::context::Step;
use crate::step::neighbours::Pairs;
use crate::step::solver_bodies::SolverBodies;
use crate::tolerance::HEAP_INTERVAL;
use begin_contacts::BeginContacts;
use census::Census;
pub(crate) use heaps::{is_all_within_heap, is_speculative, is_within_heap};
use keep_contacts::KeepContacts;
pub(crate) use rule::{
    hold_of, is_a_landing, liveliness, most_hold_of, rattle_limit, rebound, speed_noise, weight_on_fixed,
};

/// Working memory.
#[derive(Default)]
pub(crate) struct Handover {
    keep: KeepContacts,
    begin: BeginContacts,
    census: Census,
}

/// What later stages need to know of the hand-over, by index.
pub(crate) struct HandedOver<'a> {
    /// The sleepers that something has come to rest against, and what has.
    pub leaned_on: &'a [u32],
    /// The bodies that joined a heap after their pairs were judged, and so may lack speculative contacts.
    pub new_to_heaps: &'a [u32],
}

impl Handover {
    pub fn run(
        &mut self,
        step: &mut Step,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        pairs: &mut Pairs,
        last_motion: &mut SolverBodies,
    ) -> HandedOver<'_> {
        if contacts.len() > 0 {
            self.keep.run(step, bodies, contacts, joints, pairs, last_motion);
        }
        if contacts.any_dormant() {
            self.keep.wake(step, bodies, contacts, joints, pairs);
        }
        self.begin.run(step, bodies, contacts, joints, pairs);
        if step.timing.number.is_multiple_of(HEAP_INTERVAL) {
            self.census.take(bodies, contacts, joints, pairs, &mut self.begin.newcomers);
        }
        bodies.clear_edited(step.changes);
        (step.stats.pairs, step.stats.contacts) = (pairs.len(), contacts.len());
        step.stats.support_seconds += step.timing.stopwatch.lap();
        HandedOver { leaned_on: &self.begin.touched_asleep, new_to_heaps: &self.begin.newcomers }
    }
}
