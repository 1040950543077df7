//! Any outline is refused, or becomes a body with the outline's area that covers just what the outline covers.
#![no_main]

use carom::{Body, Filter, Shape, Vec2, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [exponent, rounding, coordinates @ ..] = bytes else { return };
    // A coarse lattice makes repeated, collinear and touching points likely, and the unit makes them inexact.
    let unit = 10f64.powi(i32::from(exponent % 13) - 6);
    let point = |pair: &[u8]| Vec2::new(f64::from(pair[0] % 32), f64::from(pair[1] % 32)) * unit;
    let points: Vec<Vec2> = coordinates.chunks_exact(2).map(point).collect();
    let corner_radius = f64::from(rounding.saturating_sub(128)) / 32.0 * unit;

    let mut world = World::new();
    let Ok(id) = world.add(Body::new(Shape::polygon(points.clone()).corner_radius(corner_radius))) else { return };
    let edges = || points.iter().zip(points.iter().cycle().skip(1));
    let area = edges().map(|(a, b)| a.cross(*b)).sum::<f64>().abs() / 2.0;
    let mass = world.body(id).unwrap().mass();
    assert!(mass > 0.0 && mass <= area * (1.0 + 1e-9), "{mass} of {area}");
    assert!(corner_radius > 0.0 || mass >= area * (1.0 - 1e-9), "{mass} of {area}");

    for cell in (0..32 * 32).step_by(7) {
        // Irrational offsets keep a probe off every line through two lattice points.
        let offset = Vec2::new(std::f64::consts::FRAC_1_PI, std::f64::consts::LN_2);
        let probe = (Vec2::new(f64::from(cell % 32), f64::from(cell / 32)) + offset) * unit;
        let crosses = |(a, b): &(&Vec2, &Vec2)| {
            (a.y > probe.y) != (b.y > probe.y) && probe.x < a.x + (probe.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        let drawn = edges().filter(crosses).count() % 2 == 1;
        let covered = !world.bodies_at(probe, Filter::default()).unwrap().is_empty();
        assert!(covered == drawn || (drawn && corner_radius > 0.0), "at {probe:?} of {points:?}");
    }
});
