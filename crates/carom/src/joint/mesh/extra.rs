//! The parts of a mesh's joints that have no vector row: a weld's angle, limits, motors, and all of a slider or a
//! wheel. They follow the same soft law, one at a time, along the directions that they have when the step begins.

use super::{Gains, Knot, OVER_RELAXATION};
use crate::joint::Substeps;
use crate::joint::link::{Link, Load};
use crate::joint::part::{Jacobian, Law, Motion, Part};
use crate::lanes::Quad;

#[derive(Debug)]
pub(super) struct Extra {
    slot: usize,
    /// Its place among the joint's parts.
    place: usize,
    knots: [usize; 2],
    part: Part,
    jacobian: Jacobian,
    mobility: f64,
    start_value: f64,
    /// The least and the most rate that a limit allows in this substep.
    window: [f64; 2],
    impulse: f64,
}

impl Extra {
    pub fn new(slot: usize, place: usize, knots: [usize; 2], part: Part) -> Extra {
        let jacobian = Jacobian::default();
        Extra { slot, place, knots, part, jacobian, mobility: 0.0, start_value: 0.0, window: [0.0; 2], impulse: 0.0 }
    }

    pub fn begin(&mut self, knots: &[Knot], links: &[Link], loads: &[Load], state: &mut Substeps) {
        let (link, [a, b]) = (&links[self.slot], self.knots.map(|knot| &knots[knot]));
        self.part = link.parts()[self.place].unwrap_or(self.part);
        let span = link.centered(&a.end, &b.end).span(&a.frame, &b.frame);
        (self.start_value, self.jacobian) = (span.value(self.part.coordinate), span.jacobian(self.part.coordinate));
        let Jacobian { linear, angular_a, angular_b } = self.jacobian;
        self.mobility = (a.end.inverse_mass + b.end.inverse_mass) * linear.length_squared()
            + a.inverse_inertia * angular_a * angular_a
            + b.inverse_inertia * angular_b * angular_b;
        self.impulse = 0.0;
        self.push_to(loads[self.slot].forces[self.place] * state.h, knots, state.kick);
    }

    pub fn solve(&mut self, knots: &[Knot], state: &mut Substeps) {
        let (h, rate) = (state.h, self.read(knots, state.velocity));
        let value = self.start_value + self.read(knots, state.shift);
        let soft = |gains: Gains, excess_rate: f64, error: f64| {
            let excess = (gains.rate * excess_rate + gains.error * error) / self.mobility;
            self.impulse - (excess + gains.softness * self.impulse) / (gains.rate + gains.softness)
        };
        let impulse = match self.part.law {
            Law::Lock { at } => soft(Gains::rigid(h), rate, value - at),
            Law::Limit { min, max } => {
                let [low, high] = [(min - value).min(0.0) / h, (max - value).max(0.0) / h];
                self.window = [low, high];
                soft(Gains::rigid(h), rate - low, (value - min).min(0.0)).max(0.0)
                    + soft(Gains::rigid(h), rate - high, (value - max).max(0.0)).min(0.0)
            }
            Law::Spring { rest, stiffness, damping } => {
                let crowding = self.knots.iter().map(|&knot| knots[knot].joints).sum::<u32>().into();
                soft(Gains::spring(stiffness * self.mobility, damping * self.mobility, crowding, h), rate, value - rest)
            }
            Law::Motor { .. } | Law::Steady => return self.relax(knots, state),
        };
        self.push_to(impulse, knots, state.velocity);
    }

    pub fn relax(&mut self, knots: &[Knot], state: &mut Substeps) {
        let rate = self.read(knots, state.velocity);
        let reaching = |target: f64, gain: f64| self.impulse - gain * (rate - target) / self.mobility;
        let impulse = match self.part.law {
            Law::Lock { .. } => reaching(0.0, OVER_RELAXATION),
            Law::Limit { .. } => reaching(self.window[0], 1.0).max(0.0) + reaching(self.window[1], 1.0).min(0.0),
            Law::Motor { speed, max_force } => reaching(speed, 1.0).max(-max_force * state.h).min(max_force * state.h),
            Law::Spring { .. } | Law::Steady => return,
        };
        self.push_to(impulse, knots, state.velocity);
    }

    pub fn finish(&self, loads: &mut [Load], h: f64) {
        let load = &mut loads[self.slot];
        (load.forces[self.place], load.jolts[self.place]) = (self.impulse / h, 0.0);
    }

    /// The row's rate from velocities, or its change from shifts.
    fn read(&self, knots: &[Knot], motions: &[Quad]) -> f64 {
        let [a, b] = self.knots.map(|knot| Motion::read(motions[knots[knot].end.index]));
        self.jacobian.rate(a, b)
    }

    /// A row between bodies that can't move along it carries nothing.
    fn push_to(&mut self, impulse: f64, knots: &[Knot], velocities: &mut [Quad]) {
        if self.mobility == 0.0 {
            return;
        }
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        let sides = [(self.jacobian.angular_a, change), (self.jacobian.angular_b, -change)];
        for (knot, (angular, change)) in self.knots.map(|knot| &knots[knot]).into_iter().zip(sides) {
            if knot.end.moves {
                let linear = self.jacobian.linear * knot.end.inverse_mass;
                let velocity = &mut velocities[knot.end.index];
                Motion::read(*velocity)
                    .plus(Motion { linear, angular: angular * knot.inverse_inertia }, change)
                    .write(velocity);
            }
        }
    }
}
