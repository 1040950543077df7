//! Giving pairs of bodies rules of their own, and ending those that have had their time.

use super::clock::FRAME_ROUNDING;
use super::state::World;
use crate::body::Flags;
use crate::error::rule;
use crate::query::nearest_to_body;
use crate::tolerance::CONTACT_MARGIN;
use crate::{BodyId, Error, PairRule, Result};

impl World {
    /// Gives two bodies a rule in place of any that they had, or takes it away. It goes when either of them is removed.
    ///
    /// ```
    /// # use carom::{Body, PairRule, World};
    /// # let mut world = World::new();
    /// let shooter = world.add(Body::circle(1.0))?;
    /// let bullet = world.add(Body::circle(0.1).velocity([50.0, 0.0]))?;
    /// world.set_pair_rule(bullet, shooter, Some(PairRule::new().ignore(true).until_apart(true)))?;
    /// world.run(0.1)?;
    /// assert_eq!(world.body(shooter)?.velocity().x, 0.0);
    /// assert_eq!(world.pair_rule(bullet, shooter)?, None);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_pair_rule(&mut self, a: BodyId, b: BodyId, rule: Option<PairRule>) -> Result<()> {
        let both = [self.bodies.index(a)?, self.bodies.index(b)?];
        if a == b {
            return Err(Error::invalid("b", rule::rule_for_one_body()));
        }
        rule.iter().try_for_each(PairRule::check)?;
        self.change_rule(both, rule);
        Ok(())
    }

    /// The rule that two bodies have, with the time that it has left.
    pub fn pair_rule(&self, a: BodyId, b: BodyId) -> Result<Option<PairRule>> {
        Ok(self.bodies.pair_rule(self.bodies.index(a)?, self.bodies.index(b)?).filter(|_| a != b))
    }

    /// Every rule with its two bodies, in the order that those were added.
    #[cfg(feature = "scene")]
    pub(crate) fn pair_rules(&self) -> Vec<(BodyId, BodyId, PairRule)> {
        let (bodies, mut all) = (&self.bodies, Vec::new());
        let rank = |id: BodyId| bodies.rank[bodies.index_of(id.slot)];
        for index in bodies.in_order().filter(|&index| bodies.properties[index].is(Flags::HAS_RULES)) {
            let (first, later) =
                (all.len(), bodies.rules_of(index).filter(|&(other, _)| rank(other) > bodies.rank[index]));
            all.extend(later.map(|(other, rule)| (bodies.id(index), other, rule)));
            crate::math::sort_by_number(&mut all[first..], |&(_, other, _)| rank(other));
        }
        all
    }

    fn change_rule(&mut self, both: [usize; 2], rule: Option<PairRule>) {
        let effect =
            |rule: Option<PairRule>| rule.map_or((false, None, None), |it| (it.ignore, it.restitution, it.friction));
        let is_new = effect(self.bodies.pair_rule(both[0], both[1])) != effect(rule);
        self.bodies.set_pair_rule(both[0], both[1], rule);
        if is_new {
            // One of the two is enough, and a floor would wake all that stands on it. A rule has no order of its own.
            let both = if self.bodies.rank[both[0]] < self.bodies.rank[both[1]] { both } else { [both[1], both[0]] };
            let is_static = |index: usize| self.bodies.properties[index].is_static();
            let is_first = self.bodies.properties[both[0]].is(Flags::DYNAMIC) || is_static(both[1]);
            self.edit(both[usize::from(!is_first)], |_| ());
            self.wake(both[usize::from(is_first)]);
        }
    }

    /// Call after each step.
    #[inline]
    pub(super) fn age_pair_rules(&mut self) {
        for (ids, mut rule) in self.bodies.ending_rules() {
            let (both, dt) = (ids.map(|id| self.bodies.index_of(id.slot)), self.environment.dt);
            rule.seconds = rule.seconds.map(|seconds| seconds - dt).filter(|&left| left > FRAME_ROUNDING * dt);
            let lasts = rule.seconds.is_some() || rule.until_apart && self.are_together(both);
            self.change_rule(both, lasts.then_some(rule));
        }
    }

    /// Whether two bodies overlap, or are near enough to rest on each other.
    fn are_together(&self, both: [usize; 2]) -> bool {
        let [first, second] = both.map(|index| &self.bodies.properties[index]);
        let size = if first.is_static() {
            second.size
        } else if second.is_static() {
            first.size
        } else {
            first.size.min(second.size)
        };
        nearest_to_body(&self.bodies, both, CONTACT_MARGIN * size, true).is_some()
    }
}
