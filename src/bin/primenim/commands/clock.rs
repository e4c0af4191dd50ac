//! `--timeout`: when a piece of work must end.

use std::time::{Duration, Instant};

use primenim::{Error, Solver};

/// The time that each piece of work may take, if there is a limit.
#[derive(Clone, Copy, Default)]
pub struct Clock(pub Option<Duration>);

impl Clock {
    /// When work that starts now must end.
    #[inline]
    pub fn deadline(self) -> Option<Instant> {
        self.0.and_then(|timeout| Instant::now().checked_add(timeout))
    }

    /// Starts the time for one position, table or game, and returns when it ends.
    #[inline]
    pub fn start(self, solver: &mut Solver) -> Option<Instant> {
        let deadline = self.deadline()?;
        solver.set_deadline(Some(deadline));
        Some(deadline)
    }
}

/// `items`, ended by an error if `deadline` passes first. The iterators that a solver returns do
/// not check the time themselves.
pub fn until<T>(
    deadline: Option<Instant>,
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = Result<T, Error>> {
    const ITEMS_PER_TIME_CHECK: usize = 1024;

    items.enumerate().map(move |(index, item)| match deadline {
        Some(deadline) if index % ITEMS_PER_TIME_CHECK == 0 && Instant::now() >= deadline => {
            Err(Error::TimedOut)
        }
        _ => Ok(item),
    })
}
