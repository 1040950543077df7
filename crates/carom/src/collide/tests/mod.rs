//! Every pair of pieces against a slow reference, on seeded random cases.

mod lanes;
mod reference;
mod resting;
mod seams;
mod sweeps;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::math::{Pose, Rotation, Transform, Vec2};
use crate::shape::{Form, Piece, Shape};

/// `PROPTEST_CASES` asks for a longer run.
pub fn seeded(cases: u32) -> Config {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    Config { max_shrink_iters: 0, max_global_rejects: u32::MAX, ..config }
}

fn at(x: f64, y: f64, angle: f64) -> Transform {
    Pose::new([x, y], angle).into()
}

pub fn direction(angle: f64) -> Vec2 {
    Rotation::new(angle).apply(Vec2::new(1.0, 0.0))
}

fn pieces(shape: Shape) -> Vec<Piece> {
    Form::about_origin(vec![shape]).unwrap().pieces
}

fn piece(shape: Shape) -> Piece {
    pieces(shape).remove(0)
}

fn vector(most: f64) -> impl Strategy<Value = Vec2> {
    (-most..most, -most..most).prop_map(Vec2::from)
}

/// Half of them square to the axes, so that faces are often exactly parallel.
fn angle() -> impl Strategy<Value = f64> {
    prop_oneof![-4.0..4.0, (0..4).prop_map(|quarters| f64::from(quarters) * std::f64::consts::FRAC_PI_2)]
}

/// About 1 across, and often off centre.
fn convex_shape() -> impl Strategy<Value = Shape> {
    let polygon = (3..=8usize, 0.2..1.0, prop::array::uniform8(0.0..0.6), 0.0..0.02, any::<bool>()).prop_map(
        |(count, squash, jitter, radius, rounded): (usize, f64, [f64; 8], f64, bool)| {
            let corner =
                |index: usize| direction((index as f64 + jitter[index]) * std::f64::consts::TAU / count as f64);
            let shape = Shape::polygon((0..count).map(corner).map(|point| [point.x, point.y * squash]));
            shape.corner_radius(if rounded { radius } else { 0.0 })
        },
    );
    let shape = prop_oneof![
        (0.05..1.0).prop_map(Shape::circle),
        (0.02..2.0, 0.02..2.0).prop_map(Shape::rectangle),
        (0.5..2.0, 0.5..2.0, 0.0..0.25).prop_map(|(x, y, radius)| Shape::rectangle([x, y]).corner_radius(radius)),
        (0.05..1.0f64, 0.02..0.5).prop_map(|(half, radius)| Shape::capsule([-half, 0.0], [half, 0.0], radius)),
        (0.1..1.5).prop_map(|half: f64| Shape::segment([-half, 0.0], [half, 0.0])),
        polygon,
    ];
    (shape, prop::option::of(vector(0.5))).prop_map(|(shape, offset)| shape.offset(offset.unwrap_or_default()))
}

fn any_shape() -> impl Strategy<Value = Shape> {
    prop_oneof![
        6 => convex_shape(),
        1 => (0.3..4.0).prop_map(Shape::ring),
        2 => (0.3..4.0, -4.0..4.0, 0.3..6.0, vector(0.5))
            .prop_map(|(radius, from, sweep, offset)| Shape::arc(radius, from, from + sweep).offset(offset)),
    ]
}

/// `None` stands for a wall.
fn shape_or_wall() -> impl Strategy<Value = Option<Shape>> {
    prop::option::weighted(0.9, any_shape())
}

fn piece_or_wall(shape: Option<Shape>) -> Piece {
    shape.map_or(Piece::half_plane(Vec2::new(0.0, 1.0)), piece)
}
