//! The impulses that a lasting contact remembers, from which the next step's solve starts (the warm start).
//!
//! Impulses are kept as the change of relative speed that they make, `impulse × (1/m_a + 1/m_b)`, and each body takes its
//! *share* `(1/m) / (1/m_a + 1/m_b)` of that. So no row holds a mass, and `f32` serves for any mass at all. Between
//! steps they are those of one of the usual number of substeps.

use crate::tolerance::USUAL_SUBSTEPS;

/// The impulses that a contact carries over when its row is built again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Impulses {
    pub features: [u32; 2],
    pub normal: [f32; 2],
    pub tangent: [f32; 2],
    pub rolling: f32,
}

impl Impulses {
    /// The contact's force, as the speed that it gives in a step.
    pub fn load(&self) -> f64 {
        f64::from((self.normal[0] + self.normal[1]) * USUAL_SUBSTEPS as f32)
    }
}
