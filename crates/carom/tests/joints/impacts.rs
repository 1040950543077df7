//! Impacts on jointed bodies, and breaking.

use crate::*;
use carom::EventType;

fn elastic(radius: f64, at: impl Into<Vec2>) -> Body {
    Body::circle(radius).at(at).mass(1.0).restitution(1.0)
}

#[test]
fn a_ball_bounces_off_a_hinged_door_as_off_its_effective_mass() {
    let mut world = world(0.0);
    let door = plank(&mut world, [2.0, 0.1], [1.0, 0.0], 6.0);
    world.add_joint(Joint::hinge(door, None, [0.0, 0.0])).unwrap();
    let shot = world.add(elastic(0.1, [1.5, -1.0]).velocity([0.0, 4.0])).unwrap();
    run(&mut world, 0.5);
    let effective = 6.0 * ((4.0 + 0.01) / 12.0 + 1.0) / (1.5 * 1.5);
    assert_near(world.body(shot).unwrap().velocity().y, 4.0 * (1.0 - effective) / (1.0 + effective), 1e-6);
    assert_near(world.body(door).unwrap().angular_velocity(), 4.0 * 2.0 / (1.0 + effective) / 1.5, 1e-3);
}

#[test]
fn a_hit_that_a_joint_passes_on_is_no_hit_and_no_touch_of_the_far_body() {
    let mut world = world(0.0);
    let [near, far, shot] = [0.0, 3.0, -1.05].map(|x| world.add(elastic(0.5, [x, 0.0])).unwrap());
    world.add_joint(Joint::rod(near, far, [0.0, 0.0], [3.0, 0.0])).unwrap();
    world.body_mut(shot).unwrap().set_velocity([6.0, 0.0]).unwrap();
    world.step();
    assert_near(world.body(far).unwrap().velocity().x, 6.0 * 2.0 / 3.0, 1e-6);
    let told = |world: &World| Vec::from_iter(world.bodies().map(|body| (body.was_hit(), body.touched())));
    assert_eq!(told(&world), [(true, true), (false, false), (true, true)]);
    #[cfg(feature = "scene")]
    assert_eq!(told(&carom::scene::Scene::capture(&world).build().unwrap()), told(&world));
    world.step();
    assert_eq!(told(&world), [(false, false); 3]);
}

#[test]
fn a_small_bob_on_a_long_slanted_hinge_is_hit_exactly() {
    let mut world = world(0.0);
    let bob = world.add(elastic(0.02, [3.0, 4.0])).unwrap();
    world.add_joint(Joint::hinge(bob, None, [0.0, 0.0])).unwrap();
    let shot = world.add(elastic(0.02, [2.9, 4.0]).velocity([1.0, 0.0])).unwrap();
    run(&mut world, 0.1);
    let effective = (25.0 + 0.02 * 0.02 / 2.0) / 16.0;
    assert_near(world.body(shot).unwrap().velocity().x, (1.0 - effective) / (1.0 + effective), 1e-7);
}

#[test]
fn a_hard_blow_to_a_pendulum_loses_no_energy() {
    let mut world = world(0.0);
    let bob = world.add(elastic(0.1, [0.0, -1.0])).unwrap();
    world.add_joint(Joint::rod(bob, None, [0.0, -1.0], [0.0, 0.0])).unwrap();
    world.add(elastic(0.1, [-0.25, -1.0]).velocity([20.0, 0.0])).unwrap();
    run(&mut world, 0.2);
    assert_near(world.body(bob).unwrap().velocity().length(), 20.0, 0.02);
    assert!(widest_gap(&world) < 1e-5);
}

#[test]
fn a_taut_rope_returns_a_blow_from_above_and_ignores_one_from_below() {
    for (from, rebound) in [(1.0, -1.0), (-1.0, 0.0)] {
        let mut world = world(0.0);
        let bob = world.add(elastic(0.1, [0.0, -3.0])).unwrap();
        world.add_joint(Joint::rope(bob, None, [0.0, -3.0], [0.0, 0.0], 3.0)).unwrap();
        let shot = world.add(elastic(0.1, [0.0, -3.0 + 0.5 * from]).velocity([0.0, -2.0 * from])).unwrap();
        run(&mut world, 0.5);
        assert_near(world.body(shot).unwrap().velocity().y, -2.0 * from * rebound, 1e-5);
    }
}

#[test]
fn a_hanging_cradle_keeps_clicking() {
    let (mut world, swing) = (world(G), 0.5f64);
    let balls = [0.0, 1.0, 2.0, 3.0, 4.0].map(|x| {
        let at = if x == 0.0 { Vec2::new(-swing.sin(), -swing.cos()) * 4.0 } else { Vec2::new(x, -4.0) };
        let ball = world.add(elastic(0.5, at)).unwrap();
        world.add_joint(Joint::rod(ball, None, at, [x, 0.0])).unwrap();
        ball
    });
    let last = watch(&mut world, 20.0, |world| {
        assert_near(world.body(balls[2]).unwrap().position().x, 2.0, 0.02);
        world.body(balls[4]).unwrap().position().x - 4.0
    });
    assert_near(largest(&last[900..]), 4.0 * swing.sin(), 0.02);
}

#[test]
fn a_crate_dropped_on_a_light_bridge_comes_to_rest_and_gains_no_energy() {
    for mass in [10.0, 100.0] {
        let (mut world, mut base) = (world(G), None);
        let pin = |place: i32| Vec2::new(f64::from(place), 0.02 * f64::from(place * place));
        for place in -6..6 {
            let (from, to) = (pin(place), pin(place + 1));
            let plank = Body::new(Shape::rectangle([0.95, 0.2])).at((from + to) * 0.5).angle((to.y - from.y).atan());
            let plank = world.add(plank.mass(1.0)).unwrap();
            world.add_joint(Joint::hinge(plank, base, from)).unwrap();
            base = Some(plank);
        }
        world.add_joint(Joint::hinge(base.unwrap(), None, pin(6))).unwrap();
        let load = plank(&mut world, [1.5, 1.0], [0.2, 2.0], mass);
        let start = world.energy().total();
        assert_near(largest(&watch(&mut world, 8.0, |world| world.energy().total())), start, 0.01 * mass * G);
        assert!(world.body(load).unwrap().position().y > 0.0);
        assert!(world.energy().kinetic < 0.1 * mass * G, "{mass} leaves {}", world.energy().kinetic);
        assert!(widest_gap(&world) < 1e-3);
    }
}

#[test]
fn a_bullet_into_a_chain_makes_no_energy() {
    let (mut world, mut base) = (world(0.0), None);
    for place in 0..15 {
        let top = -0.5 * f64::from(place);
        let link = plank(&mut world, [0.1, 0.45], [0.0, top - 0.25], 0.2);
        world.add_joint(Joint::hinge(link, base, [0.0, top])).unwrap();
        base = Some(link);
    }
    world.add(Body::circle(0.1).at([-4.0, -3.8]).velocity([200.0, 0.0]).mass(0.1)).unwrap();
    assert_near(largest(&watch(&mut world, 2.0, |world| world.energy().kinetic)), 0.5 * 0.1 * 200.0 * 200.0, 1e-6);
    assert!(widest_gap(&world) < 0.01);
}

#[test]
fn jointed_snakes_thrown_round_a_room_gain_no_energy() {
    for throw in 0..12 {
        let room = carom::Bounds::new([-5.0, 0.0], [5.0, 8.0]);
        let mut world = World::builder().gravity([0.0, -G]).bounds(room).build().unwrap();
        for snake in 0..3 {
            let (heading, y, mut base) = (f64::from(7 * throw + 2 * snake), f64::from(2 + 2 * snake), None);
            for place in 0..6 {
                let at = Vec2::new(0.7 * f64::from(place) - 2.0, y);
                let piece = Body::new(Shape::rectangle([0.6, 0.2])).at(at).mass(if place == 0 { 20.0 } else { 1.0 });
                let piece =
                    piece.velocity([15.0 * heading.cos(), 15.0 * heading.sin()]).restitution(0.3 * f64::from(snake));
                let (piece, pin) = (world.add(piece).unwrap(), at - Vec2::new(0.35, 0.0));
                let joint = match (throw + snake) % 4 {
                    0 => Joint::hinge(piece, base, pin),
                    1 => Joint::hinge(piece, base, pin).limits(-0.6, 0.6),
                    2 => Joint::weld(piece, base, pin),
                    _ => Joint::rope(piece, base, pin + Vec2::new(0.1, 0.0), pin - Vec2::new(0.1, 0.0), 0.3),
                };
                if base.replace(piece).is_some() {
                    world.add_joint(joint).unwrap();
                }
            }
        }
        let start = world.energy().total();
        let most = largest(&watch(&mut world, 5.0, |world| world.energy().total()));
        assert!(most < 1.01 * start, "throw {throw}: {most} from {start}");
        assert!(widest_gap(&world) < 0.01, "throw {throw}: a gap of {}", widest_gap(&world));
    }
}

#[test]
fn a_rope_breaks_just_above_the_weight_that_it_carries() {
    for (strength, breaks) in [(1.01, false), (0.99, true)] {
        let mut world = world(G);
        let lamp = ball(&mut world, 0.2, [0.0, -2.0], 3.0);
        let cord = Joint::rope(lamp, None, [0.0, -2.0], [0.0, 0.0], 2.0).break_force(strength * 3.0 * G);
        let cord = world.add_joint(cord).unwrap();
        world.step();
        let events: Vec<_> = world.events().iter().filter(|event| event.event_type == EventType::Break).collect();
        assert_eq!(events.len(), usize::from(breaks));
        for event in events {
            assert_eq!((event.joint, event.a, event.b), (Some(cord), lamp, None));
            assert_near(event.impulse, 3.0 * G / 60.0, 1e-5);
            assert_near(event.point.y, -2.0, 1e-5);
        }
        run(&mut world, 1.0);
        assert_eq!(world.joint(cord).is_err(), breaks);
        assert_near(top_speed(&world), if breaks { G } else { 0.0 }, 1e-4);
    }
}

#[test]
fn a_weld_breaks_under_the_torque_of_its_beam() {
    for (strength, left) in [(1.01, 1), (0.99, 0)] {
        let mut world = world(G);
        let beam = plank(&mut world, [4.0, 0.2], [2.0, 0.0], 3.0);
        world.add_joint(Joint::weld(beam, None, [0.0, 0.0]).break_torque(strength * 3.0 * G * 2.0)).unwrap();
        run(&mut world, 0.5);
        assert_eq!(world.joint_count(), left);
    }
}

#[test]
fn a_blow_counts_toward_the_reaction_and_breaks_a_weak_weld() {
    // The shot's momentum is reversed within one step.
    let force = 2.0 * 10.0 * 60.0;
    for (strength, holds) in [(1.01, true), (0.99, false), (0.001, false)] {
        let mut world = world(0.0);
        let target = world.add(elastic(0.5, [0.0, 0.0])).unwrap();
        let weld = world.add_joint(Joint::weld(target, None, [0.0, 0.0]).break_force(strength * force)).unwrap();
        let shot = world.add(elastic(0.5, [-1.1, 0.0]).velocity([10.0, 0.0])).unwrap();
        world.step();
        assert_eq!(world.joint(weld).is_ok(), holds);
        if holds {
            assert_near(world.joint(weld).unwrap().reaction_force().x, -force, 1e-2);
        }
        // A weld that breaks doesn't stop the blow: equal masses swap their speeds.
        assert_near(world.body(shot).unwrap().velocity().x, if holds { -10.0 } else { 0.0 }, 1e-5);
        assert_near(world.body(target).unwrap().velocity().x, if holds { 0.0 } else { 10.0 }, 1e-5);
    }
}

#[test]
fn jointed_bodies_pass_through_each_other_unless_asked_to_collide() {
    for (collide, speed) in [(false, 3.0), (true, 0.0)] {
        let mut world = world(0.0);
        let a = world.add(elastic(0.5, [0.0, 0.0]).velocity([3.0, 0.0])).unwrap();
        let b = world.add(elastic(0.5, [2.0, 0.0])).unwrap();
        let rope = world.add_joint(Joint::rope(a, b, [0.0, 0.0], [2.0, 0.0], 50.0)).unwrap();
        world.step();
        world.joint_mut(rope).unwrap().set_collide(collide).unwrap();
        run(&mut world, 1.0);
        assert_near(world.body(a).unwrap().velocity().x, speed, 1e-5);
    }
}
