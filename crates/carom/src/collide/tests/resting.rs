//! Distances and contact points.

use super::reference::Figure;
use super::*;
use crate::collide::{ContactPoint, clearance, manifold};

fn deepest(points: &[ContactPoint]) -> ContactPoint {
    *points.iter().min_by(|a, b| a.gap.total_cmp(&b.gap)).expect("a contact point")
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_nearest_contact_point_joins_the_two_surfaces_by_the_shortest_way(
        a in any_shape(), b in shape_or_wall(), place in vector(3.0), angles in (angle(), angle()),
    ) {
        let (a, b) = (piece(a), piece_or_wall(b));
        let (at_a, at_b) = (at(place.x, place.y, angles.0), at(0.0, 0.0, angles.1));
        let figures = [Figure::new(&a, &at_a), Figure::new(&b, &at_b)];
        let distance = figures[0].distance(&figures[1]);
        if distance < 1e-9 {
            prop_assert!(clearance(&a, &at_a, &b, &at_b) < 1e-9);
            return Ok(());
        }
        prop_assert!((clearance(&a, &at_a, &b, &at_b) - distance).abs() < 1e-9);
        prop_assert!(manifold(&a, &at_a, &b, &at_b, distance - 1e-9).points().is_empty());
        let point = deepest(manifold(&a, &at_a, &b, &at_b, distance + 1e-9).points());
        prop_assert!((point.gap - distance).abs() < 1e-9 && (point.normal.length() - 1.0).abs() < 1e-12);
        for (figure, side) in figures.iter().zip([-0.5, 0.5]) {
            prop_assert!(figure.distance_to_point(point.position + point.normal * (side * point.gap)).abs() < 1e-9);
        }
    }

    #[test]
    fn overlapping_convex_pieces_are_pushed_out_the_shortest_way(
        a in convex_shape(), b in convex_shape(), place in vector(1.0), angles in (angle(), angle()),
    ) {
        let (a, b) = (piece(a), piece(b));
        let (at_a, at_b) = (at(place.x, place.y, angles.0), at(0.0, 0.0, angles.1));
        let figures = [Figure::new(&a, &at_a), Figure::new(&b, &at_b)];
        let overlap = figures[0].overlap(&figures[1]);
        prop_assume!(overlap > 1e-9);
        let point = deepest(manifold(&a, &at_a, &b, &at_b, 0.0).points());
        prop_assert!((point.gap + overlap).abs() < 1e-9, "{point:?} {overlap}");
        prop_assert!((figures[0].reach(point.normal) + figures[1].reach(-point.normal) - overlap).abs() < 1e-9);
        prop_assert!((clearance(&a, &at_a, &b, &at_b) + overlap).abs() < 1e-9);
    }

    #[test]
    fn pieces_that_sink_in_a_little_are_pushed_back_the_way_they_came(
        a in any_shape(), b in shape_or_wall(), place in vector(3.0), angles in (-4.0..4.0, -4.0..4.0),
    ) {
        let (a, b) = (piece(a), piece_or_wall(b));
        let (mut at_a, at_b) = (at(place.x, place.y, angles.0), at(0.0, 0.0, angles.1));
        prop_assume!(Figure::new(&a, &at_a).distance(&Figure::new(&b, &at_b)) > 1e-9);
        let apart = deepest(manifold(&a, &at_a, &b, &at_b, f64::INFINITY).points());
        at_a.position += apart.normal * (apart.gap + 1e-6);
        // The bare ends of two lines pass each other.
prop_assume!(Figure::new(&a, &at_a).distance(&Figure::new(&b, &at_b)) < 1e-9);
        let sunk = deepest(manifold(&a, &at_a, &b, &at_b, 0.0).points());
        prop_assert!(sunk.gap > -1.01e-6 && sunk.normal.dot(apart.normal) > 0.0, "{apart:?} {sunk:?}");
    }
}

#[test]
fn a_box_on_a_box_rests_on_both_ends_of_their_overlap_and_keeps_its_features_as_it_rocks() {
    let unit = piece(Shape::rectangle([1.0, 1.0]));
    let rocked = |tilt: f64| {
        let mut points = manifold(&unit, &at(0.0, 0.0, 0.0), &unit, &at(0.3, 0.999, tilt), 0.01).points().to_vec();
        points.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        assert!((points[0].position.x + 0.2).abs() < 1e-3 && (points[1].position.x - 0.5).abs() < 1e-3);
        [points[0].feature, points[1].feature]
    };
    assert_eq!(rocked(1e-4), rocked(-1e-4));
    assert_ne!(rocked(0.0)[0], rocked(0.0)[1]);
}

#[test]
fn capsules_in_one_line_meet_tip_to_tip() {
    let capsule = piece(Shape::capsule([-1.0, 0.0], [1.0, 0.0], 0.5));
    let point = deepest(manifold(&capsule, &at(0.0, 0.0, 0.0), &capsule, &at(3.25, 0.0, 0.0), 1.0).points());
    assert_eq!((point.gap, point.normal), (0.25, Vec2::new(1.0, 0.0)));
}
