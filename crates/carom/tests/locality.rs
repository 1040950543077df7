//! What happens in one place neither wakes nor changes what is elsewhere.

mod common;
use carom::{Body, BodyId, BodyType, EventGroups, EventType, Filter, Joint, Shape, Vec2, World};
use common::*;

fn tile(x: f64, y: f64) -> Body {
    Body::new(Shape::rectangle([1.0, 1.0])).at([x, y]).body_type(BodyType::Static)
}

fn crate_at(x: f64, y: f64) -> Body {
    Body::new(Shape::rectangle([0.8, 0.8])).at([x, y])
}

/// Ten tiles, with a sleeping stack of two on every other one.
fn sleeping_level() -> (World, Vec<BodyId>, Vec<BodyId>) {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let tiles = (0..10).map(|x| world.add(tile(f64::from(x), -0.5)).unwrap()).collect();
    let crates = (0..10)
        .map(|place| world.add(crate_at(f64::from(place / 2 * 2), [0.4, 1.2][place as usize % 2])).unwrap())
        .collect();
    run(&mut world, 2.0);
    (world, tiles, crates)
}

#[test]
fn an_edit_wakes_only_what_touches_the_place() {
    type Edit = fn(&mut World, &[BodyId], &[BodyId]) -> carom::Result<()>;
    let cases: [(Edit, &[usize]); 12] = [
        (|world, tiles, _| world.remove(tiles[2]), &[2, 3]),
        (|world, tiles, _| world.remove(tiles[3]), &[]),
        (|world, _, _| world.add(tile(3.0, 0.5)).map(drop), &[]),
        (|world, _, _| world.add(tile(4.0, 2.1)).map(drop), &[4, 5]),
        (|world, _, _| world.add(tile(4.0, 1.0).sensor(true)).map(drop), &[]),
        (|world, _, _| world.add(tile(4.0, 1.0).mask(0)).map(drop), &[]),
        (|world, tiles, _| world.body_mut(tiles[0])?.set_position([8.0, 2.0]), &[0, 1, 8, 9]),
        (|world, tiles, _| world.body_mut(tiles[6])?.set_friction(Some(0.0)), &[6, 7]),
        (|world, tiles, _| world.body_mut(tiles[6])?.set_color(Some("red")), &[]),
        (|world, tiles, _| world.body_mut(tiles[6])?.set_body_type(BodyType::Kinematic), &[6, 7]),
        (|world, _, crates| world.add_joint(Joint::hinge(crates[1], None, [0.0, 1.2])).map(drop), &[0, 1]),
        (|world, _, _| world.explode([9.0, 1.2], 1.0, 1e-3), &[8, 9]),
    ];
    for (number, (edit, woken)) in cases.into_iter().enumerate() {
        let (mut world, tiles, crates) = sleeping_level();
        edit(&mut world, &tiles, &crates).unwrap();
        for _ in 0..2 {
            let awake: Vec<usize> = (0..10).filter(|&place| !get(&world, crates[place]).sleeping()).collect();
            assert_eq!(awake, woken, "edit {number}");
            world.step();
        }
    }
}

#[test]
fn sleepers_on_a_still_kinematic_floor_are_no_pairs_until_it_moves() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let links = (0..=2000).map(|x| [f64::from(x), 0.0]).collect::<Vec<_>>();
    let floor = world.add(Body::new(Shape::chain(links)).body_type(BodyType::Kinematic)).unwrap();
    let crates: Vec<BodyId> =
        (0..100).map(|place| world.add(crate_at(f64::from(10 * place + 5), 0.4)).unwrap()).collect();
    run(&mut world, 2.0);
    assert_eq!((world.stats().awake, world.stats().pairs, world.stats().contacts), (1, 0, 0));
    world.body_mut(floor).unwrap().set_velocity([0.5, 0.2]).unwrap();
    run(&mut world, 2.0);
    crates.iter().for_each(|&id| close(get(&world, id).velocity(), [0.5, 0.2], 1e-3));
    let hit = world.cast_ray([1500.0, 3.0], [0.0, -5.0], Filter::default()).unwrap().unwrap();
    close(hit.point, [1500.0, 0.4], 1e-9);
}

/// A heavy ball on a light one, a heap that falls, a chain and a bouncing ball.
fn add_scene(world: &mut World) -> Vec<BodyId> {
    let mut random = Random(3);
    let mut bodies = vec![ball(5.0, 0.5).mass(1.0), ball(5.0, 1.5).mass(2000.0), ball(30.0, 6.0).restitution(0.9)];
    bodies.extend((0..40).map(|place| {
        let at = Vec2::new(12.0 + f64::from(place % 4), 0.6 + f64::from(place / 4)) + random.vector(0.08);
        if place % 3 == 0 { Body::circle(0.4).at(at) } else { crate_at(at.x, at.y) }
    }));
    bodies.extend((0..4).map(|link| crate_at(40.0 + f64::from(link), 3.0)));
    let ids: Vec<BodyId> = bodies.into_iter().map(|body| world.add(body).unwrap()).collect();
    for link in 0..4 {
        let (own, last) = (ids[43 + link], (link > 0).then(|| ids[42 + link]));
        world.add_joint(Joint::hinge(own, last, [39.5 + link as f64, 3.0])).unwrap();
    }
    ids
}

#[test]
fn far_bodies_change_no_bit_whatever_they_do() {
    let (mut alone, mut among) = (room(5000.0, 20.0, G), room(5000.0, 20.0, G));
    let mut far: Vec<BodyId> =
        (0..2200).map(|place| among.add(crate_at(100.0 + 2.0 * f64::from(place), 0.6)).unwrap()).collect();
    let (own, others) = (add_scene(&mut alone), add_scene(&mut among));
    let mut random = Random(5);
    for step in 0..400 {
        let (place, x) = (random.below(far.len()), random.between(100.0, 4500.0));
        match step % 4 {
            0 => among.remove(far.swap_remove(place)).unwrap(),
            1 => far.push(among.add(ball(x, 3.0).mass(5000.0)).unwrap()),
            2 => far.push(among.add(tile(x, 0.5)).unwrap()),
            _ => among.body_mut(far[place]).unwrap().apply_impulse([1.0, 2.0]).unwrap(),
        }
        [&mut alone, &mut among].into_iter().for_each(World::step);
        for (&first, &second) in own.iter().zip(&others) {
            let (first, second) = (get(&alone, first), get(&among, second));
            assert_eq!(
                (first.pose(), first.velocity(), first.sleeping()),
                (second.pose(), second.velocity(), second.sleeping()),
                "step {step}"
            );
        }
    }
}

#[test]
fn a_strained_stack_moves_alike_whether_it_has_most_of_the_contacts_or_few() {
    let lift = |far_crates: u32| {
        let mut world = World::builder().gravity([0.0, -G]).sleep(false).build().unwrap();
        let floor = Body::new(Shape::rectangle([400.0, 1.0])).at([0.0, -0.5]).velocity([0.0, 0.1]);
        world.add(floor.body_type(BodyType::Kinematic)).unwrap();
        let stack =
            (0..6).map(|row| crate_at(0.0, 0.4 + 0.8 * f64::from(row)).mass(if row == 5 { 500.0 } else { 1.0 }));
        let own: Vec<BodyId> = stack.chain([crate_at(3.0, 0.4)]).map(|body| world.add(body).unwrap()).collect();
        (0..far_crates).for_each(|place| _ = world.add(crate_at(10.0 + 2.0 * f64::from(place), 0.4)).unwrap());
        run(&mut world, 1.0);
        // The load goes, and the extra substeps with it.
        world.body_mut(own[5]).unwrap().set_mass(1.0).unwrap();
        run(&mut world, 1.0);
        own.iter().map(|&id| (get(&world, id).pose(), get(&world, id).velocity())).collect::<Vec<_>>()
    };
    assert_eq!(lift(0), lift(50));
}

#[test]
fn what_sleeps_in_a_sensor_or_on_a_floor_is_told_of_once() {
    let (mut world, tiles, crates) = sleeping_level();
    world.set_record(EventGroups::ALL);
    let count = |world: &mut World, steps: usize| {
        let mut counts = [0; 4];
        for _ in 0..steps {
            world.step();
            for (count, kind) in
                counts.iter_mut().zip([EventType::Begin, EventType::End, EventType::Enter, EventType::Leave])
            {
                *count += world.events().iter().filter(|event| event.event_type == kind).count();
            }
        }
        counts
    };
    assert_eq!(count(&mut world, 5), [10, 0, 0, 0]);
    let sensor = world.add(tile(2.0, 0.8).sensor(true)).unwrap();
    assert_eq!(count(&mut world, 5), [0, 0, 2, 0]);
    world.body_mut(crates[2]).unwrap().wake().unwrap();
    assert_eq!(count(&mut world, 100), [0, 0, 0, 0]);
    world.body_mut(sensor).unwrap().set_position([4.0, 1.5]).unwrap();
    assert_eq!(count(&mut world, 5), [0, 0, 1, 2]);
    world.remove(crates[5]).unwrap();
    assert_eq!(count(&mut world, 100), [0, 1, 0, 1]);
    world.remove(tiles[8]).unwrap();
    assert_eq!(count(&mut world, 1), [0, 1, 0, 0]);
}

#[test]
fn a_static_body_that_has_lost_its_joint_falls_freely_once_dynamic() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let [hook, lamp, other] = [tile(0.0, 0.0), ball(3.0, 0.0), ball(20.0, 0.0)].map(|body| world.add(body).unwrap());
    world.add_joint(Joint::hinge(other, None, [20.0, 2.0])).unwrap();
    let joint = world.add_joint(Joint::hinge(lamp, hook, [0.0, 0.0])).unwrap();
    world.step();
    world.remove_joint(joint).unwrap();
    world.step();
    world.body_mut(hook).unwrap().set_body_type(BodyType::Dynamic).unwrap();
    run(&mut world, 1.0);
    near(get(&world, hook).position().y, -0.5 * G, 1e-12);
}
