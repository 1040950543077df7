//! How a step's loops are run: how many threads, and with which instructions. Neither changes a bit of the result.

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
}

impl Executor {
    /// Bodies or pairs in one job of a plain loop: some microseconds of work, which is what passing it to a thread costs.
    pub const GRAIN: usize = 4096;

    pub fn threads(&self) -> usize {
        self.extra_threads + 1
    }

    /// Starts no more threads than the machine has cores: the rest could only wait for each other.
    pub fn set_threads(&mut self, threads: usize) {
        self.extra_threads = threads - 1;
        #[cfg(feature = "threads")]
        {
            let cores = || std::thread::available_parallelism().map_or(1, usize::from);
            let workers = if threads > 1 { threads.min(cores().max(2)) - 1 } else { 0 };
            self.pool = (workers > 0).then(|| std::sync::Arc::new(Pool::new(workers)));
        }
    }

    /// Does every job, in any order and on any thread. A single job stays on the calling thread.
    #[inline]
    pub fn each<J>(&self, jobs: impl ExactSizeIterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool
            && jobs.len() > 1
        {
            let queue = std::sync::Mutex::new(jobs);
            let next = || queue.lock().ok().and_then(|mut jobs| jobs.next());
            return pool.run(&|| std::iter::from_fn(next).for_each(&work));
        }
        jobs.for_each(work);
    }

    /// Does every job, and leaves in `out` what they produce, in the order of the jobs.
    #[inline]
    pub fn collect<J, T: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        out: &mut Collected<T>,
        work: impl Fn(J, &mut Vec<T>) + Sync,
    ) {
        out.items.clear();
        if self.extra_threads == 0 || jobs.len() < 2 {
            return jobs.for_each(|job| work(job, &mut out.items));
        }
        if out.parts.len() < jobs.len() {
            out.parts.resize_with(jobs.len(), Vec::new);
        }
        self.each(jobs.zip(&mut out.parts), |(job, part)| work(job, part));
        out.parts.iter_mut().for_each(|part| out.items.append(part));
    }
}

/// Where [`Executor::collect`] puts its results.
pub(crate) struct Collected<T> {
    pub items: Vec<T>,
    parts: Vec<Vec<T>>,
}

impl<T> Default for Collected<T> {
    fn default() -> Self {
        Collected { items: Vec::new(), parts: Vec::new() }
    }
}
