//! One law of impact, for every shape, resting or flying.

use carom::{Body, BodyType, EventGroups, Shape};

use super::*;

#[test]
fn crates_on_a_floor_meet_as_balls_in_space_do() {
    for (speed, restitution, mass, start) in
        [(6.0, 0.8, 1.0, 1.3), (2.0, 1.0, 3.0, 2.77), (0.5, 0.5, 0.5, 0.4), (20.0, 0.9, 1.0, 7.1)]
    {
        let mut world = ground().0;
        let bodies = [crate_at(-1.0 - start, 0.5).velocity([speed, 0.0]).mass(mass), crate_at(0.0, 0.5).mass(1.0)];
        let ids = add_all(&mut world, bodies.map(|body| body.restitution(restitution).friction(0.0)));
        under(
            most_over(&mut world, 2.0, |world| get(world, ids[0]).position().y.max(get(world, ids[1]).position().y)),
            0.501,
        );
        near(get(&world, ids[1]).velocity().x, (1.0 + restitution) * speed * mass / (mass + 1.0), 1e-3 * speed);
    }
}

#[test]
fn a_slow_bounce_is_the_same_on_any_number_of_tiles() {
    for tiles in [1, 2, 16] {
        let (mut world, width) = (World::builder().gravity([0.0, -G]).build().unwrap(), 4.0 / f64::from(tiles));
        let floor = (0..tiles).map(|place| block([width, 1.0], [width * (f64::from(place) + 0.5) - 2.0, -0.5]));
        add_all(&mut world, floor.chain([block([1.0, 4.0], [1.1, 2.0])]).map(|body| body.body_type(BodyType::Static)));
        let id = world.add(crate_at(0.0, 0.5).velocity([0.1, 0.0]).restitution(0.8).friction(0.0)).unwrap();
        run(&mut world, 3.0);
        near(get(&world, id).velocity().x, -0.08, 4e-4);
    }
}

/// Galperin's count is `⌊π / atan √(m / M)⌋`.
#[test]
fn blocks_count_the_digits_of_pi() {
    for shape in
        [Shape::rectangle([1.0, 1.0]), Shape::rectangle([0.3, 2.0]), Shape::capsule([0.0, -0.5], [0.0, 0.5], 0.4)]
    {
        for (ratio, count, speed) in [(1e4, 314, 1.18), (1e6, 3141, 0.83)] {
            let mut world = room(1000.0, 10.0, 0.0);
            world.set_record(EventGroups::HITS);
            let bodies = [
                Body::new(shape.clone()).at([2.0, 5.0]).mass(1.0),
                Body::new(shape.clone()).at([4.0, 5.0]).velocity([-speed, 0.0]).mass(ratio),
            ];
            add_all(&mut world, bodies.map(|body| body.restitution(1.0).friction(0.0)));
            let energy = world.energy().total();
            assert_eq!((0..1500).map(|_| (world.step(), world.events().len()).1).sum::<usize>(), count);
            near(world.energy().total(), energy, 1e-9 * energy);
        }
    }
}
