//! `fill` and `repeat`.

use carom::Vec2;

use crate::{BALL, description, refusal, world};

fn filled(others: &str, fill: &str) -> String {
    format!(r#"{{"bounds": {{"min": [-20, 0], "max": [60, 45]}}, "bodies": [{others}{{{BALL}, "fill": {{{fill}}}}}]}}"#)
}

#[test]
fn a_fill_stays_inside_its_rectangle_and_its_ranges_and_overlaps_nothing() {
    let others = format!(
        r#"{{"shape": {{"type": "circle", "radius": 9}}, "position": [20, 20]}}, {{{BALL}, "fill": {{"count": 30}}}},"#
    );
    let world =
        world(filled(&others, r#""count": 200, "seed": 1, "scale": [0.5, 1.2], "speed": [2, 3], "mass": [5, 6]"#));
    let balls: Vec<_> = world.bodies().map(|body| (body.position(), body.radius().unwrap())).collect();
    assert_eq!(balls.len(), 231);
    for (index, &(at, radius)) in balls.iter().enumerate() {
        assert!((radius - 20.0..=60.0 - radius).contains(&at.x) && (radius..=45.0 - radius).contains(&at.y));
        assert!(balls[..index].iter().all(|&(other, reach)| (other - at).length() >= radius + reach));
    }
    for body in world.bodies().skip(31) {
        assert!((0.5..=1.2).contains(&body.radius().unwrap()));
        assert!((2.0..=3.0).contains(&body.velocity().length()) && (5.0..=6.0).contains(&body.mass()));
    }
}

#[test]
fn a_seed_gives_the_same_bodies_on_every_platform_and_another_seed_gives_others() {
    let seeded = |seed: u64| world(filled("", &format!(r#""count": 50, "seed": {seed}, "speed": [1, 2]"#)));
    let last = |seed| seeded(seed).bodies().last().map(|body| (body.position(), body.velocity())).unwrap();
    // These numbers are part of the format: scenes that people have written depend on them.
    assert_eq!(
        last(7),
        (Vec2::new(58.9093031610185, 42.93957978388078), Vec2::new(0.9512923877019532, 0.7089095870749471))
    );
    assert_ne!(description(&seeded(7)), description(&seeded(8)));
}

#[test]
fn a_fill_takes_as_many_as_a_square_grid_holds_and_says_how_many_that_is() {
    assert_eq!(world(filled("", r#""count": 880"#)).body_count(), 40 * 22);
    let error = refusal(filled("", r#""count": 881"#));
    assert_eq!(error.field(), "bodies[0].fill.count");
    assert!(error.cause().contains("only 880"), "{error}");
    assert!(refusal(filled("", r#""count": 1, "min": [0, 0], "max": [1, 40]"#)).cause().contains("only 0"));
    assert_eq!(refusal(filled("", r#""count": 1, "speed": [2, 1]"#)).field(), "bodies[0].fill.speed");
}

#[test]
fn a_repeat_lays_out_named_and_coloured_rows_that_joints_can_refer_to() {
    let world = world(format!(
        r#"{{"bodies": [{{"name": "brick", {BALL}, "position": [1, 0], "repeat":
            {{"count": 3, "step": [2, 0], "rows": 3, "row_step": [1, 2], "row_growth": -1, "colors": ["a", "b", "c"]}}}}],
           "joints": [{{"type": "weld", "a": "brick-5", "b": 3, "anchor": [0, 0]}}]}}"#
    ));
    let positions: Vec<[f64; 2]> = world.bodies().map(|body| body.position().into()).collect();
    assert_eq!(positions, [[1.0, 0.0], [3.0, 0.0], [5.0, 0.0], [2.0, 2.0], [4.0, 2.0], [3.0, 4.0]]);
    assert_eq!(world.bodies().filter_map(|body| body.color()).collect::<String>(), "aaabbc");
    let joint = world.joints().next().unwrap();
    assert_eq!((Some(joint.a()), joint.b()), (world.find("brick-5"), world.find("brick-3")));
}
