//! The user's own forces, and a table's friction against them.

use carom::{Body, Joint, Table, Vec2};

use super::*;

fn lone(body: Body) -> (World, BodyId) {
    let mut world = World::builder().sleep(false).build().unwrap();
    let id = world.add(body.mass(1.0)).unwrap();
    (world, id)
}

#[test]
fn a_spring_of_the_users_keeps_its_swing_at_any_frame_rate() {
    for frames in [20, 47, 60, 144, 240] {
        let ((mut world, id), mut widest) = (lone(ball(1.0, 0.0).angle(1.0)), [0.0f64; 2]);
        let stiffness = 10.0;
        for frame in 0..20 * frames {
            let (position, angle, inertia) =
                (get(&world, id).position(), get(&world, id).angle(), get(&world, id).inertia());
            world.body_mut(id).unwrap().apply_force(position * -stiffness).unwrap();
            world.body_mut(id).unwrap().apply_torque(-stiffness * inertia * angle).unwrap();
            world.advance(1.0 / f64::from(frames)).unwrap();
            if frame > 17 * frames {
                widest = [widest[0].max(position.length()), widest[1].max(angle.abs())];
            }
        }
        widest.into_iter().for_each(|widest| near(widest, 1.0, 0.03));
    }
}

#[test]
fn a_thruster_gives_its_force_times_the_time_that_it_was_on() {
    for frames in [7.0, 20.0, 60.0, 144.0, 1000.0] {
        let (mut world, id) = lone(ball(0.0, 0.0));
        let (mut random, mut impulse) = (Random(1), 0.0);
        for _ in 0..200 {
            let elapsed = (random.between(0.5, 1.5) / frames).min(0.1);
            if random.chance(0.6) {
                world.body_mut(id).unwrap().apply_force([3.0, 0.0]).unwrap();
                impulse += 3.0 * elapsed;
            }
            world.advance(elapsed).unwrap();
        }
        world.step();
        near(get(&world, id).velocity().x, impulse, 1e-12);
    }
}

#[test]
fn a_force_that_asks_for_a_velocity_gets_it_in_one_step_and_keeps_it() {
    let (mut world, id) = lone(ball(0.0, 0.0).linear_damping(1e-9));
    for step in 0..60 {
        let wanted = Vec2::new(if step < 30 { 4.0 } else { -1.0 }, 0.0);
        let force = (wanted - get(&world, id).velocity()) / world.dt();
        world.body_mut(id).unwrap().apply_force(force).unwrap();
        world.step();
        close(get(&world, id).velocity(), wanted, 1e-6);
    }
}

#[test]
fn a_tables_friction_holds_up_to_its_limit_through_contacts_and_joints() {
    let grip = 0.4 * G;
    for (pusher_mass, is_joined) in [(1.0, false), (1.0, true), (3000.0, false)] {
        for share in [0.5, 0.95, 1.5] {
            let mut world = World::builder().table(Table::new(G).friction(0.4)).build().unwrap();
            let bodies =
                [crate_at(0.0, 0.0).mass(10.0), crate_at(if is_joined { -3.0 } else { -1.0 }, 0.0).mass(pusher_mass)];
            let (ids, mass) = (add_all(&mut world, bodies), 10.0 + pusher_mass);
            if is_joined {
                world.add_joint(Joint::rod(ids[0], Some(ids[1]), [0.0, 0.0], [-3.0, 0.0])).unwrap();
            }
            let force = grip * (pusher_mass + share * 10.0);
            for _ in 0..180 {
                world.body_mut(ids[1]).unwrap().apply_force([force, 0.0]).unwrap();
                world.step();
            }
            let travel = 0.5 * (force / mass - grip).max(0.0) * 9.0;
            near(get(&world, ids[0]).position().x, travel, 1e-3 + 0.02 * travel);
        }
    }
}
