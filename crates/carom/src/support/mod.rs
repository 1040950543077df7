//! Lasting contacts: what holds a pile up.
//!
//! Impacts alone can't hold a pile, since resting takes infinitely many of them. So a pair whose bounce is over
//! ([`crate::handover`]) becomes a row in a solver, which finds the forces that keep all such pairs apart at once.
//!
//! The method is Erin Catto's *soft step*, from Box2D 3. A step is a few substeps, each of which
//!
//! 1. **kicks** every body with gravity and with the impulses of the substep before (the warm start),
//! 2. **solves** each contact once, as a very stiff, very damped spring that pushes overlap out,
//! 3. **drifts** every body along its velocity, and
//! 4. **relaxes** each contact once, rigidly and with friction, which takes back the speed that pushing out gave.
//!
//! One visit to each contact solves little. But the impulses are remembered, so a pile that changes slowly is solved a
//! little better in every substep, and one at rest is solved exactly.
//!
//! The solver works in `f32`, on values relative to the start of the step, and hands back only differences. A body that it
//! never pushed keeps its exact `f64` flight.

mod admission;
mod ball_row;
#[cfg(feature = "scene")]
mod cache;
mod contacts;
mod directory;
mod effort;
mod passes;
mod rows;
mod shape_row;
mod solved;
mod substeps;

pub(crate) use admission::{Admission, Unattached};
pub(crate) use contacts::Contacts;
pub(crate) use substeps::Substates;
