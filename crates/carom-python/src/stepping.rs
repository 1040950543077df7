//! Stepping without the GIL, in slices that let Ctrl-C and other threads in.

use std::mem;
use std::time::{Duration, Instant};

use carom::World;
use parking_lot::MutexGuard;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::engine::{Engine, State};
use crate::fault::Fault;
use crate::value::{count, given};

/// How long work goes on between two looks at Python's signals. Each look may wait 5 ms for the GIL.
pub const SLICE: Duration = Duration::from_millis(20);

/// Far more than could finish, and still counted exactly by an `f64`.
pub const MAX_STEPS: u64 = 1_000_000_000_000;

impl Engine {
    fn take_steps(&self, py: Python, mut left: u64, step: fn(&mut World)) -> PyResult<()> {
        while left > 0 {
            py.detach(|| {
                let State { world, events } = &mut *self.state.lock();
                let start = (left > 1).then(Instant::now);
                loop {
                    step(world);
                    events.add(world.events());
                    left -= 1;
                    if left == 0 || start.is_some_and(|start| start.elapsed() > SLICE) {
                        break;
                    }
                }
            });
            py.check_signals()?;
        }
        Ok(())
    }

    fn take_frame(&self, py: Python, begin: impl FnOnce(&mut World) -> carom::Result<u32>) -> PyResult<u32> {
        let steps = self.with(py, begin).map_err(Fault::from)?;
        self.clear_events(py);
        self.take_steps(py, steps.into(), World::next_step)?;
        Ok(steps)
    }

    fn clear_events(&self, py: Python) {
        self.state.lock_py_attached(py).events.clear();
    }
}

/// What ends a frame that has a callback.
enum Stop {
    Refused(carom::Error),
    Raised(PyErr),
}

impl From<carom::Error> for Stop {
    fn from(error: carom::Error) -> Stop {
        Stop::Refused(error)
    }
}

#[pymethods]
impl Engine {
    /// With `keep_events`, those of these steps join those of the last call.
    fn step(&self, py: Python, steps: &Bound<PyAny>, keep_events: bool) -> PyResult<()> {
        let steps = count("steps", steps, 0, MAX_STEPS)?;
        if !keep_events {
            self.clear_events(py);
        }
        self.take_steps(py, steps, World::step)
    }

    fn run(&self, py: Python, seconds: &Bound<PyAny>) -> PyResult<u32> {
        let seconds = given("seconds", seconds)?;
        self.take_frame(py, |world| world.begin_run(seconds))
    }

    fn advance(&self, py: Python, elapsed: &Bound<PyAny>, before_step: Option<Py<PyAny>>) -> PyResult<u32> {
        let elapsed = given("elapsed", elapsed)?;
        let Some(before_step) = before_step else { return self.take_frame(py, |world| world.begin_advance(elapsed)) };
        let outcome = py.detach(|| {
            // The frame borrows the world throughout, so the world is lent back for each callback, with the lock open.
            let mut state = self.state.lock();
            let mut world = mem::take(&mut state.world);
            let outcome = world.try_advance_with(elapsed, |world| {
                state.events.replace(world.events());
                mem::swap(world, &mut state.world);
                let called = MutexGuard::unlocked(&mut state, || Python::attach(|py| before_step.call0(py).map(drop)));
                mem::swap(world, &mut state.world);
                called.map_err(Stop::Raised)
            });
            if !matches!(outcome, Err(Stop::Refused(_))) {
                state.events.replace(world.events());
            }
            state.world = world;
            outcome
        });
        outcome.map_err(|stop| match stop {
            Stop::Refused(error) => Fault::from(error).into(),
            Stop::Raised(error) => error,
        })
    }
}
