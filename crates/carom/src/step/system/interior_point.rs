//! The sure way to a direct solve: an interior point method, which takes about as many iterations whichever rows hold.
//!
//! At each bound of a row, either the impulse has no `room` left or the row has no `excess` of rate. That corner is
//! what makes contact hard. So the method rounds it off, asking only that
//!
//! ```text
//! room × excess = τ
//! ```
//!
//! and follows the answer by Newton's method as `τ` falls toward zero. Each iteration predicts how far `τ` could fall,
//! and then corrects for the curve of that path (Mehrotra, 1992). Friction's bounds follow the predicted impulses of
//! its contacts.

use super::linear::Linear;
use super::rows::{Role, System};
use crate::tolerance::{
    FIRST_IMPULSE, FOLLOWING_ITERATIONS, IMBALANCE, INTERIOR_SHARE, LEAST_NARROWING, MOST_INTERIOR_ITERATIONS,
};

/// One bound of a row. It has no excess if it is infinite.
#[derive(Clone, Copy, Debug, Default)]
struct Bound {
    room: f64,
    excess: f64,
    /// How the iteration would change them.
    room_step: f64,
    excess_step: f64,
    /// What their product is to become.
    goal: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Unknown {
    /// The lower, then the upper.
    bounds: [Bound; 2],
    /// How the iteration would change a friction's limit.
    widening: f64,
    /// The inverse of its stiffness when it holds.
    give: f64,
}

/// The sign of the impulses that a row's two bounds leave room for.
const SIDES: [f64; 2] = [1.0, -1.0];

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct InteriorPoint {
    unknowns: Vec<Unknown>,
    impulses: Vec<f64>,
    /// The impulses after a whole step.
    aims: Vec<f64>,
}

impl InteriorPoint {
    /// Returns whether it found the answer, to within the speed `tolerance`. It gives up once `linear` has spent
    /// `allowance`.
    pub fn solve(&mut self, linear: &mut Linear, system: &mut System, tolerance: f64, allowance: usize) -> bool {
        self.start(linear, system, tolerance);
        let mut infeasible = 1.0;
        for iteration in 0..MOST_INTERIOR_ITERATIONS {
            let follows = iteration < FOLLOWING_ITERATIONS;
            let now = self.mean_product(0.0);
            self.bounds().for_each(|bound| bound.goal = 0.0);
            self.aims.clone_from(&self.impulses);
            self.aim(linear, system, follows);
            let reach = self.reach().min(1.0);
            let fall = self.mean_product(reach) / now;
            let goal = now * (fall * fall * fall).min(1.0);
            self.bounds().for_each(|bound| bound.goal = goal - reach * bound.room_step * bound.excess_step);
            self.aims.iter_mut().zip(&self.impulses).for_each(|(aim, now)| *aim = now + reach * (*aim - now));
            self.aim(linear, system, follows);

            let share = (INTERIOR_SHARE * self.reach()).min(1.0);
            linear.advance(share);
            self.impulses.iter_mut().zip(&self.aims).for_each(|(impulse, aim)| *impulse += share * (aim - *impulse));
            for bound in self.bounds() {
                (bound.room, bound.excess) =
                    (bound.room + share * bound.room_step, bound.excess + share * bound.excess_step);
            }
            infeasible *= 1.0 - share;
            if infeasible <= IMBALANCE && self.error(system) <= tolerance && linear.is_sound() {
                self.hand_back(linear, system);
                return true;
            }
            if linear.spent > allowance || !now.is_finite() {
                break;
            }
        }
        false
    }

    fn bounds(&mut self) -> impl Iterator<Item = &mut Bound> {
        self.unknowns.iter_mut().flat_map(|unknown| &mut unknown.bounds).filter(|bound| bound.excess > 0.0)
    }

    /// Starts well inside every bound.
    fn start(&mut self, linear: &mut Linear, system: &System, tolerance: f64) {
        linear.rewind();
        let asked = system.constraints.iter().map(|own| own.wanted() * own.leverage.sqrt());
        let speed = asked.fold(tolerance, f64::max);
        let impulse = speed * linear.total_mass * FIRST_IMPULSE;
        self.impulses.clear();
        self.unknowns.clear();
        for (index, own) in system.constraints.iter().enumerate() {
            let [least, most] = own.bounds(index, &self.impulses);
            let first = if least == 0.0 { (impulse * own.leverage.sqrt()).min(0.5 * most) } else { 0.0 };
            let bound = |room: f64| match room > 0.0 && room.is_finite() {
                true => Bound { room, excess: (speed * impulse / room).max(own.change.abs()), ..Bound::default() },
                false => Bound { room: 1.0, ..Bound::default() },
            };
            let give = if least < most { 1.0 / linear.rigid(own) } else { f64::INFINITY };
            self.unknowns.push(Unknown { bounds: [bound(first - least), bound(most - first)], widening: 0.0, give });
            self.impulses.push(first);
        }
    }

    /// Finds the step toward the bounds' goals. `aims` come in as the impulses that friction is to follow.
    fn aim(&mut self, linear: &mut Linear, system: &System, follows: bool) {
        for (index, (unknown, own)) in self.unknowns.iter_mut().zip(&system.constraints).enumerate() {
            let (spring, impulse) = (&mut linear.springs[index], self.impulses[index]);
            if unknown.give == f64::INFINITY {
                (spring.stiffness, spring.impulse) = (0.0, 0.0);
                continue;
            }
            let limit = 0.5 * (unknown.bounds[0].room + unknown.bounds[1].room);
            let is_friction = follows && matches!(own.role, Role::Friction { .. });
            unknown.widening =
                if is_friction { own.bounds(index, &self.aims)[1].max(LEAST_NARROWING * limit) - limit } else { 0.0 };
            let mut wanted =
                own.change - own.compliance * own.impulse - unknown.give * (impulse - own.impulse) - spring.rate;
            let mut give = unknown.give;
            for (bound, side) in unknown.bounds.iter().zip(SIDES) {
                wanted += side * (bound.goal - bound.excess * unknown.widening) / bound.room;
                give += bound.excess / bound.room;
            }
            spring.stiffness = 1.0 / give;
            spring.impulse = impulse + spring.stiffness * wanted;
        }
        linear.aim();
        for (((unknown, spring), aim), impulse) in
            self.unknowns.iter_mut().zip(&linear.springs).zip(&mut self.aims).zip(&self.impulses)
        {
            *aim = spring.impulse - spring.stiffness * spring.slope;
            for (bound, side) in unknown.bounds.iter_mut().zip(SIDES) {
                bound.room_step = unknown.widening + side * (*aim - impulse);
                bound.excess_step = (bound.goal - bound.excess * bound.room_step) / bound.room - bound.excess;
            }
        }
    }

    /// The share of the step at which the first room or excess runs out.
    fn reach(&mut self) -> f64 {
        let fastest = |most: f64, bound: &mut Bound| {
            most.max(-bound.room_step / bound.room).max(-bound.excess_step / bound.excess)
        };
        1.0 / self.bounds().fold(0.0, fastest)
    }

    /// `τ`, after a share of the step.
    fn mean_product(&mut self, share: f64) -> f64 {
        let products = self
            .bounds()
            .map(|bound| (bound.room + share * bound.room_step) * (bound.excess + share * bound.excess_step));
        let (sum, count) =
            products.fold((0.0, f64::MIN_POSITIVE), |(sum, count), product| (sum + product, count + 1.0));
        sum / count
    }

    /// The speed by which the worst row is off: its excess, or what its room would give it, whichever is less.
    fn error(&self, system: &System) -> f64 {
        let errors = self.unknowns.iter().zip(&system.constraints).map(|(unknown, own)| {
            let [lower, upper] = unknown.bounds.map(|bound| bound.excess.min(bound.room / own.mass));
            lower.max(upper) * own.leverage.sqrt()
        });
        errors.fold(0.0, f64::max)
    }

    /// A row that has all but reached a bound is put on it.
    fn hand_back(&mut self, linear: &mut Linear, system: &mut System) {
        for (index, (unknown, own)) in self.unknowns.iter().zip(&mut system.constraints).enumerate() {
            linear.springs[index].impulse = self.impulses[index];
            let limits = own.bounds(index, &self.impulses);
            let reached = unknown.bounds.iter().position(|bound| bound.room < bound.excess * own.mass);
            own.impulse = reached.map_or(self.impulses[index].max(limits[0]).min(limits[1]), |side| limits[side]);
            self.impulses[index] = own.impulse;
        }
    }
}
