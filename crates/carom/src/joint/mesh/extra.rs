//! The parts of a mesh's joints that have no vector row: a weld's angle, limits, motors, and all of a slider or a
//! wheel. They follow the same soft law, one at a time.

use super::{Gains, Knot, Pace, REACH};
use crate::joint::Substeps;
use crate::joint::link::{Link, Load};
use crate::joint::part::{Coordinate, Frame, Jacobian, Law, Motion, Mount, Part};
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
    /// Given from the centres of mass.
    mount: Mount,
    reach: f64,
    /// The least and the most rate that a limit allows in this substep.
    window: [f64; 2],
    impulse: f64,
}

impl Extra {
    pub fn new(slot: usize, place: usize, knots: [usize; 2], part: Part) -> Extra {
        let (jacobian, mount) = Default::default();
        Extra { slot, place, knots, part, jacobian, mobility: 0.0, mount, reach: 0.0, window: [0.0; 2], impulse: 0.0 }
    }

    /// Reads the joint's settings and last step's impulse, and adds its tension to its knots'.
    pub fn begin(&mut self, knots: &mut [Knot], links: &[Link], loads: &[Load], h: f64) {
        let (link, [a, b]) = (&links[self.slot], self.knots.map(|knot| &knots[knot]));
        self.part = link.parts()[self.place].unwrap_or(self.part);
        self.mount = link.centered(&a.end, &b.end);
        let force = loads[self.slot].forces[self.place];
        (self.impulse, self.reach) = (force * h, 1.0);
        if self.part.coordinate != Coordinate::Angle {
            let span = self.mount.span(&a.frame, &b.frame);
            let arms = [span.arm_a.length(), span.arm_b.length() + span.gap.length()];
            self.reach = REACH * a.end.size(arms[0]).max(b.end.size(span.arm_b.length()));
            self.knots.iter().zip(arms).for_each(|(&knot, arm)| knots[knot].turning_stiffness += force.abs() * arm);
        }
    }

    pub fn warm_start(&mut self, knots: &[Knot], state: &mut Substeps) {
        let impulse = std::mem::take(&mut self.impulse);
        self.measure(knots, state.shift);
        self.push_to(impulse, knots, state.kick);
    }

    /// Brings the row up to date with the bodies' moves, and returns its value.
    fn measure(&mut self, knots: &[Knot], shifts: &[Quad]) -> f64 {
        let [a, b] = self.knots.map(|knot| &knots[knot]);
        let [at_a, at_b] = [a, b].map(|knot| {
            let shift = Motion::read(shifts[knot.end.index]);
            // An angle needs no sines.
            match self.part.coordinate {
                Coordinate::Angle => Frame { angle: knot.frame.angle + shift.angular, ..knot.frame },
                _ => knot.frame.moved(shift),
            }
        });
        let span = self.mount.span(&at_a, &at_b);
        self.jacobian = span.jacobian(self.part.coordinate);
        let Jacobian { linear, angular_a, angular_b } = self.jacobian;
        self.mobility = (a.end.inverse_mass + b.end.inverse_mass) * linear.length_squared()
            + a.inverse_inertia * angular_a * angular_a
            + b.inverse_inertia * angular_b * angular_b;
        span.value(self.part.coordinate)
    }

    pub fn solve(&mut self, knots: &[Knot], state: &mut Substeps) {
        // The substep's kick repeated the impulse in a direction that is now stale.
        let (h, repeated) = (state.h, self.impulse);
        self.push_to(0.0, knots, state.velocity);
        let value = self.measure(knots, state.shift);
        self.push_to(repeated, knots, state.velocity);
        let rate = self.rate(knots, state.velocity);
        // These rows are not coloured, and over-relaxing them in their order makes waves.
        let rigid = Gains::rigid(Pace::BRACED, h);
        let near = |error: f64| error.max(-self.reach).min(self.reach);
        let soft = |gains: Gains, excess_rate: f64, error: f64| {
            let excess = (gains.rate * excess_rate + gains.error * error) / self.mobility;
            self.impulse - (excess + gains.softness * self.impulse) / (gains.rate + gains.softness)
        };
        let impulse = match self.part.law {
            Law::Lock { at } => soft(rigid, rate, near(value - at)),
            Law::Limit { min, max } => {
                let [low, high] = [(min - value).min(0.0) / h, (max - value).max(0.0) / h];
                self.window = [low, high];
                soft(rigid, rate - low, near(value - min).min(0.0)).max(0.0)
                    + soft(rigid, rate - high, near(value - max).max(0.0)).min(0.0)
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
        let rate = self.rate(knots, state.velocity);
        let reaching = |target: f64| self.impulse - (rate - target) / self.mobility;
        let impulse = match self.part.law {
            Law::Lock { .. } => reaching(0.0),
            Law::Limit { .. } => reaching(self.window[0]).max(0.0) + reaching(self.window[1]).min(0.0),
            Law::Motor { speed, max_force } => reaching(speed).max(-max_force * state.h).min(max_force * state.h),
            Law::Spring { .. } | Law::Steady => return,
        };
        self.push_to(impulse, knots, state.velocity);
    }

    pub fn finish(&self, loads: &mut [Load], h: f64) {
        let load = &mut loads[self.slot];
        (load.forces[self.place], load.jolt) = (self.impulse / h, Motion::default());
    }

    fn rate(&self, knots: &[Knot], velocities: &[Quad]) -> f64 {
        let [a, b] = self.knots.map(|knot| Motion::read(velocities[knots[knot].end.index]));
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
