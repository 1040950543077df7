//! Articulated bodies: trees of hinges and welds, such as ragdolls, chains and robot arms.
//!
//! They obey the same equations as an [assembly](crate::step::support::direct), and take the same RATTLE substeps. But a
//! tree needs no matrix: each branch is folded into the body that it hangs from ([`elimination`]). And that is the same
//! arithmetic for every tree of one shape, so each SIMD lane takes one, and a [`batch`] of ragdolls costs what one does.
//!
//! | file | does |
//! | --- | --- |
//! | [`layout`] | One articulation, as its joints describe it. |
//! | [`forest`] | Sorts the articulations into batches. |
//! | [`batch`], [`transfer`] | Their numbers in lanes, and the way there and back. |
//! | [`substeps`] | A batch's way through a step. |
//! | [`velocity`], [`position`] | The impulses that hold the joints, and the moves that close them. |
//! | [`twist`] | A hinge's limits, spring and motor. |
//! | [`landing`] | Stops a whole figure when its foot lands. |
//!
//! A lane that has its answer keeps it while the others go on, so no result depends on which share a batch.

mod batch;
mod elimination;
mod folded;
mod forest;
mod landing;
mod layout;
mod motions;
mod position;
mod substeps;
mod transfer;
mod twist;
mod velocity;

pub(super) use forest::{Forest, Part};
pub(super) use layout::Articulation;
