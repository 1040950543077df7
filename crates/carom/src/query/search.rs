//! The pieces that a filter admits, and which of them overlap something.
//!
//! Lists are in the order that the bodies were added, so an answer never depends on how the pieces were found.

use super::filter::Filter;
use super::index::{Index, Reach};
use super::probe::Probe;
use crate::body::{Bodies, FIRST_BODY, FIRST_WALL, Flags, Neighbour};
use crate::collide::clearance;
use crate::math::{Aabb, Rotation, Transform, sort_by_number};
use crate::shape::Piece;
use crate::{BodyId, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub bodies: &'a Bodies,
    pub index: Index<'a>,
    pub has_walls: bool,
    pub dt: f64,
    pub filter: Filter,
    pub except: &'a [BodyId],
}

/// One piece of a body or a wall, and where it is.
pub(super) struct Target<'a> {
    pub index: usize,
    pub number: u32,
    /// With only the seams within its own body.
    pub piece: &'a Piece,
    pub at: Transform,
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
        for piece in &probe.pieces {
            self.collect(piece.aabb(&at), &mut found, &|target| clearance(piece, &at, target.piece, &target.at) <= 0.0);
        }
        self.in_order(found)
    }

    #[inline]
    fn sees_layers(&self, layers: u32, mask: u32) -> bool {
        layers & self.filter.mask != 0 && self.filter.layers.is_none_or(|own| own & mask != 0)
    }

    fn skips(&self, id: BodyId, group: u32) -> bool {
        self.filter.excluded == Some(id) || self.except.contains(&id) || group != 0 && group == self.filter.group
    }

    /// Whether it sees a shape that another is welded to.
    #[inline]
    pub(super) fn sees(&self, neighbour: &Neighbour) -> bool {
        self.sees_layers(neighbour.layers, neighbour.mask) && !self.skips(neighbour.id, neighbour.group)
    }

    /// Whether it may see some shape of a body.
    #[inline]
    fn admits(&self, index: usize) -> bool {
        let (bodies, properties) = (self.bodies, &self.bodies.properties[index]);
        let skips_any = self.filter.excluded.is_some() || !self.except.is_empty() || self.filter.group != 0;
        self.sees_layers(properties.layers, properties.mask)
            && !properties.is_absent()
            && (self.filter.sensors || !properties.is(Flags::SENSOR))
            && !(skips_any && self.skips(bodies.id(index), bodies.details(index).group))
    }

    #[inline]
    fn admits_piece(&self, index: usize, piece: u32) -> bool {
        !self.bodies.properties[index].is(Flags::VARIED) || {
            let surface = self.bodies.surface(index, piece);
            self.sees_layers(surface.layers, surface.mask) && (self.filter.sensors || !surface.sensor)
        }
    }

    /// The body and the shape, unless it is a wall.
    pub(super) fn name(&self, target: &Target) -> (Option<BodyId>, Option<u32>) {
        (target.index >= FIRST_BODY).then(|| (self.bodies.id(target.index), target.piece.shape)).unzip()
    }

    pub(super) fn list(&self, region: Aabb, test: &dyn Fn(&Target) -> bool) -> Vec<BodyId> {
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
    pub(super) fn visit(&self, reach: Reach, walls: bool, visit: &mut dyn FnMut(&Target, (u32, u32)) -> f64) {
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
        let admits = |index: usize| self.admits(index);
        self.index.pieces_within(reach, limit, self.filter.sensors, admits, &mut |index, number| {
            if self.admits_piece(index, number) {
                limit = visit(index, number, self.bodies.rank[index]);
            }
            limit
        });
    }
}
