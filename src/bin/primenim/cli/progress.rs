//! A progress bar that appears only on a terminal, and only once the work proves long.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default)]
struct State {
    started: Option<Instant>,
    bar: Option<ProgressBar>,
}

/// Clones share one bar.
#[derive(Clone)]
pub struct Progress(Option<Arc<Mutex<State>>>);

impl Progress {
    pub fn new() -> Self {
        Self(io::stderr().is_terminal().then(Arc::default))
    }

    pub fn show(&self, done: u64, total: u64) {
        let Some(Ok(mut state)) = self.0.as_deref().map(Mutex::lock) else { return };
        if state.started.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            return;
        }
        let bar = state.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(
                "{wide_bar} {percent:>3}% of {human_len} piles, {eta} left",
            );
            let bar = ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_position(done);
            // What was done before the bar appeared would pass for a burst of speed.
            bar.reset_eta();
            bar
        });
        if bar.length() != Some(total) {
            bar.set_length(total);
        }
        bar.set_position(done);
    }

    #[inline(always)]
    pub fn clear(&self) {
        if let Some(Ok(mut state)) = self.0.as_deref().map(Mutex::lock)
            && let Some(bar) = std::mem::take(&mut *state).bar
        {
            bar.finish_and_clear();
        }
    }
}
