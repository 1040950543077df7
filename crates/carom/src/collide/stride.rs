//! One stride of conservative advancement: how long two pieces, as they stand, are sure not to make a new contact.
//!
//! Each way in which the pair could touch is a gap with a bound on how fast it closes. A gap that is already closed,
//! as after a bounce or at a seam, is allowed to close by a little more: the `slack`.

use super::arc::{
    circle_contact, circles, closest_to_end, inner_contact, is_inside, is_outer, nearest_to_center, placed_arc, tip,
};
use super::convex::{Axis, Closest};
use super::exposed::{CornerBuffer, PlacedPiece, replacement};
use super::motion::Motion;
use crate::Vec2;
use crate::math::Transform;
use crate::shape::{Arc, Corner, Hull, Kind, Piece};

pub(super) struct Stride {
    /// The gap at which pieces count as touching.
    pub level: f64,
    /// How near to `level` is near enough.
    pub tolerance: f64,
    pub slack: f64,
    /// The answer so far. Each gap can only shorten it.
    pub time: f64,
    /// Whether some gap is closed, so that there may be a contact now.
    pub touching: bool,
}

impl Stride {
    /// `b` is placed `at` in the frame of `a`.
    #[inline]
    pub fn shorten(&mut self, a: &Piece, b: &Piece, at: &Transform, motion: &Motion, buffer: &mut CornerBuffer) {
        let placed = buffer.place(b, at);
        match (a.as_arc(), placed_arc(b, &placed)) {
            (Some(arc), Some(other)) => self.arcs(&arc, &other, placed.size, motion),
            (Some(arc), None) => self.arc(&arc, &placed, motion),
            (None, Some(arc)) => self.arc_on_wall(a.corners()[0].normal, &arc, motion),
            _ if a.kind == Kind::HalfPlane => self.plane(a.corners()[0].normal, 0.0, &placed.hull, motion),
            _ => self.convex(
                &PlacedPiece::new(a),
                &placed,
                &Closest::new(&a.hull(), &placed.hull, f64::INFINITY),
                motion,
            ),
        }
    }

    #[inline]
    fn is_closed(&self, gap: f64) -> bool {
        gap <= self.level + self.tolerance
    }

    /// How much further a gap may close.
    #[inline]
    fn room(&mut self, gap: f64) -> f64 {
        self.touching |= self.is_closed(gap);
        if self.is_closed(gap) { self.slack } else { gap - self.level }
    }

    /// The second body's `hull` against the first's plane, `normal · x = height`.
    #[inline(always)]
    fn plane(&mut self, normal: Vec2, height: f64, hull: &Hull, motion: &Motion) {
        let gap_at = motion.toward_plane(normal);
        for corner in hull.corners {
            let room = self.room(normal.dot(corner.point) - height - hull.radius);
            self.time = gap_at(corner.point, room).open_for(self.time);
        }
    }

    #[inline(always)]
    fn convex(&mut self, a: &PlacedPiece, b: &PlacedPiece, closest: &Closest, motion: &Motion) {
        let replaced = if self.is_closed(closest.gap) { replacement(a, b, closest, self.level) } else { None };
        let Axis { normal, flipped } = replaced.map_or(closest.axis, |replaced| replaced.axis);
        let (own, other, motion) = if flipped { (b, a, motion.reversed()) } else { (a, b, *motion) };
        self.plane(normal, own.hull.radius - own.hull.lowest(-normal), &other.hull, &motion);
    }

    /// A closed `gap` to a part of a circle where the arc is not. To matter it must open again, which it does at
    /// `speed` at most, and the arc must come round, which takes `wait` at least.
    fn phantom(&mut self, gap: f64, speed: f64, wait: f64) {
        let depth = self.level - gap;
        self.touching |= depth <= self.slack;
        self.time = self.time.min((depth.max(self.slack) / speed).max(wait));
    }

    fn arc(&mut self, arc: &Arc, placed: &PlacedPiece, motion: &Motion) {
        let center = Corner::at(arc.center);
        let disc = PlacedPiece::round(&center, arc.radius);
        let closest = Closest::new(&disc.hull, &placed.hull, f64::INFINITY);
        if !self.is_closed(closest.gap) || is_outer(arc, placed, &closest) {
            return self.convex(&disc, placed, &closest, motion);
        }
        let mut held_inside = false;
        for corner in placed.hull.corners {
            let inner = inner_contact(arc, corner.point, placed.hull.radius);
            if !self.is_closed(inner.gap) || (arc.spans(-inner.normal) && is_inside(arc, corner.point, placed.center)) {
                let room = self.room(inner.gap);
                self.time = motion.time_to_rim(arc.center, corner.point, room, self.time);
                held_inside = true;
            } else {
                let wait = distance_to_sector(arc, corner.point) / motion.most_speed(corner.point);
                self.phantom(inner.gap, motion.most_radial_speed(arc.center, corner.point), wait);
            }
        }
        if !held_inside {
            let fastest = |speed: &dyn Fn(Vec2) -> f64| {
                placed.hull.corners.iter().map(|corner| speed(corner.point)).fold(0.0, f64::max)
            };
            // The point nearest the centre also slides along a face as the piece moves and turns.
            let sliding = if placed.hull.corners.len() > 1 { motion.reversed().most_speed(arc.center) } else { 0.0 };
            let to_sector = distance_to_sector(arc, nearest_to_center(arc, placed, &closest).0);
            let wait = to_sector / (fastest(&|point| motion.most_speed(point)) + sliding);
            self.phantom(closest.gap, fastest(&|point| motion.most_radial_speed(arc.center, point)), wait);
        }
        for (end, corner) in arc.ends.iter().enumerate() {
            self.convex(&PlacedPiece::round(corner, 0.0), placed, &closest_to_end(arc, end, placed), motion);
        }
    }

    fn arcs(&mut self, arc: &Arc, other: &Arc, size: f64, motion: &Motion) {
        (0..other.ends.len()).for_each(|end| self.arc(arc, &tip(other, end, size), motion));
        (0..arc.ends.len()).for_each(|end| self.arc(other, &tip(arc, end, size), &motion.reversed()));
        let (point, is_inner) = circles(arc, other);
        if self.is_closed(point.gap) && circle_contact(arc, other).is_none() {
            return self.phantom(point.gap, motion.most_radial_speed(arc.center, other.center), 0.0);
        }
        let room = self.room(point.gap);
        self.time = if is_inner {
            motion.time_to_rim(arc.center, other.center, room, self.time)
        } else {
            motion.toward_plane(point.normal)(other.center, room).open_for(self.time)
        };
    }

    fn arc_on_wall(&mut self, normal: Vec2, arc: &Arc, motion: &Motion) {
        self.plane(normal, 0.0, &Hull { corners: arc.ends, radius: 0.0 }, motion);
        let gap = normal.dot(arc.center) - arc.radius;
        if !self.is_closed(gap) || arc.spans(-normal) {
            self.plane(normal, 0.0, &Hull { corners: &[Corner::at(arc.center)], radius: arc.radius }, motion);
        } else {
            let turning = (motion.spins[1] - motion.spins[0]).abs() * arc.radius;
            let wait = distance_to_sector(arc, arc.center - normal * arc.radius) / turning;
            self.phantom(gap, motion.most_speed(arc.center), wait);
        }
    }
}

/// How far a point is from the wedge that the arc spans.
fn distance_to_sector(arc: &Arc, point: Vec2) -> f64 {
    let offset = point - arc.center;
    if arc.spans(offset) {
        return 0.0;
    }
    let to_edge = |end: &Corner| (offset - end.normal * offset.dot(end.normal).max(0.0)).length();
    arc.ends.iter().map(to_edge).fold(f64::INFINITY, f64::min)
}
