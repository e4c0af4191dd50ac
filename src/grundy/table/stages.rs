//! Growing a table in stages, after each of which its values can be printed or saved.

use std::time::Duration;

/// The time that a stage should take, if starting one costs next to nothing.
pub(super) const SHORT_STAGE: Duration = Duration::from_millis(250);

/// How many piles the first stage has.
const FIRST_STAGE: u64 = 64;

/// A stage has at most this many times the piles of the one before, unless it takes in the rest.
const MOST_GROWTH: f64 = 4.0;

/// How many piles a finished stage had, and how long it took.
#[derive(Clone, Copy)]
struct Stage {
    piles: u64,
    time: Duration,
}

/// Sizes each stage by the pace of the one before it.
#[derive(Default)]
pub(super) struct Stages {
    last: Option<Stage>,
    /// The time of all stages so far.
    pub(super) worked: Duration,
}

impl Stages {
    /// How many of the piles that are `left` to do next, so as to take about the time `wanted`.
    pub(super) fn next(&self, left: u64, wanted: Duration) -> u64 {
        let paced = |last: Stage| {
            let growth = wanted.div_duration_f64(last.time).min(MOST_GROWTH);
            (last.piles as f64 * growth).ceil() as u64
        };
        let piles = self.last.map_or(FIRST_STAGE, paced).max(1);
        // A small rest is not worth a stage of its own.
        if left / 2 < piles { left } else { piles }
    }

    pub(super) fn record(&mut self, piles: u64, time: Duration) {
        self.last = Some(Stage { piles, time });
        self.worked += time;
    }
}
