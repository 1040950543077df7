//! Seeded random numbers for the scenes and the games.

use std::f64::consts::TAU;

use rand_mt::Mt;

use crate::scene::V;

/// The numbers of Python's `random.Random(seed)`, so that a script can make the very same scenes.
pub struct Random(Mt);

impl Random {
    pub fn new(seed: u32) -> Random {
        Random(Mt::new_with_key([seed]))
    }

    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        let bits = u64::from(self.0.next_u32() >> 5) << 26 | u64::from(self.0.next_u32() >> 6);
        low + (high - low) * (bits as f64 / (1u64 << 53) as f64)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.uniform(0.0, count as f64) as usize
    }

    /// Two normally distributed numbers, by the Box-Muller transform.
    pub fn gaussian(&mut self, deviation: f64) -> V {
        let angle = self.uniform(0.0, TAU);
        let length = (-2.0 * (1.0 - self.uniform(0.0, 1.0)).ln()).sqrt();
        [angle.cos() * length * deviation, angle.sin() * length * deviation]
    }
}
