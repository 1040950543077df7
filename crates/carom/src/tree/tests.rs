//! The tree against a test of every box.

use proptest::prelude::*;

use super::edit::Tree;
use crate::Vec2;
use crate::math::Aabb;

fn boxes() -> impl Strategy<Value = Aabb> {
    let size = || prop_oneof![20 => 0.0..3.0, 1 => 0.0..200.0];
    (-100.0..100.0, -100.0..100.0, size(), size())
        .prop_map(|(x, y, width, height)| Aabb { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) })
}

proptest! {
    #![proptest_config(crate::collide::tests::seeded(60))]

    #[test]
    fn after_any_edits_a_search_finds_what_a_test_of_every_box_does(
        edits in prop::collection::vec((0..400u32, prop::option::weighted(0.6, boxes())), 0..1500),
        kept in 0..400u32,
        probes in prop::collection::vec(boxes(), 20),
    ) {
        let (mut tree, mut all) = (Tree::default(), [None; 400]);
        for (item, aabb) in edits.into_iter().chain((kept..400).map(|item| (item, None))) {
            all[item as usize] = aabb;
            match aabb {
                Some(aabb) => tree.insert(item, &aabb),
                None => tree.remove(item),
            }
        }
        prop_assert_eq!(tree.len(), all.iter().flatten().count());
        for probe in probes {
            let (mut in_region, mut on_line) = ([0; 400], [0; 400]);
            tree.query(&probe, |item| in_region[item as usize] += 1);
            tree.cast(probe.min, probe.size() * 9.0, 0.5, &mut 1.0, &mut |item| (on_line[item as usize] += 1, 1.0).1);
            let crosses = |aabb: Aabb| {
                let [enter, leave] = aabb.grown(0.5).span_of(probe.min, probe.size() * 9.0);
                enter <= leave.min(1.0)
            };
            for (item, aabb) in all.iter().enumerate() {
                let bounds = |meets: &dyn Fn(Aabb) -> bool| aabb.map_or(0..=0, |aabb| meets(aabb).into()..=meets(aabb.grown(1e-2)).into());
                prop_assert!(bounds(&|aabb| aabb.overlaps(&probe)).contains(&in_region[item]));
                prop_assert!(bounds(&crosses).contains(&on_line[item]));
            }
        }
    }
}
