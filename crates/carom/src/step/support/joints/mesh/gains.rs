//! How stiffly a mesh's joints are solved.

use crate::tolerance::{
    BRACED_MESH_SOFTNESS, MESH_CORRECTION, PLAIN_MESH_OVER_RELAXATION, PLAIN_MESH_SOFTNESS, QUICKEST_SPRING,
    STIFFEST_MESH_SPRING,
};

/// How hard a mesh is driven.
///
/// Its stretch is in proportion to `softness / MESH_CORRECTION`, but its slowest motions grow without end unless that ratio
/// is above `1 / (1 + MESH_RELAXATIONS ω / (2 − ω))`, where `ω` is the over-relaxation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    /// How much a rigid joint gives.
    pub softness: f64,
    /// The factor by which the relaxations overshoot.
    pub over_relaxation: f64,
}

impl Pace {
    pub const PLAIN: Pace = Pace { softness: PLAIN_MESH_SOFTNESS, over_relaxation: PLAIN_MESH_OVER_RELAXATION };
    pub const BRACED: Pace = Pace { softness: BRACED_MESH_SOFTNESS, over_relaxation: 1.0 };
}

/// A soft row, as in Erin Catto's "soft step". With `C` its error, `w` its mobility (inverse effective mass) and `λ` its
/// impulse so far, a solve adds
///
/// ```text
/// Δλ = −(rate Ċ + error C + softness λ) / (rate w + softness)
/// ```
#[derive(Clone, Copy)]
pub(super) struct Gains {
    pub rate: f64,
    pub error: f64,
    pub softness: f64,
}

impl Gains {
    pub fn rigid(pace: Pace, h: f64) -> Gains {
        Gains { rate: 1.0, error: MESH_CORRECTION / h, softness: pace.softness }
    }

    /// For a unit mass that is shared `crowding` ways. A spring too stiff for the substep is damped, as in an
    /// assembly, and at its stiffest is a rigid row.
    pub fn spring(stiffness: f64, damping: f64, crowding: f64, h: f64) -> Gains {
        let excess = (h * h * stiffness - QUICKEST_SPRING / crowding).max(0.0) / MESH_CORRECTION;
        let give = 1.0 / (1.0 + h * damping + excess);
        Gains { rate: 1.0 - give, error: h * stiffness * give, softness: give * (1.0 + STIFFEST_MESH_SPRING * excess) }
    }
}
