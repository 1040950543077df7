//! The thread pool.
//!
//! A step hands out about a hundred tasks of tens of microseconds each, and must not allocate. Here the caller starts on
//! a task at once, workers join if they arrive in time, and only those who joined are waited for.
//!
//! `rayon` allocates for each scope, lets its threads sleep between the tasks of a step, and gives a job to any of them,
//! where [`shares`](super::shares) keep it with the thread that has its bodies in cache.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::shares::{Deal, Share};

/// It is told the seat of the thread that runs it. The caller's is 0.
type Task<'a> = &'a (dyn Fn(usize) + Sync);

/// How often a thread looks for news before it gives way.
const SPINS: u32 = 4000;

#[derive(Default)]
struct Board {
    /// Points to the open [`Task`], or is null.
    task: AtomicPtr<()>,
    /// Counts the tasks, so that a worker joins each at most once.
    round: AtomicUsize,
    /// Workers that may be holding `task`.
    inside: AtomicUsize,
    /// More tasks are about to come, sooner than a worker that slept could wake.
    in_a_step: AtomicBool,
    panicked: AtomicBool,
    closed: AtomicBool,
}

pub(super) struct Pool {
    board: Arc<Board>,
    workers: Vec<JoinHandle<()>>,
    /// Clones of a world share their pool, and one of them has it at a time.
    turn: Mutex<Vec<Share>>,
}

impl Pool {
    /// Makes do with fewer workers where the system refuses a thread.
    pub fn new(workers: usize) -> Pool {
        let board = Arc::new(Board::default());
        let spawn = |seat| {
            let board = board.clone();
            thread::Builder::new().name("carom".into()).spawn(move || board.serve(seat)).ok()
        };
        let workers = Vec::from_iter((1..=workers).map_while(spawn));
        Pool { turn: Mutex::new((0..=workers.len()).map(|_| Share::default()).collect()), workers, board }
    }

    /// The workers and the caller.
    pub fn seats(&self) -> usize {
        self.workers.len() + 1
    }

    /// Does every job, here and on the workers.
    pub fn each<J: Send>(&self, mut jobs: impl Iterator<Item = J>, work: &(dyn Fn(J) + Sync)) {
        // A job that panicked has left nothing in the shares that a new deal would read.
        self.turn.clear_poison();
        let Ok(mut shares) = self.turn.try_lock() else { return jobs.for_each(work) };
        let mut deal = Deal::new(&mut shares);
        while deal.next_round(&mut jobs) {
            self.run(&|seat| std::iter::from_fn(|| deal.take(seat)).for_each(work));
        }
    }

    /// Lets the workers sleep until the next task.
    pub fn rest(&self) {
        self.board.in_a_step.store(false, SeqCst);
    }

    /// Runs `task` here and on each worker that comes in time. It must return only when no work is left to take.
    fn run(&self, task: Task) {
        let open = Open(&self.board);
        self.board.panicked.store(false, SeqCst);
        self.board.task.store((&raw const task).cast_mut().cast(), SeqCst);
        self.board.round.fetch_add(1, SeqCst);
        if !self.board.in_a_step.swap(true, SeqCst) {
            self.workers.iter().for_each(|worker| worker.thread().unpark());
        }
        task(0);
        drop(open);
        if self.board.panicked.load(SeqCst) {
            self.rest();
            panic!("a worker thread panicked");
        }
    }
}

/// Withdraws the task and waits for those inside it, even when the caller unwinds.
struct Open<'a>(&'a Board);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        self.0.task.store(std::ptr::null_mut(), SeqCst);
        wait(|| self.0.inside.load(SeqCst) == 0, thread::yield_now);
        if thread::panicking() {
            self.0.in_a_step.store(false, SeqCst);
        }
    }
}

fn wait(done: impl Fn() -> bool, give_way: impl Fn()) {
    let mut spins = 0;
    while !done() {
        if spins < SPINS {
            spins += 1;
            std::hint::spin_loop();
        } else {
            give_way();
        }
    }
}

impl Board {
    fn serve(&self, seat: usize) {
        let give_way = || if self.in_a_step.load(SeqCst) { thread::yield_now() } else { thread::park() };
        let mut seen = 0;
        while !self.closed.load(SeqCst) {
            wait(|| self.round.load(SeqCst) != seen || self.closed.load(SeqCst), give_way);
            seen = self.round.load(SeqCst);
            self.inside.fetch_add(1, SeqCst);
            // SAFETY: a pointer that is read while `inside` counts this worker is to the `task` of a `run` that has not
            // returned, because `Open` clears the pointer first and then waits for `inside` to be zero.
            if let Some(task) = unsafe { self.task.load(SeqCst).cast::<Task>().as_ref() }
                && catch_unwind(AssertUnwindSafe(|| task(seat))).is_err()
            {
                self.panicked.store(true, SeqCst);
            }
            self.inside.fetch_sub(1, SeqCst);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.board.closed.store(true, SeqCst);
        for worker in self.workers.drain(..) {
            worker.thread().unpark();
            // A worker's panic has already been passed on by `run`.
            let _ = worker.join();
        }
    }
}
