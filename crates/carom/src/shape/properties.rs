//! What a shape may have of its own, in place of its body's.

use crate::error::check;
use crate::limits::{MAX_MASS, MIN_MASS};
use crate::{Result, Vec2};

/// What a [`Shape`](crate::Shape) has of its own. Each that is `None` falls back to the body's, and the words are those of
/// [`Body`](crate::Body).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShapeProperties {
    /// The share of the closing speed that a hit gives back.
    pub restitution: Option<f64>,
    /// Coulomb's coefficient.
    pub friction: Option<f64>,
    /// The speed that it adds to a rebound.
    pub bumper: Option<f64>,
    /// Mass per area.
    pub density: Option<f64>,
    /// Whether it only reports what enters and leaves it.
    pub sensor: Option<bool>,
    /// The layers that it is in.
    pub layers: Option<u32>,
    /// The layers that it meets.
    pub mask: Option<u32>,
    /// The direction in which others pass through it.
    pub one_way: Option<Vec2>,
    /// The speed of its surface as a conveyor.
    pub surface_speed: Option<f64>,
    /// A CSS colour.
    pub color: Option<String>,
    /// A value of your own.
    pub user: Option<u64>,
}

pub(super) static NO_PROPERTIES: ShapeProperties = ShapeProperties {
    restitution: None,
    friction: None,
    bumper: None,
    density: None,
    sensor: None,
    layers: None,
    mask: None,
    one_way: None,
    surface_speed: None,
    color: None,
    user: None,
};

impl ShapeProperties {
    pub(crate) fn check(&self) -> Result<()> {
        check::restitution(self.restitution)?;
        check::friction(self.friction)?;
        check::not_negative("bumper", self.bumper.unwrap_or(0.0))?;
        check::number("surface_speed", self.surface_speed.unwrap_or(0.0))?;
        if let Some(density) = self.density.filter(|&density| density != 0.0) {
            check::range("density", check::range("density", density, 0.0, MAX_MASS)?, MIN_MASS, MAX_MASS)?;
        }
        check::one_way(self.one_way)
    }

    /// Whether it makes the shape meet others differently from how its body does.
    pub(crate) fn changes_contacts(&self) -> bool {
        let material = self.restitution.or(self.friction).or(self.bumper).or(self.surface_speed);
        material.is_some() || !self.stops_the_same(&NO_PROPERTIES)
    }

    /// Whether two shapes of one body are sure to stop the same things.
    pub(crate) fn stops_the_same(&self, other: &ShapeProperties) -> bool {
        let filter = |own: &ShapeProperties| (own.sensor, own.layers, own.mask, own.one_way);
        filter(self) == filter(other)
    }
}
