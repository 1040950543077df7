//! The commonest impact, in closed form: two plain balls, alone at their instant, that bounce.
//!
//! ```text
//! normal impulse   J = (1 + e) c / (1/m_a + 1/m_b)
//! friction impulse     −slip / (1/m_a + 1/m_b + r_a²/I_a + r_b²/I_b),  within ± μ J
//! ```

use super::bend::Blow;
use super::{Hit, Stage};
use crate::Vec2;
use crate::body::{Flags, Material};
use crate::handover::bounce_is_over;
use crate::link::Link;

impl Stage<'_> {
    /// Resolves the link and returns `true`, or leaves it to the general method.
    #[inline]
    pub(super) fn bounce(&mut self, link: Link, now: f64) -> bool {
        let (a, b) = link.bodies();
        let (first, second) = (self.bodies.solid[a], self.bodies.solid[b]);
        if !(first.is_plain_ball() && second.is_plain_ball()) || first.is(Flags::JOINTED) || second.is(Flags::JOINTED) {
            return false;
        }
        let (forecast, size, point) =
            (self.forecast(), first.size.min(second.size), link.round_point(self.bodies, now));
        let (normal, Material { restitution, friction }) = (point.normal, Material::between(&first, &second));
        let velocity = forecast.velocities(b, normal * -second.radius, now).0
            - forecast.velocities(a, normal * first.radius, now).0;
        let closing_speed = -velocity.dot(normal);
        let pressing = (self.bodies.path[a].acceleration - self.bodies.path[b].acceleration).dot(normal);
        if bounce_is_over(restitution, closing_speed, pressing, self.room.dt)
            || point.gap > forecast.margin(&link, size)
            || !forecast.matters(&link, restitution, closing_speed, forecast.grain(&link, size))
        {
            return false;
        }

        let give = first.inverse_mass + second.inverse_mass;
        let impulse = (1.0 + restitution) * closing_speed / give;
        let turning = first.inverse_inertia * first.radius * first.radius
            + second.inverse_inertia * second.radius * second.radius;
        let rub = (-normal.cross(velocity) / (give + turning)).min(friction * impulse).max(-friction * impulse);
        let push = normal * impulse + normal.perp() * rub;
        let blow = Blow { closing_speed, restitution, size, round: true, rides: false, dead: false };
        for (body, solid, push) in [(a, &first, -push), (b, &second, push)] {
            self.begin_bend(body, now);
            self.bodies.path[body].kick(now, push * solid.inverse_mass, -rub * solid.radius * solid.inverse_inertia);
            self.wear(body, &blow, Vec2::ZERO, now);
            self.replan(body, now);
        }
        self.record(Hit { time: now, link, point: point.position, normal, impulse });
        true
    }
}
