//! The grid against a test of every pair.

use super::table::Grid;
use crate::Vec2;
use crate::collide::tests::seeded;
use crate::simd::SimdLevel;
use crate::step::neighbours::disc::Disc;
use crate::threads::Executor;
use proptest::prelude::*;

/// From a crowd to a sparse gas, square or long, with a few discs far larger than the rest.
fn discs() -> impl Strategy<Value = Vec<Disc>> {
    (3.0..200.0, 3.0..200.0).prop_flat_map(|(width, height): (f64, f64)| {
        let radius = prop_oneof![20 => 0.4..0.7, 3 => 2.0..3.0, 1 => 5.0..40.0];
        let disc =
            (0.0..width, 0.0..height, radius).prop_map(|(x, y, radius)| Disc { center: Vec2::new(x, y), radius });
        prop::collection::vec(disc, 0..700)
    })
}

fn gap(a: &Disc, b: &Disc) -> f64 {
    (a.center - b.center).length() - a.radius - b.radius
}

/// `found` must hold each disc that meets the probe once, and besides those only near misses.
fn check(probe: &Disc, discs: &[Disc], found: impl Iterator<Item = u32>) {
    let mut counts = vec![0; discs.len()];
    found.for_each(|other| counts[other as usize] += 1);
    for (disc, count) in discs.iter().zip(counts) {
        let gap = gap(probe, disc);
        assert!(count == usize::from(gap <= 0.0) || count == 1 && gap < 1e-3, "{count} times with a gap of {gap}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_pair_of_discs_that_meet_is_found_once(discs in discs()) {
        for (_, level) in SimdLevel::available() {
            let (mut grid, mut executor, mut found) = (Grid::default(), Executor::default(), Vec::new());
            executor.simd = level;
            grid.rebuild(&executor, &discs, 0..discs.len(), &[]);
            let mut earlier = vec![Vec::new(); discs.len()];
            for &[a, b] in grid.pairs(&executor, 1 << 24, &|pairs| pairs.len(), &mut found).iter().flat_map(|job| &job.pairs) {
                earlier[a.max(b) as usize].push(a.min(b));
            }
            earlier.into_iter().enumerate().for_each(|(at, met)| check(&discs[at], &discs[..at], met.into_iter()));
        }
    }

    #[test]
    fn a_search_finds_the_discs_that_meet_it_after_some_have_grown_or_moved(mut discs in discs(), probes in discs()) {
        let (mut grid, level) = (Grid::default(), SimdLevel::default());
        grid.rebuild(&Executor::default(), &discs, 0..discs.len(), &[]);
        for (body, disc) in discs.iter_mut().enumerate().step_by(11) {
            if body % 2 == 0 {
                disc.radius *= 1.5;
                grid.grow(body, disc);
            } else {
                disc.center = disc.center.perp();
                grid.place(body, disc);
            }
        }
        for probe in &probes {
            let mut found = Vec::new();
            grid.search(level, probe, &mut found);
            check(probe, &discs, found.into_iter());
        }
    }
}
