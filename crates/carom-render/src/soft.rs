//! How a soft body looks: as one shape, and not as its parts.

use carom::{SoftBodyRef, SoftBodyType};

use crate::camera::Camera;
use crate::color::Color;
use crate::drawing::{Block, Drawing, polyline};

pub fn draw(soft: &SoftBodyRef, color: Color, camera: &Camera, drawing: &mut Drawing) {
    let width = (soft.thickness() * camera.scale).max(camera.pen());
    for outline in soft.outlines() {
        let mut path = polyline(outline.points.iter().map(|&point| camera.pixel(point)));
        let is_cloth = soft.soft_body_type() == SoftBodyType::Cloth;
        if !outline.closed {
            drawing.line(path, color, if is_cloth { camera.pen() } else { width });
            continue;
        }
        path.close_path();
        if is_cloth {
            // A check shows the folds.
            let shade = color.toward(Color::BLACK, if outline.shape % 2 == 0 { 0.0 } else { 0.2 });
            drawing.path(path, shade, shade, camera.pen(), true);
        } else {
            drawing.path(path, color.toward(drawing.background.flattened(), 0.45), color, width, true);
            // A spot shows it roll.
            drawing.block(Block::disc(camera.pixel(outline.points[0]), 0.3 * width, color.toward(Color::WHITE, 0.75)));
        }
    }
}
