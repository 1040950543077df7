//! A hard landing on something static.
//!
//! A contact stops only the link that it touches, and a foot is a small part of a figure. Left at that, the contact's
//! impulse would grow from substep to substep like a spring's, and throw the figure back. So the change `δ` that it gave
//! the links is made as large as the whole figure needs:
//!
//! ```text
//! δ ← δ (δᵀ M δ) / (δᵀ M P δ)
//! ```
//!
//! `M` holds the links' masses, and `P δ` is what the joints leave of `δ`. What is static can give any impulse, so nothing else
//! need be told. It is never made larger than what leaves the figure with the least energy.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::motions::Motions;
use super::twist::Span;
use crate::simd::{F64s, outlined, smaller64};
use crate::tolerance::MOST_LANDING_GAIN;

impl<S: Simd> Batch<S> {
    /// Adds to the links' `free` velocities. Their `velocity` must be the one from before the contacts were solved.
    #[inline(always)]
    pub fn land(&mut self, h: f64) {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                let none = Motions::none(self.simd);
                for (link, notes) in self.links.iter_mut().zip(&mut self.notes) {
                    link.velocity = link.free.minus(link.velocity).when(link.lands, none);
                    notes.landing = link.velocity;
                }
                for pin in &mut self.pins {
                    pin.target = none.linear;
                }
                for twist in &mut self.twists {
                    let impulses = twist.impulses;
                    twist.pose(Span { h, per_h: 1.0 / h, share: 1.0 });
                    (twist.row.target, twist.impulses) = (none.angular, impulses);
                }
                self.factor(0.0);
                self.solve_rows();

                let (mut given, mut left, mut to_rest) = (none.angular, none.angular, none.angular);
                for (link, notes) in self.links.iter().zip(&self.notes) {
                    let (mass, inertia) = (mass::<S>(link.yielding[0]), mass::<S>(link.yielding[1]));
                    let kept = Motions::<S> {
                        linear: link.velocity.linear.times(mass),
                        angular: link.velocity.angular * inertia,
                    };
                    given += notes.landing.linear.length_squared() * mass
                        + notes.landing.angular * notes.landing.angular * inertia;
                    (left, to_rest) = (left + kept.dot(notes.landing), to_rest - kept.dot(link.free));
                }
                let more = smaller64::<S>(smaller64::<S>(given - left, to_rest) / left, self.splat(MOST_LANDING_GAIN));
                let more = (left.simd_gt(0.0) & more.simd_gt(0.0)).select(more, none.angular);
                for (link, notes) in self.links.iter_mut().zip(&self.notes) {
                    link.free = link.free.less(notes.landing, -more);
                }
            },
        );
    }
}

/// Zero for what can't be moved.
#[inline(always)]
fn mass<S: Simd>(inverse: F64s<S>) -> F64s<S> {
    inverse.simd_gt(0.0).select(F64s::<S>::splat(inverse.token(), 1.0) / inverse, inverse)
}
