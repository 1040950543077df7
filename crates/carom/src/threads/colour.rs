//! The rows of one graph colour, in blocks that SIMD lanes load as they lie.

use crate::reuse::make_room;
use crate::simd::{BLOCK, Offset};

/// Colours that a body's `u64` can keep track of. Rows that fit none of them share one more, and are solved one by one.
pub(crate) const COLOURS: usize = 64;

/// What a pass writes in a field to have the row listed as flagged.
pub(crate) const FLAGGED: f32 = -1.0;

#[derive(Clone, Copy)]
pub(crate) struct Row<const N: usize> {
    pub a: u32,
    pub b: u32,
    /// Lets the row's owner recognise it.
    pub tag: u32,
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

pub(super) struct Colour<const N: usize> {
    pub blocks: Vec<Block<N>>,
    /// By row.
    pub tags: Vec<u32>,
    /// Rows added or moved since the colour was last put in order.
    pub strays: usize,
    /// Whether each row has a block to itself, as those that fit no colour do.
    pub is_serial: bool,
}

impl<const N: usize> Colour<N> {
    pub fn new(number: usize) -> Self {
        Colour { blocks: Vec::new(), tags: Vec::new(), strays: 0, is_serial: number == COLOURS }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
        self.tags.clone_from(&source.tags);
        self.strays = source.strays;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.tags.len()
    }

    #[inline]
    pub fn block_and_lane(&self, index: usize) -> (usize, usize) {
        if self.is_serial { (index, 0) } else { (index / BLOCK, index % BLOCK) }
    }

    /// Returns the row's index.
    #[inline]
    pub fn push(&mut self, row: &Row<N>) -> usize {
        let index = self.len();
        if let (block, 0) = self.block_and_lane(index) {
            make_room(&mut self.blocks, block + 1);
            let ground = [Offset::new(0); BLOCK];
            self.blocks.push(Block { a: ground, b: ground, fields: [[0.0; BLOCK]; N] });
        }
        make_room(&mut self.tags, (index + 1).next_multiple_of(BLOCK));
        self.tags.push(row.tag);
        self.write(index, row);
        index
    }

    /// Moves the last row into its place, and returns that one's tag.
    #[inline]
    pub fn remove(&mut self, index: usize) -> Option<u32> {
        let last = self.len() - 1;
        self.write(index, &self.read(last));
        self.write(last, &Row { a: 0, b: 0, tag: 0, fields: [0.0; N] });
        self.tags.pop();
        if let (block, 0) = self.block_and_lane(last) {
            self.blocks.truncate(block);
        }
        self.strays -= 1;
        self.tags.get(index).copied()
    }

    #[inline]
    pub fn bodies(&self, index: usize) -> [u32; 2] {
        let (block, lane) = self.block_and_lane(index);
        [self.blocks[block].a[lane].index(), self.blocks[block].b[lane].index()]
    }

    #[inline]
    pub fn each_pair(&self, mut visit: impl FnMut([u32; 2])) {
        let width = if self.is_serial { 1 } else { BLOCK };
        for (start, block) in (0..).step_by(width).zip(&self.blocks) {
            let lanes = block.a.iter().zip(&block.b).take(width.min(self.len() - start));
            lanes.for_each(|(a, b)| visit([a.index(), b.index()]));
        }
    }

    pub fn last_body(&self) -> u32 {
        let offsets = self.blocks.iter().flat_map(|block| block.a.iter().chain(&block.b));
        offsets.fold(0, |last, offset| last.max(offset.index()))
    }

    #[inline]
    pub fn fields(&self, index: usize) -> impl Fn(usize) -> f32 {
        let (block, lane) = self.block_and_lane(index);
        let fields = &self.blocks[block].fields;
        move |field| fields[field][lane]
    }

    #[inline]
    pub fn read(&self, index: usize) -> Row<N> {
        let [a, b] = self.bodies(index);
        Row { a, b, tag: self.tags[index], fields: std::array::from_fn(self.fields(index)) }
    }

    #[inline]
    pub fn set_bodies(&mut self, index: usize, [a, b]: [u32; 2]) {
        let (block, lane) = self.block_and_lane(index);
        (self.blocks[block].a[lane], self.blocks[block].b[lane]) = (Offset::new(a), Offset::new(b));
        self.strays += 1;
    }

    #[inline]
    pub fn set_fields(&mut self, index: usize, fields: &[f32; N]) {
        let (block, lane) = self.block_and_lane(index);
        self.blocks[block].fields.iter_mut().zip(fields).for_each(|(field, &value)| field[lane] = value);
    }

    #[inline]
    fn write(&mut self, index: usize, row: &Row<N>) {
        self.set_bodies(index, [row.a, row.b]);
        self.set_fields(index, &row.fields);
        self.tags[index] = row.tag;
    }

    /// Visits the rows whose `field` is [`FLAGGED`], in order.
    #[inline]
    pub fn flagged(&self, field: usize, mut visit: impl FnMut(usize)) {
        let width = if self.is_serial { 1 } else { BLOCK };
        for (start, block) in (0..).step_by(width).zip(&self.blocks) {
            let flags = block.fields[field].iter().enumerate();
            let lanes = flags.fold(0, |lanes, (lane, &flag)| lanes | u32::from(flag < 0.0) << lane);
            let mut lanes = lanes & !(u32::MAX << width.min(self.len() - start));
            while lanes != 0 {
                visit(start + lanes.trailing_zeros() as usize);
                lanes &= lanes - 1;
            }
        }
    }

    /// Brings to each index the row that the low half of `order` names there, and uses that up.
    pub fn arrange(&mut self, order: &mut [u64]) {
        // Round each cycle of the permutation. A row that is in place is its own source.
        let mut source = |index: usize| std::mem::replace(&mut order[index], index as u64) as u32 as usize;
        for start in 0..self.len() {
            let (mut here, mut next) = (start, source(start));
            if next != start {
                let first = self.read(start);
                while next != start {
                    self.write(here, &self.read(next));
                    (here, next) = (next, source(next));
                }
                self.write(here, &first);
            }
        }
        self.strays = 0;
    }
}
