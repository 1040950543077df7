//! Turns a drawing into anti-aliased pixels.
//!
//! Paths go to `tiny-skia`. A block's coverage of a pixel comes straight from the pixel's distance to its outline,
//! which needs no set-up, and so keeps a crowd of small bodies cheap.

use kurbo::{BezPath, PathEl, Size, Vec2};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::color::Color;
use crate::drawing::{Block, Drawing, Item};

/// A clear picture of a camera's size.
pub fn blank(size: Size) -> Pixmap {
    Pixmap::new(size.width as u32, size.height as u32).expect("a camera has from one pixel to a few thousand a side")
}

pub fn picture(drawing: &Drawing) -> Pixmap {
    let mut pixmap = blank(drawing.size);
    draw(drawing, &mut pixmap);
    pixmap
}

/// Draws over the whole of `pixmap`.
pub fn draw(drawing: &Drawing, pixmap: &mut Pixmap) {
    pixmap.fill(skia_color(drawing.background));
    for item in &drawing.items {
        match item {
            Item::Block(block) => draw_block(block, pixmap),
            Item::Path { path, fill, line, width, round_ends } => {
                let Some(path) = skia_path(path) else { continue };
                if fill.opacity() > 0.0 {
                    pixmap.fill_path(&path, &paint(*fill), FillRule::Winding, Transform::identity(), None);
                }
                if line.opacity() > 0.0 {
                    let line_cap = if *round_ends { LineCap::Round } else { LineCap::Butt };
                    let stroke =
                        Stroke { width: *width as f32, line_cap, line_join: LineJoin::Round, ..Stroke::default() };
                    pixmap.stroke_path(&path, &paint(*line), &stroke, Transform::identity(), None);
                }
            }
        }
    }
}

fn skia_color(Color([r, g, b, alpha]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(r, g, b, alpha)
}

fn paint(color: Color) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(skia_color(color)), ..Paint::default() }
}

fn skia_path(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

fn draw_block(block: &Block, pixmap: &mut Pixmap) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
    let (along, across) = (block.axis, block.axis.turn_90());
    let core = block.half - Vec2::splat(block.corner);
    // Something thinner than a pixel can't cover one.
    let most_coverage = (2.0 * block.half.x).min(1.0) * (2.0 * block.half.y).min(1.0);
    let bounds = block.bounds();
    let is_disc = block.is_disc();
    // Casts to `usize` round down and stop at 0.
    for y in bounds.y0 as usize..(bounds.y1 as usize).saturating_add(1).min(height) {
        let dy = y as f64 + 0.5 - block.center.y;
        // A long slanted block fills little of its bounds, so keep to where this row is between its long sides.
        let (mut left, mut right) = (bounds.x0, bounds.x1);
        if !is_disc {
            for (normal, reach) in [(along, block.half.x + 0.5), (across, block.half.y + 0.5)] {
                if normal.x != 0.0 {
                    let (middle, spread) = (block.center.x - dy * normal.y / normal.x, reach / normal.x.abs());
                    (left, right) = (left.max(middle - spread), right.min(middle + spread));
                }
            }
        }
        let row = &mut pixels[y * width..][..width];
        for (x, pixel) in row.iter_mut().enumerate().take((right as usize).saturating_add(1)).skip(left as usize) {
            let offset = Vec2::new(x as f64 + 0.5 - block.center.x, dy);
            let distance = if is_disc {
                offset.length()
            } else {
                let (u, v) = (offset.dot(along).abs() - core.x, offset.dot(across).abs() - core.y);
                if u > 0.0 && v > 0.0 { Vec2::new(u, v).length() } else { u.max(v) }
            };
            let depth = block.corner - distance + 0.5;
            if depth >= block.rim_width + 1.0 {
                blend(pixel, block.fill, 1.0);
            } else if depth > 0.0 {
                let coverage = depth.min(most_coverage);
                let on_rim = coverage - (depth - block.rim_width).clamp(0.0, coverage);
                // Beneath a rim that will cover `on_rim` of the pixel, the fill must make up the rest exactly.
                blend(pixel, block.fill, if on_rim < 1.0 { (coverage - on_rim) / (1.0 - on_rim) } else { 0.0 });
                blend(pixel, block.rim, on_rim);
            }
        }
    }
}

/// Lays `coverage` of a colour over a pixel, whose alpha is multiplied in.
fn blend(pixel: &mut [u8; 4], Color([r, g, b, alpha]): Color, coverage: f64) {
    match (f64::from(alpha) * coverage + 0.5) as u16 {
        0 => {}
        255.. => *pixel = [r, g, b, 255],
        weight => {
            for (under, over) in pixel.iter_mut().zip([r, g, b, 255]) {
                *under = ((u16::from(over) * weight + u16::from(*under) * (255 - weight) + 127) / 255) as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use kurbo::{Circle, Point, Shape};

    use super::*;

    /// How many pixels' worth of paint `add` leaves on a clear picture of 100 by 100.
    fn area(add: impl FnOnce(&mut Drawing)) -> f64 {
        let mut drawing = Drawing { size: Size::new(100.0, 100.0), ..Drawing::default() };
        add(&mut drawing);
        let mut pixmap = Pixmap::new(100, 100).unwrap();
        draw(&drawing, &mut pixmap);
        pixmap.pixels().iter().map(|pixel| f64::from(pixel.alpha()) / 255.0).sum()
    }

    #[test]
    fn a_block_covers_its_area_at_any_angle_with_or_without_a_rim() {
        for turn in 0..24 {
            for (half, corner) in [((30.0, 10.0), 0.0), ((9.0, 25.0), 6.0), ((40.0, 2.0), 2.0), ((20.0, 20.0), 20.0)] {
                let axis = Vec2::from_angle(f64::from(turn) * PI / 12.0);
                let block = Block::new(Point::new(50.3, 49.6), axis, half.into(), corner, Color::WHITE);
                let expected = 4.0 * half.0 * half.1 - (4.0 - PI) * corner * corner;
                for block in [block, block.with_rim(Color::BLACK, 0.7)] {
                    let covered = area(|drawing| drawing.block(block));
                    // The edge is right to a twentieth of a pixel.
                    let slack = 4.0 * (half.0 + half.1) / 20.0;
                    assert!((covered - expected).abs() < slack, "{covered} for {expected} at turn {turn}");
                }
            }
        }
    }

    #[test]
    fn a_shape_far_larger_than_the_picture_keeps_its_edge() {
        let planet = Circle::new((50.0, 75.0 + 1e7), 1e7);
        let as_block = area(|drawing| drawing.block(Block::disc(planet.center, planet.radius, Color::WHITE)));
        let as_path = area(|drawing| drawing.path(planet.to_path(0.02), Color::WHITE, Color::CLEAR, 0.0, true));
        for covered in [as_block, as_path] {
            assert!((covered - 2500.0).abs() < 30.0, "{covered}");
        }
    }
}
