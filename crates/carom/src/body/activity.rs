//! What the last step did to a body, which the hand-over, the solver and sleep go by.

use crate::tolerance::{RATTLE_FADING, USUAL_SUBSTEPS};

/// Speeds here stand for forces: they are what the force gives the body in a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Activity {
    /// The sum of the sizes of its contact forces.
    pub load: f32,
    /// How hard it is squeezed from several sides, by contacts or by a run of quick impacts.
    pub jam: f32,
    /// Impacts that changed its path.
    pub hits: u32,
    /// Recent impacts with hardly any flight between them.
    pub rattle: u16,
    /// A bit for each of the eight steps before in which it was hit.
    pub history: u8,
    /// Checks in a row at which it has been still enough to sleep.
    pub still_checks: u8,
}

impl Activity {
    /// Starts the record of this step. A body that leans on one thing and keeps hitting another is as good as squeezed
    /// between them. Were it not, it could tick against the second for ever on the solver's small errors.
    #[inline(always)]
    pub fn renew(&mut self, load: f32, surrounded: bool) {
        let history = self.history << 1 | u8::from(self.hits > 0);
        let jam = f32::from_bits(load.to_bits() * u32::from(surrounded | (history != 0)));
        *self = Activity {
            load,
            jam,
            hits: 0,
            rattle: self.rattle / RATTLE_FADING,
            history,
            still_checks: self.still_checks,
        };
    }
}

/// How hard the solver works on a body. The `substeps` are the same all over an island.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Effort {
    pub substeps: u8,
    /// What the last check called for. It takes two checks to change, so the jolt of a landing doesn't.
    pub called_for: u8,
}

impl Effort {
    pub const USUAL: Effort = Effort { substeps: USUAL_SUBSTEPS as u8, called_for: 0 };

    /// Zero only for the usual effort. Unlike a comparison, a loop over it runs on vector lanes.
    #[inline]
    pub fn beyond_usual(self) -> u16 {
        let bits = |effort: Effort| u16::from_le_bytes([effort.substeps, effort.called_for]);
        bits(self) ^ bits(Effort::USUAL)
    }

    /// The solver has a tier of rows for each number of substeps.
    #[inline]
    pub fn tier(self) -> usize {
        usize::from(self.substeps) - USUAL_SUBSTEPS
    }
}
