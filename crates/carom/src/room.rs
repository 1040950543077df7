//! What surrounds the bodies: gravity, walls, a table's cloth and attractors.

use crate::error::check;
use crate::reuse::reusable;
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
        if width > room * (1.0 + 1e-12) { Err(Error::TooBigForBounds { body: width, room }) } else { Ok(()) }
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

/// Makes the world a table seen from above. Circles are solid spheres on it: they skid, then roll, then stop.
/// Other shapes slide.
///
/// ```
/// let cloth = carom::Table::new(9.81).friction(0.2).rolling_resistance(0.01);
/// let world = carom::World::builder().table(cloth).build()?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The acceleration that presses bodies onto the table.
    pub gravity: f64,
    /// A skidding body slows at `friction × gravity`.
    pub friction: f64,
    /// A rolling ball slows at `rolling_resistance × gravity`.
    pub rolling_resistance: f64,
}

impl Table {
    /// A table with a pool cloth's friction of 0.2 and rolling resistance of 0.01.
    pub fn new(gravity: f64) -> Table {
        Table { gravity, friction: 0.2, rolling_resistance: 0.01 }
    }

    /// Sets the friction of a skid.
    #[must_use]
    pub fn friction(self, friction: f64) -> Table {
        Table { friction, ..self }
    }

    /// Sets the resistance to rolling.
    #[must_use]
    pub fn rolling_resistance(self, rolling_resistance: f64) -> Table {
        Table { rolling_resistance, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::not_negative("gravity", self.gravity)?;
        check::coefficient("friction", self.friction)?;
        check::coefficient("rolling_resistance", self.rolling_resistance)?;
        Ok(())
    }
}

/// A fixed point that pulls every dynamic body with an acceleration of `strength / distance²`.
///
/// ```
/// let mut world = carom::World::new();
/// world.set_attractors(&[carom::Attractor::new([0.0, 0.0], 100.0).radius(1.0)])?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attractor {
    /// Where it is.
    pub position: Vec2,
    /// The pull at a distance of 1. A negative strength pushes away.
    pub strength: f64,
    /// Within this distance, or within the body's own radius, the pull fades to nothing, as inside a planet.
    pub radius: f64,
}

impl Attractor {
    /// An attractor with no radius.
    pub fn new(position: impl Into<Vec2>, strength: f64) -> Attractor {
        Attractor { position: position.into(), strength, radius: 0.0 }
    }

    /// Sets the distance within which the pull fades.
    #[must_use]
    pub fn radius(self, radius: f64) -> Attractor {
        Attractor { radius, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::vector("position", self.position)?;
        check::range("strength", self.strength, -1e30, 1e30)?;
        check::not_negative("radius", self.radius)?;
        Ok(())
    }

    pub(crate) fn pull(&self, point: Vec2, body_radius: f64) -> Vec2 {
        let toward = self.position - point;
        let distance = toward.length().max(self.radius).max(body_radius);
        toward * (self.strength / (distance * distance * distance))
    }

    /// The energy per unit of mass whose slope is [`pull`](Self::pull).
    pub(crate) fn potential(&self, point: Vec2, body_radius: f64) -> f64 {
        let distance = (self.position - point).length();
        let outer = distance.max(self.radius).max(body_radius);
        -self.strength / outer * (1.5 - 0.5 * (distance / outer) * (distance / outer))
    }
}

reusable! {
    /// The settings that every stage of a step reads.
    pub(crate) struct Room {
        pub dt: f64,
        pub gravity: Vec2,
        pub bounds: Option<Bounds>,
        pub table: Option<Table>,
        pub attractors: Vec<Attractor>,
    }
}

impl Room {
    /// Whether every dynamic body needs a drive.
    #[inline]
    pub fn drives_all(&self) -> bool {
        self.table.is_some() || !self.attractors.is_empty()
    }
}

impl Default for Room {
    fn default() -> Room {
        Room { dt: 1.0 / 60.0, gravity: Vec2::ZERO, bounds: None, table: None, attractors: Vec::new() }
    }
}
