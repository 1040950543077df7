//! The worst cases end, stay finite and inside, and say so in the statistics where exactness was cut short.

mod common;
use carom::{Body, BodyType, Fluid, Joint, Shape, Table, World};
use common::*;

/// Steps, checks every body, and returns how often exactness was cut short.
fn endure(world: &mut World, steps: usize) -> usize {
    let mut cut_short = 0;
    for _ in 0..steps {
        world.step();
        cut_short += world.stats().cut_short;
        assert!(world.stats().pairs + world.stats().contacts <= 1_000_000 + 60 * world.body_count());
        assert_sound(world);
    }
    cut_short
}

#[test]
fn ten_thousand_balls_at_one_point_spread() {
    let mut world = room(300.0, 300.0, 0.0);
    (0..10_000).for_each(|_| drop(world.add(ball(150.0, 150.0).restitution(0.5))));
    assert!(endure(&mut world, 12) > 0);
    under(speed_quantile(&world, 1.0), 10.0);
    assert!(world.bodies().any(|body| (body.position().x - 150.0).abs() > 1.0));
}

#[test]
fn a_room_filled_past_its_capacity_holds() {
    let (mut world, mut random) = (room(10.0, 10.0, G), Random(2));
    for _ in 0..400 {
        world.add(ball(random.between(0.5, 9.5), random.between(0.5, 9.5)).restitution(0.9)).unwrap();
    }
    endure(&mut world, 300);
    under(speed_quantile(&world, 1.0), 10.0);
}

#[test]
fn an_elastic_ball_wedged_between_walls_stops_across_them() {
    let mut world = room(1.0, 100.0, 0.0);
    let id = world.add(ball(0.5, 5.0).velocity([7.0, 2.0]).restitution(1.0)).unwrap();
    assert!(endure(&mut world, 60) > 0);
    close(get(&world, id).position(), [0.5, 7.0], 0.05);
}

#[test]
fn a_ball_crushed_by_a_kinematic_wall_stays_on_its_side() {
    for (restitution, speed) in [(1.0, 1.0), (0.0, 1.0), (0.5, 30.0)] {
        let mut world = room(20.0, 10.0, 0.0);
        world.add(Body::new(Shape::segment([5.0, 0.0], [5.0, 10.0])).body_type(BodyType::Static)).unwrap();
        let id = world.add(ball(6.0, 5.0).restitution(restitution)).unwrap();
        let press = Body::new(Shape::rectangle([4.0, 30.0])).at([9.0, 5.0]).velocity([-speed, 0.0]);
        world.add(press.body_type(BodyType::Kinematic)).unwrap();
        for _ in 0..240 {
            endure(&mut world, 1);
            assert!(get(&world, id).position().x > 5.0, "restitution {restitution}, speed {speed}");
        }
    }
}

#[test]
fn a_speed_of_a_trillion_stays_in_the_room() {
    for restitution in [1.0, 0.5] {
        let mut world = room(26.0, 26.0, G);
        scatter(&mut world, [10, 10], 2.0, 1.0, |body| body.restitution(restitution));
        world.add(ball(24.0, 24.0).velocity([-1e12, -3e11]).restitution(restitution)).unwrap();
        let energy = world.energy().total();
        assert!(endure(&mut world, 5) > 0 || restitution < 1.0);
        under(world.energy().total(), energy * (1.0 + 1e-9));
    }
}

#[test]
fn a_pebble_rests_on_a_planet_a_million_times_its_size() {
    let mut world = room(4e6, 4e6, G);
    world.add(Body::circle(5e5).at([2e6, 5e5])).unwrap();
    let id = world.add(ball(2e6, 1e6 + 3.0).restitution(0.5)).unwrap();
    endure(&mut world, 600);
    near(get(&world, id).position().y, 1e6 + 0.5, 0.01);
}

#[test]
fn masses_a_trillion_apart_bounce_exactly_and_stack() {
    let mut world = room(100.0, 10.0, 0.0);
    let light = world.add(ball(5.0, 5.0).mass(1e-6).restitution(1.0)).unwrap();
    world.add(ball(2.0, 5.0).mass(1e6).velocity([3.0, 0.0])).unwrap();
    endure(&mut world, 120);
    near(get(&world, light).velocity().x, 6.0, 1e-9);

    let mut world = room(10.0, 10.0, G);
    let ids = [(0.5, 1e-6), (2.5, 1e6)].map(|(y, mass)| world.add(ball(5.0, y).mass(mass)).unwrap());
    assert!(endure(&mut world, 300) > 0, "the light ball was taken for a heavier one, and that must be said");
    ids.into_iter().zip([0.5, 1.5]).for_each(|(id, y)| close(get(&world, id).position(), [5.0, y], 0.01));
    under(speed_quantile(&world, 1.0), 1e-3);
}

#[test]
fn the_least_and_the_greatest_mass_are_taken() {
    let mut world = room(10.0, 10.0, G);
    for (x, weight) in [(2.0, 1e-60), (6.0, 1e60)] {
        world.add(ball(x, 1.0).mass(weight)).unwrap();
        world.add(ball(x + 2.0, 1.0).density(weight)).unwrap();
    }
    endure(&mut world, 60);
    world.bodies().for_each(|body| near(body.position().y, 0.5, 0.01));
}

#[test]
fn one_body_far_away_changes_nothing_for_the_rest() {
    let mut world = World::new();
    scatter(&mut world, [30, 30], 1.5, 5.0, |body| body.restitution(1.0));
    let mut with_stray = world.clone();
    with_stray.add(ball(1e12, -1e12).velocity([5.0, 0.0])).unwrap();
    assert_eq!(endure(&mut world, 60) + endure(&mut with_stray, 60), 0);
    assert!(world.bodies().zip(with_stray.bodies()).all(|(first, second)| first.pose() == second.pose()));
}

#[test]
fn one_body_carries_ten_thousand() {
    let mut world = room(11_100.0, 11_100.0, G);
    world.add(Body::new(Shape::rectangle([11_000.0, 2.0])).at([5550.0, 1.0]).name("tray")).unwrap();
    (0..10_000).for_each(|place| drop(world.add(ball(100.0 + 1.05 * f64::from(place), 2.5))));
    endure(&mut world, 30);
    assert!(world.stats().contacts > 10_000);
    world.bodies().skip(1).for_each(|body| near(body.position().y, 2.5, 0.05));
}

#[test]
fn values_at_their_limits_stay_finite() {
    let mut random = Random(3);
    for round in 0..240 {
        let mut any = |low: f64, high: f64| 10f64.powf(random.between(low, high));
        let size = any(-11.0, 13.0);
        let mut world = room(10.0 * size, 10.0 * size, any(-15.0, 15.0));
        world.set_dt(any(-9.0, 6.0)).unwrap();
        for place in 0..6 {
            let shape = if place % 2 == 0 { Shape::circle(size) } else { Shape::rectangle([size, 2.0 * size]) };
            let body = Body::new(shape).at([size * (1.0 + f64::from(place)), size]).mass(any(-59.0, 59.0));
            world
                .add(body.velocity([any(-15.0, 15.0), 0.0]).angular_velocity(any(-15.0, 15.0)).friction(any(-6.0, 6.0)))
                .unwrap();
        }
        if round >= 180 {
            world.set_table(Some(Table::new(any(-15.0, 15.0)))).unwrap();
        } else if round >= 60 {
            let sea = Body::new(Shape::rectangle([10.0 * size; 2])).at([5.0 * size; 2]);
            world.add(sea.fluid(Fluid::new(any(-15.0, 15.0)))).unwrap();
        }
        endure(&mut world, 4);
    }
}

#[test]
fn a_joint_that_drives_a_ball_into_a_corner_flings_nothing() {
    let mut random = Random(5);
    for _ in 0..40 {
        let mut world = room(6.0, 6.0, G);
        scatter(&mut world, [4, 3], 1.3, 1.0, |body| body.restitution(0.5).friction(0.5));
        // It can't be slowed, so its hinge takes it round a circle of this radius, walls or no walls.
        let (spin, arm) = (random.between(4.0, 8.0), random.between(8.0, 12.0));
        let driven = world.add(ball(3.0, 5.3).fixed_rotation(true).angular_velocity(spin)).unwrap();
        world.add_joint(Joint::hinge(driven, None, [3.0 + arm, 5.3])).unwrap();
        for _ in 0..8 {
            world.step();
            under(speed_quantile(&world, 1.0), 100.0 * spin * arm);
        }
    }
}
