//! Contact events: the beginnings and ends of touches.
//!
//! Every begin has one end, also for a bounce that touches for only an instant.

use super::event::{Event, EventType};
use super::naming::{body_pair, hit_event, pair_event};
use crate::Vec2;
use crate::body::{Bodies, BodyPair, Flags};
use crate::reuse::{Scratch, reusable};
use crate::step::contacts::{ContactPair, Contacts};
use crate::step::impacts::Hit;
use crate::tolerance::{CONTACT_MARGIN, TOUCH_EVENT_MARGIN};

reusable! {
    #[derive(Default)]
    pub(crate) struct ContactEvents {
        /// Who touches whom, as far as events have told. Sorted.
        pub touching: Vec<BodyPair>,
        now: Scratch<Vec<(BodyPair, ContactPair)>>,
        /// For each of `now`: its begin has been told.
        told: Scratch<Vec<bool>>,
    }
}

impl ContactEvents {
    /// Compares who touches at the end of a step with `touching`, and brings that up to date. `span` is the step's start and
    /// end on the world's clock.
    pub(super) fn report(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        hits: &[Hit],
        span: [f64; 2],
        events: &mut Vec<Event>,
    ) {
        let ContactEvents { touching, now, told } = self;
        let touched = |ids: &BodyPair| touching.binary_search(ids).is_ok();
        now.clear();
        let mut consider = |pair: ContactPair, bears_force: bool| {
            let (ids, _) = body_pair(bodies, &pair);
            let margin = || if touched(&ids) { CONTACT_MARGIN } else { TOUCH_EVENT_MARGIN } * pair.size(bodies);
            if bears_force || pair.points(bodies, 0.0, margin()).iter().next().is_some() {
                now.push((ids, pair));
            }
        };
        contacts.each(&mut consider);
        hits.iter().for_each(|hit| consider(hit.pair, false));
        now.sort_unstable();
        now.dedup_by_key(|(ids, _)| *ids);
        told.clear();
        told.extend(now.iter().map(|(ids, _)| touched(ids)));
        let find = |ids: &BodyPair| now.binary_search_by_key(ids, |&(ids, _)| ids).ok();

        for hit in hits {
            let (ids, _) = body_pair(bodies, &hit.pair);
            let place = find(&ids);
            if !place.map_or(touched(&ids), |place| std::mem::replace(&mut told[place], true)) {
                events.push(Event { event_type: EventType::Begin, impulse: 0.0, ..hit_event(bodies, hit, span[0]) });
                if place.is_none() {
                    events.push(pair_event(EventType::End, span[0] + hit.time, ids, Vec2::ZERO));
                }
            }
        }
        for ((ids, pair), _) in now.iter().zip(told.iter()).filter(|(_, told)| !**told) {
            let points = pair.points(bodies, 0.0, pair.size(bodies));
            let nearest = points.iter().min_by(|first, second| first.gap.total_cmp(&second.gap));
            let (point, normal) = nearest
                .map_or((bodies.path[pair.a as usize].position, Vec2::ZERO), |point| (point.position, point.normal));
            events.push(Event {
                normal: normal * body_pair(bodies, pair).1,
                ..pair_event(EventType::Begin, span[0], *ids, point)
            });
        }
        for &ids in touching.iter().filter(|ids| find(ids).is_none()) {
            let ended = pair_event(EventType::End, span[1], ids, Vec2::ZERO);
            let removed = [Some(ended.a), ended.b].into_iter().flatten().any(|id| bodies.index(id).is_err());
            // A pair that is knocked apart parts at the last hit on either body.
            let struck = |hit: &&Hit| {
                [hit.pair.a, hit.pair.b]
                    .into_iter()
                    .filter(|&body| bodies.properties[body as usize].is(Flags::DYNAMIC))
                    .any(|body| [ids.0, ids.1].contains(&bodies.id(body as usize)))
            };
            let parted = || hits.iter().rfind(struck).map_or(span[1], |hit| span[0] + hit.time);
            events.push(Event { time: if removed { span[0] } else { parted() }, ..ended });
        }
        touching.clear();
        touching.extend(now.iter().map(|&(ids, _)| ids));
    }
}
