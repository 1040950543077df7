//! From the world to a picture's pixels, and back.

use carom::Vec2;
use kurbo::{Affine, Point, Rect, Size};

pub fn point(v: Vec2) -> Point {
    Point::new(v.x, v.y)
}

#[derive(Clone, Copy)]
pub struct Camera {
    /// Of the picture, in pixels.
    pub size: Size,
    /// The point of the world in the middle of the picture.
    pub center: Point,
    /// Pixels to a unit of the world.
    pub scale: f64,
    pub y_up: bool,
}

impl Camera {
    /// Shows the whole of `region`, as large as it fits.
    pub fn fit(region: Rect, size: Size, y_up: bool) -> Camera {
        let scale = (size.width / region.width()).min(size.height / region.height());
        Camera { size, center: region.center(), scale, y_up }
    }

    /// From the world to pixels.
    pub fn transform(&self) -> Affine {
        Affine::translate(-self.center.to_vec2())
            .then_scale_non_uniform(self.scale, if self.y_up { -self.scale } else { self.scale })
            .then_translate(self.size.to_vec2() / 2.0)
    }

    pub fn pixel(&self, world: Vec2) -> Point {
        self.transform() * point(world)
    }

    pub fn world(&self, pixel: Point) -> Vec2 {
        let offset = (pixel - self.size.to_rect().center()) / self.scale;
        Vec2::new(self.center.x + offset.x, self.center.y + if self.y_up { -offset.y } else { offset.y })
    }

    /// The width of an ordinary line, which grows with the picture.
    pub fn pen(&self) -> f64 {
        (self.size.max_side() / 640.0).max(1.0)
    }
}

/// The size of the shape of `region` that just fits in `limit`, in whole pixels.
pub fn size_within(region: Rect, limit: Size) -> Size {
    let size = (region.size() * Camera::fit(region, limit, false).scale).round();
    Size::new(size.width.max(1.0), size.height.max(1.0))
}
