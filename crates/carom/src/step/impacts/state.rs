//! What resolving an impact works on.

use super::on_course::Courses;
use super::outcome::Outcome;
use crate::body::Bodies;
use crate::environment::Environment;
use crate::joint::Joints;
use crate::simd::{Quad, SimdLevel, prefetch};
use crate::step::contacts::{ContactPair, Contacts, Hit};
use crate::step::tally::Tally;

/// What this step has done to a body. Only `place` means anything before its first hit.
#[derive(Clone, Copy, Default)]
pub(super) struct ImpactHistory {
    /// Its place in whatever small list is being built. Checked against that list, so it needs no clearing.
    pub place: u32,
    pub last_hit: f64,
    /// The direction in which something fixed has just stopped it, as a vector of length [`BRACE_LENGTH`], or zero.
    pub brace: [i8; 2],
    /// Dead impacts.
    pub dead_hits: u16,
}

/// In place of the dead hits of a body that has been pinned.
pub(super) const PINNED: u16 = u16::MAX;

/// The longest that fits an `i8`.
pub(super) const BRACE_LENGTH: f64 = 127.0;

/// What resolving an impact reads and writes.
pub(super) struct ImpactState<'a> {
    pub bodies: &'a mut Bodies,
    pub contacts: &'a Contacts,
    pub joints: &'a mut Joints,
    pub corrections: &'a mut [Quad],
    pub courses: &'a Courses,
    pub environment: &'a Environment,
    pub simd: SimdLevel,
    pub histories: &'a mut [ImpactHistory],
    /// Bodies whose paths changed at this instant.
    pub bent: &'a mut Vec<u32>,
    pub outcome: &'a mut Outcome,
    pub tally: Option<&'a mut Tally>,
    /// The step has made all the predictions that it may. From here on it only keeps bodies out of what is static.
    pub exhausted: bool,
}

impl ImpactState<'_> {
    #[inline]
    pub fn record(&mut self, hit: Hit) {
        self.outcome.count += 1;
        self.bodies.mark_struck(hit.pair.a as usize);
        self.bodies.mark_struck(hit.pair.b as usize);
        let Some(hits) = &mut self.outcome.hits else { return };
        match hits.last_mut() {
            // The two corners of a flat landing are one hit, at their centre of pressure.
            Some(last) if (last.pair, last.time) == (hit.pair, hit.time) && !hit.pair.is_round(self.bodies) => {
                last.impulse += hit.impulse;
                last.point += (hit.point - last.point) * (hit.impulse / last.impulse);
            }
            _ => hits.push(hit),
        }
    }

    /// Starts to fetch what an impact of the pair will write.
    #[inline]
    pub fn prefetch(&self, pair: &ContactPair) {
        for body in [pair.a as usize, pair.b as usize] {
            self.bodies.prefetch(body);
            prefetch(self.histories, body);
            prefetch(self.corrections, body);
        }
    }
}
