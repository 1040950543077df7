//! Running a kernel over the rows, as many at once as the lanes hold and on every thread.
#![allow(unsafe_code)]

use fearless_simd::prelude::*;

use super::colour::Block;
use super::constraint_graph::ConstraintGraph;
use super::executor::Executor;
use crate::simd::{BLOCK, F32s, Offsets, Quad, Quads, dispatch, prefetch};

/// Blocks in one job.
const GRAIN: usize = 48;
/// Blocks that go through a pass's phases together. They and their bodies fit the nearest cache.
const GROUP: usize = 8;

/// As many rows as the lanes hold.
pub(crate) struct RowLanes<'a, S: Simd, const N: usize> {
    pub simd: S,
    block: &'a mut Block<N>,
    notes: &'a mut Notes,
    start: usize,
}

/// What one [phase](Pass::PHASES) leaves for the next about the rows of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Notes([[f32; BLOCK]; 3]);

impl<S: Simd, const N: usize> RowLanes<'_, S, N> {
    #[inline(always)]
    pub fn a(&self) -> Offsets<'_> {
        // SAFETY: only `run_pass` makes these lanes, and it has checked the arrays that it hands to the pass.
        unsafe { Offsets::new(&self.block.a[self.start..]) }
    }

    #[inline(always)]
    pub fn b(&self) -> Offsets<'_> {
        // SAFETY: as for `a`.
        unsafe { Offsets::new(&self.block.b[self.start..]) }
    }

    /// The indices of a lane's two bodies.
    #[inline(always)]
    pub fn bodies(&self, lane: usize) -> [u32; 2] {
        [self.block.a[self.start + lane].index(), self.block.b[self.start + lane].index()]
    }

    /// A field of one lane.
    #[inline(always)]
    pub fn field(&self, field: usize, lane: usize) -> f32 {
        self.block.fields[field][self.start + lane]
    }

    #[inline(always)]
    pub fn get(&self, field: usize) -> F32s<S> {
        F32s::<S>::from_slice(self.simd, &self.block.fields[field][self.start..self.start + F32s::<S>::LEN])
    }

    #[inline(always)]
    pub fn set(&mut self, field: usize, value: F32s<S>) {
        value.store_slice(&mut self.block.fields[field][self.start..self.start + F32s::<S>::LEN]);
    }

    /// Leaves a value for a later phase.
    #[inline(always)]
    pub fn note(&mut self, slot: usize, value: F32s<S>) {
        value.store_slice(&mut self.notes.0[slot][self.start..self.start + F32s::<S>::LEN]);
    }

    #[inline(always)]
    pub fn noted(&self, slot: usize) -> F32s<S> {
        F32s::<S>::from_slice(self.simd, &self.notes.0[slot][self.start..self.start + F32s::<S>::LEN])
    }

    #[inline(always)]
    pub fn splat(&self, value: f32) -> F32s<S> {
        F32s::<S>::splat(self.simd, value)
    }
}

/// A kernel that visits every row of a [`ConstraintGraph`].
///
/// # Safety
/// Threads share `velocity` and `shift` with no lock, and the rows' offsets are checked against those two alone. So `visit`
///
/// - writes only the quads of the rows' dynamic bodies, and the ground's for spare lanes, and
/// - uses the rows' offsets on no other arrays.
pub(crate) unsafe trait Pass<const N: usize>: Sync {
    /// Up to three. Each phase is run over a [`GROUP`] of blocks before the next. Fetching bodies, working out an impulse
    /// and applying it is too long a chain for the processor to overlap with the next rows', and its parts are not.
    const PHASES: usize = 1;
    /// How many of a row's first fields are worth fetching ahead.
    const FETCHED: usize = N;

    fn visit<S: Simd>(&self, phase: usize, rows: &mut RowLanes<S, N>, velocity: Quads, shift: Quads);
}

impl<const N: usize> ConstraintGraph<N> {
    /// Runs a kernel over the rows of a tier, one colour after another.
    pub fn run_pass(
        &mut self,
        tier: usize,
        executor: &Executor,
        pass: &impl Pass<N>,
        velocity: &mut [Quad],
        shift: &mut [Quad],
    ) {
        if self.len() == 0 {
            return;
        }
        assert!((self.last_body as usize) < velocity.len().min(shift.len()));
        // SAFETY: threads share one colour at a time, and by its promise a `Pass` writes only its rows' dynamic bodies,
        // which are in no other row of that colour, and the ground, which only the colour's last block refers to.
        let (velocity, shift) = unsafe { (Quads::new(velocity).share(), Quads::new(shift).share()) };
        for rows in self.tiers.get_mut(tier).into_iter().flatten() {
            let (len, grain, width) =
                if rows.is_serial { (rows.len(), usize::MAX, 1) } else { (rows.len(), GRAIN, BLOCK) };
            executor.each(rows.blocks.chunks_mut(grain).enumerate(), |(job, blocks)| {
                let left = len - job * GRAIN * BLOCK;
                dispatch!(executor.simd, simd => visit(simd, pass, blocks, width, left, velocity.get(), shift.get()));
            });
        }
    }
}

/// `width` rows fill a block, and `left` rows are in these blocks and those after them.
#[inline(always)]
fn visit<S: Simd, P: Pass<N>, const N: usize>(
    simd: S,
    pass: &P,
    blocks: &mut [Block<N>],
    width: usize,
    mut left: usize,
    velocity: Quads,
    shift: Quads,
) {
    let mut notes = [Notes([[0.0; BLOCK]; 3]); GROUP];
    for group in blocks.chunks_mut(if width == 1 { 1 } else { GROUP }) {
        let filled = left.min(width * group.len());
        left -= filled;
        let mut group = Group { simd, blocks: group, notes: &mut notes, filled };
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
    blocks: &'a mut [Block<N>],
    notes: &'a mut [Notes; GROUP],
    /// Rows in the blocks.
    filled: usize,
}

impl<S: Simd, const N: usize> Group<'_, S, N> {
    #[inline(always)]
    fn visit<P: Pass<N>>(&mut self, pass: &P, phase: usize, velocity: Quads, shift: Quads) {
        let mut left = self.filled;
        for (block, notes) in self.blocks.iter_mut().zip(self.notes.iter_mut()) {
            if P::PHASES > 1 && phase + 1 == P::PHASES {
                // The same block of the next group, which is N + 2 cache lines.
                (0..N + 2).for_each(|line| prefetch(std::slice::from_ref(&block.a), GROUP * (N + 2) + line));
            }
            if P::PHASES == 1 {
                (0..P::FETCHED + 2).for_each(|line| prefetch(std::slice::from_ref(&block.a), N + 2 + line));
            }
            for part in 0..BLOCK / F32s::<S>::LEN {
                let start = part * F32s::<S>::LEN;
                // Spare lanes do nothing, so only narrow ones are worth a test.
                if F32s::<S>::LEN > 4 && P::PHASES > 1 || start < left {
                    pass.visit(phase, &mut RowLanes { simd: self.simd, block, notes, start }, velocity, shift);
                }
            }
            left = left.saturating_sub(BLOCK);
        }
    }
}
