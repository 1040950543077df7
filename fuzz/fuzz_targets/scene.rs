//! Any bytes are refused at a place, or give a world that can be saved and opened again.
#![no_main]

use carom::scene::Scene;

/// Bigger worlds take the fuzzer's time, and reach no more of the reader.
const MOST_BODIES_SAVED: usize = 200;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Scene::parse(bytes).and_then(|scene| Ok((scene.build()?, scene))) {
        Err(error) => assert!(error.line() <= bytes.len() + 1 && !error.cause().is_empty(), "{error}"),
        Ok((world, scene)) if world.body_count() <= MOST_BODIES_SAVED => {
            let saved = Scene::capture_with(&world, scene.title(), scene.view());
            let opened: Scene = saved.to_json().parse().expect("a saved scene parses");
            assert_eq!((opened.title(), opened.view()), (scene.title(), scene.view()));
            assert_eq!(opened.build().expect("a saved scene builds").hash(), world.hash());
        }
        Ok(_) => {}
    }
});
