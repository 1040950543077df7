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
//! acceleration at each end of the step, which makes it accurate to second order. One that is `coupled` to contacts
//! takes whole ones, as they do, and answers them twice a substep.

mod position;
mod row;
mod velocity;

use super::Substeps;
use super::link::{End, Link, Load};
use super::part::{Coordinate, Frame, Law, Motion, Mount, Span};
use super::skyline::Skyline;
use crate::BodyId;
use crate::Vec2;
use crate::body::Bodies;
use row::Row;
use velocity::Pass;

/// An error of position below this share of a joint's size is left alone.
const POSITION_TOLERANCE: f64 = 1e-6;

/// The least pivot, as a share of its diagonal, where joints form no loop. Only rounding reaches it.
const TREE_PIVOT_FLOOR: f64 = 1e-13;

/// The same where joints form a loop, in which some may repeat or contradict others. It is far above the square of
/// [`POSITION_TOLERANCE`], or a repeated row that is slightly off would count as a new one, and jam the mechanism.
const LOOP_PIVOT_FLOOR: f64 = 1e-5;

/// A heavy body among light ones makes true pivots small, so past this ratio of masses that floor sinks with it.
const EVEN_MASSES: f64 = 30.0;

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
    /// One substep's change of velocity from outside the assembly.
    kick: Motion,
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
    substep: usize,
}

impl Assembly {
    pub fn clear(&mut self, has_loop: bool) {
        self.members.clear();
        self.bonds.clear();
        self.rows.clear();
        self.matrix.clear();
        self.work.clear();
        self.has_loop = has_loop;
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Returns the member's number.
    pub fn add_member(&mut self, id: Option<BodyId>) -> usize {
        let (frame, still) = (Frame::new(Vec2::ZERO, 0.0), Motion::default());
        self.members.push(Member {
            id,
            end: End::default(),
            turning_inertia: 0.0,
            drag: 0.0,
            inverse_inertia: 0.0,
            turning_stiffness: 0.0,
            springs: 0.0,
            start: frame,
            frame,
            trial: frame,
            kick: still,
            free: still,
            velocity: still,
            given: still,
        });
        self.members.len() - 1
    }

    /// Adds a joint between two members. No row before `first_row` may share a dynamic body with it.
    pub fn add_joint(&mut self, slot: usize, link: &Link, [a, b]: [usize; 2], first_row: usize) {
        let start = self.rows.len();
        for (place, part) in link.parts().into_iter().enumerate() {
            let Some(part) = part else { continue };
            self.matrix.push(first_row);
            self.work.push(0.0);
            self.rows.push(Row::new([a, b], place, part));
            if matches!(part.law, Law::Spring { .. }) {
                self.members[a].springs += 1.0;
                self.members[b].springs += 1.0;
            }
        }
        let (mount, span, rows) = (link.mount, Span::default(), start..self.rows.len());
        self.bonds.push(Bond { slot, a, b, mount, span, size: 0.0, arms: [0.0; 2], tension: 0.0, rows });
    }

    /// Looks the bodies up again. Returns whether they are awake.
    pub fn refresh(&mut self, bodies: &Bodies, links: &[Link]) -> bool {
        for member in &mut self.members {
            member.end = End::new(bodies, member.id);
        }
        let inverse_masses =
            self.members.iter().filter(|member| member.end.moves).map(|member| member.end.inverse_mass);
        let (least, most) =
            inverse_masses.fold((f64::INFINITY, 0.0), |(least, most), next| (next.min(least), next.max(most)));
        if most == 0.0 {
            return false;
        }
        let loop_floor = if self.has_loop { LOOP_PIVOT_FLOOR * (EVEN_MASSES * least / most).min(1.0) } else { 0.0 };
        self.pivot_floor = loop_floor.max(TREE_PIVOT_FLOOR);
        for bond in &mut self.bonds {
            let (a, b) = (&self.members[bond.a].end, &self.members[bond.b].end);
            bond.mount = links[bond.slot].centered(a, b);
            bond.arms = [bond.mount.anchor_a.length(), bond.mount.anchor_b.length()];
            bond.size = a.size(bond.arms[0]).max(b.size(bond.arms[1]));
        }
        self.weigh_turning(links);
        true
    }

    /// Estimates each body's inertia about the point that it turns about most easily, with a share of each pinned
    /// neighbour's mass at the pin. A small bob on a long arm turns far more slowly than its own inertia suggests.
    fn weigh_turning(&mut self, links: &[Link]) {
        /// A neighbour has other joints that move it too, so only part of its mass is counted.
        const SHARE: f64 = 0.25;
        /// The most that a neighbour weighs, in the body's own masses.
        const FIXED: f64 = 100.0;
        // In units of the body's mass, `given` gathers the pinned mass and its first moment.
        for member in &mut self.members {
            (member.turning_inertia, member.given) = (0.0, Motion { linear: Vec2::ZERO, angular: 1.0 });
        }
        for bond in self.bonds.iter().filter(|bond| links[bond.slot].is_pinned()) {
            let ends = [(bond.a, bond.mount.anchor_a), (bond.b, bond.mount.anchor_b)];
            for [(own, arm), (other, other_arm)] in [ends, [ends[1], ends[0]]] {
                let other = self.members[other].end;
                let mobility = other.inverse_mass + other.inverse_inertia * other_arm.length_squared();
                let member = &mut self.members[own];
                let mass = (SHARE * member.end.inverse_mass / mobility).min(FIXED);
                member.turning_inertia += mass * arm.length_squared();
                member.given = member.given.plus(Motion { linear: arm, angular: 1.0 }, mass);
            }
        }
        for Member { turning_inertia, given, end, .. } in &mut self.members {
            let pinned = *turning_inertia - given.linear.length_squared() / given.angular;
            *turning_inertia = 1.0 / end.inverse_inertia + (pinned / end.inverse_mass).max(0.0);
        }
    }

    pub fn begin(&mut self, bodies: &Bodies, links: &[Link], loads: &[Load], state: &mut Substeps) {
        self.substep = 0;
        self.coupled = self.members.iter().any(|member| member.end.is_supported(bodies));
        for member in &mut self.members {
            member.start = member.end.frame(bodies, 0.0);
            member.frame = member.start;
            member.velocity = Motion::read(state.velocity[member.end.index]);
            member.kick = Motion::read(state.kick[member.end.index]);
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
                let stray = row.rate(&self.members) * state.h * state.count as f64;
                row.drift = row.error(row.value).max(stray.min(0.0)).min(stray.max(0.0));
            }
        }
        self.note_forces(state.h);
        for member in self.members.iter().filter(|member| member.end.moves && !self.coupled) {
            member.velocity.plus(member.kick, -0.5).write(&mut state.velocity[member.end.index]);
        }
    }

    /// Finds the velocities that carry the bodies through the substep.
    pub fn solve(&mut self, state: &mut Substeps) {
        let share = if self.coupled || self.substep > 0 { 1.0 } else { 0.5 };
        for member in &mut self.members {
            // The substep's kick repeated what the assembly gave in the last one, in directions that are now stale.
            member.free = Motion::read(state.velocity[member.end.index]);
            if member.end.moves {
                member.free = member.free.plus(member.given, -1.0);
            }
            member.given = Motion::default();
        }
        self.find_impulses(Pass::Advance, state.h, share);
        self.hand_back(state);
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
            }
            self.find_impulses(Pass::Relax, state.h, 1.0);
            self.hand_back(state);
            self.note_forces(state.h);
        }
        self.rows.iter_mut().for_each(|row| row.total += row.impulse);
        self.substep += 1;
    }

    /// Stores each part's mean force over the step.
    pub fn finish(&mut self, loads: &mut [Load], state: &mut Substeps) {
        if !self.coupled {
            for member in &mut self.members {
                let share = if member.end.moves { 0.5 } else { 0.0 };
                member.free = Motion::read(state.velocity[member.end.index]).plus(member.kick, share);
            }
            self.find_impulses(Pass::Finish, state.h, 0.5);
            self.hand_back(state);
            self.rows.iter_mut().for_each(|row| row.total += row.impulse);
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
            member.given = member.given.plus(member.velocity.plus(member.free, -1.0), 1.0);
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
