//! Joints: how users describe them, and how a world keeps them. The solvers are in `step/support/joints`.
//!
//! Every kind of joint is a few [`part`]s, and the solvers know only parts.

mod definition;
mod edit;
mod part;
mod record;
mod store;

pub(crate) use definition::Settings;
pub use definition::{Joint, JointType, Motor};
pub(crate) use part::{Coordinate, Frame, Jacobian, Law, MAX_PARTS, Motion, Mount, Part, Span};
pub use record::JointId;
pub(crate) use record::{End, JointRecord, Load, LoadedJoint};
pub(crate) use store::Joints;
