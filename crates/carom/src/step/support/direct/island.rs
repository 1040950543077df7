//! A whole island as one assembly, with its contacts, taken through a step on its own.

use super::assembly::Assembly;
use super::contact::{Contact, Demand};
use super::grip::Grip;
use super::member::Member;
use super::row::{PartRow, Phase};
use crate::body::{Activity, Bodies, Flags};
use crate::environment::Environment;
use crate::joint::{End, Joints, Law, Load, Motion};
use crate::math::Sorter;
use crate::simd::Quad;
use crate::step::contacts::{Carried, Contacts, Hit, Home, Impulses};
use crate::step::solver_bodies::{SolverBodies, quad};
use crate::tolerance::{DIRECT_GAP, MOST_DIRECT_GAIN, MOST_DIRECT_SUBSTEPS, MOST_MASS_RATIO, SLACK, USUAL_SUBSTEPS};

/// What an island is made of, each in the order of rank.
#[derive(Default)]
pub(crate) struct Island {
    pub bodies: Vec<usize>,
    pub contacts: Vec<Home>,
    /// Slots.
    pub joints: Vec<usize>,
    sorter: Sorter,
}

impl Island {
    /// Puts the bodies in order, and finds the rest from them.
    pub fn gather(&mut self, bodies: &Bodies, contacts: &Contacts, joints: &Joints) {
        self.sorter.sort(&mut self.bodies, |&index| bodies.rank[index]);
        self.contacts.clear();
        self.joints.clear();
        for &index in &self.bodies {
            let homes = contacts.around(bodies, index).map(|contact| contacts.home(contact));
            let rows = homes.filter(|&home| !home.is_dormant() && contacts.pair(bodies, home).a as usize == index);
            self.contacts.extend(rows);
            self.joints.extend(joints.at(bodies, index));
        }
        self.sorter.sort(&mut self.contacts, |&home| contacts.pair(bodies, home).key(bodies));
        self.sorter.sort(&mut self.joints, |&slot| joints.rank(joints.id(slot)));
        self.joints.dedup();
    }
}

/// What the islands of a step came to.
#[derive(Default)]
pub(crate) struct Solution {
    /// Each body's index, and its two quads.
    bodies: Vec<(usize, Quad, Quad)>,
    contacts: Vec<(Home, Impulses, Carried)>,
    joints: Vec<(usize, Load)>,
    /// The landings that would have been impacts in any other island.
    pub hits: Vec<Hit>,
}

impl Solution {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.hits.clear();
    }

    /// The indices of its bodies.
    pub fn bodies(&self) -> impl Iterator<Item = usize> {
        self.bodies.iter().map(|&(index, ..)| index)
    }

    /// Puts it in place of what the sweeps found.
    pub fn replace(&mut self, contacts: &mut Contacts, joints: &mut Joints, state: &mut SolverBodies) {
        for &(index, velocity, shift) in &self.bodies {
            (state.velocity[index], state.shift[index]) = (velocity, shift);
        }
        for (home, impulses, carried) in self.contacts.drain(..) {
            contacts.set_impulses(home, &impulses);
            contacts.set_carried(home, carried);
        }
        self.joints.drain(..).for_each(|(slot, load)| joints.loads[slot] = load);
    }
}

impl Assembly {
    /// Becomes the island, and returns the work of one iteration in each of its substeps.
    pub fn take_island(
        &mut self,
        island: &Island,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        dt: f64,
    ) -> usize {
        self.clear(false);
        for &index in &island.bodies {
            self.add_body(bodies, index);
        }
        let member = |assembly: &mut Assembly, index: usize| {
            let place = island.bodies.binary_search_by_key(&bodies.rank[index], |&other| bodies.rank[other]);
            place.unwrap_or_else(|_| assembly.add_body(bodies, index))
        };
        for &slot in &island.joints {
            let members = joints.records[slot].ends(bodies).map(|end| member(self, end.index));
            self.add_joint(slot, &joints.records[slot], members, self.row_count());
        }
        for &home in &island.contacts {
            let (a, b) = contacts.pair(bodies, home).bodies();
            let members = [member(self, a), member(self, b)];
            self.touching.contacts.push(Contact::new(bodies, contacts, home, members, dt));
        }
        self.weigh(&joints.records);
        self.touching.plan(&self.members, &self.rows);
        self.substeps(bodies, dt) * self.touching.newton.work(self.rows.len() + 3 * island.contacts.len())
    }

    /// It goes by index, since a wall has no handle.
    fn add_body(&mut self, bodies: &Bodies, index: usize) -> usize {
        let member = self.add_member(None);
        self.members[member].end = End::at(bodies, index);
        member
    }

    /// Contacts alone need no substeps, unless they are on a wall that turns. A body leaves its circle by `R (ω h)² /
    /// 2` in each, and a move must put it back.
    fn substeps(&self, bodies: &Bodies, dt: f64) -> usize {
        let sags = self.touching.contacts.iter().filter(|contact| contact.is_driven).map(|contact| {
            let (body, wall) = (&bodies.path[contact.pair.a as usize], &bodies.path[contact.pair.b as usize]);
            0.5 * (body.position - wall.position).length() * (wall.spin * dt) * (wall.spin * dt) / contact.size
        });
        let turning = (sags.fold(0.0, f64::max) / SLACK).sqrt().ceil() as usize;
        turning.clamp(if self.joints.is_empty() { 1 } else { USUAL_SUBSTEPS }, MOST_DIRECT_SUBSTEPS)
    }

    /// Takes the step, and returns whether that could be done within the allowance of work.
    pub fn step_island(
        &mut self,
        bodies: &Bodies,
        joints: &Joints,
        environment: &Environment,
        allowance: usize,
    ) -> bool {
        let (count, dt) = (self.substeps(bodies, environment.dt), environment.dt);
        let h = dt / count as f64;
        self.touching.newton.allow(allowance);
        self.coupled = false;
        self.start(bodies, &joints.records, &joints.loads, h);
        for (number, member) in self.members.iter_mut().enumerate().filter(|(_, member)| member.end.moves) {
            let index = member.end.index;
            let due = if bodies.properties[index].is(Flags::HAS_FORCES) { bodies.forces(index).spin_due } else { 0.0 };
            member.kick = Motion { linear: bodies.path[index].acceleration * h, angular: 2.0 * due / count as f64 };
            member.velocity.angular -= due;
            self.touching.grips.extend(environment.table.map(|table| Grip::new(&table, bodies, number, member, h, dt)));
        }
        self.collide(bodies, h);
        for substep in 0..count {
            self.touching
                .contacts
                .iter_mut()
                .for_each(|contact| contact.note_approach(&self.members, substep as f64 * h, h));
            self.kick_and_solve(Phase::Advance, h, if substep == 0 { 0.5 } else { 1.0 });
            if !self.touching.is_solved {
                return false;
            }
            for member in &mut self.members {
                (member.free, member.travel) =
                    (member.velocity, member.travel.plus(member.velocity.plus(member.flight, -1.0), h));
                member.frame = member.frame.moved(member.velocity.times(h));
            }
            self.measure();
            self.collide(bodies, h);
            if self.part(Demand::Part(h / dt)) {
                for member in &mut self.members {
                    member.is_moved |= member.velocity.linear.taxicab() > DIRECT_GAP * DIRECT_GAP * member.end.radius;
                    (member.travel, member.velocity) = (member.travel.plus(member.velocity, 1.0), member.free);
                }
                self.collide(bodies, h);
            }
        }
        self.kick_and_solve(Phase::Finish, h, 0.5);
        self.touching.is_solved && !self.has_made_energy(count)
    }

    /// Rigid contacts and joints do no work. An answer in which they have is only that of rows that contradict each
    /// other, as where a joint holds two bodies in one place. It can't tell where anything else could have done the
    /// work.
    fn has_made_energy(&self, substeps: usize) -> bool {
        let is_driven = self.members.iter().any(|member| !member.end.moves && member.flight != Motion::default())
            || self.rows.iter().any(|row| matches!(row.law, Law::Spring { .. } | Law::Motor { .. }))
            || self.touching.contacts.iter().any(|contact| contact.belt_speed != 0.0)
            || !self.touching.grips.is_empty();
        // The root of twice the kinetic energy, which is a length, and so obeys the triangle inequality.
        let size = |of: fn(&Member) -> Motion| {
            let squares = self.members.iter().filter(|member| member.end.moves).map(|member| {
                let (Motion { linear, angular }, end) = (of(member), &member.end);
                let turning = if end.inverse_inertia > 0.0 { angular * angular / end.inverse_inertia } else { 0.0 };
                linear.length_squared() / end.inverse_mass + turning
            });
            squares.sum::<f64>().sqrt()
        };
        let most = size(|member| member.flight) + size(|member| member.kick) * substeps as f64;
        !is_driven && size(|member| member.velocity) > MOST_DIRECT_GAIN * most
    }

    /// Whether the step was cut short, or had to take some bodies for heavier than they are.
    pub fn is_rough(&self) -> bool {
        let inverses = || self.members.iter().filter(|member| member.end.moves).map(|member| member.end.inverse_mass);
        self.is_cut_short || inverses().fold(0.0, f64::max) > MOST_MASS_RATIO * inverses().fold(f64::INFINITY, f64::min)
    }

    fn collide(&mut self, bodies: &Bodies, h: f64) {
        self.touching.contacts.iter_mut().for_each(|contact| contact.collide(bodies, &self.members, h));
    }

    fn kick_and_solve(&mut self, phase: Phase, h: f64, share: f64) {
        self.members.iter_mut().for_each(|member| member.free = member.velocity.plus(member.kick, share));
        self.find_impulses(phase, h, share);
        self.rows.iter_mut().for_each(PartRow::close_substep);
        self.touching.contacts.iter_mut().for_each(|contact| contact.count(share, h));
    }

    pub fn report(&self, bodies: &Bodies, dt: f64, solution: &mut Solution) {
        let first = solution.bodies.len();
        solution.bodies.extend(self.members.iter().take_while(|member| member.end.moves).map(|member| {
            let (change, travel) = (member.velocity.plus(member.flight, -1.0), member.travel);
            let token = if member.is_moved { Activity::TOKEN_LOAD } else { 0.0 };
            (member.end.index, quad(change.linear, change.angular, token), quad(travel.linear, travel.angular, 0.0))
        }));
        for contact in &self.touching.contacts {
            solution.hits.extend(contact.landing(bodies, dt));
            solution.contacts.push((contact.home, contact.impulses(bodies, dt), contact.carried));
            for member in contact.members.into_iter().filter(|&member| self.members[member].end.moves) {
                solution.bodies[first + member].1[3] += (contact.load * self.members[member].end.inverse_mass) as f32;
            }
        }
        solution.joints.extend(self.joints.iter().map(|joint| (joint.slot, self.load(joint, dt))));
    }
}
