//! What the joints' solvers see of the support stage.

use crate::joint::Motion;
use crate::simd::Quad;
use crate::threads::Executor;

/// The support stage's arrays, by body index. Joints use the first three numbers of each quad, which are what the body has
/// over its `flight`: the velocity with which it started the step.
pub(crate) struct Substeps<'a> {
    pub velocity: &'a mut [Quad],
    pub shift: &'a mut [Quad],
    /// The change of velocity that begins a substep.
    pub kick: &'a mut [Quad],
    /// The length of a substep.
    pub h: f64,
    /// Since the step began.
    pub time: f64,
    pub count: usize,
    /// How many of them have yet to move the bodies.
    pub left: usize,
    pub executor: &'a Executor,
}

impl Substeps<'_> {
    pub fn velocity_of(&self, index: usize, flight: Motion) -> Motion {
        flight.plus(Motion::read(self.velocity[index]), 1.0)
    }

    pub fn set_velocity(&mut self, index: usize, flight: Motion, velocity: Motion) {
        velocity.plus(flight, -1.0).write(&mut self.velocity[index]);
    }

    /// The move and the turn since the step began.
    pub fn moved(&self, index: usize, flight: Motion) -> Motion {
        Motion::read(self.shift[index]).plus(flight, self.time)
    }
}
