//! Measuring a body: its points, its extent, and what it touches.

use super::body_ref::BodyRef;
use super::state::World;
use crate::error::{check, rule};
use crate::math::Aabb;
use crate::query::{contacts_of, footing, ground_among, nearest_to_body, nearest_to_point};
use crate::shape::outlines;
use crate::{BodyId, Contact, Error, Nearest, Outline, Result, Vec2};

impl BodyRef<'_> {
    /// Where a point of its own frame is in the world.
    pub fn world_point(&self, local: impl Into<Vec2>) -> Vec2 {
        self.pose().transform(local)
    }

    /// Where a point of the world is in its own frame.
    pub fn local_point(&self, point: impl Into<Vec2>) -> Vec2 {
        self.pose().inverse_transform(point)
    }

    /// The velocity of the part of it that is at a point of the world.
    pub fn velocity_at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.world.bodies.velocity_at(self.index, point.into())
    }

    /// The area of its shapes. Where they overlap, each counts.
    pub fn area(&self) -> f64 {
        self.world.bodies.area(self.index)
    }

    /// The least and the greatest corner of the smallest upright rectangle that holds its shapes.
    #[doc(alias = "aabb")]
    pub fn bounding_box(&self) -> [Vec2; 2] {
        let (bodies, at) = (&self.world.bodies, self.world.bodies.transform(self.index));
        let boxes =
            (0..bodies.piece_count(self.index)).map(|piece| bodies.piece(self.index, piece, &mut None).aabb(&at));
        let Aabb { min, max } = boxes.fold(Aabb::EMPTY, Aabb::union);
        [min, max]
    }

    /// The point of its surface that is nearest to a point of the world. Sensors beside solid shapes don't count.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Result<Nearest> {
        Ok(nearest_to_point(&self.world.bodies, self.index, check::vector("point", point)?))
    }

    /// The same for another body, which gives the distance between the two.
    pub fn nearest_to(&self, other: BodyId) -> Result<Nearest> {
        let other = Some(self.world.bodies.index(other)?).filter(|&other| other != self.index);
        let nearest =
            other.and_then(|other| nearest_to_body(&self.world.bodies, [self.index, other], f64::INFINITY, false));
        nearest.ok_or(Error::invalid("other", rule::same_body()))
    }

    /// Its shapes as lines, at its [`interpolated_pose`](Self::interpolated_pose). No line is further than `tolerance` from a
    /// curve, so half a pixel is about right.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::new();
    /// # world.add(Body::circle(20.0))?;
    /// # let draw_line = |_: [f32; 2], _: [f32; 2]| ();
    /// for body in world.bodies_in_view([0.0, 0.0], [1280.0, 720.0])? {
    ///     for outline in body.outlines(0.5)? {
    ///         outline.lines().for_each(|[from, to]| draw_line(from.to_f32(), to.to_f32()));
    ///     }
    /// }
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn outlines(&self, tolerance: f64) -> Result<Vec<Outline>> {
        let (tolerance, pose) = (check::length("tolerance", tolerance)?, self.interpolated_pose());
        Ok(self.shapes().iter().zip(0..).flat_map(|(shape, place)| outlines(shape, place, pose, tolerance)).collect())
    }

    /// What it touched in the last step and how hard, also if it sleeps. There is one contact for each two convex parts that
    /// met, in the order that the other bodies were added.
    ///
    /// In a world that records [`IMPULSES`](crate::EventGroups::IMPULSES), or has a body with a force threshold, the list has
    /// every impact too, and the impulses add up to all that contacts did to the body's momentum. Otherwise it has the lasting
    /// contacts alone, each with the force that it ended the step with, which is right for a body that rests or slides.
    ///
    /// ```
    /// # use carom::{Body, Bounds, World};
    /// let mut world = World::builder().gravity([0.0, -10.0]).bounds(Bounds::new([-5.0, 0.0], [5.0, 5.0])).build()?;
    /// let ball = world.add(Body::circle(0.5).at([0.0, 0.5]).mass(3.0))?;
    /// world.run(2.0)?;
    /// let force = world.body(ball)?.contacts()[0].normal_impulse / world.dt();
    /// assert!((force - 30.0).abs() < 0.01);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn contacts(&self) -> Vec<Contact> {
        let World { bodies, contacts, events, environment, .. } = self.world;
        contacts_of(bodies, contacts, &events.blows, self.index, environment.dt)
    }

    /// The contact that it stands on: the flattest that it still touches, if that is no steeper than `max_slope` in radians,
    /// or if two steeper ones hold it between them. `up` is the direction against gravity.
    pub fn ground(&self, up: impl Into<Vec2>, max_slope: f64) -> Result<Option<Contact>> {
        let (up, least_rise) = footing(up.into(), max_slope)?;
        Ok(ground_among(&self.contacts(), up, least_rise))
    }
}
