//! Graph colouring: contacts laid out for SIMD lanes and threads, and kept that way from step to step.
//!
//! A row is `N` numbers and two bodies. Rows are sorted into colours in which no dynamic body appears twice, so that all
//! the rows of a colour can be solved at once: in any order, by lanes of any width, on any number of threads, and with
//! the same bits every time. A row keeps its colour for as long as it lasts.

use crate::reuse::make_room;
use crate::simd::{BLOCK, Offset};

/// Colours that a body's `u64` can keep track of. Rows that fit none of them share one more, and are solved one by one.
pub(crate) const COLOURS: usize = 64;
/// The bodies of a colour with fewer rows than this fit the processor's cache in any order.
const WORTH_SORTING: usize = 512;
/// A colour of rows with `N` numbers is sorted once `N` in this many are strays. A long row is dear to move, and its bodies
/// are a small part of what it fetches.
const STRAYS_TO_SORT: usize = 80;

/// What a pass writes in a field to have [`ConstraintGraph::flagged`] list the row.
pub(crate) const FLAGGED: f32 = -1.0;

#[derive(Clone, Copy)]
pub(crate) struct Row<const N: usize> {
    pub a: u32,
    pub b: u32,
    pub fields: [f32; N],
}

/// Spare lanes are all zeros, which holds the ground against itself and does nothing.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Block<const N: usize> {
    pub a: [Offset; BLOCK],
    pub b: [Offset; BLOCK],
    pub fields: [[f32; BLOCK]; N],
}

#[derive(Default)]
pub(super) struct Colour<const N: usize> {
    pub blocks: Vec<Block<N>>,
    pub len: usize,
    /// Rows added or moved since the colour was last put in order.
    strays: usize,
}

impl<const N: usize> Clone for Colour<N> {
    fn clone(&self) -> Self {
        Colour { blocks: self.blocks.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
        (self.len, self.strays) = (source.len, source.strays);
    }
}

/// Where a row is. Removing a row moves the last of its colour into its place.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub colour: usize,
    index: usize,
}

impl Place {
    #[inline]
    fn block_and_lane(self) -> (usize, usize) {
        if self.colour == COLOURS { (self.index, 0) } else { (self.index / BLOCK, self.index % BLOCK) }
    }
}

#[derive(Default)]
pub(crate) struct ConstraintGraph<const N: usize> {
    pub(super) colours: Vec<Colour<N>>,
    len: usize,
    /// By index: the colours that a dynamic body is in.
    used: Vec<u64>,
    /// No row has a body of higher index. Passes rely on it in place of bounds checks.
    pub(super) last_body: u32,
}

impl<const N: usize> Clone for ConstraintGraph<N> {
    fn clone(&self) -> Self {
        ConstraintGraph { colours: self.colours.clone(), used: self.used.clone(), ..*self }
    }

    /// Keeps the memory of colours that `source` lacks.
    fn clone_from(&mut self, source: &Self) {
        self.colours.resize_with(self.colours.len().max(source.colours.len()), Colour::default);
        for (index, colour) in self.colours.iter_mut().enumerate() {
            colour.clone_from(source.colours.get(index).unwrap_or(&Colour::default()));
        }
        (self.len, self.last_body) = (source.len, source.last_body);
        self.used.clone_from(&source.used);
    }
}

impl<const N: usize> ConstraintGraph<N> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn used(&self, body: u32) -> u64 {
        self.used.get(body as usize).copied().unwrap_or(0)
    }

    fn mark(&mut self, body: u32, colour: usize) {
        if self.used.len() <= body as usize {
            make_room(&mut self.used, body as usize + 1);
            self.used.resize(body as usize + 1, 0);
        }
        self.used[body as usize] |= 1u64.unbounded_shl(colour as u32);
    }

    /// Adds a row to the first colour, from `least` on, that has room for its dynamic bodies.
    pub fn insert(&mut self, row: &Row<N>, b_is_dynamic: bool, least: usize) {
        let taken = self.used(row.a) | if b_is_dynamic { self.used(row.b) } else { 0 };
        let colour = (taken | !u64::MAX.unbounded_shl(least as u32)).trailing_ones() as usize;
        self.mark(row.a, colour);
        if b_is_dynamic {
            self.mark(row.b, colour);
        }
        if self.colours.len() <= colour {
            self.colours.resize_with(colour + 1, Colour::default);
        }
        let rows = &mut self.colours[colour];
        let place = Place { colour, index: rows.len };
        if place.block_and_lane().0 == rows.blocks.len() {
            make_room(&mut rows.blocks, place.block_and_lane().0 + 1);
            rows.blocks.push(Block {
                a: [Offset::new(0); BLOCK],
                b: [Offset::new(0); BLOCK],
                fields: [[0.0; BLOCK]; N],
            });
        }
        rows.len += 1;
        rows.strays += 1;
        self.len += 1;
        self.write(place, row);
    }

    pub fn remove(&mut self, place: Place) {
        let (a, b) = self.bodies(place);
        for body in [a, b] {
            if let Some(used) = self.used.get_mut(body as usize) {
                *used &= !1u64.unbounded_shl(place.colour as u32);
            }
        }
        self.colours[place.colour].len -= 1;
        self.colours[place.colour].strays += 1;
        self.len -= 1;
        let last = Place { index: self.colours[place.colour].len, ..place };
        self.write(place, &self.read(last));
        self.write(last, &Row { a: 0, b: 0, fields: [0.0; N] });
        if let (block, 0) = last.block_and_lane() {
            self.colours[place.colour].blocks.truncate(block);
        }
    }

    #[inline]
    pub fn bodies(&self, place: Place) -> (u32, u32) {
        let (block, lane) = place.block_and_lane();
        let block = &self.colours[place.colour].blocks[block];
        (block.a[lane].index(), block.b[lane].index())
    }

    #[inline]
    pub fn fields(&self, place: Place) -> impl Fn(usize) -> f32 {
        let (block, lane) = place.block_and_lane();
        let fields = &self.colours[place.colour].blocks[block].fields;
        move |field| fields[field][lane]
    }

    #[inline]
    pub fn read(&self, place: Place) -> Row<N> {
        let (block, lane) = place.block_and_lane();
        let block = &self.colours[place.colour].blocks[block];
        Row {
            a: block.a[lane].index(),
            b: block.b[lane].index(),
            fields: std::array::from_fn(|field| block.fields[field][lane]),
        }
    }

    /// Gives a row new numbers. Its bodies, and so its colour, stay.
    #[inline]
    pub fn set_fields(&mut self, place: Place, fields: &[f32; N]) {
        let (block, lane) = place.block_and_lane();
        let block = &mut self.colours[place.colour].blocks[block];
        block.fields.iter_mut().zip(fields).for_each(|(field, &value)| field[lane] = value);
    }

    #[inline]
    fn write(&mut self, place: Place, row: &Row<N>) {
        let (block, lane) = place.block_and_lane();
        let block = &mut self.colours[place.colour].blocks[block];
        (block.a[lane], block.b[lane]) = (Offset::new(row.a), Offset::new(row.b));
        self.last_body = self.last_body.max(row.a).max(row.b);
        self.set_fields(place, &row.fields);
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.colours
            .iter()
            .enumerate()
            .flat_map(|(colour, rows)| (0..rows.len).map(move |index| Place { colour, index }))
    }

    /// Replaces `out` with the rows whose `field` is [`FLAGGED`]. Taken from the back, they may be removed as they come.
    pub fn flagged(&self, field: usize, out: &mut Vec<Place>) {
        out.clear();
        for (colour, rows) in self.colours.iter().enumerate() {
            let width = if colour == COLOURS { 1 } else { BLOCK };
            for (start, block) in (0..).step_by(width).zip(&rows.blocks) {
                let flags = block.fields[field].iter().enumerate();
                let lanes = flags.fold(0, |lanes, (lane, &flag)| lanes | u32::from(flag < 0.0) << lane);
                let mut lanes = lanes & !(u32::MAX << width.min(rows.len - start));
                while lanes != 0 {
                    out.push(Place { colour, index: start + lanes.trailing_zeros() as usize });
                    lanes &= lanes - 1;
                }
            }
        }
    }

    /// Puts the most disordered colour, if any needs it, in the order of its bodies, so that a pass streams through them.
    /// `order` is working memory.
    pub fn sort_a_colour(&mut self, order: &mut Vec<u64>) {
        order.clear();
        order.reserve(self.colours.first().map_or(0, |rows| rows.blocks.capacity() * BLOCK));
        let colours = self.colours.iter().take(COLOURS).enumerate();
        let disordered =
            colours.filter(|(_, rows)| rows.len > WORTH_SORTING && STRAYS_TO_SORT * rows.strays > N * rows.len);
        let Some((colour, rows)) = disordered.max_by_key(|(_, rows)| rows.strays) else { return };
        let place = |index: usize| Place { colour, index };
        order.extend((0..rows.len).map(|index| u64::from(self.bodies(place(index)).0) << 32 | index as u64));
        order.sort_unstable();
        // Round each cycle of the permutation. A row that is in place is its own source.
        for start in 0..order.len() {
            let source =
                |order: &mut [u64], index: usize| std::mem::replace(&mut order[index], index as u64) as u32 as usize;
            let (mut here, mut next) = (start, source(order, start));
            if next != start {
                let first = self.read(place(start));
                while next != start {
                    self.write(place(here), &self.read(place(next)));
                    (here, next) = (next, source(order, next));
                }
                self.write(place(here), &first);
            }
        }
        self.colours[colour].strays = 0;
    }

    pub fn scale(&mut self, fields: &[usize], factor: f32) {
        for block in self.colours.iter_mut().flat_map(|colour| &mut colour.blocks) {
            fields.iter().for_each(|&field| block.fields[field].iter_mut().for_each(|value| *value *= factor));
        }
    }

    /// Follows the bodies to their new indices. Every row's bodies must have one.
    pub fn renumber(&mut self, new_index: &[u32], is_dynamic: impl Fn(u32) -> bool) {
        self.used.clear();
        self.last_body = 0;
        for colour in 0..self.colours.len() {
            self.colours[colour].strays = self.colours[colour].len;
            for index in 0..self.colours[colour].len {
                let (block, lane) = Place { colour, index }.block_and_lane();
                let block = &mut self.colours[colour].blocks[block];
                let (a, b) = (new_index[block.a[lane].index() as usize], new_index[block.b[lane].index() as usize]);
                (block.a[lane], block.b[lane]) = (Offset::new(a), Offset::new(b));
                self.last_body = self.last_body.max(a).max(b);
                self.mark(a, colour);
                if is_dynamic(b) {
                    self.mark(b, colour);
                }
            }
        }
    }
}
