//! The shapes of one body, checked, cut into pieces and weighed.

use std::f64::consts::TAU;

use super::decompose::convex_parts;
use super::definition::{Geometry, Shape};
use super::mass::Moments;
use super::outline::{FLAT, TOO_ROUND, inset, tidy};
use super::piece::Piece;
use super::polygon::{bounds, corners};
use super::width::least_width;
use crate::error::check;
use crate::limits::{MAX_BODY_PARTS, MAX_POLYGON_POINTS, MIN_LENGTH};
use crate::math::{Aabb, Transform};
use crate::tolerance::{FINEST, MOST_SEAM_NEIGHBOURS, OUTLINE_FLOOR, POSITION_ROUNDING};
use crate::tree::Tree;
use crate::{Error, Result, Vec2};

const TOO_MANY_PARTS: Error = Error::TooMany { field: "shapes", limit: MAX_BODY_PARTS };

/// No more pieces than this are looked at one by one, and have no tree.
const FEW_PIECES: usize = 8;

#[derive(Default)]
pub(crate) struct Form {
    pub shapes: Vec<Shape>,
    /// In the frame of the centre of mass.
    pub pieces: Vec<Piece>,
    /// The centre of mass in the body's frame; zero if there is no area.
    pub centroid: Vec2,
    /// Where shapes overlap, each counts.
    pub area: f64,
    /// Inertia over mass. With no area, that of a hoop around the pieces.
    pub gyration: f64,
    /// Of the bounding circle about the centroid.
    pub radius: f64,
    /// The narrowest gap that the body fits through.
    pub width: f64,
    /// Of the pieces, if they are many.
    tree: Option<Box<Tree>>,
}

/// What one shape adds, around a point near it, so that its distance from the body's origin costs no precision.
struct Cut {
    first_piece: usize,
    moments: Moments,
    placement: Transform,
}

impl Form {
    pub fn new(shapes: Vec<Shape>) -> Result<Form> {
        Form::build(shapes, true)
    }

    /// For a body that turns about its origin, which then stands in for the centre of mass.
    pub fn about_origin(shapes: Vec<Shape>) -> Result<Form> {
        Form::build(shapes, false)
    }

    fn build(shapes: Vec<Shape>, centered: bool) -> Result<Form> {
        if shapes.is_empty() {
            return Err(Error::Invalid { field: "shapes", cause: "must hold at least one shape" });
        }
        if shapes.len() > MAX_BODY_PARTS {
            return Err(TOO_MANY_PARTS);
        }
        let mut pieces = Vec::with_capacity(shapes.len());
        let mut cuts = shapes.iter().map(|shape| cut(shape, &mut pieces)).collect::<Result<Vec<Cut>>>()?;
        let total =
            |cuts: &[Cut]| cuts.iter().fold(Moments::default(), |sum, cut| sum + cut.moments.placed(&cut.placement));

        let Moments { area, first, .. } = total(&cuts);
        let centroid = match &cuts[..] {
            _ if area == 0.0 || !centered => Vec2::ZERO,
            [only] => only.placement.apply(only.moments.first / area),
            _ => first / area,
        };
        let mut end = pieces.len();
        for cut in cuts.iter_mut().rev() {
            cut.placement.position -= centroid;
            pieces[cut.first_piece..end].iter_mut().for_each(|piece| piece.place(&cut.placement));
            end = cut.first_piece;
        }
        let radius = pieces.iter().map(Piece::reach_from_origin).fold(0.0, f64::max);
        let gyration = if area > 0.0 { total(&cuts).second / area } else { radius * radius };
        let boxes = pieces.iter().map(|piece| piece.aabb(&Transform::IDENTITY));
        let tree = (pieces.len() > FEW_PIECES).then(|| Box::new(boxes.collect()));
        let mut form = Form { width: least_width(&pieces), shapes, pieces, centroid, area, gyration, radius, tree };
        if form.pieces.len() > 1 {
            (0..form.pieces.len()).for_each(|number| form.weld(number));
        }
        Ok(form)
    }

    /// A wall of the bounds.
    pub fn half_plane(outward_normal: Vec2) -> Form {
        Form { pieces: vec![Piece::half_plane(outward_normal)], ..Form::default() }
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_deref()
    }

    /// Whether a piece passes a test, of at least those that are in a region. Stops at the first that does.
    #[inline]
    pub fn any_piece_in(&self, region: &Aabb, mut test: impl FnMut(u32) -> bool) -> bool {
        match self.tree() {
            Some(tree) => tree.any(region, test),
            None => (0..self.pieces.len() as u32).any(&mut test),
        }
    }

    fn weld(&mut self, number: usize) {
        let welded = self.pieces[number].welded(&Transform::IDENTITY, |region, meet| {
            let mut tried = 0;
            self.any_piece_in(region, |other| {
                if other as usize != number {
                    meet(&self.pieces[other as usize], &Transform::IDENTITY);
                }
                tried += 1;
                tried == MOST_SEAM_NEIGHBOURS
            });
        });
        welded.into_iter().for_each(|welded| self.pieces[number] = welded);
    }
}

fn cut(shape: &Shape, pieces: &mut Vec<Piece>) -> Result<Cut> {
    check::vector("offset", shape.pose().position)?;
    check::number("angle", shape.pose().angle)?;
    if shape.stray_corner_radius {
        return Err(Error::Invalid { field: "corner_radius", cause: "is only for boxes and polygons" });
    }
    let first_piece = pieces.len();
    let mut origin = Vec2::ZERO;
    let mut moments = Moments::default();
    match *shape.geometry() {
        Geometry::Circle { radius } => moments = capsule(Vec2::ZERO, check::length("radius", radius)?, pieces),
        Geometry::Box { size, corner_radius } => moments = rectangle(size, corner_radius, pieces)?,
        Geometry::Capsule { a, b, radius } => {
            origin = (check::vector("a", a)? + check::vector("b", b)?) * 0.5;
            moments = capsule((b - a) * 0.5, check::length("radius", radius)?, pieces);
        }
        Geometry::Polygon { ref points, corner_radius } => (origin, moments) = polygon(points, corner_radius, pieces)?,
        Geometry::Segment { a, b } => {
            if same_point(check::vector("a", a)?, check::vector("b", b)?) {
                return Err(Error::Invalid { field: "b", cause: "is the same point as a: a segment needs a length" });
            }
            pieces.push(Piece::convex(&[a, b], 0.0));
        }
        Geometry::Arc { radius, span } => pieces.push(arc(check::length("radius", radius)?, span)?),
        Geometry::Chain { ref points, closed } => chain(points, closed, pieces)?,
    }
    if pieces.len() > MAX_BODY_PARTS {
        return Err(TOO_MANY_PARTS);
    }
    let pose = Transform::from(shape.pose());
    Ok(Cut { first_piece, moments, placement: Transform { position: pose.apply(origin), ..pose } })
}

fn same_point(a: Vec2, b: Vec2) -> bool {
    (b - a).length() < MIN_LENGTH.max(POSITION_ROUNDING * a.taxicab())
}

fn check_points(points: &[Vec2], limit: usize) -> Result<()> {
    if points.len() > limit {
        return Err(Error::TooMany { field: "points", limit });
    }
    points.iter().try_for_each(|&point| check::vector("points", point).map(drop))
}

/// From `-end` to `end`.
fn capsule(end: Vec2, radius: f64, pieces: &mut Vec<Piece>) -> Moments {
    let is_circle = end.length() <= FINEST * radius;
    pieces.push(if is_circle { Piece::circle(radius) } else { Piece::convex(&[-end, end], radius) });
    Moments::capsule(2.0 * end.length(), radius)
}

fn rectangle(size: Vec2, radius: f64, pieces: &mut Vec<Piece>) -> Result<Moments> {
    let half = Vec2::new(check::length("size", size.x)?, check::length("size", size.y)?) * 0.5;
    check::not_negative("corner_radius", radius)?;
    let core = half - Vec2::new(radius, radius);
    let thinnest = core.x.min(core.y);
    if thinnest < -FINEST * radius {
        return Err(TOO_ROUND);
    }
    if thinnest <= FINEST * radius {
        return Ok(capsule(core - Vec2::new(thinnest, thinnest), radius, pieces));
    }
    let corners = |Vec2 { x, y }| [(-x, -y), (x, -y), (x, y), (-x, y)].map(Vec2::from);
    pieces.push(Piece::convex(&corners(core), radius));
    Ok(Moments { first: Vec2::ZERO, ..Moments::rounded(&corners(half), &corners(core), radius) })
}

/// Also returns the point that the pieces and moments are given around.
fn polygon(points: &[Vec2], radius: f64, pieces: &mut Vec<Piece>) -> Result<(Vec2, Moments)> {
    check_points(points, MAX_POLYGON_POINTS)?;
    check::not_negative("corner_radius", radius)?;
    if points.len() < 3 {
        return Err(FLAT);
    }
    let bounds = bounds(points);
    let origin = bounds.center();
    let tolerance =
        (FINEST * bounds.size().taxicab() + f64::EPSILON * origin.taxicab()).max(OUTLINE_FLOOR * MIN_LENGTH);
    let outline = tidy(&points.iter().map(|&point| point - origin).collect::<Vec<_>>(), tolerance)?;
    let core = inset(&outline, radius, tolerance)?;
    let parts = convex_parts(&core, tolerance)?;
    if parts.is_empty() {
        return Err(FLAT);
    }
    let moments = Moments::rounded(&outline, &core, radius);
    let perimeter: f64 = corners(&outline).map(|[_, from, to]| (to - from).length()).sum();
    pieces.extend(parts.iter().map(|part| Piece::convex(part, radius).with_size_at_least(moments.area / perimeter)));
    Ok((origin, moments))
}

fn arc(radius: f64, span: Option<[f64; 2]>) -> Result<Piece> {
    let [from, to] = span.unwrap_or([0.0, TAU]);
    let turn = -check::number("from", from)? + check::number("to", to)?;
    let sweep = if turn >= TAU * (1.0 - FINEST) { TAU } else { turn - TAU * (turn / TAU).floor() };
    if sweep < FINEST {
        return Err(Error::Invalid {
            field: "to",
            cause: "is the same angle as from: leave both out for a whole ring",
        });
    }
    Ok(Piece::arc(radius, from, sweep))
}

fn chain(points: &[Vec2], closed: bool, pieces: &mut Vec<Piece>) -> Result<()> {
    check_points(points, MAX_BODY_PARTS)?;
    let mut points = points.to_vec();
    points.dedup_by(|a, b| same_point(*a, *b));
    match points[..] {
        [] | [_] => return Err(Error::Invalid { field: "points", cause: "must hold at least 2 different points" }),
        [first, _, .., last] if closed && !same_point(first, last) => points.push(first),
        _ => {}
    }
    pieces.extend(points.windows(2).map(|link| Piece::convex(link, 0.0)));
    Ok(())
}
