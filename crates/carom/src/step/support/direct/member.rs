//! The bodies and joints of an assembly, as its solver sees them.

use crate::BodyId;
use crate::joint::{End, Frame, Motion, Mount, Span};
use crate::step::support::turning::Pinned;
use crate::tolerance::JOINT_TOLERANCE;

/// A body as the assembly sees it. A body that nothing pushes is a member once for each of its joints.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub id: Option<BodyId>,
    pub end: End,
    pub pinned: Pinned,
    /// The inertia that resists the body's turning, counting what its pins drag along.
    pub turning_inertia: f64,
    /// Inertia added for one substep, to damp turning that tension makes too quick to follow.
    pub drag: f64,
    /// `1 / (inertia + drag)`
    pub inverse_inertia: f64,
    /// How quickly the torque from its joints grows as it turns: the sum of force × arm.
    pub turning_stiffness: f64,
    pub springs: f64,
    pub start: Frame,
    /// The velocity with which it started the step.
    pub flight: Motion,
    pub frame: Frame,
    /// A frame that is being tried.
    pub trial: Frame,
    /// What the stage adds to the velocity at the start of each slice.
    pub kick: Motion,
    /// The velocity that it would have without the assembly's impulses of this substep.
    pub outside: Motion,
    /// Its move in this substep.
    pub travel: Motion,
    /// Whether an overlap has moved it in this step.
    pub is_moved: bool,
    /// The velocity before the present solve.
    pub free: Motion,
    pub velocity: Motion,
    /// What the assembly has added to the velocity in this substep.
    pub given: Motion,
}

impl Member {
    pub fn crowding(&self) -> f64 {
        if self.end.moves { self.springs } else { 1.0 }
    }
}

/// A joint as the assembly sees it.
#[derive(Clone, Debug)]
pub(super) struct AssemblyJoint {
    pub slot: usize,
    pub a: usize,
    pub b: usize,
    /// Given from the centres of mass.
    pub mount: Mount,
    pub span: Span,
    pub size: f64,
    /// The distances from the centres of mass to the anchors.
    pub arms: [f64; 2],
    /// The size of the force in the latest substep.
    pub tension: f64,
    pub rows: std::ops::Range<usize>,
}

impl AssemblyJoint {
    /// The sideways force for each unit of sway: tension over length.
    pub fn sway_stiffness(&self) -> f64 {
        self.tension / self.span.gap.length().max(JOINT_TOLERANCE * self.size)
    }
}
