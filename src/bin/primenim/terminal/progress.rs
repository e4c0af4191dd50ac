//! Signs of life from work that proves long: a bar on a terminal, and elsewhere one line.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use primenim::Game;
use primenim::input::quote;

use super::report;

const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default)]
struct State {
    started: Option<Instant>,
    bar: Option<ProgressBar>,
    /// Two earlier moments. The later replaces the earlier each time the time spent has doubled.
    history: [Moment; 2],
}

#[derive(Clone, Copy, Default)]
struct Moment {
    seconds: f64,
    done: f64,
}

impl Moment {
    /// The seconds until `total`. A table's time grows with a power of its length from 1 to 2, and
    /// the growth since an `earlier` moment shows which. A steady rate would promise far too soon.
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

    pub fn show(&self, done: u64, total: u64) {
        let Some(Ok(mut state)) = self.0.as_deref().map(Mutex::lock) else { return };
        let spent = state.started.get_or_insert_with(Instant::now).elapsed();
        let now = Moment { seconds: spent.as_secs_f64(), done: done as f64 };
        if now.seconds >= 2.0 * state.history[1].seconds {
            state.history = [state.history[1], now];
        }
        if spent < PATIENCE {
            return;
        }
        let left = Duration::try_from_secs_f64(now.seconds_left(state.history[0], total as f64));
        let bar = state.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{wide_bar} {percent:>3}% of {human_len} piles{msg}");
            ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.update(|shown| {
            shown.set_len(total);
            shown.set_pos(done);
        });
        // Far beyond a lifetime, the estimate says nothing, and would overflow the formatting.
        let left = left.ok().filter(|left| left.as_secs() < 1 << 40);
        bar.set_message(
            left.map_or(String::new(), |left| format!(", about {} left", HumanDuration(left))),
        );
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

/// Off a terminal, says once that a table is taking long.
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

    pub fn tick(&mut self, done: u64, total: u64) {
        static SAID: Once = Once::new();

        if self.is_due(Instant::now()) {
            SAID.call_once(|| {
                if !io::stderr().is_terminal() {
                    let game = quote(&self.game.to_string());
                    report::print(format_args!(
                        "still working on the table of {game}: {done} of up to {total} piles are done; --timeout sets a limit"
                    ));
                }
            });
        }
    }

    /// Takes note of a tick at `now`, and says whether the work has gone on for long enough.
    fn is_due(&mut self, now: Instant) -> bool {
        let gap = self.last_tick.replace(now).map(|last| now - last);
        self.worked += gap.filter(|&gap| gap < Self::LONGEST_GAP).unwrap_or_default();
        self.worked >= Self::AFTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reminder_counts_work_and_no_waiting() {
        let (mut reminder, start) = (Reminder::new(Game::prime()), Instant::now());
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
