//! The lasting contacts of a world: rows for those awake, and a plain list for those asleep.

use super::impulses::Impulses;
use super::pair::ContactPair;
use super::set::ContactSet;
use super::{ball_row, shape_row};
use crate::body::{Bodies, Flags};
use crate::reuse::reusable;
use crate::threads::{ConstraintGraph, Place, Row};

/// Which rows a contact is in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowKind {
    Balls,
    Shapes,
}

impl RowKind {
    pub fn of(bodies: &Bodies, pair: &ContactPair) -> RowKind {
        let plain =
            bodies.properties[pair.a as usize].is_plain_ball() && bodies.properties[pair.b as usize].is_plain_ball();
        if plain { RowKind::Balls } else { RowKind::Shapes }
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Contacts {
        pub balls: ConstraintGraph<{ ball_row::FIELDS }>,
        pub shapes: ConstraintGraph<{ shape_row::FIELDS }>,
        pub sleeping: Vec<(ContactPair, Impulses)>,
        /// Of the rows.
        set: ContactSet,
    }
}

impl Contacts {
    /// From what a saved scene holds.
    #[cfg(feature = "scene")]
    pub fn from_parts(
        balls: ConstraintGraph<{ ball_row::FIELDS }>,
        shapes: ConstraintGraph<{ shape_row::FIELDS }>,
        sleeping: Vec<(ContactPair, Impulses)>,
        bodies: &Bodies,
    ) -> Contacts {
        let mut contacts = Contacts { balls, shapes, sleeping, set: ContactSet::default() };
        contacts.relist(bodies);
        contacts
    }

    /// Contacts that are awake.
    pub fn len(&self) -> usize {
        self.balls.len() + self.shapes.len()
    }

    #[inline]
    pub fn contains(&self, pair: &ContactPair) -> bool {
        self.set.contains(pair)
    }

    /// Which pairs have rows.
    #[inline]
    pub fn set(&self) -> &ContactSet {
        &self.set
    }

    /// Starts to fetch what making, judging or ending a contact will read.
    #[inline]
    pub fn prefetch(&self, bodies: &Bodies, pair: &ContactPair) {
        bodies.prefetch(pair.a as usize);
        bodies.prefetch(pair.b as usize);
        self.set.prefetch(pair.a, pair.b);
    }

    #[inline]
    pub fn pair(&self, kind: RowKind, place: Place) -> ContactPair {
        let piece = |field| if kind == RowKind::Balls { 0 } else { self.shapes.fields(place)(field).to_bits() };
        let (a, b) = if kind == RowKind::Balls { self.balls.bodies(place) } else { self.shapes.bodies(place) };
        ContactPair { a, b, piece_a: piece(shape_row::PIECE_A), piece_b: piece(shape_row::PIECE_B) }
    }

    pub fn impulses(&self, kind: RowKind, place: Place) -> Impulses {
        match kind {
            RowKind::Balls => ball_row::impulses(self.balls.fields(place)),
            RowKind::Shapes => shape_row::impulses(self.shapes.fields(place)),
        }
    }

    fn places(&self) -> impl Iterator<Item = (RowKind, Place)> {
        self.balls
            .places()
            .map(|place| (RowKind::Balls, place))
            .chain(self.shapes.places().map(|place| (RowKind::Shapes, place)))
    }

    pub fn awake_pairs(&self) -> impl Iterator<Item = ContactPair> {
        self.places().map(|(kind, place)| self.pair(kind, place))
    }

    /// Every contact, awake or asleep, and whether it bears any force.
    pub fn each(&self, mut visit: impl FnMut(ContactPair, bool)) {
        self.places().for_each(|(kind, place)| visit(self.pair(kind, place), self.impulses(kind, place).load() > 0.0));
        self.sleeping.iter().for_each(|(pair, impulses)| visit(*pair, impulses.load() > 0.0));
    }

    /// Writes the row of two plain balls: a new one, or over the one at `place`.
    pub fn put_balls(
        &mut self,
        bodies: &Bodies,
        pair: &ContactPair,
        fields: [f32; ball_row::FIELDS],
        place: Option<Place>,
    ) {
        put(&mut self.balls, &mut self.set, bodies, pair, fields, place);
    }

    /// The same for any other pair.
    pub fn put_shapes(
        &mut self,
        bodies: &Bodies,
        pair: &ContactPair,
        fields: [f32; shape_row::FIELDS],
        place: Option<Place>,
    ) {
        put(&mut self.shapes, &mut self.set, bodies, pair, fields, place);
    }

    /// Turns the impulses of one of `from` substeps into those of one of `to`.
    pub fn rescale_impulses(&mut self, from: usize, to: usize) {
        if from != to {
            self.balls.scale(&ball_row::IMPULSES, from as f32 / to as f32);
            self.shapes.scale(&shape_row::IMPULSES, from as f32 / to as f32);
        }
    }

    pub fn remove(&mut self, kind: RowKind, place: Place) {
        let pair = self.pair(kind, place);
        self.set.remove(&pair);
        match kind {
            RowKind::Balls => self.balls.remove(place),
            RowKind::Shapes => self.shapes.remove(place),
        }
    }

    /// Takes out of the rows the contacts that `leaving` picks, and keeps them as sleeping.
    pub fn put_to_sleep(&mut self, leaving: impl Fn(&ContactPair) -> bool) {
        let picked: Vec<_> = self.places().filter(|&(kind, place)| leaving(&self.pair(kind, place))).collect();
        let first = self.sleeping.len();
        for &(kind, place) in picked.iter().rev() {
            self.sleeping.push((self.pair(kind, place), self.impulses(kind, place)));
            self.remove(kind, place);
        }
        // They will be coloured in this order, which must not depend on that of the rows.
        self.sleeping[first..].sort_unstable_by_key(|&(pair, _)| pair);
    }

    pub fn sleeping_pairs(&self) -> impl Iterator<Item = &ContactPair> {
        self.sleeping.iter().map(|(pair, _)| pair)
    }

    /// Follows the bodies to their new indices. Only sleeping contacts may name a body that has none.
    pub fn renumber(&mut self, new_index: &[u32], bodies: &Bodies) {
        let is_dynamic = |index: u32| bodies.properties[index as usize].is(Flags::DYNAMIC);
        self.balls.renumber(new_index, is_dynamic);
        self.shapes.renumber(new_index, is_dynamic);
        self.sleeping.retain_mut(|(pair, _)| {
            (pair.a, pair.b) = (new_index[pair.a as usize], new_index[pair.b as usize]);
            (pair.a.max(pair.b) as usize) < bodies.len()
        });
        self.relist(bodies);
    }

    /// Makes the set match the rows.
    fn relist(&mut self, bodies: &Bodies) {
        let mut set = std::mem::take(&mut self.set);
        set.clear();
        self.awake_pairs().for_each(|pair| set.insert(&pair, bodies.len()));
        self.set = set;
    }
}

#[inline]
fn put<const N: usize>(
    rows: &mut ConstraintGraph<N>,
    set: &mut ContactSet,
    bodies: &Bodies,
    pair: &ContactPair,
    fields: [f32; N],
    place: Option<Place>,
) {
    if let Some(place) = place {
        return rows.set_fields(place, &fields);
    }
    rows.insert(&Row { a: pair.a, b: pair.b, fields }, bodies.properties[pair.b as usize].is(Flags::DYNAMIC), 0);
    set.insert(pair, bodies.len());
}
