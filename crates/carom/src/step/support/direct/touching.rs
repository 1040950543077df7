//! An assembly's linear system when it has contacts too. Those may only push and may slip, so it goes to [`Newton`].

use super::contact::{Contact, Demand};
use super::grip::Grip;
use super::member::Member;
use super::row::PartRow;
use crate::joint::{Jacobian, Law, Motion};
use crate::step::system::{self, Newton, Role, Row, System};
use crate::tolerance::{
    CRUSH, DIRECT_GAP, DIRECT_TOLERANCE, DRIVEN_MOVE_GIVE, JOINT_GIVE, JOINT_MOVE_GIVE, MOVE_GIVE, MOVE_TOLERANCE,
    STILL_DIRECT,
};

/// The members that move come first in an assembly that has these.
#[derive(Debug, Default)]
pub(super) struct Touching {
    pub contacts: Vec<Contact>,
    pub grips: Vec<Grip>,
    pub newton: Newton,
    /// Whether every solve so far has found its answer.
    pub is_solved: bool,
    system: System,
    /// By member that moves: its velocity before the system's impulses.
    before: Vec<Motion>,
    tolerance: f64,
    /// For how long the system's impulses act, or zero if they are moves.
    time: f64,
}

impl Touching {
    pub fn plan(&mut self, members: &[Member], rows: &[PartRow]) {
        let pairs = rows.iter().map(|row| [row.a, row.b]).chain(self.contacts.iter().map(|contact| contact.members));
        let moving = members.iter().filter(|member| member.end.moves).count();
        self.newton.plan(moving + 1, &mut pairs.map(|pair| pair.map(|member| place(members, member))));
        self.is_solved = true;
    }

    /// Starts a system from the members' velocities. The joints' rows ask for nothing yet, and `guesses` are their
    /// impulses.
    pub fn pose(&mut self, members: &[Member], rows: &[PartRow], demand: Demand, time: f64) {
        let (system, moving) = (&mut self.system, members.iter().take_while(|member| member.end.moves));
        system.clear();
        let is_move = matches!(demand, Demand::Part(_));
        // To close a chain's gaps against the mass of its load would fling its links sideways, so such a move takes all
        // to be as light.
        let lightest = moving.clone().fold(0.0, |most, member| member.end.inverse_mass.max(most));
        system.members.extend(moving.clone().map(|member| {
            let lightened = if is_move && !rows.is_empty() { lightest / member.end.inverse_mass } else { 1.0 };
            system::Member {
                inverse_mass: member.end.inverse_mass * lightened,
                inverse_inertia: member.inverse_inertia * lightened,
                ..system::Member::default()
            }
        }));
        self.before.clear();
        self.before.extend(moving.map(|member| member.velocity));
        let mass: f64 = system.members[1..].iter().map(|member| 1.0 / member.inverse_mass).sum();
        let mut driving = 0.0;
        for row in rows.iter().filter(|row| row.held) {
            // A system's rate is that of its `b` relative to its `a`, the other way round from a joint's.
            let (a, b) = (place(members, row.b), place(members, row.a));
            let Jacobian { linear, grounded, angular_a: angular_b, angular_b: angular_a } = row.jacobian;
            let added = system.add(
                Row { a, b, linear, grounded, angular_a, angular_b, ..Row::default() },
                Role::Joint,
                0.0,
                0.0,
            );
            let give = if is_move { JOINT_MOVE_GIVE } else { JOINT_GIVE };
            added.compliance = row.compliance + give / (added.leverage * mass);
            added.impulse = row.force * time;
        }
        for row in rows.iter().filter(|row| matches!(row.law, Law::Spring { .. } | Law::Motor { .. })) {
            driving += (row.force * time).abs()
                * (row.mobility / (members[row.a].end.inverse_mass + members[row.b].end.inverse_mass)).sqrt();
        }
        let (mut fastest, mut smallest) = (0.0f64, f64::INFINITY);
        for contact in &self.contacts {
            let first = system.constraints.len();
            contact.add_rows(system, contact.members.map(|member| place(members, member)), members, demand, time);
            for row in system.constraints[first..].iter_mut().filter(|row| row.role == Role::Contact) {
                row.row.tag = contact.is_driven.into();
                fastest = fastest.max(row.change);
            }
            smallest = smallest.min(contact.size);
        }
        self.grips.iter().filter(|_| !is_move).for_each(|grip| grip.add_rows(system, members, time));
        let is_anchored = !rows.is_empty()
            || self.contacts.iter().any(|contact| !contact.is_driven && !members[contact.members[1]].end.moves);
        for row in system.constraints.iter_mut().filter(|row| row.role == Role::Contact) {
            let is_driven = row.row.tag == 1;
            if is_move {
                row.compliance = if is_driven && is_anchored { DRIVEN_MOVE_GIVE } else { MOVE_GIVE } / mass;
            } else if is_driven {
                row.strength = CRUSH * (mass * fastest + driving);
            }
        }
        self.tolerance = match demand {
            Demand::Approach(h) | Demand::Rest(h) => DIRECT_TOLERANCE * fastest.max(STILL_DIRECT * smallest / h),
            Demand::Part(_) => MOVE_TOLERANCE * DIRECT_GAP * smallest,
        };
        self.time = time;
        self.newton.load(system);
    }

    /// Has each held row ask for `scale` times its `work` more, and solves again.
    pub fn solve(&mut self, members: &mut [Member], rows: &mut [PartRow], work: &[f64], scale: f64) {
        let asked = rows.iter().zip(work).filter(|(row, _)| row.held);
        self.system.constraints.iter_mut().zip(asked).for_each(|(own, (_, work))| own.change += scale * work);
        self.is_solved = self.is_solved && self.newton.solve(&mut self.system, self.tolerance);
        for ((member, before), solved) in members.iter_mut().zip(&self.before).zip(&self.system.members[1..]) {
            member.velocity = before.plus(Motion { linear: solved.kick, angular: solved.twist }, 1.0);
        }
        if self.time > 0.0 {
            let solved = &mut self.system.constraints.iter().zip(self.newton.applied());
            rows.iter_mut()
                .filter(|row| row.held)
                .zip(&mut *solved)
                .for_each(|(row, (own, _))| row.impulse = own.impulse);
            self.contacts.iter_mut().for_each(|contact| contact.take_forces(solved, self.time));
            self.grips.iter_mut().for_each(|grip| grip.take_forces(&mut solved.map(|(own, _)| own), self.time));
        }
    }
}

/// A member's place in the system.
fn place(members: &[Member], member: usize) -> u32 {
    if members[member].end.moves { member as u32 + 1 } else { 0 }
}
