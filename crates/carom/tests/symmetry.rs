//! Only the physics matters: each of these changes to a random scene leaves a short run the same.
//!
//! A scene is a few bodies of every shape, some jointed, thrown at a floor and a kinematic paddle. Contact is chaotic,
//! and a rounding can decide whether a graze is a hit, so each test bounds how far nine scenes in ten differ, as a
//! share of the unit of length.

mod common;
use carom::{Body, BodyType, Joint, Pose, Shape, Vec2, World};
use common::maker::Maker;
use common::*;

const SCENES: u64 = 100;

/// How a scene is set down and run.
#[derive(Clone, Copy)]
struct Setting {
    angle: f64,
    /// 1, or −1 for a mirror image.
    hand: f64,
    drift: Vec2,
    reversed: bool,
    tiles: u32,
    far_bodies: u32,
    steps: u32,
}

const PLAIN: Setting =
    Setting { angle: 0.0, hand: 1.0, drift: Vec2::ZERO, reversed: false, tiles: 1, far_bodies: 0, steps: 30 };

/// Where the bodies are after half a second, as the plain scene would have it, in units.
fn outcome(seed: u64, setting: Setting) -> Vec<Vec2> {
    let mut maker = Maker { random: Random(seed), unit: 10f64.powf(Random(!seed).between(-3.0, 3.0)) };
    let (unit, Setting { hand, drift, .. }) = (maker.unit, setting);
    let place = |x: f64, y: f64| Pose::new([0.0, 0.0], setting.angle).transform([hand * x * unit, y * unit]);
    let put = |shape: Shape, [x, y]: [f64; 2], angle: f64, velocity: Vec2, spin: f64| {
        let body = Body::new(shape).at(place(x, y)).angle(setting.angle + hand * angle);
        body.velocity(place(velocity.x, velocity.y) + drift * unit).angular_velocity(hand * spin)
    };
    let mut bodies = Vec::new();
    for cell in 0..8 {
        let (random, at) = (&mut maker.random, [2.0 * f64::from(cell % 4) - 3.0, 1.0 + 2.0 * f64::from(cell / 4)]);
        let [wide, tall] = [random.between(0.3, 0.6), random.between(0.3, 0.6)].map(|length| length * unit);
        // Each is its own mirror image.
        let shape = match random.below(4) {
            0 => Shape::rectangle([2.0 * wide, 2.0 * tall]),
            1 => Shape::capsule([-0.5 * wide, 0.0], [0.5 * wide, 0.0], tall),
            2 => Shape::polygon([[-wide, -0.5 * tall], [wide, -0.5 * tall], [0.0, tall]]),
            _ => Shape::circle(wide),
        };
        let body = put(shape, at, random.between(0.0, 7.0), random.vector(2.0), random.between(-2.0, 2.0));
        let body = body
            .mass(random.between(0.5, 3.0))
            .friction(random.between(0.0, 0.8))
            .restitution([0.0, 0.5, 1.0][random.below(3)]);
        bodies.push(body.name(cell.to_string()));
    }
    let paddle = put(Shape::rectangle([0.3 * unit, 3.0 * unit]), [-5.5, 2.0], 0.0, Vec2::new(3.0, 0.0), 1.0);
    bodies.push(paddle.body_type(BodyType::Kinematic));
    let (width, floor_type) =
        (16.0 / f64::from(setting.tiles), if drift == Vec2::ZERO { BodyType::Static } else { BodyType::Kinematic });
    for x in (0..setting.tiles).map(|tile| width * (f64::from(tile) + 0.5) - 8.0) {
        bodies.push(put(Shape::rectangle([width * unit, unit]), [x, -0.5], 0.0, Vec2::ZERO, 0.0).body_type(floor_type));
    }
    for far in 0..setting.far_bodies {
        bodies.insert(
            far as usize % 5,
            put(maker.shape(), [100.0 + f64::from(far % 7), f64::from(far / 7)], 0.0, Vec2::ZERO, 0.0),
        );
    }
    if setting.reversed {
        bodies.reverse();
    }

    let mut world = World::builder().gravity(place(0.0, -G)).dt(0.5 / f64::from(setting.steps)).build().unwrap();
    for body in bodies {
        world.add(body).unwrap();
    }
    let ids: Vec<_> = (0..8).map(|cell| world.find(&cell.to_string()).unwrap()).collect();
    world.add_joint(Joint::hinge(ids[4], Some(ids[5]), place(-2.0, 3.0))).unwrap();
    world.add_joint(Joint::rod(ids[3], Some(ids[7]), place(3.0, 1.0), place(3.0, 3.0))).unwrap();
    run(&mut world, 0.5);
    let ends = ids
        .iter()
        .map(|&id| Pose::new([0.0, 0.0], -setting.angle).transform(get(&world, id).position() / unit - drift * 0.5));
    ends.map(|end| Vec2::new(hand * end.x, end.y)).collect()
}

/// How far the furthest body of a scene ends from its place in the plain one: the most in half of the scenes, and in
/// nine tenths.
fn differences(setting: Setting) -> [f64; 2] {
    let difference = |seed| {
        outcome(seed, PLAIN).into_iter().zip(outcome(seed, setting)).map(|(a, b)| (a - b).length()).fold(0.0, f64::max)
    };
    let mut all: Vec<f64> = (0..SCENES).map(difference).collect();
    all.sort_by(f64::total_cmp);
    [all[all.len() / 2], all[all.len() * 9 / 10]]
}

#[track_caller]
fn agrees(setting: Setting, within: [f64; 2]) {
    differences(setting).into_iter().zip(within).for_each(|(difference, within)| under(difference, within));
}

#[test]
fn the_order_of_adding_bodies_changes_nothing() {
    agrees(Setting { reversed: true, ..PLAIN }, [1e-6, 1e-3]);
}

#[test]
fn turning_the_scene_changes_nothing() {
    agrees(Setting { angle: 2.1, ..PLAIN }, [1e-5, 1e-3]);
}

#[test]
fn a_mirror_changes_nothing() {
    agrees(Setting { hand: -1.0, ..PLAIN }, [1e-4, 0.03]);
}

#[test]
fn a_velocity_that_everything_shares_changes_nothing() {
    agrees(Setting { drift: Vec2::new(3000.0, -1000.0), ..PLAIN }, [1e-4, 3e-3]);
}

#[test]
fn cutting_the_floor_into_tiles_changes_nothing() {
    agrees(Setting { tiles: 23, ..PLAIN }, [1e-3, 0.1]);
}

#[test]
fn bodies_far_away_change_no_bit() {
    assert!((0..SCENES).all(|seed| outcome(seed, PLAIN) == outcome(seed, Setting { far_bodies: 30, ..PLAIN })));
}

#[test]
fn halving_the_step_changes_little() {
    agrees(Setting { steps: 60, ..PLAIN }, [0.01, 0.05]);
}
