//! What the engine collides: convex polygons with a radius, arcs, and the half planes of a world's walls.

use std::f64::consts::{PI, TAU};

use super::seam::Seam;
use crate::Vec2;
use crate::math::{Aabb, Rotation, Transform};

/// The most corners of one piece. Larger outlines are cut up.
pub(crate) const MAX_CORNERS: usize = 8;

/// A corner, and the outward normal of the face from it to the next corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corner {
    pub point: Vec2,
    pub normal: Vec2,
}

/// Everything within `radius` of a convex core, whose corners turn from +x toward +y. One corner makes a circle, and
/// two make a capsule or a segment, with a face on each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull<'a> {
    pub corners: &'a [Corner],
    pub radius: f64,
}

/// A circular line, turning from `ends[0]` to `ends[1]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc<'a> {
    pub center: Vec2,
    pub radius: f64,
    /// None for a ring. Their normals point away from the centre.
    pub ends: &'a [Corner],
    /// Whether it is more than half a ring.
    pub major: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Convex,
    Arc {
        major: bool,
    },
    /// Its one corner is at the origin and holds the outward normal.
    HalfPlane,
}

/// The corners come last, so that those a piece doesn't use are never loaded.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Piece {
    pub kind: Kind,
    count: u8,
    fills_its_box: bool,
    /// The place among its body's shapes of the one that it is a part of.
    pub shape: u32,
    radius: f64,
    size: f64,
    center: Vec2,
    reach: f64,
    /// Of the box about `center` that holds a convex piece's core.
    half_extents: Vec2,
    /// One for each corner, if any of them touches a neighbour. Shared, so that a clone allocates nothing.
    seams: Option<std::sync::Arc<[Seam]>>,
    corners: [Corner; MAX_CORNERS],
}

impl Piece {
    #[inline]
    pub const fn circle(radius: f64) -> Piece {
        let center = Vec2::ZERO;
        Piece {
            kind: Kind::Convex,
            count: 1,
            fills_its_box: false,
            shape: 0,
            radius,
            size: radius,
            center,
            reach: radius,
            half_extents: center,
            seams: None,
            corners: [const { Corner { point: Vec2::ZERO, normal: Vec2::ZERO } }; MAX_CORNERS],
        }
    }

    /// The same, made in place. A piece is large, and moving one that has just been written stalls the processor.
    #[inline]
    pub fn circle_in(place: &mut Option<Piece>, radius: f64) -> &Piece {
        let piece = place.insert(const { Piece::circle(0.0) });
        (piece.radius, piece.size, piece.reach) = (radius, radius, radius);
        piece
    }

    /// Everything behind a surface through the origin.
    pub fn half_plane(outward_normal: Vec2) -> Piece {
        let mut piece = Piece { kind: Kind::HalfPlane, radius: 0.0, ..Piece::circle(f64::INFINITY) };
        piece.corners[0].normal = outward_normal;
        piece
    }

    /// `points` are from 1 to `MAX_CORNERS` distinct corners of a convex core, in order.
    pub fn convex(points: &[Vec2], radius: f64) -> Piece {
        let mut piece = Piece { count: points.len() as u8, ..Piece::circle(radius) };
        for (index, &point) in points.iter().enumerate() {
            let along = points[(index + 1) % points.len()] - point;
            piece.corners[index] = Corner { point, normal: -along.perp().normalized().unwrap_or_default() };
        }
        piece.center = points.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / points.len() as f64;
        piece.reach += points.iter().map(|&point| (point - piece.center).length()).fold(0.0, f64::max);
        piece.fit_box();
        piece.size = if piece.hull().is_line() { piece.reach } else { 0.5 * piece.hull().width() };
        piece
    }

    /// A ring, or the part of it that turns by `sweep` from the angle `from`.
    pub(super) fn arc(radius: f64, from: f64, sweep: f64) -> Piece {
        let mut piece = Piece { kind: Kind::Arc { major: sweep > PI }, count: 0, ..Piece::circle(radius) };
        if sweep < TAU {
            piece.count = 2;
            piece.size = radius * (0.5 * sweep).min(1.0);
            for (corner, angle) in piece.corners.iter_mut().zip([from, from + sweep]) {
                let normal = Rotation::new(angle).apply(Vec2::new(1.0, 0.0));
                *corner = Corner { point: normal * radius, normal };
            }
        }
        piece
    }

    /// Moves the piece within its frame.
    pub(super) fn place(&mut self, placement: &Transform) {
        self.center = placement.apply(self.center);
        for corner in &mut self.corners[..self.count as usize] {
            *corner = corner.placed(placement);
        }
        self.fit_box();
    }

    fn fit_box(&mut self) {
        let first = self.corners[0];
        self.corners[self.count.into()..].fill(first);
        let offsets = self.corners().iter().map(|corner| corner.point - self.center);
        self.half_extents = offsets.fold(Vec2::ZERO, |half, offset| half.max(offset).max(-offset));
        let is_square_on = |corner: &Corner| corner.normal.x * corner.normal.y == 0.0;
        self.fills_its_box = self.count == 4 && self.corners().iter().all(is_square_on);
    }

    /// A sliver cut from a thick outline keeps the outline's tolerances.
    pub(super) fn with_size_at_least(self, size: f64) -> Piece {
        Piece { size: self.size.max(size), ..self }
    }

    pub fn with_seams(&self, seams: Option<&[Seam]>) -> Piece {
        Piece { seams: seams.map(Into::into), ..*self }
    }

    /// The scale of tolerances: half the thickness, or half the length of what has none.
    #[inline]
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The centre of an arc's circle, or a point well inside a convex piece.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// A convex piece's corners, or an arc's ends.
    #[inline]
    pub fn corners(&self) -> &[Corner] {
        &self.corners[..self.count as usize]
    }

    /// A convex piece's corners, and then its first one over again. SIMD lanes can so run past its last.
    #[inline]
    pub fn padded_corners(&self) -> &[Corner; MAX_CORNERS] {
        &self.corners
    }

    #[inline]
    pub fn seams(&self) -> Option<&[Seam]> {
        self.seams.as_deref()
    }

    /// This piece, which must be convex, as plain geometry.
    #[inline]
    pub fn hull(&self) -> Hull<'_> {
        Hull { corners: self.corners(), radius: self.radius }
    }

    #[inline]
    pub fn as_arc(&self) -> Option<Arc<'_>> {
        let Kind::Arc { major } = self.kind else { return None };
        Some(Arc { center: self.center, radius: self.radius, ends: self.corners(), major })
    }

    /// The centre and radius of a circle that holds the piece.
    #[inline]
    pub fn bounding_circle(&self) -> (Vec2, f64) {
        match self.kind {
            Kind::Arc { major: false } => {
                let [from, to] = [self.corners[0].point, self.corners[1].point];
                ((from + to) * 0.5, 0.5 * (to - from).length())
            }
            _ => (self.center, self.reach),
        }
    }

    /// How far the piece reaches from its frame's origin.
    pub fn reach_from_origin(&self) -> f64 {
        let corners = self.corners().iter().map(|corner| corner.point.length()).fold(0.0, f64::max);
        match self.as_arc() {
            Some(arc) if arc.spans(arc.center) => arc.center.length() + arc.radius,
            Some(_) => corners,
            None => corners + self.radius,
        }
    }

    pub fn aabb(&self, at: &Transform) -> Aabb {
        let including = |all: Aabb, point: Vec2| all.union(Aabb { min: point, max: point });
        let corners = self.corners().iter().map(|corner| at.apply(corner.point)).fold(Aabb::EMPTY, including);
        match self.as_arc() {
            Some(arc) => [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
                .into_iter()
                .map(Vec2::from)
                .filter(|&axis| arc.spans(at.rotation.undo(axis)))
                .map(|axis| at.apply(arc.center) + axis * arc.radius)
                .fold(corners, including),
            None if self.kind == Kind::HalfPlane => corners.grown(f64::INFINITY),
            None => corners.grown(self.radius),
        }
    }

    /// The direction out of the piece at the part of it that is nearest to a point in its frame.
    pub fn normal_toward(&self, local_point: Vec2) -> Vec2 {
        let Some(arc) = self.as_arc() else { return self.hull().nearest(local_point).normal };
        let outward = (local_point - arc.center).normalized().unwrap_or(Vec2::new(1.0, 0.0));
        let nearest = match *arc.ends {
            [from, to] if !arc.spans(outward) => {
                if (from.normal - to.normal).dot(outward) > 0.0 {
                    from.point
                } else {
                    to.point
                }
            }
            _ => arc.center + outward * arc.radius,
        };
        (local_point - nearest).normalized().unwrap_or(outward)
    }

    /// The distance to a point in the piece's frame; negative inside.
    pub fn distance(&self, local_point: Vec2) -> f64 {
        match self.as_arc() {
            Some(arc) => arc.distance(local_point),
            None if self.kind == Kind::HalfPlane => self.corners[0].normal.dot(local_point),
            None if self.fills_its_box => {
                let offset = local_point - self.center;
                let beyond = Vec2::new(offset.x.abs(), offset.y.abs()) - self.half_extents;
                beyond.max(Vec2::ZERO).length() + beyond.x.max(beyond.y).min(0.0) - self.radius
            }
            None => self.hull().nearest(local_point).distance - self.radius,
        }
    }
}

impl Corner {
    #[inline]
    pub fn at(point: Vec2) -> Corner {
        Corner { point, normal: Vec2::ZERO }
    }

    #[inline]
    pub fn placed(&self, placement: &Transform) -> Corner {
        Corner { point: placement.apply(self.point), normal: placement.rotation.apply(self.normal) }
    }
}

/// The part of a hull's core that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// From the core; negative inside it.
    pub distance: f64,
    /// Out of the core, toward the point.
    pub normal: Vec2,
    /// The corner, or the face that starts at it.
    pub index: usize,
    pub on_face: bool,
}

impl Hull<'_> {
    #[inline]
    pub fn next(&self, index: usize) -> usize {
        if index + 1 == self.corners.len() { 0 } else { index + 1 }
    }

    #[inline]
    pub fn previous(&self, index: usize) -> usize {
        if index == 0 { self.corners.len() - 1 } else { index - 1 }
    }

    /// Whether it is a segment, with no thickness.
    #[inline]
    pub fn is_line(&self) -> bool {
        self.corners.len() == 2 && self.radius == 0.0
    }

    /// The least of `direction · corner` over the core.
    #[inline(always)]
    pub fn lowest(&self, direction: Vec2) -> f64 {
        let heights = self.corners.iter().map(|corner| direction.dot(corner.point));
        heights.fold(f64::INFINITY, |lowest, height| if height < lowest { height } else { lowest })
    }

    /// The narrowest gap that the hull fits through.
    pub fn width(&self) -> f64 {
        let across = self.corners.iter().map(|face| face.normal.dot(face.point) - self.lowest(face.normal));
        across.fold(f64::INFINITY, f64::min) + 2.0 * self.radius
    }

    /// The nearest part is the face that the point is furthest in front of, or one of that face's corners.
    #[inline(always)]
    pub fn nearest(&self, point: Vec2) -> Nearest {
        let from_corner = |index: usize| {
            let offset = point - self.corners[index].point;
            let distance = offset.length();
            let normal = if distance > 0.0 { offset / distance } else { Vec2::new(1.0, 0.0) };
            Nearest { distance, normal, index, on_face: false }
        };
        if self.corners.len() == 1 {
            return from_corner(0);
        }
        let (mut index, mut distance) = (0, f64::NEG_INFINITY);
        for (place, face) in self.corners.iter().enumerate() {
            let height = face.normal.dot(point - face.point);
            if height > distance {
                (index, distance) = (place, height);
            }
        }
        let Corner { point: start, normal } = self.corners[index];
        if distance > 0.0 || self.corners.len() == 2 {
            if normal.cross(point - start) < 0.0 {
                return from_corner(index);
            }
            if normal.cross(point - self.corners[self.next(index)].point) > 0.0 {
                return from_corner(self.next(index));
            }
        }
        Nearest { distance, normal, index, on_face: true }
    }
}

impl Arc<'_> {
    /// Whether the arc lies in this direction from its centre.
    #[inline]
    pub fn spans(&self, direction: Vec2) -> bool {
        let [from, to] = self.ends else { return true };
        let (after_start, before_end) = (from.normal.cross(direction) >= 0.0, direction.cross(to.normal) >= 0.0);
        if self.major { after_start || before_end } else { after_start && before_end }
    }

    pub fn distance(&self, point: Vec2) -> f64 {
        if self.spans(point - self.center) {
            ((point - self.center).length() - self.radius).abs()
        } else {
            self.ends.iter().map(|end| (point - end.point).length()).fold(f64::INFINITY, f64::min)
        }
    }
}
