//! The energy account. Each test has one way in or out whose size is known, and holds every other entry to nothing.

use crate::*;
use carom::{Bounds, EnergyAccount, EventGroups, Joint, SoftBody, Table};

fn accounted(mut world: World) -> World {
    world.set_record(EventGroups::ENERGY);
    world
}

/// Motors, applied, impacts, friction and damping, each within a share of the largest. The error must be as small.
#[track_caller]
fn assert_account(world: &World, wanted: [f64; 5], share: f64) {
    let account @ EnergyAccount { start, motors, applied, impacts, friction, damping, error, .. } =
        world.energy_account().unwrap();
    let scale = wanted.iter().fold(0.0, |most, entry| entry.abs().max(most));
    near(start + motors + applied - impacts - friction - damping + error, world.energy().total(), 1e-9 * scale);
    let mut entries = [motors, applied, impacts, friction, damping].into_iter().zip(wanted).chain([(error, 0.0)]);
    assert!(entries.all(|(got, wanted)| (got - wanted).abs() <= share * scale), "{account:?}, wanted {wanted:?}");
}

#[test]
fn each_dynamic_body_has_its_own_energy() {
    let mut world = open_air(G);
    let flying = ball(0.0, 3.0).mass(2.0).inertia(5.0).velocity([3.0, 4.0]).angular_velocity(2.0);
    let ids = [flying.clone(), flying.at([9.0, 3.0]).body_type(BodyType::Kinematic)].map(|it| world.add(it).unwrap());
    let [dynamic, kinematic] = ids.map(|id| get(&world, id).energy());
    within(dynamic.kinetic, 25.0 + 10.0, 1e-12);
    within(dynamic.potential, 2.0 * G * 3.0, 1e-12);
    assert_eq!((kinematic.total(), world.energy()), (0.0, dynamic));
}

#[test]
fn a_bodys_own_acceleration_has_a_potential() {
    let mut world = room(20.0, 20.0, G);
    world.add(ball(5.0, 5.0).acceleration([3.0, 4.0]).velocity([7.0, 2.0]).restitution(1.0)).unwrap();
    let energy = world.energy().total();
    run(&mut world, 20.0);
    within(world.energy().total(), energy, 1e-12);
}

#[test]
fn a_wall_that_turns_an_acceleration_round_is_no_impact() {
    let bounds = Bounds::new([0.0, 0.0], [20.0, 20.0]).reflect_acceleration(true);
    let mut world = accounted(World::builder().bounds(bounds).build().unwrap());
    world.add(ball(5.0, 5.0).acceleration([3.0, 4.0]).restitution(1.0)).unwrap();
    let energy = world.energy().total();
    run(&mut world, 10.0);
    assert_account(&world, [world.energy().total() - energy, 0.0, 0.0, 0.0, 0.0], 1e-9);
}

#[test]
fn a_collision_takes_what_its_restitution_says() {
    let mut world = accounted(open_air(0.0));
    world.add(ball(0.0, 0.0).mass(2.0).velocity([5.0, 0.0]).restitution(0.6)).unwrap();
    world.add(ball(3.0, 0.0).mass(3.0)).unwrap();
    run(&mut world, 1.0);
    assert_account(&world, [0.0, 0.0, 0.5 * (6.0 / 5.0) * 25.0 * (1.0 - 0.36), 0.0, 0.0], 1e-12);
}

#[test]
fn friction_in_a_hit_is_friction() {
    for other in [ball(2.0, 0.0).mass(1.0), block([1.0, 9.0], [2.0, 0.0]).body_type(BodyType::Static)] {
        let mut world = accounted(open_air(0.0));
        world
            .add(ball(0.0, 0.0).mass(1.0).velocity([5.0, 0.0]).angular_velocity(8.0).restitution(1.0).friction(1.0))
            .unwrap();
        let other = world.add(other).unwrap();
        run(&mut world, 1.0);
        // The slip of 4 ends. Each disc gives way to a push on its rim as a third of its mass would.
        let slipping_mass = if get(&world, other).body_type() == BodyType::Static { 1.0 / 3.0 } else { 1.0 / 6.0 };
        assert_account(&world, [0.0, 0.0, 0.0, 0.5 * slipping_mass * 16.0, 0.0], 1e-9);
    }
}

#[test]
fn sliding_and_rolling_to_a_stop_are_friction() {
    let bodies = [
        (block([1.0, 1.0], [1.0, 0.5]), 25.0),
        (ball(1.0, 0.5), 25.0 / 3.0),
        (ball(1.0, 0.5).angular_velocity(-10.0).rolling_resistance(0.2), 37.5),
    ];
    for (body, lost) in bodies {
        let mut world = accounted(room(100.0, 10.0, G));
        world.add(body.mass(2.0).velocity([5.0, 0.0]).friction(0.3)).unwrap();
        run(&mut world, 6.0);
        assert_account(&world, [0.0, 0.0, 0.0, lost, 0.0], 0.01);
    }
}

#[test]
fn a_tables_cloth_is_friction_before_a_hit_and_after_it() {
    let table = Table::new(G).friction(0.2).rolling_resistance(0.05);
    let mut world = accounted(World::builder().table(table).build().unwrap());
    world.add(ball(0.0, 0.0).mass(1.0).velocity([4.0, 0.0]).angular_velocity(3.0).restitution(1.0)).unwrap();
    world.add(ball(3.0, 0.3).mass(1.0)).unwrap();
    let energy = world.energy().total();
    run(&mut world, 30.0);
    assert_account(&world, [0.0, 0.0, 0.0, energy, 0.0], 1e-3);
}

#[test]
fn damping_is_told_from_the_elastic_bounces_that_it_goes_on_between() {
    let mut world = accounted(room(12.0, 12.0, 0.0));
    scatter(&mut world, [5, 5], 2.4, 20.0, |body| {
        body.restitution(1.0).linear_damping(0.5).angular_velocity(9.0).angular_damping(0.5)
    });
    let energy = world.energy().total();
    run(&mut world, 2.0);
    assert_account(&world, [0.0, 0.0, 0.0, 0.0, energy * (1.0 - (-2.0f64).exp())], 1e-3);
}

#[test]
fn a_damped_spring_and_a_braked_wheel_lose_all_that_they_had() {
    let mut world = accounted(open_air(0.0));
    let (bob, wheel) = (
        world.add(ball(3.0, 0.0).mass(1.0)).unwrap(),
        world.add(ball(0.0, 9.0).mass(8.0).angular_velocity(4.0)).unwrap(),
    );
    world.add_joint(Joint::spring(bob, None, [3.0, 0.0], [0.0, 0.0], 2.0, 20.0).damping(1.5)).unwrap();
    world.add_joint(Joint::hinge(wheel, None, [0.0, 9.0]).motor(0.0, 2.0)).unwrap();
    run(&mut world, 15.0);
    assert_account(&world, [0.0, 0.0, 0.0, 8.0, 10.0], 5e-3);
}

#[test]
fn a_motor_a_lift_and_a_hand_each_give_the_work_of_raising_a_weight() {
    let mut world = accounted(open_air(G));
    let load = world.add(ball(0.0, 0.0).mass(2.0)).unwrap();
    world.add_joint(Joint::slider(load, None, [0.0, 0.0], [0.0, 1.0]).motor(1.0, 50.0)).unwrap();
    run(&mut world, 3.0);
    assert_account(&world, [2.0 * G * get(&world, load).position().y + 1.0, 0.0, 0.0, 0.0, 0.0], 1e-3);

    let mut world = accounted(open_air(G));
    world.add(block([3.0, 1.0], [0.0, 0.0]).body_type(BodyType::Kinematic).velocity([0.0, 1.0])).unwrap();
    world.add(block([1.0, 1.0], [0.0, 1.0]).mass(2.0).velocity([0.0, 1.0])).unwrap();
    run(&mut world, 3.0);
    assert_account(&world, [2.0 * G * 3.0, 0.0, 0.0, 0.0, 0.0], 1e-3);

    let mut world = accounted(open_air(G));
    let load = world.add(ball(0.0, 0.0).mass(2.0)).unwrap();
    for _ in 0..60 {
        world.body_mut(load).unwrap().apply_force([0.0, 30.0]).unwrap();
        world.step();
    }
    let lifted = 30.0 * get(&world, load).position().y;
    world.body_mut(load).unwrap().apply_impulse([4.0, 0.0]).unwrap();
    assert_account(&world, [0.0, lifted + 4.0, 0.0, 0.0, 0.0], 1e-9);
}

#[test]
fn a_conveyor_gives_twice_what_the_crate_gains_and_a_bat_or_a_bumper_all_of_it() {
    let mut world = accounted(open_air(G));
    world.add(block([99.0, 1.0], [0.0, -0.5]).body_type(BodyType::Static).surface_speed(3.0)).unwrap();
    world.add(block([1.0, 1.0], [0.0, 0.5]).mass(2.0).friction(0.2)).unwrap();
    run(&mut world, 3.0);
    assert_account(&world, [18.0, 0.0, 0.0, 9.0, 0.0], 0.01);

    let bat = block([1.0, 3.0], [2.0, 0.0]).body_type(BodyType::Kinematic);
    for hitter in [bat.clone().velocity([-2.0, 0.0]), bat.bumper(4.0)] {
        let mut world = accounted(open_air(0.0));
        world.add(hitter).unwrap();
        world.add(ball(0.0, 0.0).mass(2.0).velocity([3.0, 0.0]).restitution(1.0)).unwrap();
        run(&mut world, 1.0);
        assert_account(&world, [49.0 - 9.0, 0.0, 0.0, 0.0, 0.0], 1e-9);
    }
}

#[test]
fn water_takes_the_fall_of_a_block_and_a_wind_gives_twice_what_a_leaf_gains() {
    let mut world = accounted(open_air(G));
    sea(&mut world, 1.0, Fluid::new(2.0).linear_drag(2.0));
    world.add(block([4.0, 1.0], [0.0, 2.0]).mass(4.0)).unwrap();
    run(&mut world, 20.0);
    // It falls by 2, and lifts its own weight of water by a quarter.
    assert_account(&world, [0.0, 0.0, 0.0, 0.0, 4.0 * G * (2.0 - 0.25)], 2e-3);

    let mut world = accounted(open_air(0.0));
    sea(&mut world, 1.0, Fluid::new(1.0).linear_drag(4.0).flow([3.0, 0.0]));
    world.add(ball(0.0, -9.0).mass(2.0)).unwrap();
    run(&mut world, 20.0);
    assert_account(&world, [18.0, 0.0, 0.0, 0.0, 9.0], 1e-6);
}

#[test]
fn a_wobbling_skin_loses_its_wobble_to_damping() {
    let mut world = accounted(open_air(0.0));
    let blob = world.add_soft_body(SoftBody::skin(Body::circle(1.0).mass(2.0))).unwrap();
    for part in Vec::from_iter(world.soft_body(blob).unwrap().parts()) {
        let at = get(&world, part).position();
        world.body_mut(part).unwrap().set_velocity([at.x, -at.y]).unwrap();
    }
    let energy = world.energy().total();
    run(&mut world, 10.0);
    // The solver's own springs take about a tenth.
    assert_account(&world, [0.0, 0.0, 0.0, 0.0, energy], 0.15);
}

#[test]
fn keeping_the_account_changes_no_motion_and_a_saved_scene_carries_it_on() {
    let mut plain = room(24.0, 30.0, G);
    scatter(&mut plain, [12, 12], 2.0, 5.0, |body| body.restitution(0.5));
    assert_eq!(plain.energy_account(), None);
    let mut world = accounted(plain.clone());
    [&mut plain, &mut world].into_iter().for_each(|world| run(world, 8.0));
    assert_eq!(world.hash(), plain.hash());
    let account = world.energy_account().unwrap();
    assert!(account.impacts > account.friction && account.friction > 0.0 && account.motors == 0.0, "{account:?}");
    assert_eq!(Scene::capture(&world).build().unwrap().energy_account(), Some(account));
}
