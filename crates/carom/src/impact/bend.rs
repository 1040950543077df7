//! What an impact does to a body besides its impulse: the records that it keeps, and the last resorts.

use super::{Bend, Stage, Trace};
use crate::Vec2;
use crate::body::Flags;
use crate::flight::is_driven;
use crate::handover::rattle_limit;
use crate::math::Path;
use crate::tolerance::{ELASTIC_RATTLE, RATTLE_FLIGHT, STILL, STRAIN};

/// How hard a hit was, and of what kind.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub closing_speed: f64,
    pub restitution: f64,
    pub size: f64,
    pub round: bool,
    /// It is one hop of a [`Ride`](crate::ride::Ride), which is no rattle.
    pub rides: bool,
    /// Its bounce didn't matter, and it is only being kept from sinking.
    pub dead: bool,
}

impl Stage<'_> {
    /// Call before a body's path changes.
    #[inline]
    pub(super) fn begin_bend(&mut self, body: usize, now: f64) {
        if self.bodies.activity[body].hits == 0 {
            self.traces[body] = Trace { place: self.traces[body].place, ..Trace::default() };
            if self.bodies.solid[body].is(Flags::ASLEEP) {
                self.outcome.stirred.push(body as u32);
                if is_driven(&self.bodies.solid[body], self.room) {
                    let (drive, solid, path) = self.bodies.drive_mut(body);
                    drive.launch(self.room, solid, path);
                }
            }
        }
        self.bodies.activity[body].hits += 1;
        self.traces[body].brace = [0; 2];
        self.bent.push(body as u32);
        if let Some(bends) = &mut self.outcome.bends {
            bends.push(Bend { body: body as u32, time: now, before: self.bodies.path[body] });
        }
    }

    /// Counts a hit toward the body's rattle, jam and strain. `brace` points at what stopped it, if that is fixed.
    #[inline]
    pub(super) fn wear(&mut self, body: usize, blow: &Blow, brace: Vec2, now: f64) {
        let (activity, trace) = (&mut self.bodies.activity[body], &mut self.traces[body]);
        let flight = blow.closing_speed * (now - std::mem::replace(&mut trace.last_hit, now));
        activity.rattle =
            activity.rattle.saturating_add(1) * u16::from((flight < RATTLE_FLIGHT * blow.size) & !blow.rides);
        // No pair's limit is lower than this.
        if activity.rattle > rattle_limit(0.0) {
            let has_room = blow.round && flight > STILL * blow.size;
            let wedged = activity.rattle > if has_room { ELASTIC_RATTLE.1 } else { ELASTIC_RATTLE.0 };
            if wedged || activity.rattle > rattle_limit(blow.restitution) {
                activity.jam += blow.closing_speed.max(0.0) as f32;
                self.outcome.cut_short += usize::from(wedged);
            }
        }
        if blow.dead {
            trace.strain = trace.strain.saturating_add(1);
            trace.brace = [brace.x, brace.y].map(|part| (127.0 * part) as i8);
            self.outcome.cut_short += usize::from(trace.strain == STRAIN + 1);
        }
    }

    #[inline]
    pub(super) fn replan(&mut self, body: usize, now: f64) {
        if self.bodies.solid[body].is(Flags::DRIVEN) {
            let (drive, solid, path) = self.bodies.drive_mut(body);
            drive.bend(self.room, solid, path, now);
        }
    }

    /// Bends a path that the solver is pushing into something static, and leaves the true velocity as it is.
    pub(super) fn hold_back(&mut self, body: usize, kick: Vec2, now: f64) {
        self.begin_bend(body, now);
        self.traces[body].strain += 1;
        self.bodies.path[body].kick(now, kick, 0.0);
        if let Some([x, y, ..]) = self.corrections.get_mut(body) {
            (*x, *y) = (*x - kick.x as f32, *y - kick.y as f32);
        }
    }

    /// The last resort that keeps a body out of what is static: it stops dead.
    pub(super) fn freeze(&mut self, body: usize, now: f64) {
        self.begin_bend(body, now);
        self.traces[body].strain = 2 * STRAIN + 1;
        let path = &mut self.bodies.path[body];
        *path = Path { position: path.position_at(now), angle: path.angle_at(now), ..Default::default() };
        self.corrections.get_mut(body).into_iter().for_each(|correction| *correction = [0.0; 4]);
        self.outcome.cut_short += 1;
    }
}
