//! Contact events: the beginnings and ends of touches.
//!
//! Every begin has one end, also for a bounce that touches for only an instant.

use super::event::{Event, EventType};
use super::naming::{entry_of, hit_event, pair_event, sort_by_bodies};
use crate::Vec2;
use crate::body::{Bodies, Flags, pair_number};
use crate::math::{Sorter, then};
use crate::reuse::{Scratch, reusable};
use crate::step::contacts::{ContactPair, Contacts, Hit, Home};
use crate::step::context::Step;
use crate::step::ledger::{Entry, Ledger};
use crate::tolerance::{CONTACT_MARGIN, TOUCH_EVENT_MARGIN};

reusable! {
    #[derive(Default)]
    pub(crate) struct ContactEvents {
        /// Who touches whom, as far as events have told.
        pub touching: Ledger,
        now: Scratch<Vec<Touch>>,
        /// The slot of each dynamic body that was hit, and the number of the hit. Sorted.
        struck: Scratch<Vec<(u32, u32)>>,
        sorter: Scratch<Sorter>,
    }
}

/// Two bodies that touch at the end of a step.
struct Touch {
    entry: Entry,
    pair: ContactPair,
    /// Whether it is a dormant contact that says so, which will until one of them stirs.
    is_dormant: bool,
    /// Whether its begin has been told.
    told: bool,
}

impl ContactEvents {
    /// Compares who touches at the end of a step with `touching`, and brings that up to date. `turned` are the bodies
    /// that the step has woken or put to sleep.
    pub(super) fn report(
        &mut self,
        step: &Step,
        bodies: &Bodies,
        contacts: &Contacts,
        hits: &[Hit],
        turned: &[u32],
        events: &mut Vec<Event>,
    ) {
        self.touching.reopen(bodies, step.changes, turned);
        self.find_touches(bodies, contacts, hits, step.changes.stirred.iter().chain(turned));
        self.tell_begins(bodies, hits, step.timing.start, events);
        self.tell_ends(bodies, hits, [step.timing.start, step.timing.end], events);
        self.touching.renew(self.now.iter().map(|touch| (touch.entry, touch.is_dormant)));
    }

    /// Looks at the rows, the hits, and the dormant contacts whose pairs are open.
    fn find_touches<'a>(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        hits: &[Hit],
        stirred: impl Iterator<Item = &'a u32>,
    ) {
        let ContactEvents { touching, now, .. } = self;
        now.clear();
        let mut consider = |pair: ContactPair, bears_force: bool, is_dormant: bool| {
            let (entry, _) = entry_of(bodies, &pair);
            let known = touching.find(entry.bodies, None).map(|place| touching.open[place]);
            let (entry, told) = (known.unwrap_or(entry), known.is_some());
            let margin = || if told { CONTACT_MARGIN } else { TOUCH_EVENT_MARGIN } * pair.size(bodies);
            if bears_force || pair.points(bodies, 0.0, margin()).iter().next().is_some() {
                now.push(Touch { entry, pair, is_dormant, told });
            }
        };
        let mut lasting =
            |home: Home| consider(contacts.pair(bodies, home), contacts.impulses(home).load() > 0.0, home.is_dormant());
        contacts.rows().for_each(&mut lasting);
        if touching.is_kept {
            let around = stirred.flat_map(|&index| contacts.around(bodies, index as usize));
            around.map(|contact| contacts.home(contact)).filter(|home| home.is_dormant()).for_each(lasting);
        } else {
            contacts.all_dormant().for_each(lasting);
        }
        hits.iter().for_each(|hit| consider(hit.pair, false, false));
        self.sorter.sort(now, |touch| pair_number(&touch.entry.bodies));
        for same in now.chunk_by_mut(|first, second| first.entry.bodies == second.entry.bodies) {
            self.sorter.sort(same, |Touch { is_dormant, pair, .. }| {
                then((!is_dormant).into(), u64::from(pair.piece_a) << 32 | u64::from(pair.piece_b))
            });
        }
        now.dedup_by_key(|touch| touch.entry.bodies);
    }

    /// The place among those that touch now.
    fn find(&self, entry: &Entry) -> Option<usize> {
        self.now.binary_search_by_key(&entry.bodies, |touch| touch.entry.bodies).ok()
    }

    fn tell_begins(&mut self, bodies: &Bodies, hits: &[Hit], start: f64, events: &mut Vec<Event>) {
        for hit in hits {
            let (entry, _) = entry_of(bodies, &hit.pair);
            let touch = self.find(&entry).map(|place| &mut self.now[place]);
            let is_brief = touch.is_none();
            if !touch.as_ref().map_or_else(|| self.touching.find(entry.bodies, None).is_some(), |touch| touch.told) {
                touch.into_iter().for_each(|touch| (touch.entry, touch.told) = (entry, true));
                events.push(Event { event_type: EventType::Begin, impulse: 0.0, ..hit_event(bodies, hit, start) });
                events.extend(is_brief.then(|| pair_event(EventType::End, start + hit.time, entry, Vec2::ZERO)));
            }
        }
        let first = events.len();
        for Touch { entry, pair, .. } in self.now.iter().filter(|touch| !touch.told) {
            let points = pair.points(bodies, 0.0, pair.size(bodies));
            let nearest = points.iter().min_by(|first, second| first.gap.total_cmp(&second.gap));
            let (point, normal) = nearest
                .map_or((bodies.path[pair.a as usize].position, Vec2::ZERO), |point| (point.position, point.normal));
            events.push(Event {
                normal: normal * entry_of(bodies, pair).1,
                ..pair_event(EventType::Begin, start, *entry, point)
            });
        }
        sort_by_bodies(bodies, &mut events[first..], &mut self.sorter);
    }

    /// `span` is the step's start and end on the world's clock.
    fn tell_ends(&mut self, bodies: &Bodies, hits: &[Hit], span: [f64; 2], events: &mut Vec<Event>) {
        self.struck.clear();
        for (number, hit) in (0..).zip(hits) {
            let both = [hit.pair.a, hit.pair.b].map(|body| &bodies.properties[body as usize]);
            self.struck.extend(both.iter().filter(|body| body.is(Flags::DYNAMIC)).map(|body| (body.slot, number)));
        }
        self.sorter.sort(&mut self.struck, |&(slot, _)| slot);
        let last_hit = |slot: u32| {
            let upto = &self.struck[..self.struck.partition_point(|&(other, _)| other <= slot)];
            upto.last().filter(|&&(other, _)| other == slot).map(|&(_, number)| number as usize)
        };
        let first = events.len();
        let is_gone = |id| bodies.index(id).ok().is_none_or(|index| bodies.properties[index].is_absent());
        for &entry in self.touching.open.iter().filter(|entry| self.find(entry).is_none()) {
            let (ended, ids) = (pair_event(EventType::End, span[1], entry, Vec2::ZERO), entry.bodies);
            let removed = [Some(ended.a), ended.b].into_iter().flatten().any(is_gone);
            // A pair that is knocked apart parts at the last hit on either body.
            let parted =
                last_hit(ids.0.slot).max(last_hit(ids.1.slot)).map_or(span[1], |last| span[0] + hits[last].time);
            events.push(Event { time: if removed { span[0] } else { parted }, ..ended });
        }
        sort_by_bodies(bodies, &mut events[first..], &mut self.sorter);
    }
}
