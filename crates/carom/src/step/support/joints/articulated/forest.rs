//! The articulations of a tier, sorted into batches that the threads share.
#![allow(unsafe_code)]

use std::any::Any;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::layout::{Articulation, Gait};
use super::transfer::{Arrays, each};
use crate::body::Bodies;
use crate::joint::{Load, MAX_PARTS, Motion};
use crate::math::{Sorter, then};
use crate::reuse::Paged;
use crate::simd::{F64s, Quads, SimdLevel, dispatch};
use crate::step::support::arrays::Substeps;

/// The fewest links that are worth a job.
const GRAIN: usize = 32;
/// Jobs for each thread, so that one that is held up leaves little undone.
const JOBS_A_THREAD: usize = 4;

/// A part of the step, as in [`substeps`](super::substeps).
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    /// With the forces of the last step.
    Begin(&'a Bodies, &'a [Load]),
    Solve,
    Relax,
    Finish,
}

/// The articulation that has a number.
pub(crate) type Lookup<'a> = &'a (dyn Fn(usize) -> &'a Articulation + Sync);

/// A thread's share of the batches.
#[derive(Default)]
struct Job {
    /// For each batch: its run of the forest's members.
    runs: Vec<Range<usize>>,
    /// A vector of [`Batch`]es, whose type depends on the instruction set. Those that fly free are done with at once, and
    /// leave theirs to the next.
    batches: Option<Box<dyn Any + Send + Sync>>,
    /// The slot and the forces of each joint that is through the step.
    forces: Vec<(usize, [f64; MAX_PARTS])>,
    cut_short: usize,
}

/// Working memory.
#[derive(Default)]
pub(crate) struct Forest {
    /// The caller's numbers for the articulations.
    pub members: Vec<usize>,
    pub level: SimdLevel,
    jobs: Vec<Job>,
    /// How many of them are in use.
    busy: usize,
    sorter: Sorter,
}

impl Forest {
    /// Puts the `members`, which have chosen their gaits, into batches.
    pub fn sort(&mut self, of: Lookup, state: &Substeps) {
        let pace = |gait: Gait| {
            if let Gait::Free(slices) = gait { 1 + u64::from(slices) } else { (gait == Gait::Jostled).into() }
        };
        self.sorter.sort(&mut self.members, |&member| then(of(member).shape, pace(of(member).gait)));
        let (width, threads) = (dispatch!(self.level, simd => lane_count(simd)), state.executor.seats());
        let links: usize = self.members.iter().map(|&member| of(member).links.len()).sum();
        self.busy = links.div_ceil(GRAIN * width).min(JOBS_A_THREAD * threads);
        self.jobs.resize_with(self.jobs.len().max(self.busy), Job::default);
        self.jobs.iter_mut().for_each(|job| job.runs.clear());

        let are_alike = |&first: &usize, &second: &usize| {
            of(first).gait == of(second).gait && of(first).branches == of(second).branches
        };
        let (mut start, mut links_before) = (0, 0);
        for batch in self.members.chunk_by(are_alike).flat_map(|alike| alike.chunks(width)) {
            self.jobs[links_before * self.busy / links].runs.push(start..start + batch.len());
            (start, links_before) = (start + batch.len(), links_before + batch.len() * of(batch[0]).links.len());
        }
    }

    /// Whether it has no batch that is yet to go through the step.
    pub fn is_idle(&self) -> bool {
        self.jobs[..self.busy].iter().all(|job| job.runs.is_empty())
    }

    pub fn run(&mut self, part: Part, of: Lookup, state: &mut Substeps) {
        if self.is_idle() {
            return;
        }
        let (&mut Substeps { h, time, count, left, executor, .. }, members) = (&mut *state, &self.members);
        // SAFETY: a batch writes only the quads of its own dynamic bodies, which are in no other batch. The rest that it reads
        // are of bodies that nothing pushes, which none writes.
        let shared = [&mut *state.velocity, state.shift, state.kick].map(|quads| unsafe { Quads::new(quads).share() });
        executor.each(self.jobs[..self.busy].iter_mut(), |job| {
            let arrays =
                Arrays { velocity: shared[0].get(), shift: shared[1].get(), kick: shared[2].get(), h, time, left };
            dispatch!(self.level, simd => job.run(simd, part, &|place| of(members[place]), arrays, count));
        });
    }

    /// Stores each joint's mean forces over the step. Returns how many articulations were cut short.
    pub fn store(&mut self, loads: &mut Paged<Load>) -> usize {
        let mut cut_short = 0;
        for job in &mut self.jobs[..self.busy] {
            job.forces.drain(..).for_each(|(slot, forces)| loads[slot] = Load { forces, jolt: Motion::default() });
            cut_short += std::mem::take(&mut job.cut_short);
        }
        cut_short
    }
}

impl Job {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, part: Part, at: Lookup, arrays: Arrays, count: usize) {
        self.batches.take_if(|any| !any.is::<Vec<Batch<S>>>());
        let any = self.batches.get_or_insert_with(|| Box::new(Vec::<Batch<S>>::new()));
        let Some(batches) = any.downcast_mut::<Vec<Batch<S>>>() else { return };
        let (step, mut coupled) = (arrays.h * count as f64, 0);
        match part {
            Part::Begin(bodies, loads) => {
                for number in 0..self.runs.len() {
                    batches.resize_with(batches.len().max(coupled + 1), || Batch::new(simd));
                    let (batch, run) = (&mut batches[coupled], self.runs[number].clone());
                    let own = each::<S, _>(|lane| at((run.start + lane).min(run.end - 1)));
                    let ahead = |count: usize| self.runs.get(number + count).cloned().unwrap_or_default().map(at);
                    ahead(2).for_each(Articulation::prefetch);
                    ahead(1).for_each(|articulation| articulation.prefetch_bodies(bodies, loads));
                    batch.load(&own, bodies, loads);
                    batch.begin(arrays);
                    if let Gait::Free(slices) = batch.gait {
                        batch.fly(arrays, count, slices.into());
                        self.cut_short += batch.store(&own[..run.len()], step, &mut self.forces);
                    } else {
                        self.runs[coupled] = run;
                        coupled += 1;
                    }
                }
                self.runs.truncate(coupled);
            }
            Part::Solve => {
                for batch in &mut batches[..self.runs.len()] {
                    batch.solve(arrays);
                }
            }
            // Backward, so that each part starts with the batches that the one before it left in the cache.
            Part::Relax => {
                for batch in batches[..self.runs.len()].iter_mut().rev() {
                    batch.relax(arrays);
                }
            }
            Part::Finish => {
                for (batch, run) in batches.iter().zip(&self.runs) {
                    let own = each::<S, _>(|lane| at((run.start + lane).min(run.end - 1)));
                    self.cut_short += batch.store(&own[..run.len()], step, &mut self.forces);
                }
            }
        }
    }
}

fn lane_count<S: Simd>(_: S) -> usize {
    F64s::<S>::LEN
}
