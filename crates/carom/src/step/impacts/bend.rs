//! What an impact does to a body besides its impulse: the records that it keeps, and the last resorts.

use super::outcome::Bend;
use super::state::{BRACE_LENGTH, ImpactHistory, ImpactState, PINNED};
use crate::Vec2;
use crate::body::{Activity, Flags};
use crate::math::{Path, Rotation};
use crate::step::contacts::{Carried, ContactPair};
use crate::step::handover::rattle_limit;
use crate::step::integrate::feels_forces;
use crate::step::neighbours::Neighbours;
use crate::step::tally::Resisted;
use crate::threads::Executor;
use crate::tolerance::{DEAD_HITS, FREE_RATTLE, LEAST_TIME_LEFT, RATTLE_FLIGHT, STILL, WEDGED_RATTLE};

/// How hard a hit was, and of what kind.
#[derive(Clone, Copy)]
pub(super) struct HitKind {
    pub closing_speed: f64,
    pub restitution: f64,
    pub size: f64,
    /// It is one hop of [`ArcFollowing`](crate::step::contacts::ArcFollowing), which is no rattle.
    pub follows_arc: bool,
    /// Its bounce didn't matter, and it is only being kept from sinking.
    pub dead: bool,
}

impl ImpactState<'_> {
    /// Call before a body's path changes.
    #[inline]
    pub(super) fn begin_bend(&mut self, body: usize, now: f64) {
        if self.bodies.activity[body].hits == 0 {
            self.histories[body] = ImpactHistory { place: self.histories[body].place, ..ImpactHistory::default() };
            if self.bodies.activity[body].load > self.bodies.activity[body].jam {
                self.outcome.squeezed.push(body as u32);
            }
            if self.bodies.properties[body].is(Flags::ASLEEP) {
                self.outcome.touched_asleep.push(body as u32);
                if feels_forces(&self.bodies.properties[body], self.environment) {
                    let (forces, properties, path) = self.bodies.forces_mut(body);
                    forces.launch(self.environment, properties, path);
                }
            }
        }
        self.bodies.activity[body].hits += 1;
        self.histories[body].brace = [0; 2];
        self.bent.push(body as u32);
        if let Some(bends) = &mut self.outcome.bends {
            bends.push(Bend { body: body as u32, time: now, before: self.bodies.path[body] });
        }
    }

    /// Counts a hit toward the body's rattle, jam and dead hits. `brace` points at what stopped it, if that is fixed.
    #[inline]
    pub(super) fn count_hit(&mut self, body: usize, kind: &HitKind, brace: Vec2, now: f64) {
        let (activity, history) = (&mut self.bodies.activity[body], &mut self.histories[body]);
        activity.notes |= Activity::HOPPED * u8::from(kind.follows_arc);
        let flight = kind.closing_speed * (now - std::mem::replace(&mut history.last_hit, now));
        activity.rattle =
            activity.rattle.saturating_add(1) * u16::from((flight < RATTLE_FLIGHT * kind.size) & !kind.follows_arc);
        // No pair's limit is lower than this.
        if activity.rattle > rattle_limit(0.0) {
            let has_room = flight > STILL * kind.size;
            let wedged = activity.rattle > if has_room { FREE_RATTLE } else { WEDGED_RATTLE };
            if wedged || activity.rattle > rattle_limit(kind.restitution) {
                activity.jam += kind.closing_speed.max(0.0) as f32;
                self.outcome.cut_short += usize::from(wedged);
            }
        }
        if kind.dead {
            history.dead_hits = history.dead_hits.saturating_add(1);
            history.brace = [brace.x, brace.y].map(|part| (BRACE_LENGTH * part) as i8);
            self.outcome.cut_short += usize::from(history.dead_hits == DEAD_HITS + 1);
        }
    }

    #[inline]
    pub(super) fn replan(&mut self, body: usize, now: f64) {
        if self.bodies.properties[body].is(Flags::HAS_FORCES) {
            let (forces, properties, path) = self.bodies.forces_mut(body);
            let before = Resisted::of(forces, self.environment);
            forces.bend(self.environment, properties, path, now);
            if let Some(tally) = &mut self.tally {
                let after = Resisted::of(forces, self.environment);
                tally.add_resistance(self.bodies, body, now, before, Some(after));
            }
        }
    }

    /// Bends a path that the solver is pushing into something fixed, and leaves the true velocity as it is.
    pub(super) fn hold_back(&mut self, body: usize, kick: Vec2, now: f64) {
        self.begin_bend(body, now);
        self.histories[body].dead_hits = self.histories[body].dead_hits.saturating_add(1);
        self.bodies.path[body].kick(now, kick, 0.0);
        self.correct(body, -kick, 0.0, now);
    }

    /// Changes a supported body's true velocity. Its path takes only what `f32` rounds off, which would add up over many hits.
    pub(super) fn correct(&mut self, body: usize, kick: Vec2, twist: f64, now: f64) {
        if let Some([x, y, spin, _]) = self.corrections.get_mut(body) {
            let exact = Vec2::from_f32([*x, *y]) + kick;
            (*x, *y, *spin) = (exact.x as f32, exact.y as f32, *spin + twist as f32);
            self.bodies.path[body].kick(now, exact - Vec2::from_f32([*x, *y]), 0.0);
        }
    }

    /// The last resort that keeps a body out of what can't be pushed: it moves as a part of that.
    pub(super) fn pin(&mut self, pair: ContactPair, now: f64) {
        let (body, carrier) = (pair.a as usize, self.bodies.path[pair.b as usize]);
        self.begin_bend(body, now);
        self.histories[body].dead_hits = PINNED;
        let last_velocity = |state: &Self| state.predictor().motion(body, state.environment.dt).0;
        let before = last_velocity(self);
        let path = &mut self.bodies.path[body];
        let arm = path.position_at(now) - carrier.position_at(now);
        *path = Path { position: path.position_at(now), angle: path.angle_at(now), ..Default::default() };
        path.kick(now, carrier.velocity + arm.perp() * carrier.spin, carrier.spin);
        // The parabola ends where the turn does.
        let span = (self.environment.dt - now).max(LEAST_TIME_LEFT * self.environment.dt);
        let end = Rotation::new(carrier.spin * span).apply(arm);
        let bend = (end - arm - arm.perp() * (carrier.spin * span)) * (2.0 / (span * span));
        path.push(now, bend);
        self.corrections.get_mut(body).into_iter().for_each(|correction| *correction = [0.0; 4]);
        self.correct(body, (end - arm).perp() * carrier.spin - bend * span, 0.0, now);
        self.outcome.cut_short += 1;
        let impulse = (before - last_velocity(self)) / self.bodies.properties[body].inverse_mass;
        self.outcome.note_blow(pair, self.bodies.path[body].position_at(now), Carried { push: impulse, impulse });
    }

    /// Makes the discs of bodies hold their paths, which changed at `now`.
    #[inline]
    pub(super) fn grow_discs(&self, neighbours: &mut Neighbours, bent: &[u32], now: f64, executor: &Executor) {
        for &body in bent {
            neighbours.grow_disc(executor, self.bodies, body as usize, now, self.environment.dt);
        }
    }
}
