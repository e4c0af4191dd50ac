//! What long work may cost, and the reports of its progress.
//!
//! One number, `max_table`, sets the longest table, and the steps and bytes of every search. Steps
//! are counted where seconds could be, so that a search gets equally far on every machine.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::memory;
use super::pacer::Allowance;
use super::progress::Progress;
use crate::error::{Error, Interrupt, Limit, Obstacle, Work};

pub(crate) const DEFAULT_MAX_TABLE: u64 = 10_000_000;

/// For each pile that a table may have. By default, the steps are just enough to prove the period
/// of the octal game 0.376.
const STEPS_PER_PILE: u64 = 100;
const BYTES_PER_PILE: u64 = 32;

pub(crate) struct Budget {
    /// All that has been refused stays so only while this does not change.
    pub(crate) max_table: u64,
    pub(crate) deadline: Option<Instant>,
    /// A table file was given, even if the game has no use for one.
    pub(crate) has_table_file: bool,
    /// Work that has spent the budget is declined, whatever its forecast. A guess can stand in for it.
    pub(crate) is_capped: bool,
    /// By default one a core.
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) progress: Box<dyn FnMut(Progress) + Send + Sync>,
    /// Says whether long work is no longer wanted.
    pub(crate) must_stop: fn() -> bool,
}

impl Budget {
    pub(crate) fn new(max_table: u64) -> Self {
        Self {
            max_table,
            deadline: None,
            has_table_file: false,
            is_capped: false,
            threads: None,
            progress: Box::new(|_| {}),
            must_stop: || false,
        }
    }

    /// What one search may cost. A short table can need many steps, so those never fall below the default.
    pub(crate) fn allowance(&self) -> Allowance {
        Allowance {
            steps: self.max_table.max(DEFAULT_MAX_TABLE).saturating_mul(STEPS_PER_PILE),
            bytes: self.max_table.saturating_mul(BYTES_PER_PILE),
        }
    }

    /// Whether the user has shown that they expect long work.
    pub(crate) fn allows_long_waits(&self) -> bool {
        self.deadline.is_some() || self.has_table_file
    }

    pub(crate) fn refusal(&self, pile: u64, obstacle: Obstacle) -> Error {
        Error::PastMaxTable { pile, max_table: self.max_table, obstacle, table_time: None }
    }

    #[inline]
    pub(crate) fn check_time(&self) -> Result<(), Error> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }

    /// Passes on the progress of long work, and says whether it may go on.
    pub(crate) fn tell(&mut self, progress: Progress) -> Result<(), Interrupt> {
        (self.progress)(progress);
        if (self.must_stop)() {
            return Err(Interrupt::Stopped);
        }
        self.check_deadline()
    }

    /// Like [`Self::tell`], for work that has no progress to show.
    pub(crate) fn go_on(&mut self) -> Result<(), Interrupt> {
        self.tell(Progress::new(Work::Other, 0, 0))
    }

    pub(crate) fn check_deadline(&self) -> Result<(), Interrupt> {
        self.check_time().map_err(|_| Interrupt::TimedOut)
    }
}

/// The obstacle if only a table to `pile` would do. That takes a byte a pile at least.
pub(crate) fn needs_table(pile: u64) -> Obstacle {
    let is_final = memory::ensure(pile.try_into().unwrap_or(usize::MAX)).is_err();
    Obstacle { work: Work::Table, limit: Limit::Piles, got_to: 0, is_final }
}

/// When work that starts now must end, if it may take so long.
pub(crate) fn deadline_after(timeout: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(timeout?)
}
