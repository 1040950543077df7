//! The commonest impact, in closed form: two plain balls, alone at their instant, that bounce.
//!
//! ```text
//! normal impulse    J_n = (1 + e) v_n / (1/m_a + 1/m_b)
//! friction impulse  J_t = −v_t / (1/m_a + 1/m_b + r_a²/I_a + r_b²/I_b),  within ± μ J_n
//! ```
//!
//! `v_n` is the speed at which the surfaces close, and `v_t` that at which they slip. `e` is the restitution and `μ` the
//! friction. Each ball has a mass `m`, a radius `r` and a moment of inertia `I`.

use super::bend::HitKind;
use super::state::ImpactState;
use crate::Vec2;
use crate::body::{Flags, Material};
use crate::step::contacts::{Carried, ContactPair, Hit};

impl ImpactState<'_> {
    /// Resolves the pair and returns `true`, or leaves it to the general method.
    #[inline]
    pub(super) fn bounce(&mut self, pair: ContactPair, now: f64) -> bool {
        let (a, b) = pair.bodies();
        let (first, second) = (self.bodies.properties[a], self.bodies.properties[b]);
        if !(first.is_plain_ball() && second.is_plain_ball()) || first.is(Flags::JOINTED) || second.is(Flags::JOINTED) {
            return false;
        }
        let (predictor, size, point) =
            (self.predictor(), first.size.min(second.size), pair.round_point(self.bodies, now));
        let (normal, material @ Material { restitution, friction, .. }) = (point.normal, pair.material(self.bodies));
        let velocity = predictor.velocities(b, normal * -second.radius, now).0
            - predictor.velocities(a, normal * first.radius, now).0;
        let closing_speed = -velocity.dot(normal);
        // Forces that go on pushing a supported pair apart could give it more than the hit takes.
        let parting = (self.bodies.path[b].acceleration - self.bodies.path[a].acceleration).dot(normal)
            * (self.environment.dt - now);
        if 2.0 * parting > (1.0 - restitution) * closing_speed
            && self.bodies.activity[a].load + self.bodies.activity[b].load > 0.0
            || point.gap > predictor.margin(&pair, size)
            || !predictor.matters(&pair, material, closing_speed, normal, predictor.noise(&pair, size))
        {
            return false;
        }

        let inverse_masses = first.inverse_mass + second.inverse_mass;
        let normal_impulse = (1.0 + restitution) * closing_speed / inverse_masses;
        let turning = first.inverse_inertia * first.radius * first.radius
            + second.inverse_inertia * second.radius * second.radius;
        let (stops_slip, most) = (-normal.cross(velocity) / (inverse_masses + turning), friction * normal_impulse);
        let friction_impulse = stops_slip.min(most).max(-most);
        let impulse = normal * normal_impulse + normal.perp() * friction_impulse;
        let kind = HitKind { closing_speed, restitution, size, follows_arc: false, dead: false };
        for (body, properties, impulse) in [(a, &first, -impulse), (b, &second, impulse)] {
            self.begin_bend(body, now);
            self.bodies.path[body].kick(
                now,
                impulse * properties.inverse_mass,
                -friction_impulse * properties.radius * properties.inverse_inertia,
            );
            self.count_hit(body, &kind, Vec2::ZERO, now);
            self.replan(body, now);
        }
        self.record(Hit { time: now, pair, point: point.position, normal, impulse: normal_impulse });
        self.outcome.note_blow(pair, point.position, Carried { push: normal * normal_impulse, impulse });
        true
    }
}
