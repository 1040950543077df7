//! Running a kernel over the rows, as many at once as the lanes hold and on every thread.
#![allow(unsafe_code)]

use super::{Batch, COLOURS, Rows};
use crate::crew::Crew;
use crate::lanes::{BLOCK, Lanes, Quad, Quads, Simd, SimdBase, Spots, dispatch, prefetch};

/// Batches in one job.
const GRAIN: usize = 48;
/// Batches that go through a pass's phases together. They and their bodies fit the nearest cache.
const GROUP: usize = 8;

/// As many rows as the lanes hold.
pub(in crate::support) struct RowLanes<'a, S: Simd, const N: usize> {
    pub simd: S,
    batch: &'a mut Batch<N>,
    notes: &'a mut Notes,
    start: usize,
}

/// What one [phase](Pass::PHASES) leaves for the next about the rows of a batch.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Notes([[f32; BLOCK]; 3]);

impl<S: Simd, const N: usize> RowLanes<'_, S, N> {
    #[inline(always)]
    pub fn a(&self) -> Spots<'_> {
        // SAFETY: only `sweep` makes these lanes, and it has checked the arrays that it hands to the pass.
        unsafe { Spots::new(&self.batch.a[self.start..]) }
    }

    #[inline(always)]
    pub fn b(&self) -> Spots<'_> {
        // SAFETY: as for `a`.
        unsafe { Spots::new(&self.batch.b[self.start..]) }
    }

    #[inline(always)]
    pub fn get(&self, field: usize) -> Lanes<S> {
        Lanes::<S>::from_slice(self.simd, &self.batch.fields[field][self.start..self.start + Lanes::<S>::LEN])
    }

    #[inline(always)]
    pub fn set(&mut self, field: usize, value: Lanes<S>) {
        value.store_slice(&mut self.batch.fields[field][self.start..self.start + Lanes::<S>::LEN]);
    }

    /// Leaves a value for a later phase.
    #[inline(always)]
    pub fn note(&mut self, slot: usize, value: Lanes<S>) {
        value.store_slice(&mut self.notes.0[slot][self.start..self.start + Lanes::<S>::LEN]);
    }

    #[inline(always)]
    pub fn noted(&self, slot: usize) -> Lanes<S> {
        Lanes::<S>::from_slice(self.simd, &self.notes.0[slot][self.start..self.start + Lanes::<S>::LEN])
    }

    #[inline(always)]
    pub fn splat(&self, value: f32) -> Lanes<S> {
        Lanes::<S>::splat(self.simd, value)
    }
}

/// A kernel that visits every row. It may write `velocity` and `shift` for the rows' dynamic bodies and for spare lanes, and
/// nothing else of the bodies. It uses the rows' spots on no other arrays.
pub(in crate::support) trait Pass<const N: usize>: Sync {
    /// Up to three. Each phase is run over a [`GROUP`] of batches before the next. Fetching bodies, working out an impulse
    /// and applying it is too long a chain for the processor to overlap with the next rows', and its parts are not.
    const PHASES: usize = 1;

    fn visit<S: Simd>(&self, phase: usize, rows: &mut RowLanes<S, N>, velocity: Quads, shift: Quads);
}

impl<const N: usize> Rows<N> {
    /// Runs a kernel over all the rows, one colour after another.
    pub fn sweep(&mut self, crew: &Crew, pass: &impl Pass<N>, velocity: &mut [Quad], shift: &mut [Quad]) {
        assert!((self.last_body as usize) < velocity.len().min(shift.len()));
        // SAFETY: threads share one colour at a time, and a pass writes only its rows' dynamic bodies, which are in no
        // other row of that colour, and the ground, which only the colour's last batch refers to.
        let (velocity, shift) = unsafe { (Quads::new(velocity).share(), Quads::new(shift).share()) };
        for (colour, rows) in self.colours.iter_mut().enumerate() {
            let (len, grain, width) =
                if colour == COLOURS { (rows.len, usize::MAX, 1) } else { (rows.len, GRAIN, BLOCK) };
            crew.each(rows.batches.chunks_mut(grain).enumerate(), |(job, batches)| {
                let left = len - job * GRAIN * BLOCK;
                dispatch!(crew.lanes, simd => visit(simd, pass, batches, width, left, velocity.get(), shift.get()));
            });
        }
    }
}

/// `width` rows fill a batch, and `left` rows are in these batches and those after them.
#[inline(always)]
fn visit<S: Simd, P: Pass<N>, const N: usize>(
    simd: S,
    pass: &P,
    batches: &mut [Batch<N>],
    width: usize,
    mut left: usize,
    velocity: Quads,
    shift: Quads,
) {
    let mut notes = [Notes([[0.0; BLOCK]; 3]); GROUP];
    for group in batches.chunks_mut(if width == 1 { 1 } else { GROUP }) {
        let filled = left.min(width * group.len());
        left -= filled;
        let mut group = Group { simd, batches: group, notes: &mut notes, filled };
        group.visit(pass, 0, velocity, shift);
        if P::PHASES > 1 {
            group.visit(pass, 1, velocity, shift);
        }
        if P::PHASES > 2 {
            group.visit(pass, 2, velocity, shift);
        }
    }
}

struct Group<'a, S: Simd, const N: usize> {
    simd: S,
    batches: &'a mut [Batch<N>],
    notes: &'a mut [Notes; GROUP],
    /// Rows in the batches.
    filled: usize,
}

impl<S: Simd, const N: usize> Group<'_, S, N> {
    #[inline(always)]
    fn visit<P: Pass<N>>(&mut self, pass: &P, phase: usize, velocity: Quads, shift: Quads) {
        let mut left = self.filled;
        for (batch, notes) in self.batches.iter_mut().zip(self.notes.iter_mut()) {
            if P::PHASES > 1 && phase + 1 == P::PHASES {
                // The same batch of the next group, which is N + 2 cache lines.
                (0..N + 2).for_each(|line| prefetch(std::slice::from_ref(&batch.a), GROUP * (N + 2) + line));
            }
            for part in 0..BLOCK / Lanes::<S>::LEN {
                let start = part * Lanes::<S>::LEN;
                // Spare lanes do nothing, so only narrow ones are worth a test.
                if Lanes::<S>::LEN > 4 && P::PHASES > 1 || start < left {
                    pass.visit(phase, &mut RowLanes { simd: self.simd, batch, notes, start }, velocity, shift);
                }
            }
            left = left.saturating_sub(BLOCK);
        }
    }
}
