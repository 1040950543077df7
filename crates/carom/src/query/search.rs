//! Overlaps and casts against every body that a filter admits.
//!
//! Lists are in the order that the bodies were added, and of two hits at one fraction the earlier body's counts, so an
//! answer never depends on how the pieces were found.

use super::filter::Filter;
use super::index::{Index, Reach};
use crate::body::{Bodies, FIRST_BODY, FIRST_WALL, Flags, Neighbour, Solidity};
use crate::collide::{ContactPoint, cast_ray, clearance, manifold, passes_corner, time_of_impact};
use crate::error::check;
use crate::math::{Aabb, Path, Rotation, Transform, sort_by_number};
use crate::shape::{Form, Piece, crack};
use crate::tolerance::{AT_THE_HIT, CAST_ROUNDING, SEAM_FAR};
use crate::{BodyId, Pose, Result, Shape, Vec2};

/// Where a ray or a moving shape first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What was hit, or `None` for a wall of the bounds.
    pub body: Option<BodyId>,
    /// Where, on its surface.
    pub point: Vec2,
    /// The direction out of that surface, of length 1.
    pub normal: Vec2,
    /// How much of the translation came before the hit, from 0 to 1.
    pub fraction: f64,
}

/// A checked shape at an angle, ready to be tried at any position.
pub(crate) struct Probe {
    pub(super) form: Form,
    angle: f64,
    rotation: Rotation,
}

impl Probe {
    pub fn new(shape: &Shape, pose: Pose) -> Result<Probe> {
        check::vector("position", pose.position)?;
        let angle = check::number("angle", pose.angle)?;
        Ok(Probe { form: Form::about_origin(vec![shape.clone()])?, angle, rotation: Rotation::new(angle) })
    }

    pub(super) fn at(&self, position: Vec2) -> Transform {
        Transform { position, rotation: self.rotation }
    }
}

pub(crate) struct Search<'a> {
    pub bodies: &'a Bodies,
    pub index: Index<'a>,
    pub has_walls: bool,
    pub filter: Filter,
}

/// One piece of a body or a wall, and where it is.
struct Target<'a> {
    index: usize,
    number: u32,
    /// With only the seams within its own body.
    piece: &'a Piece,
    at: Transform,
}

/// Whoever moves a probe, and what stops them.
pub(super) trait Caster {
    /// Whether a body, by index, stops the probe at a contact.
    fn blocks(&self, index: usize, contact: &ContactPoint) -> bool;

    fn solidity(&self, neighbour: &Neighbour) -> Solidity;
}

/// A shape cast, which one-way bodies stop from every side.
struct PlainCast;

impl Caster for PlainCast {
    fn blocks(&self, _: usize, _: &ContactPoint) -> bool {
        true
    }

    fn solidity(&self, _: &Neighbour) -> Solidity {
        Solidity::Whole
    }
}

/// The earliest hit so far.
#[derive(Default)]
struct Earliest {
    hit: Option<CastHit>,
    /// What breaks a tie: the body's rank and the piece's number.
    order: (u32, u32),
}

impl Earliest {
    fn limit(&self) -> f64 {
        self.hit.map_or(1.0, |hit| hit.fraction)
    }

    fn offer(&mut self, hit: CastHit, order: (u32, u32)) {
        if self.hit.is_none_or(|first| (hit.fraction, order) < (first.fraction, self.order)) {
            (self.hit, self.order) = (Some(hit), order);
        }
    }
}

impl Search<'_> {
    pub fn at_point(&self, point: Vec2) -> Vec<BodyId> {
        self.list(Aabb::around(point, 0.0), &|target| target.piece.distance(target.at.undo(point)) <= 0.0)
    }

    /// The region may be flat, or a single point.
    pub fn in_region(&self, region: Aabb) -> Vec<BodyId> {
        let Vec2 { x, y } = region.size() * 0.5;
        let corners = [(-x, -y), (x, -y), (x, y), (-x, y)].map(Vec2::from);
        let piece = match (x > 0.0, y > 0.0) {
            (true, true) => Piece::convex(&corners, 0.0),
            (false, false) => return self.at_point(region.min),
            _ => Piece::convex(&[corners[0], corners[2]], 0.0),
        };
        let at = Transform { position: region.center(), rotation: Rotation::IDENTITY };
        self.list(region, &|target| clearance(&piece, &at, target.piece, &target.at) <= 0.0)
    }

    pub fn overlapping(&self, probe: &Probe, position: Vec2) -> Vec<BodyId> {
        let (at, mut found) = (probe.at(position), Vec::new());
        for piece in &probe.form.pieces {
            self.collect(piece.aabb(&at), &mut found, &|target| clearance(piece, &at, target.piece, &target.at) <= 0.0);
        }
        self.in_order(found)
    }

    pub fn cast_ray(&self, origin: Vec2, translation: Vec2) -> Option<CastHit> {
        let mut earliest = Earliest::default();
        // A ray that starts in one piece of a body must not hit the next.
        let mut around_origin: Option<Vec<BodyId>> = None;
        let mut starts_inside = |target: &Target| {
            let holds_origin = |target: &Target| target.piece.distance(target.at.undo(origin)) < 0.0;
            self.bodies.properties[target.index].is(Flags::COMPOUND)
                && self.bodies.form(target.index).is_some_and(|form| form.area > 0.0)
                && around_origin
                    .get_or_insert_with(|| self.list(Aabb::around(origin, 0.0), &holds_origin))
                    .contains(&self.bodies.id(target.index))
        };
        self.visit(Reach::Line { origin, translation, radius: 0.0 }, self.filter.walls, &mut |target, order| {
            let spare = &mut None;
            let piece = self.piece_for_ray(target, origin, translation, spare);
            if let Some((fraction, normal)) = cast_ray(piece, &target.at, origin, translation)
                && fraction <= earliest.limit()
                && !starts_inside(target)
            {
                let body = self.id(target);
                earliest.offer(CastHit { body, point: origin + translation * fraction, normal, fraction }, order);
            }
            earliest.limit()
        });
        earliest.hit
    }

    /// A piece with its seams, if the ray comes near them. Bodies that it starts in or leaves at once hide nothing from it.
    #[inline]
    fn piece_for_ray<'a>(
        &'a self,
        target: &Target<'a>,
        origin: Vec2,
        way: Vec2,
        spare: &'a mut Option<Piece>,
    ) -> &'a Piece {
        let properties = &self.bodies.properties[target.index];
        let crack = crack(properties.size, target.at.position.taxicab() + 2.0 * properties.radius);
        if !properties.may_have_seams() || !passes_corner(target.piece, &target.at, origin, way, crack) {
            return target.piece;
        }
        let behind = origin - way.normalized().unwrap_or_default() * (SEAM_FAR * crack);
        let solidity = |neighbour: &Neighbour| {
            let is_left =
                self.bodies.index(neighbour.id).is_ok_and(|index| self.bodies.distance(index, behind, 0.0) < -crack);
            if self.filter.sees(neighbour) && !is_left { Solidity::Whole } else { Solidity::Nothing }
        };
        self.bodies.welded_piece(target.index, target.number, solidity, spare)
    }

    /// A piece with its seams, as a probe meets it.
    fn piece_for_probe<'a>(
        &'a self,
        target: &Target<'a>,
        caster: &dyn Caster,
        spare: &'a mut Option<Piece>,
    ) -> &'a Piece {
        let solidity =
            |other: &Neighbour| if self.filter.sees(other) { caster.solidity(other) } else { Solidity::Nothing };
        self.bodies.welded_piece(target.index, target.number, solidity, spare)
    }

    pub fn cast_shape(&self, probe: &Probe, position: Vec2, translation: Vec2) -> Option<CastHit> {
        self.sweep(probe, position, translation, 0.0, &PlainCast)
    }

    /// Casts a probe until it is `gap` from a body that blocks it at that contact.
    pub(super) fn sweep(
        &self,
        probe: &Probe,
        position: Vec2,
        translation: Vec2,
        gap: f64,
        caster: &dyn Caster,
    ) -> Option<CastHit> {
        let path = Path { position, velocity: translation, angle: probe.angle, ..Path::default() };
        let mut earliest = Earliest::default();
        for piece in &probe.form.pieces {
            let (center, radius) = piece.bounding_circle();
            let (origin, radius) = (probe.at(position).apply(center), radius * (1.0 + AT_THE_HIT) + gap);
            self.visit(Reach::Line { origin, translation, radius }, self.filter.walls, &mut |target, order| {
                let still = Path {
                    position: target.at.position,
                    angle: self.bodies.path[target.index].angle,
                    ..Path::default()
                };
                let spare = &mut None;
                let welded = self.piece_for_probe(target, caster, spare);
                if let Some(fraction) = time_of_impact(welded, &still, piece, &path, 0.0, 1.0, -gap)
                    && fraction <= earliest.limit()
                {
                    let at = probe.at(path.position_at(fraction));
                    let rounding =
                        CAST_ROUNDING * (at.position.taxicab() + target.at.position.taxicab() + translation.taxicab());
                    let contacts = manifold(welded, &target.at, piece, &at, gap + AT_THE_HIT * piece.size() + rounding);
                    let rate = |point: &&ContactPoint| point.normal.dot(translation);
                    let squarest = contacts.points().iter().min_by(|a, b| rate(a).total_cmp(&rate(b)));
                    if let Some(contact) = squarest.filter(|contact| caster.blocks(target.index, contact)) {
                        let (body, normal) = (self.id(target), contact.normal);
                        let point = contact.position - normal * (0.5 * contact.gap);
                        earliest.offer(CastHit { body, point, normal, fraction }, order);
                    }
                }
                earliest.limit()
            });
        }
        earliest.hit
    }

    /// The probe's deepest contact within `margin` of a body that blocks it. The normal points at the probe.
    pub(super) fn deepest(
        &self,
        probe: &Probe,
        position: Vec2,
        margin: f64,
        caster: &dyn Caster,
    ) -> Option<ContactPoint> {
        let at = probe.at(position);
        let mut deepest: Option<(ContactPoint, (u32, u32))> = None;
        for piece in &probe.form.pieces {
            self.visit(Reach::Region(piece.aabb(&at).grown(margin)), self.filter.walls, &mut |target, order| {
                for point in
                    manifold(self.piece_for_probe(target, caster, &mut None), &target.at, piece, &at, margin).points()
                {
                    if deepest.is_none_or(|first| (point.gap, order) < (first.0.gap, first.1))
                        && caster.blocks(target.index, point)
                    {
                        deepest = Some((*point, order));
                    }
                }
                1.0
            });
        }
        deepest.map(|deepest| deepest.0)
    }

    fn id(&self, target: &Target) -> Option<BodyId> {
        (target.index >= FIRST_BODY).then(|| self.bodies.id(target.index))
    }

    fn list(&self, region: Aabb, test: &dyn Fn(&Target) -> bool) -> Vec<BodyId> {
        let mut found = Vec::new();
        self.collect(region, &mut found, test);
        self.in_order(found)
    }

    fn collect(&self, region: Aabb, found: &mut Vec<(u32, usize)>, test: &dyn Fn(&Target) -> bool) {
        self.visit(Reach::Region(region), false, &mut |target, (rank, _)| {
            if found.last() != Some(&(rank, target.index)) && test(target) {
                found.push((rank, target.index));
            }
            1.0
        });
    }

    fn in_order(&self, mut found: Vec<(u32, usize)>) -> Vec<BodyId> {
        sort_by_number(&mut found, |&(rank, _)| rank);
        found.dedup();
        found.into_iter().map(|(_, index)| self.bodies.id(index)).collect()
    }

    /// Visits admitted pieces, each with its place in the order that breaks ties.
    fn visit(&self, reach: Reach, walls: bool, visit: &mut dyn FnMut(&Target, (u32, u32)) -> f64) {
        let mut visit = |index: usize, number: u32, rank: u32| {
            let spare = &mut None;
            visit(
                &Target {
                    index,
                    number,
                    piece: self.bodies.piece(index, number, spare),
                    at: self.bodies.transform(index),
                },
                (rank, number),
            )
        };
        let mut limit = 1.0;
        if walls && self.has_walls {
            (FIRST_WALL..FIRST_BODY).for_each(|wall| limit = visit(wall, 0, u32::MAX));
        }
        let admits = |index: usize| self.filter.admits(self.bodies, index);
        self.index.pieces_within(reach, limit, self.filter.sensors, admits, &mut |index, number| {
            visit(index, number, self.bodies.rank[index])
        });
    }
}
