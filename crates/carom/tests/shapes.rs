//! Boxes, polygons, lines and arcs in a running world, against formulas.

mod common;

use carom::{Body, BodyId, BodyType, Error, Pose, Shape, Vec2, World};
use common::*;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

fn block(width: f64, height: f64) -> Body {
    Body::new(Shape::rectangle([width, height]))
}

fn fixed(shape: Shape) -> Body {
    Body::new(shape).body_type(BodyType::Static)
}

fn polar(radius: f64, angle: f64) -> Vec2 {
    Pose::new(Vec2::ZERO, angle).transform([radius, 0.0])
}

fn regular(corners: usize, radius: f64) -> impl Iterator<Item = Vec2> {
    (0..corners).map(move |index| polar(radius, TAU * index as f64 / corners as f64))
}

fn open_air(gravity: f64) -> World {
    World::builder().gravity([0.0, -gravity]).build().unwrap()
}

/// The furthest that any body moves in this time, with sleep off so that it can't hide a creep.
fn furthest_move(world: &mut World, seconds: f64) -> f64 {
    world.set_sleep(false);
    let starts: Vec<(BodyId, Vec2)> = world.bodies().map(|body| (body.id(), body.position())).collect();
    run(world, seconds);
    starts.iter().map(|&(id, start)| (get(world, id).position() - start).length()).fold(0.0, f64::max)
}

#[test]
fn a_ball_leaves_a_corner_as_from_a_mirror_square_to_the_line_through_its_centre() {
    let mut world = World::new();
    world.add(fixed(Shape::polygon([[0.0, 0.0], [3.0, -1.0], [1.0, -4.0]]))).unwrap();
    let ball = world.add(ball(-4.0, 0.3).velocity([9.0, 0.0]).restitution(1.0)).unwrap();
    run(&mut world, 1.0);
    let (contact, normal) = (Vec2::new(-0.4, 0.3), Vec2::new(-0.8, 0.6));
    let rebound = Vec2::new(9.0, 0.0) - normal * (2.0 * 9.0 * normal.x);
    close(get(&world, ball).position(), contact + rebound * (1.0 - 3.6 / 9.0), 1e-8);
}

#[test]
fn a_bullet_sets_a_loose_plank_spinning_by_the_rigid_body_impulse() {
    let (speed, arm, bullet_mass, plank_mass) = (800.0, 1.1, 0.02, 3.0);
    let mut world = World::new();
    let bullet = Body::circle(0.02).at([-9.0, arm]).velocity([speed, 0.0]).mass(bullet_mass).restitution(1.0);
    let (bullet, plank) = (world.add(bullet).unwrap(), world.add(block(0.03, 3.0).mass(plank_mass)).unwrap());
    run(&mut world, 0.2);
    let inertia = plank_mass * (0.03 * 0.03 + 9.0) / 12.0;
    let impulse = 2.0 * speed / (1.0 / bullet_mass + 1.0 / plank_mass + arm * arm / inertia);
    close(get(&world, bullet).velocity(), [speed - impulse / bullet_mass, 0.0], 1e-6);
    near(get(&world, plank).angular_velocity(), -impulse * arm / inertia, 1e-6);
}

#[test]
fn a_flipper_that_turns_most_of_a_radian_a_step_launches_a_ball_at_twice_its_surface_speed() {
    let (spin, arm) = (45.0, 3.0f64);
    let mut world = World::new();
    let flipper = Body::new(Shape::capsule([0.0, 0.0], [5.0, 0.0], 0.1)).body_type(BodyType::Kinematic);
    world.add(flipper.angular_velocity(spin)).unwrap();
    let ball = world.add(Body::circle(0.5).at(polar(arm, 1.3)).restitution(1.0)).unwrap();
    run(&mut world, 0.1);
    near(get(&world, ball).velocity().length(), 2.0 * spin * (arm * arm - 0.6 * 0.6).sqrt(), 1e-6);
}

#[test]
fn no_spinning_sliver_passes_through_a_line_or_a_ring() {
    for barrier in [Shape::closed_chain(regular(7, 50.0)), Shape::ring(50.0)] {
        let (mut world, mut random) = (World::new(), Random(1));
        world.add(fixed(barrier)).unwrap();
        for place in regular(24, 10.0) {
            let sliver = block(1.0, 0.04).at(place).velocity(place * random.between(50.0, 200.0));
            world.add(sliver.angular_velocity(random.between(-30.0, 30.0))).unwrap();
        }
        run(&mut world, 1.0);
        under(world.bodies().map(|body| body.position().length()).fold(0.0, f64::max), 50.0);
    }
}

#[test]
fn a_ball_in_a_ring_traces_a_square_for_ever() {
    let (free_radius, laps) = (4.5, 25.0);
    let half_side = free_radius * (PI / 4.0).cos();
    let mut world = World::new();
    world.add(fixed(Shape::ring(free_radius + 0.5))).unwrap();
    let ball = world.add(ball(half_side, 0.0).velocity([0.0, 8.0 * half_side]).restitution(1.0)).unwrap();
    run(&mut world, laps);
    close(get(&world, ball).position(), [half_side, 0.0], 1e-6);
}

#[test]
fn elastic_shapes_of_every_kind_keep_their_energy_among_lines_and_arcs() {
    let (mut world, mut random) = (World::new(), Random(2));
    world.add(fixed(Shape::closed_chain(regular(9, 12.0)))).unwrap();
    world.add(fixed(Shape::arc(3.0, 0.5, 4.5))).unwrap();
    let shapes = [
        Shape::circle(0.5),
        Shape::rectangle([1.2, 0.5]),
        Shape::rectangle([1.0, 1.0]).corner_radius(0.2),
        Shape::capsule([-0.5, 0.0], [0.5, 0.0], 0.3),
        Shape::polygon([[-0.6, -0.5], [0.6, -0.5], [0.6, 0.6], [0.0, 0.0], [-0.6, 0.6]]),
    ];
    for (place, shape) in regular(15, 7.0).zip(shapes.iter().cycle()) {
        world.add(Body::new(shape.clone()).at(place).velocity(random.vector(6.0)).restitution(1.0)).unwrap();
    }
    let energy = world.energy().total();
    run(&mut world, 30.0);
    near(world.energy().total() / energy, 1.0, 1e-6);
    under(world.bodies().map(|body| body.position().length()).fold(0.0, f64::max), 12.0);
}

#[test]
fn seams_neither_slow_nor_lift_what_slides_over_them_at_any_speed_or_restitution() {
    let tiles: Vec<Body> = (0..400).map(|x| fixed(Shape::rectangle([1.0, 1.0])).at([f64::from(x), -0.5])).collect();
    let chain = vec![fixed(Shape::chain((0..1600).map(|x| [0.25 * f64::from(x), 0.0])))];
    let capsule = Shape::capsule([-0.3, 0.0], [0.3, 0.0], 0.5);
    for ground in [tiles, chain] {
        for (speed, restitution) in [(0.7, 0.0), (11.0, 0.0), (11.0, 0.7), (11.0, 1.0), (170.0, 0.0), (170.0, 1.0)] {
            let mut world = open_air(25.0);
            ground.iter().for_each(|body| _ = world.add(body.clone()).unwrap());
            let sliders = [(Shape::circle(0.5), 2.0), (Shape::rectangle([1.0, 1.0]), 5.0), (capsule.clone(), 8.0)].map(
                |(shape, x)| {
                    world
                        .add(
                            Body::new(shape).at([x, 0.5]).velocity([speed, 0.0]).friction(0.0).restitution(restitution),
                        )
                        .unwrap()
                },
            );
            for _ in 0..120 {
                world.step();
                sliders.iter().for_each(|&slider| near(get(&world, slider).position().y, 0.5, 0.005));
            }
            sliders.iter().for_each(|&slider| near(get(&world, slider).velocity().x, speed, 1e-4 * speed));
        }
    }
}

#[test]
fn a_block_grips_below_the_friction_angle_and_slides_by_coulombs_law_above_it() {
    let friction = 0.4f64;
    for slope in [0.9, 1.4].map(|share| share * friction.atan()) {
        let mut world = open_air(G);
        world.add(fixed(Shape::segment([-99.0, 0.0], [9.0, 0.0])).angle(slope)).unwrap();
        world.add(block(2.0, 0.6).at(polar(0.3, slope + FRAC_PI_2)).angle(slope).friction(friction)).unwrap();
        let distance = 0.5 * G * (slope.sin() - friction * slope.cos()).max(0.0) * 3.0 * 3.0;
        near(furthest_move(&mut world, 3.0), distance, 0.005 + 0.01 * distance);
    }
}

#[test]
fn a_pyramid_and_a_tower_stand() {
    let mut world = room(40.0, 30.0, G);
    for (row, column) in (0..15).flat_map(|row| (0..15 - row).map(move |column| (f64::from(row), f64::from(column)))) {
        world.add(block(1.0, 1.0).at([2.0 + column + 0.5 * row, 0.5 + row])).unwrap();
    }
    (0..15).for_each(|row| {
        _ = world.add(block(1.0, 1.0).at([30.0 + 0.01 * f64::from(row % 2), 0.5 + f64::from(row)])).unwrap()
    });
    under(furthest_move(&mut world, 15.0), 0.1);
    under(speed_quantile(&world, 1.0), 0.01);
}

#[test]
fn a_light_crate_holds_a_block_two_hundred_times_its_mass() {
    let mut world = room(10.0, 10.0, G);
    world.add(block(1.0, 1.0).at([5.0, 0.5]).mass(1.0)).unwrap();
    world.add(block(3.0, 1.0).at([5.0, 1.5]).mass(200.0)).unwrap();
    under(furthest_move(&mut world, 8.0), 0.05);
}

#[test]
fn a_box_with_fixed_rotation_balances_on_its_corner() {
    let mut world = room(10.0, 10.0, G);
    let tilted = world.add(block(1.0, 1.0).at([5.0, 3.0]).angle(0.5).fixed_rotation(true)).unwrap();
    run(&mut world, 3.0);
    assert_eq!(get(&world, tilted).angle(), 0.5);
    close(get(&world, tilted).position(), [5.0, 0.5 * (0.5f64.sin() + 0.5f64.cos())], 0.005);
}

#[test]
fn a_concave_cup_holds_a_ball_where_it_was_drawn_in_either_winding() {
    let mut cup = [
        [-2.0, 0.0],
        [0.0, 0.0],
        [2.0, 0.0],
        [2.0, 3.0],
        [1.6, 3.0],
        [1.6, 0.7],
        [-1.6, 0.7],
        [-1.6, 3.0],
        [-2.0, 3.0],
    ];
    for _ in 0..2 {
        let mut world = room(10.0, 10.0, G);
        let holder = world.add(Body::new(Shape::polygon(cup)).at([5.0, 0.0])).unwrap();
        let ball = world.add(ball(5.4, 6.0)).unwrap();
        run(&mut world, 4.0);
        close(get(&world, holder).position(), [5.0, 0.0], 0.01);
        close(get(&world, ball).position(), [5.4, 1.2], 0.01);
        cup.reverse();
    }
}

#[test]
fn a_free_hammer_turns_about_its_centre_of_mass() {
    let mut world = World::new();
    let shapes = [Shape::rectangle([4.0, 0.5]), Shape::rectangle([1.0, 2.0]).offset([2.5, 0.0])];
    let hammer = world.add(Body::compound(shapes).angular_velocity(2.0)).unwrap();
    run(&mut world, 5.0);
    close(get(&world, hammer).position(), Vec2::new(1.25, 0.0) - polar(1.25, 10.0), 1e-9);
}

#[test]
fn a_heap_of_mixed_shapes_in_a_round_bowl_stays_in_and_falls_asleep() {
    let mut world = open_air(G);
    world.add(fixed(Shape::arc(12.0, PI, TAU))).unwrap();
    for index in 0..60 {
        let shape = match index % 3 {
            0 => Shape::polygon(regular(3 + index % 7, 0.6)),
            1 => Shape::capsule([-0.3, 0.0], [0.3, 0.0], 0.3),
            _ => Shape::polygon([[-0.5, -0.4], [0.5, -0.4], [0.5, 0.0], [0.0, 0.0], [0.0, 0.4], [-0.5, 0.4]]),
        };
        let place = [1.5 * (index % 10) as f64 - 6.7, 1.5 * (index / 10) as f64 - 8.0];
        world.add(Body::new(shape).at(place).angle(index as f64)).unwrap();
    }
    run(&mut world, 25.0);
    under(world.bodies().map(|body| body.position().length()).fold(0.0, f64::max), 12.0);
    assert_eq!(world.stats().awake, 0);
}

#[test]
fn a_step_looks_only_at_the_part_of_a_huge_level_that_is_near_a_body() {
    let mut world = open_air(G);
    world.add(fixed(Shape::chain((0..=100_000).map(|x| [f64::from(x), 0.0])))).unwrap();
    let ball = world.add(ball(50_000.0, 2.0).velocity([5.0, 0.0])).unwrap();
    run(&mut world, 2.0);
    near(get(&world, ball).position().y, 0.5, 0.005);
    assert!(world.stats().pairs < 20, "{:?}", world.stats());
}

#[test]
fn a_dynamic_body_of_lines_alone_has_no_mass() {
    assert_eq!(World::new().add(Body::new(Shape::ring(1.0))), Err(Error::NoMass));
}

#[test]
fn a_stack_with_no_bounce_that_lands_all_but_flat_stops_at_once() {
    for tilt in [0.0, 1e-6, 3e-4, -5e-3] {
        let mut world = open_air(0.0);
        world.add(fixed(Shape::rectangle([10.0, 1.0])).at([0.0, -0.5])).unwrap();
        let crates = [(0.51, tilt), (1.52, -tilt), (2.53, tilt)].map(|(y, angle)| {
            world.add(block(1.0, 1.0).at([0.0, y]).angle(angle).velocity([0.0, -5.0]).friction(0.5)).unwrap()
        });
        world.step();
        // All that is left is the turn that closes the other corner's gap within the step.
        for (id, height) in crates.into_iter().zip([0.5, 1.5, 2.5]) {
            near(get(&world, id).position().y, height, 1e-9 + 2.0 * tilt.abs());
            under(get(&world, id).velocity().length(), 1e-9 + 300.0 * tilt.abs());
        }
    }
}
