//! `carom render`, judged by the pixels of what it writes.

use std::f64::consts::{FRAC_PI_2, PI};
use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;
use tiny_skia::Pixmap;

/// Runs the program in a new folder that holds `scene.json`, with no display.
fn carom(scene: &Value, arguments: &str) -> (TempDir, Output) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("scene.json"), scene.to_string()).unwrap();
    let output = carom_in(&folder, arguments);
    (folder, output)
}

fn carom_in(folder: &TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command.args(arguments.split_whitespace()).current_dir(folder).env_remove("DISPLAY").output().unwrap()
}

fn render(scene: &Value, file: &str, flags: &str) -> Vec<u8> {
    let (folder, output) = carom(scene, &format!("render scene.json -o {file} --width 200 {flags}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.path().join(file)).unwrap()
}

fn png(scene: &Value, flags: &str) -> Pixmap {
    Pixmap::decode_png(&render(scene, "out.png", flags)).unwrap()
}

/// On a clear background, with one unit to a pixel, so that opacity measures what is covered.
fn stage(bodies: Value) -> Value {
    json!({ "view": { "min": [0, 0], "max": [200, 200], "background": "transparent" }, "bodies": bodies })
}

fn ball(radius: f64, position: [f64; 2], velocity: [f64; 2]) -> Value {
    json!({ "shape": { "type": "circle", "radius": radius }, "position": position, "velocity": velocity })
}

fn opacity(picture: &Pixmap, x: f64, y: f64) -> f64 {
    f64::from(picture.pixel(x as u32, y as u32).unwrap().alpha()) / 255.0
}

/// The sum of `weight` over the pixels, and its centre.
fn measure(pixels: &[u8], weight: impl Fn(&[u8]) -> f64) -> (f64, [f64; 2]) {
    let (mut area, mut x, mut y) = (0.0, 0.0, 0.0);
    for (index, weight) in pixels.chunks(4).map(weight).enumerate() {
        area += weight;
        x += weight * ((index % 200) as f64 + 0.5);
        y += weight * ((index / 200) as f64 + 0.5);
    }
    (area, [x / area, y / area])
}

fn covered(picture: &Pixmap) -> (f64, [f64; 2]) {
    measure(picture.data(), |pixel| f64::from(pixel[3]) / 255.0)
}

fn assert_near(found: [f64; 2], expected: [f64; 2], within: f64) {
    assert!((found[0] - expected[0]).hypot(found[1] - expected[1]) < within, "{found:?} for {expected:?}");
}

/// The frames of a GIF 200 pixels wide as a viewer shows them, and its length in hundredths of a second.
fn frames(file: &[u8]) -> (Vec<Vec<u8>>, u16) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(file).unwrap();
    let mut canvas = vec![0; 4 * usize::from(decoder.width()) * usize::from(decoder.height())];
    let (width, mut shown, mut length) = (usize::from(decoder.width()), Vec::new(), 0);
    for frame in decoder.into_iter().map(Result::unwrap) {
        let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            canvas[4 * ((top + index / columns) * width + left + index % columns)..][..4].copy_from_slice(pixel);
        }
        shown.push(canvas.clone());
        length += frame.delay;
    }
    (shown, length)
}

#[test]
fn a_thrown_ball_is_drawn_on_its_parabola_with_y_down_or_up() {
    let mut scene = stage(json!([ball(20.0, [30.0, 40.0], [100.0, 0.0])]));
    scene["gravity"] = json!([0, 60]);
    let (x, y) = (30.0 + 100.0, 40.0 + 60.0 / 2.0);
    let picture = png(&scene, "--seconds 1");
    assert_near(covered(&picture).1, [x, y], 0.05);
    assert!((covered(&picture).0 / (PI * 400.0) - 1.0).abs() < 0.005);
    assert!(picture.pixels().iter().filter(|pixel| (20..235).contains(&pixel.alpha())).count() > 60, "a smooth edge");
    scene["view"]["y"] = json!("up");
    assert_near(covered(&png(&scene, "--seconds 1")).1, [x, 200.0 - y], 0.05);
}

#[test]
fn each_solid_shape_covers_its_area_where_it_was_put() {
    let cut = 4.0 - PI;
    let square = json!([[-40, -40], [40, -40], [40, 40], [-40, 40]]);
    let hourglass = json!([[-40, -40], [40, -40], [20, 0], [40, 40], [-40, 40], [-20, 0]]);
    for (mut shape, area) in [
        (json!({ "type": "box", "size": [80, 30] }), 2400.0),
        (json!({ "type": "box", "size": [80, 30], "corner_radius": 12 }), 2400.0 - cut * 144.0),
        (json!({ "type": "capsule", "a": [-30, 0], "b": [30, 0], "radius": 10 }), 1200.0 + PI * 100.0),
        (json!({ "type": "polygon", "points": hourglass }), 4800.0),
        (json!({ "type": "polygon", "points": square, "corner_radius": 25 }), 6400.0 - cut * 625.0),
    ] {
        (shape["offset"], shape["angle"]) = (json!([20, 0]), json!(0.4));
        let body = json!({ "type": "static", "shape": shape, "position": [100, 80], "angle": FRAC_PI_2 });
        let (found, center) = covered(&png(&stage(json!([body])), "--seconds 0"));
        assert!((found / area - 1.0).abs() < 0.01, "{found} for {area}: {shape}");
        assert_near(center, [100.0, 100.0], 0.2);
    }
}

#[test]
fn shapes_without_thickness_are_lines_along_their_length() {
    for (shape, length, center) in [
        (json!({ "type": "segment", "a": [-60, -80], "b": [60, 80] }), 200.0, [0.0, 0.0]),
        (json!({ "type": "arc", "radius": 80 }), 160.0 * PI, [0.0, 0.0]),
        // The centre of a half circle's rim is 2r/π from the circle's.
        (json!({ "type": "arc", "radius": 80, "from": 0, "to": PI }), 80.0 * PI, [0.0, 160.0 / PI]),
        (json!({ "type": "chain", "points": [[0, 0], [80, 0], [80, 80]] }), 160.0, [60.0, 20.0]),
        (json!({ "type": "chain", "points": [[0, 0], [80, 0], [80, 80], [0, 80]], "closed": true }), 320.0, [40.0; 2]),
    ] {
        let body = json!({ "type": "static", "shape": shape, "position": [100, 100] });
        let (area, found) = covered(&png(&stage(json!([body])), "--seconds 0"));
        assert!((area / (2.0 * length) - 1.0).abs() < 0.03, "{area} for a line of {length} by 2: {shape}");
        assert_near(found, center.map(|offset| 100.0 + offset), 0.7);
    }
}

#[test]
fn a_spinning_ball_shows_how_far_it_has_turned() {
    let mut body = ball(60.0, [100.0, 100.0], [0.0; 2]);
    (body["angular_velocity"], body["color"]) = (json!(2), json!("red"));
    let picture = png(&stage(json!([body])), "--seconds 1");
    // On a red ball only the mark is pale.
    let (_, [x, y]) = measure(picture.data(), |pixel| f64::from(pixel[1] > 150));
    assert!(((y - 100.0).atan2(x - 100.0) - 2.0).abs() < 0.02);
}

#[test]
fn a_sensor_is_see_through() {
    let mut body = ball(60.0, [100.0, 100.0], [0.0; 2]);
    (body["type"], body["sensor"]) = (json!("static"), json!(true));
    assert!((0.05..0.3).contains(&opacity(&png(&stage(json!([body])), "--seconds 0"), 100.0, 100.0)));
}

#[test]
fn every_kind_of_joint_shows_between_its_bodies() {
    let ends = json!({ "anchor_a": [40, 100], "anchor_b": [160, 100] });
    let with = |mut joint: Value, more: Value| {
        joint.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        joint
    };
    let bodies = json!([ball(15.0, [40.0, 100.0], [0.0; 2]), ball(15.0, [160.0, 100.0], [0.0; 2])]);
    let bare = covered(&png(&stage(bodies.clone()), "--seconds 0")).0;
    for joint in [
        json!({ "type": "hinge", "anchor": [100, 100] }),
        json!({ "type": "weld", "anchor": [100, 100] }),
        json!({ "type": "slider", "anchor": [100, 100], "axis": [1, 0] }),
        json!({ "type": "wheel", "anchor": [40, 100], "axis": [1, 0] }),
        with(json!({ "type": "rod" }), ends.clone()),
        with(json!({ "type": "rope", "length": 150 }), ends.clone()),
        with(json!({ "type": "spring", "length": 120, "stiffness": 10 }), ends.clone()),
    ] {
        let scene = with(stage(bodies.clone()), json!({ "joints": [with(joint.clone(), json!({ "a": 0, "b": 1 }))] }));
        assert!(covered(&png(&scene, "--seconds 0")).0 > bare + 30.0, "{joint}");
    }
}

#[test]
fn a_trail_follows_the_path_into_a_bounce_and_is_as_long_as_asked() {
    // It meets the floor at (100, 180), in the middle of a step.
    let mut scene = stage(json!([ball(5.0, [10.0, 90.0], [1200.0, 1200.0])]));
    scene["bounds"] = json!({ "min": [-100, -100], "max": [300, 185], "restitution": 1, "friction": 0 });
    let seen = |flags: &str, x, y| opacity(&png(&scene, &format!("--seconds 0.15 {flags}")), x, y) > 0.05;
    assert!(!seen("", 40.0, 120.0));
    assert!(seen("--trails", 40.0, 120.0));
    assert!(seen("--trails", 98.0, 178.0) && !seen("--trails", 100.0, 170.0));
    assert!(!seen("--trail-seconds 0.05", 40.0, 120.0) && seen("--trail-seconds 0.05", 170.0, 109.0));
}

#[test]
fn balls_light_up_when_they_collide() {
    let scene = stage(json!([ball(20.0, [30.0, 100.0], [100.0, 0.0]), ball(20.0, [120.0, 100.0], [0.0; 2])]));
    let light = |flags| measure(png(&scene, flags).data(), |pixel| pixel[2].into()).0;
    assert_eq!(light("--seconds 0.4 --highlight"), light("--seconds 0.4"));
    assert!(light("--seconds 0.55 --highlight") > 1.2 * light("--seconds 0.55"));
}

#[test]
fn a_gif_runs_in_real_time_whatever_the_step_and_leaves_no_smear() {
    for (dt, fps) in [(1.0 / 60.0, 50), (0.001, 30), (0.25, 20)] {
        let mut scene = stage(json!([ball(10.0, [30.0, 100.0], [100.0, 0.0])]));
        (scene["dt"], scene["view"]["background"]) = (json!(dt), json!("black"));
        let (shown, hundredths) = frames(&render(&scene, "out.GIF", &format!("--seconds 1 --fps {fps}")));
        assert_eq!((shown.len(), hundredths), (fps, 100));
        for (index, frame) in shown.iter().enumerate() {
            let (area, center) = measure(frame, |pixel| f64::from(pixel != [0, 0, 0, 255]));
            assert_near(center, [30.0 + 100.0 * index as f64 / fps as f64, 100.0], 0.5);
            assert!(area < PI * 11.0 * 11.0);
        }
    }
}

#[test]
fn a_gif_with_more_colours_than_a_palette_stays_close_to_the_png() {
    let tile = |i: u32| {
        let mut body = ball(4.0, [5.0 + 10.0 * f64::from(i % 20), 5.0 + 10.0 * f64::from(i / 20)], [0.0; 2]);
        body["color"] = json!(format!("hsl({} 80% {}%)", i * 7 % 360, 35 + i % 40));
        body
    };
    let mut scene = stage((0..400).map(tile).collect());
    scene["view"]["background"] = json!("#123");
    let (shown, _) = frames(&render(&scene, "out.gif", "--seconds 0.1"));
    let exact = png(&scene, "--seconds 0");
    let error: f64 = shown[4].iter().zip(exact.data()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    assert!(error / (200.0 * 200.0 * 3.0) < 5.0, "{error}");
    assert_eq!(shown[4][..4], [0x11, 0x22, 0x33, 255]);
}

#[test]
fn an_svg_has_real_circles_and_keeps_text_as_text() {
    let title = "弹球 </title><script>alert(1)</script> & co";
    let mut scene = stage(json!([ball(3.0, [50.0, 60.0], [10.0, 0.0])]));
    (scene["title"], scene["bodies"][0]["color"]) = (json!(format!("{title}\u{1}")), json!("\"/><script>"));
    let text = String::from_utf8(render(&scene, "out.svg", "--seconds 2")).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let find = |name: &str| document.descendants().find(|node| node.has_tag_name(name));
    assert!(find("script").is_none());
    assert!(find("title").unwrap().text().unwrap().starts_with(title));
    assert_eq!(["cx", "cy", "r"].map(|name| find("circle").unwrap().attribute(name).unwrap()), ["70", "60", "3"]);
}

#[test]
fn without_a_view_or_bounds_the_picture_holds_the_whole_flight_at_any_scale() {
    for unit in [1e-3, 1.0, 1e3] {
        let body = ball(unit, [0.0; 2], [20.0 * unit, 10.0 * unit]);
        let scene = json!({ "view": { "background": "transparent" }, "bodies": [body] });
        let picture = png(&scene, "--seconds 1");
        // The flight spans 22 by 12, and has a margin of 5% of its longer side.
        let scale = 200.0 / 24.2;
        assert_near(covered(&picture).1, [22.1 * scale, 12.1 * scale], 1.0);
    }
}

#[test]
fn an_empty_scene_and_far_off_shapes_still_make_pictures() {
    let far = json!({ "type": "static", "shape": { "type": "chain", "points": [[-1e9, 50], [1e9, 50], [1e9, 1e9]] } });
    assert!((covered(&png(&stage(json!([far, ball(1.0, [1e11, 0.0], [0.0; 2])])), "--trails")).0 - 400.0).abs() < 4.0);
    assert_eq!(frames(&render(&json!({}), "out.gif", "--seconds 0")).0.len(), 1);
}

#[test]
fn a_refused_picture_names_the_cause_and_leaves_the_old_file() {
    let (folder, _) = carom(&stage(json!([])), "scenes");
    fs::write(folder.path().join("old.gif"), "old").unwrap();
    for (flags, status, cause) in [
        ("-o out.jpg", 2, ".gif, .png or .svg"),
        ("-o old.gif --width 0", 2, "--width"),
        ("-o old.gif --width 16000 --height 16000", 2, "too large"),
        ("-o old.gif --seconds 1e6", 2, "frames"),
        ("-o old.gif --seconds -1", 2, "--seconds"),
        ("-o old.gif --fps 60", 2, "--fps"),
        ("-o missing/out.png", 1, "can't write"),
    ] {
        let output = carom_in(&folder, &format!("render scene.json {flags}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{flags}: {message}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.gif")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_plain_carom_says_so_and_writes_a_gif_beside_any_older_one() {
    let (folder, _) = carom(&json!({}), "scenes");
    fs::write(folder.path().join("bouncing.gif"), "old").unwrap();
    let output = carom_in(&folder, "");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no display"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("bouncing-2.gif"));
    assert_eq!(fs::read_to_string(folder.path().join("bouncing.gif")).unwrap(), "old");
    let file = fs::read(folder.path().join("bouncing-2.gif")).unwrap();
    assert_eq!(gif::Decoder::new(&file[..]).unwrap().into_iter().count(), 250);
}

#[test]
fn every_built_in_scene_makes_a_picture_with_known_colours() {
    let folder = TempDir::new().unwrap();
    for name in include_str!("../../../scenes/index.txt").lines() {
        let output = carom_in(&folder, &format!("render {name} -o out.png --seconds 0.1 --trails"));
        assert!(output.status.success() && output.stderr.is_empty(), "{name}: {output:?}");
        let picture = Pixmap::load_png(folder.path().join("out.png")).unwrap();
        let drawn = picture.pixels().iter().filter(|&&pixel| pixel != picture.pixels()[0]).count();
        assert!(drawn > picture.pixels().len() / 500, "{name} is all but empty");
    }
}

#[test]
fn bodies_are_drawn_in_their_draw_order_and_a_sprite_as_its_shapes() {
    let tile = |color: &str, draw_order: f64| {
        let (shape, sprite) = (json!({ "type": "box", "size": [40, 40] }), json!({ "image": "x", "size": [99, 99] }));
        json!({ "type": "static", "shape": shape, "position": [100, 100], "color": color, "draw_order": draw_order,
            "sprite": sprite })
    };
    let picture = png(&stage(json!([tile("red", 1.0), tile("lime", 1.0), tile("blue", -2.0)])), "--seconds 0");
    let middle = picture.pixel(100, 100).unwrap();
    assert_eq!([middle.red(), middle.green(), middle.blue()], [0, 255, 0]);
    assert!((covered(&picture).0 - 40.0 * 40.0).abs() < 1.0);
}

#[test]
fn a_hole_is_left_empty_in_either_winding_and_a_shape_has_its_own_colour() {
    let square = |x: f64, half: f64| [[x - half, -half], [x + half, -half], [x + half, half], [x - half, half]];
    let holes = [square(-25.0, 10.0), square(25.0, -10.0).map(|[x, y]| [x, -y])];
    let shape = json!({ "type": "polygon", "points": square(0.0, 50.0), "holes": holes, "color": "lime" });
    let plate = json!({ "type": "static", "shape": shape, "position": [100, 100], "color": "red" });
    let picture = png(&stage(json!([plate])), "--seconds 0");
    let middle = picture.pixel(100, 100).unwrap();
    assert_eq!([middle.red(), middle.green(), middle.blue()], [0, 255, 0]);
    assert_eq!(picture.pixel(75, 100), picture.pixel(1, 1));
    assert_eq!(picture.pixel(125, 100), picture.pixel(1, 1));
}

#[test]
fn a_disabled_body_leaves_no_mark() {
    let mut spare = ball(20.0, [30.0, 40.0], [100.0, 0.0]);
    spare["enabled"] = json!(false);
    assert_eq!(covered(&png(&stage(json!([spare])), "--seconds 1 --trails")).0, 0.0);
}

#[test]
fn a_body_that_is_not_visible_leaves_no_mark_and_no_trail() {
    let mut hidden = ball(20.0, [30.0, 40.0], [100.0, 0.0]);
    hidden["visible"] = json!(false);
    assert_eq!(covered(&png(&stage(json!([hidden])), "--seconds 1 --trails --highlight")).0, 0.0);
}
