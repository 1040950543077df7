//! One step:
//!
//! ```text
//! neighbours  →  support  →  impacts  →  sleep, events
//! ```

use crate::body::{FIRST_BODY, Flags};
use crate::impact::{Field, Impacts};
use crate::neighbours::Neighbours;
use crate::query::Index;
use crate::sleep::{self, Sleep};
use crate::support::{Admission, Substates, Unattached};
use crate::watch::{self, SensorScratch, TouchScratch};
use crate::{Event, EventGroups, EventType, Stats, World, flight};

/// Working memory. None of it is part of the world's state: a copy starts without it, and gets the same results.
#[derive(Default)]
pub(super) struct Workspace {
    pub neighbours: Neighbours,
    admission: Admission,
    substates: Substates,
    impacts: Impacts,
    sleep: Sleep,
    sensing: SensorScratch,
    sensors_listed: bool,
    touches: TouchScratch,
    pub jointed: Vec<u32>,
    /// Must forget whenever a body changes.
    pub queries: Index,
}

impl Workspace {
    /// Forgets what it knew by index, and keeps the memory.
    pub fn reset(&mut self) {
        self.neighbours.reset();
        self.substates.reset();
        self.sensors_listed = false;
        self.queries.forget();
    }
}

impl Clone for Workspace {
    fn clone(&self) -> Workspace {
        Workspace::default()
    }

    fn clone_from(&mut self, _: &Workspace) {
        self.reset();
    }
}

struct Stopwatch {
    timer: Option<fn() -> f64>,
    last: f64,
}

impl Stopwatch {
    /// The seconds since the last lap.
    fn lap(&mut self) -> f64 {
        let now = self.timer.map_or(0.0, |timer| timer());
        now - std::mem::replace(&mut self.last, now)
    }
}

impl World {
    pub(super) fn take_step(&mut self) {
        let mut stopwatch = Stopwatch { timer: self.timer, last: 0.0 };
        stopwatch.lap();
        let (start, first_event) = (self.time(), self.events.len());
        self.stats = Stats { bodies: self.bodies.count(), ..Stats::default() };
        self.tidy(false);
        self.keep_order();
        self.tell_woken();
        self.stats.neighbours_seconds = stopwatch.lap();

        self.launch();
        self.stats.support_seconds = stopwatch.lap();
        self.find_neighbours();
        self.stats.neighbours_seconds += stopwatch.lap();
        self.support();
        self.stats.support_seconds += stopwatch.lap();
        self.impacts(start);
        self.stats.impacts_seconds = stopwatch.lap();

        self.clock.steps = self.clock.steps.wrapping_add(1);
        self.report(start);
        self.wake_and_sleep();
        let events = &mut self.events[first_event..];
        if !events.is_sorted_by(|first, second| first.time <= second.time) {
            events.sort_by(|first, second| first.time.total_cmp(&second.time));
        }
        self.work.queries.forget();
        self.stats.sleep_seconds = stopwatch.lap();
    }

    /// Sets every body on its flight, and brings the lasting contacts up to date.
    fn launch(&mut self) {
        self.tug();
        let World { bodies, joints, contacts, room, crew, pending, work, .. } = self;
        let surroundings_changed = std::mem::take(&mut pending.surroundings);
        if surroundings_changed {
            work.neighbours.reset();
        }
        if contacts.len() > 0 {
            work.substates.recall(bodies, !pending.edited.is_empty(), crew);
        }
        flight::launch(bodies, room, crew);
        if contacts.len() > 0 {
            let pairs = &mut work.neighbours.pairs;
            work.admission.review(
                contacts,
                &mut work.substates,
                pairs,
                bodies,
                joints,
                surroundings_changed,
                room.dt,
                crew,
            );
        }
        if std::mem::take(&mut pending.rouse) {
            Admission::rouse(contacts, bodies, joints, room.dt);
        }
    }

    fn find_neighbours(&mut self) {
        let World { bodies, joints, contacts, room, crew, work, stats, .. } = self;
        work.neighbours.update(bodies, room, crew, &Unattached { contacts, joints });
        stats.awake = bodies.awake().len() - bodies.dead;
        stats.cut_short += usize::from(work.neighbours.cut_short);
    }

    fn support(&mut self) {
        let World { bodies, joints, contacts, room, crew, work, stats, .. } = self;
        work.admission.admit(contacts, &mut work.neighbours.pairs, bodies, room.dt, crew);
        contacts.effort.adapt(bodies, contacts.len(), self.clock.steps, room.dt);
        for (ids, flag) in [(&mut self.pending.edited, Flags::EDITED), (&mut self.struck, Flags::STRUCK)] {
            for id in ids.drain(..) {
                bodies.index(id).into_iter().for_each(|index| bodies.solid[index].flags.set(flag, false));
            }
        }
        work.substates.solve(contacts, joints, bodies, room, crew);
        (stats.pairs, stats.contacts) = (work.neighbours.pairs.len(), contacts.len());
        stats.cut_short += work.admission.cut_short;
    }

    fn impacts(&mut self, start: f64) {
        let World { bodies, joints, contacts, room, crew, work, stats, recorded, .. } = self;
        if std::mem::take(&mut self.pending.sensors) | !std::mem::replace(&mut work.sensors_listed, true) {
            work.sensing.sensors.clear();
            work.sensing.sensors.extend(
                (FIRST_BODY as u32..)
                    .zip(&bodies.solid[FIRST_BODY..])
                    .filter(|(_, solid)| solid.is(Flags::SENSOR))
                    .map(|(index, _)| index),
            );
        }
        let sensing = recorded.contains(EventGroups::SENSORS) && work.sensing.sensors.len() + self.inside.len() > 0;
        let outcome = &mut work.impacts.outcome;
        let hits_wanted = recorded.contains(EventGroups::HITS) || recorded.contains(EventGroups::TOUCHES);
        outcome.hits = hits_wanted.then(|| outcome.hits.take().unwrap_or_default());
        outcome.bends = sensing.then(|| outcome.bends.take().unwrap_or_default());

        let (corrections, risky) = work.substates.handover();
        work.impacts.run(Field {
            bodies,
            neighbours: &mut work.neighbours,
            contacts,
            joints,
            corrections,
            risky,
            room,
            crew,
        });
        let outcome = &mut work.impacts.outcome;
        if let Some(bends) = &mut outcome.bends {
            watch::sense(
                &mut self.inside,
                &mut work.sensing,
                bodies,
                &work.neighbours,
                bends,
                crew.lanes,
                [start, room.dt],
                &mut self.events,
            );
        }
        flight::land(bodies, &outcome.stirred, corrections, room, crew);
        self.struck.extend(outcome.struck.iter().map(|&index| bodies.id(index as usize)));
        stats.impacts = outcome.count;
        stats.cut_short += outcome.cut_short;
    }

    /// Records hits and touches, and removes the joints that broke.
    fn report(&mut self, start: f64) {
        let end = self.time();
        let hits = self.work.impacts.outcome.hits.as_deref().unwrap_or_default();
        if self.recorded.contains(EventGroups::HITS) {
            self.events.extend(hits.iter().map(|hit| watch::hit_event(&self.bodies, hit, start)));
        }
        if self.recorded.contains(EventGroups::TOUCHES) {
            watch::feel(
                &mut self.touching,
                &mut self.work.touches,
                &self.bodies,
                &self.contacts,
                hits,
                [start, end],
                &mut self.events,
            );
        }
        let mut broken = Vec::new();
        self.joints.take_broken(|joint, a, b, point, impulse| {
            broken.push(Event { joint: Some(joint), impulse, ..Event::new(EventType::Break, end, a, b, point) });
        });
        broken.iter().for_each(|event| self.joints_changed(event.a, event.b));
        if self.recorded.contains(EventGroups::BREAKS) {
            self.events.append(&mut broken);
        }
    }

    fn wake_and_sleep(&mut self) {
        while let Some(index) = self.work.impacts.outcome.stirred.pop().or_else(|| self.work.admission.disturbed.pop())
        {
            self.wake(index as usize);
        }
        self.wake_islands();
        self.tell_woken();
        if self.insomniac || !self.clock.steps.is_multiple_of(sleep::INTERVAL) {
            return;
        }
        // An island that has just been joined by sleepers must be judged with them.
        if self.pending.layout {
            return;
        }
        self.work.sleep.lull(&mut self.bodies, &self.contacts, &self.joints, &self.room);
        self.pending.layout |= !self.work.sleep.fallen.is_empty();
        if self.recorded.contains(EventGroups::SLEEP) {
            let (time, bodies) = (self.time(), &self.bodies);
            let fallen = self.work.sleep.fallen.iter().map(|&index| index as usize);
            self.events.extend(
                fallen.map(|index| {
                    Event::new(EventType::Sleep, time, bodies.id(index), None, bodies.path[index].position)
                }),
            );
        }
    }
}
