//! Solves all the joints of one assembly at once, so that a chain holds whatever hangs from it.
//!
//! Each part of each joint is a row of one linear system, for the impulses `λ`:
//!
//! ```text
//! (J M⁻¹ Jᵀ + R) λ = target − J v
//! ```
//!
//! `M` holds the bodies' masses and inertias, `target` is the rate that each row's law asks for, and the diagonal `R`
//! is how much the row gives way, which is zero for a rigid one.
//!
//! The substeps follow RATTLE (Andersen 1983), which keeps energy. Each substep finds the impulses after which moving
//! in straight lines lands the bodies exactly on their joints. An assembly that touches nothing takes half a substep's
//! acceleration at each end of the step, which makes it accurate to second order, and when it whips round
//! it cuts its substeps into slices. One that is `coupled` to contacts
//! takes whole ones, as they do, and answers them twice a substep.

mod build;
mod position;
mod row;
mod velocity;

use super::Substeps;
use super::link::{End, Link, Load};
use super::part::{Coordinate, Frame, Motion, Mount, Span};
use super::skyline::Skyline;
use crate::BodyId;
use crate::body::Bodies;
use row::Row;
use velocity::Pass;

/// An error of position below this share of a joint's size is left alone.
const POSITION_TOLERANCE: f64 = 1e-6;

/// The most radians of its quickest oscillation that a free assembly goes through in one slice of a substep.
const SLICE_PHASE: f64 = 0.15;

/// The widest gap, as a share of its joint's size and length, that is put down to an impact.
const MAX_DRIFT: f64 = 0.1;

const MAX_SLICES: usize = 8;

/// The most slices times rows, so that only small assemblies pay for them.
const SLICED_ROWS: usize = 160;

/// A body as the assembly sees it. A body that nothing pushes is a member once for each of its joints.
#[derive(Clone, Debug)]
struct Member {
    id: Option<BodyId>,
    end: End,
    /// The inertia that resists the body's turning, counting what its pins drag along.
    turning_inertia: f64,
    /// Inertia added for one substep, to damp turning that tension makes too quick to follow.
    drag: f64,
    /// `1 / (inertia + drag)`
    inverse_inertia: f64,
    /// How quickly the torque from its joints grows as it turns: the sum of force × arm.
    turning_stiffness: f64,
    springs: f64,
    start: Frame,
    frame: Frame,
    /// A frame that is being tried.
    trial: Frame,
    /// What the stage adds to the velocity at the start of each slice.
    kick: Motion,
    /// The velocity that it would have without the assembly's impulses of this substep.
    outside: Motion,
    /// Its move in this substep.
    travel: Motion,
    /// The velocity before the present solve.
    free: Motion,
    velocity: Motion,
    /// What the assembly has added to the velocity in this substep.
    given: Motion,
}

/// A joint as the assembly sees it.
#[derive(Clone, Debug)]
struct Bond {
    slot: usize,
    a: usize,
    b: usize,
    /// Given from the centres of mass.
    mount: Mount,
    span: Span,
    size: f64,
    /// The distances from the centres of mass to the anchors.
    arms: [f64; 2],
    /// The size of the force in the latest substep.
    tension: f64,
    rows: std::ops::Range<usize>,
}

/// Joints that are connected through dynamic bodies.
#[derive(Debug, Default)]
pub(super) struct Assembly {
    members: Vec<Member>,
    bonds: Vec<Bond>,
    rows: Vec<Row>,
    matrix: Skyline,
    /// One number a row: the system's right side, then its answer.
    work: Vec<f64>,
    /// Whether `matrix` is the factor of the rows as they are now.
    factored: bool,
    has_loop: bool,
    pivot_floor: f64,
    /// Whether contacts or a grab act on its bodies in this step.
    coupled: bool,
    /// Whether the step's first solve is still to come.
    opening: bool,
    /// How many shorter substeps the assembly takes within each of the stage's.
    slices: usize,
}

impl Assembly {
    pub fn begin(&mut self, bodies: &Bodies, links: &[Link], loads: &[Load], state: &mut Substeps) {
        self.opening = true;
        self.coupled = self.members.iter().any(|member| member.end.is_supported(bodies));
        for member in &mut self.members {
            member.start = member.end.frame(bodies, 0.0);
            member.frame = member.start;
            (member.velocity, member.kick) = (Motion::read(state.velocity[member.end.index]), Motion::default());

            (member.drag, member.inverse_inertia, member.given) = (0.0, member.end.inverse_inertia, Motion::default());
        }
        self.measure();
        for bond in &self.bonds {
            let (parts, load) = (links[bond.slot].parts(), &loads[bond.slot]);
            let rounding = 1e-13 * self.members[bond.a].frame.center.taxicab();
            for row in &mut self.rows[bond.rows.clone()] {
                row.law = parts[row.place].map_or(row.law, |part| part.law);
                row.tolerance = match row.coordinate {
                    Coordinate::Angle => POSITION_TOLERANCE,
                    _ => POSITION_TOLERANCE * bond.size + rounding,
                };
                row.resume(load.forces[row.place], state.h);
            }
        }
        self.note_drift(state.h * state.count as f64);
        self.note_forces(state.h);
        self.slices = if self.coupled { 1 } else { self.slices_needed(state.h) };
        for member in self.members.iter_mut().filter(|member| member.end.moves) {
            member.kick = Motion::read(state.kick[member.end.index]).times(1.0 / self.slices as f64);
            if !self.coupled {
                member.velocity.plus(member.kick, -0.5).write(&mut state.velocity[member.end.index]);
            }
        }
    }

    /// An impact sends a body off along the tangent for the rest of its step. Closing that gap with an impulse keeps
    /// the angular momentum, and so the speed of a pendulum. Among several joints it would make energy instead.
    fn note_drift(&mut self, step: f64) {
        let lone = self.bonds.len() == 1 && !self.coupled;
        let near = MAX_DRIFT * (self.bonds[0].size + self.bonds[0].span.gap.length());
        for row in &mut self.rows {
            let (error, stray) = (row.error(row.value), row.rate(&self.members) * step);
            row.drift = if lone && error.abs() < near { error.max(stray.min(0.0)).min(stray.max(0.0)) } else { 0.0 };
        }
    }

    /// How many slices each substep needs to follow the quickest turning that this step may bring. When a long arm
    /// is pulled straight, all of its body's motion can turn into spin `ω`, with a tension of `m ω² arm`.
    fn slices_needed(&self, h: f64) -> usize {
        let mut quickness = 0.0f64;
        for bond in &self.bonds {
            let parting = self.members[bond.a].velocity.linear - self.members[bond.b].velocity.linear;
            for (member, arm) in [bond.a, bond.b].map(|member| &self.members[member]).into_iter().zip(bond.arms) {
                if member.end.inverse_inertia > 0.0 {
                    let mass = 1.0 / member.end.inverse_mass;
                    let spin_squared = member.velocity.angular * member.velocity.angular
                        + mass * parting.length_squared() / member.turning_inertia;
                    let stiffness = member.turning_stiffness.max(mass * spin_squared * arm * arm);
                    quickness = quickness.max(stiffness / member.turning_inertia);
                }
            }
        }
        ((h * quickness.sqrt() / SLICE_PHASE) as usize + 1)
            .min(MAX_SLICES)
            .min(SLICED_ROWS / self.rows.len().max(1))
            .max(1)
    }

    /// Finds the velocities that carry the bodies through the substep.
    pub fn solve(&mut self, state: &mut Substeps) {
        let (slices, h) = (self.slices as f64, state.h / self.slices as f64);
        for member in &mut self.members {
            // The substep's kick repeated what the assembly gave in the last one, in directions that are now stale.
            member.outside = Motion::read(state.velocity[member.end.index]).plus(member.given, -1.0);
            member.velocity = member.outside.plus(member.kick, -slices);
            member.travel = Motion::default();
        }
        for slice in 0..self.slices {
            if slice > 0 {
                self.members.iter_mut().for_each(|member| member.frame = member.frame.moved(member.velocity.times(h)));
                self.rows.iter_mut().for_each(Row::close_substep);
                self.measure();
            }
            self.members.iter_mut().for_each(|member| member.free = member.velocity.plus(member.kick, 1.0));
            let opens = std::mem::take(&mut self.opening) && !self.coupled;
            self.find_impulses(Pass::Advance, h, if opens { 0.5 } else { 1.0 });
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
            member.frame = member.start.moved(Motion::read(state.shift[member.end.index]));
        }
        self.rows.iter_mut().for_each(|row| row.drift = 0.0);
        self.measure();
        self.close_gaps(state);
        if self.coupled {
            for member in &mut self.members {
                member.free = Motion::read(state.velocity[member.end.index]);
                member.outside = member.free.plus(member.given, -1.0);
            }
            self.find_impulses(Pass::Relax, state.h, 1.0);
            self.hand_back(state);
            self.note_forces(state.h);
        }
        self.rows.iter_mut().for_each(Row::close_substep);
    }

    /// Stores each part's mean force over the step.
    pub fn finish(&mut self, loads: &mut [Load], state: &mut Substeps) {
        if !self.coupled {
            for member in &mut self.members {
                member.free = Motion::read(state.velocity[member.end.index]).plus(member.kick, 0.5);
            }
            self.find_impulses(Pass::Finish, state.h / self.slices as f64, 0.5);
            self.hand_back(state);
            self.rows.iter_mut().for_each(Row::close_substep);
        }
        let step = state.h * state.count as f64;
        for bond in &self.bonds {
            let load = &mut loads[bond.slot];
            *load = Load::default();
            for row in &self.rows[bond.rows.clone()] {
                load.forces[row.place] = row.total / step;
            }
        }
    }

    fn hand_back(&mut self, state: &mut Substeps) {
        for member in self.members.iter_mut().filter(|member| member.end.moves) {
            member.velocity.write(&mut state.velocity[member.end.index]);
            member.given = member.velocity.plus(member.outside, -1.0);
        }
    }

    /// Brings the rows up to date with the members' frames.
    fn measure(&mut self) {
        for bond in &mut self.bonds {
            bond.span = bond.mount.span(&self.members[bond.a].frame, &self.members[bond.b].frame);
            for row in &mut self.rows[bond.rows.clone()] {
                row.value = bond.span.value(row.coordinate);
                row.jacobian = bond.span.jacobian(row.coordinate);
                row.mobility = row.coupling(row, &self.members);
            }
        }
        self.factored = false;
    }

    fn factor(&mut self) {
        if !std::mem::replace(&mut self.factored, true) {
            let (rows, members) = (&self.rows, &self.members);
            self.matrix.factor(
                self.pivot_floor,
                |row| if rows[row].held { rows[row].mobility + rows[row].compliance } else { 0.0 },
                |row, column| rows[row].coupling(&rows[column], members),
            );
        }
    }
}
