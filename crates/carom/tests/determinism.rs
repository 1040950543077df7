//! The same calls give the same bits: on any threads and lanes, after a rollback, and in a prediction.

mod common;
use carom::scene::Scene;
use carom::{Body, BodyType, EventGroups, Joint, Pose, Shape, Snapshot, World, lanes_available};
use common::*;

/// Large enough to be sorted and shared among threads, with every kind of row and of pair.
fn busy_world() -> World {
    let mut world = room(260.0, 70.0, 3.0 * G);
    scatter(&mut world, [200, 30], 1.3, 3.0, |body| body.restitution(0.4));
    for place in 0..1000 {
        let shape =
            if place % 2 == 0 { Shape::rectangle([1.0, 0.6]) } else { Shape::capsule([-0.2, 0.0], [0.2, 0.0], 0.3) };
        let at = [1.0 + 1.29 * f64::from(place % 200), 40.0 + 1.3 * f64::from(place / 200)];
        world.add(Body::new(shape).at(at).angle(f64::from(place))).unwrap();
    }
    let boulder = world.add(Body::circle(8.0).at([100.0, 58.0]).velocity([5.0, -20.0])).unwrap();
    world.add_joint(Joint::rope(boulder, None, [100.0, 58.0], [100.0, 69.0], 35.0)).unwrap();
    let paddle = Body::new(Shape::rectangle([12.0, 1.0])).at([30.0, 10.0]).angular_velocity(1.0);
    world.add(paddle.body_type(BodyType::Kinematic)).unwrap();
    world
}

fn hash_after(mut world: World, seconds: f64) -> u64 {
    run(&mut world, seconds);
    world.hash()
}

#[test]
fn every_lane_width_and_thread_count_gives_the_same_hash() {
    let start = busy_world();
    let wanted = hash_after(start.clone(), 1.5);
    for lanes in lanes_available() {
        let mut world = start.clone();
        world.set_lanes(lanes);
        assert_eq!(hash_after(world, 1.5), wanted, "{lanes:?}");
    }
    for threads in [2, 7] {
        let mut world = start.clone();
        world.set_threads(threads).unwrap();
        world.set_record(EventGroups::ALL);
        assert_eq!(hash_after(world, 1.5), wanted, "{threads} threads");
    }
}

#[test]
fn a_clone_and_a_saved_scene_carry_on_as_the_original_does() {
    let mut world = busy_world();
    run(&mut world, 1.0);
    let saved = Scene::capture(&world).to_json().to_owned();
    let copies = [world.clone(), Scene::parse(saved.as_bytes()).unwrap().build().unwrap()];
    let wanted = hash_after(world, 0.5);
    assert_eq!(copies.map(|copy| hash_after(copy, 0.5)), [wanted; 2]);
}

/// Adds and removes bodies by the step's number, as a game's inputs would.
fn play_frame(world: &mut World) {
    let step = world.steps();
    if step.is_multiple_of(3) {
        world.add(ball(1.0 + (step % 11) as f64, 18.0).velocity([0.0, -20.0]).name(format!("ball {step}"))).unwrap();
    }
    if step.is_multiple_of(5) {
        world.remove(world.bodies().map(|body| body.id()).collect::<Vec<_>>()[7]).unwrap();
    }
    world.step();
}

#[test]
fn going_back_eight_steps_and_replaying_gives_the_straight_run() {
    let mut straight = room(13.0, 20.0, G);
    scatter(&mut straight, [10, 8], 1.3, 2.0, |body| body.restitution(0.3));
    let (mut world, mut snapshot) = (straight.clone(), Snapshot::default());
    assert!(world.restore(&snapshot).is_err());
    for _ in 0..30 {
        world.snapshot_into(&mut snapshot);
        world.explode([6.0, 2.0], 5.0, 10.0).unwrap();
        (0..8).for_each(|_| play_frame(&mut world));
        world.restore(&snapshot).unwrap();
        (0..8).for_each(|_| play_frame(&mut world));
        (0..8).for_each(|_| play_frame(&mut straight));
        assert_eq!(world.hash(), straight.hash());
        assert!(world.bodies().map(|body| body.id()).eq(straight.bodies().map(|body| body.id())));
    }
}

#[test]
fn a_prediction_is_what_then_happens() {
    let mut world = room(13.0, 20.0, G);
    scatter(&mut world, [8, 4], 1.5, 6.0, |body| body.restitution(0.8));
    run(&mut world, 0.5);
    let (id, before) = (world.bodies().map(|body| body.id()).max().unwrap(), world.hash());
    let prediction = world.predict(3.0, &[id]).unwrap();
    assert_eq!(world.hash(), before);
    let mut events = Vec::new();
    for pose in prediction.path(id).unwrap() {
        world.step();
        events.extend_from_slice(world.events());
        assert_eq!(*pose, get(&world, id).pose());
    }
    assert!(events.len() > 100);
    assert_eq!(events, prediction.events());
}

/// A restored world finds its neighbours afresh, so this shows that the pairs which a turning compound leaves out don't count.
#[test]
fn a_drum_holds_its_load_and_turns_it_alike_however_often_it_is_copied() {
    let sides =
        [([0.0, 7.0], [15.0, 1.0]), ([0.0, -7.0], [15.0, 1.0]), ([7.0, 0.0], [1.0, 15.0]), ([-7.0, 0.0], [1.0, 15.0])];
    let drum = Body::compound(sides.map(|(at, size)| Shape::rectangle(size).offset(at)));
    let mut straight = World::builder().gravity([0.0, -G]).build().unwrap();
    let drum = straight.add(drum.body_type(BodyType::Kinematic)).unwrap();
    for place in 0..64 {
        let shape = if place % 2 == 0 { Shape::rectangle([0.8, 0.6]) } else { Shape::circle(0.4) };
        straight
            .add(Body::new(shape).at([1.3 * f64::from(place % 8) - 5.0, 1.3 * f64::from(place / 8) - 5.0]))
            .unwrap();
    }
    let mut copied = straight.clone();
    for spin in [0.0, 0.02, 0.5, -3.0, 0.0] {
        for world in [&mut straight, &mut copied] {
            world.body_mut(drum).unwrap().set_angular_velocity(spin).unwrap();
        }
        for _ in 0..240 {
            copied = copied.clone();
            [&mut straight, &mut copied].into_iter().for_each(World::step);
        }
        assert_eq!(copied.hash(), straight.hash(), "at {spin} rad/s");
        let unturn = Pose::new([0.0, 0.0], -get(&straight, drum).angle());
        for place in straight.bodies().map(|body| unturn.transform(body.position())) {
            under(place.x.abs().max(place.y.abs()), 6.5 - 0.1);
        }
    }
}

/// A scene file can't tell the two apart.
#[test]
fn a_sleeper_takes_a_hit_alike_whether_or_not_a_force_once_acted_on_it() {
    let [plain, once_forced] = [false, true].map(|is_forced| {
        let mut world = room(20.0, 10.0, G);
        let sleeper = world.add(Body::circle(1.0).at([10.0, 1.0]).restitution(1.0)).unwrap();
        for acceleration in [[0.0, -1.0], [0.0, 0.0]].into_iter().filter(|_| is_forced) {
            world.body_mut(sleeper).unwrap().set_acceleration(acceleration).unwrap();
        }
        run(&mut world, 2.0);
        assert!(get(&world, sleeper).sleeping());
        // One ball rolls, so that the solver runs, and another flies in under the sleeper's middle.
        world.add(ball(1.0, 0.5).velocity([1.0, 0.0])).unwrap();
        world.add(Body::circle(0.3).at([8.0, 0.5]).velocity([7.0, 0.0]).restitution(1.0)).unwrap();
        run(&mut world, 0.2);
        get(&world, sleeper).velocity()
    });
    assert!(plain.x > 0.0);
    assert_eq!(plain, once_forced);
}
