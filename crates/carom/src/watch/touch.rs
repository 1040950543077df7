//! The beginnings and ends of touches. Every begin has one end, also for a bounce that touches for only an instant.

use super::{Couple, couple, event, hit_event};
use crate::body::Bodies;
use crate::impact::Hit;
use crate::link::Link;
use crate::support::Contacts;
use crate::tolerance::CONTACT_MARGIN;
use crate::{Event, EventType, Vec2};

/// A pair that bears no force begins to touch within this share of its size, and stops beyond the contact margin.
const NEAR: f64 = 1e-3;

#[derive(Default)]
pub(crate) struct TouchScratch {
    now: Vec<(Couple, Link)>,
    /// For each of `now`: its begin has been told.
    told: Vec<bool>,
}

/// Compares who touches at the end of a step with `touching`, and brings that up to date. `span` is the step's start and
/// end on the world's clock.
pub(crate) fn feel(
    touching: &mut Vec<Couple>,
    scratch: &mut TouchScratch,
    bodies: &Bodies,
    contacts: &Contacts,
    hits: &[Hit],
    span: [f64; 2],
    events: &mut Vec<Event>,
) {
    let TouchScratch { now, told } = scratch;
    let touched = |couple: &Couple| touching.binary_search(couple).is_ok();
    now.clear();
    let mut consider = |link: Link, bears_force: bool| {
        let (couple, _) = couple(bodies, &link);
        let margin = || if touched(&couple) { CONTACT_MARGIN } else { NEAR } * link.size(bodies);
        if bears_force || link.points(bodies, 0.0, margin()).iter().next().is_some() {
            now.push((couple, link));
        }
    };
    contacts.each(&mut consider);
    hits.iter().for_each(|hit| consider(hit.link, false));
    now.sort_unstable();
    now.dedup_by_key(|(couple, _)| *couple);
    told.clear();
    told.extend(now.iter().map(|(couple, _)| touched(couple)));
    let find = |couple: &Couple| now.binary_search_by_key(couple, |&(couple, _)| couple).ok();

    for hit in hits {
        let (couple, _) = couple(bodies, &hit.link);
        let place = find(&couple);
        if !place.map_or(touched(&couple), |place| std::mem::replace(&mut told[place], true)) {
            events.push(Event { event_type: EventType::Begin, impulse: 0.0, ..hit_event(bodies, hit, span[0]) });
            if place.is_none() {
                events.push(event(EventType::End, span[0] + hit.time, couple, Vec2::ZERO));
            }
        }
    }
    for ((couple, link), _) in now.iter().zip(told.iter()).filter(|(_, told)| !**told) {
        let points = link.points(bodies, 0.0, link.size(bodies));
        let nearest = points.iter().min_by(|first, second| first.gap.total_cmp(&second.gap));
        let (point, normal) =
            nearest.map_or((bodies.path[link.a as usize].position, Vec2::ZERO), |point| (point.position, point.normal));
        events.push(Event {
            normal: normal * super::couple(bodies, link).1,
            ..event(EventType::Begin, span[0], *couple, point)
        });
    }
    for &couple in touching.iter().filter(|couple| find(couple).is_none()) {
        let ended = event(EventType::End, span[1], couple, Vec2::ZERO);
        let removed = [Some(ended.a), ended.b].into_iter().flatten().any(|id| bodies.index(id).is_err());
        // A pair that is knocked apart parts at the last hit on either body.
        let struck = |hit: &&Hit| {
            [hit.link.a, hit.link.b]
                .into_iter()
                .filter(|&body| bodies.activity[body as usize].hits > 0)
                .any(|body| [couple.0, couple.1].contains(&bodies.id(body as usize)))
        };
        let parted = || hits.iter().rfind(struck).map_or(span[1], |hit| span[0] + hit.time);
        events.push(Event { time: if removed { span[0] } else { parted() }, ..ended });
    }
    touching.clear();
    touching.extend(now.iter().map(|&(couple, _)| couple));
}
