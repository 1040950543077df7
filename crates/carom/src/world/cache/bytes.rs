//! Numbers as little-endian bytes, for the cache in a saved scene.

use crate::Vec2;
use crate::limits::MAX_MAGNITUDE;

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    pub fn words<const N: usize>(&mut self, words: [u32; N]) {
        words.into_iter().for_each(|word| self.word(word));
    }

    pub fn count(&mut self, count: usize) {
        self.word(count as u32);
    }

    pub fn long(&mut self, long: u64) {
        self.0.extend(long.to_le_bytes());
    }

    pub fn singles(&mut self, singles: &[f32]) {
        singles.iter().for_each(|single| self.word(single.to_bits()));
    }

    pub fn numbers(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|number| self.long(number.to_bits()));
    }
}

/// Each read gives `None` at the end of the bytes, or for a value that can't be right.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    pub fn word(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    pub fn below(&mut self, limit: usize) -> Option<usize> {
        self.word().map(|word| word as usize).filter(|&word| word < limit)
    }

    pub fn long(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    pub fn single(&mut self) -> Option<f32> {
        self.word().map(f32::from_bits).filter(|single| single.is_finite())
    }

    /// A row's fields, some of which are the bits of integers.
    pub fn fields<const N: usize>(&mut self) -> Option<[f32; N]> {
        let mut fields = [0.0; N];
        fields.iter_mut().try_for_each(|field| self.word().map(|word| *field = f32::from_bits(word)))?;
        Some(fields)
    }

    pub fn number(&mut self) -> Option<f64> {
        self.long().map(f64::from_bits).filter(|number| number.abs() <= MAX_MAGNITUDE * MAX_MAGNITUDE)
    }

    pub fn vector(&mut self) -> Option<Vec2> {
        Some(Vec2::new(self.number()?, self.number()?))
    }
}
