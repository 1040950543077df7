//! Joints against formulas.

mod drives;
mod energy;
mod gearing;
mod impacts;
mod lifetime;
mod strain;

use carom::{Body, BodyId, Joint, JointType, Shape, Vec2, World};

/// Gravity, toward −y.
const G: f64 = 9.8;

fn world(gravity: f64) -> World {
    World::builder().gravity([0.0, -gravity]).sleep(false).build().unwrap()
}

fn ball(world: &mut World, radius: f64, at: impl Into<Vec2>, mass: f64) -> BodyId {
    world.add(Body::circle(radius).at(at).mass(mass)).unwrap()
}

fn plank(world: &mut World, size: [f64; 2], at: impl Into<Vec2>, mass: f64) -> BodyId {
    world.add(Body::new(Shape::rectangle(size)).at(at).mass(mass)).unwrap()
}

fn run(world: &mut World, seconds: f64) {
    watch(world, seconds, |_| 0.0);
}

/// Steps the world, and returns what `measure` gave after each step.
fn watch(world: &mut World, seconds: f64, mut measure: impl FnMut(&World) -> f64) -> Vec<f64> {
    let step = |_| {
        world.step();
        measure(world)
    };
    (0..(seconds * 60.0).round() as usize).map(step).collect()
}

fn largest(values: &[f64]) -> f64 {
    assert!(values.iter().all(|value| value.is_finite()));
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

fn top_speed(world: &World) -> f64 {
    largest(&world.bodies().map(|body| body.velocity().length()).collect::<Vec<_>>())
}

/// How far the worst hinge, weld, rod or rope is from holding.
fn widest_gap(world: &World) -> f64 {
    let gaps = world.joints().map(|joint| match joint.joint_type() {
        JointType::Hinge | JointType::Weld => (joint.anchor_a() - joint.anchor_b()).length(),
        JointType::Rod => (joint.travel() - joint.length().unwrap()).abs(),
        JointType::Rope => joint.travel() - joint.length().unwrap(),
        _ => 0.0,
    });
    largest(&gaps.collect::<Vec<_>>())
}

/// A square of unit masses a unit apart that hangs from its top row, with `join(a, b, at_a, at_b)` between neighbours.
fn net(world: &mut World, side: usize, join: impl Fn(BodyId, BodyId, Vec2, Vec2) -> Joint) -> Vec<BodyId> {
    let at = |knot: usize| Vec2::new((knot % side) as f64, -((knot / side) as f64));
    let knots: Vec<BodyId> = (0..side * side).map(|knot| ball(world, 0.3, at(knot), 1.0)).collect();
    for (knot, &id) in knots.iter().enumerate().take(side) {
        world.add_joint(Joint::hinge(id, None, at(knot))).unwrap();
    }
    for knot in 0..knots.len() {
        for other in [(knot % side > 0).then(|| knot - 1), knot.checked_sub(side)].into_iter().flatten() {
            world.add_joint(join(knots[knot], knots[other], at(knot), at(other))).unwrap();
        }
    }
    knots
}

fn hinge_between(a: BodyId, b: BodyId, at_a: Vec2, at_b: Vec2) -> Joint {
    Joint::hinge(a, b, (at_a + at_b) * 0.5)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} ± {tolerance}");
}
