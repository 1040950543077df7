//! Sharing a step's work among threads. Results are merged in a fixed order, so the number of threads changes no bit.
//!
//! - [`executor`] cuts a loop into jobs, `shares` deals them out, and `pool` has the threads that run them.
//! - [`constraint_graph`] colours the contacts, so that threads never write the same body, [`colour`] lays each colour
//!   out in blocks, and [`pass`] runs a kernel over them.

mod colour;
mod constraint_graph;
mod executor;
mod pass;
#[cfg(feature = "threads")]
mod pool;
#[cfg(feature = "threads")]
mod shares;

#[cfg(feature = "scene")]
pub(crate) use colour::COLOURS;
pub(crate) use colour::{FLAGGED, Row};
pub(crate) use constraint_graph::{ConstraintGraph, Place};
pub(crate) use executor::{Append, Collected, Executor, Gathered, runs};
pub(crate) use pass::{Pass, RowLanes};
