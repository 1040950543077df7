//! What the joints' solvers see of the support stage.

use crate::simd::{Quad, SimdLevel};

/// The support stage's arrays, by body index. Joints use the first three numbers of each quad.
pub(crate) struct Substeps<'a> {
    pub velocity: &'a mut [Quad],
    /// The move and the turn since the step began.
    pub shift: &'a mut [Quad],
    /// The change of velocity that begins a substep.
    pub kick: &'a mut [Quad],
    /// The length of a substep.
    pub h: f64,
    pub count: usize,
    pub simd: SimdLevel,
}
