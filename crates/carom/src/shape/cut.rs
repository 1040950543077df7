//! Checking one shape, and cutting it into pieces.

use std::f64::consts::TAU;

use super::decompose::convex_parts;
use super::definition::{Geometry, Shape};
use super::holes::{STRAY_HOLE, bridged};
use super::mass::Moments;
use super::outline::{FLAT, TOO_ROUND, any_touch, inset, tidy};
use super::piece::Piece;
use super::polygon::{bounds, corners};
use crate::error::{check, rule};
use crate::limits::{MAX_BODY_PARTS, MAX_POLYGON_POINTS, MIN_LENGTH};
use crate::math::Transform;
use crate::tolerance::{FINEST, OUTLINE_FLOOR, POSITION_ROUNDING};
use crate::{Error, Result, Vec2};

pub(super) const TOO_MANY_PARTS: Error = Error::TooMany { field: "shapes", limit: MAX_BODY_PARTS };

/// What one shape adds, around a point near it, so that its distance from the body's origin costs no precision.
pub(super) struct Cut {
    pub first_piece: usize,
    pub moments: Moments,
    pub placement: Transform,
}

pub(super) fn cut(shape: &Shape, pieces: &mut Vec<Piece>) -> Result<Cut> {
    check::vector("offset", shape.pose().position)?;
    check::number("angle", shape.pose().angle)?;
    if shape.stray_corner_radius {
        return Err(Error::invalid("corner_radius", rule::no_corners_to_round()));
    }
    if shape.stray_hole {
        return Err(Error::invalid("holes", rule::holes_need_polygon()));
    }
    shape.properties().check()?;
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
        Geometry::Polygon { ref points, ref holes, corner_radius } => {
            (origin, moments) = polygon(points, holes, corner_radius, pieces)?;
        }
        Geometry::Segment { a, b } => {
            if same_point(check::vector("a", a)?, check::vector("b", b)?) {
                return Err(Error::invalid("b", rule::empty_segment()));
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
fn polygon(points: &[Vec2], holes: &[Vec<Vec2>], radius: f64, pieces: &mut Vec<Piece>) -> Result<(Vec2, Moments)> {
    check_points(points, MAX_POLYGON_POINTS)?;
    if points.len() + holes.iter().map(Vec::len).sum::<usize>() > MAX_POLYGON_POINTS {
        return Err(Error::TooMany { field: "points", limit: MAX_POLYGON_POINTS });
    }
    holes.iter().flatten().try_for_each(|&point| check::vector("holes", point).map(drop))?;
    check::not_negative("corner_radius", radius)?;
    if points.len() < 3 {
        return Err(FLAT);
    }
    let bounds = bounds(points);
    let origin = bounds.center();
    let tolerance =
        (FINEST * bounds.size().taxicab() + f64::EPSILON * origin.taxicab()).max(OUTLINE_FLOOR * MIN_LENGTH);
    let tidied = |points: &[Vec2]| tidy(&Vec::from_iter(points.iter().map(|&point| point - origin)), tolerance);
    let mut rings = vec![tidied(points)?];
    for hole in holes {
        rings.push(tidied(hole).map_err(|_| STRAY_HOLE)?.into_iter().rev().collect());
    }
    if !holes.is_empty() && any_touch(&rings, tolerance) {
        return Err(STRAY_HOLE);
    }
    let (mut cores, mut moments, mut perimeter) = (Vec::new(), Moments::default(), 0.0);
    for ring in &rings {
        let core = inset(ring, radius, tolerance)?;
        moments = moments + Moments::rounded(ring, &core, radius);
        perimeter += corners(ring).map(|[_, from, to]| (to - from).length()).sum::<f64>();
        cores.push(core);
    }
    if radius > 0.0 && any_touch(&cores, tolerance) {
        return Err(TOO_ROUND);
    }
    let parts = convex_parts(&bridged(&cores)?, tolerance)?;
    if parts.is_empty() {
        return Err(FLAT);
    }
    pieces.extend(parts.iter().map(|part| Piece::convex(part, radius).with_size_at_least(moments.area / perimeter)));
    Ok((origin, moments))
}

/// How far an arc turns.
pub(super) fn sweep_of(from: f64, to: f64) -> f64 {
    let turn = to - from;
    if turn >= TAU * (1.0 - FINEST) { TAU } else { turn - TAU * (turn / TAU).floor() }
}

fn arc(radius: f64, span: Option<[f64; 2]>) -> Result<Piece> {
    let [from, to] = span.unwrap_or([0.0, TAU]);
    let sweep = sweep_of(check::number("from", from)?, check::number("to", to)?);
    if sweep < FINEST {
        return Err(Error::invalid("to", rule::empty_arc()));
    }
    Ok(Piece::arc(radius, from, sweep))
}

fn chain(points: &[Vec2], closed: bool, pieces: &mut Vec<Piece>) -> Result<()> {
    check_points(points, MAX_BODY_PARTS)?;
    let mut points = points.to_vec();
    points.dedup_by(|a, b| same_point(*a, *b));
    match points[..] {
        [] | [_] => return Err(Error::invalid("points", rule::too_few_points())),
        [first, _, .., last] if closed && !same_point(first, last) => points.push(first),
        _ => {}
    }
    pieces.extend(points.windows(2).map(|link| Piece::convex(link, 0.0)));
    Ok(())
}
