//! An assembly, and its way through the substeps.

use super::member::{AssemblyJoint, Member};
use super::row::{PartRow, Phase};
use super::skyline::Skyline;
use super::touching::Touching;
use crate::body::Bodies;
use crate::joint::{JointRecord, Law, Load, Motion};
use crate::reuse::Paged;
use crate::step::support::arrays::Substeps;
use crate::step::support::turning::{Nimbleness, slices_for};
use crate::tolerance::{JOINT_ROUNDING, JOINT_TOLERANCE, MOST_IMPACT_DRIFT};

/// Joints that are connected through dynamic bodies.
#[derive(Debug, Default)]
pub(crate) struct Assembly {
    pub(super) members: Vec<Member>,
    pub(super) joints: Vec<AssemblyJoint>,
    pub(super) rows: Vec<PartRow>,
    pub(super) matrix: Skyline,
    /// The contacts of an assembly that is a whole island, which then has no use for `matrix`.
    pub(super) touching: Touching,
    /// One number a row: the system's right side, then its answer.
    pub(super) work: Vec<f64>,
    /// Whether `matrix` is the factor of the rows as they are now.
    pub(super) factored: bool,
    pub(super) has_loop: bool,
    /// Whether any of its springs has a most force.
    pub(super) has_caps: bool,
    pub(super) pivot_floor: f64,
    /// Whether contacts or a mouse joint act on its bodies in this step.
    pub(super) coupled: bool,
    /// Whether the step's first solve is still to come.
    pub(super) opening: bool,
    /// How many shorter substeps the assembly takes within each of the stage's.
    pub(super) slices: usize,
    /// Whether a solve of this step ended before its limits and motors had made up their minds.
    pub is_cut_short: bool,
}

impl Assembly {
    pub fn begin(&mut self, bodies: &Bodies, records: &[JointRecord], loads: &[Load], state: &mut Substeps) {
        self.opening = true;
        self.coupled = self.members.iter().any(|member| member.end.is_supported(bodies));
        self.start(bodies, records, loads, state.h);
        for member in &mut self.members {
            member.velocity = state.velocity_of(member.end.index, member.flight);
        }
        self.note_drift(state.h * state.count as f64);
        self.slices = if self.coupled { 1 } else { self.slices_needed(state.h) };
        for member in self.members.iter_mut().filter(|member| member.end.moves) {
            member.kick = Motion::read(state.kick[member.end.index]).times(1.0 / self.slices as f64);
            if !self.coupled {
                state.set_velocity(member.end.index, member.flight, member.velocity.plus(member.kick, -0.5));
            }
        }
    }

    /// Takes the bodies as the step starts, and the forces of the last step.
    pub(super) fn start(&mut self, bodies: &Bodies, records: &[JointRecord], loads: &[Load], h: f64) {
        (self.is_cut_short, self.has_caps) = (false, false);
        for member in &mut self.members {
            member.start = member.end.frame(bodies, 0.0);
            member.frame = member.start;
            member.flight = member.end.flight(bodies);
            (member.velocity, member.kick, member.travel) = (member.flight, Motion::default(), Motion::default());
            (member.drag, member.inverse_inertia, member.given) = (0.0, member.end.inverse_inertia, Motion::default());
        }
        self.measure();
        for joint in &self.joints {
            let (parts, load) = (records[joint.slot].parts(), &loads[joint.slot]);
            let rounding = JOINT_ROUNDING * self.members[joint.a].frame.center.taxicab();
            for row in &mut self.rows[joint.rows.clone()] {
                row.law = parts[row.place].map_or(row.law, |part| part.law);
                self.has_caps |= matches!(row.law, Law::Spring { max_force, .. } if max_force.is_finite());
                row.tolerance = if row.coordinate.is_an_angle() {
                    JOINT_TOLERANCE
                } else {
                    JOINT_TOLERANCE * joint.size + rounding
                };
                row.resume(load.forces[row.place], h);
            }
        }
        self.note_forces(h);
    }

    /// An impact sends a body off along the tangent for the rest of its step. Closing that gap with an impulse keeps
    /// the angular momentum, and so the speed of a pendulum. Among several bodies or joints it would make energy instead.
    fn note_drift(&mut self, step: f64) {
        let lone = self.joints.len() == 1 && !self.coupled && self.members.iter().any(|member| !member.end.moves);
        let near = MOST_IMPACT_DRIFT * (self.joints[0].size + self.joints[0].span.gap.length());
        for row in &mut self.rows {
            let (error, stray) = (row.error(row.value), row.rate(&self.members) * step);
            row.drift = if lone && error.abs() < near { error.max(stray.min(0.0)).min(stray.max(0.0)) } else { 0.0 };
        }
    }

    /// How many slices each substep needs to follow the quickest turning that this step may bring.
    fn slices_needed(&self, h: f64) -> usize {
        let mut quickest = 0.0f64;
        for joint in &self.joints {
            let parting = self.members[joint.a].velocity.linear - self.members[joint.b].velocity.linear;
            for (member, arm) in [joint.a, joint.b].map(|member| &self.members[member]).into_iter().zip(joint.arms) {
                let Member { end, turning_inertia, turning_stiffness, velocity, .. } = member;
                quickest = quickest.max(Nimbleness::new(end, *turning_inertia).quickness(
                    *turning_stiffness,
                    velocity.angular,
                    parting,
                    arm,
                ));
            }
        }
        slices_for(quickest, h, self.rows.len())
    }

    /// Finds the velocities that carry the bodies through the substep.
    pub fn solve(&mut self, state: &mut Substeps) {
        let (slices, h) = (self.slices as f64, state.h / self.slices as f64);
        for member in &mut self.members {
            // The substep's kick repeated what the assembly gave in the last one, in directions that are now stale.
            member.outside = state.velocity_of(member.end.index, member.flight).plus(member.given, -1.0);
            member.velocity = member.outside.plus(member.kick, -slices);
            member.travel = Motion::default();
        }
        for slice in 0..self.slices {
            if slice > 0 {
                self.members.iter_mut().for_each(|member| member.frame = member.frame.moved(member.velocity.times(h)));
                self.rows.iter_mut().for_each(PartRow::close_substep);
                self.measure();
            }
            self.members.iter_mut().for_each(|member| member.free = member.velocity.plus(member.kick, 1.0));
            let opens = std::mem::take(&mut self.opening) && !self.coupled;
            self.find_impulses(Phase::Advance, h, if opens { 0.5 } else { 1.0 });
            self.members.iter_mut().for_each(|member| member.travel = member.travel.plus(member.velocity, h));
        }
        self.hand_back(state);
        // The stage will move each body at its last velocity.
        for member in self.members.iter().filter(|member| member.end.moves && self.slices > 1) {
            let shift = &mut state.shift[member.end.index];
            Motion::read(*shift).plus(member.travel, 1.0).plus(member.velocity, -state.h).write(shift);
        }
    }

    /// Follows the bodies to the end of the substep, and there removes errors of position and of velocity.
    pub fn relax(&mut self, state: &mut Substeps) {
        for member in &mut self.members {
            member.frame = member.start.moved(state.moved(member.end.index, member.flight));
            member.free = member.velocity;
        }
        self.rows.iter_mut().for_each(|row| row.drift = 0.0);
        self.measure();
        self.close_gaps(state);
        if self.coupled {
            for member in &mut self.members {
                let advanced = std::mem::replace(&mut member.free, state.velocity_of(member.end.index, member.flight));
                member.outside = member.free.plus(member.given, -1.0);
                // Drag resists the spin that contacts gave. The joints would otherwise take that for the spin of the drag's
                // inertia too, and hand on energy that it never had.
                member.free.angular -= (member.free.angular - advanced.angular) * member.drag * member.inverse_inertia;
            }
            self.find_impulses(Phase::Relax, state.h, 1.0);
            self.hand_back(state);
            self.note_forces(state.h);
        }
        self.rows.iter_mut().for_each(PartRow::close_substep);
    }

    /// Stores each part's mean force over the step.
    pub fn finish(&mut self, loads: &mut Paged<Load>, state: &mut Substeps) {
        if !self.coupled {
            for member in &mut self.members {
                member.free = state.velocity_of(member.end.index, member.flight).plus(member.kick, 0.5);
            }
            self.find_impulses(Phase::Finish, state.h / self.slices as f64, 0.5);
            self.hand_back(state);
            self.rows.iter_mut().for_each(PartRow::close_substep);
        }
        self.joints.iter().for_each(|joint| loads[joint.slot] = self.load(joint, state.h * state.count as f64));
    }

    pub(super) fn load(&self, joint: &AssemblyJoint, step: f64) -> Load {
        let mut load = Load::default();
        self.rows[joint.rows.clone()].iter().for_each(|row| load.forces[row.place] = row.total / step);
        load
    }

    fn hand_back(&mut self, state: &mut Substeps) {
        for member in self.members.iter_mut().filter(|member| member.end.moves) {
            state.set_velocity(member.end.index, member.flight, member.velocity);
            member.given = member.velocity.plus(member.outside, -1.0);
        }
    }

    /// Brings the rows up to date with the members' frames.
    pub(super) fn measure(&mut self) {
        for joint in &mut self.joints {
            joint.span = joint.mount.span(&self.members[joint.a].frame, &self.members[joint.b].frame);
            for row in &mut self.rows[joint.rows.clone()] {
                row.value = joint.span.value(row.coordinate);
                row.jacobian = joint.span.jacobian(row.coordinate);
                row.mobility = row.coupling(row, &self.members);
            }
        }
        self.factored = false;
    }

    pub(super) fn factor(&mut self) {
        if self.touching.contacts.is_empty() && !std::mem::replace(&mut self.factored, true) {
            let (rows, members) = (&self.rows, &self.members);
            self.matrix.factor(
                self.pivot_floor,
                |row| if rows[row].held { rows[row].mobility + rows[row].compliance } else { 0.0 },
                |row, column| rows[row].coupling(&rows[column], members),
            );
        }
    }
}
