//! A pair rule in a scene file.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::fields::unless;
use super::values::Reference;
use crate::PairRule;

/// How two particular bodies meet, in place of what their own fields say.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["a", "b"])))]
#[serde(deny_unknown_fields, expecting = r#"pair_rule_object {"a": "gun", "b": "bullet", "ignore": true}"#)]
pub struct PairRuleSpec {
    /// A body's name, or its place in bodies counted from 0.
    pub a: Option<Reference>,
    /// The other body.
    pub b: Option<Reference>,
    /// The two pass through each other, and don't sense each other.
    pub ignore: Option<bool>,
    /// The pair's restitution.
    pub restitution: Option<f64>,
    /// The pair's friction.
    pub friction: Option<f64>,
    /// For how long the rule lasts. Default for good.
    pub seconds: Option<f64>,
    /// It lasts, after any seconds, until the two are clear of each other.
    pub until_apart: Option<bool>,
}

impl PairRuleSpec {
    pub fn to_rule(&self) -> PairRule {
        let PairRuleSpec { restitution, friction, seconds, .. } = *self;
        PairRule {
            ignore: self.ignore == Some(true),
            restitution,
            friction,
            seconds,
            until_apart: self.until_apart == Some(true),
        }
    }

    pub fn of([a, b]: [Reference; 2], rule: PairRule) -> PairRuleSpec {
        let PairRule { ignore, restitution, friction, seconds, until_apart } = rule;
        let (ignore, until_apart) = (unless(ignore, false), unless(until_apart, false));
        PairRuleSpec { a: Some(a), b: Some(b), ignore, restitution, friction, seconds, until_apart }
    }
}
