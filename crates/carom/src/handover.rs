//! Which of the two methods has a pair: exact impacts, or the solver for lasting contacts.
//!
//! An approach *matters* when the bounce that it would start outlasts a step against what holds the pair together:
//!
//! ```text
//! liveliness(e) × closing speed  >  hold
//! ```
//!
//! `hold` is the speed that the pressing forces give in one step. It is gravity's share for a ball over a floor, the
//! contact's own force once it rests, and the *jam* of the less squeezed body inside a pile. Nothing holds a ball that
//! crawls at a wall, so that bounces however slow it is. What matters is an impact. What doesn't is the solver's, and
//! until the solver has it, it may sink by a little slack.
//!
//! Inelastic collapse ends the same way: a body that rattles through many impacts with no flight between them gains jam
//! from each, until its approaches no longer matter.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::link::Link;
use crate::tolerance::{CONTACT_MARGIN, DULL, ELASTIC_RATTLE, IDLE_MARGIN, KEEP_MARGIN, SHORTEST_FLIGHT, STILL};

/// The share of a step that a flight must last for its bounce to go on.
#[inline]
fn shortest_flight(restitution: f64) -> f64 {
    (10.0 * (1.0 - restitution)).clamp(SHORTEST_FLIGHT, 1.0)
}

/// Whether the flight that a hit would start, against the acceleration that presses the pair together, is too short.
#[inline]
pub(crate) fn bounce_is_over(restitution: f64, closing_speed: f64, pressing: f64, dt: f64) -> bool {
    2.0 * restitution * closing_speed < shortest_flight(restitution) * pressing * dt
}

#[inline]
pub(crate) fn liveliness(restitution: f64) -> f64 {
    restitution.max(DULL) / shortest_flight(restitution)
}

/// How many impacts in quick succession are more than a passing wave: about those that take most of the speed away.
#[inline]
pub(crate) fn rattle_limit(restitution: f64) -> u16 {
    (2.0 / (1.0 - restitution)).min(f64::from(ELASTIC_RATTLE.1)) as u16
}

/// The closing speed below which there is only rounding.
#[inline]
pub(crate) fn noise(bodies: &Bodies, link: &Link, size: f64, dt: f64) -> f64 {
    STILL * size / dt + 1e-14 * bodies.path[link.a as usize].velocity.taxicab()
}

/// The hold that the pair's surroundings give it. A `lasting` contact may bear all of its bodies' load.
#[inline]
pub(crate) fn hold(bodies: &Bodies, link: &Link, lasting: bool) -> f64 {
    let of = |index: u32| {
        let activity = &bodies.activity[index as usize];
        if lasting { activity.jam.max(activity.load) } else { activity.jam }
    };
    f64::from(if bodies.solid[link.b as usize].is(Flags::DYNAMIC) { of(link.a).min(of(link.b)) } else { of(link.a) })
}

/// The acceleration with which `a` falls toward `b`. What is supported doesn't fall.
#[inline]
pub(crate) fn falling(bodies: &Bodies, link: &Link) -> Vec2 {
    let of = |index: usize| bodies.path[index].acceleration * f64::from(bodies.activity[index].load <= 0.0);
    of(link.a as usize) - of(link.b as usize)
}

/// One contact point at the start of a step.
pub(crate) struct Approach {
    pub gap: f64,
    pub closing_speed: f64,
    /// The closing acceleration.
    pub pressing: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    /// Stays apart in this step.
    Apart,
    Lasting,
    Impact,
}

/// What is the same for all the points of a pair.
pub(crate) struct Judge {
    pub liveliness: f64,
    pub hold: f64,
    pub noise: f64,
    pub size: f64,
    pub dt: f64,
    /// Whether the pair is in the solver already.
    pub lasting: bool,
}

impl Judge {
    #[inline]
    pub fn verdict(&self, &Approach { gap, closing_speed, pressing }: &Approach) -> Verdict {
        let hold = self.hold.max(pressing * self.dt);
        let margin = if self.lasting {
            KEEP_MARGIN
        } else if hold > 0.0 {
            CONTACT_MARGIN
        } else {
            IDLE_MARGIN
        };
        if gap - (closing_speed + 0.5 * pressing * self.dt) * self.dt > margin * self.size {
            return Verdict::Apart;
        }
        // A pair that is being pulled together lands with the speed of its fall, even if it is rising now.
        let falls = pressing > 0.0 && gap > -CONTACT_MARGIN * self.size;
        let landing =
            if falls { (closing_speed * closing_speed + 2.0 * pressing * gap.max(0.0)).sqrt() } else { closing_speed };
        if self.liveliness * (landing - self.noise) > hold { Verdict::Impact } else { Verdict::Lasting }
    }
}
