//! `--stats`: how long the steps took, stage by stage, and how much work they had.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use carom::{Stats, World};

const TIMES: [&str; 6] = ["step", "  neighbours", "  support", "  impacts", "  sleep, events", "serial"];
const COUNTS: [&str; 5] = ["awake bodies", "near pairs", "contacts", "impacts", "cut short"];

pub struct Profile {
    /// In nanoseconds.
    times: [Series; 6],
    counts: [Series; 5],
}

impl Profile {
    /// Gives the world a clock, for a run of this many steps.
    pub fn new(world: &mut World, steps: u64) -> Profile {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        world.set_timer(Some(|| START.elapsed().as_secs_f64()));
        Profile { times: TIMES.map(|_| Series::new(steps)), counts: COUNTS.map(|_| Series::new(steps)) }
    }

    pub fn record(&mut self, stats: &Stats, step: Duration) {
        let Stats { neighbours_seconds, support_seconds, impacts_seconds, sleep_seconds, serial_seconds, .. } = *stats;
        let seconds =
            [step.as_secs_f64(), neighbours_seconds, support_seconds, impacts_seconds, sleep_seconds, serial_seconds];
        for (series, seconds) in self.times.iter_mut().zip(seconds) {
            series.add((seconds * 1e9) as u64);
        }
        let counts = [stats.awake, stats.pairs, stats.contacts, stats.impacts, stats.cut_short];
        for (series, count) in self.counts.iter_mut().zip(counts) {
            series.add(count as u64);
        }
    }

    pub fn finish(self) -> String {
        let row = |name: &str, [mean, high, most]: [String; 3]| format!("{name:16} {mean:>14} {high:>16} {most:>14}\n");
        let mut text = row("ms", ["mean", "99th percentile", "slowest"].map(String::from));
        for (name, series) in TIMES.iter().zip(self.times) {
            text += &row(name, series.figures().map(|nanoseconds| format!("{:.4}", nanoseconds / 1e6)));
        }
        text += &row("in a step", ["mean", "99th percentile", "most"].map(String::from));
        for (name, series) in COUNTS.iter().zip(self.counts) {
            text += &row(name, series.figures().map(|count| ((count * 100.0).round() / 100.0).to_string()));
        }
        text
    }
}

/// The sum of some values, and the greatest hundredth of them.
struct Series {
    length: u64,
    sum: f64,
    greatest: BinaryHeap<Reverse<u64>>,
}

impl Series {
    fn new(length: u64) -> Series {
        Series { length, sum: 0.0, greatest: BinaryHeap::new() }
    }

    fn add(&mut self, value: u64) {
        self.sum += value as f64;
        self.greatest.push(Reverse(value));
        if self.greatest.len() as u64 > self.length / 100 + 1 {
            self.greatest.pop();
        }
    }

    /// The mean, the 99th percentile by nearest rank, and the greatest.
    fn figures(self) -> [f64; 3] {
        let value = |kept: Option<&Reverse<u64>>| kept.map_or(0.0, |kept| kept.0 as f64);
        [self.sum / self.length.max(1) as f64, value(self.greatest.peek()), value(self.greatest.iter().min())]
    }
}

#[cfg(test)]
mod tests {
    use super::Series;

    #[test]
    fn the_99th_percentile_of_one_to_a_thousand_is_990() {
        let mut series = Series::new(1000);
        (0..1000).for_each(|index| series.add(index * 7 % 1000 + 1));
        assert_eq!(series.figures(), [500.5, 990.0, 1000.0]);
    }
}
