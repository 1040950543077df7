//! The rules of pairs of bodies, which cross as five numbers: ignore, restitution, friction, seconds, until apart.

use carom::{BodyId, PairRule};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::fault::Result;
use crate::record::given;

#[wasm_bindgen]
impl Engine {
    /// No numbers if there is no rule.
    pub fn pair_rule(&self, a: u64, b: u64) -> Result<Vec<f64>> {
        let Some(rule) = self.world.pair_rule(BodyId::from_bits(a), BodyId::from_bits(b))? else {
            return Ok(Vec::new());
        };
        let [restitution, friction, seconds] =
            [rule.restitution, rule.friction, rule.seconds].map(|it| it.unwrap_or(f64::NAN));
        Ok(vec![rule.ignore.into(), restitution, friction, seconds, rule.until_apart.into()])
    }

    pub fn set_pair_rule(&mut self, a: u64, b: u64, numbers: &[f64]) -> Result {
        let rule = numbers.try_into().ok().map(|[ignore, restitution, friction, seconds, until_apart]: [f64; 5]| {
            let mut rule = PairRule::new().ignore(ignore == 1.0).until_apart(until_apart == 1.0);
            [rule.restitution, rule.friction, rule.seconds] = [restitution, friction, seconds].map(given);
            rule
        });
        Ok(self.world.set_pair_rule(BodyId::from_bits(a), BodyId::from_bits(b), rule)?)
    }
}
