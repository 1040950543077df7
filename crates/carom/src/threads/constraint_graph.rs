//! Graph colouring: contacts laid out for SIMD lanes and threads, and kept that way from step to step.
//!
//! A row is `N` numbers and two bodies. Rows are sorted into colours in which no dynamic body appears twice, so that all
//! the rows of a colour can be solved at once: in any order, by lanes of any width, on any number of threads, and with
//! the same bits every time. A row keeps its colour for as long as it lasts.
//!
//! The rows are also in *tiers*, which are solved one after another. All the rows of an island are in one tier.

use super::colour::{COLOURS, Colour, Row};
use crate::math::sort_by_number;
use crate::reuse::{Destination, Paged};
use crate::simd::{BLOCK, prefetch};

/// The bodies of a colour with fewer rows than this fit the processor's cache in any order.
const WORTH_SORTING: usize = 512;
/// A colour of rows with `N` numbers is sorted once `N` in this many are strays. A long row is dear to move, and its bodies
/// are a small part of what it fetches.
const STRAYS_TO_SORT: usize = 80;

/// Where a row is. Removing a row moves the last of its colour into its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub tier: u8,
    pub colour: u8,
    index: u32,
}

#[derive(Default)]
pub(crate) struct ConstraintGraph<const N: usize> {
    /// By tier, then by colour.
    pub(super) tiers: Vec<Vec<Colour<N>>>,
    len: usize,
    /// By index: the colours that a dynamic body is in.
    used: Paged<u64>,
    /// No row has a body of higher index. Passes rely on it in place of bounds checks.
    pub(super) last_body: u32,
}

impl<const N: usize> ConstraintGraph<N> {
    /// Keeps the memory of colours that `source` lacks.
    pub fn copy_from(&mut self, source: &Self, destination: Destination) {
        self.tiers.resize_with(self.tiers.len().max(source.tiers.len()), Vec::new);
        for (tier, ours) in self.tiers.iter_mut().enumerate() {
            let theirs = source.tiers.get(tier).map_or(&[][..], Vec::as_slice);
            ours.extend((ours.len()..theirs.len()).map(Colour::new));
            for (colour, rows) in ours.iter_mut().enumerate() {
                rows.copy_from(theirs.get(colour).unwrap_or(&Colour::new(colour)));
            }
        }
        (self.len, self.last_body) = (source.len, source.last_body);
        self.used.copy_from(&source.used, destination);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// No row is in a higher tier than these.
    pub fn tiers(&self) -> std::ops::Range<usize> {
        0..self.tiers.len()
    }

    #[inline]
    fn colour(&self, place: Place) -> &Colour<N> {
        &self.tiers[usize::from(place.tier)][usize::from(place.colour)]
    }

    #[inline]
    fn colour_mut(&mut self, place: Place) -> &mut Colour<N> {
        &mut self.tiers[usize::from(place.tier)][usize::from(place.colour)]
    }

    /// Each colour, with the place of its first row.
    fn colours(&self) -> impl Iterator<Item = (Place, &Colour<N>)> {
        let tiers = (0..).zip(&self.tiers);
        tiers.flat_map(|(tier, all)| (0..).zip(all).map(move |(colour, rows)| (Place { tier, colour, index: 0 }, rows)))
    }

    /// Starts to fetch what adding or removing a row of this body will read.
    #[inline]
    pub fn prefetch_colours(&self, body: usize) {
        prefetch(&self.used, body);
    }

    /// Starts to fetch a row's bodies and its tag.
    #[inline]
    pub fn prefetch(&self, place: Place) {
        let (rows, index) = (self.colour(place), place.index as usize);
        if let Some(block) = rows.blocks.get(rows.block_and_lane(index).0) {
            prefetch(&block.a, 0);
            prefetch(&block.b, 0);
        }
        prefetch(&rows.tags, index);
    }

    /// Takes for two bodies the first colour, from `least` on, in which neither is.
    #[inline]
    fn take_colour(&mut self, [a, b]: [u32; 2], b_is_dynamic: bool, least: usize) -> usize {
        self.last_body = self.last_body.max(a).max(b);
        let (a, b) = (a as usize, if b_is_dynamic { b } else { a } as usize);
        self.used.grow(a.max(b) + 1, 0);
        let colour = (self.used[a] | self.used[b] | !u64::MAX.unbounded_shl(least as u32)).trailing_ones();
        [a, b].into_iter().for_each(|body| self.used[body] |= 1u64.unbounded_shl(colour));
        colour as usize
    }

    #[inline]
    fn give_back_colour(&mut self, place: Place) {
        for body in self.bodies(place).into_iter().map(|body| body as usize) {
            if self.used.get(body).is_some_and(|&used| used != 0) {
                self.used[body] &= !1u64.unbounded_shl(place.colour.into());
            }
        }
    }

    /// Adds a row to the first colour, from `least` on, that has room for its dynamic bodies.
    pub fn insert(&mut self, row: &Row<N>, b_is_dynamic: bool, tier: usize, least: usize) -> Place {
        let colour = self.take_colour([row.a, row.b], b_is_dynamic, least);
        self.tiers.resize_with(self.tiers.len().max(tier + 1), Vec::new);
        let colours = &mut self.tiers[tier];
        colours.extend((colours.len()..colour + 1).map(Colour::new));
        self.len += 1;
        Place { tier: tier as u8, colour: colour as u8, index: colours[colour].push(row) as u32 }
    }

    /// Returns the tag of the row that takes its place.
    pub fn remove(&mut self, place: Place) -> Option<u32> {
        self.give_back_colour(place);
        self.len -= 1;
        self.colour_mut(place).remove(place.index as usize)
    }

    #[inline]
    pub fn bodies(&self, place: Place) -> [u32; 2] {
        self.colour(place).bodies(place.index as usize)
    }

    #[inline]
    pub fn tag(&self, place: Place) -> u32 {
        self.colour(place).tags[place.index as usize]
    }

    #[inline]
    pub fn fields(&self, place: Place) -> impl Fn(usize) -> f32 {
        self.colour(place).fields(place.index as usize)
    }

    #[inline]
    pub fn read(&self, place: Place) -> Row<N> {
        self.colour(place).read(place.index as usize)
    }

    /// Gives a row new numbers. Its bodies, and so its colour, stay.
    #[inline]
    pub fn set_fields(&mut self, place: Place, fields: &[f32; N]) {
        self.colour_mut(place).set_fields(place.index as usize, fields);
    }

    /// Visits the two bodies of every row.
    #[inline]
    pub fn each_pair(&self, mut visit: impl FnMut([u32; 2])) {
        self.tiers.iter().flatten().for_each(|rows| rows.each_pair(&mut visit));
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.colours().flat_map(|(first, rows)| (0..rows.len() as u32).map(move |index| Place { index, ..first }))
    }

    /// Adds to `out` the rows of a tier whose `field` is flagged. Taken from the back, they may be removed as they come.
    pub fn flagged(&self, tier: usize, field: usize, out: &mut Vec<Place>) {
        for (colour, rows) in (0..).zip(self.tiers.get(tier).into_iter().flatten()) {
            rows.flagged(field, |index| out.push(Place { tier: tier as u8, colour, index: index as u32 }));
        }
    }

    /// Puts the most disordered colour, if any needs it, in the order of its bodies, so that a pass streams through
    /// them. The rows that fit no colour are solved one by one, so their order does reach the result, and they are put
    /// in that of `key`.
    ///
    /// `order` is working memory, and `moved` is told the tag and the new place of each row.
    pub fn sort(&mut self, order: &mut Vec<u64>, key: impl Fn(&Row<N>) -> u128, mut moved: impl FnMut(u32, Place)) {
        let mut arrange = |graph: &mut Self, first: Place, order: &mut [u64]| {
            let rows = graph.colour_mut(first);
            rows.arrange(order);
            (0..).zip(&rows.tags).for_each(|(index, &tag)| moved(tag, Place { index, ..first }));
        };
        order.clear();
        order.reserve(self.colours().next().map_or(0, |(_, rows)| rows.tags.capacity()));
        let disordered = self.colours().filter(|(first, rows)| {
            usize::from(first.colour) < COLOURS
                && rows.len() > WORTH_SORTING
                && STRAYS_TO_SORT * rows.strays > N * rows.len()
        });
        if let Some((first, rows)) = disordered.max_by_key(|(_, rows)| rows.strays) {
            order.extend((0..rows.len()).map(|index| u64::from(rows.bodies(index)[0]) << 32 | index as u64));
            order.sort_unstable();
            arrange(self, first, order);
        }
        for tier in self.tiers() {
            if let Some(rows) = self.tiers[tier].get(COLOURS).filter(|rows| rows.strays > 0) {
                order.clear();
                order.extend(0..rows.len() as u64);
                sort_by_number(order, |&index| key(&rows.read(index as usize)));
                arrange(self, Place { tier: tier as u8, colour: COLOURS as u8, index: 0 }, order);
            }
        }
    }

    /// Makes two tiers trade all their rows. `moved` is told the tag and the new place of each.
    pub fn swap_tiers(&mut self, both: [usize; 2], mut moved: impl FnMut(u32, Place)) {
        self.tiers.resize_with(self.tiers.len().max(both[0].max(both[1]) + 1), Vec::new);
        self.tiers.swap(both[0], both[1]);
        for (first, rows) in self.colours().filter(|(first, _)| both.contains(&first.tier.into())) {
            (0..).zip(&rows.tags).for_each(|(index, &tag)| moved(tag, Place { index, ..first }));
        }
    }

    pub fn scale(&mut self, tier: usize, fields: &[usize], factor: f32) {
        for block in self.tiers.get_mut(tier).into_iter().flatten().flat_map(|colour| &mut colour.blocks) {
            fields.iter().for_each(|&field| block.fields[field].iter_mut().for_each(|value| *value *= factor));
        }
    }

    /// Adds these fields of a tier's rows to `sums`, which starts empty.
    pub fn add_up(&self, tier: usize, fields: &[usize], sums: &mut Vec<[f32; BLOCK]>) {
        let blocks = self.tiers.get(tier).into_iter().flatten().flat_map(|colour| &colour.blocks);
        sums.resize(blocks.clone().count() * fields.len(), [0.0; BLOCK]);
        for (block, sums) in blocks.zip(sums.chunks_mut(fields.len())) {
            for (&field, sum) in fields.iter().zip(sums) {
                sum.iter_mut().zip(&block.fields[field]).for_each(|(sum, value)| *sum += value);
            }
        }
    }

    /// The rows of a tier, each with the block and the lane at which [`add_up`](Self::add_up) has it.
    pub fn seats(&self, tier: usize) -> impl Iterator<Item = (Place, usize, usize)> {
        let mut blocks = 0;
        self.colours().filter(move |(first, _)| usize::from(first.tier) == tier).flat_map(move |(first, rows)| {
            let before = blocks;
            blocks += rows.blocks.len();
            (0..rows.len()).map(move |index| {
                let (block, lane) = rows.block_and_lane(index);
                (Place { index: index as u32, ..first }, before + block, lane)
            })
        })
    }

    /// Follows bodies to their new indices, all of which are below `len`. `places` are all the rows of those that move,
    /// each once, and `is_dynamic` takes an old index.
    pub fn renumber(
        &mut self,
        places: &[Place],
        new_index: impl Fn(u32) -> u32,
        is_dynamic: impl Fn(u32) -> bool,
        len: usize,
    ) {
        places.iter().for_each(|&place| self.give_back_colour(place));
        for &place in places {
            let bodies = self.bodies(place);
            let colour = self.take_colour(bodies.map(&new_index), is_dynamic(bodies[1]), place.colour.into());
            assert_eq!(colour, usize::from(place.colour), "a row of a moved body was left out");
            self.colour_mut(place).set_bodies(place.index as usize, bodies.map(&new_index));
        }
        // Passes trust the bound, so it comes down only to what the rows are seen to hold.
        if self.last_body as usize >= len {
            self.last_body = self.colours().map(|(_, rows)| rows.last_body()).max().unwrap_or(0);
        }
    }
}
