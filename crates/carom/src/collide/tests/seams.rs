//! Sliding over seams, and what must still be hit.

use super::*;
use crate::collide::{ContactPoint, Sweep, manifold, stays_past_hidden_corner, time_of_impact};
use crate::math::Path;

/// Grounds whose top is the line y = 0 from x = -3 to 3, in many pieces.
fn ground() -> impl Strategy<Value = Vec<Shape>> {
    let tile = |x: f64, width: f64, depth: f64| Shape::rectangle([width, depth]).offset([x, -0.5 * depth]);
    let row = |make: &dyn Fn(f64) -> Shape| (-3..3).map(|left| make(f64::from(left) + 0.5)).collect::<Vec<_>>();
    let pair = |x: f64| Shape::segment([x - 0.5, 0.0], [x + 0.5, 0.0]);
    prop::sample::select(vec![
        row(&|x| tile(x, 1.0, 1.0)),
        row(&|x| tile(x, 1.0 - 1e-7, 1.0)),
        row(&|x| tile(x, 1.3, 1.0)),
        row(&|x| tile(x, 1.0, 2.0 + 0.5 * x)),
        row(&|x| if x.rem_euclid(2.0) < 1.0 { tile(x, 1.0, 1.0) } else { pair(x) }),
        row(&|x| Shape::capsule([x - 0.5, -0.2], [x + 0.5, -0.2], 0.2)),
        [row(&pair), row(&|x| Shape::segment([x - 0.5, 0.0], [x - 0.5, -1.0]))].concat(),
        vec![Shape::chain((-30..=30).map(|x| [0.1 * f64::from(x), 0.0]))],
        vec![Shape::polygon([
            [-3.0, 0.0],
            [-3.0, -2.0],
            [-1.0, -0.3],
            [0.0, -2.0],
            [1.0, -0.1],
            [3.0, -2.0],
            [3.0, 0.0],
        ])],
    ])
}

/// A piece, and the angle at which it slides.
fn slider() -> impl Strategy<Value = (Shape, f64)> {
    let shape = prop::sample::select(vec![
        Shape::circle(0.4),
        Shape::rectangle([0.8, 0.8]),
        Shape::rectangle([1.4, 0.4]).corner_radius(0.1),
        Shape::capsule([-0.4, 0.0], [0.4, 0.0], 0.2),
        Shape::polygon([[-0.5, -0.3], [0.5, -0.3], [0.0, 0.6]]),
    ]);
    (shape, prop_oneof![Just(0.0), -1e-4..1e-4, -4.0..4.0])
}

fn contacts(piece: &Piece, at_piece: &Transform, ground: &[Piece], at_ground: &Transform) -> Vec<ContactPoint> {
    ground.iter().flat_map(|part| manifold(part, at_ground, piece, at_piece, 0.1).points().to_vec()).collect()
}

fn first_hit(piece: &Piece, path: &Path, ground: &[Piece], path_of_ground: &Path) -> Option<f64> {
    ground.iter().filter_map(|part| time_of_impact(piece, path, part, path_of_ground, 0.0, 1.0, 0.0)).reduce(f64::min)
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_sunken_body_feels_only_the_top_of_a_floor_in_many_pieces(
        ground in ground(), (shape, tilt) in slider(), slope in angle(), sunk in prop_oneof![1e-9..1e-4f64, 1e-4..4e-3],
        x in prop_oneof![-1.5..1.5, -0.01..0.01, 0.39..0.41, Just(0.0), Just(0.4)], speed in -1.0..1.0f64,
    ) {
        let (ground, body) = (Form::about_origin(ground).unwrap().pieces, piece(shape));
        let (frame, up) = (at(0.0, 0.0, slope), direction(slope).perp());
        let height = -body.aabb(&at(0.0, 0.0, tilt)).min.y - sunk;
        let position = frame.apply(Vec2::new(x, height));
        let points = contacts(&body, &at(position.x, position.y, slope + tilt), &ground, &frame);
        for point in &points {
            // A face may meet a seam's corner only when it lies flat.
            prop_assert!(point.normal.cross(up).abs() < 1e-6 && point.normal.dot(up) > 0.0, "{point:?}");
        }
        let deepest = points.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
        // The tip of a sharp corner can hide under the next link of a chain, while the link before holds the body.
        let hidden = if body.corners().len() == 3 { sunk } else { 0.0 };
        prop_assert!((-1e-9..hidden + 1e-9).contains(&(deepest + sunk)), "{points:?}");

        let velocity = direction(slope) * (0.7 * speed);
        let path = Path { position, velocity, angle: slope + tilt, ..Path::default() };
        prop_assert_eq!(first_hit(&body, &path, &ground, &Path { angle: slope, ..Path::default() }), None);
    }

    #[test]
    fn a_body_dropped_on_a_seam_lands_as_on_one_flat_floor(
        ground in ground(), (shape, tilt) in slider(), x in prop_oneof![-1.5..1.5, -1e-7..1e-7, Just(0.0)],
    ) {
        let (ground, body) = (Form::about_origin(ground).unwrap().pieces, piece(shape));
        let height = 2.0 + body.aabb(&at(0.0, 0.0, tilt)).min.y;
        let path = Path { position: Vec2::new(x, 2.0), velocity: Vec2::new(0.0, -100.0), angle: tilt, ..Path::default() };
        let time = first_hit(&body, &path, &ground, &Path::default());
        prop_assert!(time.is_some_and(|time| (time * 100.0 - height).abs() < 1e-8), "{time:?} {height}");
    }

    #[test]
    fn a_ball_hits_no_piece_whose_hidden_corner_it_stays_past(
        ground in ground(), x in -3.5..3.5, height in 0.3..0.6, velocity in vector(0.5), acceleration in vector(0.5),
    ) {
        let path = Path { position: Vec2::new(x, height), velocity, acceleration, ..Path::default() };
        let sweep = Sweep { travel: velocity, bend: acceleration * 0.5, margin: 0.0 };
        let mut passed = Form::about_origin(ground).unwrap().pieces;
        passed.retain(|piece| stays_past_hidden_corner(piece, path.position, 0.4, &sweep));
        prop_assume!(!passed.is_empty());
        prop_assert_eq!(first_hit(&Piece::circle(0.4), &path, &passed, &Path::default()), None);
    }

    #[test]
    fn seams_never_change_when_a_flying_body_first_hits_an_outline(
        radii in prop::collection::vec(0.5..3.0, 5..24), filled in any::<bool>(), shape in convex_shape(),
        start in vector(5.0), velocity in vector(10.0), angle in angle(), spin in -5.0..5.0,
    ) {
        let turn = std::f64::consts::TAU / radii.len() as f64;
        let points = radii.iter().enumerate().map(|(index, &radius)| direction(index as f64 * turn) * radius);
        let welded = pieces(if filled { Shape::polygon(points) } else { Shape::closed_chain(points) });
        let apart: Vec<_> = welded.iter().map(|piece| piece.with_seams(None)).collect();
        let (body, path) = (piece(shape), Path { position: start, velocity, angle, spin, ..Path::default() });
        prop_assume!(contacts(&body, &path.transform_at(0.0), &apart, &at(0.0, 0.0, 0.0)).is_empty());
        let [with, without] = [&welded, &apart].map(|ground| first_hit(&body, &path, ground, &Path::default()));
        prop_assert!((with.unwrap_or(2.0) - without.unwrap_or(2.0)).abs() < 1e-8, "{with:?} {without:?}");
    }
}

#[test]
fn a_sunken_box_slides_off_the_edge_of_a_hollow_table_and_is_stopped_by_a_wall() {
    let unit = piece(Shape::rectangle([1.0, 1.0]));
    let path = Path { position: Vec2::new(-2.0, 0.499), velocity: Vec2::new(4.0, 0.0), ..Path::default() };
    let turning =
        |y: f64| first_hit(&unit, &path, &pieces(Shape::chain([[-5.0, 0.0], [0.0, 0.0], [0.0, y]])), &Path::default());
    assert_eq!(turning(-3.0), None);
    assert!((turning(3.0).unwrap() - 1.5 / 4.0).abs() < 1e-10);
}

#[test]
fn a_sunken_ball_passes_from_a_lane_onto_a_tangent_arc_without_meeting_its_end() {
    let quarter = std::f64::consts::FRAC_PI_2;
    let (bowl, hill) =
        (Shape::arc(3.0, -quarter, 0.0).offset([0.0, 3.0]), Shape::arc(3.0, 0.0, quarter).offset([0.0, -3.0]));
    for arc in [bowl, hill] {
        let ground = Form::about_origin(vec![Shape::segment([-5.0, 0.0], [0.0, 0.0]), arc]).unwrap().pieces;
        for x in (-20..=20).map(|step| 0.002 * f64::from(step)) {
            let points = contacts(&Piece::circle(0.5), &at(x, 0.495, 0.0), &ground, &at(0.0, 0.0, 0.0));
            assert!(!points.is_empty());
            assert!(points.iter().all(|point| point.normal.x.abs() <= x.max(0.0) / 2.0 + 1e-9), "{x} {points:?}");
        }
    }
}
