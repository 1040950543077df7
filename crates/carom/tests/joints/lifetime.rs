//! Adding, refusing, removing, sleeping and copying.

use crate::*;
use carom::{BodyType, Error, JointId, Motor};

#[test]
fn a_joint_that_makes_no_sense_is_refused_with_its_cause() {
    let mut world = world(G);
    let (a, b) = (ball(&mut world, 0.5, [0.0, 0.0], 1.0), ball(&mut world, 0.5, [2.0, 0.0], 1.0));
    let (here, there) = ([0.0, 0.0], [2.0, 0.0]);
    world.add_joint(Joint::hinge(a, b, here).name("knee")).unwrap();
    for (joint, field, words) in [
        (Joint::hinge(a, a, here), "b", "itself"),
        (Joint::hinge(a, b, [f64::NAN, 0.0]), "anchor", "finite"),
        (Joint::slider(a, b, here, [0.0, 0.0]), "axis", "zero"),
        (Joint::hinge(a, b, here).limits(1.0, -1.0), "limits", "crossed"),
        (Joint::hinge(a, b, here).motor(1.0, -1.0), "motor.max_force", "from 0"),
        (Joint::hinge(a, b, here).name("knee"), "name", "taken"),
        (Joint::weld(a, b, here).motor(1.0, 1.0), "motor", "only"),
        (Joint::weld(a, b, here).break_force(f64::INFINITY), "break_force", "finite"),
        (Joint::rod(a, b, here, here), "anchor_b", "same point"),
        (Joint::rod(a, b, here, there).stiffness(1.0), "stiffness", "only"),
        (Joint::rope(a, b, here, there, 0.0), "length", "greater than 0"),
        (Joint::spring(a, b, here, there, 1.0, -5.0), "stiffness", "from 0"),
    ] {
        let error = world.add_joint(joint).unwrap_err();
        assert_eq!(error.field(), Some(field));
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(world.joint_count(), 1);

    let knee = world.find_joint("knee").unwrap();
    assert!(world.joint_mut(knee).unwrap().set_limits(Some([2.0, 1.0])).is_err());
    assert_eq!(world.joint(knee).unwrap().limits(), None);
    world.remove(b).unwrap();
    assert_eq!(world.add_joint(Joint::hinge(a, b, here)), Err(Error::DeadBody));
}

#[test]
fn removing_a_body_removes_its_joints_and_their_handles_stay_dead() {
    let mut world = world(G);
    let [a, b, c] = [0.0, 2.0, 4.0].map(|x| ball(&mut world, 0.5, [x, 0.0], 1.0));
    let joints =
        [Joint::weld(a, None, [0.0, 0.0]), Joint::weld(b, a, [1.0, 0.0]).name("middle"), Joint::weld(b, c, [3.0, 0.0])];
    let [first, second, third] = joints.map(|joint| world.add_joint(joint).unwrap());
    run(&mut world, 0.5);
    world.remove(b).unwrap();
    assert_eq!(world.find_joint("middle"), None);
    for bits in [second.to_bits() + (1 << 32), u64::MAX] {
        assert!(world.joint(JointId::from_bits(bits)).is_err());
    }
    let fourth = world.add_joint(Joint::rope(c, None, [4.0, 0.0], [4.0, 0.0], 100.0)).unwrap();
    assert_eq!(world.joints().map(|joint| joint.id()).collect::<Vec<_>>(), [first, fourth]);
    assert_eq!([world.remove_joint(second), world.remove_joint(third)], [Err(Error::DeadJoint), Err(Error::DeadJoint)]);
    run(&mut world, 1.0);
    assert_near(world.body(a).unwrap().position().y, 0.0, 1e-6);
    assert_near(world.body(c).unwrap().position().y, -0.5 * G, 1e-4);
}

#[test]
fn jointed_bodies_sleep_and_wake_together() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let [upper, lower] = [-1.0, -2.0].map(|y| ball(&mut world, 0.2, [0.0, y], 1.0));
    let hook = world.add_joint(Joint::hinge(upper, None, [0.0, 0.0])).unwrap();
    world.add_joint(Joint::rod(lower, upper, [0.0, -2.0], [0.0, -1.0])).unwrap();
    let sleepers = |world: &World| world.bodies().filter(|body| body.sleeping()).count();
    run(&mut world, 3.0);
    assert_eq!(sleepers(&world), 2);
    assert_near(world.joint(hook).unwrap().reaction_force().y, 2.0 * G, 1e-3);

    world.joint_mut(hook).unwrap().set_motor(None).unwrap();
    world.step();
    assert_eq!(sleepers(&world), 2);
    world.body_mut(lower).unwrap().wake().unwrap();
    world.step();
    assert_eq!(sleepers(&world), 0);

    run(&mut world, 3.0);
    assert_eq!(sleepers(&world), 2);
    world.remove_joint(hook).unwrap();
    run(&mut world, 1.0);
    assert_near(world.body(lower).unwrap().velocity().y, -G, 1e-3);
}

#[test]
fn the_slowest_motor_and_the_smallest_swing_are_not_put_to_sleep() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let hand = plank(&mut world, [1.0, 0.1], [0.5, 0.0], 1.0);
    let clock = world.add_joint(Joint::hinge(hand, None, [0.0, 0.0]).motor(1e-5, 100.0)).unwrap();
    let bob = ball(&mut world, 0.2, [5.05, -2.0], 1.0);
    world.add_joint(Joint::rod(bob, None, [5.05, -2.0], [5.0, 0.0])).unwrap();
    run(&mut world, 20.0);
    assert_near(world.joint(clock).unwrap().travel(), 2e-4, 1e-6);
    assert_near(largest(&watch(&mut world, 3.0, |world| 5.0 - world.body(bob).unwrap().position().x)), 0.05, 1e-3);
}

#[test]
fn a_joint_follows_its_bodies_through_changes_of_type_and_shape() {
    let mut world = world(G);
    let (post, sign) = (ball(&mut world, 0.5, [0.0, 0.0], 1.0), plank(&mut world, [1.0, 1.0], [2.0, 0.0], 1.0));
    let weld = world.add_joint(Joint::weld(sign, post, [1.0, 0.0])).unwrap();
    world.body_mut(post).unwrap().set_body_type(BodyType::Static).unwrap();
    run(&mut world, 0.5);
    world.body_mut(sign).unwrap().set_shapes(vec![Shape::circle(0.5).offset([1.0, 0.0])]).unwrap();
    run(&mut world, 0.5);
    assert_near((world.body(sign).unwrap().position() - Vec2::new(2.0, 0.0)).length(), 0.0, 1e-5);
    assert_near(world.joint(weld).unwrap().reaction_torque(), world.body(sign).unwrap().mass() * G * 2.0, 1e-3);
    world.body_mut(post).unwrap().set_body_type(BodyType::Dynamic).unwrap();
    run(&mut world, 1.0);
    assert_near(world.body(post).unwrap().velocity().y, -G, 1e-4);
}

/// A net, a driven arm with a limit, and a ball that hits the net.
fn machine(threads: usize) -> (World, JointId) {
    let mut world = World::builder().gravity([1.0, -G]).threads(threads).build().unwrap();
    net(&mut world, 16, |a, b, at_a, at_b| {
        if at_a.x == at_b.x { hinge_between(a, b, at_a, at_b) } else { Joint::rope(a, b, at_a, at_b, 1.1) }
    });
    world.add(Body::circle(1.0).at([-3.0, -6.0]).velocity([8.0, 0.0])).unwrap();
    let arm = plank(&mut world, [2.0, 0.2], [31.0, 0.0], 1.0);
    let hinge = world.add_joint(Joint::hinge(arm, None, [30.0, 0.0]).limits(-1.0, 1.0).motor(2.0, 50.0)).unwrap();
    (world, hinge)
}

#[test]
fn a_restored_world_replays_the_same_bits_on_any_number_of_threads() {
    let ((mut straight, _), (mut world, hinge)) = (machine(1), machine(2));
    run(&mut straight, 1.0);
    run(&mut world, 0.5);
    let snapshot = world.snapshot();
    world.joint_mut(hinge).unwrap().set_motor(Some(Motor::new(-3.0, 10.0))).unwrap();
    let hook = world.joints().next().unwrap().id();
    world.remove_joint(hook).unwrap();
    run(&mut world, 0.2);
    world.restore(&snapshot).unwrap();
    assert!(world.joint(hook).is_ok());
    run(&mut world, 0.5);
    assert_eq!(world.hash(), straight.hash());
}

#[test]
fn a_net_has_the_same_bits_at_every_lane_width() {
    let hash = |lanes| {
        let (mut world, _) = machine(1);
        world.set_lanes(lanes);
        run(&mut world, 1.0);
        world.hash()
    };
    let hashes: Vec<u64> = carom::lanes_available().into_iter().map(hash).collect();
    assert!(hashes.iter().all(|&hash| hash == hashes[0]), "{hashes:x?}");
}

#[cfg(feature = "scene")]
#[test]
fn a_saved_scene_resumes_with_the_same_bits() {
    use carom::scene::Scene;
    let (mut world, _) = machine(1);
    run(&mut world, 0.5);
    let mut resumed = Scene::parse(Scene::capture(&world).to_json().as_bytes()).unwrap().build().unwrap();
    run(&mut world, 0.5);
    run(&mut resumed, 0.5);
    assert_eq!(resumed.hash(), world.hash());
}
