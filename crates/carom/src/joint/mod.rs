//! Joints: how users describe them, and how a world keeps them. The solvers are in `step/support/joints`.
//!
//! Every kind of joint is a few [`part`]s, and the solvers know only parts.

mod definition;
mod edit;
mod kind;
mod part;
mod record;
mod settings;
mod store;

pub use definition::Joint;
pub use kind::JointType;
pub(crate) use part::{Coordinate, Frame, Jacobian, Law, MAX_PARTS, Motion, Mount, Part, Span};
pub use record::JointId;
pub(crate) use record::{End, JointRecord, Load, LoadedJoint, index_of};
pub use settings::Motor;
pub(crate) use settings::{Settings, unless_infinite};
pub(crate) use store::Joints;
