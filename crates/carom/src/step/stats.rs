//! Figures about a step.

/// What the last step did. See [`World::stats`](crate::World::stats).
///
/// The times are zero until [`World::set_timer`](crate::World::set_timer) gives the world a clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Bodies in the world.
    pub bodies: usize,
    /// Dynamic and kinematic bodies that were not asleep.
    pub awake: usize,
    /// Pairs that were near each other without being in lasting contact.
    pub pairs: usize,
    /// Lasting contacts between awake bodies.
    pub contacts: usize,
    /// Impacts.
    pub impacts: usize,
    /// How often a budget cut exactness short so that the step would end. Zero in an ordinary world.
    pub cut_short: usize,
    /// Time spent taking in the edits since the last step, and finding neighbours.
    pub neighbours_seconds: f64,
    /// Time spent on free flight, lasting contacts and joints.
    pub support_seconds: f64,
    /// Time spent on impacts, and on moving the bodies.
    pub impacts_seconds: f64,
    /// Time spent on sleep and events.
    pub sleep_seconds: f64,
    /// The part of those four times that threads can't share. No number of them makes the step shorter than this.
    pub serial_seconds: f64,
}

impl Stats {
    #[inline]
    pub(crate) fn note_shared(&mut self, shared_seconds: f64) {
        let all = self.neighbours_seconds + self.support_seconds + self.impacts_seconds + self.sleep_seconds;
        self.serial_seconds = (all - shared_seconds).max(0.0);
    }
}
