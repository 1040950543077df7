//! What gravity between bodies, water and soft bodies cost. The peers have none of them.

use std::time::Instant;

use anyhow::Result;
use carom::{Body, Bounds, Fluid, Shape, SoftBody, Vec2, World};

use crate::Options;
use crate::table::{error, heading, milliseconds, ratio, row};

pub fn run(options: &Options) -> Result<()> {
    let note = "Carom's mean step in milliseconds, for specks that touch nothing. Growth is over a tenth as many. The error \
                is the root mean square of that of 1,000 bodies' forces, each as a share of the exact one.";
    heading("Gravity between bodies", note, &["bodies", "step", "growth", "error"]);
    let mut before = None;
    for count in [1000, 10_000, 100_000] {
        let (mut world, mut random) = (World::builder().gravitation(1e-3).build()?, options.random());
        for _ in 0..count {
            let at = [(); 2].map(|()| random.uniform(-100.0, 100.0));
            world.add(Body::circle(1e-4).at(at).mass(1.0).mask(0))?;
        }
        let (miss, step) = (first_step_error(&mut world), mean_step(options, &mut world, 20));
        row(&[
            count.to_string(),
            milliseconds(step),
            before.map_or(String::new(), |before| ratio(step / before)),
            error(miss),
        ]);
        before = Some(step);
    }

    heading("Water and soft bodies", "Carom's mean step in milliseconds over 5 s, with sleep off.", &["world", "step"]);
    let room =
        || World::builder().gravity([0.0, -9.8]).bounds(Bounds::new([0.0; 2], [200.0, 50.0])).sleep(false).build();
    let place = |index: u32| [1.5 + 2.0 * f64::from(index % 99), 1.0 + 2.0 * f64::from(index / 99)];
    let mut world = room()?;
    world.add(Body::new(Shape::rectangle([200.0, 40.0])).at([100.0, 20.0]).fluid(Fluid::new(1.05)))?;
    for index in 0..1000 {
        let shape = if index % 2 == 0 { Shape::circle(0.5) } else { Shape::rectangle([1.0, 0.6]) };
        world.add(Body::new(shape).at(place(index)))?;
    }
    row(&["1000 balls and boxes rise through water".into(), milliseconds(mean_step(options, &mut world, 300))]);
    let mut world = room()?;
    for index in 0..100 {
        world.add_soft_body(SoftBody::skin(
            Body::circle(0.5).at([1.5 + 1.5 * f64::from(index % 20), 1.0 + 1.5 * f64::from(index / 20)]),
        ))?;
    }
    row(&["100 skins of 32 beads fall on each other".into(), milliseconds(mean_step(options, &mut world, 300))]);
    Ok(())
}

fn mean_step(options: &Options, world: &mut World, steps: usize) -> f64 {
    let (steps, start) = (options.steps.map_or(steps, |most| steps.min(most.get())), Instant::now());
    (0..steps).for_each(|_| world.step());
    start.elapsed().as_secs_f64() / steps as f64
}

/// For bodies of unit mass that start at rest.
fn first_step_error(world: &mut World) -> f64 {
    const SAMPLE: usize = 1000;
    let places = Vec::from_iter(world.bodies().map(|body| body.position()));
    world.step();
    let squares = world.bodies().zip(&places).take(SAMPLE).map(|(body, &at)| {
        let pulls =
            places.iter().filter(|&&other| other != at).map(|&other| (other - at) / (other - at).length().powi(3));
        let exact = pulls.fold(Vec2::ZERO, |sum, pull| sum + pull) * world.gravitation();
        (body.velocity() / world.dt() - exact).length_squared() / exact.length_squared()
    });
    (squares.sum::<f64>() / SAMPLE as f64).sqrt()
}
