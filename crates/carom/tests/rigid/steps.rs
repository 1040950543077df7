//! A shorter step is never worse, and neither is a higher speed.

use carom::{BodyType, Joint, Vec2};

use super::*;

#[test]
fn slippery_crates_slide_down_a_slight_slope_at_any_step() {
    for dt in [1.0 / 60.0, 1e-3, 1e-4, 1e-5] {
        let mut world = ground().0;
        world.set_sleep(true);
        world.set_gravity([0.08, -G]).unwrap();
        world.set_dt(dt).unwrap();
        let ids = add_all(&mut world, [0.5, 1.5].map(|y| crate_at(0.0, y).friction(0.0)));
        run(&mut world, 1.0);
        near(get(&world, ids[0]).position().x, 0.04, 4e-4);
    }
}

#[test]
fn friction_slows_a_fast_crate_at_the_shortest_step() {
    let mut world = ground().0;
    world.set_dt(1e-5).unwrap();
    let id = world.add(block([2.0, 0.5], [0.0, 0.25]).velocity([1000.0, 0.0]).friction(0.1)).unwrap();
    run(&mut world, 0.2);
    near(1000.0 - get(&world, id).velocity().x, 0.1 * G * 0.2, 1e-3);
}

#[test]
fn a_pendulum_keeps_its_period_on_a_fast_train_and_at_a_short_step() {
    let swing = |speed: f64, dt: f64| {
        let mut world = World::builder().gravity([0.0, -G]).dt(dt).build().unwrap();
        let train = world.add(ball(0.0, 0.0).body_type(BodyType::Kinematic).velocity([speed, 0.0])).unwrap();
        let bob = world.add(ball(1.2, -1.6).velocity([speed, 0.0])).unwrap();
        world.add_joint(Joint::rod(bob, Some(train), [1.2, -1.6], [0.0, 0.0])).unwrap();
        run(&mut world, 0.5);
        get(&world, bob).position() - get(&world, train).position()
    };
    let still: Vec2 = swing(0.0, 1e-3);
    [(1e5, 1e-3), (0.0, 1e-5), (1e3, 1e-5)].into_iter().for_each(|(speed, dt)| close(swing(speed, dt), still, 1e-5));
}

#[test]
fn a_resting_stack_stays_down_when_the_step_changes() {
    for (count, factor) in [(5, 0.01), (10, 0.05), (10, 0.5), (10, 2.0), (30, 0.1)] {
        let mut world = ground().0;
        let ids = add_all(&mut world, (0..count).map(|place| crate_at(0.0, 0.5 + f64::from(place))));
        run(&mut world, 3.0);
        world.set_dt(factor / 60.0).unwrap();
        under(
            most_over(&mut world, 1.0, |world| get(world, ids[ids.len() - 1]).position().y),
            f64::from(count) - 0.5 + 0.005,
        );
    }
}
