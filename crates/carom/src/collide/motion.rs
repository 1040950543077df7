//! How one piece moves relative to another, and how long a gap between them is sure to stay open.
//!
//! A gap `s` with a bound `J` on its third derivative satisfies, for `0 ≤ t ≤ h`,
//!
//! ```text
//! s(t) ≥ s + s′ t + (s″ − J h / 3) t² / 2
//! ```
//!
//! so it can't close before that parabola does. With no spin `J` is 0 for a flat face, and the first root is exact.

use crate::Vec2;
use crate::math::time_to_close;

/// The second body relative to the first, at one instant. Vectors are in the axes that the first has at that instant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    /// The centres of mass of the two.
    pub centers: [Vec2; 2],
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub spins: [f64; 2],
    /// The bounds hold this far ahead, and no step is longer.
    pub horizon: f64,
}

/// A gap and its derivatives in time.
pub(super) struct Gap {
    value: f64,
    rate: f64,
    acceleration: f64,
    most_jerk: f64,
}

impl Gap {
    /// Up to the horizon `a t² / 2 − j t³ / 6` is at least `(a − j × horizon / 3) t² / 2`, which is a parabola.
    #[inline(always)]
    fn worst_acceleration(&self, horizon: f64) -> f64 {
        self.acceleration - self.most_jerk * (horizon * (1.0 / 3.0))
    }

    /// Only an acceleration that closes the gap counts here: `(a − |a|) / 4` is `min(a, 0) / 2`.
    #[inline(always)]
    fn stays_open(&self, horizon: f64) -> bool {
        let worst = self.worst_acceleration(horizon);
        self.value + (self.rate + 0.25 * (worst - worst.abs()) * horizon) * horizon > 0.0
    }

    /// The time, up to `horizon`, for which it is sure to stay open.
    #[inline]
    pub fn open_for(&self, horizon: f64) -> f64 {
        if self.stays_open(horizon) {
            return horizon;
        }
        // The bound is tighter over a shorter time, and the likely root says how short it may be.
        let likely = time_to_close(self.value, self.rate, self.acceleration).min(horizon);
        time_to_close(self.value, self.rate, self.worst_acceleration(likely)).min(likely)
    }
}

impl Motion {
    /// The first body relative to the second, in the same axes.
    pub fn reversed(&self) -> Motion {
        let ([a, b], [spin_a, spin_b]) = (self.centers, self.spins);
        let (velocity, acceleration) = (-self.velocity, -self.acceleration);
        Motion { centers: [b, a], velocity, acceleration, spins: [spin_b, spin_a], horizon: self.horizon }
    }

    /// The second body's velocity at `point`, less the first's.
    #[inline]
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + ((point - self.centers[1]) * self.spins[1] - (point - self.centers[0]) * self.spins[0]).perp()
    }

    /// Bounds on the speed and the distance between the centres.
    #[inline]
    fn most(&self) -> (f64, f64) {
        let speed = self.velocity.taxicab() + self.acceleration.taxicab() * self.horizon;
        (speed, (self.centers[1] - self.centers[0]).taxicab() + speed * self.horizon)
    }

    /// A bound on the speed, as the first body sees it, of a `point` of the second.
    pub fn most_speed(&self, point: Vec2) -> f64 {
        let (speed, distance) = self.most();
        speed + self.spins[0].abs() * distance + ((point - self.centers[1]) * (self.spins[1] - self.spins[0])).length()
    }

    /// A bound on how fast the distance changes from a `center` fixed in the first body to a `point` of the second.
    pub fn most_radial_speed(&self, center: Vec2, point: Vec2) -> f64 {
        let swing = |side: usize, point: Vec2| ((point - self.centers[side]) * self.spins[side]).length();
        (self.most().0 + swing(0, center) + swing(1, point)).min(self.most_speed(point))
    }

    /// The [`Gap`] from a plane fixed in the first body to any point of the second, given its present value.
    #[inline(always)]
    pub fn toward_plane(&self, normal: Vec2) -> impl Fn(Vec2, f64) -> Gap {
        let (offset, turn, spin) = (self.centers[1] - self.centers[0], self.spins[0], self.spins[1] - self.spins[0]);
        let (speed, distance) = self.most();
        // With `d` the offset, the third derivative of `n · d` is at most `|ω|³ |d| + 3 ω² |d′| + 3 |ω| |d″|`.
        let from_turning = (turn.abs() * distance + 3.0 * speed) * turn.abs() + 3.0 * self.acceleration.taxicab();
        let inertial =
            normal.dot(self.acceleration - offset * (turn * turn)) + 2.0 * turn * normal.cross(self.velocity);
        let (center, rate) = (self.centers[1], normal.dot(self.velocity_at(self.centers[1])));
        move |point, value| {
            let arm = point - center;
            Gap {
                value,
                rate: rate + spin * arm.cross(normal),
                acceleration: inertial - normal.dot(arm) * (spin * spin),
                most_jerk: from_turning * turn.abs() + (spin * spin * spin).abs() * arm.taxicab(),
            }
        }
    }

    /// How long a `point` of the second body is sure to take to get `room` further from a `center` fixed in the first.
    /// With `u` from the centre to the point, the gap is `(limit² − u²) / 2`, and its jerk `−3 u′ · u″ − u · u‴`.
    pub fn time_to_rim(&self, center: Vec2, point: Vec2, room: f64, horizon: f64) -> f64 {
        let ([turn, spin], arms) = (self.spins, [center - self.centers[0], point - self.centers[1]]);
        let offset = point - center;
        let velocity = self.velocity + (arms[1] * spin - arms[0] * turn).perp();
        let acceleration = self.acceleration - arms[1] * (spin * spin) + arms[0] * (turn * turn);
        let inward = [turn * turn * arms[0].taxicab(), spin * spin * arms[1].taxicab()];
        let most_acceleration = self.acceleration.taxicab() + inward[0] + inward[1];
        let most_speed = velocity.taxicab() + most_acceleration * horizon;
        let limit = offset.length() + room;
        Gap {
            value: room * (limit - 0.5 * room),
            rate: -offset.dot(velocity),
            acceleration: -velocity.length_squared() - offset.dot(acceleration),
            most_jerk: 3.0 * most_speed * most_acceleration + limit * (inward[0] * turn.abs() + inward[1] * spin.abs()),
        }
        .open_for(horizon)
    }
}
