//! Solving a tree of joints in time that goes as their number (after Baraff, "Linear-Time Dynamics using Lagrange
//! Multipliers", 1996).
//!
//! A body's *mobility* `W` is the 3×3 matrix that turns an impulse and a twist into a change of its motion. Start at a leaf.
//! Its pin has rows `J`, and once those hold, the parent is as hard to move as the two together:
//!
//! ```text
//! K = J_c W_c J_cᵀ + J_p W_p J_pᵀ + R        G = J_p W_p        W_p ← W_p − Gᵀ K⁻¹ G
//! ```
//!
//! `R` is how much the rows give way. The leaf is then *folded* into its parent, and so on up to the root. A solve goes up
//! the same way, with the impulse that each branch would need if it hung from nothing else. Then it comes back down, and
//! corrects each for what was found above it. `K` is kept as `L D Lᵀ`, with its rows in the order x, y and angle.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::folded::{Folded, Mobility};
use super::motions::Motions;
use crate::simd::{Vector, larger64, outlined};
use crate::tolerance::TREE_PIVOT_FLOOR;

impl<S: Simd> Batch<S> {
    /// Folds every pin in. Each gives way by its mobility times `softness`.
    #[inline(always)]
    pub fn factor(&mut self, softness: f64) {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                let one = self.splat(1.0);
                for (link, notes) in self.links.iter().zip(&mut self.notes) {
                    notes.mobility = Mobility::of(link.yielding);
                }
                for pin in &mut self.pins {
                    let ([child_arm, parent_arm], parent) = (pin.arms, pin.branch.parent);
                    let [child_x, child_y, child_turn] = self.notes[pin.branch.child].mobility.responses(child_arm);
                    let mut mobility = self.notes[parent].mobility;
                    let [x, y, turn] = mobility.responses(parent_arm);
                    let (from_x, from_y) =
                        (child_x.at(child_arm) + x.at(parent_arm), child_y.at(child_arm) + y.at(parent_arm));

                    let give = (self.links[pin.branch.child].yielding[0] + self.links[parent].yielding[0]) * softness;
                    let inverse_x = one / (from_x.x + give);
                    let y_on_x = from_x.y * inverse_x;
                    let inverse_y =
                        one / (larger64::<S>(from_y.y - y_on_x * from_x.y, from_y.y * TREE_PIVOT_FLOOR) + give);
                    let y = y.less(x, y_on_x);
                    pin.folded =
                        Folded { y_on_x, inverse_pivots: Vector { x: inverse_x, y: inverse_y }, responses: [x, y] };
                    mobility.hold(x, inverse_x);
                    mobility.hold(y, inverse_y);
                    if pin.branch.twists {
                        let (row, own) = (&mut self.twists[pin.twist].row, child_turn.angular + turn.angular);
                        let shared = Vector {
                            x: child_x.angular + x.angular,
                            y: child_y.angular - y_on_x * child_x.angular + y.angular,
                        };
                        row.on = Vector { x: shared.x * inverse_x, y: shared.y * inverse_y };
                        let pivot =
                            larger64::<S>(own - row.on.dot(shared), own * TREE_PIVOT_FLOOR) * row.hold + row.give;
                        row.inverse_pivot = pivot.simd_gt(0.0).select(row.hold / pivot, one * 0.0);
                        row.response = turn.less(x, row.on.x).less(y, row.on.y);
                        mobility.hold(row.response, row.inverse_pivot);
                    }
                    self.notes[parent].mobility = mobility;
                }
            },
        );
    }

    /// Finds the impulses that give every row its target, and adds what they do to the links' `velocity`.
    #[inline(always)]
    pub fn solve_rows(&mut self) {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                for (notes, link) in self.notes.iter_mut().zip(&self.links) {
                    notes.spare = link.velocity;
                }
                for pin in &mut self.pins {
                    let (child, mut parent) = (self.notes[pin.branch.child].spare, self.notes[pin.branch.parent].spare);
                    let Folded { y_on_x, inverse_pivots, responses } = pin.folded;
                    let mut lack = pin.target - (child.at(pin.arms[0]) - parent.at(pin.arms[1]));
                    lack.y -= y_on_x * lack.x;
                    pin.impulse = Vector { x: lack.x * inverse_pivots.x, y: lack.y * inverse_pivots.y };
                    if pin.branch.twists {
                        let row = &mut self.twists[pin.twist].row;
                        row.impulse =
                            (row.target - (child.angular - parent.angular) - row.on.dot(lack)) * row.inverse_pivot;
                        parent = parent.less(row.response, row.impulse);
                    }
                    self.notes[pin.branch.parent].spare =
                        parent.less(responses[0], pin.impulse.x).less(responses[1], pin.impulse.y);
                }

                let none = Motions::none(self.simd);
                for notes in &mut self.notes {
                    notes.spare = none;
                }
                for pin in self.pins.iter_mut().rev() {
                    let (above, Folded { y_on_x, inverse_pivots, responses }) =
                        (self.notes[pin.branch.parent].spare, pin.folded);
                    let mut impulse = pin.impulse
                        + Vector {
                            x: responses[0].dot(above) * inverse_pivots.x,
                            y: responses[1].dot(above) * inverse_pivots.y,
                        };
                    let mut twist = none.angular;
                    if pin.branch.twists {
                        let row = &mut self.twists[pin.twist].row;
                        row.impulse += row.response.dot(above) * row.inverse_pivot;
                        (impulse, twist) = (impulse - row.on.times(row.impulse), row.impulse);
                    }
                    impulse.x -= y_on_x * impulse.y;
                    pin.impulse = impulse;
                    self.notes[pin.branch.child].spare =
                        Motions { linear: impulse, angular: pin.arms[0].cross(impulse) + twist };
                    self.notes[pin.branch.parent].spare =
                        above.minus(Motions { linear: impulse, angular: pin.arms[1].cross(impulse) + twist });
                }
                for (link, notes) in self.links.iter_mut().zip(&self.notes) {
                    link.velocity.linear = link.velocity.linear + notes.spare.linear.times(link.yielding[0]);
                    link.velocity.angular += notes.spare.angular * link.yielding[1];
                }
            },
        );
    }
}
