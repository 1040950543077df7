//! Where each body is, and what pieces it is made of.

use std::sync::Arc;

use super::collider::Collider;
use super::details::Filtering;
use super::id::{FIRST_BODY, FIRST_WALL};
use super::properties::Flags;
use super::store::Bodies;
use crate::collide::Turned;
use crate::environment::Environment;
use crate::math::{Aabb, Rotation, Transform};
use crate::shape::{Form, Kind, Piece};
use crate::threads::{Executor, runs};
use crate::tree::Tree;
use crate::{Bounds, Pose, Vec2};

impl Bodies {
    /// The centre of mass in the body's own frame.
    #[inline]
    pub fn centroid(&self, index: usize) -> Vec2 {
        if self.has_forms { self.form(index).map_or(Vec2::ZERO, |form| form.centroid) } else { Vec2::ZERO }
    }

    /// The pose of the body's origin, given that of its centre of mass.
    #[inline]
    pub fn origin(&self, index: usize, center: Pose) -> Pose {
        let centroid = self.centroid(index);
        if centroid == Vec2::ZERO { center } else { Pose::new(center.transform(-centroid), center.angle) }
    }

    #[inline]
    pub fn pose(&self, index: usize) -> Pose {
        self.origin(index, Pose::new(self.path[index].position, self.path[index].angle))
    }

    /// Puts the body's origin at `pose`, with no motion to interpolate.
    pub fn set_pose(&mut self, index: usize, pose: Pose) {
        let centroid = self.centroid(index);
        let center = if centroid == Vec2::ZERO { pose.position } else { pose.transform(centroid) };
        (self.path[index].position, self.path[index].angle) = (center, pose.angle);
        self.previous[index] = Pose::new(center, pose.angle);
        self.refresh_rotation(index);
    }

    #[inline(always)]
    pub fn refresh_rotation(&mut self, index: usize) {
        if !self.properties[index].is(Flags::BALL) {
            self.rotations.grow(index + 1, (0.0, Rotation::IDENTITY));
            self.rotations[index] = (self.path[index].angle, Rotation::new(self.path[index].angle));
        }
    }

    /// The same for all the awake bodies.
    pub fn refresh_rotations(&mut self, executor: &Executor) {
        let awake = self.first_awake.min(self.rotations.len())..self.rotations.len();
        executor.each(
            self.rotations[awake.clone()].chunks_mut(Executor::GRAIN / 4).zip(runs(awake, Executor::GRAIN / 4)),
            |(rotations, run)| {
                for ((rotation, path), properties) in
                    rotations.iter_mut().zip(&self.path[run.clone()]).zip(&self.properties[run])
                {
                    if !properties.is(Flags::BALL) && rotation.0.to_bits() != path.angle.to_bits() {
                        *rotation = (path.angle, Rotation::new(path.angle));
                    }
                }
            },
        );
    }

    /// Places the body's pieces, between steps or at the start of one.
    #[inline]
    pub fn transform(&self, index: usize) -> Transform {
        let properties = &self.properties[index];
        let rotation = if properties.is(Flags::BALL) { Rotation::IDENTITY } else { self.rotations[index].1 };
        Transform { position: self.path[index].position, rotation }
    }

    /// Places the body's pieces at an instant of a step.
    #[inline(always)]
    pub fn transform_at(&self, index: usize, time: f64) -> Transform {
        let (path, properties) = (&self.path[index], &self.properties[index]);
        let rotation = if properties.is(Flags::BALL) {
            Rotation::IDENTITY
        } else {
            let (angle, rotation) = self.rotations[index];
            rotation.turned(path.angle_at(time) - angle)
        };
        Transform { position: path.position_at(time), rotation }
    }

    /// The cosine and the sine of any body's angle as a step starts, a ball's too.
    #[inline(always)]
    pub fn heading(&self, index: usize) -> Vec2 {
        let is_ball = self.properties[index].is(Flags::BALL);
        let Rotation { cos, sin } =
            if is_ball { Rotation::new(self.path[index].angle) } else { self.transform(index).rotation };
        Vec2::new(cos, sin)
    }

    /// A piece for a SIMD lane, and the way from the centre of mass to its centre. `None` unless it is convex.
    #[inline(always)]
    pub fn turned<'a>(
        &self,
        index: usize,
        piece: impl FnOnce() -> Option<&'a Piece>,
        rotation: impl FnOnce() -> Rotation,
    ) -> Option<(Turned<'a>, Vec2)> {
        if self.properties[index].is(Flags::BALL) {
            return Some((Turned::ball(self.properties[index].radius), Vec2::ZERO));
        }
        let (piece, rotation) = (piece()?, rotation());
        (piece.kind == Kind::Convex).then(|| (Turned::new(piece, rotation), rotation.apply(piece.center())))
    }

    pub fn piece_count(&self, index: usize) -> u32 {
        let compound = self.properties[index].is(Flags::COMPOUND).then(|| self.form(index)).flatten();
        compound.map_or(1, |form| form.pieces.len() as u32)
    }

    /// One convex piece, about the centre of mass, with only the seams within its own body.
    ///
    /// A ball keeps no piece, so one is made in `spare`. Returning it by value would make every call copy a piece.
    #[inline]
    pub fn piece<'a>(&'a self, index: usize, piece: u32, spare: &'a mut Option<Piece>) -> &'a Piece {
        if let Some(form) = self.form(index) {
            return &form.pieces[piece as usize];
        }
        Piece::circle_in(spare, self.properties[index].radius)
    }

    /// Visits at least the pieces within `radius` of a point in the body's own frame.
    #[inline]
    pub fn pieces_near(&self, index: usize, point: Vec2, radius: f64, mut visit: impl FnMut(u32)) {
        match self.properties[index].is(Flags::COMPOUND).then(|| self.form(index)).flatten() {
            Some(form) => _ = form.any_piece_in(&Aabb::around(point, radius), |piece| (visit(piece), false).1),
            None => visit(0),
        }
    }

    /// The distance from the body to a point, negative inside it, or some more if that is over `within`.
    pub fn distance(&self, index: usize, point: Vec2, within: f64) -> f64 {
        let (local, mut least) = (self.transform(index).undo(point), f64::INFINITY);
        self.pieces_near(index, local, within, |piece| {
            if !self.is_feeler(index, piece) {
                least = least.min(self.piece(index, piece, &mut None).distance(local));
            }
        });
        least
    }

    /// The velocity of a point that moves with the body, between steps.
    pub fn velocity_at(&self, index: usize, point: Vec2) -> Vec2 {
        let path = &self.path[index];
        path.velocity + (point - path.position).perp() * path.spin
    }

    /// The narrowest gap that the body fits through.
    pub fn width(&self, index: usize) -> f64 {
        self.form(index).map_or(2.0 * self.properties[index].radius, |form| form.width)
    }

    /// A box that holds the body, between steps.
    pub fn aabb(&self, index: usize) -> Aabb {
        let at = self.transform(index);
        let Some(form) = self.form(index) else { return Aabb::around(at.position, self.properties[index].radius) };
        let of_pieces = || form.pieces.iter().fold(Aabb::EMPTY, |all, piece| all.union(piece.aabb(&at)));
        form.tree().and_then(Tree::bounds).map_or_else(of_pieces, |bounds| bounds.placed(&at))
    }

    /// The least that any of its pieces counts as.
    #[inline]
    pub fn least_size(&self, index: usize) -> f64 {
        match &self.properties[index] {
            properties if properties.is_static() => f64::INFINITY,
            properties if properties.is(Flags::COMPOUND) => self.form(index).map_or(0.0, |form| form.least_size),
            properties => properties.size,
        }
    }

    #[inline(never)]
    pub fn piece_size(&self, index: usize, piece: u32) -> f64 {
        self.piece(index, piece, &mut None).size()
    }

    /// Gives the body new geometry, and puts its origin at `pose`.
    pub fn set_collider(
        &mut self,
        index: usize,
        collider: Collider,
        filtering: Filtering,
        pose: Pose,
        environment: &Environment,
    ) {
        let (radius, size, form, mut circle) = match collider {
            Collider::Ball(radius, circle) => (radius, radius, None, circle),
            Collider::Form(form) => (form.radius, form.size, Some(form), None),
        };
        let properties = &mut self.properties[index];
        (properties.radius, properties.size) = (radius, size);
        properties.flags.set(Flags::BALL, form.is_none());
        properties.flags.set(Flags::COMPOUND, form.as_ref().is_some_and(|form| form.pieces.len() > 1));
        self.has_kinematics |= properties.is(Flags::KINEMATIC);
        self.has_forms |= form.is_some();
        let slot = properties.slot as usize;
        if form.is_some() || slot < self.forms.len() {
            self.forms.grow(slot + 1, None);
            self.forms[slot] = form;
        }
        if circle != self.details(index).circle {
            self.edit_details(index, &mut |details| details.circle = circle.take());
        }
        self.set_filtering(index, filtering);
        self.set_pose(index, pose);
        self.refresh_mass(index, environment);
    }

    /// Inward, in the order of [`Bounds::walls`].
    #[inline]
    pub fn wall_normal(index: usize) -> Vec2 {
        [Vec2::new(1.0, 0.0), Vec2::new(-1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(0.0, -1.0)][index - FIRST_WALL]
    }

    /// Without bounds the four bodies stay, but as nothing that can be hit.
    pub fn set_walls(&mut self, bounds: Option<&Bounds>) {
        (FIRST_WALL..FIRST_BODY).for_each(|index| self.properties[index].flags.set(Flags::WALL, bounds.is_some()));
        self.changes.surroundings = true;
        let Some(bounds) = bounds else { return };
        for (index, point) in (FIRST_WALL..).zip(bounds.walls()) {
            self.path[index].position = point;
            self.forms[index].get_or_insert_with(|| Arc::new(Form::half_plane(Bodies::wall_normal(index))));
            self.properties[index].set_material(bounds.restitution, bounds.friction);
        }
    }
}
