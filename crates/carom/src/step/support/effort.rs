//! How many substeps the solver takes.
//!
//! Each substep carries a force about one body further through a pile. Until a load `L` (the speed that its forces would
//! give a body in a step) is carried, the pile sinks, by a share of a body's size that goes as
//!
//! ```text
//! L dt / size / substeps²
//! ```
//!
//! A few substeps hold an ordinary pile. A deep one of small bodies, or a light body under a very heavy one, would be
//! squashed, and gets more.

use crate::body::Bodies;
use crate::tolerance::{
    EFFORT_EASING, EFFORT_INTERVAL, MEAN_STRAIN_BORNE, MOST_SUBSTEPS, SPARE_EFFORT, USUAL_SUBSTEPS, WORST_STRAIN_BORNE,
};

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub substeps: usize,
    /// What the last check called for. It takes two checks to change, so the jolt of a landing doesn't.
    pub called_for: f32,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { substeps: USUAL_SUBSTEPS, called_for: 0.0 }
    }
}

impl Effort {
    pub fn adapt(&mut self, bodies: &Bodies, contacts: usize, step: u64, dt: f64) {
        if contacts == 0 {
            *self = Effort::default();
        }
        if contacts == 0 || !step.is_multiple_of(EFFORT_INTERVAL) {
            return;
        }
        let (mut sum, mut most, mut count) = (0.0, 0.0, 0.0);
        for index in bodies.awake().filter(|&index| bodies.activity[index].load > 0.0) {
            let strain = f64::from(bodies.activity[index].load) * dt / bodies.properties[index].size;
            (sum, most, count) = (sum + strain, strain.max(most), count + 1.0);
        }
        // The square root would only stop the sinking. The rest lifts a pile that sank as it landed.
        let needed =
            |strain: f64, borne: f64| USUAL_SUBSTEPS as f64 * (strain / borne * (strain / borne).sqrt()).sqrt();
        let for_the_worst = needed(most, WORST_STRAIN_BORNE).min(SPARE_EFFORT / contacts as f64);
        let now =
            needed(sum / f64::max(count, 1.0), MEAN_STRAIN_BORNE).max(for_the_worst).min(MOST_SUBSTEPS as f64) as f32;
        let before = std::mem::replace(&mut self.called_for, now);
        // A change of stiffness makes a pile shift a little, so going down waits until it is well worth it.
        if now.min(before) > self.substeps as f32 {
            self.substeps = now.min(before).ceil() as usize;
        } else if now.max(before) < EFFORT_EASING * self.substeps as f32 {
            self.substeps = (now.max(before).ceil() as usize).max(USUAL_SUBSTEPS);
        }
    }
}
