//! What keeps two particular bodies from meeting as their shapes say: a group or a soft body that they share, or a rule of their own.
//!
//! Only a body that is flagged `HAS_RULES` is ever looked up here.

use super::id::BodyId;
use super::pair_rule::PairRule;
use super::properties::Flags;
use super::store::Bodies;

impl Bodies {
    /// The edge of two bodies' rule. It walks only the shorter of their lists.
    fn rule_edge(&self, first: usize, second: usize) -> Option<u32> {
        let slots = [first, second].map(|index| self.properties[index].slot);
        let joins = |edge: &u32| self.rules.entries[*edge as usize].0.iter().all(|id| slots.contains(&id.slot));
        let both = self.rules.lists.around(slots[0]).zip(self.rules.lists.around(slots[1]));
        both.flat_map(|(own, other)| [own, other]).find(joins)
    }

    pub fn pair_rule(&self, first: usize, second: usize) -> Option<PairRule> {
        self.rule_edge(first, second).map(|edge| self.rules.entries[edge as usize].1)
    }

    /// A body's rules, each with the other body.
    pub fn rules_of(&self, index: usize) -> impl Iterator<Item = (BodyId, PairRule)> {
        let slot = self.properties[index].slot;
        let entries = self.rules.lists.around(slot).map(|edge| self.rules.entries[edge as usize]);
        entries.map(move |([a, b], rule)| (if a.slot == slot { b } else { a }, rule))
    }

    /// The rules that will end by themselves.
    pub fn ending_rules(&self) -> Vec<([BodyId; 2], PairRule)> {
        self.rules.ending.iter().map(|&edge| self.rules.entries[edge as usize]).collect()
    }

    /// Their contacts are the caller's to disturb.
    pub fn set_pair_rule(&mut self, first: usize, second: usize, rule: Option<PairRule>) {
        let (mut edge, ids) = (self.rule_edge(first, second), [self.id(first), self.id(second)]);
        let rules = &mut self.rules;
        match rule {
            Some(rule) => {
                let edge = *edge.get_or_insert_with(|| rules.lists.insert(ids.map(|id| id.slot))) as usize;
                rules.entries.grow(edge + 1, (ids, rule));
                rules.entries[edge] = (ids, rule);
            }
            None => edge.into_iter().for_each(|edge| rules.lists.remove(edge)),
        }
        match (edge.map(|edge| (edge, rules.ending.binary_search(&edge))), rule.is_some_and(|rule| rule.ends())) {
            (Some((edge, Err(place))), true) => rules.ending.insert(place, edge),
            (Some((_, Ok(place))), false) => _ = rules.ending.remove(place),
            _ => {}
        }
        self.refresh_rules(first);
        self.refresh_rules(second);
    }

    pub(super) fn refresh_rules(&mut self, index: usize) {
        let details = self.details(index);
        let has_rules = details.group != 0
            || details.soft_body != 0
            || !details.passes.is_empty()
            || self.rules_of(index).next().is_some();
        self.properties[index].flags.set(Flags::HAS_RULES, has_rules);
    }

    /// Whether two bodies neither collide nor sense each other.
    #[inline]
    pub fn ignores(&self, first: usize, second: usize) -> bool {
        let has_rules = |index: usize| self.properties[index].is(Flags::HAS_RULES);
        has_rules(first) && has_rules(second) && self.is_ruled_out(first, second)
    }

    #[inline(never)]
    fn is_ruled_out(&self, first: usize, second: usize) -> bool {
        let (own, other) = (self.details(first), self.details(second));
        own.group != 0 && own.group == other.group
            || own.soft_body != 0 && own.soft_body == other.soft_body
            || self.pair_rule(first, second).is_some_and(|it| it.ignore)
    }

    /// Whether a dynamic body does not collide with another, though their shapes would.
    #[inline(never)]
    pub fn passes(&self, dynamic: usize, other: usize) -> bool {
        let may_be_character = self.properties[other].is(Flags::KINEMATIC);
        self.ignores(dynamic, other) || may_be_character && self.details(other).passes.contains(&self.id(dynamic))
    }
}
