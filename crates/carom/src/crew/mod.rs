//! Who does a step's work: how many threads, and with which instructions. Neither changes a bit of the result.

#[cfg(feature = "threads")]
mod pool;

use crate::lanes::Width;

#[derive(Clone, Default)]
pub(crate) struct Crew {
    pub lanes: Width,
    #[cfg(feature = "threads")]
    pool: Option<std::sync::Arc<pool::Pool>>,
    /// Threads asked for beyond the caller's own.
    extra_threads: usize,
}

impl Crew {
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
            self.pool = (workers > 0).then(|| std::sync::Arc::new(pool::Pool::new(workers)));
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
}
