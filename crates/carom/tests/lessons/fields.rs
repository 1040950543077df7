//! Gravity and charge between bodies, and attractors that ride on them.

use std::f64::consts::TAU;

use crate::*;

fn space(gravitation: f64) -> World {
    World::builder().gravitation(gravitation).coulomb(1.0).build().unwrap()
}

/// The mean time in which the line between two bodies goes round.
fn period(world: &mut World, [a, b]: [BodyId; 2], laps: f64) -> f64 {
    let line = |world: &World| get(world, b).position() - get(world, a).position();
    let (mut turned, mut last) = (0.0, line(world));
    loop {
        world.step();
        let turn = Vec2::new(last.dot(line(world)), last.cross(line(world))).angle();
        (turned, last) = (turned + turn, line(world));
        if turned >= laps * TAU {
            return (world.time() - world.dt() * (turned - laps * TAU) / turn) / laps;
        }
    }
}

#[test]
fn two_bodies_orbit_in_keplers_period_in_any_unit() {
    for unit in [0.003, 1.0, 400.0f64] {
        for ([first, second], eccentricity) in [([1.0, 1.0], 0.0), ([5.0, 0.5], 0.5), ([1e6, 1e-3], 0.3)] {
            let (total, axis) = (first + second, 3.0 * unit);
            let pull = 10.0 * unit.powi(3);
            let mut world = space(pull / total);
            let (apart, speed) =
                (axis * (1.0 + eccentricity), (pull / axis * (1.0 - eccentricity) / (1.0 + eccentricity)).sqrt());
            let pair = [(first, -second / total), (second, first / total)].map(|(mass, share)| {
                world
                    .add(Body::circle(0.1 * unit).mass(mass).at([apart * share, 0.0]).velocity([0.0, speed * share]))
                    .unwrap()
            });
            within(period(&mut world, pair, 10.0), TAU * (axis.powi(3) / pull).sqrt(), 3e-4);
        }
    }
}

#[test]
fn three_bodies_keep_to_the_figure_eight_for_a_hundred_periods() {
    // Chenciner and Montgomery's orbit, with Simó's starting values.
    let (place, velocity, lap) = (Vec2::new(0.97000436, -0.24308753), Vec2::new(-0.93240737, -0.86473146), 6.32591398);
    let mut world = space(1.0);
    for (place, velocity) in [(place, velocity * -0.5), (-place, velocity * -0.5), (Vec2::ZERO, velocity)] {
        world.add(Body::circle(0.05).mass(1.0).at(place).velocity(velocity)).unwrap();
    }
    let (energy, mut track) = (world.energy().total(), Vec::new());
    while world.time() < 100.0 * lap {
        world.step();
        within(world.energy().total(), energy, 1e-3);
        if world.time() < lap {
            track.push(world.bodies().next().unwrap().position());
        } else if world.time() > 99.0 * lap {
            for body in world.bodies() {
                under(track.iter().map(|&on| (on - body.position()).length()).fold(f64::INFINITY, f64::min), 0.02);
            }
        }
    }
    close(world.momentum(), [0.0, 0.0], 1e-12);
    near(world.angular_momentum(), 0.0, 1e-10);
}

/// Specks that touch nothing, crowded toward the middle or spread evenly.
fn cloud(count: usize, is_crowded: bool, finish: impl Fn(Body, &mut Random) -> Body) -> World {
    let (mut world, mut random) = (space(0.0), Random(count as u64));
    for _ in 0..count {
        let at = random.vector(100.0) * if is_crowded { random.between(0.0, 1.0).powi(2) } else { 1.0 };
        world.add(finish(Body::circle(1e-6).at(at).mask(0).mass(random.between(0.5, 2.0)), &mut random)).unwrap();
    }
    world
}

/// The root mean square of each body's error of force as a share of its force, after checking the momentum and the energy.
fn tree_error(mut world: World, strength: fn(carom::BodyRef) -> f64, constant: f64) -> f64 {
    let all = Vec::from_iter(world.bodies().map(|body| (body.position(), strength(body))));
    let (mut energy, mut scale) = (0.0, 0.0);
    let exact = Vec::from_iter(all.iter().map(|&(at, own)| {
        all.iter().filter(|other| other.0 != at).fold(Vec2::ZERO, |force, &(from, other)| {
            let pair = constant * own * other / (at - from).length();
            (energy, scale) = (energy + 0.5 * pair, scale + 0.5 * pair.abs());
            force + (at - from) * (pair / (at - from).length_squared())
        })
    }));
    near(world.energy().potential, energy, 1e-4 * scale);
    world.step();
    assert_eq!(world.stats().cut_short, 0);
    let forces = Vec::from_iter(world.bodies().map(|body| body.velocity() * (body.mass() / world.dt())));
    under(world.momentum().length() / world.dt(), 1e-14 * forces.iter().map(|force| force.length()).sum::<f64>());
    let squares =
        forces.iter().zip(&exact).map(|(&force, &exact)| (force - exact).length_squared() / exact.length_squared());
    (squares.sum::<f64>() / all.len() as f64).sqrt()
}

#[test]
fn the_tree_keeps_momentum_and_is_within_its_stated_error() {
    for (count, is_crowded, most) in [(200, true, 1e-12), (10_000, false, 1.5e-3), (10_000, true, 1.5e-3)] {
        let mut stars = cloud(count, is_crowded, |body, _| body);
        stars.set_gravitation(1e-6).unwrap();
        let ions = cloud(count, is_crowded, |body, random| body.charge(random.between(-1e-3, 1e-3)));
        let errors = [tree_error(stars, |body| body.mass(), -1e-6), tree_error(ions, |body| body.charge(), 1.0)];
        errors.into_iter().for_each(|error| under(error, most));
    }
}

#[test]
fn thousands_of_bodies_in_one_place_end_the_step_and_say_so() {
    let mut world = space(1.0);
    (0..6000).for_each(|_| _ = world.add(Body::circle(1.0).mask(0)).unwrap());
    world.step();
    assert!(world.stats().cut_short > 0);
    close(world.momentum(), [0.0, 0.0], 0.0);
}

#[test]
fn a_charge_is_scattered_by_rutherfords_angle() {
    let (mut world, [speed, offset]) = (World::builder().coulomb(2.0).build().unwrap(), [2.0, 1.0]);
    world.add(Body::circle(0.1).body_type(BodyType::Static).charge(3.0)).unwrap();
    let alpha =
        world.add(Body::circle(0.1).mass(1.5).charge(0.5).at([-4000.0, offset]).velocity([speed, 0.0])).unwrap();
    run(&mut world, 4000.0);
    within(
        get(&world, alpha).velocity().angle(),
        2.0 * (2.0 * 3.0 * 0.5 / (1.5 * speed * speed * offset)).atan(),
        1e-3,
    );
}

#[test]
fn unlike_charges_orbit_and_like_ones_hang_apart() {
    let mut world = space(0.0);
    let pair = [-1.0, 1.0].map(|side| {
        world
            .add(Body::circle(0.1).mass(2.0).charge(2.0 * side).at([side, 0.0]).velocity([0.0, side * 0.5f64.sqrt()]))
            .unwrap()
    });
    within(period(&mut world, pair, 5.0), TAU / 0.5f64.sqrt(), 3e-4);

    let mut world = open_air(G);
    world.set_coulomb(1.0).unwrap();
    let balls = [-1.0, 1.0].map(|side| {
        let ball =
            world.add(Body::circle(0.05).mass(0.1).charge(0.5).at([0.6 * side, -0.8]).linear_damping(3.0)).unwrap();
        world.add_joint(carom::Joint::rod(ball, None, [0.6 * side, -0.8], [0.0, 0.0])).unwrap();
        ball
    });
    run(&mut world, 20.0);
    let at = get(&world, balls[1]).position();
    within(at.x / -at.y, 0.25 / (4.0 * at.x * at.x) / (0.1 * G), 1e-3);
}

#[test]
fn a_moon_follows_an_attractor_that_rides_on_a_body() {
    for carrier in [BodyType::Kinematic, BodyType::Dynamic] {
        let (mut world, drift) = (space(0.0), Vec2::new(3.0, -1.0));
        let planet =
            world.add(Body::circle(0.5).body_type(carrier).velocity(drift).mass(4.0).attractor_strength(8.0)).unwrap();
        // A planet that can be pushed swings round the moon too.
        let pull: f64 = if carrier == BodyType::Dynamic { 8.0 * (1.0 + 1.0 / 4.0) } else { 8.0 };
        let moon = Body::circle(0.1).mass(1.0).at([2.0, 0.0]).velocity(drift + Vec2::new(0.0, (pull / 2.0).sqrt()));
        let (moon, momentum) = (world.add(moon).unwrap(), world.momentum());
        within(period(&mut world, [planet, moon], 5.0), TAU * (8.0 / pull).sqrt(), 3e-4);
        if carrier == BodyType::Dynamic {
            close(world.momentum(), momentum, 1e-11);
        }
    }
}

#[test]
fn a_sleeper_wakes_for_a_field_and_a_removed_or_disabled_source_has_none() {
    let mut world = room(20.0, 20.0, G);
    let resting = world.add(ball(10.0, 0.5)).unwrap();
    run(&mut world, 2.0);
    assert!(get(&world, resting).sleeping());
    let magnet =
        world.add(Body::circle(0.5).at([10.0, 5.0]).body_type(BodyType::Static).attractor_strength(1000.0)).unwrap();
    run(&mut world, 3.0);
    near(get(&world, resting).position().y, 4.0, 0.03);
    world.body_mut(magnet).unwrap().set_enabled(false).unwrap();
    run(&mut world, 3.0);
    near(get(&world, resting).position().y, 0.5, 0.03);
    world.remove(magnet).unwrap();
    run(&mut world, 2.0);
    assert!(get(&world, resting).sleeping());
}

#[test]
fn a_cloud_that_falls_together_keeps_its_momentum_and_resumes_bit_for_bit() {
    let mut world = space(0.5);
    scatter(&mut world, [20, 20], 2.0, 1.0, |body| body.restitution(0.3).charge(0.1));
    let momentum = world.momentum();
    run(&mut world, 10.0);
    close(world.momentum(), momentum, 1e-3);
    assert_resumes(&mut world, 1.0);
}
