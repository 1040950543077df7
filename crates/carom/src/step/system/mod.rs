//! A system of rows between bodies, whose impulses are found together in `f64`: the impacts of one instant, or all the
//! contacts and joints of an island.
//!
//! Each [`Row`] asks for a change of its rate. A contact that closes at `c` with restitution `e` asks for `(1 + e) c`,
//! and may only push. Friction asks for the slip to stop, within `μ` times its contact's impulse. A joint may push or
//! pull.
//!
//! [`sweeps`] suit a few rows. [`Newton`] takes any number, whatever their masses.

mod active_set;
mod interior_point;
mod linear;
mod newton;
mod row;
mod rows;
mod sweeps;

pub(crate) use newton::Newton;
pub(crate) use row::Row;
pub(crate) use rows::{Constraint, Member, Role, System};
