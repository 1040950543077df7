//! Files that a released version saved keep opening. None of them is ever regenerated.

use carom::scene::Scene;
use carom::{JointType, Vec2};
use serde_json::Value;

use crate::{EVERYTHING, description, run, value, world};

/// Saved with three boxes asleep, a ball rolling on the floor and another in flight.
const HEAP: &str = include_str!("saved-by-0.1.0/heap.json");

/// Saved with an arm in mid-swing, a slack rope and a driven wheel.
const JOINTS: &str = include_str!("saved-by-0.1.0/joints.json");

/// [`EVERYTHING`], 24 steps later.
const EVERYTHING_LATER: &str = include_str!("saved-by-0.1.0/everything.json");

/// Whether every field of `kept` is in `now` with the same value, but for rounding.
fn holds(now: &Value, kept: &Value) -> bool {
    match (now, kept) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, field)| holds(&now[key], field)),
        (Value::Array(now), Value::Array(kept)) => {
            now.len() == kept.len() && now.iter().zip(kept).all(|(a, b)| holds(a, b))
        }
        _ if kept.is_f64() => (now.as_f64().unwrap_or(0.0) - kept.as_f64().unwrap()).abs() < 1e-9,
        _ => now == kept,
    }
}

#[test]
fn every_field_that_the_first_release_saved_is_read() {
    for text in [EVERYTHING, EVERYTHING_LATER, HEAP, JOINTS] {
        let scene: Scene = text.parse().unwrap();
        let now = value(Scene::describe(&scene.build().unwrap(), scene.title(), scene.view()).to_json());
        let Value::Object(kept) = value(text) else { panic!("a scene is an object") };
        for (key, field) in kept.iter().filter(|(key, _)| *key != "cache") {
            assert!(holds(&now[key], field), "{key} was\n{field}\nand is\n{}", now[key]);
        }
    }
}

#[test]
fn a_scene_with_every_feature_opens_whole_and_runs() {
    for (text, steps, time) in [(EVERYTHING, 40, 0.625), (EVERYTHING_LATER, 64, 1.0)] {
        let mut world = world(text);
        let ball = world.body(world.find("ball").unwrap()).unwrap();
        assert_eq!((ball.mass(), ball.user(), ball.layers(), ball.mask()), (2.0, u64::MAX, 3, 5));
        assert_eq!((world.body_count(), world.joint_count(), world.steps(), world.time()), (20, 7, steps, time));
        run(&mut world, 60);
        assert!(!description(&world).contains("null"), "every number stays finite");
    }
}

#[test]
fn a_heap_saved_asleep_opens_awake_where_it_was_and_settles_there_again() {
    let mut world = world(HEAP);
    assert_eq!((world.body_count(), world.steps(), world.time()), (5, 150, 2.5));
    assert!(world.bodies().all(|body| !body.sleeping()), "another version's cache is set aside");
    let roller = world.body(world.find("roller").unwrap()).unwrap();
    assert_eq!((roller.position(), roller.angle()), (Vec2::new(6.179861844517291, 7.5000703619844), 3.280556990765035));
    assert_eq!((roller.velocity().x, roller.angular_velocity()), (0.6666669249534607, 1.3333338499069214));
    let bouncer = world.body(world.find("bouncer").unwrap()).unwrap();
    assert_eq!((bouncer.position().y, bouncer.velocity().y), (2.63097352618195, 3.5523894104727787));

    run(&mut world, 120);
    let top = world.body(world.find("box-2").unwrap()).unwrap();
    assert!(top.sleeping() && (top.position() - Vec2::new(2.05, 6.5)).length() < 1e-3, "{:?}", top.position());
}

#[test]
fn joints_saved_in_motion_hold_and_drive_as_before() {
    let mut world = world(JOINTS);
    assert_eq!((world.body_count(), world.steps(), world.time()), (3, 50, 0.5));
    let types: Vec<_> = world.joints().map(|joint| joint.joint_type()).collect();
    assert_eq!(types, [JointType::Hinge, JointType::Rope, JointType::Hinge]);
    let [arm, wheel] = ["arm", "wheel"].map(|name| world.find(name).unwrap());
    assert_eq!(world.body(arm).unwrap().angular_velocity(), -3.321493625640869);

    // The arm's centre stays 1 from its hinge, and the wheel turns at 2 radians a second for 0.1 seconds more.
    run(&mut world, 10);
    assert!(((world.body(arm).unwrap().position() - Vec2::new(0.0, 5.0)).length() - 1.0).abs() < 1e-3);
    assert!((world.body(wheel).unwrap().angle() - (0.9686214553657919 + 2.0 * 0.1)).abs() < 1e-6);
}

#[test]
fn a_scene_is_written_in_the_same_text_as_the_first_release_wrote_it() {
    let before_bodies = |text: &str| text.split_once("\"bodies\"").unwrap().0.replace("\r\n", "\n");
    for text in [EVERYTHING_LATER, HEAP, JOINTS] {
        let scene: Scene = text.parse().unwrap();
        let now = Scene::describe(&scene.build().unwrap(), scene.title(), scene.view());
        assert_eq!(before_bodies(now.to_json()), before_bodies(text));
    }
    let now = description(&world(HEAP));
    for line in HEAP.lines().filter(|line| line.contains("\"shape\"")) {
        assert!(now.lines().any(|written| written == line), "{line}\nis not in\n{now}");
    }
}
