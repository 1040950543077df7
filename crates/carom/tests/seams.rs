//! However a floor is made, it is felt and seen as one slab would be.

mod common;
use carom::{Body, BodyId, BodyType, Character, Filter, Pose, Shape, Vec2, World};
use common::*;

const TILE: f64 = 0.32;
const TILES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Floor {
    Tiles,
    Rounded,
    Kinematic,
    StaticAndKinematic,
    Layers,
    OneWay,
    SolidAndOneWay,
    Bricks,
    Triangles,
    Overlapping,
    OneBody,
    Outline,
    Ramps,
    Turned,
    Segments,
}

use Floor::*;
const FLOORS: [Floor; 15] = [
    Tiles,
    Rounded,
    Kinematic,
    StaticAndKinematic,
    Layers,
    OneWay,
    SolidAndOneWay,
    Bricks,
    Triangles,
    Overlapping,
    OneBody,
    Outline,
    Ramps,
    Turned,
    Segments,
];

/// A floor's own axes: its surface runs along +x from the origin, and faces +y.
#[derive(Clone, Copy, Debug)]
struct Frame(Pose);

/// A floor, a slope, a wall and a ceiling, away from the origin.
fn frames() -> [Frame; 4] {
    [0.0, 0.3, std::f64::consts::FRAC_PI_2, std::f64::consts::PI].map(|angle| Frame(Pose::new([100.0, -37.3], angle)))
}

impl Frame {
    fn point(self, x: f64, y: f64) -> Vec2 {
        self.0.transform([x, y])
    }

    fn vector(self, x: f64, y: f64) -> Vec2 {
        Pose::new([0.0, 0.0], self.0.angle).transform([x, y])
    }

    fn body(self, shape: Shape, x: f64, y: f64) -> Body {
        Body::new(shape).at(self.point(x, y)).angle(self.0.angle)
    }

    /// The same floor the other way up, with its surface this far above.
    fn ceiling(self, height: f64) -> Frame {
        Frame(Pose::new(self.point(TILE * TILES as f64, height), self.0.angle + std::f64::consts::PI))
    }

    /// Lays a floor two tiles deep.
    fn lay(self, world: &mut World, floor: Floor) {
        let length = TILE * TILES as f64;
        let mut add = |body: Body| _ = world.add(body).unwrap();
        let fixed = |shape: Shape, x: f64, y: f64| self.body(shape, x, y).body_type(BodyType::Static);
        let centres =
            (0..2 * TILES).map(|tile| (tile, TILE * ((tile / 2) as f64 + 0.5), -TILE * ((tile % 2) as f64 + 0.5)));
        let square = || Shape::rectangle([TILE, TILE]);
        match floor {
            OneBody => {
                let body = Body::compound(centres.map(|(_, x, y)| square().offset([x, y])));
                return add(body.at(self.0.position).angle(self.0.angle).body_type(BodyType::Static));
            }
            Outline => {
                let teeth = (0..=TILES).map(|tooth| [TILE * tooth as f64, -TILE * (1.0 + (tooth % 2) as f64)]);
                return add(fixed(
                    Shape::polygon(teeth.chain([[length, 0.0], [0.0, 0.0]]).collect::<Vec<_>>()),
                    0.0,
                    0.0,
                ));
            }
            _ => {}
        }
        for (tile, x, y) in centres {
            let (body, is_odd, half) = (fixed(square(), x, y), tile / 2 % 3 == 1, 0.5 * TILE);
            let single = |number: f64| f64::from(number as f32);
            match floor {
                Rounded => {
                    add(body.at([self.point(x, y).x, self.point(x, y).y].map(single)).angle(single(self.0.angle)))
                }
                Kinematic => add(body.body_type(BodyType::Kinematic)),
                StaticAndKinematic if is_odd => add(body.body_type(BodyType::Kinematic)),
                Layers => add(body.layers(if is_odd { 3 } else { 1 })),
                OneWay | SolidAndOneWay if is_odd || floor == OneWay => add(body.one_way(self.vector(0.0, 1.0))),
                Bricks => add(fixed(square(), x + half * (tile % 2) as f64, y)),
                Overlapping => add(fixed(Shape::rectangle([1.5 * TILE, TILE]), x, y)),
                Triangles => [1.0, -1.0].into_iter().for_each(|side| {
                    add(fixed(Shape::polygon([[-half, -half], [half, half], [-side * half, side * half]]), x, y));
                }),
                // A slope of ramps on square tiles, seen along the slope.
                Ramps if tile % 2 == 0 => add(fixed(Shape::polygon([[-half, 0.0], [0.0, -half], [half, 0.0]]), x, 0.0)),
                Ramps => {
                    add(fixed(Shape::polygon([[0.0, 0.0], [-half, -half], [0.0, -TILE], [half, -half]]), x + half, 0.0))
                }
                Turned => add(body.angle(single(self.0.angle + (tile % 7) as f64 * std::f64::consts::FRAC_PI_2))),
                Segments => {
                    let ends =
                        [x - half, x + half].map(|x| self.point(x, y + half)).map(|end| [end.x, end.y].map(single));
                    add(Body::new(Shape::segment(ends[0], ends[1])).body_type(BodyType::Static));
                }
                _ => add(body),
            }
        }
    }

    fn world(self, floor: Floor, gravity: f64) -> World {
        let mut world = World::builder().gravity(self.vector(0.0, -gravity)).build().unwrap();
        self.lay(&mut world, floor);
        world
    }
}

/// Each reaches 0.25 below its centre.
fn shapes() -> [(&'static str, Shape); 3] {
    let capsule = Shape::capsule([0.0, -0.125], [0.0, 0.125], 0.125);
    [("box", Shape::rectangle([0.32, 0.5])), ("ball", Shape::circle(0.25)), ("capsule", capsule)]
}

/// Tries every floor in every frame, and lists all that a trial complains of.
fn on_every_floor(trial: impl Fn(Frame, Floor, &mut dyn FnMut(f64, f64, String))) {
    let mut complaints = Vec::new();
    for (frame, floor) in frames().into_iter().flat_map(|frame| FLOORS.map(|floor| (frame, floor))) {
        let mut count = 0;
        trial(frame, floor, &mut |error, most, what| {
            count += usize::from(error.is_nan() || error > most);
            if count == 1 && (error.is_nan() || error > most) {
                complaints.push(format!("{floor:?} at {:.1} rad, {what}: off by {error:e}", frame.0.angle));
            }
        });
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn a_body_without_friction_slides_on_at_its_speed() {
    on_every_floor(|frame, floor, check| {
        for (name, shape) in shapes() {
            for (speed, restitution, gravity) in
                [(0.5, 0.0, G), (3.0, 0.0, G), (-3.0, 0.9, G), (40.0, 1.0, G), (-300.0, 0.5, G), (5.0, 1.0, 0.0)]
            {
                let (mut world, start) = (frame.world(floor, gravity), if speed > 0.0 { 0.96 } else { 11.84 });
                let body = frame.body(shape.clone(), start, 0.25).velocity(frame.vector(speed, 0.0));
                let id =
                    world.add(body.friction(0.0).restitution(restitution).fixed_rotation(name == "capsule")).unwrap();
                (0..(600.0 / speed.abs()).min(120.0) as usize).for_each(|_| world.step());
                let error = get(&world, id).position() - frame.point(start + speed * world.time(), 0.25);
                check(error.length(), 0.01, format!("{name} at {speed} with restitution {restitution}"));
            }
        }
    });
}

#[test]
fn a_body_that_just_fits_a_corridor_runs_through_it() {
    on_every_floor(|frame, floor, check| {
        for (name, shape) in shapes() {
            for (speed, restitution) in [(3.0, 0.0), (60.0, 1.0)] {
                let mut world = frame.world(floor, G);
                frame.ceiling(0.5).lay(&mut world, floor);
                let body = frame.body(shape.clone(), 0.96, 0.25).velocity(frame.vector(speed, 0.0));
                let id = world.add(body.friction(0.0).restitution(restitution).fixed_rotation(true)).unwrap();
                (0..(600.0 / speed).min(60.0) as usize).for_each(|_| world.step());
                let error = get(&world, id).position() - frame.point(0.96 + speed * world.time(), 0.25);
                check(error.length(), 0.01, format!("{name} at {speed}"));
            }
        }
    });
}

#[test]
fn a_bounce_on_a_seam_is_a_mirror_image() {
    on_every_floor(|frame, floor, check| {
        for (name, shape) in shapes() {
            // The middle of the body lands on a seam, and then the box's corners do.
            for (at, across, down) in
                [6.4, 6.56, 6.08].into_iter().flat_map(|at| [(at, 0.0, 5.0), (at, 7.0, 7.0), (at, -90.0, 3.0)])
            {
                let mut world = frame.world(floor, 0.0);
                let body = frame
                    .body(shape.clone(), at - across * 0.01, 0.25 + down * 0.01)
                    .velocity(frame.vector(across, -down));
                let id = world.add(body.friction(0.0).restitution(1.0).fixed_rotation(true)).unwrap();
                (0..2).for_each(|_| world.step());
                let error = get(&world, id).velocity() - frame.vector(across, down);
                check(error.length(), 1e-3, format!("{name} at {at} with {across}, {down}"));
            }
        }
    });
}

#[test]
fn casts_meet_the_surface_and_no_buried_face() {
    on_every_floor(|frame, floor, check| {
        let world = frame.world(floor, G);
        let ways = [(0.0, -1.0), (1.0, -1.0), (-1.0, -1.0), (-0.5, -1.0), (3.0, -0.25)];
        for (at, (x, y)) in (24..36).flat_map(|half| ways.map(|way| (0.5 * TILE * f64::from(half), way))) {
            let ray = world.cast_ray(frame.point(at - x, -y), frame.vector(2.0 * x, 2.0 * y), Filter::default());
            let casts = shapes().map(|(name, shape)| {
                let pose = Pose::new(frame.point(at - x, 0.25 - y), frame.0.angle);
                (name, world.cast_shape(&shape, pose, frame.vector(2.0 * x, 2.0 * y), Filter::default()))
            });
            for (name, hit) in [("ray", ray)].into_iter().chain(casts) {
                let error =
                    |hit: carom::CastHit| (hit.fraction - 0.5).abs() + (hit.normal - frame.vector(0.0, 1.0)).length();
                check(hit.unwrap().map_or(f64::INFINITY, error), 1e-4, format!("{name} at {at} along {x}, {y}"));
            }
        }
        // Along the surface there is nothing to meet, but for a hair's rounding.
        let ray = world.cast_ray(frame.point(1.0, 0.0), frame.vector(10.0, 0.0), Filter::default());
        let casts = shapes().map(|(name, shape)| {
            let pose = Pose::new(frame.point(1.0, 0.25), frame.0.angle);
            (name, world.cast_shape(&shape, pose, frame.vector(10.0, 0.0), Filter::default()))
        });
        for (name, hit) in [("ray", ray)].into_iter().chain(casts) {
            let tilt = hit.unwrap().map_or(0.0, |hit| hit.normal.dot(frame.vector(1.0, 0.0)).abs());
            check(tilt, 1e-4, format!("{name} along the surface"));
        }
    });
}

#[test]
fn a_character_walks_on_and_keeps_its_ground() {
    on_every_floor(|frame, floor, check| {
        let (world, walker) = (frame.world(floor, G), Character::new(frame.vector(0.0, 1.0)));
        for ((name, shape), stride) in shapes().into_iter().flat_map(|shape| [(shape.clone(), 0.16), (shape, -0.07)]) {
            let mut position = frame.point(6.4, 0.25);
            for _ in 0..30 {
                let pose = Pose::new(position, frame.0.angle);
                let slide =
                    world.move_and_slide(&shape, pose, frame.vector(stride, -0.1), walker, Filter::default()).unwrap();
                let tilt =
                    slide.ground.map_or(f64::INFINITY, |ground| (ground.normal - frame.vector(0.0, 1.0)).length());
                check(tilt, 1e-4, format!("the ground of a {name} that strides {stride}"));
                position = slide.position;
            }
            check(
                (position - frame.point(6.4 + 30.0 * stride, 0.25)).length(),
                2e-3,
                format!("a {name} that strides {stride}"),
            );
        }
    });
}

fn row_of_tiles(world: &mut World, tile: impl Fn(Body, usize) -> Body) -> Vec<BodyId> {
    let plain =
        |place: usize| Body::new(Shape::rectangle([1.0, 1.0])).at([place as f64, -0.5]).body_type(BodyType::Static);
    (0..30).map(|place| world.add(tile(plain(place), place)).unwrap()).collect()
}

#[test]
fn a_platform_of_kinematic_tiles_has_no_seams_while_it_moves() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    row_of_tiles(&mut world, |tile, _| tile.body_type(BodyType::Kinematic).velocity([-2.0, 1.0]));
    let slider = Body::new(Shape::rectangle([0.8, 0.8])).at([0.0, 0.4]).velocity([3.0, 1.0]).friction(0.0);
    let slider = world.add(slider).unwrap();
    run(&mut world, 4.0);
    close(get(&world, slider).position(), Vec2::new(12.0, 4.4), 0.01);
}

#[test]
fn digging_a_tile_bares_its_neighbours_at_once_and_filling_it_hides_them() {
    let mut world = World::new();
    let tiles = row_of_tiles(&mut world, |tile, _| tile);
    let normal = |world: &World| world.cast_ray([4.5, 1.0], [2.0, -2.0], Filter::default()).unwrap().unwrap().normal;
    let into_the_side = |world: &World| {
        let hit = world.cast_shape(
            &Shape::circle(0.1),
            Pose::new([5.0, -0.5], 0.0),
            [1.0, 0.0],
            Filter::default().exclude(tiles[5]),
        );
        hit.unwrap().map(|hit| (hit.body, hit.normal))
    };
    assert_eq!(
        (normal(&world), into_the_side(&world)),
        (Vec2::new(0.0, 1.0), Some((Some(tiles[6]), Vec2::new(-1.0, 0.0))))
    );
    let whole = world.snapshot();

    world.remove(tiles[5]).unwrap();
    let ball = world.add(Body::circle(0.1).at([5.0, -0.5]).velocity([30.0, 0.0]).restitution(1.0)).unwrap();
    world.step();
    close(get(&world, ball).velocity(), Vec2::new(-30.0, 0.0), 1e-9);

    world.restore(&whole).unwrap();
    let slider =
        world.add(Body::new(Shape::rectangle([0.8, 0.8])).at([3.0, 0.39]).velocity([6.0, 0.0]).friction(0.0)).unwrap();
    run(&mut world, 1.0);
    near(get(&world, slider).position().x, 9.0, 1e-3);
}

#[test]
fn a_tile_that_a_body_passes_through_hides_nothing_from_it() {
    for ghost in [|tile: Body| tile.layers(2), |tile: Body| tile.one_way([0.0, 1.0])] {
        let mut world = World::new();
        row_of_tiles(&mut world, |tile, place| if place < 6 { ghost(tile) } else { tile });
        let ball =
            world.add(Body::circle(0.1).at([1.0, -0.5]).velocity([600.0, 0.0]).restitution(1.0).mask(1)).unwrap();
        world.step();
        close(get(&world, ball).position(), Vec2::new(5.4 - 5.6, -0.5), 1e-6);
    }
}

#[test]
fn a_ray_from_a_body_that_stands_flush_on_a_seam_finds_the_floor() {
    let mut world = World::new();
    row_of_tiles(&mut world, |tile, _| tile);
    world.add(Body::new(Shape::rectangle([1.0, 2.0])).at([4.5, 1.0]).body_type(BodyType::Kinematic)).unwrap();
    for height in [1.0, 0.0] {
        let hit = world.cast_ray([4.5, height], [0.0, -2.0], Filter::default()).unwrap().unwrap();
        assert_eq!((hit.point, hit.normal), (Vec2::new(4.5, 0.0), Vec2::new(0.0, 1.0)));
    }
}

#[test]
fn casts_on_whole_pixels_meet_a_slope_of_ramps_on_tiles() {
    let mut world = World::new();
    for at in (0..12).map(|step| 16.0 * f64::from(step)) {
        let ramp = Body::new(Shape::polygon([[0.0, 0.0], [16.0, 0.0], [16.0, 16.0]])).at([at, at]);
        for body in [ramp, Body::new(Shape::rectangle([16.0, 16.0])).at([at + 8.0, at - 8.0])] {
            world.add(body.body_type(BodyType::Static)).unwrap();
        }
    }
    let normal = Vec2::new(-1.0, 1.0) / 2f64.sqrt();
    for (x, way) in (60..100)
        .flat_map(|x| [[0.0, -80.0], [80.0, 0.0], [40.0, -40.0], [-20.0, -80.0]].map(|way| (f64::from(x), way)))
    {
        close(world.cast_ray([x, x + 24.0], way, Filter::default()).unwrap().unwrap().normal, normal, 1e-9);
        for shape in [Shape::rectangle([8.0, 8.0]), Shape::rectangle([16.0, 16.0]), Shape::circle(4.0)] {
            let hit = world.cast_shape(&shape, Pose::new([x, x + 40.0], 0.0), way, Filter::default()).unwrap().unwrap();
            close(hit.normal, normal, 1e-9);
        }
    }
    for (x, across) in (60..100).flat_map(|x| [0.0, 300.0].map(|across| (f64::from(x), across))) {
        let (mut world, velocity) = (world.clone(), Vec2::new(across, across - 300.0));
        let body = Body::new(Shape::rectangle([8.0, 8.0])).at([x, x + 12.0]).velocity(velocity).restitution(1.0);
        let id = world.add(body.fixed_rotation(true)).unwrap();
        world.step();
        close(get(&world, id).velocity(), [velocity.y, velocity.x], 1e-6);
    }
}

#[test]
fn far_from_the_origin_a_floor_rounded_to_f32_is_still_one() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let frame = Frame(Pose::new([5000.0, 3000.0], 0.0));
    frame.lay(&mut world, Rounded);
    for (name, shape) in shapes() {
        let id =
            world.add(frame.body(shape, 1.0, 0.25).velocity([3.0, 0.0]).friction(0.0).fixed_rotation(true)).unwrap();
        run(&mut world, 3.0);
        assert!((get(&world, id).position() - frame.point(10.0, 0.25)).length() < 0.01, "{name}");
        world.remove(id).unwrap();
    }
}

#[test]
fn a_body_that_is_built_in_is_eased_out_and_stays_in_the_level() {
    let square = |x: i32, y: i32| {
        Body::new(Shape::rectangle([1.0, 1.0])).at([f64::from(x), f64::from(y) - 0.5]).body_type(BodyType::Static)
    };
    for (gravity, depth, size) in [(G, 0, 0.2), (G, 0, 0.8), (G, 1, 0.4), (G, 3, 0.8), (0.0, 3, 0.4)] {
        for shape in [Shape::rectangle([size, size]), Shape::circle(0.5 * size)] {
            let mut world = World::builder().gravity([0.0, -gravity]).build().unwrap();
            for (x, y) in (-4..=4).flat_map(|x| (-7..=0).map(move |y| (x, y))).filter(|&(x, y)| x != 0 || y <= -depth) {
                world.add(square(x, y)).unwrap();
            }
            let body = world.add(Body::new(shape).at([0.03, 0.5 * size - f64::from(depth)])).unwrap();
            run(&mut world, 1.0);
            (1 - depth..=1).for_each(|y| _ = world.add(square(0, y)).unwrap());
            run(&mut world, 8.0);
            let position = get(&world, body).position();
            assert!(position.y > 0.45 * size, "{size} wide, from {depth} deep, ends at {position:?}");
            assert_eq!(world.bodies_at(position, Filter::default()).unwrap(), [body]);
            under(get(&world, body).velocity().length(), 0.01);
        }
    }
}

#[test]
fn kinematic_tiles_that_are_steered_to_rounded_places_have_no_seams() {
    let mut world = World::builder().gravity([0.0, -G]).build().unwrap();
    let place = |tile: u32, step: u32| f64::from((100.0 + 0.32 * f64::from(tile) + 0.01 * f64::from(step)) as f32);
    let smooth = |side: f64| Body::new(Shape::rectangle([side, side])).friction(0.0);
    let tiles = Vec::from_iter(
        (0..40).map(|tile| world.add(smooth(0.32).at([place(tile, 0), 0.0]).body_type(BodyType::Kinematic)).unwrap()),
    );
    let slider = world.add(smooth(0.5).at([100.5, 0.41]).velocity([5.0, 0.0])).unwrap();
    for step in 1..100 {
        for (tile, &id) in (0..).zip(&tiles) {
            let speed = (place(tile, step) - get(&world, id).position().x) * 60.0;
            world.body_mut(id).unwrap().set_velocity([speed, 0.0]).unwrap();
        }
        world.step();
    }
    near(get(&world, slider).velocity().x, 5.0, 0.01);
}
