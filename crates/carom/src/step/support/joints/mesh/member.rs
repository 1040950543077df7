//! A body of a mesh.

use crate::BodyId;
use crate::joint::{End, Frame, Motion};

/// A body as the mesh sees it. A body that nothing pushes is a member once for each of its joints.
#[derive(Debug)]
pub(super) struct Member {
    pub id: Option<BodyId>,
    pub end: End,
    /// At the start of the step.
    pub frame: Frame,
    pub flight: Motion,
    /// The sum of force × arm over its joints.
    pub turning_stiffness: f64,
    /// Less than the body's own where tension would turn it too quickly for a substep.
    pub inverse_inertia: f64,
    /// One bit for each colour that its joints have taken.
    pub colours: u64,
    pub joint_count: u32,
}
