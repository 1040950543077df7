//! Contacts laid out for vector lanes, and kept that way from step to step.
//!
//! A row is `N` numbers and two bodies. Rows are sorted into colours in which no dynamic body appears twice, so that all
//! the rows of a colour can be solved at once: in any order, by lanes of any width, on any number of threads, and with
//! the same bits every time. A row keeps its colour for as long as it lasts.

mod sweep;

use crate::lanes::{BLOCK, Spot};
use crate::reuse::make_room;
pub(super) use sweep::{Pass, RowLanes};

/// Colours that a body's `u64` can keep track of. Rows that fit none of them share one more, and are solved one by one.
pub(super) const COLOURS: usize = 64;
/// The bodies of a colour with fewer rows than this fit the processor's cache in any order.
const WORTH_SORTING: usize = 512;

#[derive(Clone, Copy)]
pub(super) struct Row<const N: usize> {
    pub a: u32,
    pub b: u32,
    pub fields: [f32; N],
}

/// Spare lanes are all zeros, which holds the ground against itself and does nothing.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Batch<const N: usize> {
    a: [Spot; BLOCK],
    b: [Spot; BLOCK],
    fields: [[f32; BLOCK]; N],
}

#[derive(Default)]
struct Colour<const N: usize> {
    batches: Vec<Batch<N>>,
    len: usize,
    /// Rows added or moved since the colour was last put in order.
    strays: usize,
}

impl<const N: usize> Clone for Colour<N> {
    fn clone(&self) -> Self {
        Colour { batches: self.batches.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.batches.clone_from(&source.batches);
        (self.len, self.strays) = (source.len, source.strays);
    }
}

/// Where a row is. Removing a row moves the last of its colour into its place.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub colour: usize,
    index: usize,
}

impl Place {
    #[inline]
    fn batch_and_lane(self) -> (usize, usize) {
        if self.colour == COLOURS { (self.index, 0) } else { (self.index / BLOCK, self.index % BLOCK) }
    }
}

#[derive(Default)]
pub(super) struct Rows<const N: usize> {
    colours: Vec<Colour<N>>,
    len: usize,
    /// By index: the colours that a dynamic body is in.
    used: Vec<u64>,
    /// No row has a body of higher index. Sweeps rely on it in place of bounds checks.
    last_body: u32,
}

impl<const N: usize> Clone for Rows<N> {
    fn clone(&self) -> Self {
        Rows { colours: self.colours.clone(), used: self.used.clone(), ..*self }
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

impl<const N: usize> Rows<N> {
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
        if place.batch_and_lane().0 == rows.batches.len() {
            make_room(&mut rows.batches, place.batch_and_lane().0 + 1);
            rows.batches.push(Batch { a: [Spot::new(0); BLOCK], b: [Spot::new(0); BLOCK], fields: [[0.0; BLOCK]; N] });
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
        if let (batch, 0) = last.batch_and_lane() {
            self.colours[place.colour].batches.truncate(batch);
        }
    }

    #[inline]
    pub fn bodies(&self, place: Place) -> (u32, u32) {
        let (batch, lane) = place.batch_and_lane();
        let batch = &self.colours[place.colour].batches[batch];
        (batch.a[lane].index(), batch.b[lane].index())
    }

    #[inline]
    pub fn fields(&self, place: Place) -> impl Fn(usize) -> f32 {
        let (batch, lane) = place.batch_and_lane();
        let fields = &self.colours[place.colour].batches[batch].fields;
        move |field| fields[field][lane]
    }

    #[inline]
    pub fn read(&self, place: Place) -> Row<N> {
        let (batch, lane) = place.batch_and_lane();
        let batch = &self.colours[place.colour].batches[batch];
        Row {
            a: batch.a[lane].index(),
            b: batch.b[lane].index(),
            fields: std::array::from_fn(|field| batch.fields[field][lane]),
        }
    }

    /// The row must keep its bodies, and they their types.
    #[inline]
    pub fn write(&mut self, place: Place, row: &Row<N>) {
        let (batch, lane) = place.batch_and_lane();
        let batch = &mut self.colours[place.colour].batches[batch];
        (batch.a[lane], batch.b[lane]) = (Spot::new(row.a), Spot::new(row.b));
        self.last_body = self.last_body.max(row.a).max(row.b);
        batch.fields.iter_mut().zip(&row.fields).for_each(|(field, &value)| field[lane] = value);
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.colours
            .iter()
            .enumerate()
            .flat_map(|(colour, rows)| (0..rows.len).map(move |index| Place { colour, index }))
    }

    /// Replaces `out` with the rows whose `field` is negative. Taken from the back, they may be removed as they come.
    pub fn flagged(&self, field: usize, out: &mut Vec<Place>) {
        out.clear();
        for (colour, rows) in self.colours.iter().enumerate() {
            let width = if colour == COLOURS { 1 } else { BLOCK };
            for (start, batch) in (0..).step_by(width).zip(&rows.batches) {
                let flags = batch.fields[field].iter().enumerate();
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
    pub fn straighten(&mut self, order: &mut Vec<u64>) {
        order.clear();
        order.reserve(self.colours.first().map_or(0, |rows| rows.batches.capacity() * BLOCK));
        let colours = self.colours.iter().take(COLOURS).enumerate();
        // A long row is dear to move, and its bodies are a small part of what it fetches.
        let disordered = colours.filter(|(_, rows)| rows.len > WORTH_SORTING && 80 * rows.strays > N * rows.len);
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
        for batch in self.colours.iter_mut().flat_map(|colour| &mut colour.batches) {
            fields.iter().for_each(|&field| batch.fields[field].iter_mut().for_each(|value| *value *= factor));
        }
    }

    /// Follows the bodies to their new indices. Every row's bodies must have one.
    pub fn renumber(&mut self, new_index: &[u32], is_dynamic: impl Fn(u32) -> bool) {
        self.used.clear();
        self.last_body = 0;
        for colour in 0..self.colours.len() {
            self.colours[colour].strays = self.colours[colour].len;
            for index in 0..self.colours[colour].len {
                let (batch, lane) = Place { colour, index }.batch_and_lane();
                let batch = &mut self.colours[colour].batches[batch];
                let (a, b) = (new_index[batch.a[lane].index() as usize], new_index[batch.b[lane].index() as usize]);
                (batch.a[lane], batch.b[lane]) = (Spot::new(a), Spot::new(b));
                self.last_body = self.last_body.max(a).max(b);
                self.mark(a, colour);
                if is_dynamic(b) {
                    self.mark(b, colour);
                }
            }
        }
    }
}
