//! The walls of a world.

use crate::error::check;
use crate::tolerance::WIDTH_ROUNDING;
use crate::{Error, Result, Vec2};

/// Four walls of infinite thickness.
///
/// ```
/// let bounds = carom::Bounds::new([0.0, 0.0], [1280.0, 720.0]).restitution(0.8);
/// let world = carom::World::builder().bounds(bounds).build()?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
    /// Where given, the restitution of every hit on a wall, whatever the body's own.
    pub restitution: Option<f64>,
    /// Where given, the friction of every contact with a wall, whatever the body's own.
    pub friction: Option<f64>,
    /// Whether a hit flips the body's own acceleration along the wall's normal.
    pub reflect_acceleration: bool,
}

impl Bounds {
    /// The walls of the rectangle between two corners.
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Bounds {
        Bounds { min: min.into(), max: max.into(), restitution: None, friction: None, reflect_acceleration: false }
    }

    /// Sets the walls' restitution, from 0 to 1.
    #[must_use]
    pub fn restitution(self, restitution: f64) -> Bounds {
        Bounds { restitution: Some(restitution), ..self }
    }

    /// Sets the walls' friction.
    #[must_use]
    pub fn friction(self, friction: f64) -> Bounds {
        Bounds { friction: Some(friction), ..self }
    }

    /// Sets whether a hit flips the body's own acceleration.
    #[must_use]
    pub fn reflect_acceleration(self, reflect_acceleration: bool) -> Bounds {
        Bounds { reflect_acceleration, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (min, max) = (check::vector("min", self.min)?, check::vector("max", self.max)?);
        if min.x >= max.x || min.y >= max.y {
            return Err(Error::InsideOutBounds);
        }
        check::restitution(self.restitution)?;
        check::friction(self.friction)?;
        Ok(())
    }

    /// A body exactly as wide as the room fits, also after its width has been rounded.
    pub(crate) fn check_fits(&self, width: f64) -> Result<()> {
        let room = (self.max.x - self.min.x).min(self.max.y - self.min.y);
        if width > room * (1.0 + WIDTH_ROUNDING) { Err(Error::TooBigForBounds { body: width, room }) } else { Ok(()) }
    }

    /// Each wall's point nearest to the origin.
    pub(crate) fn walls(&self) -> [Vec2; 4] {
        [Vec2::new(self.min.x, 0.0), Vec2::new(self.max.x, 0.0), Vec2::new(0.0, self.min.y), Vec2::new(0.0, self.max.y)]
    }

    #[inline]
    pub(crate) fn holds(&self, point: Vec2) -> bool {
        (point.x >= self.min.x) & (point.x <= self.max.x) & (point.y >= self.min.y) & (point.y <= self.max.y)
    }

    /// How far a point is inside each of the [`walls`](Self::walls).
    #[inline]
    pub(crate) fn distances(&self, point: Vec2) -> [f64; 4] {
        [point.x - self.min.x, self.max.x - point.x, point.y - self.min.y, self.max.y - point.y]
    }
}
