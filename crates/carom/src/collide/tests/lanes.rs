//! What runs in SIMD lanes, against what it stands in for.

use fearless_simd::prelude::*;

use super::*;
use crate::collide::{HullPairs, Seats, Sweeps, Turned, clearance, manifold, time_of_impact};
use crate::math::Path;
use crate::simd::{F32s, SimdLevel, Vector, dispatch};

/// What `f32` leaves of a length of about 1.
const ROUNDING: f64 = 1e-4;

/// The pair in the first lane, placed about the centre of `a`.
fn seat<'a>([a, b]: [&'a Piece; 2], [at_a, at_b]: [&Transform; 2]) -> Seats<'a> {
    let (mut seats, between) = (Seats::new(), at_b.apply(b.center()) - at_a.apply(a.center()));
    seats.seat(0, [Turned::new(a, at_a.rotation), Turned::new(b, at_b.rotation)], between, [0.0; 2]);
    seats
}

/// The gap and the normal of the deepest point, and the gap of the other.
#[inline(always)]
fn collide<S: Simd>(simd: S, seats: &Seats) -> (f64, Vec2, f64) {
    let mut hulls = HullPairs::new(simd);
    hulls.load(simd, seats, 0);
    let [mut first, mut second] = hulls.manifolds(simd).points;
    if second.gap[0] < first.gap[0] {
        std::mem::swap(&mut first, &mut second);
    }
    (first.gap[0].into(), Vec2::from_f32([first.normal.x[0], first.normal.y[0]]), second.gap[0].into())
}

#[inline(always)]
fn separate<S: Simd>(simd: S, seats: &Seats, [travel, bend]: [Vec2; 2]) -> (f64, bool) {
    let splat = |number: f64| F32s::<S>::splat(simd, number as f32);
    let [travel, bend] = [travel, bend].map(|vector| Vector { x: splat(vector.x), y: splat(vector.y) });
    let mut hulls = HullPairs::new(simd);
    hulls.load(simd, seats, 0);
    let separation = hulls.separation(simd, &Sweeps { travel, bend, margin: splat(ROUNDING) });
    (separation.gap[0].into(), separation.stays_apart.test(0))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn lanes_find_the_same_nearest_point_at_every_width(
        a in convex_shape(), b in convex_shape(), place in vector(2.0), angles in (angle(), angle()),
    ) {
        let (a, b, at_a, at_b) = (piece(a), piece(b), at(0.0, 0.0, angles.0), at(place.x, place.y, angles.1));
        let points = manifold(&a, &at_a, &b, &at_b, f64::INFINITY);
        let wanted = points.points().iter().min_by(|first, second| first.gap.total_cmp(&second.gap)).unwrap();
        // The rows of deeper overlaps are not made in lanes.
        prop_assume!(wanted.gap > -0.5 * a.size().min(b.size()));
        let seats = seat([&a, &b], [&at_a, &at_b]);
        let found = Vec::from_iter(SimdLevel::available().into_iter().map(|(_, level)| dispatch!(level, simd => collide(simd, &seats))));
        prop_assert!(found.iter().all(|one| *one == found[0]), "{found:?}");
        let (gap, normal, _) = found[0];
        prop_assert!((gap - wanted.gap).abs() < ROUNDING, "{gap} for {}", wanted.gap);
        prop_assert!(normal.dot(wanted.normal) > 0.999, "{normal:?} for {:?}", wanted.normal);
    }

    #[test]
    fn pieces_that_the_sieve_calls_apart_never_touch(
        a in convex_shape(), b in convex_shape(), place in vector(3.0), angles in (angle(), angle()),
        travel in vector(4.0), bend in vector(1.0),
    ) {
        let (a, b, at_a, at_b) = (piece(a), piece(b), at(0.0, 0.0, angles.0), at(place.x, place.y, angles.1));
        let (gap, stays_apart) = dispatch!(SimdLevel::default(), simd => separate(simd, &seat([&a, &b], [&at_a, &at_b]), [travel, bend]));
        let distance = clearance(&a, &at_a, &b, &at_b);
        prop_assert!(gap <= distance + ROUNDING, "{gap} for {distance}");
        let still = Path { angle: angles.0, ..Path::default() };
        let flight = Path { position: place, velocity: travel, acceleration: bend * 2.0, angle: angles.1, spin: 0.0 };
        prop_assert!(!stays_apart || distance > 0.0 && time_of_impact(&a, &still, &b, &flight, 0.0, 1.0, 0.0).is_none());
    }
}
