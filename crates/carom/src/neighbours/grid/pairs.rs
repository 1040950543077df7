//! Finding every pair of discs that meet.

use super::entries::RUN;
use super::{Class, Grid};
use crate::crew::Crew;
use crate::lanes::{Simd, dispatch};
use std::ops::Range;

/// Entries that one job takes.
const GRAIN: usize = 2048;

/// Discs that are tested before what they met is written down.
const TEAM: usize = 4;

/// One job's share of the pairs.
#[derive(Default)]
pub(crate) struct Found {
    pub pairs: Vec<[u32; 2]>,
    others: Vec<u32>,
    pub cut_short: bool,
}

impl Found {
    /// Pairs a body with the first `most` of `others`.
    fn take_others(&mut self, body: u32, most: usize) {
        self.cut_short |= most < self.others.len();
        self.pairs.extend(self.others.drain(..).take(most).map(|other| [body, other]));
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
        found.pairs.clear();
        found.cut_short = false;
        for class in &self.classes {
            let own = entries.start.max(class.entries.start)..entries.end.min(class.entries.end);
            self.pairs_within(simd, class, own, share, found);
        }
        // A disc looks for those of smaller classes, and a loose one also for the loose ones before it.
        let allowance = found.pairs.len() + share * entries.len().max(GRAIN.min(self.len));
        for at in entries.start.max(self.classes.first().map_or(0, |class| class.entries.end))..entries.end {
            let (probe, smaller) =
                (self.entries.view().get(at), self.classes.partition_point(|class| class.entries.end <= at));
            self.search_with(simd, &probe, &self.classes[..smaller], self.first_loose..at, &mut found.others);
            found.take_others(probe.body, allowance.saturating_sub(found.pairs.len()).max(share));
        }
    }

    /// Each disc looks ahead: at the rest of its cell, the next cell, and three cells of the next row.
    #[inline(always)]
    fn pairs_within<S: Simd>(&self, simd: S, class: &Class, own: Range<usize>, share: usize, found: &mut Found) {
        let (entries, columns) = (self.entries.view(), class.columns as usize);
        let (starts, class) = (&self.starts[class.table..][..class.last_key as usize + 2], class.clone());
        for first in own.clone().step_by(TEAM) {
            let (mut met, mut runs) = (0, [0; 2 * TEAM]);
            for member in 0..TEAM.min(own.end - first) {
                let at = first + member;
                let probe = entries.get(at);
                let key = class.key(probe.x, probe.y) as usize;
                // Nearly always the keys don't wrap, and the two spans are too short to use up a share.
                if let Some(&[_, _, beside, .., from, _, _, to]) = starts.get(key..key + columns + 3) {
                    let (beside, below) = (at + 1..beside as usize, from as usize..to as usize);
                    let most = (beside.end - beside.start).max(below.end - below.start);
                    if most <= RUN + RUN / 2 {
                        let both = entries.test(simd, &probe, &beside) | entries.test(simd, &probe, &below) << RUN;
                        met |= both << (2 * RUN * member);
                        (runs[2 * member], runs[2 * member + 1]) = (beside.start, below.start);
                        if most > RUN {
                            let mut keep = |other| found.pairs.push([probe.body, other]);
                            entries.scan(simd, &probe, beside.start + RUN..beside.end, &mut keep);
                            entries.scan(simd, &probe, below.start + RUN..below.end, &mut keep);
                        }
                        continue;
                    }
                }
                self.pairs_of_one(simd, &class, at, share, found);
            }
            entries.each(met, |run| runs[run], |run, other| found.pairs.push([entries.get(first + run / 2).body, other]));
        }
    }

    #[inline(always)]
    fn pairs_of_one<S: Simd>(&self, simd: S, class: &Class, at: usize, share: usize, found: &mut Found) {
        let (entries, probe) = (self.entries.view(), self.entries.view().get(at));
        let key = class.key(probe.x, probe.y);
        let ([beside, beside_wrapped], [below, below_wrapped]) =
            (self.span(class, key, 2), self.span(class, key + class.columns - 1, 3));
        for mut span in [at + 1..beside.end, beside_wrapped, below, below_wrapped] {
            while !span.is_empty() && found.others.len() <= share {
                entries.scan(simd, &probe, span.start..span.end.min(span.start + RUN), |other| found.others.push(other));
                span.start += RUN;
            }
        }
        found.take_others(probe.body, share);
    }
}
