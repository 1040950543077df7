//! Mass against formulas, and outlines against what they are cut into.

use std::f64::consts::{PI, TAU};

use proptest::prelude::*;

use super::*;
use crate::collide::tests::{direction, seeded};
use crate::limits::MAX_POLYGON_POINTS;
use crate::{Error, Vec2};

fn form(shape: Shape) -> Form {
    Form::new(vec![shape]).unwrap()
}

fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() <= 1e-12 * expected.abs().max(1.0), "{value} is not {expected}");
}

fn covers(form: &Form, point: Vec2) -> bool {
    form.pieces.iter().any(|piece| piece.distance(point - form.centroid) <= 0.0)
}

/// By counting the sides that a ray crosses.
fn encloses(outline: &[Vec2], point: Vec2) -> bool {
    let crosses = |&[_, a, b]: &[Vec2; 3]| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    polygon::corners(outline).filter(crosses).count() % 2 == 1
}

fn assert_cut_exactly(outline: &[Vec2], samples: &[Vec2]) {
    let form = form(Shape::polygon(outline.to_vec()));
    let mut area = 0.0;
    for piece in &form.pieces {
        let points: Vec<Vec2> = piece.corners().iter().map(|corner| corner.point).collect();
        assert!(polygon::corners(&points).all(|[a, b, c]| (b - a).cross(c - b) > 0.0), "{points:?} is not convex");
        area += mass::Moments::polygon(&points).area;
    }
    assert!((area / form.area - 1.0).abs() < 1e-9);
    samples.iter().for_each(|&point| assert_eq!(covers(&form, point), encloses(outline, point), "{point:?}"));
}

fn star(radii: &[f64]) -> Vec<Vec2> {
    radii
        .iter()
        .enumerate()
        .map(|(index, &radius)| direction(TAU * index as f64 / radii.len() as f64) * radius)
        .collect()
}

fn samples() -> impl Strategy<Value = Vec<Vec2>> {
    prop::collection::vec((-5.0..5.0, -5.0..5.0).prop_map(Vec2::from), 40)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_parts_of_a_star_cover_exactly_its_outline(
        radii in prop::collection::vec(0.1..5.0, 3..60), reversed in any::<bool>(), samples in samples(),
    ) {
        let mut outline = star(&radii);
        if reversed {
            outline.reverse();
        }
        assert_cut_exactly(&outline, &samples);
    }

    #[test]
    fn the_parts_of_a_skyline_full_of_repeated_and_collinear_points_cover_exactly_its_outline(
        columns in prop::collection::vec((-3..0, 1..4), 1..10), start in 0..40usize, turn in prop_oneof![Just(0.0), 0.0..TAU],
        samples in samples(),
    ) {
        let edge = |x: usize, y: i32| [x, x + 1].map(|x| direction(turn) * (x as f64 - 5.0) + direction(turn).perp() * f64::from(y));
        let bottom = columns.iter().enumerate().flat_map(|(x, column)| edge(x, column.0));
        let top = columns.iter().enumerate().flat_map(|(x, column)| edge(x, column.1));
        let mut outline: Vec<Vec2> = bottom.chain(top.rev()).collect();
        outline.rotate_left(start % (4 * columns.len()));
        assert_cut_exactly(&outline, &samples);
    }

    #[test]
    fn a_scribble_is_refused_or_cut_exactly(
        points in prop::collection::vec((-3..3, -3..3), 0..9), samples in samples(),
    ) {
        let outline: Vec<Vec2> = points.iter().map(|&(x, y)| Vec2::new(f64::from(x), f64::from(y))).collect();
        match Form::new(vec![Shape::polygon(outline.clone())]) {
            Ok(_) => assert_cut_exactly(&outline, &samples),
            Err(error) => prop_assert_eq!(error.field(), Some("points")),
        }
    }
}

#[test]
fn outlines_of_the_most_points_are_cut_exactly() {
    let count = MAX_POLYGON_POINTS;
    let spiral = |index: usize, width: f64| direction(0.02 * index as f64) * (0.001 * index as f64 + width);
    let coil =
        (0..count / 2).map(|index| spiral(index, 0.3)).chain((0..count / 2).rev().map(|index| spiral(index, 0.2)));
    let samples: Vec<Vec2> = (0..50).map(|index| direction(f64::from(index)) * (0.1003 * f64::from(index))).collect();
    for outline in [star(&vec![3.95; count]), star(&[3.0, 4.0].repeat(count / 2)), coil.collect()] {
        assert_cut_exactly(&outline, &samples);
    }
}

#[test]
fn plates_have_the_textbook_area_and_inertia() {
    for (shape, area, gyration) in [
        (Shape::circle(2.0), PI * 4.0, 4.0 / 2.0),
        (Shape::rectangle([3.0, 4.0]), 12.0, (9.0 + 16.0) / 12.0),
        (Shape::rectangle([4.0, 4.0]).corner_radius(2.0), PI * 4.0, 4.0 / 2.0),
        (Shape::polygon([[1e6, 0.0], [1e6, 4.0], [1e6 + 3.0, 0.0]]), 6.0, (9.0 + 16.0 + 25.0) / 36.0),
    ] {
        let form = form(shape);
        assert_near(form.area, area);
        assert!((form.gyration / gyration - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_dumbbell_balances_at_the_weighted_mean_and_obeys_the_parallel_axis_theorem() {
    let form = Form::new(vec![Shape::circle(1.0), Shape::circle(0.5).offset([5.0, 0.0])]).unwrap();
    assert_near(form.centroid.x, 5.0 * 0.25 / 1.25);
    assert_near(form.gyration, ((0.5 + 1.0) + 0.25 * (0.125 + 16.0)) / 1.25);
    assert_near(form.radius, 4.5);
    assert!((form.width / 2.0 - 1.0).abs() < 0.005);
}

#[test]
fn rounded_shapes_weigh_what_their_pieces_cover() {
    let ell = Shape::polygon([[-2.0, -2.0], [2.0, -2.0], [2.0, -0.5], [-0.5, -0.5], [-0.5, 2.0], [-2.0, 1.0]]);
    let capsule = Shape::capsule([-1.0, 0.5], [1.5, -1.0], 0.8);
    for shape in [ell.corner_radius(0.6), capsule, Shape::rectangle([4.0, 2.0]).corner_radius(0.7)] {
        let form = form(shape.angle(0.3).offset([0.1, 0.2]));
        let cell = |index: i32| Vec2::new(f64::from(index % 600) - 299.5, f64::from(index / 600) - 299.5) * 0.01;
        let inside: Vec<Vec2> = (0..600 * 600).map(cell).filter(|&point| covers(&form, point)).collect();
        let mean = |of: &dyn Fn(Vec2) -> f64| {
            inside.iter().map(|&point| of(point - form.centroid)).sum::<f64>() / inside.len() as f64
        };
        assert!((inside.len() as f64 * 1e-4 / form.area - 1.0).abs() < 5e-4);
        assert!(mean(&|arm| arm.x).abs() + mean(&|arm| arm.y).abs() < 1e-3);
        assert!((mean(&Vec2::length_squared) / form.gyration - 1.0).abs() < 1e-3);
    }
}

#[test]
fn the_width_of_a_concave_outline_is_that_of_its_hull() {
    let cup = [[-3.0, 0.0], [3.0, 0.0], [3.0, 4.0], [2.5, 4.0], [2.5, 0.5], [-2.5, 0.5], [-2.5, 4.0], [-3.0, 4.0]];
    (0..20).for_each(|step| assert_near(form(Shape::polygon(cup).angle(0.3 * f64::from(step))).width, 4.0));
}

#[test]
fn a_bad_shape_is_an_error_that_names_its_field_and_cause() {
    let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    for (shape, field, cause) in [
        (Shape::circle(0.0), "radius", "greater than 0"),
        (Shape::circle(1.0).offset([f64::NAN, 0.0]), "offset", "finite"),
        (Shape::circle(1.0).corner_radius(0.1), "corner_radius", "boxes and polygons"),
        (Shape::rectangle([1.0, -1.0]), "size", "greater than 0"),
        (Shape::rectangle([1.0, 3.0]).corner_radius(0.6), "corner_radius", "too large"),
        (Shape::polygon(square).corner_radius(0.6), "corner_radius", "too large"),
        (Shape::polygon([[0.0, 0.0], [1.0, 1.0], [3.0, 3.0], [2.0, 2.0]]), "points", "flat"),
        (Shape::polygon([0, 2, 1, 3].map(|index| square[index])), "points", "crosses"),
        (Shape::polygon((0..5).map(|index| direction(0.4 * TAU * f64::from(index)))), "points", "crosses"),
        (Shape::polygon(star(&vec![1.0; MAX_POLYGON_POINTS + 1])), "points", "limit"),
        (Shape::segment([1.0, 1.0], [1.0, 1.0]), "b", "length"),
        (Shape::arc(1.0, 2.0, 2.0), "to", "same angle"),
        (Shape::chain([[1.0, 1.0]; 3]), "points", "2 different"),
    ] {
        let error: Error = Form::new(vec![shape]).err().unwrap();
        assert!(error.field() == Some(field) && error.to_string().contains(cause), "{error}");
    }
}
