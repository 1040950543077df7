//! Every mistake is refused with its place, its field and its cause.

use carom::limits::MAX_BODIES;
use carom::scene::limits::{MAX_FILLS, MAX_INNER_ITEMS, MAX_NESTING};

use crate::{BALL, refusal};

/// `marked` is a scene with `^` where the error should point, and `@` for a ball's shape.
#[track_caller]
fn assert_refused(marked: &str, path: &str, cause: &str) {
    let marked = marked.replace('@', BALL);
    let (before, after) = marked.split_once('^').unwrap();
    let error = refusal([before, after].concat());
    let place = (1 + before.matches('\n').count(), 1 + before.rsplit('\n').next().unwrap().chars().count());
    assert_eq!(((error.line(), error.column()), error.field()), (place, path), "{marked}\n{error}");
    assert!(error.cause().contains(cause), "{marked}\n{error}");
}

/// The same, for the fields of a scene's second body.
#[track_caller]
fn assert_body_refused(fields: &str, path: &str, cause: &str) {
    let scene = format!("{{\"bodies\": [ // 球\r\n{{\"name\": \"first\", @}},\r\n  {{{fields}}}]}}");
    assert_refused(&scene, &format!("bodies[1]{path}"), cause);
}

#[test]
fn an_unknown_word_gets_a_suggestion() {
    assert_refused(r#"{"title": "球", ^"gravty": [0, 1]}"#, "gravty", r#"did you mean "gravity"?"#);
    assert_body_refused(r#"@, ^"angularVelocity": 1"#, ".angularVelocity", r#"did you mean "angular_velocity"?"#);
    assert_body_refused(r#"@, ^"bounciness": 1"#, ".bounciness", r#"did you mean "restitution"?"#);
    assert_body_refused(r#"@, ^"colour": "red""#, ".colour", r#"did you mean "color"?"#);
    assert_body_refused(r#""shape": {"type": ^"cirlce"}"#, ".shape.type", r#"did you mean "circle"?"#);
    assert_body_refused(r#""shape": {"type": ^"teapot"}"#, ".shape.type", "expected one of circle, box");
}

#[test]
fn a_value_of_the_wrong_kind_says_what_was_expected() {
    assert_refused("^[[1]]", "", "expected a scene");
    assert_refused(r#"{"gravity": ^9.8}"#, "gravity", "two numbers");
    assert_refused(r#"{"gravity": ^{"x": 0}}"#, "gravity", "but found an object");
    assert_refused(r#"{"gravity": ^[0, 1, 2]}"#, "gravity", "but found 3");
    assert_refused(r#"{"gravity": [^[0], 1]}"#, "gravity[0]", "expected a number, but found a list");
    assert_refused(r#"{"gravity": [0, ^"1"]}"#, "gravity[1]", r#"expected a number, but found the text "1""#);
    assert_refused(r#"{"bounds": ^[[0, 0], [1, 1]]}"#, "bounds", "but found a list");
    assert_refused(r#"{"table": ^[9.8, 0.2, 0.01]}"#, "table", "expected a table");
    assert_refused(r#"{"gravity": ^[]}"#, "gravity", "but found 0");
    assert_refused(r#"{"dt": ^[]}"#, "dt", "expected a number, but found a list");
    assert_refused(r#"{"dt": ^[, "sleep": true}"#, "dt", "but found a list");
    assert_refused(r#"{"dt": ^{}}"#, "dt", "expected a number, but found an object");
    assert_refused(r#"{"title": ^5}"#, "title", "expected text in double quotes, but found 5");
    assert_refused(r#"{"bodies": ^{}}"#, "bodies", "expected a list, but found an object");
    assert_refused(r#"{"view": {"y": ^{"up": null}}}"#, "view.y", r#"expected one of "down", "up""#);
    assert_refused(r#"{"steps": ^1.50}"#, "steps", "expected a whole number, 0 or more, but found 1.50");
    assert_refused(r#"{"steps": ^18446744073709551616}"#, "steps", "whole number");
    assert_refused(r#"{"joints": [{"a": ^true}]}"#, "joints[0].a", "expected a body's name");
    assert_refused(r#"{"sleep": ^0}"#, "sleep", "true or false");
    assert_refused(r#"{"bodies": [{@}, ^[{@}]]}"#, "bodies[1]", "expected a body");
    assert_body_refused(r#"@, "layers": ^-1"#, ".layers", "whole number");
    assert_body_refused(r#"@, "layers": ^[[1]]"#, ".layers", "but found a list");
    assert_body_refused(r#"@, "mask": ^4294967296"#, ".mask", "32 layers");
}

#[test]
fn a_number_that_is_not_finite_is_called_so() {
    for number in ["NaN", "Infinity", "-Infinity", "1e999", "nan"] {
        assert_body_refused(&format!(r#"@, "position": [0, ^{number}]"#), ".position[1]", "not a finite number");
    }
}

#[test]
fn a_value_that_the_world_refuses_is_found_in_the_text() {
    assert_body_refused(r#""shape": {"type": "circle", "radius": ^0}"#, ".shape.radius", "greater than 0");
    assert_body_refused(r#"@, "mass": ^-2"#, ".mass", "greater than 0");
    assert_body_refused(r#"@, "restitution": ^1.5"#, ".restitution", "from 0 to 1");
    assert_body_refused(r#"@, "name": ^"first""#, ".name", "already taken");
    assert_body_refused(r#""shape": ^{"type": "arc", "radius": 1}"#, ".shape", "needs mass");
    let compound = r#""shapes": [{"type": "circle", "radius": 1}, {"type": "box", "size": ^[1, 0]}]"#;
    assert_body_refused(compound, ".shapes[1].size", "greater than 0");
    let crossed = r#""shape": {"type": "polygon", "points": ^[[0, 0], [2, 2], [2, 0], [0, 1]]}"#;
    assert_body_refused(crossed, ".shape.points", "cross");
    assert_refused(r#"{"dt": ^0}"#, "dt", "greater than 0");
    assert_refused(r#"{"bounds": ^{"min": [1, 0], "max": [0, 1]}}"#, "bounds", "inside out");
    assert_refused(r#"{"bounds": {"min": [0, 0], "max": [1, 1], "friction": ^-1}}"#, "bounds.friction", "from 0");
    assert_refused(r#"{"gravity": [0, 0], "table": {"gravity": ^-1}}"#, "table.gravity", "from 0");
    assert_refused(r#"{"view": {"min": [1, 0], "max": ^[0, 1]}}"#, "view.max", "inside out");
    let attractors =
        r#"{"attractors": [{"position": [0, 0], "strength": 1}, {"position": ^[1e99, 0], "strength": 1}]}"#;
    assert_refused(attractors, "attractors[1].position", "must be from");
    let cramped =
        r#"{"bodies": [{"shape": ^{"type": "circle", "radius": 1}}], "bounds": {"min": [0, 0], "max": [1, 9]}}"#;
    assert_refused(cramped, "bodies[0].shape", "does not fit");
}

#[test]
fn fields_that_are_missing_repeated_or_at_odds_are_named() {
    assert_refused(r#"{"bodies": [^{"mass": 1}]}"#, "bodies[0]", r#""shape" is missing"#);
    assert_body_refused(r#""shape": ^{"type": "capsule", "a": [0, 0], "radius": 1}"#, ".shape", r#""b" is missing"#);
    assert_body_refused(r#""shape": {"type": "box", "radius": ^1}"#, ".shape.radius", "it takes size");
    assert_body_refused(r#"@, "mass": 1, ^"mass": 2"#, ".mass", "twice");
    assert_body_refused(r#"@, "mass": null, ^"mass": 2"#, ".mass", "twice");
    assert_body_refused(r#"@, "mass": 1, "density": ^2"#, ".density", "not both");
}

#[test]
fn a_bad_joint_names_its_cause() {
    let assert_joint_refused = |fields: &str, path: &str, cause: &str| {
        let scene = format!(r#"{{"joints": [{{"anchor": [0, 0], {fields}}}], "bodies": [{{"name": "door", @}}]}}"#);
        assert_refused(&scene, &format!("joints[0].{path}"), cause);
    };
    assert_joint_refused(r#""type": "hinge", "a": ^"dor""#, "a", r#"did you mean "door"?"#);
    assert_joint_refused(r#""type": "hinge", "a": 0, "b": ^1"#, "b", "no body 1");
    assert_joint_refused(r#""type": "hinge", "a": 0, "b": ^"door""#, "b", "itself");
    assert_joint_refused(r#""type": "slider", "a": 0, "axis": ^[0, 0]"#, "axis", "zero");
    assert_joint_refused(r#""type": "hinge", "a": 0, "limits": ^[1, -1]"#, "limits", "crossed");
    assert_joint_refused(r#""type": "hinge", "a": 0, "motor": ^{"max_force": 1}"#, "motor", "speed");
    assert_joint_refused(r#""type": "weld", "a": 0, "length": ^1"#, "length", "has no field");
}

#[test]
fn a_bad_gear_fluid_or_soft_body_names_its_cause() {
    let gear = r#"{"bodies": [{@}, {@}], "joints": [{"type": "gear", "a": 0, "b": 1, "anchor_a": [0, 0], "anchor_b": [0, 0], "#;
    assert_refused(&[gear, r#""ratio": ^0}]}"#].concat(), "joints[0].ratio", "not be 0");
    assert_body_refused(r#"@, "fluid": {"density": ^-1}"#, ".fluid.density", "but is -1");
    for (fields, path, cause) in [
        (r#""type": ^"skim", "body": {@}"#, "type", r#"did you mean "skin"?"#),
        (r#""type": "skin", "body": {@}, "segments": ^501"#, "segments", "500"),
        (r#""type": "skin", "body": {@, "mass": ^-1}"#, "body.mass", "but is -1"),
        (r#""type": "cloth", "body": {"shape": ^{"type": "circle", "radius": 1}}"#, "body.shape", "must be a box"),
        (r#""type": "skin", "body": {@}, "pins": [{"point": [0, 0], "body": ^"hok"}]"#, "pins[0].body", "hook"),
        (r#""type": "rope", "parts": [0, ^1]"#, "parts[1]", "no body 1"),
    ] {
        let scene = format!(r#"{{"bodies": [{{"name": "hook", @}}], "soft_bodies": [{{{fields}}}]}}"#);
        assert_refused(&scene, &format!("soft_bodies[0].{path}"), cause);
    }
}

#[test]
fn broken_syntax_is_explained() {
    assert_refused("^", "", "empty");
    assert_refused("^ \n// nothing\n", "", "empty");
    assert_refused("{\"dt\": 1\n ^\"sleep\": true}", "dt", "comma is missing");
    assert_refused("{^'dt': 1}", "'dt'", "double quotes");
    assert_refused("{^dt: 1}", "dt", "double quotes");
    assert_refused(r#"{"dt": ^.5}"#, "dt", "write numbers");
    assert_refused(r#"{"sleep": ^True}"#, "sleep", "true, false");
    assert_refused("{} ^/* never closed", "", "never closed");
    assert_refused(r#"{"dt": ^01}"#, "dt", "write numbers");
    assert_refused(r#"{"dt": ^1.}"#, "dt", "write numbers");
    assert_refused(r#"{"dt": ^1s}"#, "dt", "write numbers");
    assert_refused(r#"{"sleep": ^tru}"#, "sleep", "true, false");
    assert_refused(r#"{"gravity": [0 ^1]}"#, "gravity[0]", "comma is missing");
    assert_refused(r#"{"title": ^"\u12", "dt": 1}"#, "title", "backslash");
    assert_refused(r#"{"dt": ^}"#, "", "expected a number");
    assert_refused(r#"{"dt" ^1}"#, "dt", "colon is missing");
    assert_refused(r#"{"bodies": [{"mass": [1^}]}"#, "bodies[0].mass", "does not match");
    assert_refused("{\"title\": ^\"one\ntwo\"}", "title", "line break");
    assert_refused(r#"{"title": ^"C:\games"}"#, "title", "backslash");
    assert_refused(r#"{"title": ^"\ud83c"}"#, "title", "backslash");
    assert_refused("{}^}", "", "after the end");
    assert_refused(r#"{"bodies": [^,]}"#, "bodies", "expected");
    assert!(refusal(b"{\"title\": \"caf\xe9 au lait\"}").cause().contains("save the file as UTF-8"));
}

#[test]
fn a_file_cut_off_anywhere_says_so() {
    let text = format!(
        "{{\"title\": \"球\\n\", \"sleep\": false, \"dt\": 1.5e-2, \"bodies\": [{{{BALL}, \"angle\": -1.5e-2}}]}}"
    );
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for whole in [text.as_bytes(), &wide] {
        for length in 1..whole.len() {
            let error = refusal(&whole[..length]);
            assert!(error.cause().contains("cut off"), "at {length}: {error}");
        }
    }
}

#[test]
fn a_later_version_is_refused_before_its_new_fields_are() {
    assert_refused(r#"{"version": ^2}"#, "version", "later Carom");
    assert_refused(r#"{"fluids": [], "version": ^2}"#, "version", "later Carom");
}

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    let assert_limit = |text: String, limit: usize| {
        let error = refusal(text);
        assert!(error.cause().contains(&format!("the limit is {limit}")), "{error}");
    };
    let bodies = |body: &str, count: usize| format!(r#"{{"bodies": [{}]}}"#, format!("{body},").repeat(count));
    assert_limit("[".repeat(100_000), MAX_NESTING);
    assert_limit(bodies("{}", MAX_BODIES + 1), MAX_BODIES);
    assert_limit(
        bodies(&format!(r#"{{"shapes": {}}}"#, &bodies("{}", MAX_INNER_ITEMS + 1)[11..].trim_end_matches('}')), 1),
        MAX_INNER_ITEMS,
    );
    assert_limit(bodies(&format!(r#"{{{BALL}, "fill": {{"count": 1e18}}}}"#), 1), MAX_BODIES);
    assert_limit(bodies(&format!(r#"{{{BALL}, "f\u0069ll": {{"count": 3e6}}}}"#), 2), MAX_BODIES);
    assert_limit(bodies(&format!(r#"{{{BALL}, "fill": {{"count": 1}}}}"#), MAX_FILLS + 1), MAX_FILLS);
    assert_limit(
        bodies(&format!(r#"{{{BALL}, "repeat": {{"count": 1, "rows": 3000, "row_growth": 1}}}}"#), 1),
        MAX_BODIES,
    );
}

/// `expected` is the code, and then each value as `name=value`.
#[track_caller]
fn assert_coded(scene: &str, expected: &str) {
    let error = refusal(scene.replace('@', BALL));
    let values: String = error.values().iter().map(|(name, value)| format!(" {name}={value}")).collect();
    assert_eq!(format!("{}{values}", error.code()), expected, "{error}");
}

#[test]
fn a_code_and_its_values_hold_all_that_the_message_says() {
    assert_coded(r#"{"dt": 1 "sleep": true}"#, "missing_comma");
    assert_coded(r#"{"version": 7}"#, "later_version version=7 supported=1");
    assert_coded(r#"{"dt": -1}"#, "not_positive field=dt value=-1");
    assert_coded(r#"{"gravity": [1, 2, 3]}"#, "not_two_numbers count=3");
    assert_coded(r#"{"gravty": 1}"#, "unknown_field word=gravty advice=did_you_mean meant=gravity");
    assert_coded(
        r#"{"view": {"y": "left"}}"#,
        "unknown_keyword kind=direction word=left advice=choices known=down, up",
    );
    assert_coded(r#"{"view": []}"#, r#"wrong_type expected=view_object example={"y": "up"} found=list"#);
    assert_coded(r#"{"dt": "1"}"#, r#"wrong_type expected=number found=given_text given="1""#);
    assert_coded(r#"{"bodies": [{@}], "joints": [{"a": 4}]}"#, "no_body_at place=4 count=1");
}

#[test]
fn a_word_of_the_users_is_never_taken_for_a_part_of_the_message() {
    for word in ["a|b|", "{advice}", "x at line 1 column 2", ", expected f64", ""] {
        let error = refusal(format!(r#"{{"view": {{"y": "{word}!!!"}}}}"#));
        assert_eq!(error.cause(), format!(r#"unknown direction "{word}!!!": expected one of down, up"#));
    }
}
