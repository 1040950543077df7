//! What can't be pushed holds, whether it is static or kinematic.

use carom::{Body, BodyType, Shape, Vec2};

use super::*;

#[test]
fn a_turning_drum_keeps_what_is_in_it() {
    let corner = |place: u32| Vec2::new((f64::from(place) * 1.047).cos(), (f64::from(place) * 1.047).sin()) * 4.0;
    let hexagon = Shape::chain(Vec::from_iter((0..7).map(|place| corner(place % 6))));
    for wall in [hexagon, Shape::arc(4.0, 0.0, std::f64::consts::TAU)] {
        for (spin, angle) in
            [2.0, 5.0, -12.0, 30.0].into_iter().flat_map(|spin| [0.0, 0.1, 0.6].map(|angle| (spin, angle)))
        {
            let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
            world
                .add(Body::new(wall.clone()).body_type(BodyType::Kinematic).angle(angle).angular_velocity(spin))
                .unwrap();
            let things =
                [Body::circle(0.3), block([0.5, 0.5], [1.0, 0.0]), block([1.0, 0.1], [-1.0, 1.0]).restitution(0.5)];
            add_all(&mut world, things);
            under(
                most_over(&mut world, 15.0, |world| {
                    world.bodies().map(|body| body.position().length()).fold(0.0, f64::max)
                }),
                4.0,
            );
        }
    }
}

#[test]
fn what_a_ram_crushes_stays_calm_and_on_its_side_of_the_wall() {
    let shapes = [Shape::rectangle([1.0, 1.0]), Shape::circle(0.5), Shape::capsule([0.0, -0.1], [0.0, 0.1], 0.4)];
    for (shape, count, speed) in
        shapes.iter().flat_map(|shape| [(shape, 1, 2.0), (shape, 1, 0.3), (shape, 3, 2.0), (shape, 1, 10.0)])
    {
        let mut world = ground().0;
        world.add(block([0.2, 200.0], [5.1, 99.0]).body_type(BodyType::Static)).unwrap();
        world.add(block([2.0, 3.0], [0.0, 1.5]).body_type(BodyType::Kinematic).velocity([speed, 0.0])).unwrap();
        let ids = add_all(
            &mut world,
            (0..count).map(|place| Body::new(shape.clone()).at([4.4 - 1.1 * f64::from(place), 0.5])),
        );
        let fastest = most_over(&mut world, 7.0 / speed, |world| speed_quantile(world, 1.0));
        under(fastest, 5.0 * speed.max(1.0));
        ids.iter().for_each(|&id| under(get(&world, id).position().x, 5.0));
    }
}

#[test]
fn a_lift_raises_any_weight_on_a_light_pallet() {
    let (mut world, lift) = ground();
    world.body_mut(lift).unwrap().set_body_type(BodyType::Kinematic).unwrap();
    world.body_mut(lift).unwrap().set_velocity([0.0, 0.5]).unwrap();
    let ids = add_all(&mut world, [crate_at(0.0, 0.5).mass(1.0), crate_at(0.0, 1.5).mass(1e5)]);
    run(&mut world, 4.0);
    close(get(&world, ids[1]).position(), [0.0, 3.5], 0.02);
}
