//! The values that more than one command takes.

use carom::limits::MAX_THREADS;

use crate::error::{Failure, Result};

/// The most steps in one run: far more than could finish, and still counted exactly by an `f64`.
pub const MAX_STEPS: u64 = 1_000_000_000_000;

/// Reads a length of time.
pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or_else(|| "expected a number of seconds, 0 or more, such as 2.5".into())
}

/// Reads a number of threads.
pub fn threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("expected a whole number from 1 to {MAX_THREADS}"))
}

/// One thread for each core.
pub fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

/// The whole number of steps that is nearest to `seconds`.
pub fn steps_in(seconds: f64, dt: f64) -> Result<u64> {
    let steps = (seconds / dt).round();
    if steps > MAX_STEPS as f64 {
        return Err(Failure::usage(format!("{seconds:e} seconds is too long: the limit is {MAX_STEPS} steps")));
    }
    Ok(steps as u64)
}
