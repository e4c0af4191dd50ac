//! Says once that work is taking long, where no bar shows it.

use std::sync::Once;
use std::time::{Duration, Instant};

use primenim::input::quote;
use primenim::{Game, Progress, Work};

use super::progress::{roughly, unit};
use super::report;

const AFTER: Duration = Duration::from_secs(10);

/// Work ticks far more often than this, so a longer gap was a wait for input or output.
const LONGEST_GAP: Duration = Duration::from_secs(2);

pub struct Reminder {
    game: Game,
    worked: Duration,
    last_tick: Option<Instant>,
}

impl Reminder {
    pub fn new(game: Game) -> Self {
        Self { game, worked: Duration::ZERO, last_tick: None }
    }

    pub fn tick(&mut self, progress: Progress) {
        static SAID: Once = Once::new();

        if self.is_due(Instant::now()) {
            SAID.call_once(|| self.say(progress));
        }
    }

    fn say(&self, Progress { work, done, total, left, .. }: Progress) {
        let what = match work {
            Work::Period => "a period",
            Work::Reach => "a large pile",
            Work::Quotient => "misere play",
            Work::Search => "the game tree",
            Work::Table | Work::Other => "the table",
        };
        let game = quote(&self.game.to_string());
        let unit = unit(work);
        let left = left.map_or(String::new(), |left| format!(", with {} left", roughly(left)));
        report::print(format_args!(
            "still working on {what} of {game}: {done} of up to {total} {unit} are done{left}; --timeout sets a limit"
        ));
    }

    /// Takes note of a tick at `now`, and says whether the work has gone on for long enough.
    fn is_due(&mut self, now: Instant) -> bool {
        if let Some(last) = self.last_tick {
            let gap = now - last;
            if gap < LONGEST_GAP {
                self.worked += gap;
            }
        }
        self.last_tick = Some(now);
        self.worked >= AFTER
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
}
