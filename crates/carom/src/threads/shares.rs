//! Dealing a task's jobs out among threads.
//!
//! Each thread has a *share*, which is a run of the jobs. Loops walk the bodies in one order, so a thread meets much the
//! same bodies in every task, and finds them in its own cache. One that is done steals from the far end of another's share.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Jobs that are dealt at once. They wait on the stack.
const MOST_JOBS: usize = 256;

/// The places of the jobs that a thread has left: the first in the low half, and the end in the high. It has its cache
/// lines to itself.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Share(AtomicU32);

impl Share {
    fn take(&self, from_the_end: bool) -> Option<usize> {
        let parts = |share: u32| (share & 0xffff, share >> 16);
        let shorten = |share: u32| {
            let (first, end) = parts(share);
            (first < end).then(|| if from_the_end { share - (1 << 16) } else { share + 1 })
        };
        let (first, end) = parts(self.0.fetch_update(Relaxed, Relaxed, shorten).ok()?);
        Some(if from_the_end { end - 1 } else { first } as usize)
    }
}

pub(super) struct Deal<'a, J> {
    jobs: [MaybeUninit<J>; MOST_JOBS],
    shares: &'a mut [Share],
}

// SAFETY: sharing it only lets each job move to the one thread that takes it.
unsafe impl<J: Send> Sync for Deal<'_, J> {}

impl<'a, J> Deal<'a, J> {
    #[inline(always)]
    pub fn new(shares: &'a mut [Share]) -> Self {
        shares.fill_with(Share::default);
        Deal { jobs: [const { MaybeUninit::uninit() }; MOST_JOBS], shares }
    }

    /// Deals out the next of the jobs. Returns whether there were any.
    pub fn next_round(&mut self, jobs: &mut impl Iterator<Item = J>) -> bool {
        let count = self.jobs.iter_mut().zip(jobs).map(|(place, job)| place.write(job)).count();
        let threads = self.shares.len();
        for (seat, share) in self.shares.iter_mut().enumerate() {
            let [first, end] = [seat, seat + 1].map(|seat| (seat * count).div_ceil(threads) as u32);
            *share.0.get_mut() = end << 16 | first;
        }
        count > 0
    }

    /// The next job for the thread in a seat.
    pub fn take(&self, seat: usize) -> Option<J> {
        let others = self.shares[seat + 1..].iter().chain(&self.shares[..seat]);
        let place = self.shares[seat].take(false).or_else(|| others.into_iter().find_map(|share| share.take(true)))?;
        // SAFETY: the shares hold only places that the last round wrote, and give each of them out once.
        Some(unsafe { self.jobs[place].assume_init_read() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_takes_its_own_run_and_then_steals_from_the_far_ends() {
        let mut shares = [Share::default(), Share::default(), Share::default()];
        let mut deal = Deal::new(&mut shares);
        assert!(deal.next_round(&mut (0..8)));
        assert_eq!(deal.take(0), Some(0));
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| deal.take(1))), [3, 4, 5, 7, 6, 2, 1]);
    }

    #[test]
    fn every_job_is_given_out_once_however_many_there_are() {
        let (mut shares, mut jobs, mut done) =
            ([Share::default(), Share::default()], (0..1000).map(Box::new), Vec::new());
        let mut deal = Deal::new(&mut shares);
        while deal.next_round(&mut jobs) {
            let take_all = |seat: usize| Vec::from_iter(std::iter::from_fn(|| deal.take(seat)).map(|job| *job));
            std::thread::scope(|scope| {
                let other = scope.spawn(|| take_all(1));
                done.extend(take_all(0));
                done.extend(other.join().unwrap());
            });
        }
        done.sort_unstable();
        assert_eq!(done, Vec::from_iter(0..1000));
    }
}
