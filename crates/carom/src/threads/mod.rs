//! Sharing a step's work among threads. Results are merged in a fixed order, so the number of threads changes no bit.
//!
//! - [`executor`] cuts a loop into jobs, and `pool` is the thread pool that runs them.
//! - [`constraint_graph`] colours the contacts, so that threads never write the same body, and [`pass`] runs a kernel
//!   over them.

mod constraint_graph;
mod executor;
mod pass;
#[cfg(feature = "threads")]
mod pool;

#[cfg(feature = "scene")]
pub(crate) use constraint_graph::COLOURS;
pub(crate) use constraint_graph::{ConstraintGraph, FLAGGED, Place, Row};
pub(crate) use executor::{Collected, Executor};
pub(crate) use pass::{Pass, RowLanes};
