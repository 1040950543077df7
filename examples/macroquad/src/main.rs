//! Carom inside a game loop: aim with the pointer, click to drop a ball, and clear the pegs.
//!
//!     cargo run --manifest-path examples/macroquad/Cargo.toml

use carom::{Body, BodyId, BodyType, Bounds, EventType, World};
use macroquad::prelude::*;

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 600.0;
const CANNON: carom::Vec2 = carom::Vec2::new(WIDTH / 2.0, 40.0);

// A body's user value says what it is in the game.
const BALL: u64 = 1;
const PEG: u64 = 2;
const DRAIN: u64 = 3;

/// The world is in pixels: no setting depends on the unit.
fn level() -> Result<World, carom::Error> {
    let room = Bounds::new([0.0, 0.0], [WIDTH, HEIGHT + 100.0]);
    let mut world = World::builder().gravity([0.0, 700.0]).bounds(room).build()?;
    for row in 0..6 {
        for column in 0..11 - row % 2 {
            let at = [100 + 60 * column + 30 * (row % 2), 220 + 55 * row].map(f64::from);
            world.add(Body::circle(11.0).at(at).body_type(BodyType::Static).user(PEG))?;
        }
    }
    let drain = Body::new(carom::Shape::rectangle([WIDTH, 60.0])).at([WIDTH / 2.0, HEIGHT + 60.0]);
    world.add(drain.body_type(BodyType::Static).sensor(true).user(DRAIN))?;
    Ok(world)
}

fn shoot(world: &mut World) -> Result<BodyId, carom::Error> {
    let (x, y) = mouse_position();
    let aim = (carom::Vec2::new(x.into(), y.into()) - CANNON).normalized().unwrap_or(carom::Vec2::ZERO);
    world.add(Body::circle(9.0).at(CANNON).velocity(aim * 450.0).restitution(0.8).user(BALL))
}

/// Removes the pegs that were hit and the balls that fell out. Returns the points won.
fn apply_rules(world: &mut World) -> Result<u32, carom::Error> {
    let mut points = 0;
    // Events are plain data, so the world is free to change while they are read.
    for event in world.events().to_vec() {
        for id in [Some(event.a), event.b].into_iter().flatten() {
            // A body may be in several events, and gone after the first.
            match (event.event_type, world.body(id).map(|body| body.user())) {
                (EventType::Hit, Ok(PEG)) => {
                    world.remove(id)?;
                    points += 10;
                }
                (EventType::Enter, Ok(BALL)) => world.remove(id)?,
                _ => {}
            }
        }
    }
    Ok(points)
}

/// Tries the shot in a copy of the world.
fn draw_aim(world: &World) -> Result<(), carom::Error> {
    let mut trial = world.clone();
    let ball = shoot(&mut trial)?;
    for pose in trial.predict(0.6, &[ball])?.path(ball).unwrap_or_default().iter().step_by(2) {
        draw_circle(pose.position.x as f32, pose.position.y as f32, 2.0, GRAY);
    }
    Ok(())
}

fn draw_bodies(world: &World) {
    for body in world.bodies() {
        // The interpolated pose moves smoothly at any frame rate.
        let at = body.interpolated_pose().position;
        if let Some(radius) = body.radius() {
            let color = if body.user() == PEG { ORANGE } else { SKYBLUE };
            draw_poly(at.x as f32, at.y as f32, 32, radius as f32, 0.0, color);
        }
    }
}

fn window() -> Conf {
    let (window_width, window_height) = (WIDTH as i32, HEIGHT as i32);
    Conf { window_title: "Pegs".into(), window_width, window_height, window_resizable: false, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<(), carom::Error> {
    let mut world = level()?;
    let mut score = 0;
    while !is_key_pressed(KeyCode::Escape) {
        if is_mouse_button_pressed(MouseButton::Left) {
            shoot(&mut world)?;
        }
        world.advance(get_frame_time().into())?;
        score += apply_rules(&mut world)?;

        clear_background(Color::from_hex(0x10141c));
        draw_aim(&world)?;
        draw_bodies(&world);
        draw_text(format!("Score {score}"), 20.0, 36.0, 32.0, WHITE);
        next_frame().await;
    }
    Ok(())
}
