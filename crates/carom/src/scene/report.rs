//! The report that `carom run --json` prints.

use serde::Serialize;

use super::format::Pair;
use super::json::write::{one_line, to_json};
use super::save::Places;
use crate::{BodyRef, Energy, EnergyAccount, Event, World};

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
            one_line(&EventEntry::of(event, places), out);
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
        let (steps, time, seconds, hash) =
            (world.steps(), to_json(&world.time()), to_json(&step_seconds), world.hash());
        let totals = format!(r#""steps": {steps}, "time": {time}, "step_seconds": {seconds}, "hash": "{hash:016x}", "#);
        out.extend_from_slice(totals.as_bytes());
        if let Some(EnergyAccount { start, motors, applied, impacts, friction, damping, error }) =
            world.energy_account()
        {
            let Energy { kinetic, potential } = world.energy();
            out.extend_from_slice(b"\"energy\": ");
            one_line(
                &EnergyEntry { kinetic, potential, start, motors, applied, impacts, friction, damping, error },
                &mut out,
            );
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
        one_line(&BodyEntry::of(&body), out);
    }
    out.extend_from_slice(b"]}");
}

#[derive(Serialize)]
struct EnergyEntry {
    kinetic: f64,
    potential: f64,
    start: f64,
    motors: f64,
    applied: f64,
    impacts: f64,
    friction: f64,
    damping: f64,
    error: f64,
}

#[derive(Serialize)]
struct BodyEntry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    position: Pair,
    angle: f64,
    velocity: Pair,
    angular_velocity: f64,
    sleeping: bool,
}

impl BodyEntry<'_> {
    fn of<'a>(body: &'a BodyRef<'_>) -> BodyEntry<'a> {
        BodyEntry {
            name: body.name(),
            position: body.position().into(),
            angle: body.angle(),
            velocity: body.velocity().into(),
            angular_velocity: body.angular_velocity(),
            sleeping: body.sleeping(),
        }
    }
}

/// `a` and `b` are places in the report's `bodies`.
#[derive(Serialize)]
struct EventEntry {
    #[serde(rename = "type")]
    kind: &'static str,
    time: f64,
    a: Option<u32>,
    b: Option<u32>,
    shape_a: Option<u32>,
    shape_b: Option<u32>,
    point: Pair,
    normal: Pair,
    impulse: f64,
}

impl EventEntry {
    fn of(event: &Event, places: &Places) -> EventEntry {
        EventEntry {
            kind: event.event_type.name(),
            time: event.time,
            a: places.of(event.a),
            b: event.b.and_then(|b| places.of(b)),
            shape_a: event.shape_a,
            shape_b: event.shape_b,
            point: event.point.into(),
            normal: event.normal.into(),
            impulse: event.impulse,
        }
    }
}
