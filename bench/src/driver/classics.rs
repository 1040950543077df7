//! Scenes after those of Box2D's benchmark suite, by Erin Catto. They have its kinds of load and about its sizes.
//!
//! Where it drives a drum or a paddle by a motor, here that is kinematic, which every engine takes alike.

use std::f64::consts::{FRAC_PI_2, TAU};

use carom_bench::figure::BONES;
use carom_bench::random::Random;
use carom_bench::scene::{Body, DOWN, Hinge, Kind, Scene, Shape, V, polar};

/// The drums' radians a second.
const TURNING: f64 = 0.44;

/// The places of a block of bodies, row by row from its lower left.
fn block([columns, rows]: [usize; 2], [across, up]: V, [x, y]: V) -> impl Iterator<Item = V> {
    (0..columns * rows).map(move |index| [x + across * (index % columns) as f64, y + up * (index / columns) as f64])
}

fn squares(side: f64, places: impl Iterator<Item = V>) -> Vec<Body> {
    places.map(|place| Body::new(Shape::rectangle([side; 2]), place)).collect()
}

/// A static body of squares.
fn tiling(side: f64, places: impl Iterator<Item = V>) -> Body {
    let tile = |offset| Shape::Box { size: [side; 2], offset, angle: 0.0 };
    Body::compound(Kind::Static, places.map(tile).collect(), [0.0; 2])
}

/// A floor of unit tiles from `-half` to `half`, and a wall at each end.
fn bin(half: usize, height: usize) -> Body {
    let (left, right) = (-(half as f64), half as f64);
    let walls = block([2, height], [right - left, 1.0], [left, 0.5]);
    tiling(1.0, block([2 * half + 1, 1], [1.0; 2], [left, -0.5]).chain(walls))
}

fn falling(bodies: Vec<Body>, friction: f64) -> Scene {
    Scene { bodies, gravity: DOWN, friction, ..Scene::default() }
}

/// 400 pyramids of 55 boxes, on 20 shelves.
pub fn many_pyramids() -> Scene {
    let pyramid =
        |[x, y]: V| (0..10).flat_map(move |row| block([10 - row, 1], [1.0; 2], [x + 0.5 * row as f64, y + row as f64]));
    let mut bodies = squares(1.0, block([20, 20], [11.0; 2], [1.0, 0.5]).flat_map(pyramid));
    let shelves = block([1, 20], [11.0; 2], [0.0; 2]).map(|[x, y]| Shape::Segment { a: [x, y], b: [x + 220.0, y] });
    bodies.push(Body::compound(Kind::Static, shelves.collect(), [0.0; 2]));
    falling(bodies, 0.6)
}

/// A sheet of 10,000 hinged balls that hangs from the middle of its top row.
pub fn joint_grid() -> Scene {
    let mut scene = crate::workloads::net(100, 0.4, (47..54).collect());
    (scene.gravity, scene.friction) = (DOWN, 0.6);
    scene
}

/// 2,025 small boxes in a turning square.
pub fn tumbler() -> Scene {
    let mut bodies = squares(0.25, block([45, 45], [0.4; 2], [-8.8; 2]));
    let side = |quarter: f64| Shape::Box {
        size: [1.0, 21.0],
        offset: polar(10.0, quarter * FRAC_PI_2),
        angle: quarter * FRAC_PI_2,
    };
    let sides = [0.0, 1.0, 2.0, 3.0].map(side).to_vec();
    bodies.push(Body { spin: TURNING, ..Body::compound(Kind::Kinematic, sides, [0.0; 2]) });
    falling(bodies, 0.6)
}

/// 8,100 smaller ones in a drum of 36 staves with four lifters.
pub fn washer() -> Scene {
    let mut bodies = squares(0.2, block([90, 90], [0.21; 2], [-9.4; 2]));
    let stave = |number: usize, [inner, outer]: V| {
        let [from, to] = [number, number + 1].map(|side| TAU * side as f64 / 36.0);
        Shape::Polygon { points: vec![polar(inner, from), polar(outer, from), polar(outer, to), polar(inner, to)] }
    };
    let lifters = (0..36).step_by(9).map(|number| stave(number, [14.0, 16.0]));
    let shapes = (0..36).map(|number| stave(number, [16.0, 18.0])).chain(lifters).collect();
    bodies.push(Body { spin: TURNING, ..Body::compound(Kind::Kinematic, shapes, [0.0; 2]) });
    falling(bodies, 0.6)
}

/// A paddle whose tips move at 100 m/s beats 3,000 capsules, balls and boxes round a ring of 360 blocks.
pub fn spinner() -> Scene {
    let shapes = [
        Shape::Capsule { a: [-0.25, 0.0], b: [0.25, 0.0], radius: 0.25 },
        Shape::Circle { radius: 0.35 },
        Shape::rectangle([0.7; 2]),
    ];
    let places = block([50, 60], [1.02, 0.75], [-25.0, -16.0]);
    let mut bodies =
        Vec::from_iter(places.zip(shapes.iter().cycle()).map(|(place, shape)| Body::new(shape.clone(), place)));
    let link = |degrees: i32| {
        let [from, to] = [degrees, degrees + 1].map(|degrees| f64::from(degrees).to_radians());
        Shape::Polygon { points: vec![polar(40.0, from), polar(44.0, from), polar(44.0, to), polar(40.0, to)] }
    };
    bodies.push(Body::compound(Kind::Static, (0..360).map(link).collect(), [0.0; 2]));
    bodies
        .push(Body { spin: 5.0, ..Body::compound(Kind::Kinematic, vec![Shape::rectangle([38.0, 1.2])], [0.0, -20.0]) });
    Scene { restitution: 0.1, ..falling(bodies, 0.1) }
}

/// With no gravity, a heavy block flies at 40 m/s into a wall of 9,600 bricks.
pub fn smash() -> Scene {
    let mut bodies = squares(0.4, block([120, 80], [0.4; 2], [30.0, -15.8]));
    bodies.push(Body { velocity: [40.0, 0.0], density: 8.0, ..Body::new(Shape::rectangle([8.0; 2]), [-20.0, 0.0]) });
    Scene { bodies, friction: 0.6, ..Scene::default() }
}

/// 1,000 ragdolls fall 30 to 40 m on to five floors of tiles, five close together.
pub fn rain(random: &mut Random) -> Scene {
    let mut scene = falling(vec![tiling(0.5, block([501, 5], [0.5, 45.0], [0.0; 2]))], 0.3);
    for [x, y] in block([40, 5], [6.25, 45.0], [1.5, 0.0]) {
        for place in block([5, 1], [0.75; 2], [x, y + random.uniform(30.0, 40.0)]) {
            let first = scene.bodies.len();
            for (number, bone) in BONES.iter().enumerate() {
                scene.bodies.push(bone.body(place, [0.0; 2]));
                let hinge = |parent| Hinge { a: first + number, b: Some(first + parent), anchor: bone.anchor(place) };
                scene.hinges.extend(bone.parent.map(hinge));
            }
        }
    }
    scene
}

/// 8,000 polygons of five to eight sides fall into a yard, and a blade ploughs through them.
pub fn junkyard(random: &mut Random) -> Scene {
    let mut rock = |place| {
        let (sides, turn) = (5 + random.below(4), random.uniform(0.0, TAU));
        let corner = |number: usize| polar(0.25, turn + TAU * number as f64 / sides as f64);
        Body::new(Shape::Polygon { points: (0..sides).map(corner).collect() }, place)
    };
    let mut bodies = Vec::from_iter(block([200, 40], [0.6, 1.0], [-60.0, 2.0]).map(&mut rock));
    let blade = Body::compound(Kind::Kinematic, vec![Shape::rectangle([4.0, 8.0])], [-70.0, 4.0]);
    bodies.extend([bin(80, 50), Body { velocity: [8.0, 0.0], ..blade }]);
    falling(bodies, 0.6)
}

/// A column of 3,000 arrowheads, each of two triangles, falls into a bin.
pub fn compounds(random: &mut Random) -> Scene {
    let halves = [vec![[-1.0, -1.0], [0.0, -0.3], [0.0, 1.0]], vec![[1.0, -1.0], [0.0, 1.0], [0.0, -0.3]]];
    let shapes = halves.map(|points| Shape::Polygon { points }).to_vec();
    let mut arrowhead = |[x, y]: V| Body::compound(Kind::Dynamic, shapes.clone(), [x + random.uniform(-0.05, 0.05), y]);
    let mut bodies = Vec::from_iter(block([20, 150], [2.15, 2.25], [-20.4, 2.0]).map(&mut arrowhead));
    bodies.push(bin(23, 340));
    falling(bodies, 0.5)
}
