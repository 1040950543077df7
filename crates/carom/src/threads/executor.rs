//! How a step's loops are run: how many threads, and with which instructions. Neither changes a bit of the result.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[cfg(feature = "threads")]
use super::pool::Pool;
use crate::simd::SimdLevel;

#[derive(Clone, Default)]
pub(crate) struct Executor {
    pub simd: SimdLevel,
    #[cfg(feature = "threads")]
    pool: Option<std::sync::Arc<Pool>>,
    /// Threads asked for beyond the caller's own.
    extra_threads: usize,
    /// The user's clock, in seconds.
    pub timer: Option<fn() -> f64>,
    /// The time that this step has spent in loops of several jobs.
    shared: Seconds,
}

#[derive(Default)]
struct Seconds(AtomicU64);

impl Seconds {
    fn take(&self) -> f64 {
        f64::from_bits(self.0.swap(0, Relaxed))
    }

    fn add(&self, seconds: f64) {
        self.0.store((self.take() + seconds).to_bits(), Relaxed);
    }
}

impl Clone for Seconds {
    fn clone(&self) -> Seconds {
        Seconds::default()
    }
}

impl Executor {
    /// Bodies or pairs in one job of a plain loop: some microseconds of work, which is what passing it to a thread costs.
    pub const GRAIN: usize = 2048;

    pub fn threads(&self) -> usize {
        self.extra_threads + 1
    }

    /// How many threads a loop is really shared by.
    pub fn seats(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.seats();
        }
        1
    }

    /// Starts no more threads than the machine has cores, since the rest could only wait for each other. Two are always
    /// granted, so that a machine of one core can test them.
    pub fn set_threads(&mut self, threads: usize) {
        self.extra_threads = threads - 1;
        #[cfg(feature = "threads")]
        {
            let cores = || std::thread::available_parallelism().map_or(1, usize::from);
            let workers = if threads > 1 { threads.min(cores().max(2)) - 1 } else { 0 };
            self.pool = (workers > 0).then(|| std::sync::Arc::new(Pool::new(workers)));
        }
    }

    /// Call when a step is over. Returns how long it spent in loops that threads can share.
    #[inline]
    pub fn end_step(&self) -> f64 {
        #[cfg(feature = "threads")]
        self.pool.iter().for_each(|pool| pool.rest());
        if self.timer.is_some() { self.shared.take() } else { 0.0 }
    }

    /// Runs a loop of so many jobs, and times it if threads could share it.
    #[inline(always)]
    fn timed(&self, jobs: usize, run: impl FnOnce()) {
        let timer = self.timer.filter(|_| jobs > 1).map(|timer| (timer, timer()));
        run();
        timer.into_iter().for_each(|(timer, start)| self.shared.add(timer() - start));
    }

    /// Does every job, in any order and on any thread. A single job stays on the calling thread.
    #[inline]
    pub fn each<J: Send>(&self, jobs: impl ExactSizeIterator<Item = J>, work: impl Fn(J) + Sync) {
        self.timed(jobs.len(), || {
            #[cfg(feature = "threads")]
            if let Some(pool) = self.pool.as_ref().filter(|_| jobs.len() > 1) {
                return pool.each(jobs, &work);
            }
            jobs.for_each(work)
        });
    }

    /// Whether anything in a range passes a test.
    #[inline]
    pub fn any(&self, range: Range<usize>, test: impl Fn(usize) -> bool + Sync) -> bool {
        let found = AtomicBool::new(false);
        self.each(runs(range, Executor::GRAIN), |mut run| {
            if !found.load(Relaxed) && run.any(&test) {
                found.store(true, Relaxed);
            }
        });
        found.into_inner()
    }

    /// Does every job, and leaves in `out` what they produce, in the order of the jobs.
    #[inline]
    pub fn collect<J: Send, T: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J>,
        out: &mut Collected<T>,
        work: impl Fn(J, &mut Vec<T>) + Sync,
    ) {
        out.items.clear();
        self.gather(jobs, out, work);
    }

    /// The same, adding to what `out` has.
    #[inline]
    pub fn gather<J: Send, C: Append>(
        &self,
        jobs: impl ExactSizeIterator<Item = J>,
        out: &mut Gathered<C>,
        work: impl Fn(J, &mut C) + Sync,
    ) {
        if self.seats() == 1 || jobs.len() < 2 {
            return self.timed(jobs.len(), || jobs.for_each(|job| work(job, &mut out.items)));
        }
        if out.parts.len() < jobs.len() {
            out.parts.resize_with(jobs.len(), C::with_room);
        }
        self.each(jobs.zip(&mut out.parts), |(job, part)| {
            // Out of its place, which shares a cache line with another thread's.
            let mut own = std::mem::take(part);
            work(job, &mut own);
            *part = own;
        });
        out.parts.iter_mut().for_each(|part| out.items.append(part));
    }
}

/// Cuts a range into the jobs of a plain loop.
#[inline]
pub(crate) fn runs(range: Range<usize>, grain: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    let end = range.end;
    range.step_by(grain).map(move |start| start..end.min(start + grain))
}

/// What a job produces.
pub(crate) trait Append: Default + Send {
    /// With room for the little that a job finds now and then, so that a quiet step allocates nothing.
    fn with_room() -> Self {
        Self::default()
    }

    /// Takes over all that a later job produced.
    fn append(&mut self, later: &mut Self);
}

impl<T: Send> Append for Vec<T> {
    fn with_room() -> Self {
        Vec::with_capacity(64)
    }

    fn append(&mut self, later: &mut Self) {
        Vec::append(self, later);
    }
}

/// Where [`Executor::gather`] puts its results.
#[derive(Default)]
pub(crate) struct Gathered<C> {
    pub items: C,
    parts: Vec<C>,
}

pub(crate) type Collected<T> = Gathered<Vec<T>>;
