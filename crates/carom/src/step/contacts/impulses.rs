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
    /// In place of the feature of a point that is absent.
    pub const NO_FEATURE: u32 = u32::MAX;

    /// For points with these features. Each takes the impulses of its own. If that is gone, it takes those that the
    /// other leaves.
    #[inline]
    pub fn carried_to(&self, features: [u32; 2]) -> Impulses {
        let crossed = Impulses::cross(self.features, features);
        let carry = |old: [f32; 2]| {
            [0, 1].map(|new| if features[new] == Impulses::NO_FEATURE { 0.0 } else { old[new ^ usize::from(crossed)] })
        };
        Impulses { features, normal: carry(self.normal), tangent: carry(self.tangent), rolling: self.rolling }
    }

    /// Whether two points have changed places.
    #[inline]
    pub fn cross(old: [u32; 2], new: [u32; 2]) -> bool {
        new[0] != old[0] && (new[0] == old[1] || new[1] == old[0])
    }

    pub fn times(self, factor: f64) -> Impulses {
        let scaled = |impulse: f32| (f64::from(impulse) * factor) as f32;
        Impulses {
            normal: self.normal.map(scaled),
            tangent: self.tangent.map(scaled),
            rolling: scaled(self.rolling),
            ..self
        }
    }

    /// The contact's force, as the speed that it gives in a step.
    pub fn load(&self) -> f64 {
        f64::from((self.normal[0] + self.normal[1]) * USUAL_SUBSTEPS as f32)
    }
}
