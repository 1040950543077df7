//! Rays and moving shapes. Of two hits at one fraction the earlier body's counts.

use super::index::Reach;
use super::probe::Probe;
use super::search::{Search, Target};
use crate::body::{Flags, Neighbour, Solidity};
use crate::collide::{ContactPoint, cast_ray, manifold, passes_corner, time_of_impact};
use crate::math::{Aabb, Path, in_order, sort_by_number, then};
use crate::shape::{Piece, crack};
use crate::tolerance::{AT_THE_HIT, CAST_ROUNDING, ONE_WAY_COSINE, ONE_WAY_DEPTH, SEAM_FAR};
use crate::{BodyId, Vec2};

/// Where a ray or a moving shape first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What was hit, or `None` for a wall of the bounds.
    pub body: Option<BodyId>,
    /// The place of the shape among the body's [`shapes`](crate::BodyRef::shapes), or `None` for a wall.
    pub shape: Option<u32>,
    /// Where, on its surface.
    pub point: Vec2,
    /// The direction out of that surface, of length 1.
    pub normal: Vec2,
    /// How much of the translation came before the hit, from 0 to 1.
    pub fraction: f64,
}

/// Whoever moves a probe, and what stops them.
pub(super) trait Caster {
    /// Whether a piece stops the probe at a contact, whose normal points at the probe.
    fn blocks(&self, target: &Target, contact: &ContactPoint) -> bool;

    fn solidity(&self, neighbour: &Neighbour) -> Solidity;
}

/// The cast of a shape of this size.
struct PlainCast<'a>(&'a Search<'a>, f64);

impl Caster for PlainCast<'_> {
    fn blocks(&self, target: &Target, contact: &ContactPoint) -> bool {
        self.0.is_stopped(target, contact.normal, contact.gap < -ONE_WAY_DEPTH * self.1)
    }

    fn solidity(&self, neighbour: &Neighbour) -> Solidity {
        self.0.solidity(neighbour)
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
    /// Whether a cast is stopped where it meets a piece. One that honours a one-way piece must land on its open face.
    #[inline]
    fn is_stopped(&self, target: &Target, normal: Vec2, is_deep: bool) -> bool {
        let one_way = self.filter.one_way.then(|| self.bodies.one_way(target.index, target.number)).flatten();
        one_way.is_none_or(|way| !is_deep && normal.dot(way) > ONE_WAY_COSINE * way.length())
    }

    fn solidity(&self, neighbour: &Neighbour) -> Solidity {
        if self.filter.one_way { neighbour.solidity() } else { Solidity::Whole }
    }

    pub fn cast_ray(&self, origin: Vec2, translation: Vec2) -> Option<CastHit> {
        let mut earliest = Earliest::default();
        self.follow_ray(origin, translation, &mut |hit, order| {
            earliest.offer(hit, order);
            earliest.limit()
        });
        earliest.hit
    }

    /// The first hit on each shape, nearest first.
    pub fn cast_ray_all(&self, origin: Vec2, translation: Vec2) -> Vec<CastHit> {
        let mut hits = Vec::new();
        self.follow_ray(origin, translation, &mut |hit, order| (hits.push((hit, order)), 1.0).1);
        let in_turn = |&(hit, (rank, piece)): &(CastHit, (u32, u32))| {
            then(in_order(hit.fraction + 0.0), u64::from(rank) << 32 | u64::from(piece))
        };
        sort_by_number(&mut hits, in_turn);
        sort_by_number(&mut hits, |(hit, (rank, _))| then((*rank).into(), hit.shape.unwrap_or(0).into()));
        hits.dedup_by_key(|(hit, _)| (hit.body, hit.shape));
        sort_by_number(&mut hits, in_turn);
        hits.into_iter().map(|(hit, _)| hit).collect()
    }

    /// Gives hits to `found`, which returns the fraction of the ray that is still of interest.
    fn follow_ray(&self, origin: Vec2, translation: Vec2, found: &mut dyn FnMut(CastHit, (u32, u32)) -> f64) {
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
        let mut limit = 1.0;
        self.visit(Reach::Line { origin, translation, radius: 0.0 }, self.filter.walls, &mut |target, order| {
            let spare = &mut None;
            let piece = self.piece_for_ray(target, origin, translation, spare);
            if let Some((fraction, normal)) = cast_ray(piece, &target.at, origin, translation)
                && fraction <= limit
                && self.is_stopped(target, normal, false)
                && !starts_inside(target)
            {
                let (body, shape) = self.name(target);
                limit = found(CastHit { body, shape, point: origin + translation * fraction, normal, fraction }, order);
            }
            limit
        });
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
            if self.sees(neighbour) && !is_left { self.solidity(neighbour) } else { Solidity::Nothing }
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
        let solidity = |other: &Neighbour| if self.sees(other) { caster.solidity(other) } else { Solidity::Nothing };
        self.bodies.welded_piece(target.index, target.number, solidity, spare)
    }

    pub fn cast_shape(&self, probe: &Probe, position: Vec2, translation: Vec2) -> Option<CastHit> {
        self.sweep(probe, position, translation, 0.0, &PlainCast(self, probe.size()))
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
        for piece in &probe.pieces {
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
                    if let Some(contact) = squarest.filter(|contact| caster.blocks(target, contact)) {
                        let ((body, shape), normal) = (self.name(target), contact.normal);
                        let point = contact.position - normal * (0.5 * contact.gap);
                        earliest.offer(CastHit { body, shape, point, normal, fraction }, order);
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
        for piece in &probe.pieces {
            self.visit(Reach::Region(piece.aabb(&at).grown(margin)), self.filter.walls, &mut |target, order| {
                for point in
                    manifold(self.piece_for_probe(target, caster, &mut None), &target.at, piece, &at, margin).points()
                {
                    if deepest.is_none_or(|first| (point.gap, order) < (first.0.gap, first.1))
                        && caster.blocks(target, point)
                    {
                        deepest = Some((*point, order));
                    }
                }
                1.0
            });
        }
        deepest.map(|deepest| deepest.0)
    }
}
