//! Where a kinematic body is being taken.

use super::id::BodyId;
use super::push::Wrench;
use crate::Pose;

/// A kinematic body's move over one frame.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub body: BodyId,
    /// `None` once it has arrived. It then stops as the next frame begins, unless it is sent on.
    pub pose: Option<Pose>,
    /// For a character: what it gives the body that it stands on, and the one that it pushes, through the frame.
    pub pushes: [Option<(BodyId, Wrench)>; 2],
}
