//! The solver's `f32` view of the bodies, which SIMD lanes gather from.
//!
//! Three stages use these arrays in turn. *Integrate* notes in them how the last step moved each body, the *hand-over* follows
//! the contacts along that motion, and *support* solves in them.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::simd::Quad;
use crate::threads::Executor;

#[inline(always)]
pub(super) fn quad(vector: Vec2, turn: f64, last: f32) -> Quad {
    [vector.x as f32, vector.y as f32, turn as f32, last]
}

/// In place of a body's jam, in the last step's motion: it was edited, so its contacts can't be followed.
pub(crate) const EDITED_JAM: f32 = -1.0;

/// By index.
#[derive(Default)]
pub(crate) struct SolverBodies {
    /// `[vx, vy, spin, sum of the normal impulses so far]`. For the hand-over that last is 1 if the body is dynamic and in no heap.
    pub velocity: Vec<Quad>,
    /// `[dx, dy, dθ, _]` since the step began. For the hand-over it is the last step's, with the body's jam.
    pub shift: Vec<Quad>,
    /// The first substep's kick, then the velocity before each kick, and at last the corrections.
    pub spare: Vec<Quad>,
    /// No number before this index has been changed.
    first_used: usize,
}

impl SolverBodies {
    /// What is not awake stays as it is set here: still, and as jammed as can be.
    pub fn fit(&mut self, bodies: &Bodies) {
        let first_used = std::mem::replace(&mut self.first_used, bodies.first_awake);
        let at_rest = [(&mut self.velocity, 0.0), (&mut self.shift, f32::MAX), (&mut self.spare, 0.0)];
        for (quads, last) in at_rest {
            quads.resize(bodies.len(), [0.0, 0.0, 0.0, last]);
            quads[first_used.min(bodies.first_awake)..bodies.first_awake].fill([0.0, 0.0, 0.0, last]);
        }
    }

    /// Notes how the last step moved each body, for the rows to follow.
    pub fn note_last_motion(&mut self, bodies: &Bodies, any_edited: bool, executor: &Executor) {
        self.fit(bodies);
        let plain = bodies.all_dynamic() && !any_edited;
        let (awake, has_heaps) = (bodies.awake(), bodies.has_heaps && bodies.has_forms);
        let own = self.velocity[awake.clone()]
            .chunks_mut(Executor::GRAIN)
            .zip(self.shift[awake.clone()].chunks_mut(Executor::GRAIN));
        executor.each(own.zip(awake.step_by(Executor::GRAIN)), |((velocity, shift), start)| {
            let motion = bodies.path[start..].iter().zip(&bodies.previous[start..]);
            let rest = bodies.properties[start..].iter().zip(&bodies.activity[start..]);
            // Not in wide lanes, for which the compiler would gather each field.
            for ((velocity, shift), ((path, previous), (properties, activity))) in
                velocity.iter_mut().zip(shift).zip(motion.zip(rest))
            {
                let jam = match plain {
                    false if properties.is(Flags::EDITED) => EDITED_JAM,
                    false if !properties.is(Flags::DYNAMIC) => f32::MAX,
                    _ => activity.jam,
                };
                let is_alone = !has_heaps || properties.is(Flags::DYNAMIC) & !properties.is(Flags::HEAPED);
                *velocity = quad(path.velocity, path.spin, is_alone.into());
                *shift = quad(path.position - previous.position, path.angle - previous.angle, jam);
            }
        });
    }
}
