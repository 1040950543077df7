//! Heaps, in which the solver takes the hits that have next to no bounce.

mod common;
use carom::scene::Scene;
use carom::{Body, BodyId, BodyType, EventGroups, Joint, Shape, SoftBody, Vec2, World, lanes_available};
use common::*;

/// Boxes, balls, capsules and pairs of bars, close together on a grid.
fn add_load(world: &mut World, [columns, rows]: [u32; 2], corner: [f64; 2]) -> Vec<BodyId> {
    let add = |index: u32| {
        let bar = Shape::rectangle([0.5, 0.16]);
        let body = match index % 4 {
            0 => Body::new(Shape::rectangle([0.5, 0.4])),
            1 => Body::circle(0.27),
            2 => Body::new(Shape::capsule([-0.1, 0.0], [0.1, 0.0], 0.17)),
            _ => Body::compound([bar.clone(), bar.angle(1.5)]),
        };
        let at = Vec2::from(corner) + Vec2::new(f64::from(index % columns), f64::from(index / columns)) * 0.56;
        world.add(body.at(at).friction(0.4)).unwrap()
    };
    (0..columns * rows).map(add).collect()
}

/// A heap at rest in a room, 11 wide.
fn settled_heap() -> World {
    let mut world = room(11.3, 40.0, G);
    world.set_sleep(false);
    add_load(&mut world, [20, 12], [0.3, 0.3]);
    run(&mut world, 4.0);
    world.set_record(EventGroups::HITS);
    world
}

/// Eleven thin limbs in a star, whose hinges have limits.
fn add_figure(world: &mut World, at: Vec2, velocity: Vec2) {
    let trunk = world.add(Body::circle(0.15).at(at).velocity(velocity)).unwrap();
    for angle in (0..5).map(|arm| f64::from(arm) * std::f64::consts::TAU / 5.0) {
        let (outward, mut parent) = (Vec2::new(angle.cos(), angle.sin()), trunk);
        for start in [0.15, 0.55] {
            let limb = Body::new(Shape::rectangle([0.38, 0.1])).at(at + outward * (start + 0.2)).angle(angle);
            let limb = world.add(limb.velocity(velocity)).unwrap();
            world.add_joint(Joint::hinge(limb, parent, at + outward * start).limits(-1.0, 1.0)).unwrap();
            parent = limb;
        }
    }
}

#[test]
fn a_heap_that_is_dropped_gains_no_energy_and_comes_to_rest() {
    let mut world = room(11.3, 40.0, G);
    add_load(&mut world, [20, 15], [0.3, 15.0]);
    let first = world.energy().total();
    for _ in 0..480 {
        world.step();
        under(world.energy().total(), first * (1.0 + 1e-6));
    }
    under(speed_quantile(&world, 0.95), 0.05);
}

/// Its rows are then made for bodies that are far apart, and turn with them.
#[test]
fn a_heap_that_is_stirred_at_many_sizes_in_a_step_gains_no_energy() {
    for (seed, speed) in (0..8).flat_map(|seed| [1000.0, 3000.0].map(|speed| (seed, speed))) {
        let (mut world, mut random) = (room(11.3, 11.3, G), Random(seed));
        let ids = add_load(&mut world, [10, 6], [0.3, 0.3]);
        run(&mut world, 0.5);
        for _ in 0..12 {
            for &id in &ids {
                let [x, y, spin] = [(); 3].map(|_| random.between(-speed, speed));
                world.body_mut(id).unwrap().set_velocity([x, y]).unwrap();
                world.body_mut(id).unwrap().set_angular_velocity(spin).unwrap();
            }
            let before = world.energy().total();
            world.step();
            under(world.energy().total(), before);
        }
    }
}

#[test]
fn a_load_that_falls_a_few_metres_needs_no_budget() {
    for height in [1.0, 2.0, 3.0, 4.0] {
        let mut world = room(11.3, 40.0, G);
        add_load(&mut world, [20, 15], [0.3, height]);
        for _ in 0..180 {
            world.step();
            assert_eq!(world.stats().cut_short, 0, "from {height}");
        }
    }
}

#[test]
fn a_heap_that_is_thrown_at_a_line_stays_on_its_side() {
    for speed in [20.0, 100.0, 500.0] {
        let mut world = World::new();
        world.add(Body::new(Shape::segment([-500.0, 0.0], [500.0, 0.0])).body_type(BodyType::Static)).unwrap();
        let load = add_load(&mut world, [16, 16], [0.0, speed / 4.0]);
        load.iter().for_each(|&id| world.body_mut(id).unwrap().set_velocity([3.0, -speed]).unwrap());
        for _ in 0..45 {
            world.step();
            assert!(load.iter().all(|&id| get(&world, id).position().y > 0.0), "at {speed}");
        }
    }
}

#[test]
fn a_fast_paddle_beats_none_of_a_heap_out_of_its_ring() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let corner = |step: i32| Vec2::new((f64::from(step) * 0.1).cos(), (f64::from(step) * 0.1).sin()) * 9.0;
    world.add(Body::new(Shape::closed_chain((0..62).map(corner))).body_type(BodyType::Static)).unwrap();
    let paddle = Body::new(Shape::rectangle([8.0, 0.3])).at([0.0, -4.2]).angular_velocity(10.0);
    world.add(paddle.body_type(BodyType::Kinematic)).unwrap();
    let load = add_load(&mut world, [18, 14], [-4.8, -2.0]);
    for _ in 0..300 {
        world.step();
        assert!(load.iter().all(|&id| get(&world, id).position().length() < 9.0));
    }
}

#[test]
fn two_heaps_that_meet_keep_their_momentum() {
    let mut world = World::new();
    for (corner, velocity) in [([0.0, 0.0], [12.0, 1.0]), ([15.0, 2.0], [-5.0, 0.0])] {
        let load = add_load(&mut world, [12, 12], corner);
        load.iter().for_each(|&id| world.body_mut(id).unwrap().set_velocity(velocity).unwrap());
    }
    let (momentum, energy) = (world.momentum(), world.energy().total());
    run(&mut world, 2.0);
    close(world.momentum(), momentum, 1e-5 * momentum.length());
    under(world.energy().total(), 0.6 * energy);
}

/// 132 unit boxes in a room that they fill from side to side, 12 high.
fn wall_of_boxes(finish: impl Fn(Body) -> Body) -> World {
    let mut world = room(11.0, 40.0, G);
    world.set_sleep(false);
    for index in 0..132 {
        let at = [0.5 + f64::from(index % 11), 0.5 + f64::from(index / 11)];
        world.add(finish(Body::new(Shape::rectangle([1.0, 1.0])).at(at))).unwrap();
    }
    run(&mut world, 2.0);
    world
}

#[test]
fn a_crate_that_lands_on_a_heap_is_told_as_a_hit_of_its_momentum_from_any_height() {
    let heap = wall_of_boxes(|body| body.mass(20.0));
    let top = heap.bodies().last().unwrap().position().y + 0.5;
    for height in (0..60).map(|step| 1.0 + 0.047 * f64::from(step)) {
        let mut world = heap.clone();
        let id = world.add(Body::new(Shape::rectangle([0.8, 0.8])).at([5.5, top + 0.4 + height]).mass(1.0)).unwrap();
        let start = world.time();
        world.run(1.0).unwrap();
        let hits = Vec::from_iter(world.events().iter().filter(|event| event.b == Some(id)));
        let (hit, speed) = (hits.first().expect("it lands"), (2.0 * G * height).sqrt());
        near(hits.iter().map(|hit| hit.impulse).sum(), speed, 0.1 * speed);
        near(hit.time - start, speed / G, world.dt() / 4.0);
        close(hit.point, [5.5, top], 0.05);
    }
}

#[test]
fn a_heap_at_rest_tells_of_no_hits() {
    let mut world = settled_heap();
    run(&mut world, 4.0);
    for _ in 0..60 {
        world.step();
        assert_eq!(world.events(), []);
    }
}

#[test]
fn a_bouncy_ball_bounces_off_a_heap() {
    let mut world = wall_of_boxes(|body| body.mass(1e6).restitution(0.8));
    let id = world.add(ball(5.5, 14.0).velocity([0.0, -10.0]).mass(1.0).restitution(0.8)).unwrap();
    let mut highest = 0.0f64;
    for _ in 0..120 {
        world.step();
        highest = highest.max(get(&world, id).position().y);
    }
    // v² = 10² + 2 g h as it lands, and it rises by (e v)² / 2 g.
    near(highest, 12.5 + 0.64 * (100.0 + 2.0 * G * 1.5) / (2.0 * G), 0.05);
}

#[test]
fn a_body_that_flies_close_past_a_heap_is_not_touched() {
    // At the lower speeds it is slow enough to land as a part of the heap.
    for (shape, speed) in [Shape::rectangle([1.0, 1.0]), Shape::circle(0.5)]
        .iter()
        .flat_map(|it| [5.0, 25.0, 90.0].map(|speed| (it, speed)))
    {
        let mut world = World::new();
        for index in 0..144 {
            world.add(Body::new(shape.clone()).at([f64::from(index % 12), -f64::from(index / 12)])).unwrap();
        }
        let id = world.add(Body::new(shape.clone()).at([-4.0, 1.02]).velocity([speed, 0.0])).unwrap();
        run(&mut world, 20.0 / speed);
        assert_eq!(get(&world, id).velocity(), Vec2::new(speed, 0.0), "{shape:?}");
    }
}

fn figures_in_a_pile(count: u32, seed: u64) -> World {
    let (mut world, mut random) = (room(12.0, 40.0, G), Random(seed));
    add_load(&mut world, [20, 6], [0.3, 0.3]);
    for index in 0..count {
        let at = Vec2::new(1.5 + 2.2 * f64::from(index % 5), 6.0 + 2.2 * f64::from(index / 5));
        add_figure(&mut world, at, random.vector(3.0));
    }
    world
}

#[test]
fn figures_that_pile_up_stay_whole_and_lose_energy() {
    let gaps = |world: &World| world.joints().map(|it| (it.anchor_a() - it.anchor_b()).length()).collect::<Vec<_>>();
    // The highest of sixty land at 24 m/s, and a few of their limbs may end up tangled.
    for (count, seed, most_tangled) in [(20, 1, 0), (20, 2, 0), (20, 3, 0), (60, 3, 12)] {
        let mut world = figures_in_a_pile(count, seed);
        let first = world.energy().total();
        for _ in 0..360 {
            world.step();
            under(world.energy().total(), first * (1.0 + 1e-4));
            // The length of a limb.
            gaps(&world).into_iter().for_each(|gap| under(gap, 0.38));
        }
        // A twentieth of its thickness.
        let open = gaps(&world).into_iter().filter(|&gap| gap > 0.005).count();
        assert!(open <= most_tangled, "{open} joints of {count} figures");
        assert_sound(&world);
    }
}

#[test]
fn a_heap_with_figures_has_the_same_bits_on_any_lanes_and_threads_and_in_a_copy() {
    let mut world = figures_in_a_pile(60, 3);
    run(&mut world, 1.3);
    let saved = Scene::capture(&world).to_json().to_owned();
    let mut copies = vec![Scene::parse(saved.as_bytes()).unwrap().build().unwrap(), world.clone()];
    copies[1].set_threads(2).unwrap();
    for lanes in lanes_available() {
        let mut copy = world.clone();
        copy.set_lanes(lanes);
        copies.push(copy);
    }
    run(&mut world, 1.0);
    for (number, mut copy) in copies.into_iter().enumerate() {
        run(&mut copy, 1.0);
        assert_eq!(copy.hash(), world.hash(), "copy {number}");
    }
}

#[test]
fn a_figure_moves_alike_whoever_shares_its_lanes() {
    let last_places = |others: u32| {
        let (mut world, mut random) = (room(200.0, 20.0, G), Random(9));
        for index in 0..=others {
            add_figure(
                &mut world,
                Vec2::new(5.0 + 12.0 * f64::from(index), random.between(2.0, 6.0)),
                random.vector(1.0),
            );
        }
        run(&mut world, 3.0);
        Vec::from_iter(world.bodies().take(11).map(|limb| (limb.position(), limb.angle())))
    };
    assert_eq!(last_places(0), last_places(15));
}

/// Balls in a row from a point along x, each joined to the one before.
fn add_beads(world: &mut World, count: u32, start: Vec2, join: fn(BodyId, BodyId, Vec2) -> Joint) -> Vec<BodyId> {
    let place = |number: f64| start + Vec2::new(0.4 * number, 0.0);
    let beads =
        Vec::from_iter((0..count).map(|bead| world.add(Body::circle(0.15).at(place(bead.into())).mass(1.0)).unwrap()));
    for (number, two) in (0..).zip(beads.windows(2)) {
        world.add_joint(join(two[1], two[0], place(f64::from(number) + 0.5))).unwrap();
    }
    beads
}

#[test]
fn a_welded_bar_of_many_parts_is_no_heap_and_bounces() {
    let mut world = room(20.0, 20.0, G);
    let beads = add_beads(&mut world, 12, Vec2::new(5.0, 10.15), Joint::weld);
    beads.iter().for_each(|&id| world.body_mut(id).unwrap().set_restitution(Some(0.2)).unwrap());
    let fall = (2.0 * 10.0 / G).sqrt();
    run(&mut world, 1.2 * fall);
    near(get(&world, beads[0]).position().y, 0.15 + 0.2 * 0.2 * 10.0, 0.005);
}

#[test]
fn a_long_chain_with_a_heavy_ball_keeps_its_energy_hung_or_loose() {
    for is_hung in [true, false] {
        let mut world = World::builder().gravity([0.0, if is_hung { -G } else { 0.0 }]).build().unwrap();
        let beads = add_beads(&mut world, 10, Vec2::new(0.2, 0.0), Joint::hinge);
        beads.iter().for_each(|&id| world.body_mut(id).unwrap().set_group(1).unwrap());
        world.body_mut(beads[9]).unwrap().set_mass(20.0).unwrap();
        if is_hung {
            world.add_joint(Joint::hinge(beads[0], None, [0.0, 0.0])).unwrap();
        } else {
            world.body_mut(beads[0]).unwrap().set_velocity([0.0, 10.0]).unwrap();
        }
        world.step();
        let first = world.energy().total();
        run(&mut world, 15.0);
        near(world.energy().total(), first, 0.03 * if is_hung { 20.0 * G * 3.8 } else { first });
    }
}

#[test]
fn a_ragdoll_that_clips_a_corner_is_hit() {
    for (speed, phase) in [15.0, 40.0, 100.0].into_iter().flat_map(|speed| (0..8).map(move |phase| (speed, phase))) {
        let mut world = World::new();
        world.add(Body::new(Shape::segment([-5.0, 0.0], [-0.1, 0.0])).body_type(BodyType::Static)).unwrap();
        let start = Vec2::new(0.0, speed / 60.0 * (10.0 + f64::from(phase) / 8.0));
        let beads = add_beads(&mut world, 10, start, Joint::hinge);
        beads.iter().for_each(|&id| world.body_mut(id).unwrap().set_velocity([0.0, -speed]).unwrap());
        let momentum = world.momentum();
        run(&mut world, 0.25);
        assert!((world.momentum() - momentum).length() > 0.1 * speed, "at {speed}, {phase}");
    }
}

#[test]
fn a_ragdoll_that_lands_is_told_as_hits_of_most_of_its_momentum() {
    for height in (0..20).map(|step| 3.0 + 0.07 * f64::from(step)) {
        let mut world = room(20.0, 20.0, G);
        add_beads(&mut world, 10, Vec2::new(5.0, 0.15 + height), Joint::hinge);
        world.run(1.5).unwrap();
        let momentum = 10.0 * (2.0 * G * height).sqrt();
        near(world.events().iter().map(|hit| hit.impulse).sum(), momentum, 0.15 * momentum);
    }
}

#[test]
fn a_bullet_hits_the_face_of_a_heap_whichever_step_it_comes_in() {
    let (mut world, unit) = (World::new(), Shape::rectangle([1.0, 1.0]));
    world.set_sleep(false);
    let add = |index: u32| world.add(Body::new(unit.clone()).at([f64::from(index % 12), f64::from(index / 12)]));
    let face = (0..144).map(add).map(Result::unwrap).collect::<Vec<_>>()[5 * 12];
    for _ in 0..16 {
        world.step();
        for gap in [0.05, 0.3, 1.3, 4.0] {
            let mut world = world.clone();
            let bullet = world.add(Body::new(unit.clone()).at([-1.0 - gap, 5.0]).velocity([300.0, 0.0])).unwrap();
            world.step();
            under(get(&world, bullet).position().x, get(&world, face).position().x);
        }
    }
}

#[test]
fn two_ragdolls_that_meet_in_their_first_step_do_not_pass_through_each_other() {
    let mut world = World::new();
    add_figure(&mut world, Vec2::new(-1.5, 0.0), Vec2::new(180.0, 0.0));
    add_figure(&mut world, Vec2::new(1.5, 0.5), Vec2::new(-180.0, 0.0));
    let first = world.energy().total();
    (0..3).for_each(|_| world.step());
    under(world.energy().total(), 0.9 * first);
}

/// Their drag is many times their inertia, and contacts spin them by radians in a substep. The walls put back what such a pull
/// takes through them, which is worth a few times the energy.
#[test]
fn small_links_on_long_arms_do_not_run_away_in_a_heap_that_is_crushed() {
    let joins: [fn(BodyId, BodyId, Vec2) -> Joint; 2] =
        [|a, b, at| Joint::hinge(a, b, at), |a, b, at| Joint::wheel(a, b, at, [1.0, 0.0]).limits(0.0, 0.0)];
    // They are solved as a tree, as an assembly, and with a skin as a mesh.
    for (join, has_skin) in [(joins[0], false), (joins[1], false), (joins[0], true)] {
        let (mut world, mut random) = (room(8.0, 8.0, 0.0), Random(0));
        add_load(&mut world, [12, 3], [0.3, 0.3]);
        let links = [(); 7].map(|_| {
            let at = Vec2::new(random.between(0.5, 7.5), random.between(2.5, 7.5));
            (world.add(Body::new(Shape::capsule([-0.15, 0.0], [0.15, 0.0], 0.08)).mass(0.1).at(at)).unwrap(), at)
        });
        for pair in links.windows(2) {
            world.add_joint(join(pair[1].0, pair[0].0, pair[1].1 + Vec2::new(0.15, 0.0))).unwrap();
        }
        if has_skin {
            let skin = SoftBody::skin(Body::circle(0.5).at([7.0, 7.0]).mass(1.0)).segments(12);
            world.add_soft_body(skin.pin([7.5, 7.0], links[0].0)).unwrap();
        }
        world.set_gravity([-1e6, -1e6]).unwrap();
        let first = world.energy().total();
        for _ in 0..40 {
            world.step();
            under(world.energy().total(), 10.0 * first);
        }
    }
}
