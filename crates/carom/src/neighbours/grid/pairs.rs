//! Finding every pair of discs that meet.

use super::{Class, Grid, RUN};
use crate::crew::Crew;
use crate::lanes::{Simd, dispatch};
use std::ops::Range;

/// Entries that one job takes.
const GRAIN: usize = 2048;

/// One job's share of the pairs.
#[derive(Default)]
pub(crate) struct Found {
    /// The two bodies of each pair. Both lists are longer than `len`, so that a whole run can be written at the end.
    firsts: Vec<u32>,
    seconds: Vec<u32>,
    len: usize,
    others: Vec<u32>,
    pub cut_short: bool,
}

impl Found {
    pub fn pairs(&self) -> (&[u32], &[u32]) {
        (&self.firsts[..self.len], &self.seconds[..self.len])
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.firsts.len() < self.len + more {
            [&mut self.firsts, &mut self.seconds]
                .into_iter()
                .for_each(|bodies| bodies.resize(2 * (self.len + more), 0));
        }
    }

    /// Pairs a body with the first `most` of `others`.
    fn take_others(&mut self, body: u32, most: usize) {
        let count = self.others.len().min(most);
        self.cut_short |= count < self.others.len();
        self.make_room(count);
        self.firsts[self.len..][..count].fill(body);
        self.seconds[self.len..][..count].copy_from_slice(&self.others[..count]);
        self.len += count;
        self.others.clear();
    }
}

impl Grid {
    /// Finds each pair once, straight after a [`rebuild`](Self::rebuild), and returns the part of `found` that it filled.
    /// Past `budget` pairs in all, each disc gets an even share.
    pub fn pairs<'a>(&self, crew: &Crew, budget: usize, found: &'a mut Vec<Found>) -> &'a [Found] {
        let jobs = self.len.div_ceil(GRAIN);
        if found.len() < jobs {
            found.resize_with(jobs, Found::default);
        }
        let share = budget / self.len.max(1);
        crew.each(found[..jobs].iter_mut().enumerate(), |(job, found)| {
            let entries = job * GRAIN..self.len.min((job + 1) * GRAIN);
            dispatch!(crew.lanes, simd => self.pairs_of(simd, entries, share, found));
        });
        &found[..jobs]
    }

    #[inline(always)]
    fn pairs_of<S: Simd>(&self, simd: S, entries: Range<usize>, share: usize, found: &mut Found) {
        (found.len, found.cut_short) = (0, false);
        for class in &self.classes {
            let own = entries.start.max(class.entries.start)..entries.end.min(class.entries.end);
            self.pairs_within(simd, class, own, share, found);
        }
        // A disc looks for those of smaller classes, and a loose one also for the loose ones before it.
        let allowance = found.len + share * entries.len().max(GRAIN.min(self.len));
        for at in entries.start.max(self.classes.first().map_or(0, |class| class.entries.end))..entries.end {
            let (probe, smaller) =
                (self.entries().get(at), self.classes.partition_point(|class| class.entries.end <= at));
            self.search_with(simd, &probe, &self.classes[..smaller], self.first_loose..at, &mut found.others);
            found.take_others(probe.body, allowance.saturating_sub(found.len).max(share));
        }
    }

    /// Each disc looks ahead: at the rest of its cell, the next cell, and three cells of the next row.
    #[inline(always)]
    fn pairs_within<S: Simd>(&self, simd: S, class: &Class, own: Range<usize>, share: usize, found: &mut Found) {
        let (entries, columns) = (self.entries(), class.columns as usize);
        let starts = &self.starts[class.table..][..class.last_key as usize + 2];
        for at in own {
            let probe = entries.get(at);
            let key = class.key(probe.x, probe.y);
            // Nearly always the keys don't wrap, and each of the two spans is one run.
            if let Some(&[_, _, beside, .., from, _, _, to]) = starts.get(key as usize..key as usize + columns + 3) {
                let (beside, below) = (at + 1..beside as usize, from as usize..to as usize);
                if (beside.end - beside.start).max(below.end - below.start) <= RUN {
                    found.make_room(2 * RUN);
                    let ((first, some), (second, more)) =
                        (entries.test(simd, &probe, &beside), entries.test(simd, &probe, &below));
                    found.firsts[found.len..][..2 * RUN].fill(probe.body);
                    let seconds = &mut found.seconds[found.len..][..2 * RUN];
                    seconds[..RUN].copy_from_slice(&first);
                    seconds[some..][..RUN].copy_from_slice(&second);
                    found.len += some + more;
                    continue;
                }
            }
            let ([beside, beside_wrapped], [below, below_wrapped]) =
                (self.span(class, key, 2), self.span(class, key + class.columns - 1, 3));
            for mut span in [at + 1..beside.end, beside_wrapped, below, below_wrapped] {
                while !span.is_empty() && found.others.len() <= share {
                    self.scan(simd, &probe, span.start..span.end.min(span.start + RUN), &mut found.others);
                    span.start += RUN;
                }
            }
            found.take_others(probe.body, share);
        }
    }
}
