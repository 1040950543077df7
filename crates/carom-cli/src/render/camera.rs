//! Which part of the world a picture shows.

use carom::scene::View;
use carom::{BodyType, Vec2, World};
use kurbo::{Affine, Point, Rect, Size};

use super::outline;

/// Past this many bodies, a scene is framed as it starts, without a rehearsal.
const MOST_BODIES_REHEARSED: usize = 2000;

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

/// The size of the shape of `region` that just fits in `room`, in whole pixels.
pub fn size_within(region: Rect, room: Size) -> Size {
    let size = (region.size() * Camera::fit(region, room, false).scale).round();
    Size::new(size.width.max(1.0), size.height.max(1.0))
}

pub fn room(world: &World) -> Option<Rect> {
    world.bounds().map(|bounds| Rect::from_points(point(bounds.min), point(bounds.max)))
}

/// What to show: the view's rectangle, or else the bounds, or else where the bodies go in the next `steps` steps.
pub fn region(world: &World, view: &View, steps: u64) -> Rect {
    let padded = |region: Rect, share: f64| {
        let margin = share * region.size().max_side();
        region.inflate(margin, margin)
    };
    if let Some([min, max]) = view.region {
        return Rect::from_points(point(min), point(max));
    }
    if let Some(room) = room(world) {
        return padded(room, 0.015);
    }
    let Some(start) = extent(world) else { return Rect::new(-8.0, -4.5, 8.0, 4.5) };
    let mut visited = start;
    if world.body_count() <= MOST_BODIES_REHEARSED {
        let mut rehearsal = world.clone();
        for _ in 0..steps {
            rehearsal.step();
            visited = visited.union(extent(&rehearsal).unwrap_or(start));
        }
    }
    // A body that falls off the scenery for ever must not shrink the scenery to a dot.
    let has_scenery = world.bodies().any(|body| body.body_type() != BodyType::Dynamic)
        || world.joints().any(|joint| joint.b().is_none());
    padded(if has_scenery { visited.intersect(padded(start, 1.0)) } else { visited }, 0.05)
}

/// The box around every body, joint and attractor.
fn extent(world: &World) -> Option<Rect> {
    let anchors = world.joints().flat_map(|joint| [joint.anchor_a(), joint.anchor_b()]);
    let points = anchors.chain(world.attractors().iter().map(|attractor| attractor.position));
    let bodies = world.bodies().map(|body| outline::bounds(&body, body.pose()));
    let whole = bodies.chain(points.map(|at| Rect::from_points(point(at), point(at)))).reduce(|a, b| a.union(b));
    whole.filter(|whole| whole.size().max_side() > 0.0)
}
