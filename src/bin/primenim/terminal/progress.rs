//! Shows that long work is still going on: with a bar on a terminal, and elsewhere with one line.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use primenim::input::quote;
use primenim::{Game, Work};

use super::report;

/// Work that ends sooner than this gets no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// What the progress of `work` counts.
fn unit(work: Work) -> &'static str {
    if matches!(work, Work::Search | Work::Reach) { "steps" } else { "piles" }
}

#[derive(Default)]
struct State {
    started: Option<Instant>,
    bar: Option<ProgressBar>,
    /// The moment from which the growth of the time is measured.
    older: Moment,
    /// Becomes `older` once the time spent has doubled, so that `older` is never too recent.
    newer: Moment,
}

#[derive(Clone, Copy, Default)]
struct Moment {
    seconds: f64,
    done: f64,
}

impl Moment {
    /// The seconds until `total` piles are done. A table's time grows as its length to some power
    /// between 1 and 2, so assuming a steady rate would give far too short a time. The power is
    /// estimated from the growth since the `earlier` moment.
    fn seconds_left(self, earlier: Self, total: f64) -> f64 {
        let power = (self.seconds / earlier.seconds).ln() / (self.done / earlier.done).ln();
        let power = if power.is_finite() { power.clamp(1.0, 2.0) } else { 1.0 };
        self.seconds * ((total / self.done).powf(power) - 1.0)
    }
}

/// Clones share one bar.
#[derive(Clone)]
pub struct Progress(Option<Arc<Mutex<State>>>);

impl Progress {
    pub fn new() -> Self {
        Self(io::stderr().is_terminal().then(Arc::default))
    }

    /// A bar that never appears.
    pub fn hidden() -> Self {
        Self(None)
    }

    /// Shows the piles that are done of a table or a run, and the time left.
    pub fn show(&self, done: u64, total: u64) {
        self.show_work(Work::Table, done, total);
    }

    pub fn show_work(&self, work: Work, done: u64, total: u64) {
        let Some(Ok(mut state)) = self.0.as_deref().map(Mutex::lock) else { return };
        let spent = state.started.get_or_insert_with(Instant::now).elapsed();
        let now = Moment { seconds: spent.as_secs_f64(), done: done as f64 };
        if now.seconds >= 2.0 * state.newer.seconds {
            state.older = state.newer;
            state.newer = now;
        }
        if spent < PATIENCE {
            return;
        }
        let left = Duration::try_from_secs_f64(now.seconds_left(state.older, total as f64));
        let bar = state.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{wide_bar} {percent:>3}% of {human_len} {msg}");
            ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.update(|shown| {
            shown.set_len(total);
            shown.set_pos(done);
        });
        // Far beyond a lifetime, the estimate says nothing, and would overflow the formatting.
        let message = match (work, left) {
            (Work::Table, Ok(left)) if left.as_secs() < 1 << 40 => {
                format!("piles, about {} left", HumanDuration(left))
            }
            _ => unit(work).into(),
        };
        bar.set_message(message);
    }

    #[inline]
    pub fn clear(&self) {
        if let Some(state) = &self.0 {
            Self::reset(state);
        }
    }

    #[inline(never)]
    fn reset(state: &Mutex<State>) {
        if let Ok(mut state) = state.lock()
            && let Some(bar) = std::mem::take(&mut *state).bar
        {
            bar.finish_and_clear();
        }
    }
}

/// Says once that work is taking long, if standard error is no terminal and so has no bar.
pub struct Reminder {
    game: Game,
    worked: Duration,
    last_tick: Option<Instant>,
}

impl Reminder {
    const AFTER: Duration = Duration::from_secs(10);

    /// Work ticks far more often than this, so a longer gap was a wait for input or output.
    const LONGEST_GAP: Duration = Duration::from_secs(2);

    pub fn new(game: Game) -> Self {
        Self { game, worked: Duration::ZERO, last_tick: None }
    }

    pub fn tick(&mut self, work: Work, done: u64, total: u64) {
        static SAID: Once = Once::new();

        if self.is_due(Instant::now()) {
            SAID.call_once(|| {
                if !io::stderr().is_terminal() {
                    let game = quote(&self.game.to_string());
                    let what = match work {
Work::Period => "a period",
Work::Reach => "a large pile",
Work::Quotient | Work::Search => "misere play",
Work::Table | Work::Other => "the table",
};
                    let unit = unit(work);
                    report::print(format_args!(
                        "still working on {what} of {game}: {done} of up to {total} {unit} are done; --timeout sets a limit"
                    ));
                }
            });
        }
    }

    /// Takes note of a tick at `now`, and says whether the work has gone on for long enough.
    fn is_due(&mut self, now: Instant) -> bool {
        if let Some(last) = self.last_tick {
            let gap = now - last;
            if gap < Self::LONGEST_GAP {
                self.worked += gap;
            }
        }
        self.last_tick = Some(now);
        self.worked >= Self::AFTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reminder_counts_work_and_no_waiting() {
        let mut reminder = Reminder::new(Game::prime());
        let start = Instant::now();
        let mut ticks = (0..=5).chain(100..200);
        let due = ticks.find(|&second| reminder.is_due(start + Duration::from_secs(second)));
        assert_eq!(due, Some(105));
    }

    #[test]
    fn the_time_left_follows_the_growth_so_far() {
        let left = |seconds: f64| {
            Moment { seconds, done: 200.0 }
                .seconds_left(Moment { seconds: 1.0, done: 100.0 }, 400.0)
                .round()
        };
        assert_eq!([left(2.0), left(4.0)], [2.0, 12.0]);
    }
}
