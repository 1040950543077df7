//! The events of a call, however many steps it took.

use carom::{BodyId, Event, EventType, JointId};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::engine::Engine;
use crate::fault::{Fault, Result};
use crate::handle::{Places, Selection};
use crate::value::Value;

/// A run that nobody watches must not fill the memory with its events.
pub const MAX_EVENTS: usize = 2_000_000;

/// A type's place here is its number in a table.
const TYPES: [EventType; 9] = {
    use EventType::*;
    [Hit, Begin, End, Enter, Leave, Sleep, Wake, Break, Force]
};

pub fn names() -> [&'static str; 9] {
    TYPES.map(EventType::name)
}

#[derive(Clone)]
pub struct Log {
    /// `None` once there were too many.
    events: Option<Vec<Event>>,
    limit: usize,
}

impl Default for Log {
    fn default() -> Log {
        Log::new(MAX_EVENTS)
    }
}

impl Log {
    pub fn new(limit: usize) -> Log {
        Log { events: Some(Vec::new()), limit }
    }

    pub fn clear(&mut self) {
        self.events.get_or_insert_default().clear();
    }

    /// The events of one step always fit.
    pub fn add(&mut self, more: &[Event]) {
        self.events.take_if(|events| !events.is_empty() && !more.is_empty() && events.len() + more.len() > self.limit);
        self.events.iter_mut().for_each(|events| events.extend_from_slice(more));
    }

    pub fn replace(&mut self, events: &[Event]) {
        self.clear();
        self.add(events);
    }

    fn read(&self) -> Result<&[Event]> {
        self.events.as_deref().ok_or_else(|| {
            let advice = "take fewer steps at a time, or record fewer kinds";
            Fault::new(
                "too_many_events",
                "events",
                format!("a world had more than {} events in one call: {advice}", self.limit),
            )
        })
    }

    /// Type, time, a, b, both shapes, point, normal and impulse.
    pub fn rows(&self, places: &Places) -> Result<impl Iterator<Item = [f64; 11]>> {
        Ok(self.read()?.iter().map(|it| {
            let kind = TYPES.iter().position(|&kind| kind == it.event_type).unwrap_or_default() as f64;
            let [a, b] = [Some(it.a), it.b].map(|body| places.of(body));
            let [shape_a, shape_b] = [it.shape_a, it.shape_b].map(|shape| shape.map_or(-1.0, f64::from));
            [kind, it.time, a, b, shape_a, shape_b, it.point.x, it.point.y, it.normal.x, it.normal.y, it.impulse]
        }))
    }
}

type Fields = (&'static str, f64, u64, Option<u64>, Option<u32>, Option<u32>, Value, Value, f64, Option<u64>);

#[pymethods]
impl Engine {
    fn events(&self, py: Python) -> Result<Vec<Fields>> {
        let fields = |it: &Event| {
            let (a, b, joint) = (it.a.to_bits(), it.b.map(BodyId::to_bits), it.joint.map(JointId::to_bits));
            let (point, normal) = (Value::Vector(it.point), Value::Vector(it.normal));
            (it.event_type.name(), it.time, a, b, it.shape_a, it.shape_b, point, normal, it.impulse, joint)
        };
        Ok(self.state.lock_py_attached(py).events.read()?.iter().map(fields).collect())
    }

    fn event_rows<'py>(&self, py: Python<'py>, bodies: &Selection) -> Result<Bound<'py, PyArray1<f64>>> {
        let rows: Vec<_> = self.state.lock_py_attached(py).events.rows(&bodies.places)?.collect();
        Ok(rows.into_flattened().into_pyarray(py))
    }
}
