//! Buoyancy and drag.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::*;
use carom::Joint;

const WATER: f64 = 1000.0;

fn calm() -> Fluid {
    Fluid::new(WATER).linear_drag(3.0)
}

/// The root of a rising function.
fn solve(mut range: [f64; 2], rising: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..60 {
        let middle = 0.5 * (range[0] + range[1]);
        range[usize::from(rising(middle) > 0.0)] = middle;
    }
    range[0]
}

/// The area of a circle of radius 1 that is under water to a depth.
fn circle_under(depth: f64) -> f64 {
    (1.0 - depth).acos() - (1.0 - depth) * (2.0 * depth - depth * depth).sqrt()
}

#[test]
fn any_shape_floats_at_archimedes_depth_in_any_unit() {
    for unit in [0.003, 1.0, 100.0] {
        for share in [0.05, 0.3, 0.5, 0.92] {
            let points = |all: &[[f64; 2]]| Vec::from_iter(all.iter().map(|&point| Vec2::from(point) * unit));
            let hull =
                [[-3.0, -1.0], [3.0, -1.0], [3.0, 1.0], [2.0, 1.0], [2.0, 0.0], [-2.0, 0.0], [-2.0, 1.0], [-3.0, 1.0]];
            // Each reaches from 1 below its origin to 1 above, and comes with the area that is under water at a depth.
            let shapes: [(Shape, &dyn Fn(f64) -> f64); 5] = [
                (Shape::rectangle([8.0 * unit, 2.0 * unit]), &|depth| 8.0 * depth),
                (Shape::circle(unit), &circle_under),
                (Shape::capsule([-2.0 * unit, 0.0], [2.0 * unit, 0.0], unit), &|depth| {
                    circle_under(depth) + 4.0 * depth
                }),
                (Shape::polygon(points(&[[0.0, -1.0], [6.0, 1.0], [-6.0, 1.0]])), &|depth| 3.0 * depth * depth),
                (Shape::polygon(points(&hull)), &|depth| 6.0 * depth.min(1.0) + 2.0 * (depth - 1.0).max(0.0)),
            ];
            for (shape, area_under) in shapes {
                let mut world = open_air(G * unit);
                sea(&mut world, unit, calm());
                let body = world
                    .add(Body::new(shape.clone()).at([0.0, 2.0 * unit]).density(share * WATER).fixed_rotation(true))
                    .unwrap();
                run(&mut world, 30.0);
                let depth = solve([0.0, 2.0], |depth| area_under(depth) - share * area_under(2.0));
                within(1.0 - get(&world, body).position().y / unit, depth, 2e-3);
                assert!(get(&world, body).sleeping(), "{shape:?} {share}");
            }
        }
    }
}

#[test]
fn a_block_bobs_with_the_period_of_its_draught_and_keeps_its_energy() {
    let mut world = open_air(G);
    sea(&mut world, 1.0, Fluid::new(WATER).drag(0.0));
    let body = world.add(block([4.0, 1.0], [0.0, 0.3]).density(0.5 * WATER)).unwrap();
    let (energy, rate) = (world.energy().total(), (G / 0.5).sqrt());
    for _ in 0..600 {
        world.step();
        near(get(&world, body).position().y, 0.3 * (rate * world.time()).cos(), 0.004);
        near(world.energy().total(), energy, 1e-3 * energy);
    }
}

#[test]
fn a_plank_falls_flat_a_weighted_buoy_rights_itself_and_a_square_of_half_the_density_floats_on_its_corner() {
    let mut world = open_air(G);
    sea(&mut world, 1.0, calm());
    let plank = world.add(block([3.0, 0.4], [0.0, 0.0]).density(600.0).angle(FRAC_PI_2 - 0.05)).unwrap();
    let buoy =
        world.add(Body::circle(1.0).at([20.0, 0.0]).density(500.0).local_center([0.0, -0.5]).angle(3.0)).unwrap();
    let square = world.add(block([1.0, 1.0], [40.0, 0.0]).density(500.0).angle(0.05)).unwrap();
    run(&mut world, 40.0);
    for (body, angle) in [(plank, 0.0), (buoy, 0.0), (square, PI / 4.0)] {
        near(get(&world, body).angle(), angle, 2e-3);
    }
}

#[test]
fn a_body_sinks_or_rises_at_its_terminal_speed_however_light_it_is() {
    for density in [0.001, 10.0, 800.0, 2500.0, 20_000.0] {
        for (shape, area, width) in [(Shape::circle(0.1), PI * 0.01, 0.2), (Shape::rectangle([0.4, 0.05]), 0.02, 0.4)] {
            for (drag, linear_drag) in [(1.2, 0.0), (0.0, 40.0), (0.5, 2.0)] {
                let mut world = open_air(G);
                sea(&mut world, 1.0, Fluid::new(WATER).drag(drag).linear_drag(linear_drag));
                let body = world.add(Body::new(shape.clone()).at([0.0, -500.0]).density(density)).unwrap();
                let weight = (density - WATER) * area * G;
                let resistance = |speed: f64| WATER * speed * (0.5 * drag * width * speed + linear_drag * area);
                let terminal = solve([0.0, 100.0], |speed| resistance(speed) - weight.abs());
                for _ in 0..600 {
                    world.step();
                    under(get(&world, body).velocity().length(), 1.3 * terminal);
                }
                within(get(&world, body).velocity().y, -weight.signum() * terminal, 2e-3);
            }
        }
    }
}

#[test]
fn a_body_that_falls_through_air_speeds_up_as_the_hyperbolic_tangent() {
    let mut world = open_air(G);
    sea(&mut world, 1.0, Fluid::new(1.2));
    let body = world.add(block([0.5, 0.5], [0.0, -10.0]).mass(3.0)).unwrap();
    let pull = G * (1.0 - 1.2 * 0.25 / 3.0);
    let terminal = (2.0 * 3.0 * pull / (1.2 * 0.5)).sqrt();
    for _ in 0..300 {
        world.step();
        within(-get(&world, body).velocity().y, terminal * (pull * world.time() / terminal).tanh(), 3e-4);
    }
}

#[test]
fn a_scale_under_water_reads_the_weight_less_that_of_the_water_and_a_tether_holds_a_balloon_in_a_current() {
    let mut world = open_air(G);
    sea(&mut world, 1.0, calm().flow([2.0, 0.0]).linear_drag(0.0));
    for (density, at) in [(3000.0, 0.0), (5.0, 10.0)] {
        let body = world.add(block([0.2, 0.2], [at, -20.0]).density(density).fixed_rotation(true)).unwrap();
        let tether = world.add_joint(Joint::rod(body, None, [at, -20.0], [at - 1.0, -20.0])).unwrap();
        run(&mut world, 20.0);
        let expected = Vec2::new(-0.5 * WATER * 0.2 * 4.0, (density - WATER) * 0.04 * G);
        close(world.joint(tether).unwrap().reaction_force(), expected, 1e-3 * expected.length());
    }
}

#[test]
fn a_loaded_raft_displaces_the_weight_of_both() {
    for raft_density in [400.0, 50.0] {
        let mut world = open_air(G);
        sea(&mut world, 1.0, calm());
        let raft = world.add(block([4.0, 0.4], [0.0, 0.2]).density(raft_density)).unwrap();
        world.add(block([1.0, 0.4], [0.0, 0.6]).mass(600.0)).unwrap();
        run(&mut world, 20.0);
        within(0.2 - get(&world, raft).position().y, (raft_density * 1.6 + 600.0) / (WATER * 4.0), 3e-3);
    }
}

#[test]
fn a_body_far_too_light_for_the_step_still_comes_to_rest_on_the_surface() {
    for shape in [Shape::circle(0.2), Shape::rectangle([1.0, 0.05]), Shape::rectangle([0.3, 0.3])] {
        for density in [1e-3, 1.0, 20.0] {
            let mut world = open_air(G);
            sea(&mut world, 1.0, calm());
            let body = world.add(Body::new(shape.clone()).at([0.0, 2.0]).angle(0.3).density(density)).unwrap();
            for _ in 0..900 {
                world.step();
                under(get(&world, body).position().y, 2.0);
            }
            near(get(&world, body).bounding_box()[0].y, 0.0, 0.03);
            under(get(&world, body).velocity().y.abs(), 0.2);
        }
    }
}

#[test]
fn wind_carries_a_body_off_and_turns_a_vane_and_a_sail_catches_it() {
    let mut world = open_air(0.0);
    sea(&mut world, 1.0, Fluid::new(1.0).flow([5.0, 0.0]));
    let leaf = world.add(Body::circle(0.5).at([0.0, -50.0]).mass(2.0).angular_velocity(30.0)).unwrap();
    let boat = Body::compound([Shape::circle(1e-4), Shape::segment([0.0, -0.5], [0.0, 0.5])])
        .at([0.0, -70.0])
        .mass(2.0)
        .inertia(1.0);
    let boat = world.add(boat).unwrap();
    let vane = world.add(block([2.0, 0.05], [0.0, -31.0]).angle(FRAC_PI_2).mass(0.5).angular_damping(1.0)).unwrap();
    world.add_joint(Joint::hinge(vane, None, [0.0, -30.0])).unwrap();
    run(&mut world, 30.0);
    for body in [leaf, boat] {
        close(get(&world, body).velocity(), [5.0 - 5.0 / (1.0 + 5.0 * 0.5 / 2.0 * 30.0), 0.0], 2e-3);
    }
    near(get(&world, leaf).angular_velocity(), 30.0, 1e-9);
    close(get(&world, vane).position(), [1.0, -30.0], 0.01);
}

#[test]
fn how_the_water_or_the_body_is_cut_up_makes_no_difference() {
    let track = |waters: &[Body], shapes: Vec<Shape>| {
        let mut world = open_air(G);
        waters.iter().for_each(|water| _ = world.add(water.clone().fluid(calm())).unwrap());
        let body =
            world.add(Body::compound(shapes).at([-1.0, 2.0]).angle(0.4).velocity([3.0, 0.0]).density(500.0)).unwrap();
        run(&mut world, 3.0);
        get(&world, body).position()
    };
    let (whole, plank) = ([block([40.0, 10.0], [0.0, -5.0])], || vec![Shape::rectangle([2.0, 0.5])]);
    let tiles = Vec::from_iter((-20..20).map(|column| block([1.0, 10.0], [f64::from(column) + 0.5, -5.0])));
    let halves = [-0.5, 0.5].map(|x| Shape::rectangle([1.0, 0.5]).offset([x, 0.0]));
    close(track(&tiles, plank()), track(&whole, plank()), 0.01);
    close(track(&whole, halves.to_vec()), track(&whole, plank()), 0.01);
}

#[test]
fn a_ball_floats_on_the_round_sea_of_a_planet() {
    let mut world = World::builder().attractors(&[carom::Attractor::new([0.0, 0.0], 1e5)]).build().unwrap();
    world.add(Body::circle(100.0).fluid(calm())).unwrap();
    let body = world.add(Body::circle(0.5).at([63.0, 80.0]).density(0.5 * WATER)).unwrap();
    run(&mut world, 20.0);
    near(get(&world, body).position().length(), 100.0, 0.002);
}

#[test]
fn a_floating_sleeper_wakes_when_its_water_changes_and_rises_with_a_tide() {
    let mut world = open_air(G);
    let water = sea(&mut world, 1.0, calm());
    let raft = world.add(block([4.0, 1.0], [0.0, 0.0]).density(0.5 * WATER)).unwrap();
    type Edit<'a> = &'a dyn Fn(&mut World) -> carom::Result<()>;
    let edits: [(Edit, f64); 3] = [
        (&|world| world.body_mut(water)?.set_fluid(Some(Fluid::new(2.0 * WATER).linear_drag(3.0))), 0.25),
        (&|world| world.body_mut(water)?.set_position([0.0, -1002.0]), -1.75),
        (&|world| world.body_mut(water)?.set_body_type(BodyType::Kinematic), -1.75),
    ];
    for (edit, height) in edits {
        run(&mut world, 10.0);
        assert!(get(&world, raft).sleeping());
        edit(&mut world).unwrap();
        run(&mut world, 15.0);
        near(get(&world, raft).position().y, height, 1e-3);
    }
    world.body_mut(water).unwrap().set_velocity([0.0, 0.1]).unwrap();
    run(&mut world, 20.0);
    near(get(&world, raft).position().y, 0.25, 1e-3);
    world.body_mut(water).unwrap().set_velocity([0.0, 0.0]).unwrap();
    run(&mut world, 15.0);
    assert!(get(&world, raft).sleeping());
    world.remove(water).unwrap();
    run(&mut world, 1.0);
    near(get(&world, raft).velocity().y, -G, 1e-9);
}

#[test]
fn a_tank_of_floating_and_sunken_bodies_resumes_bit_for_bit() {
    let mut world = room(20.0, 20.0, G);
    world.add(block([20.0, 6.0], [10.0, 3.0]).fluid(calm())).unwrap();
    scatter(&mut world, [6, 6], 3.0, 3.0, |body| body.density(500.0));
    (0..8).for_each(|place| {
        _ = world.add(block([1.0, 0.5], [2.0 + 2.0 * f64::from(place), 19.0]).density(1500.0)).unwrap()
    });
    for _ in 0..6 {
        assert_resumes(&mut world, 3.0);
    }
}
