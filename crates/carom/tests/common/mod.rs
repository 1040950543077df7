//! Worlds and measures that several test files share.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod maker;

use carom::{Body, BodyId, BodyRef, Bounds, Vec2, World};

pub const G: f64 = 9.8;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((mixed ^ mixed >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn vector(&mut self, most: f64) -> Vec2 {
        Vec2::new(self.between(-most, most), self.between(-most, most))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.between(0.0, 1.0) < chance
    }
}

/// Walls from the origin to a corner, with gravity toward −y.
pub fn room(width: f64, height: f64, gravity: f64) -> World {
    World::builder().bounds(Bounds::new([0.0, 0.0], [width, height])).gravity([0.0, -gravity]).build().unwrap()
}

pub fn ball(x: f64, y: f64) -> Body {
    Body::circle(0.5).at([x, y])
}

pub fn run(world: &mut World, seconds: f64) {
    (0..(seconds / world.dt()).round() as usize).for_each(|_| world.step());
}

pub fn get(world: &World, id: BodyId) -> BodyRef<'_> {
    world.body(id).unwrap()
}

/// Balls with radii of 0.4 to 0.6 on a shaken grid from the origin, none overlapping.
pub fn scatter(world: &mut World, [columns, rows]: [usize; 2], pitch: f64, speed: f64, finish: impl Fn(Body) -> Body) {
    let mut random = Random((columns * rows) as u64);
    for index in 0..columns * rows {
        let radius = random.between(0.4, 0.6);
        let cell = Vec2::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5) * pitch;
        let body = Body::circle(radius).at(cell + random.vector(0.5 * pitch - radius)).velocity(random.vector(speed));
        world.add(finish(body)).unwrap();
    }
}

/// The deepest overlap of two balls, or of a ball and a wall, as a share of the smaller radius.
pub fn deepest_overlap(world: &World) -> f64 {
    let balls: Vec<_> = world.bodies().filter_map(|body| Some((body.position(), body.radius()?))).collect();
    let mut deepest = 0.0f64;
    for (index, &(at, radius)) in balls.iter().enumerate() {
        for &(other, other_radius) in &balls[..index] {
            deepest = deepest.max((radius + other_radius - (at - other).length()) / radius.min(other_radius));
        }
        if let Some(Bounds { min, max, .. }) = world.bounds() {
            deepest = deepest.max(1.0 - (at.x - min.x).min(max.x - at.x).min(at.y - min.y).min(max.y - at.y) / radius);
        }
    }
    deepest
}

/// The speed that this share of the bodies stay under.
pub fn speed_quantile(world: &World, share: f64) -> f64 {
    let mut speeds: Vec<f64> = world.bodies().map(|body| body.velocity().length()).collect();
    speeds.sort_by(f64::total_cmp);
    speeds[((speeds.len() - 1) as f64 * share) as usize]
}

#[track_caller]
pub fn near(got: f64, wanted: f64, within: f64) {
    assert!((got - wanted).abs() <= within, "got {got}, wanted {wanted} within {within}");
}

#[track_caller]
pub fn close(got: Vec2, wanted: impl Into<Vec2>, within: f64) {
    let wanted = wanted.into();
    assert!((got - wanted).length() <= within, "got {got:?}, wanted {wanted:?} within {within}");
}

#[track_caller]
pub fn under(got: f64, limit: f64) {
    assert!(got <= limit, "got {got}, wanted at most {limit}");
}

/// Every number is finite, and no dynamic body's centre is outside the bounds.
#[track_caller]
pub fn assert_sound(world: &World) {
    for body in world.bodies() {
        let (at, velocity) = (body.center_of_mass(), body.velocity());
        let numbers = [at.x, at.y, velocity.x, velocity.y, body.angle(), body.angular_velocity()];
        let inside = |bounds: Bounds| {
            (bounds.min.x..=bounds.max.x).contains(&at.x) && (bounds.min.y..=bounds.max.y).contains(&at.y)
        };
        let held = body.body_type() != carom::BodyType::Dynamic || world.bounds().is_none_or(inside);
        assert!(numbers.iter().all(|number| number.is_finite()) && held, "step {}: {body:?}", world.steps());
    }
}
