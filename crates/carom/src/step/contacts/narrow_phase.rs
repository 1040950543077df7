//! The narrow phase: the manifold of a contact pair, which is its contact points at one instant.
//!
//! A ball against a ball or a wall has a closed formula. Any other pair goes to [`crate::collide`].

use super::pair::ContactPair;
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::collide::{ContactPoint, Manifold, clearance_within, face_ahead, manifold};
use crate::math::{Rotation, Transform};
use crate::tolerance::{GOLDEN_ANGLE, ONE_WAY_COSINE, ONE_WAY_DEPTH};

/// Up to two contact points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ContactPoints {
    points: [Option<ContactPoint>; 2],
    /// The instant of the step that they are for.
    pub time: f64,
}

impl ContactPoints {
    #[inline]
    fn of(manifold: &Manifold) -> ContactPoints {
        ContactPoints { points: [manifold.points().first().copied(), manifold.points().get(1).copied()], time: 0.0 }
    }

    #[inline]
    fn one(point: Option<ContactPoint>) -> ContactPoints {
        ContactPoints { points: [point, None], time: 0.0 }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &ContactPoint> + Clone {
        self.points.iter().flatten()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    #[inline]
    pub fn map<T>(&self, of: impl Fn(&ContactPoint) -> T) -> [Option<T>; 2] {
        [self.points[0].as_ref().map(&of), self.points[1].as_ref().map(&of)]
    }
}

impl ContactPair {
    /// The points within `margin` at an instant of the step, less those that a one-way body lets through.
    #[inline(always)]
    pub fn points(&self, bodies: &Bodies, time: f64, margin: f64) -> ContactPoints {
        let points = if self.is_round(bodies) {
            ContactPoints::one(Some(self.round_point(bodies, time)).filter(|point| point.gap <= margin))
        } else {
            self.piece_points(
                bodies,
                [bodies.transform_at(self.a as usize, time), bodies.transform_at(self.b as usize, time)],
                margin,
            )
        };
        ContactPoints { time, ..if self.may_be_one_way(bodies) { self.stopped(bodies, points) } else { points } }
    }

    /// For a pair with no points: those with the [face that it would slide on to](face_ahead).
    pub fn points_ahead(&self, bodies: &Bodies, time: f64, dt: f64, margin: f64) -> ContactPoints {
        let ((a, b), spares) = (self.bodies(), [&mut None, &mut None]);
        let [piece_a, piece_b] = self.pieces(bodies, spares);
        let (at_a, at_b) = (bodies.transform_at(a, time), bodies.transform_at(b, time));
        let travel = (bodies.path[a].velocity - bodies.velocity_at(b, at_a.position)) * (dt - time);
        let found = face_ahead(piece_a, &at_a, piece_b, &at_b, travel, margin);
        let points = ContactPoints::of(&found);
        ContactPoints { time, ..if self.may_be_one_way(bodies) { self.stopped(bodies, points) } else { points } }
    }

    /// A lower bound of the distance between the pieces, which is looser where it is over `margin`. It ignores seams.
    pub fn clearance(&self, bodies: &Bodies, time: f64, margin: f64) -> f64 {
        if self.is_round(bodies) {
            return self.round_point(bodies, time).gap;
        }
        let ((a, b), spare_a, spare_b) = (self.bodies(), &mut None, &mut None);
        let (first, second) = (bodies.piece(a, self.piece_a, spare_a), bodies.piece(b, self.piece_b, spare_b));
        clearance_within(first, &bodies.transform_at(a, time), second, &bodies.transform_at(b, time), margin)
    }

    /// The contact point of a [round](Self::is_round) pair at an instant, however far apart they are.
    #[inline(always)]
    pub fn round_point(&self, bodies: &Bodies, time: f64) -> ContactPoint {
        let (a, b) = self.bodies();
        let center = bodies.path[a].position_at(time);
        let between = bodies.path[b].position_at(time) - center;
        let (normal, distance) = if bodies.properties[b].is(Flags::WALL) {
            let normal = -Bodies::wall_normal(b);
            (normal, between.dot(normal))
        } else {
            let distance = between.length();
            (if distance > 0.0 { between / distance } else { self.any_direction(bodies) }, distance)
        };
        let gap = distance - (bodies.properties[a].radius + bodies.properties[b].radius);
        ContactPoint { position: center + normal * (bodies.properties[a].radius + 0.5 * gap), normal, gap, feature: 0 }
    }

    /// Balls with one centre have no normal. Each pair gets its own, by the golden angle, so that they fan out.
    #[cold]
    fn any_direction(&self, bodies: &Bodies) -> Vec2 {
        let order = |index: u32| f64::from(bodies.record(index as usize).spoke);
        let spoke =
            |index: u32| Rotation::new(GOLDEN_ANGLE * order(index)).apply(Vec2::new((order(index) + 1.0).sqrt(), 0.0));
        (spoke(self.b) - spoke(self.a)).normalized().unwrap_or(Vec2::new(1.0, 0.0))
    }

    /// The same as [`points`](Self::points), with the bodies' centres of mass somewhere off their paths.
    pub fn points_at(&self, bodies: &Bodies, places: [Transform; 2], margin: f64) -> ContactPoints {
        let points = self.piece_points(bodies, places, margin);
        if self.may_be_one_way(bodies) { self.stopped(bodies, points) } else { points }
    }

    fn piece_points(&self, bodies: &Bodies, [at_a, at_b]: [Transform; 2], margin: f64) -> ContactPoints {
        let spares = [&mut None, &mut None];
        let [piece_a, piece_b] = self.pieces(bodies, spares);
        ContactPoints::of(&manifold(piece_a, &at_a, piece_b, &at_b, margin))
    }

    /// For a pair with no points: one that lifts `a` against its fall, if its middle is inside a piece that shows it no
    /// face. A body that has been built in would otherwise drop through the level.
    pub fn way_out(&self, bodies: &Bodies) -> Option<ContactPoints> {
        let (a, b) = self.bodies();
        let is_one_way = || bodies.one_way(a, self.piece_a).or(bodies.one_way(b, self.piece_b)).is_some();
        if !bodies.properties[b].may_have_seams() || self.may_be_one_way(bodies) && is_one_way() {
            return None;
        }
        let middle = bodies.form(a).map_or(Vec2::ZERO, |form| form.pieces[self.piece_a as usize].center());
        let position = bodies.transform(a).apply(middle);
        let is_inside = bodies.piece(b, self.piece_b, &mut None).distance(bodies.transform(b).undo(position)) <= 0.0;
        let normal = || bodies.path[a].acceleration.normalized().unwrap_or(Vec2::new(0.0, -1.0));
        let point = || ContactPoint { position, normal: normal(), gap: -self.size(bodies), feature: 0 };
        is_inside.then(|| ContactPoints::one(Some(point())))
    }

    /// A one-way body stops only what lands on its open face, not what is beside it or on its way through.
    #[inline(never)]
    fn stopped(&self, bodies: &Bodies, points: ContactPoints) -> ContactPoints {
        let (a, b) = self.bodies();
        let deep = points.iter().any(|point| point.gap < -ONE_WAY_DEPTH * self.size(bodies));
        let (a, b) = (bodies.one_way(a, self.piece_a), bodies.one_way(b, self.piece_b));
        let stops = |one_way: Option<Vec2>, outward: Vec2| {
            one_way.is_none_or(|way| !deep && outward.dot(way) > ONE_WAY_COSINE * way.length())
        };
        let is_stopped = |point: &ContactPoint| stops(a, point.normal) && stops(b, -point.normal);
        ContactPoints { points: points.points.map(|point| point.filter(is_stopped)), ..points }
    }
}
