//! Each built-in scene shows what it is named for.

use std::fs;

use carom::scene::Scene;
use carom::{BodyRef, BodyType, Vec2, World};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes");

fn scene(name: &str) -> Scene {
    Scene::parse(fs::read(format!("{FOLDER}/{name}.json")).unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn after(name: &str, seconds: f64) -> World {
    let mut world = scene(name).build().unwrap_or_else(|error| panic!("{name}: {error}"));
    watch(&mut world, seconds, |_| {});
    world
}

fn watch(world: &mut World, seconds: f64, mut look: impl FnMut(&World)) {
    for _ in 0..(seconds / world.dt()).round() as u64 {
        world.step();
        look(world);
    }
}

fn dynamic(world: &World) -> Vec<BodyRef<'_>> {
    world.bodies().filter(|body| body.body_type() == BodyType::Dynamic).collect()
}

fn named<'a>(world: &'a World, name: &str) -> BodyRef<'a> {
    world.body(world.find(name).unwrap()).unwrap()
}

/// How far each dynamic body is from where it began.
fn displacements(name: &str, seconds: f64) -> Vec<f64> {
    let (start, end) = (after(name, 0.0), after(name, seconds));
    dynamic(&start).iter().zip(dynamic(&end)).map(|(a, b)| (a.position() - b.position()).length()).collect()
}

#[test]
fn every_scene_is_listed_has_a_title_stays_in_view_and_resumes_bit_for_bit() {
    let index = fs::read_to_string(format!("{FOLDER}/index.txt")).unwrap();
    let files = fs::read_dir(FOLDER).unwrap().map(|file| file.unwrap().path());
    assert_eq!(files.filter(|path| path.extension().is_some_and(|it| it == "json")).count(), index.lines().count());
    for name in index.lines() {
        let (scene, mut world) = (scene(name), after(name, 3.0));
        assert!(scene.title().is_some(), "{name}");
        let [min, max] = scene.view().region.or(world.bounds().map(|bounds| [bounds.min, bounds.max])).unwrap();
        let shown = |at: Vec2| (min.x..max.x).contains(&at.x) && (min.y..max.y).contains(&at.y);
        assert!(dynamic(&world).iter().all(|body| shown(body.center_of_mass())), "{name}");

        let mut resumed = Scene::capture(&world).build().unwrap();
        watch(&mut world, 1.0, |world| {
            resumed.step();
            assert_eq!(resumed.hash(), world.hash(), "{name} at step {}", world.steps());
        });
    }
}

#[test]
fn the_lossless_scenes_keep_their_energy() {
    for (name, tolerance) in [
        ("gas", 1e-9),
        ("cradle", 1e-9),
        ("ring", 1e-6),
        ("orbits", 0.01),
        ("pendulums", 0.01),
        ("hanging-cradle", 0.02),
        ("double-pendulum", 0.02),
    ] {
        let mut world = after(name, 0.0);
        let (start, mut drift, mut kinetic) = (world.energy().total(), 0.0f64, 0.0f64);
        watch(&mut world, 10.0, |world| {
            drift = drift.max((world.energy().total() - start).abs());
            kinetic = kinetic.max(world.energy().kinetic);
        });
        assert!(drift < tolerance * kinetic, "{name} drifts by {}", drift / kinetic);
    }
}

#[test]
fn a_ball_thrown_at_45_degrees_goes_farthest() {
    let mut world = after("throw", 0.0);
    let mut landings = std::collections::BTreeMap::new();
    watch(&mut world, 3.0, |world| {
        for hit in world.events() {
            landings.entry(hit.a).or_insert(hit.point.x);
        }
    });
    let farthest = landings.iter().max_by(|a, b| a.1.total_cmp(b.1)).unwrap();
    assert_eq!((landings.len(), Some(*farthest.0)), (6, world.find("45 degrees")));
}

#[test]
fn only_the_elastic_ball_of_the_free_fall_bounces_for_ever() {
    let asleep: Vec<bool> = after("free-fall", 60.0).bodies().map(|body| body.sleeping()).collect();
    assert_eq!(asleep, [true, true, true, true, true, true, false]);
}

#[test]
fn a_skidding_disc_rolls_at_two_thirds_of_its_speed_and_back_spin_brings_one_back() {
    let world = after("rolling", 3.0);
    assert!((named(&world, "skid").velocity().x - 360.0 * 2.0 / 3.0).abs() < 1.0);
    assert!(named(&world, "back spin").velocity().x > 0.0);
    assert!(named(&after("rolling", 5.0), "back spin").velocity().x < 0.0);
}

#[test]
fn as_many_balls_leave_a_cradle_as_arrive() {
    let moving = |world: &World| {
        dynamic(world).iter().map(|body| if body.velocity().length() > 50.0 { '>' } else { '.' }).collect::<String>()
    };
    assert_eq!(moving(&after("cradle", 0.6)), [".....>", "....>>", "...>>>"].concat());
    assert_eq!(moving(&after("hanging-cradle", 0.9)), "....>");
}

#[test]
fn the_break_scatters_the_rack() {
    let moved = displacements("break", 10.0);
    assert!(moved.iter().filter(|&&distance| distance > 0.1).count() >= 12, "{moved:?}");
}

#[test]
fn the_pit_falls_asleep_and_the_pyramid_stands() {
    assert!(after("pit", 20.0).bodies().all(|body| body.sleeping()));
    assert!(displacements("pyramid", 10.0).iter().all(|&distance| distance < 32.0 / 8.0));
}

#[test]
fn every_domino_falls() {
    let world = after("dominoes", 15.0);
    assert!(dynamic(&world).iter().all(|body| body.angle().abs() > 0.5));
}

#[test]
fn the_galton_board_makes_a_bell_curve() {
    let world = after("galton", 40.0);
    let balls = dynamic(&world);
    assert!(balls.iter().all(|ball| ball.position().y > 470.0), "every ball reaches a bin");
    let offsets: Vec<f64> = balls.iter().map(|ball| ball.position().x - 640.0).collect();
    let moment = |power| offsets.iter().map(|offset| offset.powi(power)).sum::<f64>() / offsets.len() as f64;
    assert!(moment(1).abs() < 0.2 * moment(2).sqrt());
    // The kurtosis of a normal distribution is 3, and that of a flat one 1.8.
    let kurtosis = moment(4) / moment(2).powi(2);
    assert!((2.4..3.8).contains(&kurtosis), "{kurtosis}");
}

#[test]
fn nothing_leaves_the_drum_or_the_ring() {
    for name in ["drum", "ring"] {
        let world = after(name, 15.0);
        assert!(dynamic(&world).iter().all(|body| (body.position() - Vec2::new(640.0, 360.0)).length() < 340.0));
    }
}

#[test]
fn the_pendulums_come_back_into_step() {
    assert!(displacements("pendulums", 20.0).iter().any(|&distance| distance > 500.0));
    let moved = displacements("pendulums", 40.0);
    assert!(moved.iter().all(|&distance| distance < 32.0), "{moved:?}");
}

#[test]
fn the_double_pendulums_part_ways() {
    let apart = |world: &World| (named(world, "red tip").position() - named(world, "blue tip").position()).length();
    assert!(apart(&after("double-pendulum", 1.0)) < 1.0);
    let mut most = 0.0f64;
    watch(&mut after("double-pendulum", 0.0), 20.0, |world| most = most.max(apart(world)));
    assert!(most > 200.0, "{most}");
}

#[test]
fn the_bridge_holds_its_load() {
    assert!(dynamic(&after("bridge", 10.0)).iter().all(|body| body.center_of_mass().y < 520.0));
}

#[test]
fn the_car_crosses_the_hills_upright() {
    let world = after("car", 4.0);
    let car = named(&world, "car");
    assert!(car.position().x > 850.0 && car.angle().abs() < 1.0, "{:?}", car.pose());
}

#[test]
fn the_ragdoll_reaches_the_foot_of_the_stairs_in_one_piece() {
    let world = after("ragdoll", 8.0);
    assert!(named(&world, "chest").center_of_mass().y > 600.0);
    assert!(world.joints().all(|joint| (joint.anchor_a() - joint.anchor_b()).length() < 1.0));
}

#[test]
fn the_wrecking_ball_brings_the_wall_down() {
    assert!(displacements("wrecking-ball", 0.5)[12..].iter().all(|&distance| distance < 4.0));
    assert!(displacements("wrecking-ball", 6.0)[12..].iter().filter(|&&distance| distance > 40.0).count() > 35);
}
