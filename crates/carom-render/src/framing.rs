//! Which part of the world a picture shows.

use carom::scene::View;
use carom::{BodyType, World};
use kurbo::Rect;

use crate::camera::point;
use crate::outline;

/// Past this many bodies, a scene is framed as it starts, without a rehearsal.
const MOST_BODIES_REHEARSED: usize = 2000;

/// The rectangle inside the world's walls.
pub fn bounds(world: &World) -> Option<Rect> {
    world.bounds().map(|bounds| Rect::from_points(point(bounds.min), point(bounds.max)))
}

/// What to show: the view's rectangle, or else the bounds, or else where the bodies go in the next `steps` steps.
/// `go_on` is asked before each of those.
pub fn region<E>(world: &World, view: &View, steps: u64, mut go_on: impl FnMut() -> Result<(), E>) -> Result<Rect, E> {
    let padded = |region: Rect, share: f64| {
        let margin = share * region.size().max_side();
        region.inflate(margin, margin)
    };
    if let Some([min, max]) = view.region {
        return Ok(Rect::from_points(point(min), point(max)));
    }
    if let Some(bounds) = bounds(world) {
        return Ok(padded(bounds, 0.015));
    }
    let Some(start) = extent(world) else { return Ok(Rect::new(-8.0, -4.5, 8.0, 4.5)) };
    let mut visited = start;
    if steps > 0 && world.body_count() <= MOST_BODIES_REHEARSED {
        let mut rehearsal = world.clone();
        for _ in 0..steps {
            go_on()?;
            rehearsal.step();
            visited = visited.union(extent(&rehearsal).unwrap_or(start));
        }
    }
    // A body that falls for ever must not shrink what stays behind to a dot.
    let has_fixed_parts = world.bodies().any(|body| body.body_type() != BodyType::Dynamic)
        || world.joints().any(|joint| joint.b().is_none());
    Ok(padded(if has_fixed_parts { visited.intersect(padded(start, 1.0)) } else { visited }, 0.05))
}

/// The box around every body, joint and attractor.
fn extent(world: &World) -> Option<Rect> {
    let anchors = world.joints().flat_map(|joint| [joint.anchor_a(), joint.anchor_b()]);
    let points = anchors.chain(world.attractors().iter().map(|attractor| attractor.position));
    let bodies = world.bodies().filter(|body| body.enabled()).map(|body| outline::bounds(&body, body.pose()));
    let whole = bodies.chain(points.map(|at| Rect::from_points(point(at), point(at)))).reduce(|a, b| a.union(b));
    whole.filter(|whole| whole.size().max_side() > 0.0)
}
