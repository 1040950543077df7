//! Random worlds, at scales from 1e-3 to 1e3. `CAROM_WORLDS` sets how many; `cargo xtask soak` runs many.

use carom::{Body, Bounds, Shape, Vec2, World};

use super::Random;

/// Runs a check on each seed, and names the one that fails. `CAROM_SEED` is the first.
pub fn for_each_seed(check: fn(Maker)) {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let first = setting("CAROM_SEED", 0);
    let fails = |&seed: &u64| {
        let mut random = Random(seed);
        let unit = 10f64.powf(random.between(-3.0, 3.0));
        std::panic::catch_unwind(|| check(Maker { random, unit }))
            .inspect_err(|_| eprintln!("CAROM_SEED={seed}"))
            .is_err()
    };
    assert_eq!((first..first + setting("CAROM_WORLDS", 40)).filter(fails).take(6).collect::<Vec<_>>(), [0u64; 0]);
}

pub struct Maker {
    pub random: Random,
    pub unit: f64,
}

impl Maker {
    pub fn length(&mut self, low: f64, high: f64) -> f64 {
        self.random.between(low, high) * self.unit
    }

    pub fn vector(&mut self, most: f64) -> Vec2 {
        self.random.vector(most) * self.unit
    }

    /// A solid shape within 1 of its origin.
    pub fn shape(&mut self) -> Shape {
        match self.random.below(6) {
            0 => Shape::rectangle([self.length(0.1, 1.4), self.length(0.3, 1.4)]),
            1 => Shape::capsule(self.vector(0.4), self.vector(0.4), self.length(0.1, 0.4)),
            2 => {
                let corners = 3 + self.random.below(5);
                let corner = |place: usize| {
                    let (sin, cos) = (place as f64 * std::f64::consts::TAU / corners as f64).sin_cos();
                    Vec2::new(cos, sin) * self.length(0.3, 1.0)
                };
                Shape::polygon((0..corners).map(corner).collect::<Vec<_>>())
            }
            _ => Shape::circle(self.length(0.1, 1.0)),
        }
    }

    pub fn body(&mut self, at: Vec2) -> Body {
        let speed = [0.0, 3.0, 10.0, 100.0][self.random.below(4)];
        let body = Body::new(self.shape()).at(at).angle(self.random.between(0.0, 7.0)).velocity(self.vector(speed));
        let body = body
            .angular_velocity(self.random.between(-0.3, 0.3) * speed)
            .mass(10f64.powf(self.random.between(-1.0, 1.0)));
        let body = body.restitution([0.0, 0.3, 0.9, 1.0][self.random.below(4)]);
        if self.random.chance(0.5) { body.friction(self.random.between(0.0, 1.0)) } else { body }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(Vec2::new(-8.0, -8.0) * self.unit, Vec2::new(8.0, 8.0) * self.unit)
    }

    /// Bodies that don't overlap, within 8 of the origin.
    pub fn world(&mut self) -> World {
        let mut world =
            World::builder().dt([1.0 / 30.0, 1.0 / 60.0, 1.0 / 144.0][self.random.below(3)]).build().unwrap();
        let share = self.random.between(0.1, 1.0);
        for cell in 0..49 {
            let body = self.body(Vec2::new(f64::from(cell % 7 - 3), f64::from(cell / 7 - 3)) * (2.1 * self.unit));
            if self.random.chance(share) {
                world.add(body).unwrap();
            }
        }
        world
    }
}
