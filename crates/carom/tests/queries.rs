//! Queries against brute force over the shapes as they were drawn, on seeded worlds that keep changing.

use carom::{Body, BodyId, BodyRef, BodyType, Bounds, Filter, Geometry, Pose, Shape, Vec2, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::f64::consts::TAU;

/// The most by which the outlines of the reference, in which arcs are chains, differ from the true ones.
const COARSE: f64 = 1e-3;

/// Everything within `radius` of a path, and inside it too if it is `filled`.
struct Drawing {
    points: Vec<Vec2>,
    radius: f64,
    filled: bool,
}

fn to_line(point: Vec2, from: Vec2, to: Vec2) -> f64 {
    let share = if from == to { 0.0 } else { (point - from).dot(to - from) / (to - from).length_squared() };
    (point - from - (to - from) * share.clamp(0.0, 1.0)).length()
}

impl Drawing {
    fn new(shape: &Shape, pose: Pose) -> Drawing {
        let closed = |points: &[Vec2]| [points, &points[..1]].concat();
        let (points, radius, filled) = match *shape.geometry() {
            Geometry::Circle { radius, .. } => (vec![Vec2::ZERO; 2], radius, false),
            Geometry::Box { size, corner_radius, .. } => {
                let (x, y) = (0.5 * size.x - corner_radius, 0.5 * size.y - corner_radius);
                (closed(&[(-x, -y), (x, -y), (x, y), (-x, y)].map(Vec2::from)), corner_radius, true)
            }
            Geometry::Capsule { a, b, radius, .. } => (vec![a, b], radius, false),
            Geometry::Polygon { ref points, .. } => (closed(points), 0.0, true),
            Geometry::Segment { a, b, .. } => (vec![a, b], 0.0, false),
            Geometry::Chain { ref points, .. } => (points.clone(), 0.0, false),
            Geometry::Arc { radius, span, .. } => {
                let [from, to] = span.unwrap_or([0.0, TAU]);
                let point = |step: i32| {
                    Pose::new(Vec2::ZERO, from + (to - from) * f64::from(step) / 100.0).transform([radius, 0.0])
                };
                ((0..=100).map(point).collect(), 0.0, false)
            }
            _ => unreachable!(),
        };
        Drawing {
            points: points.iter().map(|&point| pose.transform(shape.pose().transform(point))).collect(),
            radius,
            filled,
        }
    }

    fn lines(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.points.windows(2).map(|pair| (pair[0], pair[1]))
    }

    /// Negative inside.
    fn to_point(&self, point: Vec2) -> f64 {
        let crosses =
            |&(a, b): &(Vec2, Vec2)| (a.y > point.y) != (b.y > point.y) && (b - a).cross(point - a) * (b.y - a.y) > 0.0;
        let distance = self.lines().map(|(from, to)| to_line(point, from, to)).fold(f64::INFINITY, f64::min);
        (if self.filled && self.lines().filter(crosses).count() % 2 == 1 { -distance } else { distance }) - self.radius
    }

    /// Negative if they overlap, by a measure that is small only if they barely do.
    fn to_drawing(&self, other: &Drawing) -> f64 {
        let corners = |a: &Drawing, b: &Drawing| {
            a.points.iter().map(|&point| b.to_point(point) - a.radius).fold(f64::INFINITY, f64::min)
        };
        let splits = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
        let near = corners(self, other).min(corners(other, self));
        let crossed = self.lines().any(|a| other.lines().any(|b| splits(a, b) && splits(b, a)));
        if crossed { -near.abs() } else { near }
    }
}

fn distance(body: &BodyRef, drawing: &Drawing) -> f64 {
    body.shapes().iter().map(|shape| Drawing::new(shape, body.pose()).to_drawing(drawing)).fold(f64::INFINITY, f64::min)
}

fn line(from: Vec2, to: Vec2) -> Drawing {
    Drawing { points: vec![from, to], radius: 0.0, filled: false }
}

fn vector(most: f64) -> impl Strategy<Value = Vec2> {
    (-most..most, -most..most).prop_map(Vec2::from)
}

fn pose() -> impl Strategy<Value = Pose> {
    (vector(10.0), 0.0..TAU).prop_map(|(position, angle)| Pose::new(position, angle))
}

fn solid() -> impl Strategy<Value = Shape> {
    let notched = |size: f64| {
        Shape::polygon(
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, -0.3), (-1.0, 1.0)].map(|point| Vec2::from(point) * size),
        )
    };
    prop_oneof![
        (0.1..1.0).prop_map(Shape::circle),
        (0.4..2.0, 0.4..2.0, 0..2)
            .prop_map(|(x, y, round)| Shape::rectangle([x, y]).corner_radius(0.15 * f64::from(round))),
        (vector(1.0), 0.1..0.5).prop_map(|(end, radius)| Shape::capsule(Vec2::ZERO, end, radius)),
        (0.3..1.2).prop_map(notched),
    ]
}

fn any_shape() -> impl Strategy<Value = Shape> {
    prop_oneof![
        3 => solid(),
        1 => prop::collection::vec(vector(2.0), 2..5).prop_map(Shape::chain),
        1 => (0.3..1.5, 0.0..TAU, 0.5..7.0f64).prop_map(|(radius, from, sweep)| Shape::arc(radius, from, from + sweep.min(TAU))),
    ]
}

fn body() -> impl Strategy<Value = Body> {
    let kinds = prop_oneof![
        (solid(), vector(5.0)).prop_map(|(shape, velocity)| Body::new(shape).velocity(velocity)),
        (solid(), any_shape(), vector(2.0))
            .prop_map(|(first, second, offset)| Body::compound([first, second.offset(offset)])),
        any_shape().prop_map(|shape| Body::new(shape).body_type(BodyType::Kinematic).angular_velocity(3.0)),
        any_shape().prop_map(|shape| Body::new(shape).body_type(BodyType::Static)),
    ];
    (kinds, pose(), 1..4u32, prop::bool::weighted(0.2))
        .prop_map(|(body, pose, layers, sensor)| body.at(pose.position).angle(pose.angle).layers(layers).sensor(sensor))
}

#[derive(Clone, Debug)]
struct Question {
    shape: Shape,
    pose: Pose,
    translation: Vec2,
    mask: u32,
    sensors: bool,
}

impl Question {
    fn filter(&self) -> Filter {
        Filter::default().mask(self.mask).sensors(self.sensors)
    }

    fn seen<'a>(&self, world: &'a World) -> impl Iterator<Item = BodyRef<'a>> {
        world.bodies().filter(|body| body.layers() & self.mask != 0 && (self.sensors || !body.sensor()))
    }

    fn check_list(&self, world: &World, found: Vec<BodyId>, drawing: &Drawing) {
        let touches =
            |body: &BodyRef| distance(body, drawing) < if found.contains(&body.id()) { COARSE } else { -COARSE };
        assert_eq!(found, self.seen(world).filter(touches).map(|body| body.id()).collect::<Vec<_>>());
    }

    fn check_lists(&self, world: &World) {
        let (point, filter) = (self.pose.position, self.filter());
        self.check_list(world, world.bodies_at(point, filter).unwrap(), &line(point, point));
        self.check_list(
            world,
            world.overlapping(&self.shape, self.pose, filter).unwrap(),
            &Drawing::new(&self.shape, self.pose),
        );
        let half = Vec2::new(self.translation.x.abs(), self.translation.y.abs()) * 0.2;
        let region = Drawing::new(&Shape::rectangle(half * 2.0), Pose::new(point, 0.0));
        self.check_list(world, world.bodies_in(point - half, point + half, filter).unwrap(), &region);
    }

    fn check_ray(&self, world: &World) {
        let origin = self.pose.position;
        let hit = world.cast_ray(origin, self.translation, self.filter()).unwrap();
        let end = hit.map_or(origin + self.translation, |hit| hit.point);
        for body in self.seen(world).filter(|body| distance(body, &line(origin, origin)) > COARSE) {
            assert!(distance(&body, &line(origin, end)) > -COARSE, "the ray passed through a body");
        }
        if let Some(hit) = hit {
            let body = world.body(hit.body.unwrap()).unwrap();
            assert!(distance(&body, &line(end, end)).abs() < COARSE && hit.normal.dot(self.translation) <= 0.0);
            assert!(
                (origin + self.translation * hit.fraction - end).length() < 1e-9
                    && (hit.normal.length() - 1.0).abs() < 1e-9
            );
        }
    }

    fn check_cast(&self, world: &World) {
        let moved = |fraction: f64| {
            Drawing::new(&self.shape, Pose::new(self.pose.position + self.translation * fraction, self.pose.angle))
        };
        let nearest =
            |drawing: &Drawing| self.seen(world).map(|body| distance(&body, drawing)).fold(f64::INFINITY, f64::min);
        if nearest(&moved(0.0)) < 2.0 * COARSE {
            return;
        }
        let hit = world.cast_shape(&self.shape, self.pose, self.translation, self.filter()).unwrap();
        let end = hit.map_or(1.0, |hit| hit.fraction);
        assert!((1..=6).all(|step| nearest(&moved(end * f64::from(step) / 6.0)) > -2.0 * COARSE));
        if let Some(hit) = hit {
            assert!(moved(end).to_point(hit.point).abs() < COARSE && hit.normal.dot(self.translation) < 0.0);
            assert!(distance(&world.body(hit.body.unwrap()).unwrap(), &line(hit.point, hit.point)).abs() < COARSE);
        }
    }
}

fn question() -> impl Strategy<Value = Question> {
    (any_shape(), pose(), vector(12.0), 1..4u32, any::<bool>())
        .prop_map(|(shape, pose, translation, mask, sensors)| Question { shape, pose, translation, mask, sensors })
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, failure_persistence: None, ..Config::default() })]

    #[test]
    fn queries_agree_with_brute_force_straight_after_every_kind_of_change(
        bodies in prop::collection::vec(body(), 25),
        rounds in prop::collection::vec((body(), pose(), prop::collection::vec(question(), 16)), 14),
    ) {
        let mut world = World::new();
        bodies.into_iter().for_each(|body| _ = world.add(body).unwrap());
        let start = world.snapshot();
        for (round, (body, pose, questions)) in rounds.into_iter().enumerate() {
            let chosen = world.bodies().nth(round).unwrap().id();
            match round {
                2 | 8 => _ = world.add(body).unwrap(),
                4 => world.remove(chosen).unwrap(),
                6 | 10 => world.body_mut(chosen).unwrap().set_position(pose.position).unwrap(),
                12 => world.restore(&start).unwrap(),
                1.. => world.step(),
                0 => {}
            }
            let ray = |question: &Question| world.cast_ray(question.pose.position, question.translation, question.filter());
            // The first queries after a change scan the bodies, and later ones use a tree.
            let scanned: Vec<_> = questions.iter().take(4).map(ray).collect();
            for question in &questions {
                question.check_lists(&world);
                question.check_ray(&world);
                question.check_cast(&world);
            }
            prop_assert_eq!(scanned, questions.iter().take(4).map(ray).collect::<Vec<_>>());
        }
    }
}

#[test]
fn no_ray_slips_through_a_joint_of_a_large_closed_chain() {
    let corner = |index: i32| Pose::new(Vec2::ZERO, TAU * f64::from(index) / 100_000.0).transform([1000.0, 0.0]);
    let mut world = World::new();
    world.add(Body::new(Shape::closed_chain((0..100_000).map(corner))).body_type(BodyType::Static)).unwrap();
    world.step();
    for index in 0..100_000 {
        let hit = world.cast_ray([1.0, 2.0], (corner(index) - Vec2::new(1.0, 2.0)) * 2.0, Filter::default()).unwrap();
        assert!(hit.is_some_and(|hit| (hit.fraction - 0.5).abs() < 1e-9), "{index}");
    }
}

#[test]
fn casts_stop_at_the_walls_unless_the_filter_says_otherwise() {
    let world = World::builder().bounds(Bounds::new([0.0, 0.0], [10.0, 10.0])).build().unwrap();
    let hit = world
        .cast_shape(&Shape::circle(1.0), Pose::new([5.0, 5.0], 0.0), [8.0, 0.0], Filter::default())
        .unwrap()
        .unwrap();
    assert_eq!((hit.body, hit.fraction, hit.point, hit.normal), (None, 0.5, [10.0, 5.0].into(), [-1.0, 0.0].into()));
    assert_eq!(world.cast_ray([5.0, 5.0], [10.0, 0.0], Filter::default()).unwrap().unwrap().fraction, 0.5);
    assert_eq!(world.cast_ray([5.0, 5.0], [10.0, 0.0], Filter::default().walls(false)), Ok(None));
}

#[test]
fn empty_casts_hit_nothing_and_bad_ones_name_the_field() {
    let (mut world, filter) = (World::new(), Filter::default());
    let ball = world.add(Body::circle(1.0)).unwrap();
    assert_eq!(world.cast_ray([1.0, 0.0], Vec2::ZERO, filter), Ok(None));
    assert_eq!(world.cast_shape(&Shape::circle(1.0), Pose::new([1.0, 0.0], 0.0), Vec2::ZERO, filter), Ok(None));
    assert_eq!(world.bodies_in([0.5, -5.0], [0.5, 5.0], filter), Ok(vec![ball]));
    assert_eq!(world.cast_ray([0.0, 0.0], [f64::NAN, 0.0], filter).unwrap_err().field(), Some("translation"));
    assert_eq!(world.bodies_in([1.0, 1.0], [0.0, 2.0], filter).unwrap_err().field(), Some("max"));
    assert_eq!(world.overlapping(&Shape::circle(-1.0), Pose::default(), filter).unwrap_err().field(), Some("radius"));
}
