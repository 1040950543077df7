//! A saved scene holds the whole world, and carries on bit for bit.

use carom::scene::Scene;
use carom::{Body, Event, EventType, World};
use serde_json::Value;

use crate::{EVERYTHING, GAME, LESSONS, run, value, world};

const PILE: &str = r#"{
    "gravity": [0, 10], "bounds": {"min": [0, 0], "max": [12, 12]}, "record": ["hits", "touches", "sleep"],
    "bodies": [
        {"shape": {"type": "circle", "radius": 0.5}, "restitution": 0.4, "rolling_resistance": 0.1,
         "fill": {"count": 30, "min": [0, 6], "max": [12, 12], "scale": [0.7, 1]}},
        {"shape": {"type": "box", "size": [1, 0.6], "offset": [0.1, 0.2]},
         "fill": {"count": 10, "min": [0, 0], "max": [12, 6], "angle": [0, 3]}}
    ]
}"#;

/// A body that was removed before the save is not in the file, so its parting events aren't either.
fn events(world: &World) -> Vec<(EventType, f64)> {
    let lives = |event: &&Event| world.contains(event.a) && event.b.is_none_or(|b| world.contains(b));
    world.events().iter().filter(lives).map(|event| (event.event_type, event.time)).collect()
}

#[track_caller]
fn assert_same_future(mut original: World, mut resumed: World) {
    for step in 0..90 {
        assert_eq!(resumed.hash(), original.hash(), "{step} steps after step {}", original.steps() - step);
        assert_eq!((resumed.steps(), resumed.time()), (original.steps(), original.time()));
        original.step();
        resumed.step();
        assert_eq!(events(&resumed), events(&original));
    }
}

#[test]
fn a_saved_scene_resumes_bit_for_bit_in_flight_in_a_pile_and_asleep() {
    for text in [PILE, EVERYTHING, GAME, LESSONS] {
        let mut original = world(text);
        for steps in [0, 1, 40, 100, 900] {
            run(&mut original, steps);
            assert_same_future(original.clone(), world(Scene::capture(&original).to_json()));
        }
    }
}

#[test]
fn a_world_that_has_lost_and_gained_bodies_resumes_bit_for_bit() {
    let mut original = world(PILE);
    run(&mut original, 120);
    for id in original.bodies().step_by(3).map(|body| body.id()).collect::<Vec<_>>() {
        original.remove(id).unwrap();
    }
    original.add(Body::circle(1.0).at([6.0, 2.0])).unwrap();
    for steps in [0, 30] {
        run(&mut original, steps);
        assert_same_future(original.clone(), world(Scene::capture(&original).to_json()));
    }
}

#[test]
fn reformatting_and_retitling_keep_the_cache() {
    let mut original = world(PILE);
    run(&mut original, 150);
    let mut saved = value(Scene::capture(&original).to_json());
    saved["title"] = "Renamed".into();
    assert_same_future(original, world(format!("// With its keys sorted.\n{saved:#}")));
}

#[test]
fn an_edit_or_a_foreign_or_damaged_cache_opens_as_if_there_were_no_cache() {
    let mut original = world(PILE);
    run(&mut original, 150);
    let saved = value(Scene::capture(&original).to_json());
    for (pointer, edit) in [
        ("/bodies/3/position", value("[6, 1]")),
        ("/gravity", value("[0, -10]")),
        ("/cache/engine", "0.0.0".into()),
        ("/cache/data", "AAAA".into()),
        ("/cache/data", "not Base64".into()),
        ("/cache", value(r#"[{"layout": "of a later version"}]"#)),
    ] {
        let mut edited = saved.clone();
        *edited.pointer_mut(pointer).unwrap() = edit;
        let opened = world(edited.to_string());
        edited["cache"] = Value::Null;
        assert_same_future(world(edited.to_string()), opened);
    }
}

#[cfg(feature = "schema")]
#[test]
fn the_full_scenes_use_every_field_that_saving_can_write() {
    let schema = value(&carom::scene::schema());
    let objects = schema["definitions"].as_object().unwrap();
    let never_saved = [
        "$schema",
        "sides",
        "fill",
        "repeat",
        "FillSpec",
        "RepeatSpec",
        "body",
        "segments",
        "thickness",
        "pins",
        "PinSpec",
    ];
    for object in
        objects.iter().filter(|(name, _)| !never_saved.contains(&name.as_str())).map(|pair| pair.1).chain([&schema])
    {
        for field in object["properties"].as_object().unwrap().keys() {
            assert!(
                never_saved.contains(&field.as_str())
                    || [EVERYTHING, GAME, LESSONS].iter().any(|text| text.contains(&format!("\"{field}\":"))),
                "{field}"
            );
        }
    }
}
