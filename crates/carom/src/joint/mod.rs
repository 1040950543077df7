//! Joints: how users describe them, and how a world keeps them. The solvers are in `step/support/joints`.
//!
//! Every kind of joint is a few [`part`]s, and the solvers know only parts.

mod definition;
mod edit;
mod kind;
mod part;
mod record;
mod settings;
mod span;
mod store;

pub use definition::Joint;
pub use kind::JointType;
pub(crate) use part::{Coordinate, Law, MAX_PARTS, Part};
pub use record::JointId;
pub(crate) use record::{End, JointRecord, Load, LoadedJoint, index_of};
pub use settings::Motor;
pub(crate) use settings::{Settings, unless_infinite};
pub(crate) use span::{Frame, Jacobian, Motion, Mount, Span};
pub(crate) use store::Joints;
