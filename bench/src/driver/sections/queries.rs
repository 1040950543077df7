//! What a game does between steps: casting rays, and saving and restoring the world.

use std::f64::consts::TAU;

use anyhow::Result;
use carom_bench::Job;
use carom_bench::scene::Scene;

use crate::Options;
use crate::runner::{NATIVE, Runner};
use crate::table::{figure, heading, milliseconds, row};
use crate::workloads::{Scatter, gas, pit};

const RAYS: usize = 50_000;
const RAY_LENGTH: f64 = 30.0;

pub fn rays(options: &Options) -> Result<()> {
    let note = format!(
        "The first hit of each of {RAYS} rays, {RAY_LENGTH} m long, among 10,000 balls about 1 m across. \
         A ray agrees when it ends within 1 cm of Carom's."
    );
    heading("Ray casts", &note, &["balls", "engine", "ns a ray", "hits", "agree"]);
    for pitch in [2.0, 10.0] {
        let mut random = options.random();
        let scene = Scene { bodies: Scatter::grid(100, pitch).balls(&mut random, 10_000), ..Scene::default() };
        let ray = |_| {
            // The grid's corners are outside every ball. Engines differ on a ray that starts inside one.
            let origin = [(); 2].map(|()| pitch * random.uniform(0.0, 100.0).round());
            let angle = random.uniform(0.0, TAU);
            [origin, [RAY_LENGTH * angle.cos(), RAY_LENGTH * angle.sin()]]
        };
        let job = Job { rays: (0..RAYS).map(ray).collect(), ..Job::new(scene, 1) };
        let mut ours = None;
        for runner in options.runners(NATIVE) {
            let outcome = runner.run(&job)?;
            let reach: Vec<f64> = outcome.ray_fractions.iter().map(|hit| RAY_LENGTH * hit.unwrap_or(1.0)).collect();
            let ours = ours.get_or_insert_with(|| reach.clone());
            row(&[
                format!("{pitch} m apart"),
                runner.label().into(),
                figure(outcome.ray_seconds * 1e9 / RAYS as f64),
                outcome.ray_fractions.iter().flatten().count().to_string(),
                ours.iter().zip(&reach).filter(|(a, b)| (*a - *b).abs() < 0.01).count().to_string(),
            ]);
        }
    }
    Ok(())
}

pub fn snapshots(options: &Options) -> Result<()> {
    const BALLS: usize = 10_000;
    let note = "10,000 balls after 4 s. Carom copies into a `Snapshot`; Rapier goes through serde and bincode. \
                Box2D isn't measured.";
    heading("Snapshots", note, &["world", "engine", "save, ms", "restore, ms", "bytes a body"]);
    for (name, scene) in [("pit", pit(&mut options.random(), BALLS)), ("gas", gas(&mut options.random(), BALLS))] {
        let job = Job { snapshots: true, threads: 1, ..options.job(scene, 240) };
        for runner in options.runners(&[Runner::Carom, Runner::Rapier]) {
            if let Some(cost) = runner.run(&job)?.snapshot {
                let (save, restore) = (milliseconds(cost.save_seconds), milliseconds(cost.restore_seconds));
                row(&[name, runner.label(), &save, &restore, &(cost.bytes / BALLS).to_string()]);
            }
        }
    }
    Ok(())
}
