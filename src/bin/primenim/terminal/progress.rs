//! The bar that shows on a terminal that long work is still going on.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use primenim::Work;

/// Work that ends sooner than this gets no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// What the progress of `work` counts.
pub fn unit(work: Work) -> &'static str {
    if matches!(work, Work::Search | Work::Reach) { "steps" } else { "piles" }
}

/// Beyond this a number says nothing, and the formatting could overflow.
pub const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// A forecast in words, such as "about 3 hours".
pub fn roughly(time: Duration) -> String {
    if time > CENTURY { "over a century".into() } else { format!("about {}", HumanDuration(time)) }
}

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
        // A terminal cannot draw one if TERM is `dumb` or unset.
        let can_draw = !ProgressDrawTarget::stderr().is_hidden();
        Self(can_draw.then(Arc::default))
    }

    /// A bar that never appears.
    pub fn hidden() -> Self {
        Self(None)
    }

    pub fn is_hidden(&self) -> bool {
        self.0.is_none()
    }

    /// Shows how much of `work` is done, and the time that is `left` if there is a forecast.
    pub fn show(&self, work: Work, done: u64, total: u64, left: Option<Duration>) {
        let Some(Ok(mut state)) = self.0.as_deref().map(Mutex::lock) else { return };
        if state.started.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            return;
        }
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
        let unit = unit(work);
        bar.set_message(left.map_or(unit.into(), |left| format!("{unit}, {} left", roughly(left))));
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
