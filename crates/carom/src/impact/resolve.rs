//! Applies the impacts of one instant that share bodies, and bends the paths.

use super::bend::Blow;
use super::predict::Forecast;
use super::system::{Member, Role, System};
use super::{Hit, Stage};
use crate::Vec2;
use crate::body::{Flags, Material};
use crate::collide::ContactPoint;
use crate::handover::bounce_is_over;
use crate::link::Link;
use crate::math::Row;
use crate::ride::Ride;
use crate::tolerance::{SLACK, STRAIN};

/// Sweeps for impacts that bounce, and for dead ones, whose remainder the next step's solver takes.
const SWEEPS: (usize, usize) = (100, 6);
/// Sweeps times rows that one instant may cost before each row gets fewer.
const EFFORT: usize = 20_000;
/// A body is braced against a push within about 45° of the direction in which something fixed stopped it.
const BRACED: f64 = 0.7;

/// A contact point that takes part.
struct Strike {
    link: Link,
    point: ContactPoint,
    /// Its row in the system.
    demand: usize,
    friction: f64,
    blow: Blow,
    /// The closing acceleration that a contact force must cancel from now on, because no bounce follows.
    pressing: f64,
}

#[derive(Default)]
pub(super) struct Resolver {
    system: System,
    strikes: Vec<Strike>,
    joint_rows: Vec<Row>,
    /// Links whose paths close on something static although their true velocities don't.
    crushed: Vec<(Link, Vec2, f64)>,
}

impl Resolver {
    /// Resolves the links together at `now`.
    pub fn resolve(&mut self, stage: &mut Stage, links: impl Iterator<Item = Link>, now: f64) {
        self.system.clear();
        self.strikes.clear();
        self.crushed.clear();
        links.for_each(|link| self.gather(stage, link, now));
        let contacts = self.system.demands.len();
        while !self.strikes.is_empty() {
            self.hold_joints(stage, now);
            let lone_ball = self.strikes.len() == 1 && self.joint_rows.is_empty() && self.strikes[0].blow.round;
            let sweeps = if self.strikes.iter().all(|strike| strike.blow.dead) { SWEEPS.1 } else { SWEEPS.0 };
            self.system.solve(if lone_ball { 1 } else { sweeps.min(EFFORT / self.system.demands.len()).max(SWEEPS.1) });
            let carried = &self.system.demands[contacts..];
            if carried.is_empty() || !stage.joints.gives_way(&|tag| carried[tag].impulse) {
                self.apply(stage, now);
                break;
            }
            self.system.restart(contacts);
        }
        for &(link, normal, speed) in &self.crushed {
            stage.hold_back(link.a as usize, normal * -speed, now);
        }
    }

    /// The body's place in the system, which is 0 if it can't be moved.
    #[inline]
    fn member(&mut self, stage: &mut Stage, body: u32) -> u32 {
        let solid = &stage.bodies.solid[body as usize];
        if !solid.is(Flags::DYNAMIC) {
            return 0;
        }
        let (members, place) = (&mut self.system.members, &mut stage.traces[body as usize].place);
        if members.get(*place as usize).is_none_or(|member| member.body != body) {
            *place = members.len() as u32;
            members.push(Member {
                body,
                inverse_mass: solid.inverse_mass,
                inverse_inertia: solid.inverse_inertia,
                ..Member::default()
            });
        }
        *place
    }

    fn gather(&mut self, stage: &mut Stage, link: Link, now: f64) {
        let (a, b) = link.bodies();
        let (dt, size) = (stage.room.dt, link.size(stage.bodies));
        let material = Material::between(&stage.bodies.solid[a], &stage.bodies.solid[b]);
        let forecast = stage.forecast();
        let (grain, margin) = (forecast.grain(&link, size), forecast.margin(&link, size));
        let points = link.points(stage.bodies, now, margin + SLACK * size);
        let closings = points.map(|point| forecast.closing(&link, point, now));
        let each = || points.iter().zip(closings.into_iter().flatten());
        let fastest =
            each().filter(|(point, _)| point.gap <= margin).fold(0.0, |most, (_, closing)| closing.speed.max(most));
        let rides = points.iter().any(|point| Ride::at(stage.bodies, &link, point, now, dt).is_some());
        let dead = !rides && !forecast.matters(&link, material.restitution, fastest, grain);
        let is_static = stage.bodies.solid[b].is_static();
        if is_static && (forecast.strain(link.a) > 2 * STRAIN || stage.exhausted) {
            return stage.freeze(a, now);
        }

        for (point, closing) in each() {
            let pressing = (stage.bodies.path[a].acceleration - stage.bodies.path[b].acceleration).dot(point.normal);
            let approaches =
                point.gap <= margin && (closing.speed > grain.speed || closing.speed >= -grain.speed && pressing > 0.0);
            // A dead hit also holds the other corner, which would otherwise come down next, and so on without end.
            if !(approaches || dead && fastest > grain.speed) {
                if is_static
                    && fastest <= grain.speed
                    && point.gap <= margin
                    && closing.path_speed > grain.speed
                    && self.crushed.is_empty()
                {
                    self.crushed.push((link, point.normal, closing.path_speed));
                }
                continue;
            }
            let over = bounce_is_over(material.restitution, closing.speed, pressing, dt);
            let bounce = if rides {
                1.0
            } else if dead || over {
                0.0
            } else {
                material.restitution
            };
            let room_to_close = if point.gap > margin { point.gap / (dt - now).max(1e-3 * dt) } else { 0.0 };

            let (arm_a, arm_b) = link.arms(stage.bodies, point, now);
            let forecast = stage.forecast();
            let slip = forecast.velocities(b, arm_b, now).0 - forecast.velocities(a, arm_a, now).0;
            let braced_b = dead && is_braced(&forecast, b, arm_b, point.normal, closing.speed, now);
            let braced_a = dead
                && !braced_b
                && stage.bodies.solid[b].is(Flags::DYNAMIC)
                && is_braced(&forecast, a, arm_a, -point.normal, closing.speed, now);
            let member_a = if braced_a { 0 } else { self.member(stage, link.a) };
            let member_b = if braced_b { 0 } else { self.member(stage, link.b) };
            let row = |linear: Vec2| Row {
                a: member_a,
                b: member_b,
                linear,
                angular_a: arm_a.cross(linear),
                angular_b: arm_b.cross(linear),
                one_sided: true,
                tag: 0,
            };

            let pressing = if bounce == 0.0 && approaches { pressing } else { 0.0 };
            let demand = self.system.demands.len();
            let blow = Blow {
                closing_speed: closing.speed,
                restitution: material.restitution,
                size,
                round: link.is_round(stage.bodies),
                rides,
                dead,
            };
            self.strikes.push(Strike { link, point: *point, demand, friction: material.friction, blow, pressing });
            self.system.demand(
                row(point.normal),
                Role::Contact,
                -closing.speed,
                (1.0 + bounce) * closing.speed - room_to_close,
            );
            if material.friction > 0.0 && !braced_a && !braced_b {
                let slip = slip.dot(point.normal.perp()) + link.belt_speed(stage.bodies);
                self.system.demand(row(point.normal.perp()), Role::Friction(material.friction), slip, -slip);
            }
        }
    }

    /// Adds the joints around the members, so that a hit on a door meets the mass that its hinge gives it.
    fn hold_joints(&mut self, stage: &mut Stage, now: f64) {
        let mut rows = std::mem::take(&mut self.joint_rows);
        rows.clear();
        for member in
            self.system.members.iter().filter(|member| stage.bodies.solid[member.body as usize].is(Flags::JOINTED))
        {
            stage.joints.impact_rows(stage.bodies, member.body, now, &mut rows);
        }
        for row in &rows {
            let (a, b) = (self.member(stage, row.a), self.member(stage, row.b));
            // Midway through a step a joint's rate is not quite zero, and an impulse along it does work.
            let (first, second) =
                (stage.forecast().motion(row.a as usize, now), stage.forecast().motion(row.b as usize, now));
            let rate = row.linear.dot(second.0 - first.0) + row.angular_b * second.1 - row.angular_a * first.1;
            self.system.demand(Row { a, b, ..*row }, Role::Joint, rate, 0.0);
        }
        self.joint_rows = rows;
    }

    fn apply(&mut self, stage: &mut Stage, now: f64) {
        for member in &self.system.members[1..] {
            stage.begin_bend(member.body as usize, now);
            stage.bodies.path[member.body as usize].kick(now, member.kick, member.twist);
        }
        for demand in self.system.demands.iter().filter(|demand| demand.role == Role::Joint) {
            stage.joints.absorb(demand.row.tag, demand.impulse);
        }
        for strike in &self.strikes {
            let demand = &self.system.demands[strike.demand];
            if demand.impulse > 0.0 {
                stage.record(Hit {
                    time: now,
                    link: strike.link,
                    point: strike.point.position,
                    normal: strike.point.normal,
                    impulse: demand.impulse,
                });
                strike.turn_drive(stage, demand.impulse, now);
            }
            let (normal, Row { a, b, .. }) = (strike.point.normal, demand.row);
            for (member, other, toward, other_body) in [(a, b, normal, strike.link.b), (b, a, -normal, strike.link.a)] {
                if member != 0 {
                    let backed = other == 0 && !stage.bodies.solid[other_body as usize].is(Flags::KINEMATIC);
                    stage.wear(
                        self.system.members[member as usize].body as usize,
                        &strike.blow,
                        if backed { toward } else { Vec2::ZERO },
                        now,
                    );
                }
            }
        }
        for member in &self.system.members[1..] {
            stage.replan(member.body as usize, now);
        }
        for strike in self.strikes.iter().filter(|strike| strike.pressing > 0.0) {
            let Row { a, b, .. } = self.system.demands[strike.demand].row;
            strike.settle(stage, &self.system.members[a as usize], &self.system.members[b as usize], now);
        }
    }
}

/// Whether something fixed has stopped the body in about this direction. It then passes a dead hit straight on, where
/// trading it back and forth would take a light body under a heavy one thousands of impacts. Its point of contact must
/// not be advancing, or it would drive the other like a motor.
#[inline]
fn is_braced(forecast: &Forecast, body: usize, arm: Vec2, direction: Vec2, closing_speed: f64, now: f64) -> bool {
    forecast.bodies.activity[body].hits > 0
        && Vec2::new(forecast.traces[body].brace[0].into(), forecast.traces[body].brace[1].into()).dot(direction)
            > 127.0 * BRACED
        && forecast.velocities(body, arm, now).0.dot(direction) > -0.01 * closing_speed
}

impl Strike {
    /// What a hit on something immovable does to the body's drive.
    #[inline]
    fn turn_drive(&self, stage: &mut Stage, impulse: f64, now: f64) {
        let ((a, b), normal) = (self.link.bodies(), self.point.normal);
        let other = stage.bodies.solid[b].flags;
        if other.any(Flags::DYNAMIC) || !stage.bodies.solid[a].is(Flags::DRIVEN) {
            return;
        }
        let (drive, solid, _) = stage.bodies.drive_mut(a);
        if other.any(Flags::WALL) && stage.room.bounds.is_some_and(|bounds| bounds.reflect_acceleration) {
            drive.acceleration -= normal * (2.0 * drive.acceleration.dot(normal));
        }
        if stage.room.table.is_some() {
            drive.rub(normal, 2.5 * self.friction * impulse * solid.inverse_mass, now);
        }
    }

    /// Holds a pair whose bounce is over apart for the rest of the step, with a steady force.
    fn settle(&self, stage: &mut Stage, first: &Member, second: &Member, now: f64) {
        let ((a, b), normal) = (self.link.bodies(), self.point.normal);
        let pressing = (stage.bodies.path[a].acceleration - stage.bodies.path[b].acceleration).dot(normal);
        if pressing > 0.0 {
            let force = normal * (pressing / (first.inverse_mass + second.inverse_mass));
            stage.bodies.path[a].push(now, -force * first.inverse_mass);
            stage.bodies.path[b].push(now, force * second.inverse_mass);
        }
    }
}
