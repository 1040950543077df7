//! A scene as people save it reads the same as a clean one.

use carom::scene::Scene;
use carom::{BodyType, Vec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{BALL, description, open, world};

const CLEAN: &str = r#"{
  "version": 1,
  "title": "七个球 🎱 // /* not a comment, ] \" #",
  "gravity": [0, 9.8],
  "bodies": [
    { "name": "é", "type": "static", "shape": { "type": "circle", "radius": 2 } }
  ]
}
"#;

#[track_caller]
fn assert_reads_as_clean(bytes: impl AsRef<[u8]>) {
    let scene = Scene::parse(bytes.as_ref()).unwrap();
    assert_eq!(scene.title(), Some("七个球 🎱 // /* not a comment, ] \" #"));
    assert_eq!(description(&scene.build().unwrap()), description(&world(CLEAN)));
}

#[test]
fn every_unicode_encoding_reads_with_or_without_a_mark() {
    for text in [CLEAN.to_string(), format!("\u{feff}{CLEAN}")] {
        assert_reads_as_clean(&text);
        assert_reads_as_clean(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_reads_as_clean(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        assert_reads_as_clean(text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect::<Vec<_>>());
        assert_reads_as_clean(text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect::<Vec<_>>());
    }
}

#[test]
fn line_ends_comments_commas_spaces_and_case_change_nothing() {
    for (plain, typed) in [
        ("\n", "\r\n"),
        ("\n", " // 注释 \"\r"),
        ("\n", " # note\n"),
        ("\n", " /* one,\n ] two */\n"),
        ("9.8]", "9.8, /* last */ ]"),
        ("2 } }\n  ]", "2, }, },\n  ],"),
        ("  \"", "\u{a0}\u{3000}\""),
        ("\"circle\"", "\"Circle\""),
        ("\"static\"", "\"STATIC\""),
        ("\"radius\"", "\"r\\u0061dius\""),
        ("\"version\": 1", "\"version\": 1.0, \"dt\": null, \"$schema\": \"scene.schema.json\""),
    ] {
        assert!(CLEAN.contains(plain));
        assert_reads_as_clean(CLEAN.replace(plain, typed));
    }
    assert_reads_as_clean(format!("```json\n{CLEAN}```\n"));
}

#[test]
fn what_is_left_out_has_its_documented_default() {
    let text = format!(r#"{{"bodies": [{{{BALL}}}]}}"#);
    let world = world(&text);
    assert_eq!((world.gravity(), world.dt(), world.sleep(), world.bounds()), (Vec2::ZERO, 1.0 / 60.0, true, None));
    let body = world.bodies().next().unwrap();
    assert_eq!((body.body_type(), body.restitution(), body.friction()), (BodyType::Dynamic, None, None));
    assert!((body.mass() - std::f64::consts::PI).abs() < 1e-12);
    assert_eq!(*text.parse::<Scene>().unwrap().view(), Default::default());
}

const TOKENS: &[&str] =
    &["[", "]", "{", "}", ",", ":", "\"", "\"a\"", "\"a\":", "\\", "n", "null", "0", "1", "-", ".", "e-"];

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn numbers_read_back_exactly(mantissa in -1.0..1.0f64, exponent in -300..15) {
        let x = mantissa * 10f64.powi(exponent);
        let first = world(format!(r#"{{"bodies": [{{{BALL}, "position": [{x:e}, {x}]}}]}}"#));
        for world in [&first, &world(description(&first))] {
            prop_assert_eq!(world.bodies().next().unwrap().position(), Vec2::new(x, x));
        }
    }

    #[test]
    fn any_text_reads_back_and_means_the_same_to_another_reader(characters in any::<Vec<char>>()) {
        let title = String::from_iter(characters);
        let saved = Scene::describe(&world("{}"), Some(&title), &Default::default());
        prop_assert_eq!(&serde_json::from_str::<serde_json::Value>(saved.to_json())?["title"], &title);
        let escaped: String = title.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect();
        for text in [saved.to_json().into(), format!(r#"{{"title": "{escaped}"}}"#)] {
            let scene: Scene = text.parse()?;
            prop_assert_eq!(scene.title(), Some(&*title));
        }
    }

    #[test]
    fn the_syntax_that_passes_is_what_another_reader_passes(tokens in prop::collection::vec(prop::sample::select(TOKENS), 1..7)) {
        let text = format!(r#"{{"cache": [{}]}}"#, tokens.concat());
        prop_assume!(!text.contains(",]") && !text.contains(",}"), "a trailing comma is allowed here");
        prop_assert_eq!(open(&text).is_ok(), serde_json::from_str::<serde_json::Value>(&text).is_ok(), "{}", text);
    }

    #[test]
    fn a_damaged_file_opens_or_is_refused_at_a_place_inside_it(edits in prop::collection::vec((0..CLEAN.len(), any::<u8>()), 1..4)) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for (place, byte) in edits {
            bytes[place] = b"{}[],:\"\\/*-0e \xff".get(usize::from(byte % 32)).copied().unwrap_or(byte);
        }
        if let Err(error) = open(&bytes) {
            prop_assert!(error.line() <= CLEAN.lines().count() + 4 && error.column() <= bytes.len(), "{error}");
        }
    }
}
