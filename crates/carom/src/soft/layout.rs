//! The parts and the joints that a soft body is made of.

use std::f64::consts::PI;

use super::definition::{Firmness, SoftBody, SoftBodyType};
use super::ring::Ring;
use crate::body::Weight;
use crate::error::rule;
use crate::limits::MAX_SEGMENTS;
use crate::shape::{Form, outlines};
use crate::tolerance::{BEAD_SPACING, LINK_STIFFNESS, WIDEST_BEAD_SPACING};
use crate::{Body, BodyId, Error, Geometry, Joint, Pose, Result, Shape, Vec2};

/// The segments of each type, unless it is given others.
const SKIN_SEGMENTS: f64 = 32.0;
const ROPE_SEGMENTS: usize = 24;
const CLOTH_SEGMENTS: usize = 12;
/// A skin has more if that is what it takes to fit this many beads across its mean width.
const BEADS_ACROSS: f64 = 3.0;
/// Its outline is sampled this often, and a bead fits where none of those is nearer than its radius, but for this share.
const INSET_SAMPLES: usize = 2 * MAX_SEGMENTS;
const INSET_SLACK: f64 = 0.01;

/// Its points are in the frame of the body that describes it.
pub(crate) struct Layout<'a> {
    soft: &'a SoftBody,
    /// The centres of the beads, or the ends of the links.
    knots: Vec<Vec2>,
    radius: f64,
    /// How many parts each row has. Only a cloth has more than one row.
    pub columns: usize,
    mass: f64,
    pub firmness: Firmness,
}

impl<'a> Layout<'a> {
    pub fn new(soft: &'a SoftBody) -> Result<Layout<'a>> {
        soft.check()?;
        let [shape] = &soft.body.shapes[..] else {
            return Err(Error::invalid("shapes", rule::soft_needs_one_shape()));
        };
        let form = Form::about_origin(vec![shape.clone()])?;
        let (knots, radius, columns, area) = match soft.kind {
            SoftBodyType::Skin => ring(soft, shape, &form)?,
            SoftBodyType::Rope => row(soft, shape, &form)?,
            SoftBodyType::Cloth => grid(soft, shape)?,
        };
        let mass = shape.properties().density.map_or(soft.body.weight.mass(area), |density| density * area);
        Ok(Layout { soft, knots, radius, columns, mass, firmness: Firmness::new(soft.kind, soft.firmness, mass)? })
    }

    fn is_rope(&self) -> bool {
        self.soft.kind == SoftBodyType::Rope
    }

    pub fn count(&self) -> usize {
        self.knots.len() - usize::from(self.is_rope())
    }

    fn placed(&self, point: Vec2) -> Vec2 {
        Pose::new(self.soft.body.position, self.soft.body.angle).transform(point)
    }

    /// The shape that a skin goes back to.
    pub fn rest(&self) -> Vec<Vec2> {
        let mean = Vec2::mean(&self.knots);
        self.knots.iter().filter(|_| self.soft.kind == SoftBodyType::Skin).map(|&knot| knot - mean).collect()
    }

    /// A bead doesn't turn, or it would be a wheel.
    pub fn parts(&self) -> impl Iterator<Item = Body> {
        let (whole, share, center) = (&self.soft.body, 1.0 / self.count() as f64, self.placed(Vec2::mean(&self.knots)));
        let blank = Body { shapes: Vec::new(), ..whole.clone() };
        (0..self.count()).map(move |place| {
            let [from, to] = [place, place + usize::from(self.is_rope())].map(|knot| self.placed(self.knots[knot]));
            let (position, half) = ((from + to) * 0.5, Vec2::new(0.5 * (to - from).length(), 0.0));
            let shape =
                if self.is_rope() { Shape::capsule(-half, half, self.radius) } else { Shape::circle(self.radius) };
            Body {
                shapes: vec![shape],
                name: whole.name.as_ref().map(|name| format!("{name}-{place}")),
                position,
                angle: (to - from).angle(),
                velocity: whole.velocity + (position - center).perp() * whole.angular_velocity,
                angular_velocity: if self.is_rope() { whole.angular_velocity } else { 0.0 },
                fixed_rotation: !self.is_rope(),
                weight: Weight::Mass(self.mass * share),
                restitution: whole.restitution.or(Some(0.0)),
                charge: whole.charge * share,
                attractor_strength: whole.attractor_strength * share,
                ..blank.clone()
            }
        })
    }

    /// The joints between the parts, and then the pins.
    pub fn joints(&self, parts: &[BodyId]) -> Vec<Joint> {
        let at = |knot: usize| self.placed(self.knots[knot]);
        let link = |[first, second]: [usize; 2]| {
            let (a, b, length) = (parts[first], parts[second], (at(first) - at(second)).length());
            let stiffness = link_stiffness(&self.firmness, parts.len());
            match self.soft.kind {
                SoftBodyType::Skin => Joint::spring(a, b, at(first), at(second), length, stiffness),
                SoftBodyType::Rope => Joint::hinge(b, a, at(second)),
                SoftBodyType::Cloth => Joint::rope(a, b, at(first), at(second), length),
            }
        };
        let pin = |&(point, body): &(Vec2, Option<BodyId>)| {
            let distance = |knot: &usize| (at(*knot) - point).length_squared();
            let knot = (0..self.knots.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
            Joint::hinge(parts[knot.min(parts.len() - 1)], body, at(knot))
        };
        // A spring with a limit would do, but a mesh solves that less steadily than a rope when it is whipped about.
        let tie = |[first, second]: [usize; 2]| {
            let length = (at(first) - at(second)).length().max(WIDEST_BEAD_SPACING * self.radius);
            Joint::rope(parts[first], parts[second], at(first), at(second), length)
        };
        let pairs = || neighbours(self.soft.kind, parts.len(), self.columns);
        let ties = pairs().filter(|_| self.soft.kind == SoftBodyType::Skin).map(tie);
        pairs().map(link).chain(ties).chain(self.soft.pins.iter().map(pin)).collect()
    }
}

/// The places of each two parts that are joined.
pub(super) fn neighbours(kind: SoftBodyType, count: usize, columns: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |place| {
        let beside = (kind == SoftBodyType::Skin || (place + 1) % columns > 0).then_some((place + 1) % count);
        [beside, Some(place + columns).filter(|&below| below < count)]
            .into_iter()
            .flatten()
            .map(move |other| [place, other])
    })
}

/// That of each spring between the beads of a skin.
pub(crate) fn link_stiffness(firmness: &Firmness, beads: usize) -> f64 {
    LINK_STIFFNESS * beads as f64 * firmness.stiffness
}

/// Knots, a radius, columns, and the area that the density goes by.
type Knots = (Vec<Vec2>, f64, usize, f64);

/// The beads lie just inside the outline.
fn ring(soft: &SoftBody, shape: &Shape, form: &Form) -> Result<Knots> {
    let (Some(mut outline), true) = (trace(shape, form), form.area > 0.0) else {
        return Err(Error::invalid("shape", rule::skin_shape()));
    };
    outline.push(outline[0]);
    let perimeter = length_of(&outline);
    let slender = BEADS_ACROSS * perimeter * perimeter / (2.0 * BEAD_SPACING * form.area);
    let count = soft.segments.unwrap_or(slender.ceil().clamp(SKIN_SEGMENTS, MAX_SEGMENTS as f64) as usize);
    // The ring of their centres is shorter than the outline by the length of one bead's.
    let radius = perimeter / (BEAD_SPACING * count as f64 + 2.0 * PI);
    let mut inner = inset(&outline, radius);
    inner.extend(inner.first().copied());
    let knots = if inner.is_empty() { inner } else { spaced(&inner, count)[..count].to_vec() };
    if knots.is_empty() || Ring(&knots).area() <= 0.0 || perimeter * radius > 2.0 * form.area {
        return Err(Error::invalid("segments", rule::too_few_segments()));
    }
    Ok((knots, radius, count, form.area))
}

/// Points that are `depth` inside a closed line, in order round it. They cut its sharp corners, where a bead wouldn't fit.
fn inset(line: &[Vec2], depth: f64) -> Vec<Vec2> {
    let samples = spaced(line, INSET_SAMPLES);
    let ring = Ring(&samples[..INSET_SAMPLES]);
    let moved =
        ring.0.iter().zip(ring.faces()).map(|(&point, face)| point - face.normalized().unwrap_or_default() * depth);
    let room = depth * depth * (1.0 - INSET_SLACK);
    moved.filter(|&point| ring.0.iter().all(|&edge| (edge - point).length_squared() > room)).collect()
}

fn row(soft: &SoftBody, shape: &Shape, form: &Form) -> Result<Knots> {
    let (line, own) = match *shape.geometry() {
        Geometry::Capsule { a, b, radius } => {
            (Some(vec![shape.pose().transform(a), shape.pose().transform(b)]), Some(2.0 * radius))
        }
        Geometry::Segment { .. } | Geometry::Arc { span: Some(_), .. } | Geometry::Chain { closed: false, .. } => {
            (trace(shape, form), None)
        }
        _ => (None, None),
    };
    let Some(line) = line.filter(|line| length_of(line) > 0.0) else {
        return Err(Error::invalid("shape", rule::rope_shape()));
    };
    let (count, length) = (soft.segments.unwrap_or(ROPE_SEGMENTS), length_of(&line));
    let thickness = soft.thickness.or(own).unwrap_or(0.5 * length / count as f64);
    Ok((spaced(&line, count), 0.5 * thickness, count, length * thickness))
}

fn grid(soft: &SoftBody, shape: &Shape) -> Result<Knots> {
    let Geometry::Box { size, .. } = *shape.geometry() else {
        return Err(Error::invalid("shape", rule::cloth_shape()));
    };
    let pitch = size.x.max(size.y) / soft.segments.unwrap_or(CLOTH_SEGMENTS) as f64;
    let [across, down] = [size.x, size.y].map(|side| (side / pitch).round().max(1.0) as usize);
    let knot = |column: usize, row: usize| {
        let shares = Vec2::new(column as f64 / across as f64 - 0.5, row as f64 / down as f64 - 0.5);
        shape.pose().transform([shares.x * size.x, shares.y * size.y])
    };
    let knots = (0..=down).flat_map(|row| (0..=across).map(move |column| knot(column, row))).collect();
    Ok((knots, 0.5 * soft.thickness.unwrap_or(0.5 * pitch), across + 1, size.x * size.y))
}

/// A shape's outline, if it has only one.
fn trace(shape: &Shape, form: &Form) -> Option<Vec<Vec2>> {
    let fine = form.size / (MAX_SEGMENTS * MAX_SEGMENTS) as f64;
    let [outline] = outlines(shape, 0, Pose::default(), fine).try_into().ok()?;
    Some(outline.points)
}

fn length_of(line: &[Vec2]) -> f64 {
    line.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}

/// The points that cut a line into equal lengths, with both of its ends.
fn spaced(line: &[Vec2], count: usize) -> Vec<Vec2> {
    let (pitch, mut behind, mut points) = (length_of(line) / count as f64, 0.0, Vec::with_capacity(count + 1));
    for ends in line.windows(2) {
        let length = (ends[1] - ends[0]).length();
        while points.len() < count && pitch * (points.len() as f64) < behind + length {
            points.push(ends[0] + (ends[1] - ends[0]) * ((pitch * points.len() as f64 - behind) / length));
        }
        behind += length;
    }
    points.resize(count + 1, line[line.len() - 1]);
    points
}
