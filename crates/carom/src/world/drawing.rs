//! What to draw: the bodies in view, in their order.

use super::body_ref::BodyRef;
use super::state::World;
use crate::error::check;
use crate::math::{in_order, sort_by_number, then};
use crate::{Result, Vec2};

impl World {
    /// The visible bodies that may show in the rectangle from `min` to `max`, in the order in which to draw them. It
    /// allows for their sprites and their interpolated poses, and what is far from the rectangle costs nothing.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::new();
    /// let hero = world.add(Body::circle(1.0).draw_order(1.0))?;
    /// let bush = world.add(Body::circle(1.0).sensor(true))?;
    /// world.add(Body::circle(1.0).at([100.0, 0.0]))?;
    /// let drawn = world.bodies_in_view([-8.0, -4.5], [8.0, 4.5])?;
    /// assert!(drawn.map(|body| body.id()).eq([bush, hero]));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn bodies_in_view(
        &self,
        min: impl Into<Vec2>,
        max: impl Into<Vec2>,
    ) -> Result<impl Iterator<Item = BodyRef<'_>> + Clone> {
        let (bodies, view) = (&self.bodies, check::region(min, max)?);
        let mut found = self.index().bodies_passing(view.grown(bodies.sprite_reach));
        found.retain(|&index| !bodies.details(index).hidden);
        let turn = |index: usize| in_order(bodies.details(index).draw_order + 0.0);
        sort_by_number(&mut found, |&index| then(turn(index), bodies.rank[index].into()));
        found.dedup();
        Ok(found.into_iter().map(|index| BodyRef { world: self, index }))
    }
}
