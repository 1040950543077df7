//! What names a body, a joint or a soft body, and what names many at once.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use carom::BodyId;
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::fault::{Fault, Result};

/// No world gives out this handle.
const DEAD: u64 = u64::MAX;

#[pyclass(frozen, subclass, module = "carom._native")]
pub struct Handle {
    pub engine: Py<Engine>,
    /// It changes when the world is restored or unpickled.
    id: AtomicU64,
}

impl Handle {
    pub fn id(&self) -> u64 {
        self.id.load(Relaxed)
    }

    pub fn body(&self) -> BodyId {
        BodyId::from_bits(self.id())
    }

    /// Its body, for the argument `field` of a call on `engine`.
    pub fn body_in(&self, engine: &Engine, field: &str) -> Result<BodyId> {
        if std::ptr::eq(self.engine.get(), engine) { Ok(self.body()) } else { Err(Fault::foreign(field)) }
    }
}

#[pymethods]
impl Handle {
    #[new]
    #[pyo3(signature = (engine, id = DEAD))]
    fn new(engine: Py<Engine>, id: u64) -> Handle {
        Handle { engine, id: id.into() }
    }

    #[getter]
    fn _engine(&self) -> &Py<Engine> {
        &self.engine
    }

    #[getter]
    fn _id(&self) -> u64 {
        self.id()
    }

    #[pyo3(signature = (id = DEAD))]
    fn _bind(&self, id: u64) {
        self.id.store(id, Relaxed);
    }
}

/// Handles in an order.
pub struct Places {
    pub ids: Vec<u64>,
    by_id: OnceLock<HashMap<u64, usize>>,
}

impl Places {
    /// A body's place as a table has it: -1 for no body, and -2 for one that is not here.
    pub fn of(&self, body: Option<BodyId>) -> f64 {
        let Some(body) = body else { return -1.0 };
        let by_id = self.by_id.get_or_init(|| self.ids.iter().copied().zip(0..).collect());
        by_id.get(&body.to_bits()).map_or(-2.0, |&place| place as f64)
    }
}

#[pyclass(frozen, module = "carom._native")]
pub struct Selection {
    pub places: Arc<Places>,
}

#[pymethods]
impl Selection {
    #[new]
    fn new(engine: &Engine, handles: Vec<Bound<Handle>>) -> Result<Selection> {
        let ids = handles.iter().map(|handle| handle.get().body_in(engine, "bodies").map(BodyId::to_bits));
        Ok(Selection { places: Arc::new(Places { ids: ids.collect::<Result<_>>()?, by_id: OnceLock::new() }) })
    }
}
