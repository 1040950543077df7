//! Two pieces of two bodies, and what the support and impact stages both ask about them.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::collide::{ContactPoint, manifold};
use crate::math::Rotation;
use crate::tolerance::DEEPEST;

/// `a` is dynamic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Link {
    pub a: u32,
    pub b: u32,
    pub piece_a: u32,
    pub piece_b: u32,
}

/// Up to two contact points.
#[derive(Clone, Copy, Default)]
pub(crate) struct Points([Option<ContactPoint>; 2]);

impl Points {
    pub fn iter(&self) -> impl Iterator<Item = &ContactPoint> + Clone {
        self.0.iter().flatten()
    }

    #[inline]
    pub fn map<T>(&self, of: impl Fn(&ContactPoint) -> T) -> [Option<T>; 2] {
        [self.0[0].as_ref().map(&of), self.0[1].as_ref().map(&of)]
    }
}

#[inline(always)]
fn size(bodies: &Bodies, body: usize, piece: u32) -> f64 {
    match &bodies.solid[body] {
        solid if solid.is_static() => f64::INFINITY,
        solid if solid.is(Flags::COMPOUND) => bodies.piece_size(body, piece).max(0.1 * solid.size),
        solid => solid.size,
    }
}

impl Link {
    #[inline]
    pub fn bodies(&self) -> (usize, usize) {
        (self.a as usize, self.b as usize)
    }

    /// The same for either order of the bodies.
    #[inline]
    pub fn sorted(self) -> Link {
        if self.a < self.b { self } else { Link { a: self.b, b: self.a, piece_a: self.piece_b, piece_b: self.piece_a } }
    }

    /// The scale of the pair's tolerances. What is static has no say, and a sliver of a compound only a little.
    #[inline]
    pub fn size(&self, bodies: &Bodies) -> f64 {
        size(bodies, self.a as usize, self.piece_a).min(size(bodies, self.b as usize, self.piece_b))
    }

    /// Whether this is a ball against a ball or a wall, which has one contact point and closed formulas.
    #[inline]
    pub fn is_round(&self, bodies: &Bodies) -> bool {
        bodies.solid[self.a as usize].is(Flags::BALL) && bodies.solid[self.b as usize].is(Flags::BALL | Flags::WALL)
    }

    /// The contact point of a [round](Self::is_round) pair at an instant, however far apart they are.
    #[inline(always)]
    pub fn round_point(&self, bodies: &Bodies, time: f64) -> ContactPoint {
        let (a, b) = self.bodies();
        let center = bodies.path[a].position_at(time);
        let between = bodies.path[b].position_at(time) - center;
        let (normal, distance) = if bodies.solid[b].is(Flags::WALL) {
            let normal = -Bodies::wall_normal(b);
            (normal, between.dot(normal))
        } else {
            let distance = between.length();
            (if distance > 0.0 { between / distance } else { self.any_direction() }, distance)
        };
        let gap = distance - (bodies.solid[a].radius + bodies.solid[b].radius);
        ContactPoint { position: center + normal * (bodies.solid[a].radius + 0.5 * gap), normal, gap, feature: 0 }
    }

    /// Balls with one centre have no normal. Each pair gets its own, by the golden angle, so that they fan out.
    #[cold]
    fn any_direction(&self) -> Vec2 {
        let order = |index: u32| f64::from(index % 1024);
        let spoke = |index: u32| {
            Rotation::new(2.399_963_229_728_653 * order(index)).apply(Vec2::new((order(index) + 1.0).sqrt(), 0.0))
        };
        (spoke(self.b) - spoke(self.a)).normalized().unwrap_or(Vec2::new(1.0, 0.0))
    }

    /// The points within `margin` at an instant of the step, less those that a one-way body lets through.
    #[inline(always)]
    pub fn points(&self, bodies: &Bodies, time: f64, margin: f64) -> Points {
        if self.is_round(bodies) && !self.may_be_one_way(bodies) {
            return Points([Some(self.round_point(bodies, time)).filter(|point| point.gap <= margin), None]);
        }
        self.any_points(bodies, time, margin)
    }

    fn any_points(&self, bodies: &Bodies, time: f64, margin: f64) -> Points {
        let (a, b) = self.bodies();
        let mut points = if self.is_round(bodies) {
            [Some(self.round_point(bodies, time)).filter(|point| point.gap <= margin), None]
        } else {
            let (spare_a, spare_b) = (&mut None, &mut None);
            let (piece_a, piece_b) =
                (bodies.piece_in(a, self.piece_a, spare_a), bodies.piece_in(b, self.piece_b, spare_b));
            let found =
                manifold(piece_a, &bodies.transform_at(a, time), piece_b, &bodies.transform_at(b, time), margin);
            [found.points().first().copied(), found.points().get(1).copied()]
        };
        if self.may_be_one_way(bodies) {
            let deep = points.iter().flatten().any(|point| point.gap < -DEEPEST * self.size(bodies));
            // A one-way body stops only what lands on its open face, not what is beside it or on its way through.
            let stops = |body: usize, outward: Vec2| {
                bodies.details(body).one_way.is_none_or(|way| !deep && outward.dot(way) > 0.25 * way.length())
            };
            points = points.map(|point| point.filter(|point| stops(a, point.normal) && stops(b, -point.normal)));
        }
        Points(points)
    }

    /// Walls stop even a one-way body.
    #[inline]
    pub fn may_be_one_way(&self, bodies: &Bodies) -> bool {
        let (a, b) = (&bodies.solid[self.a as usize], &bodies.solid[self.b as usize]);
        (a.is(Flags::SPECIAL_SURFACE) || b.is(Flags::SPECIAL_SURFACE)) && !b.is(Flags::WALL)
    }

    /// From each centre of mass to a contact point. A ball's arm is its radius, so a push never turns it.
    #[inline(always)]
    pub fn arms(&self, bodies: &Bodies, point: &ContactPoint, time: f64) -> (Vec2, Vec2) {
        let arm = |index: u32, outward: Vec2| match &bodies.solid[index as usize] {
            solid if solid.is(Flags::BALL | Flags::WALL) => outward * solid.radius,
            _ => point.position - bodies.path[index as usize].position_at(time),
        };
        (arm(self.a, point.normal), arm(self.b, -point.normal))
    }

    /// The speed along `normal.perp()` at which conveyors make `b`'s surface run past `a`'s.
    pub fn belt_speed(&self, bodies: &Bodies) -> f64 {
        let speed = |index: usize| {
            if bodies.solid[index].is(Flags::SPECIAL_SURFACE) { bodies.details(index).surface_speed } else { 0.0 }
        };
        -(speed(self.a as usize) + speed(self.b as usize))
    }
}
