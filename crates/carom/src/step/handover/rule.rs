//! The rule that says which of the two methods has a pair: exact impacts, or the solver for lasting contacts.
//!
//! An approach *matters* when what holds the pair together would take more than a step to stop its rebound:
//!
//! ```text
//! liveliness(e) × closing speed  >  hold
//! ```
//!
//! The *liveliness* is the restitution `e`, raised at both ends of its range: so that a hard inelastic hit is still exact,
//! and so that a nearly elastic ball goes on to much shorter flights.
//!
//! `hold` is the speed that the pressing forces give in one step. It is gravity's share for a ball over a floor, the
//! contact's own force once it rests, and the *jam* of the less squeezed body inside a pile. Nothing holds a ball that
//! crawls at a wall, so that bounces however slow it is. What matters is an impact. What doesn't is the solver's, and
//! until the solver has it, it may sink by a little slack.
//!
//! A run of bounces that dies away within a step is ended by [`bounce_is_over`], which asks the same of the whole flight,
//! out and back.
//!
//! Inelastic collapse ends the same way: a body that rattles through many impacts with no flight between them gains jam
//! from each, until its approaches no longer matter.

use crate::Vec2;
use crate::body::{Activity, Bodies, Flags, Material};
use crate::simd::AnyVector;
use crate::step::contacts::{ArcFollowing, ContactPair, ContactPoints, Impulses, relative_speed};
use crate::tolerance::{
    CONTACT_MARGIN, DRIFT, DULL, ELASTIC_RAMP, FREE_RATTLE, IDLE_MARGIN, KEEP_MARGIN, RATTLE_DECAY, ROW_DRIFTS,
    SHORTEST_FLIGHT, SPEED_ROUNDING, STILL,
};

/// The share of a step that a flight must last for its bounce to go on.
#[inline]
fn shortest_flight(restitution: f64) -> f64 {
    ((1.0 - restitution) * ELASTIC_RAMP).clamp(SHORTEST_FLIGHT, 1.0)
}

/// Whether the flight that a hit would start, against the acceleration that presses the pair together, is too short.
#[inline]
pub(crate) fn bounce_is_over(restitution: f64, closing_speed: f64, pressing: f64, dt: f64) -> bool {
    2.0 * restitution * closing_speed < shortest_flight(restitution) * pressing * dt
}

/// The restitution as the rule counts it.
#[inline]
pub(crate) fn liveliness(restitution: f64) -> f64 {
    restitution.max(DULL) / shortest_flight(restitution)
}

/// How many impacts in quick succession are more than a passing wave: about those that take most of the speed away.
#[inline]
pub(crate) fn rattle_limit(restitution: f64) -> u16 {
    (RATTLE_DECAY / (1.0 - restitution)).min(f64::from(FREE_RATTLE)) as u16
}

/// The closing speed below which there is only rounding.
#[inline]
pub(crate) fn speed_noise(bodies: &Bodies, pair: &ContactPair, size: f64, dt: f64) -> f64 {
    STILL * size / dt + SPEED_ROUNDING * bodies.path[pair.a as usize].velocity.taxicab()
}

/// The hold that the pair's surroundings give it.
#[inline]
pub(crate) fn hold_of(bodies: &Bodies, pair: &ContactPair) -> f64 {
    lesser_of(bodies, pair, |activity| activity.jam)
}

/// The most hold that the pair can have as a lasting contact, which may bear all of its bodies' load.
#[inline]
pub(crate) fn most_hold_of(bodies: &Bodies, pair: &ContactPair) -> f64 {
    lesser_of(bodies, pair, |activity| activity.jam.max(activity.load))
}

/// The lesser value among the pair's dynamic bodies.
#[inline(always)]
fn lesser_of(bodies: &Bodies, pair: &ContactPair, value: impl Fn(&Activity) -> f32) -> f64 {
    let ((a, b), of) = (pair.bodies(), |index: usize| value(&bodies.activity[index]));
    f64::from(if bodies.properties[b].is(Flags::DYNAMIC) { of(a).min(of(b)) } else { of(a) })
}

/// The acceleration with which a body falls. What bears a load is supported, and doesn't.
#[inline(always)]
pub(super) fn falling<V: AnyVector>(acceleration: V, load: V::Number) -> V {
    acceleration.unless_positive(load)
}

/// The acceleration with which `a` falls toward `b`.
#[inline]
pub(super) fn relative_fall(bodies: &Bodies, pair: &ContactPair) -> Vec2 {
    let of = |index: usize| falling(bodies.path[index].acceleration, bodies.activity[index].load.into());
    of(pair.a as usize) - of(pair.b as usize)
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

/// The pair's points if it belongs in the solver for this step. `impulses` is given for a pair that is there already.
pub(super) fn lasting_points(
    bodies: &Bodies,
    pair: &ContactPair,
    impulses: Option<&Impulses>,
    dt: f64,
) -> Option<ContactPoints> {
    let (a, b) = pair.bodies();
    let (size, restitution) =
        (pair.size(bodies), Material::between(&bodies.properties[a], &bodies.properties[b]).restitution);
    let judge = Judge {
        liveliness: liveliness(restitution),
        hold: hold_of(bodies, pair).max(impulses.map_or(0.0, Impulses::load)),
        noise: speed_noise(bodies, pair, size, dt),
        size,
        dt,
        lasting: impulses.is_some(),
    };
    // A point that the row leaves out must not be able to land before the row is next built.
    let margin = if pair.is_round(bodies) {
        f64::INFINITY
    } else {
        widest_closable_gap(bodies, pair.a, pair.b, dt) + (KEEP_MARGIN + ROW_DRIFTS * DRIFT) * size
    };
    let points = pair.points(bodies, 0.0, margin);
    if points.iter().next().is_none() {
        return pair.way_out(bodies);
    }
    if points.iter().any(|point| ArcFollowing::at(bodies, pair, point, 0.0, dt).is_some()) {
        return None;
    }
    let (path_a, path_b, fall) = (&bodies.path[a], &bodies.path[b], relative_fall(bodies, pair));
    let (mut lasting, mut impact) = (false, false);
    for point in points.iter() {
        let (arm_a, arm_b) = pair.arms(bodies, point, 0.0);
        let turning = path_a.spin * arm_a.cross(point.normal) - path_b.spin * arm_b.cross(point.normal);
        let closing_speed = (path_a.velocity - path_b.velocity).dot(point.normal) + turning;
        let verdict = judge.verdict(&Approach { gap: point.gap, closing_speed, pressing: fall.dot(point.normal) });
        lasting |= verdict == Verdict::Lasting;
        impact |= verdict == Verdict::Impact;
    }
    // A dull body that topples about one corner is stopped as well by the solver as by an impact on the other.
    (lasting && (!impact || restitution <= DULL)).then_some(points)
}

/// The widest gap that could close in this step, even if either body were held against its acceleration.
#[inline]
fn widest_closable_gap(bodies: &Bodies, a: u32, b: u32, dt: f64) -> f64 {
    let accelerations = bodies.path[a as usize].acceleration.taxicab() + bodies.path[b as usize].acceleration.taxicab();
    relative_speed(bodies, a, b, 0.0) * dt + 0.5 * accelerations * dt * dt
}
