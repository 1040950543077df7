//! Small scenes whose answers follow from a formula. They are quick, so `--steps` doesn't cut them short.

use anyhow::Result;
use carom_bench::random::Random;
use carom_bench::scene::{Body, DOWN, Hinge, Scene, Shape};
use carom_bench::{Job, State};

use crate::Options;
use crate::quality::{energy_error, gaps};
use crate::runner::NATIVE;
use crate::table::{error, heading, row};
use crate::workloads::gas;

struct Case {
    what: &'static str,
    seconds: usize,
    scene: Scene,
    /// The relative error in one frame.
    error: fn(&Scene, &[State]) -> f64,
    /// Whether the worst frame counts, and not the last.
    throughout: bool,
}

fn case(what: &'static str, seconds: usize, scene: Scene, error: fn(&Scene, &[State]) -> f64) -> Case {
    Case { what, seconds, scene, error, throughout: false }
}

fn off(value: f64, expected: f64) -> f64 {
    (value / expected - 1.0).abs()
}

fn cases(random: &mut Random) -> Vec<Case> {
    let ball = |x, y, speed| Body::ball(0.5, [x, y], [speed, 0.0]);
    let elastic = |bodies| Scene { bodies, restitution: 1.0, ..Scene::default() };
    let in_room = |scene| Scene { room: Some([100.0, 10.0]), ..scene };
    let falling = |scene| Scene { gravity: DOWN, ..scene };
    let cradle = [ball(-3.03, 0.0, 4.0)].into_iter().chain((0..4).map(|i| ball(i.into(), 0.0, 0.0))).collect();
    let skidding = Scene { bodies: vec![ball(2.0, 0.5, 6.0)], friction: 0.3, ..Scene::default() };
    let hinge = Hinge { a: 0, b: None, anchor: [0.0, 2.0] };
    let pendulum = Scene { hinges: vec![hinge], ..elastic(vec![ball(2.0, 2.0, 0.0)]) };
    vec![
        case("Free fall for 1 s: distance, g t² / 2", 1, falling(elastic(vec![ball(0.0, 0.0, 0.0)])), |_, end| {
            off(end[0].position[1], DOWN[1] / 2.0)
        }),
        case(
            "An elastic ball bounces for 30 s: energy",
            30,
            falling(in_room(elastic(vec![ball(5.0, 5.0, 0.0)]))),
            energy_error,
        ),
        case("An elastic gas of 100 balls for 60 s: energy", 60, gas(random, 100), energy_error),
        case("Newton's cradle: the last ball's speed", 1, elastic(cradle), |_, end| off(end[4].velocity[0], 4.0)),
        case(
            "Two balls meet at 500 m/s each: rebound speed",
            1,
            elastic(vec![ball(-20.0, 0.0, 500.0), ball(20.0, 0.0, -500.0)]),
            |_, end| off(end[0].velocity[0], -500.0),
        ),
        case(
            "A ball meets a wall at 0.1 m/s: rebound speed",
            2,
            in_room(elastic(vec![ball(0.6, 5.0, -0.1)])),
            |_, end| off(end[0].velocity[0], 0.1),
        ),
        case("A skidding disc ends up rolling: speed, 2/3 of the first", 3, falling(in_room(skidding)), |_, end| {
            off(end[0].velocity[0], 4.0)
        }),
        case("A pendulum swings for 30 s: energy", 30, falling(pendulum), energy_error),
        Case {
            throughout: true,
            ..case("A chain of 20 links swings 100 times a link's mass: stretch", 10, chain(), stretch)
        },
    ]
}

const LINKS: usize = 20;

/// Links of length 1, level at the start, with a heavy ball on the end.
fn chain() -> Scene {
    let link = |i| Body::new(Shape::rectangle([1.0, 0.2]), [i as f64 + 0.5, 0.0]);
    let mut bodies: Vec<_> = (0..LINKS).map(link).collect();
    let density = 100.0 * 0.2 / (std::f64::consts::PI * 0.25);
    bodies.push(Body { density, ..Body::ball(0.5, [LINKS as f64 + 0.5, 0.0], [0.0; 2]) });
    let hinges = (0..=LINKS).map(|a| Hinge { a, b: a.checked_sub(1), anchor: [a as f64, 0.0] }).collect();
    Scene { bodies, hinges, gravity: DOWN, ..Scene::default() }
}

/// The gaps at all hinges together, as a share of the chain's length.
fn stretch(scene: &Scene, states: &[State]) -> f64 {
    gaps(scene, states).sum::<f64>() / LINKS as f64
}

pub fn run(options: &Options) -> Result<()> {
    let runners = options.runners(NATIVE);
    let columns: Vec<_> = ["case"].into_iter().chain(runners.iter().map(|runner| runner.label())).collect();
    let note = "Relative error. Carom has its default settings. Each peer has the better of its defaults and its \
                accuracy options: continuous collision, no restitution threshold, warm-started joints.";
    heading("Accuracy", note, &columns);
    for case in cases(&mut options.random()) {
        let mut cells = vec![case.what.to_string()];
        for runner in runners {
            let mut best = f64::INFINITY;
            for tuned in [false, true] {
                let job =
                    Job { tuned, every_frame: case.throughout, ..Job::new(case.scene.clone(), 60 * case.seconds) };
                let errors = runner.run(&job)?.frames.into_iter().map(|frame| (case.error)(&case.scene, &frame));
                best = best.min(errors.max_by(f64::total_cmp).unwrap_or(f64::INFINITY));
            }
            cells.push(error(best));
        }
        row(&cells);
    }
    Ok(())
}
