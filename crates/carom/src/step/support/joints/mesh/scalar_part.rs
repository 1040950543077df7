//! The parts of a mesh's joints that have no vector row: a weld's angle, limits, motors, and all of any joint that
//! is no pin and no line. They follow the same soft law, one at a time.

use super::gains::{Gains, Pace};
use super::member::Member;
use crate::joint::{Coordinate, Frame, Jacobian, JointRecord, Law, Load, Motion, Mount, Part};
use crate::reuse::Paged;
use crate::simd::Quad;
use crate::step::support::arrays::Substeps;
use crate::tolerance::{MESH_ANGLE_REACH, MESH_REACH};

#[derive(Debug)]
pub(super) struct ScalarPart {
    slot: usize,
    /// Its place among the joint's parts.
    place: usize,
    members: [usize; 2],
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

impl ScalarPart {
    pub fn new(slot: usize, place: usize, members: [usize; 2], part: Part) -> ScalarPart {
        let (jacobian, mount) = Default::default();
        ScalarPart {
            slot,
            place,
            members,
            part,
            jacobian,
            mobility: 0.0,
            mount,
            reach: 0.0,
            window: [0.0; 2],
            impulse: 0.0,
        }
    }

    /// Reads the joint's settings and last step's impulse, and adds its tension to its members'.
    pub fn begin(&mut self, members: &mut [Member], records: &[JointRecord], loads: &[Load], h: f64) {
        let (record, [a, b]) = (&records[self.slot], self.members.map(|member| &members[member]));
        self.part = record.parts()[self.place].unwrap_or(self.part);
        self.mount = record.centered(&a.end, &b.end);
        let force = loads[self.slot].forces[self.place];
        (self.impulse, self.reach) = (force * h, MESH_ANGLE_REACH);
        if !self.part.coordinate.is_an_angle() {
            let span = self.mount.span(&a.frame, &b.frame);
            let arms = [span.arm_a.length(), span.arm_b.length() + span.gap.length()];
            self.reach = MESH_REACH * a.end.size(arms[0]).max(b.end.size(span.arm_b.length()));
            self.members
                .iter()
                .zip(arms)
                .for_each(|(&member, arm)| members[member].turning_stiffness += force.abs() * arm);
        }
    }

    pub fn warm_start(&mut self, members: &[Member], state: &mut Substeps) {
        let impulse = std::mem::take(&mut self.impulse);
        self.measure(members, state);
        self.push_to(impulse, members, state.kick);
    }

    /// Brings the row up to date with the bodies' moves, and returns its value.
    fn measure(&mut self, members: &[Member], state: &Substeps) -> f64 {
        let [a, b] = self.members.map(|member| &members[member]);
        let [at_a, at_b] = [a, b].map(|member| {
            let shift = state.moved(member.end.index, member.flight);
            // An angle needs no sines.
            match self.part.coordinate {
                Coordinate::Angle => Frame { angle: member.frame.angle + shift.angular, ..member.frame },
                _ => member.frame.moved(shift),
            }
        });
        let span = self.mount.span(&at_a, &at_b);
        self.jacobian = span.jacobian(self.part.coordinate);
        let [a, b] = [a, b].map(|member| [member.end.inverse_mass, member.inverse_inertia]);
        self.mobility = self.jacobian.coupling(&self.jacobian, a, b);
        span.value(self.part.coordinate)
    }

    pub fn solve(&mut self, members: &[Member], state: &mut Substeps) {
        // The substep's kick repeated the impulse in a direction that is now stale.
        let (h, repeated) = (state.h, self.impulse);
        self.push_to(0.0, members, state.velocity);
        let value = self.measure(members, state);
        self.push_to(repeated, members, state.velocity);
        let rate = self.rate(members, state);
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
            Law::Spring { rest, stiffness, damping, .. } => {
                let crowding = self.members.iter().map(|&member| members[member].joint_count).sum::<u32>().into();
                soft(Gains::spring(stiffness * self.mobility, damping * self.mobility, crowding, h), rate, value - rest)
            }
            Law::Motor { .. } | Law::Steady => return self.relax(members, state),
        };
        self.push_to(impulse, members, state.velocity);
    }

    /// Takes back what springs have given beyond their most force.
    pub fn cap_springs(parts: &mut [ScalarPart], members: &[Member], state: &mut Substeps) {
        for parts in parts.chunk_by_mut(|first, _| first.part.coordinate == Coordinate::X) {
            let Law::Spring { max_force, .. } = parts[0].part.law else { continue };
            let share = max_force * state.h / parts.iter().map(|part| part.impulse * part.impulse).sum::<f64>().sqrt();
            if share < 1.0 {
                parts.iter_mut().for_each(|part| part.push_to(part.impulse * share, members, state.velocity));
            }
        }
    }

    pub fn relax(&mut self, members: &[Member], state: &mut Substeps) {
        let rate = self.rate(members, state);
        let reaching = |target: f64| self.impulse - (rate - target) / self.mobility;
        let impulse = match self.part.law {
            Law::Lock { .. } => reaching(0.0),
            Law::Limit { .. } => reaching(self.window[0]).max(0.0) + reaching(self.window[1]).min(0.0),
            Law::Motor { speed, max_force } => reaching(speed).max(-max_force * state.h).min(max_force * state.h),
            Law::Spring { .. } | Law::Steady => return,
        };
        self.push_to(impulse, members, state.velocity);
    }

    pub fn finish(&self, loads: &mut Paged<Load>, h: f64) {
        let load = &mut loads[self.slot];
        (load.forces[self.place], load.jolt) = (self.impulse / h, Motion::default());
    }

    fn rate(&self, members: &[Member], state: &Substeps) -> f64 {
        let [a, b] = self.members.map(|member| state.velocity_of(members[member].end.index, members[member].flight));
        self.jacobian.rate(a, b)
    }

    /// A row between bodies that can't move along it carries nothing.
    fn push_to(&mut self, impulse: f64, members: &[Member], velocities: &mut [Quad]) {
        if self.mobility == 0.0 {
            return;
        }
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        let own = &self.jacobian;
        let sides = [(own.linear, own.angular_a, change), (own.linear_b(), own.angular_b, -change)];
        for (member, (linear, angular, change)) in self.members.map(|member| &members[member]).into_iter().zip(sides) {
            if member.end.moves {
                let linear = linear * member.end.inverse_mass;
                let velocity = &mut velocities[member.end.index];
                Motion::read(*velocity)
                    .plus(Motion { linear, angular: angular * member.inverse_inertia }, change)
                    .write(velocity);
            }
        }
    }
}
