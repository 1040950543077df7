//! A picture as a list of shapes, in pixels with +y down. The painter makes it from a world, and the GIF, the PNG,
//! the SVG and the window all show the same list.

use kurbo::{BezPath, PathEl, Point, Rect, Shape, Size, Vec2};

use crate::color::Color;

/// How far a curve may be from the true one, in pixels.
pub const TOLERANCE: f64 = 0.02;

/// A path that reaches further than this from the picture is cut down, because renderers work in single precision.
const FAR: f64 = 20_000.0;

#[derive(Default)]
pub struct Drawing {
    pub size: Size,
    pub background: Color,
    /// From back to front.
    pub items: Vec<Item>,
}

pub enum Item {
    Block(Block),
    /// A path, filled and then stroked with a line of this width. Either colour may be clear.
    Path {
        path: BezPath,
        fill: Color,
        line: Color,
        width: f64,
        round_ends: bool,
    },
}

/// A turned rectangle with round corners, which covers balls, capsules, boxes and straight lines. Crowds are made of
/// these, so they have a fast way to the screen.
#[derive(Clone, Copy)]
pub struct Block {
    pub center: Point,
    /// The direction of its width, of length 1.
    pub axis: Vec2,
    /// Half its width and half its height, corners included.
    pub half: Vec2,
    pub corner: f64,
    pub fill: Color,
    /// A band along the inside of the outline.
    pub rim: Color,
    pub rim_width: f64,
}

impl Block {
    pub fn new(center: Point, axis: Vec2, half: Vec2, corner: f64, fill: Color) -> Block {
        let corner = corner.min(half.x).min(half.y);
        Block { center, axis, half, corner, fill, rim: Color::CLEAR, rim_width: 0.0 }
    }

    pub fn disc(center: Point, radius: f64, fill: Color) -> Block {
        Block::new(center, Vec2::new(1.0, 0.0), Vec2::splat(radius), radius, fill)
    }

    pub fn capsule(a: Point, b: Point, radius: f64, fill: Color) -> Block {
        let length = a.distance(b);
        let axis = if length > 0.0 { (b - a) / length } else { Vec2::new(1.0, 0.0) };
        Block::new(a.midpoint(b), axis, Vec2::new(length / 2.0 + radius, radius), radius, fill)
    }

    pub fn with_rim(self, rim: Color, width: f64) -> Block {
        Block { rim, rim_width: width.min(self.half.x).min(self.half.y), ..self }
    }

    pub fn is_disc(&self) -> bool {
        self.half == Vec2::splat(self.corner)
    }

    pub fn bounds(&self) -> Rect {
        let (core, cos, sin) = (self.half - Vec2::splat(self.corner), self.axis.x.abs(), self.axis.y.abs());
        let reach = Vec2::new(core.x * cos + core.y * sin, core.x * sin + core.y * cos) + Vec2::splat(self.corner);
        Rect::from_points(self.center - reach, self.center + reach)
    }
}

impl Drawing {
    fn shows(&self, bounds: Rect) -> bool {
        bounds.is_finite() && bounds.overlaps(self.size.to_rect())
    }

    pub fn block(&mut self, block: Block) {
        if self.shows(block.bounds()) {
            self.items.push(Item::Block(block));
        }
    }

    pub fn line(&mut self, path: BezPath, color: Color, width: f64) {
        self.path(path, Color::CLEAR, color, width, true);
    }

    pub fn path(&mut self, path: BezPath, fill: Color, line: Color, width: f64, round_ends: bool) {
        let bounds = path.control_box().inflate(width, width);
        if path.is_finite() && self.shows(bounds) {
            let near = self.size.to_rect().inflate(FAR, FAR);
            let pieces = || path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
            let clipped = || pieces().flat_map(|piece| clip(&BezPath::from_vec(piece.to_vec()), near)).collect();
            let path = if near.contains_rect(bounds) { path } else { clipped() };
            self.items.push(Item::Path { path, fill, line, width, round_ends });
        }
    }
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let element = |(index, point)| if index == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) };
    points.into_iter().enumerate().map(element).collect()
}

/// The part of a path of one piece that is within `region` (Sutherland and Hodgman). Where it was outside, the result
/// runs along the region's edge, out of sight.
fn clip(path: &BezPath, region: Rect) -> BezPath {
    let mut points: Vec<Point> = Vec::new();
    let mut closed = false;
    // The tolerance grows for a vast curve, which bounds the number of points.
    let tolerance = TOLERANCE.max(path.bounding_box().size().max_side() * 1e-9);
    kurbo::flatten(path, tolerance, |element| match element.end_point() {
        Some(point) => points.push(point),
        None => closed = true,
    });
    if closed {
        points.extend(points.first().copied());
    }
    for (outward, limit) in
        [((-1., 0.), -region.x0), ((1., 0.), region.x1), ((0., -1.), -region.y0), ((0., 1.), region.y1)]
    {
        let beyond = |point: Point| point.to_vec2().dot(outward.into()) - limit;
        let mut kept: Vec<Point> = points.first().copied().filter(|&first| beyond(first) <= 0.0).into_iter().collect();
        for (&from, &to) in points.iter().zip(points.iter().skip(1)) {
            let (before, after) = (beyond(from), beyond(to));
            if (before <= 0.0) != (after <= 0.0) {
                kept.push(from.lerp(to, before / (before - after)));
            }
            if after <= 0.0 {
                kept.push(to);
            }
        }
        if closed {
            kept.extend(kept.first().copied());
        }
        points = kept;
    }
    polyline(points)
}
