//! Finding every pair of discs that meet.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::entries::{RUN, View};
use super::table::{Class, Grid};
use crate::simd::{dispatch, outlined};
use crate::threads::Executor;

/// Entries that one job takes.
const GRAIN: usize = 2048;

/// The most discs that a run is tested against all at once. In a denser crowd each disc searches alone, within its share.
const MOST_CANDIDATES: usize = 48;
/// Runs that are tested before what they met is written down.
const STINT: usize = 10;
const MEETINGS: usize = (STINT * MOST_CANDIDATES + 1).next_power_of_two();

/// An entry that meets some of a run, packed: its place, where the run starts within its stint, and a bit for each that it meets.
#[derive(Clone, Copy)]
struct Meeting(u64);

impl Meeting {
    #[inline(always)]
    fn new(other: usize, run: usize, met: u64) -> Meeting {
        Meeting((other as u64) << 16 | (run as u64) << RUN | met)
    }

    #[inline(always)]
    fn parts(self) -> (usize, usize, u8) {
        ((self.0 >> 16) as usize, usize::from((self.0 >> RUN) as u8), self.0 as u8)
    }
}

/// Moves the pairs that are worth keeping to the front, and says how many they are.
type Thin<'a> = &'a (dyn Fn(&mut [[u32; 2]]) -> usize + Sync);

/// One job's share of the pairs. No two have a cache line in common.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Found {
    pub pairs: Vec<[u32; 2]>,
    others: Vec<u32>,
    pub cut_short: bool,
}

impl Found {
    #[inline(always)]
    fn thin_from(&mut self, first: usize, thin: Thin) {
        let kept = thin(&mut self.pairs[first..]);
        self.pairs.truncate(first + kept);
    }

    /// Pairs a body with the first `most` of `others`.
    #[inline(always)]
    fn take_others(&mut self, body: u32, most: usize) {
        self.cut_short |= most < self.others.len();
        self.pairs.extend(self.others.iter().take(most).map(|&other| [body, other]));
        self.others.clear();
    }
}

impl Grid {
    /// Finds each pair once, straight after a [`rebuild`](Self::rebuild), and returns the part of `found` that it filled.
    /// Past `budget` pairs in all, each disc gets an even share.
    pub fn pairs<'a>(&self, executor: &Executor, budget: usize, thin: Thin, found: &'a mut Vec<Found>) -> &'a [Found] {
        let jobs = self.len.div_ceil(GRAIN);
        if found.len() < jobs {
            found.resize_with(jobs, Found::default);
        }
        let share = budget / self.len.max(1);
        executor.each(found[..jobs].iter_mut().enumerate(), |(job, found)| {
            let entries = job * GRAIN..self.len.min((job + 1) * GRAIN);
            dispatch!(executor.simd, simd => self.pairs_of(simd, entries, share, thin, found));
        });
        &found[..jobs]
    }

    #[inline(always)]
    fn pairs_of<S: Simd>(&self, simd: S, entries: Range<usize>, share: usize, thin: Thin, found: &mut Found) {
        found.pairs.clear();
        found.cut_short = false;
        for class in &self.classes {
            let own = entries.start.max(class.entries.start)..entries.end.min(class.entries.end);
            self.pairs_within(simd, class, own, share, thin, found);
        }
        // A disc looks for those of smaller classes, and a loose one also for the loose ones before it.
        let before = found.pairs.len();
        let allowance = found.pairs.len() + share * entries.len().max(GRAIN.min(self.len));
        for at in entries.start.max(self.classes.first().map_or(0, |class| class.entries.end))..entries.end {
            let (probe, smaller) =
                (self.entries.view().get(at), self.classes.partition_point(|class| class.entries.end <= at));
            self.search_with(simd, &probe, &self.classes[..smaller], self.first_loose..at, &mut found.others);
            found.take_others(probe.body, allowance.saturating_sub(found.pairs.len()).max(share));
        }
        found.thin_from(before, thin);
    }

    /// Each disc looks ahead: at the rest of its cell, the next cell, and three cells of the next row. For a run of discs
    /// those cells make two spans, little longer than the run, and each disc in them is tested against the whole run.
    #[inline(always)]
    fn pairs_within<S: Simd>(
        &self,
        simd: S,
        class: &Class,
        own: Range<usize>,
        share: usize,
        thin: Thin,
        found: &mut Found,
    ) {
        let entries = self.entries.view();
        let mut meetings = [Meeting(0); MEETINGS];
        for stint in own.clone().step_by(STINT * RUN) {
            let (mut spans, end) = ([const { [0..0, 0..0] }; STINT], own.end.min(stint + STINT * RUN));
            let before = found.pairs.len();
            for (first, spans) in (stint..end).step_by(RUN).zip(&mut spans) {
                let run = first..end.min(first + RUN);
                match self.spans_ahead(class, &run) {
                    Some(ahead) => *spans = ahead,
                    None => run.for_each(|at| self.pairs_of_one(simd, class, at, share, found)),
                }
            }
            let count = outlined(
                simd,
                #[inline(always)]
                || meet(simd, entries, stint..end, &spans, &mut meetings),
            );
            // How many each disc meets can't be predicted, so nothing here branches on it.
            let (mut at, mut done) = (0, 0);
            while let Some((other, run, met)) = meetings[..count].get(at).map(|meeting| meeting.parts()) {
                let left = met & !done;
                found.pairs.push([entries.body(stint + run + left.trailing_zeros() as usize), entries.body(other)]);
                let is_last = left & (left - 1) == 0;
                (at, done) =
                    (at + usize::from(is_last), std::hint::select_unpredictable(is_last, 0, left ^ (left - 1)));
            }
            found.thin_from(before, thin);
        }
    }

    /// The entries that a run looks ahead at, unless they are many or near where the keys wrap.
    #[inline(always)]
    fn spans_ahead(&self, class: &Class, run: &Range<usize>) -> Option<[Range<usize>; 2]> {
        let (first, last) = (self.entries.view().get(run.start), self.entries.view().get(run.end - 1));
        let (first, last, columns) = (class.key(first.x, first.y), class.key(last.x, last.y), class.columns);
        // Discs in the last row of keys look ahead at the first row, and no run may find those pairs a second time.
        if last + 2 * columns + 3 > class.last_key {
            return None;
        }
        let start = |key: u32| self.starts[class.table + key as usize] as usize;
        let beside = run.start + 1..start(last + 2);
        let below = start(first + columns - 1).max(beside.end)..start(last + columns + 2);
        (beside.len() + below.len() <= MOST_CANDIDATES).then_some([beside, below])
    }

    #[inline(always)]
    fn pairs_of_one<S: Simd>(&self, simd: S, class: &Class, at: usize, share: usize, found: &mut Found) {
        let (entries, probe) = (self.entries.view(), self.entries.view().get(at));
        let key = class.key(probe.x, probe.y);
        let ([beside, beside_wrapped], [below, below_wrapped]) =
            (self.span(class, key, 2), self.span(class, key + class.columns - 1, 3));
        for mut span in [at + 1..beside.end, beside_wrapped, below, below_wrapped] {
            while !span.is_empty() && found.others.len() <= share {
                entries
                    .scan(simd, &probe, span.start..span.end.min(span.start + RUN), |other| found.others.push(other));
                span.start += RUN;
            }
        }
        found.take_others(probe.body, share);
    }
}

/// Tests each run of a stint against the entries in its spans that come after it. Returns how many meetings it noted.
#[inline(always)]
fn meet<S: Simd>(
    simd: S,
    entries: View,
    stint: Range<usize>,
    spans: &[[Range<usize>; 2]],
    out: &mut [Meeting; MEETINGS],
) -> usize {
    let mut count = 0;
    for (first, [beside, below]) in stint.clone().step_by(RUN).zip(spans) {
        let (discs, all) = (entries.run(simd, first), !(u64::MAX << RUN.min(stint.end - first)));
        let mut note = |other: usize, met: u64| {
            out[count % MEETINGS] = Meeting::new(other, first - stint.start, met);
            count += usize::from(met != 0);
        };
        let mut before = 0;
        for (at, other) in beside.clone().zip(entries.within(beside.clone())) {
            before = (2 * before + 1) & all;
            note(at, discs.meets(&other) & before);
        }
        below.clone().zip(entries.within(below.clone())).for_each(|(at, other)| note(at, discs.meets(&other) & all));
    }
    count
}
