//! The lasting contacts of a world: rows for those awake, and a plain list for those asleep.

use super::directory::Directory;
use super::effort::Effort;
use super::passes::Memory;
use super::rows::{Place, Rows};
use super::{ball_row, shape_row};
use crate::body::{Bodies, Flags};
use crate::link::{Link, Points};
use crate::reuse::reusable;

/// Which rows a contact is in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Balls,
    Shapes,
}

impl Kind {
    pub const BOTH: [Kind; 2] = [Kind::Balls, Kind::Shapes];

    pub fn of(bodies: &Bodies, link: &Link) -> Kind {
        let plain = bodies.solid[link.a as usize].is_plain_ball() && bodies.solid[link.b as usize].is_plain_ball();
        if plain { Kind::Balls } else { Kind::Shapes }
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Contacts {
        pub(super) balls: Rows<{ ball_row::FIELDS }>,
        pub(super) shapes: Rows<{ shape_row::FIELDS }>,
        pub(super) dormant: Vec<(Link, Memory)>,
        pub effort: Effort,
        /// Of the rows.
        pub(super) directory: Directory,
    }
}

impl Contacts {
    /// Contacts that are awake.
    pub fn len(&self) -> usize {
        self.balls.len() + self.shapes.len()
    }

    #[inline]
    pub fn contains(&self, link: &Link) -> bool {
        self.directory.contains(link)
    }

    /// Starts to fetch what making, judging or ending a contact will read.
    #[inline]
    pub(super) fn warm(&self, bodies: &Bodies, link: &Link) {
        bodies.warm(link.a as usize);
        bodies.warm(link.b as usize);
        self.directory.warm(link.a, link.b);
    }

    #[inline]
    pub(super) fn link(&self, kind: Kind, place: Place) -> Link {
        let piece = |field| if kind == Kind::Balls { 0 } else { self.shapes.fields(place)(field).to_bits() };
        let (a, b) = if kind == Kind::Balls { self.balls.bodies(place) } else { self.shapes.bodies(place) };
        Link { a, b, piece_a: piece(shape_row::PIECE_A), piece_b: piece(shape_row::PIECE_B) }
    }

    pub(super) fn memory(&self, kind: Kind, place: Place) -> Memory {
        match kind {
            Kind::Balls => ball_row::memory(self.balls.fields(place)),
            Kind::Shapes => shape_row::memory(self.shapes.fields(place)),
        }
    }

    fn places(&self) -> impl Iterator<Item = (Kind, Place)> {
        self.balls
            .places()
            .map(|place| (Kind::Balls, place))
            .chain(self.shapes.places().map(|place| (Kind::Shapes, place)))
    }

    pub fn awake_links(&self) -> impl Iterator<Item = Link> {
        self.places().map(|(kind, place)| self.link(kind, place))
    }

    /// Every contact, awake or asleep, and whether it bears any force.
    pub fn each(&self, mut visit: impl FnMut(Link, bool)) {
        self.places().for_each(|(kind, place)| visit(self.link(kind, place), self.memory(kind, place).load() > 0.0));
        self.dormant.iter().for_each(|(link, memory)| visit(*link, memory.load() > 0.0));
    }

    /// Builds a contact's row from its points: a new row, or over the one at `place`.
    pub(super) fn put(&mut self, bodies: &Bodies, link: &Link, points: &Points, memory: &Memory, place: Option<Place>) {
        let Some(point) = points.iter().next() else { return };
        match (Kind::of(bodies, link), place) {
            (Kind::Balls, Some(place)) => self.balls.write(place, &ball_row::build(bodies, link, point, memory)),
            (Kind::Balls, None) => self.balls.insert(&ball_row::build(bodies, link, point, memory), true, 0),
            (Kind::Shapes, Some(place)) => self.shapes.write(place, &shape_row::build(bodies, link, points, memory)),
            (Kind::Shapes, None) => {
                let b_is_dynamic = bodies.solid[link.b as usize].is(Flags::DYNAMIC);
                self.shapes.insert(&shape_row::build(bodies, link, points, memory), b_is_dynamic, 0);
            }
        }
        if place.is_none() {
            self.directory.insert(link);
        }
    }

    /// Turns the impulses of one of `from` substeps into those of one of `to`.
    pub(super) fn share_out(&mut self, from: usize, to: usize) {
        if from != to {
            self.balls.scale(&ball_row::IMPULSES, from as f32 / to as f32);
            self.shapes.scale(&shape_row::IMPULSES, from as f32 / to as f32);
        }
    }

    pub(super) fn remove(&mut self, kind: Kind, place: Place) {
        let link = self.link(kind, place);
        self.directory.remove(&link);
        match kind {
            Kind::Balls => self.balls.remove(place),
            Kind::Shapes => self.shapes.remove(place),
        }
    }

    /// Takes out of the rows the contacts that `leaving` picks, and keeps them as dormant.
    pub fn shelve(&mut self, leaving: impl Fn(&Link) -> bool) {
        let picked: Vec<_> = self.places().filter(|&(kind, place)| leaving(&self.link(kind, place))).collect();
        let first = self.dormant.len();
        for &(kind, place) in picked.iter().rev() {
            self.dormant.push((self.link(kind, place), self.memory(kind, place)));
            self.remove(kind, place);
        }
        // They will be coloured in this order, which must not depend on that of the rows.
        self.dormant[first..].sort_unstable_by_key(|&(link, _)| link);
    }

    pub fn dormant_links(&self) -> impl Iterator<Item = &Link> {
        self.dormant.iter().map(|(link, _)| link)
    }

    /// Follows the bodies to their new indices. Only dormant contacts may name a body that has none.
    pub fn renumber(&mut self, new_index: &[u32], bodies: &Bodies) {
        let is_dynamic = |index: u32| bodies.solid[index as usize].is(Flags::DYNAMIC);
        self.balls.renumber(new_index, is_dynamic);
        self.shapes.renumber(new_index, is_dynamic);
        self.dormant.retain_mut(|(link, _)| {
            (link.a, link.b) = (new_index[link.a as usize], new_index[link.b as usize]);
            (link.a.max(link.b) as usize) < bodies.len()
        });
        self.relist();
    }

    /// Makes the directory match the rows.
    pub(super) fn relist(&mut self) {
        let mut directory = std::mem::take(&mut self.directory);
        directory.clear();
        self.awake_links().for_each(|link| directory.insert(&link));
        self.directory = directory;
    }
}
