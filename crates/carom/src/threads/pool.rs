//! The thread pool.
//!
//! A step hands out about a hundred tasks of tens of microseconds each, and must not allocate. Here the caller starts on
//! a task at once, workers join if they arrive in time, and only those who joined are waited for.
//!
//! With `rayon` 1.12 in its place, a step on two threads takes longer by the shares below. They compare the medians of
//! 11 runs, taken in turn on 2 cores of an AMD EPYC.
//!
//! | `rayon` as | `pit-10k` | `boulders` | `pyramid` | `drum` | `gas-10k` | and it |
//! | --- | --- | --- | --- | --- | --- | --- |
//! | `in_place_scope` for each task | 15% | 16% | 8% | 11% | 3% | allocates for each task |
//! | `join`, with the step inside `install` | 5% | 14% | 2% | 9% | 0% | makes a 1 µs step of 16 balls take 11 |
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

type Task<'a> = &'a (dyn Fn() + Sync);

/// How often a thread looks for news before it gives way: long enough to span the gap between two tasks of a step.
const SPINS: u32 = 4000;

#[derive(Default)]
struct Board {
    /// Points to the open [`Task`], or is null.
    task: AtomicPtr<()>,
    /// Counts the tasks, so that a worker joins each at most once.
    round: AtomicUsize,
    /// Workers that may be holding `task`.
    inside: AtomicUsize,
    panicked: AtomicBool,
    closed: AtomicBool,
}

pub(super) struct Pool {
    board: Arc<Board>,
    workers: Vec<JoinHandle<()>>,
    /// Clones of a world share their pool, and one of them has it at a time.
    turn: Mutex<()>,
}

impl Pool {
    /// Makes do with fewer workers where the system refuses a thread.
    pub fn new(workers: usize) -> Pool {
        let board = Arc::new(Board::default());
        let spawn = |_| {
            let board = board.clone();
            thread::Builder::new().name("carom".into()).spawn(move || board.serve()).ok()
        };
        Pool { workers: (0..workers).map_while(spawn).collect(), board, turn: Mutex::new(()) }
    }

    /// Runs `task` here and on each worker that comes in time. It must return only when no work is left to take.
    pub fn run(&self, task: Task) {
        let Ok(_turn) = self.turn.try_lock() else { return task() };
        let open = Open(&self.board);
        self.board.task.store((&raw const task).cast_mut().cast(), SeqCst);
        self.board.round.fetch_add(1, SeqCst);
        self.workers.iter().for_each(|worker| worker.thread().unpark());
        task();
        drop(open);
        assert!(!self.board.panicked.swap(false, SeqCst), "a worker thread panicked");
    }
}

/// Withdraws the task and waits for those inside it, even when the caller unwinds.
struct Open<'a>(&'a Board);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        self.0.task.store(std::ptr::null_mut(), SeqCst);
        wait(|| self.0.inside.load(SeqCst) == 0, thread::yield_now);
    }
}

fn wait(done: impl Fn() -> bool, give_way: fn()) {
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
    fn serve(&self) {
        let mut seen = 0;
        while !self.closed.load(SeqCst) {
            wait(|| self.round.load(SeqCst) != seen || self.closed.load(SeqCst), thread::park);
            seen = self.round.load(SeqCst);
            self.inside.fetch_add(1, SeqCst);
            // SAFETY: a pointer that is read while `inside` counts this worker is to the `task` of a `run` that has not
            // returned, because `Open` clears the pointer first and then waits for `inside` to be zero.
            if let Some(task) = unsafe { self.task.load(SeqCst).cast::<Task>().as_ref() }
                && catch_unwind(AssertUnwindSafe(task)).is_err()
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
