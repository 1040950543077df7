//! Skins, ropes and cloths.

use crate::*;
use carom::{Error, Fluid, SoftBody, SoftBodyId};

fn floor(world: &mut World, unit: f64, slope: f64) {
    let ground = Body::new(Shape::rectangle([400.0 * unit, 2.0 * unit]).offset([0.0, -unit])).angle(slope);
    world.add(ground.body_type(BodyType::Static).friction(1.0)).unwrap();
}

fn centers(world: &World, id: SoftBodyId) -> Vec<Vec2> {
    world.soft_body(id).unwrap().parts().map(|part| get(world, part).position()).collect()
}

fn area(world: &World, id: SoftBodyId) -> f64 {
    world.soft_body(id).unwrap().area()
}

fn crosses_itself(ring: &[Vec2]) -> bool {
    let edge = |place: usize| [ring[place], ring[(place + 1) % ring.len()]];
    let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
    (0..ring.len())
        .any(|one| (0..one).any(|other| straddles(edge(one), edge(other)) && straddles(edge(other), edge(one))))
}

fn outlines(unit: f64) -> [Shape; 3] {
    let star = (0..10).map(|point| {
        Vec2::from_angle(f64::from(point) * 0.2 * std::f64::consts::PI) * (unit * [0.7, 0.4][point as usize % 2])
    });
    [Shape::circle(0.5 * unit), Shape::rectangle([1.2 * unit, 0.8 * unit]), Shape::polygon(Vec::from_iter(star))]
}

#[test]
fn a_skin_keeps_its_area_at_rest_and_falls_asleep_in_any_unit() {
    for unit in [0.003, 1.0, 100.0] {
        for shape in outlines(unit) {
            let mut world = open_air(G * unit);
            floor(&mut world, unit, 0.0);
            let blob = world.add_soft_body(SoftBody::skin(Body::new(shape).at([0.0, 2.0 * unit]).mass(3.0))).unwrap();
            let first = area(&world, blob);
            run(&mut world, 30.0);
            within(area(&world, blob), first, 0.02);
            within(world.soft_body(blob).unwrap().mass(), 3.0, 1e-12);
            assert_eq!(world.stats().awake, 0);
        }
    }
}

#[test]
fn the_gas_in_a_limp_skin_obeys_boyles_law() {
    let mut world = open_air(0.0);
    let soft = SoftBody::skin(Body::circle(1.0).mass(1.0)).pressure(50.0).stiffness(0.0).damping(20.0);
    let blob = world.add_soft_body(soft).unwrap();
    let (first, parts) = (area(&world, blob), Vec::from_iter(world.soft_body(blob).unwrap().parts()));
    // A pressure of 10 from outside.
    for _ in 0..120 {
        let ring = centers(&world, blob);
        for (place, &part) in parts.iter().enumerate() {
            let inward = (ring[(place + 1) % ring.len()] - ring[(place + ring.len() - 1) % ring.len()]).perp() * 0.5;
            world.body_mut(part).unwrap().apply_force(inward * 10.0).unwrap();
        }
        world.step();
    }
    within(area(&world, blob), first * 50.0 / (50.0 + 10.0), 1e-3);
}

#[test]
fn a_skin_rolls_down_a_slope_as_a_hoop_does() {
    let (mut world, slope) = (open_air(G), -0.2f64);
    floor(&mut world, 1.0, slope);
    let blob = Body::circle(0.5).at(Vec2::from_angle(slope).perp() * 0.5).mass(1.0).friction(1.0);
    let blob = world.add_soft_body(SoftBody::skin(blob).stiffness(2000.0).damping(1.0)).unwrap();
    run(&mut world, 1.0);
    let (soft, ring) = (world.soft_body(blob).unwrap(), centers(&world, blob));
    let spin = get(&world, soft.parts().next().unwrap()).velocity() - soft.velocity();
    within(soft.velocity().length(), 0.5 * G * -slope.sin(), 0.1);
    within((ring[0] - soft.position()).normalized().unwrap().cross(spin), -soft.velocity().length(), 0.1);
}

#[test]
fn no_landing_turns_a_skin_inside_out() {
    let mut random = Random(3);
    for speed in [10.0, 30.0, 100.0, 300.0] {
        for (shape, is_on_a_peg) in outlines(1.0).into_iter().flat_map(|shape| [(shape.clone(), false), (shape, true)])
        {
            let mut world = room(30.0, 30.0, G);
            if is_on_a_peg {
                world
                    .add(Body::circle(0.3).at([15.0 + random.between(-0.3, 0.3), 0.5]).body_type(BodyType::Static))
                    .unwrap();
            }
            let body = Body::new(shape)
                .at([15.0, random.between(3.0, 8.0)])
                .angle(random.between(0.0, 6.0))
                .velocity([0.0, -speed]);
            let blob = world.add_soft_body(SoftBody::skin(body.angular_velocity(random.between(-5.0, 5.0)))).unwrap();
            let (first, energy, mut least, mut most) = (area(&world, blob), world.energy().total(), 1.0f64, 0.0f64);
            for _ in 0..900 {
                world.step();
                (least, most) = (least.min(area(&world, blob) / first), most.max(world.energy().total() / energy));
            }
            assert!(least > 0.0 && !crosses_itself(&centers(&world, blob)));
            under(most, 1.01);
            within(area(&world, blob), first, 0.05);
        }
    }
}

#[test]
fn a_hail_of_heavy_elastic_balls_never_leaves_more_energy_of_motion_than_there_was_energy() {
    let mut random = Random(5);
    for (rate, segments, stiffness) in [(30.0, 12, 200.0), (30.0, 32, 200.0), (60.0, 32, 200.0), (60.0, 32, 5000.0)] {
        for round in 0..24 {
            let mut world = room(5.0, 5.0, [0.0, G][round % 2]);
            world.set_dt(1.0 / rate).unwrap();
            for place in 0..8 {
                let ball = Body::circle(random.between(0.1, 0.28)).at([0.4 + 0.6 * f64::from(place), 4.5]);
                let velocity = [random.between(-12.0, 12.0), random.between(-12.0, 12.0)];
                world.add(ball.velocity(velocity).mass(random.between(0.3, 7.0)).restitution(1.0)).unwrap();
            }
            for (x, restitution) in [(1.2, 0.0), (3.6, 1.0)] {
                let mass = random.between(0.3, 5.0);
                let body = Body::circle(random.between(0.3, 0.7)).at([x, 2.0]).mass(mass).restitution(restitution);
                world.add_soft_body(SoftBody::skin(body).segments(segments).stiffness(stiffness * mass)).unwrap();
            }
            let energy = world.energy().total();
            while world.time() < 4.0 {
                world.step();
                under(world.energy().kinetic, 1.01 * energy);
            }
            under(world.energy().total(), energy);
        }
    }
}

#[test]
fn a_skin_that_is_put_inside_out_rights_itself() {
    for syrup in [1e-9, 3.0] {
        let mut world = open_air(0.0);
        world.add(Body::circle(50.0).fluid(Fluid::new(syrup).linear_drag(10.0))).unwrap();
        let blob = world.add_soft_body(SoftBody::skin(block([1.0, 0.6], [0.0, 0.0]))).unwrap();
        let first = area(&world, blob);
        for part in Vec::from_iter(world.soft_body(blob).unwrap().parts()) {
            let at = get(&world, part).position();
            world.body_mut(part).unwrap().set_position([at.x, -at.y]).unwrap();
        }
        within(area(&world, blob), -first, 1e-9);
        run(&mut world, 10.0);
        // In syrup it has no swing to shake the last kink out with.
        within(area(&world, blob), first, if syrup > 1.0 { 0.05 } else { 1e-3 });
        assert!(syrup > 1.0 || !crosses_itself(&centers(&world, blob)));
    }
}

#[test]
fn two_skins_that_collide_keep_their_momentum_and_stay_out_of_each_other() {
    for speed in [2.0, 10.0, 25.0] {
        let mut world = open_air(0.0);
        let blobs = [-1.0, 1.0].map(|side| {
            world
                .add_soft_body(SoftBody::skin(
                    Body::circle(0.5).at([2.0 * side, 0.1 * side]).velocity([-speed * side, 1.0]).mass(2.0 + side),
                ))
                .unwrap()
        });
        let momentum = world.momentum();
        run(&mut world, 6.0);
        close(world.momentum(), momentum, 1e-3);
        let [first, second] = blobs.map(|blob| world.soft_body(blob).unwrap().position());
        assert!((first - second).length() > 1.0, "at {speed}");
    }
}

#[test]
fn a_skin_floats_by_all_that_it_holds_until_it_is_cut() {
    let mut world = open_air(G);
    sea(&mut world, 1.0, Fluid::new(1000.0).linear_drag(3.0));
    let blob =
        world.add_soft_body(SoftBody::skin(Body::circle(1.0).density(500.0)).stiffness(1e7).pressure(1e8)).unwrap();
    run(&mut world, 10.0);
    near(world.soft_body(blob).unwrap().position().y, 0.0, 0.02);
    assert!(matches!(&world.soft_body(blob).unwrap().outlines()[..], [ring] if ring.closed && ring.points.len() == 32));
    let covered = |world: &World| [[0.6, 0.6], [0.8, 0.8]].map(|point| world.soft_body(blob).unwrap().covers(point));
    assert_eq!(covered(&world), [true, false]);

    for cut in Vec::from_iter(world.soft_body(blob).unwrap().joints().take(2)) {
        world.remove_joint(cut).unwrap();
    }
    run(&mut world, 10.0);
    assert_eq!((area(&world, blob), covered(&world)), (0.0, [false; 2]));
    assert!(
        matches!(&world.soft_body(blob).unwrap().outlines()[..], [line] if !line.closed && line.points.len() == 33)
    );
}

#[test]
fn a_rope_hangs_in_a_catenary_and_can_be_cut() {
    let (mut world, half) = (open_air(G), 1.0f64.sinh());
    let dip = (half * half - 1.0).sqrt();
    let cord = Body::new(Shape::chain([[-1.0, 0.0], [0.0, -dip], [1.0, 0.0]])).linear_damping(2.0);
    let rope =
        world.add_soft_body(SoftBody::rope(cord).segments(40).pin([-1.0, 0.0], None).pin([1.0, 0.0], None)).unwrap();
    run(&mut world, 10.0);
    let [line] = &world.soft_body(rope).unwrap().outlines()[..] else { panic!("a whole rope is one line") };
    line.points.iter().for_each(|point| near(point.y, point.x.cosh() - 1.0f64.cosh(), 1e-3));

    let middle = world.soft_body(rope).unwrap().parts().nth(10).unwrap();
    world.remove(middle).unwrap();
    let lengths = world.soft_body(rope).unwrap().outlines().into_iter().map(|line| line.points.len());
    assert!(lengths.eq([11, 30]));
}

#[test]
fn a_rope_bears_what_is_pinned_to_it() {
    let mut world = open_air(G);
    let lamp = world.add(Body::circle(0.2).at([0.0, -3.2]).mass(50.0)).unwrap();
    let cord = Body::new(Shape::capsule([0.0, 0.0], [0.0, -3.0], 0.02)).mass(0.5);
    world.add_soft_body(SoftBody::rope(cord).pin([0.0, -3.0], lamp).pin([0.0, 0.0], None)).unwrap();
    run(&mut world, 2.0);
    near(get(&world, lamp).position().y, -3.2, 1e-3);
    within(world.joints().last().unwrap().reaction_force().y, 50.5 * G, 1e-3);
}

#[test]
fn a_cloth_hangs_without_stretching_flies_in_the_wind_and_shows_its_tears() {
    let mut world = open_air(G);
    let sheet = SoftBody::cloth(block([3.0, 2.0], [1.5, -11.0]).mass(1.0).linear_damping(1.0));
    let flag = world.add_soft_body(sheet.pin([0.0, -10.0], None).pin([0.0, -12.0], None)).unwrap();
    assert_eq!(world.soft_body(flag).unwrap().outlines().len(), 12 * 8);
    assert_eq!([[0.3, -10.4], [3.1, -11.1]].map(|point| world.soft_body(flag).unwrap().covers(point)), [true, false]);
    run(&mut world, 10.0);
    world
        .joints()
        .for_each(|joint| under(joint.travel(), joint.length().map_or(f64::INFINITY, |length| 1.05 * length)));
    under(world.soft_body(flag).unwrap().position().x, 0.5);

    sea(&mut world, 1.0, Fluid::new(0.1).flow([20.0, 0.0]));
    run(&mut world, 10.0);
    near(world.soft_body(flag).unwrap().position().x, 1.4, 0.2);
    let inner = world.soft_body(flag).unwrap().parts().nth(13 * 4 + 6).unwrap();
    world.remove(inner).unwrap();
    assert_eq!(world.soft_body(flag).unwrap().outlines().len(), 12 * 8 - 4);
}

#[test]
fn soft_bodies_resume_bit_for_bit_whole_or_torn() {
    let mut world = room(10.0, 10.0, G);
    let hook = world.add(ball(2.0, 8.0).name("hook")).unwrap();
    let all = [
        SoftBody::skin(Body::circle(0.7).at([5.0, 3.0]).name("blob")),
        SoftBody::rope(Body::new(Shape::segment([2.6, 8.0], [6.0, 8.0]))).pin([2.6, 8.0], hook),
        SoftBody::cloth(block([2.0, 2.0], [5.0, 6.0])).segments(5),
    ];
    let all = all.map(|soft| world.add_soft_body(soft).unwrap());
    assert_eq!(world.find_soft_body("blob"), Some(all[0]));
    for id in all {
        assert_resumes(&mut world, 1.0);
        let part = world.soft_body(id).unwrap().parts().nth(3).unwrap();
        world.remove(part).unwrap();
    }
    assert_resumes(&mut world, 1.0);
    all.into_iter().for_each(|id| world.remove_soft_body(id).unwrap());
    assert_eq!((world.body_count(), world.joint_count()), (1, 0));
    assert_eq!(world.soft_body(all[0]).unwrap_err(), Error::DeadSoftBody);
}

#[test]
fn a_soft_body_that_is_refused_leaves_nothing_behind() {
    let mut world = room(10.0, 10.0, G);
    world.add(ball(5.0, 5.0).name("blob-7")).unwrap();
    let (before, round) = (Scene::capture(&world).to_json().to_owned(), || Body::circle(1.0));
    let refusals = [
        (SoftBody::skin(round().name("blob")), "name"),
        (SoftBody::skin(round()).segments(3), "segments"),
        (SoftBody::skin(block([50.0, 0.1], [0.0, 0.0])).segments(10), "segments"),
        (SoftBody::skin(round()).pressure(-1.0), "pressure"),
        (SoftBody::skin(round().body_type(BodyType::Static)), "type"),
        (SoftBody::skin(Body::new(Shape::segment([0.0, 0.0], [1.0, 0.0]))), "shape"),
        (SoftBody::rope(round()), "shape"),
        (SoftBody::cloth(round()), "shape"),
        (SoftBody::cloth(block([1.0, 1.0], [0.0, 0.0])).stiffness(5.0), "stiffness"),
        (SoftBody::skin(round()).pin([f64::NAN, 0.0], None), "pins"),
    ];
    for (soft, field) in refusals {
        assert_eq!(world.add_soft_body(soft).unwrap_err().field(), Some(field));
        assert_eq!(Scene::capture(&world).to_json(), before);
    }
}
