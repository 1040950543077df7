//! Impacts of balls, against their closed forms.

mod common;
use carom::{Body, BodyType, Bounds, EventType, Vec2, World};
use common::*;

fn elastic(x: f64, y: f64) -> Body {
    ball(x, y).restitution(1.0)
}

/// The height at `time` of a point that is dropped and bounces.
fn bouncing_height(drop: f64, restitution: f64, time: f64) -> f64 {
    let mut launch = (2.0 * G * drop).sqrt();
    let mut time = time + launch / G;
    while time > 2.0 * launch / G {
        time -= 2.0 * launch / G;
        launch *= restitution;
    }
    launch * time - 0.5 * G * time * time
}

#[test]
fn an_elastic_ball_bounces_for_ever_in_any_unit() {
    for unit in [1e-3, 1.0, 1e3] {
        let mut world = room(10.0 * unit, 100.0 * unit, G * unit);
        let id = world.add(Body::circle(0.5 * unit).at([5.0 * unit, 5.5 * unit]).restitution(1.0)).unwrap();
        run(&mut world, 600.0);
        near(get(&world, id).position().y / unit - 0.5, bouncing_height(5.0, 1.0, 600.0), 1e-7);
    }
}

#[test]
fn a_bounce_is_exact_until_it_dies_and_then_the_ball_rests() {
    let mut world = room(10.0, 100.0, G);
    world.set_bounds(world.bounds().map(|bounds| bounds.restitution(0.8))).unwrap();
    let id = world.add(ball(5.0, 5.5).restitution(0.1)).unwrap();
    for _ in 0..7 * 60 {
        world.step();
        near(get(&world, id).position().y - 0.5, bouncing_height(5.0, 0.8, world.time()), 1e-10);
    }
    run(&mut world, 5.0);
    assert!(get(&world, id).sleeping() && get(&world, id).touched());
    near(get(&world, id).position().y, 0.5, 2e-4);
}

#[test]
fn a_glancing_hit_follows_the_textbook_at_every_restitution() {
    for restitution in [0.0, 0.3, 0.7, 1.0] {
        let mut world = World::new();
        let first = Body::circle(0.7).at([-4.0, 0.6]).velocity([9.0, 0.0]).mass(3.0).restitution(restitution);
        let first = world.add(first.friction(0.0)).unwrap();
        let second = world.add(Body::circle(0.4).mass(1.0)).unwrap();
        let reach = (1.1f64 * 1.1 - 0.6 * 0.6).sqrt();
        let (normal, when) = (Vec2::new(reach, -0.6) / 1.1, (4.0 - reach) / 9.0);
        let impulse = (1.0 + restitution) * 9.0 * normal.x * 3.0 / 4.0;
        run(&mut world, (when * 60.0).ceil() / 60.0);

        let [hit] = world.events() else { panic!("{:?}", world.events()) };
        assert_eq!((hit.event_type, hit.a, hit.b), (EventType::Hit, first, Some(second)));
        near(hit.time, when, 1e-14);
        near(hit.impulse, impulse, 1e-12);
        close(hit.normal, normal, 1e-13);
        close(hit.point, normal * -0.4, 1e-13);
        assert!(get(&world, first).was_hit() && get(&world, second).touched());

        run(&mut world, 1.0);
        close(get(&world, first).velocity(), Vec2::new(9.0, 0.0) - normal * (impulse / 3.0), 1e-12);
        close(get(&world, second).position(), normal * (impulse * (world.time() - when)), 1e-12);
        assert!(!get(&world, first).touched());
    }
}

#[test]
fn friction_in_a_hit_spins_the_ball() {
    // With enough friction it leaves rolling, at 2/3 of its speed along the wall. With little, it loses μ (1 + e) v.
    for (friction, along) in [(1.0, 2.0), (0.05, 3.0 - 0.05 * 1.5 * 4.0)] {
        let mut world = room(100.0, 100.0, 0.0);
        let id = world.add(ball(5.0, 1.0).velocity([3.0, -4.0]).restitution(0.5).friction(friction)).unwrap();
        run(&mut world, 1.0);
        close(get(&world, id).velocity(), [along, 2.0], 1e-12);
        near(get(&world, id).angular_velocity(), -2.0 * (3.0 - along) / 0.5, 1e-12);
    }
}

#[test]
fn a_crawling_ball_bounces_off_a_wall_in_space_and_on_a_floor() {
    for (gravity, restitution) in [(0.0, 1.0), (G, 1.0), (G, 0.6)] {
        let mut world = room(10.0, 10.0, gravity);
        let id = world.add(ball(0.52, 0.5).velocity([-0.01, 0.0]).restitution(restitution).friction(0.0)).unwrap();
        run(&mut world, 10.0);
        near(get(&world, id).velocity().x, 0.01 * restitution, 1e-8);
    }
}

#[test]
fn bullets_meet_head_on() {
    let mut world = World::new();
    let bullet = |x: f64, speed: f64| Body::circle(0.05).at([x, 0.0]).velocity([speed, 0.0]).restitution(1.0);
    let left = world.add(bullet(-33.0, 600.0)).unwrap();
    world.add(bullet(30.0, -600.0)).unwrap();
    run(&mut world, 0.5);
    close(get(&world, left).velocity(), [-600.0, 0.0], 1e-9);
}

#[test]
fn balls_with_different_accelerations_meet_at_the_root_of_their_quartic() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    world.add(elastic(0.6, 5.0)).unwrap();
    world.add(ball(0.0, 0.0).body_type(BodyType::Static)).unwrap();
    let when = (2.0 * (5.0 - 0.8) / G).sqrt();
    run(&mut world, (when * 60.0).ceil() / 60.0);
    near(world.events()[0].time, when, 1e-11);
}

#[test]
fn a_cradle_lets_out_as_many_as_came_in() {
    for (moving, gravity, within) in [(1, 0.0, 1e-12), (2, 0.0, 1e-12), (3, 0.0, 1e-12), (1, G, 1e-4), (2, G, 1e-4)] {
        let mut world = room(40.0, 10.0, gravity);
        for place in 0..5 {
            let (back, speed) = if place < moving { (2.0, 3.0) } else { (0.0, 0.0) };
            world.add(elastic(10.0 + f64::from(place) - back, 0.5).velocity([speed, 0.0])).unwrap();
        }
        run(&mut world, 2.0);
        for (place, body) in (0..).zip(world.bodies()) {
            near(body.velocity().x, if place >= 5 - moving { 3.0 } else { 0.0 }, within);
        }
    }
}

#[test]
fn a_ball_that_hits_two_at_once_treats_them_alike() {
    let mut world = World::new();
    for body in [elastic(-3.0, 0.0).velocity([5.0, 0.0]), elastic(0.0, 0.5), elastic(0.0, -0.5)] {
        world.add(body).unwrap();
    }
    run(&mut world, 2.0);
    for (body, wanted) in world.bodies().zip([[-1.0, 0.0], [3.0, 3f64.sqrt()], [3.0, -(3f64.sqrt())]]) {
        close(body.velocity(), wanted, 1e-10);
    }
}

#[test]
fn a_break_is_symmetric_and_keeps_energy_and_momentum() {
    let mut world = World::new();
    let spots: Vec<(i32, i32)> = (0..5).flat_map(|row| (0..=row).map(move |k| (row, 2 * k - row))).collect();
    let place = |&(row, offset): &(i32, i32)| elastic(f64::from(row) * 0.75f64.sqrt(), f64::from(offset) / 2.0);
    let ids: Vec<_> = spots.iter().map(|spot| world.add(place(spot)).unwrap()).collect();
    world.add(elastic(-12.0, 0.0).velocity([100.0, 0.0])).unwrap();
    let (energy, momentum) = (world.energy().total(), world.momentum());
    run(&mut world, 1.0);
    near(world.energy().total() / energy, 1.0, 1e-12);
    close(world.momentum(), momentum, 1e-10);
    for (&(row, offset), &id) in spots.iter().zip(&ids) {
        let mirror = get(&world, ids[spots.iter().position(|&spot| spot == (row, -offset)).unwrap()]).velocity();
        close(get(&world, id).velocity(), [mirror.x, -mirror.y], 1e-6);
    }
}

#[test]
fn a_heavy_ball_counts_the_digits_of_pi() {
    for (ratio, digits) in [(1e2, 31), (1e4, 314), (1e6, 3141), (1e8, 31415)] {
        let mut world = room(1000.0, 10.0, 0.0);
        world.add(elastic(3.0, 5.0).mass(1.0)).unwrap();
        world.add(elastic(6.0, 5.0).velocity([-1.0, 0.0]).mass(ratio)).unwrap();
        let hits: usize = (0..60 * 60).map(|_| (world.step(), world.stats().impacts).1).sum();
        assert_eq!(hits, digits);
    }
}

#[test]
fn a_gas_keeps_its_energy_and_never_overlaps() {
    for (gravity, speed, within) in [(0.0, 12.0, 1e-12), (0.0, 300.0, 1e-12), (G, 8.0, 1e-7)] {
        let mut world = room(36.0, 60.0, gravity);
        scatter(&mut world, [20, 20], 1.8, speed, |body| body.restitution(1.0));
        let energy = world.energy().total();
        for _ in 0..10 {
            run(&mut world, 12.0 / speed);
            under(deepest_overlap(&world), if gravity == 0.0 { 1e-9 } else { 1e-3 });
        }
        near(world.energy().total() / energy, 1.0, within);
    }
}

#[test]
fn a_hit_far_from_the_origin_is_as_exact() {
    let mut world = World::new();
    world.add(elastic(1e7, 1e7).velocity([0.3, 0.0])).unwrap();
    let struck = world.add(elastic(1e7 + 2.0, 1e7)).unwrap();
    run(&mut world, 10.0);
    near(get(&world, struck).position().x, 1e7 + 4.0, 1e-6);
}

#[test]
fn a_kinematic_ball_bats_a_dynamic_one() {
    let mut world = World::new();
    let id = world.add(elastic(4.0, 0.0).velocity([-3.0, 0.0])).unwrap();
    let bat = world.add(ball(0.0, 0.0).velocity([5.0, 0.0]).body_type(BodyType::Kinematic)).unwrap();
    run(&mut world, 2.0);
    close(get(&world, id).velocity(), [13.0, 0.0], 1e-12);
    close(get(&world, bat).velocity(), [5.0, 0.0], 0.0);
}

#[test]
fn a_fast_ball_loses_its_share_at_each_of_many_walls_in_a_step() {
    let mut world = World::builder().bounds(Bounds::new([0.0, 0.0], [2.0, 2.0]).restitution(0.9)).build().unwrap();
    let id = world.add(ball(1.0, 1.0).velocity([2000.0, 0.0])).unwrap();
    let hits: usize = (0..20).map(|_| (world.step(), world.events().len()).1).sum();
    assert!(hits > 30);
    near(get(&world, id).velocity().x.abs(), 2000.0 * 0.9f64.powi(hits as i32), 1e-9);
}

/// The plainest event-driven gas there is: all pairs, every body moved to every event.
#[test]
fn the_fast_path_agrees_with_an_all_pairs_reference() {
    let mut world = World::new();
    scatter(&mut world, [12, 12], 1.6, 10.0, |body| body.restitution(1.0));
    world.add(Body::circle(6.0).at([-7.0, 10.0]).velocity([8.0, 0.0]).restitution(1.0)).unwrap();
    world.add(Body::circle(0.05).at([60.0, 9.0]).velocity([-400.0, 0.0]).restitution(1.0)).unwrap();
    let mut balls: Vec<_> =
        world.bodies().map(|body| (body.position(), body.velocity(), body.radius().unwrap(), body.mass())).collect();
    let mut left = 0.3;
    loop {
        let meeting = |(a, b): (usize, usize)| {
            let (d, u, reach) = (balls[b].0 - balls[a].0, balls[b].1 - balls[a].1, balls[a].2 + balls[b].2);
            let discriminant = d.dot(u).powi(2) - u.dot(u) * (d.dot(d) - reach * reach);
            (d.dot(u) < 0.0 && discriminant > 0.0).then(|| ((-d.dot(u) - discriminant.sqrt()) / u.dot(u), a, b))
        };
        let pairs = (0..balls.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let next = pairs.filter_map(meeting).filter(|next| next.0 < left).min_by(|x, y| x.0.total_cmp(&y.0));
        let wait = next.map_or(left, |next| next.0);
        balls.iter_mut().for_each(|ball| ball.0 += ball.1 * wait);
        left -= wait;
        let Some((_, a, b)) = next else { break };
        let normal = (balls[b].0 - balls[a].0).normalized().unwrap();
        let (mass_a, mass_b) = (balls[a].3, balls[b].3);
        let impulse = normal * (2.0 * (balls[a].1 - balls[b].1).dot(normal) / (1.0 / mass_a + 1.0 / mass_b));
        balls[a].1 -= impulse / mass_a;
        balls[b].1 += impulse / mass_b;
    }
    run(&mut world, 0.3);
    world.bodies().zip(balls).for_each(|(body, ball)| close(body.position(), ball.0, 1e-6));
}
