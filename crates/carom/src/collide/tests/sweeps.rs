//! Times of impact.

use super::reference::{Figure, RESOLUTION};
use super::*;
use crate::collide::{manifold, time_of_impact};
use crate::math::Path;
use crate::shape::Kind;

fn flight() -> impl Strategy<Value = Path> {
    let spin = prop_oneof![Just(0.0), -3.0..3.0, -20.0..20.0];
    (vector(3.0), vector(6.0), prop::option::of(vector(10.0)), angle(), spin).prop_map(
        |(position, velocity, acceleration, angle, spin)| Path {
            position,
            velocity: velocity - position,
            acceleration: acceleration.unwrap_or_default(),
            angle,
            spin,
        },
    )
}

fn moving(position: [f64; 2], velocity: [f64; 2]) -> Path {
    Path { position: position.into(), velocity: velocity.into(), ..Path::default() }
}

struct Sweep {
    pieces: [Piece; 2],
    paths: [Path; 2],
}

impl Sweep {
    fn new(a: Shape, b: Option<Shape>, mut paths: [Path; 2]) -> Sweep {
        if b.is_none() {
            paths[1] = Path::default();
        }
        Sweep { pieces: [piece(a), piece_or_wall(b)], paths }
    }

    fn distance(&self, time: f64) -> f64 {
        let [a, b] = [0, 1].map(|side| Figure::new(&self.pieces[side], &self.paths[side].transform_at(time)));
        a.distance(&b)
    }

    fn time_of_impact(&self, from: f64) -> Option<f64> {
        time_of_impact(&self.pieces[0], &self.paths[0], &self.pieces[1], &self.paths[1], from, 1.0, 0.0)
    }

    /// The normal and speed of the contact point that closes fastest.
    fn closing(&self, time: f64) -> Option<(Vec2, f64)> {
        let [at_a, at_b] = self.paths.map(|path| path.transform_at(time));
        let velocity =
            |path: &Path, point: Vec2| path.velocity_at(time) + (point - path.position_at(time)).perp() * path.spin;
        let contacts = manifold(&self.pieces[0], &at_a, &self.pieces[1], &at_b, 1e-8);
        let closing = contacts.points().iter().map(|point| {
            let relative = velocity(&self.paths[0], point.position) - velocity(&self.paths[1], point.position);
            (point.normal, point.normal.dot(relative))
        });
        closing.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The pieces are apart from `from` until the touch, and then are touching and closing.
    fn check(&self, from: f64) -> Result<Option<f64>, TestCaseError> {
        let touch = self.time_of_impact(from);
        let end = touch.unwrap_or(1.0);
        for time in (1..60).map(|sample| from + (end - from) * f64::from(sample) / 60.0).filter(|_| end - from > 1e-4) {
            prop_assert!(self.distance(time) > RESOLUTION, "touching at {time}, between {from} and {touch:?}");
        }
        if let Some(time) = touch {
            prop_assert!(self.distance(time).abs() < 1e-8, "{} apart at {time}, from {from}", self.distance(time));
            prop_assert!(self.closing(time).is_some_and(|(_, speed)| speed > 0.0), "not closing at {time}");
        }
        Ok(touch)
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn pieces_are_apart_until_their_first_touch_and_again_after_each_bounce(
        a in any_shape(), b in shape_or_wall(), paths in [flight(), flight()],
    ) {
        let mut sweep = Sweep::new(a, b, paths);
        prop_assume!(sweep.distance(0.0) > 1e-6);
        // Two segments that meet flat on have no sides to tell apart.
prop_assume!(!sweep.pieces.iter().all(|piece| piece.kind == Kind::Convex && piece.hull().is_line()) || paths[0].spin != paths[1].spin);
let mut from = 0.0;
        for _ in 0..3 {
            let Some(time) = sweep.check(from)? else { break };
            let (normal, speed) = sweep.closing(time).unwrap();
            sweep.paths[0].kick(time, normal * (-2.0 * speed), 0.0);
            from = time;
        }
    }

    #[test]
    fn the_time_of_impact_is_the_same_far_from_the_origin(
        a in any_shape(), b in any_shape(), paths in [flight(), flight()],
    ) {
        let mut sweep = Sweep::new(a, Some(b), paths);
        prop_assume!(sweep.distance(0.0) > 1e-6);
        let near = sweep.time_of_impact(0.0);
        sweep.paths.iter_mut().for_each(|path| path.position += Vec2::new(1e6, -1e6));
        let far = sweep.time_of_impact(0.0);
        prop_assert!((near.unwrap_or(1.0) - far.unwrap_or(1.0)).abs() < 1e-7, "{near:?} {far:?}");
    }
}

#[test]
fn a_bullet_meets_a_thin_wall_at_the_exact_instant_at_every_scale() {
    for unit in [1e-9, 1.0, 1e9] {
        let (bullet, wall) = (Piece::circle(0.01 * unit), piece(Shape::segment([0.0, -unit], [0.0, unit])));
        let path = moving([-7.0 * unit, 0.0], [1e5 * unit, 0.0]);
        let time = time_of_impact(&bullet, &path, &wall, &Path::default(), 0.0, 1.0, 0.0).unwrap();
        assert!((time * 1e5 / 6.99 - 1.0).abs() < 1e-13);
    }
}

#[test]
fn a_ball_that_clears_a_corner_by_a_hair_is_not_hit_and_one_that_clips_it_is() {
    let (ball, block) = (Piece::circle(1.0), piece(Shape::rectangle([2.0, 2.0])));
    let passing = |hair: f64| {
        time_of_impact(&ball, &moving([-50.0, 2.0 + hair], [100.0, 0.0]), &block, &Path::default(), 0.0, 1.0, 0.0)
    };
    assert_eq!(passing(1e-9), None);
    assert!((passing(-1e-9).unwrap() - 0.49).abs() < 1e-6);
}

#[test]
fn a_ball_that_just_bounced_lands_again_after_its_parabola() {
    let (ball, floor) = (Piece::circle(0.5), piece(Shape::rectangle([100.0, 2.0])));
    let path = Path { acceleration: Vec2::new(0.0, -10.0), ..moving([0.0, 1.5], [3.0, 2.0]) };
    let time = time_of_impact(&ball, &path, &floor, &Path::default(), 0.0, 1.0, 0.0).unwrap();
    assert!((time - 2.0 * 2.0 / 10.0).abs() < 1e-10);
}

#[test]
fn a_depth_delays_the_touch_until_the_pieces_have_sunk_that_far() {
    let unit = piece(Shape::rectangle([1.0, 1.0]));
    let time = time_of_impact(&unit, &moving([0.2, 2.0], [0.0, -2.0]), &unit, &Path::default(), 0.0, 1.0, 0.1).unwrap();
    assert!((time - 1.1 / 2.0).abs() < 1e-10);
}

#[test]
fn a_box_that_spins_thousands_of_turns_a_step_misses_a_wall_that_it_cannot_reach() {
    let (unit, wall) = (piece(Shape::rectangle([1.0, 1.0])), piece_or_wall(None));
    let path = Path { spin: 1e5, ..moving([0.0, 0.71], [1.0, 0.0]) };
    assert_eq!(time_of_impact(&unit, &path, &wall, &Path::default(), 0.0, 1.0, 0.0), None);
}
