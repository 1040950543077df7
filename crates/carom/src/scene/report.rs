//! The report that `carom run --json` prints.

use super::json::record::{Record, emit_record};
use super::json::values::{Emit, Pair, Whole};
use super::save::Places;
use crate::{BodyRef, Event, World};

/// Writes the JSON report of a run while the run goes on. No body may be added or removed meanwhile.
///
/// ```
/// use carom::{World, scene::Report};
///
/// let mut world = World::builder().build()?;
/// let mut report = Report::new(&world, None, false);
/// world.step();
/// report.record(&world);
/// assert!(report.finish(&world, 0.0).starts_with(br#"{"steps": 1,"#));
/// # Ok::<(), carom::Error>(())
/// ```
pub struct Report {
    /// The text that is ready. The frames go straight here, and so do the events when there are no frames.
    ready: Vec<u8>,
    every: Option<u64>,
    first_step: u64,
    events: Option<Events>,
    /// Whether the list in `ready` has an item yet.
    started: bool,
}

struct Events {
    places: Places,
    /// Events that wait for the last frame.
    held: Vec<u8>,
}

impl Report {
    /// Starts a report with a frame `every` so many steps if asked, and with the world's events if asked.
    pub fn new(world: &World, every: Option<u64>, events: bool) -> Report {
        let events = events.then(|| Events { places: Places::new(world), held: Vec::new() });
        let opening = match (every, &events) {
            (Some(_), _) => "{\"frames\": [",
            (None, Some(_)) => "{\"events\": [",
            (None, None) => "{",
        };
        let mut report = Report { ready: opening.into(), every, first_step: world.steps(), events, started: false };
        report.frame(world);
        report
    }

    /// Takes in the step that the world has just made.
    pub fn record(&mut self, world: &World) {
        self.frame(world);
        let Some(Events { places, held }) = &mut self.events else { return };
        for event in world.events() {
            let (started, out) = match self.every {
                Some(_) => (!held.is_empty(), &mut *held),
                None => (std::mem::replace(&mut self.started, true), &mut self.ready),
            };
            next_item(out, started);
            emit_record(&Happened { event, places }, out);
        }
    }

    /// Hands over the text that is ready, so that a long report need not be kept in memory.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.ready)
    }

    /// The rest of the text. `step_seconds` is the wall time of the steps alone.
    pub fn finish(self, world: &World, step_seconds: f64) -> Vec<u8> {
        let mut out = self.ready;
        if let (Some(_), Some(events)) = (self.every, &self.events) {
            out.extend_from_slice(b"],\n\"events\": [");
            out.extend_from_slice(&events.held);
        }
        if self.every.is_some() || self.events.is_some() {
            out.extend_from_slice(b"],\n");
        }
        let hash = format!("{:016x}", world.hash());
        let fields: [(&str, &dyn Emit); 4] = [
            ("steps", &Whole(world.steps())),
            ("time", &world.time()),
            ("step_seconds", &step_seconds),
            ("hash", &hash),
        ];
        for (key, value) in fields {
            key.emit(&mut out);
            out.extend_from_slice(b": ");
            value.emit(&mut out);
            out.extend_from_slice(b", ");
        }
        bodies(world, &mut out);
        out.push(b'\n');
        out
    }

    fn frame(&mut self, world: &World) {
        if self.every.is_some_and(|every| world.steps().wrapping_sub(self.first_step).is_multiple_of(every)) {
            next_item(&mut self.ready, std::mem::replace(&mut self.started, true));
            self.ready.extend_from_slice(format!("{{\"step\": {}, ", world.steps()).as_bytes());
            bodies(world, &mut self.ready);
        }
    }
}

fn next_item(out: &mut Vec<u8>, started: bool) {
    out.extend_from_slice(if started { b",\n" } else { b"\n" });
}

/// Writes `bodies` as the last field of an object.
fn bodies(world: &World, out: &mut Vec<u8>) {
    out.extend_from_slice(b"\"bodies\": [");
    for (place, body) in world.bodies().enumerate() {
        next_item(out, place > 0);
        emit_record(&State(body), out);
    }
    out.extend_from_slice(b"]}");
}

struct State<'a>(BodyRef<'a>);

impl Record for State<'_> {
    fn each_field(&self, visit: &mut dyn FnMut(&'static str, &dyn Emit)) {
        let body = &self.0;
        if let Some(name) = body.name() {
            visit("name", &name);
        }
        visit("position", &Pair::from(body.position()));
        visit("angle", &body.angle());
        visit("velocity", &Pair::from(body.velocity()));
        visit("angular_velocity", &body.angular_velocity());
        visit("sleeping", &body.sleeping());
    }
}

struct Happened<'a> {
    event: &'a Event,
    places: &'a Places,
}

impl Record for Happened<'_> {
    fn each_field(&self, visit: &mut dyn FnMut(&'static str, &dyn Emit)) {
        let event = self.event;
        visit("type", &event.event_type.name());
        visit("time", &event.time);
        visit("a", &self.places.of(event.a));
        visit("b", &event.b.and_then(|b| self.places.of(b)));
        visit("point", &Pair::from(event.point));
        visit("normal", &Pair::from(event.normal));
        visit("impulse", &event.impulse);
    }
}

impl Emit for Option<Whole> {
    fn emit(&self, out: &mut Vec<u8>) {
        match self {
            Some(place) => place.emit(out),
            None => out.extend_from_slice(b"null"),
        }
    }
}
