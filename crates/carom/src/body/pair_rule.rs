//! A rule for one pair of bodies, as a user describes it.

use crate::Result;
use crate::error::check;

/// How two particular bodies meet, in place of what their own properties say. See
/// [`World::set_pair_rule`](crate::World::set_pair_rule).
///
/// ```
/// use carom::PairRule;
/// let leaving_the_barrel = PairRule::new().ignore(true).until_apart(true);
/// let oiled = PairRule::new().friction(0.0).seconds(5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct PairRule {
    /// Whether the two pass through each other, and don't sense each other.
    pub ignore: bool,
    /// The pair's restitution.
    pub restitution: Option<f64>,
    /// The pair's friction.
    pub friction: Option<f64>,
    /// For how much longer it lasts.
    pub seconds: Option<f64>,
    /// Whether it lasts, after any `seconds`, until a step leaves the two clear of each other.
    pub until_apart: bool,
}

impl PairRule {
    /// A rule that changes nothing yet, and lasts for good.
    pub fn new() -> PairRule {
        PairRule::default()
    }

    /// Sets whether the two pass through each other.
    pub fn ignore(self, ignore: bool) -> PairRule {
        PairRule { ignore, ..self }
    }

    /// Sets the pair's restitution.
    pub fn restitution(self, restitution: f64) -> PairRule {
        PairRule { restitution: Some(restitution), ..self }
    }

    /// Sets the pair's friction.
    pub fn friction(self, friction: f64) -> PairRule {
        PairRule { friction: Some(friction), ..self }
    }

    /// Ends it after the steps that cover this time.
    pub fn seconds(self, seconds: f64) -> PairRule {
        PairRule { seconds: Some(seconds), ..self }
    }

    /// Ends it once the two are clear of each other.
    pub fn until_apart(self, until_apart: bool) -> PairRule {
        PairRule { until_apart, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::restitution(self.restitution)?;
        check::friction(self.friction)?;
        check::not_negative("seconds", self.seconds.unwrap_or(0.0)).map(drop)
    }

    pub(crate) fn ends(&self) -> bool {
        self.seconds.is_some() || self.until_apart
    }
}
