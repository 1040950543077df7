//! Asking a world what is where.

use super::state::World;
use crate::error::check;
use crate::query::{Index, Probe, Search};
use crate::{BodyId, CastHit, Character, Filter, Pose, Result, Shape, Slide, Vec2};

/// Queries see the bodies as they are now, including any just added or moved. Lists are in the order that the bodies
/// were added. Each fails only for a number that isn't finite or is out of range, or for a bad shape.
impl World {
    /// The bodies that cover a point.
    pub fn bodies_at(&self, point: impl Into<Vec2>, filter: Filter) -> Result<Vec<BodyId>> {
        Ok(self.search(filter).at_point(check::vector("point", point)?))
    }

    /// The bodies whose shapes touch the rectangle from `min` to `max`.
    pub fn bodies_in(&self, min: impl Into<Vec2>, max: impl Into<Vec2>, filter: Filter) -> Result<Vec<BodyId>> {
        Ok(self.search(filter).in_region(check::region(min, max)?))
    }

    /// The bodies that a shape at `pose` would touch.
    pub fn overlapping(&self, shape: &Shape, pose: Pose, filter: Filter) -> Result<Vec<BodyId>> {
        Ok(self.search(filter).overlapping(&Probe::new(shape, pose)?, pose.position))
    }

    /// The first thing on the line from `origin` to `origin + translation`. Bodies that it starts inside are ignored.
    ///
    /// ```
    /// # use carom::{Body, Filter, World};
    /// # let mut world = World::builder().build()?;
    /// let ball = world.add(Body::circle(1.0).at([5.0, 0.0]))?;
    /// let hit = world.cast_ray([0.0, 0.0], [8.0, 0.0], Filter::default())?.unwrap();
    /// assert_eq!((hit.body, hit.fraction), (Some(ball), 0.5));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        origin: impl Into<Vec2>,
        translation: impl Into<Vec2>,
        filter: Filter,
    ) -> Result<Option<CastHit>> {
        Ok(self.search(filter).cast_ray(check::vector("origin", origin)?, check::vector("translation", translation)?))
    }

    /// The first thing that a shape meets when moved from `pose` by `translation`, without turning. What it already
    /// touches is hit at once if it moves further in, and not if it moves along or away.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        pose: Pose,
        translation: impl Into<Vec2>,
        filter: Filter,
    ) -> Result<Option<CastHit>> {
        let translation = check::vector("translation", translation)?;
        Ok(self.search(filter).cast_shape(&Probe::new(shape, pose)?, pose.position, translation))
    }

    /// Where a character of this shape ends up when it tries to move from `pose` by `translation`: it slides along
    /// walls, walks up slopes and steps, and lands on one-way platforms. Nothing in the world moves.
    ///
    /// ```
    /// # use carom::{Bounds, Character, Filter, Pose, Shape, World};
    /// let world = World::builder().bounds(Bounds::new([0.0, 0.0], [20.0, 10.0])).build()?;
    /// let (shape, character) = (Shape::rectangle([1.0, 2.0]), Character::new([0.0, 1.0]));
    /// let slide = world.move_and_slide(&shape, Pose::new([5.0, 2.0], 0.0), [3.0, -3.0], character, Filter::default())?;
    /// assert!(slide.ground.is_some() && (slide.position - [8.0, 1.0].into()).length() < 0.01);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn move_and_slide(
        &self,
        shape: &Shape,
        pose: Pose,
        translation: impl Into<Vec2>,
        character: Character,
        filter: Filter,
    ) -> Result<Slide> {
        let translation = check::vector("translation", translation)?;
        self.search(filter).move_and_slide(&Probe::new(shape, pose)?, pose.position, translation, character)
    }

    fn search(&self, filter: Filter) -> Search<'_> {
        Search { bodies: &self.bodies, index: self.index(), has_walls: self.environment.bounds.is_some(), filter }
    }

    pub(super) fn index(&self) -> Index<'_> {
        Index { bodies: &self.bodies, grid: self.neighbours.grid(), simd: self.executor.simd }
    }
}
