//! The limits on long work, and the reports of its progress.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use crate::error::{Error, Interrupt};

/// How far some long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being worked on, and so what the numbers count.
    pub work: Work,
    /// How many are done.
    pub done: u64,
    /// The most that may be needed.
    pub total: u64,
}

/// A kind of long work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A table, counted in piles.
    Table,
    /// A misère quotient, counted in piles.
    Quotient,
    /// A search of misère play, counted in the positions that it holds.
    Search,
    /// Work that has no measure. Its numbers are 0.
    Other,
}

pub(crate) struct Budget {
    pub(crate) max_table: u64,
    pub(crate) deadline: Option<Instant>,
    /// By default one a core.
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) progress: Box<dyn FnMut(Progress) + Send + Sync>,
}

impl Budget {
    pub(crate) fn new(max_table: u64) -> Self {
        Self { max_table, deadline: None, threads: None, progress: Box::new(|_| {}) }
    }

    #[inline]
    pub(crate) fn check_time(&self) -> Result<(), Error> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }

    /// Passes on the progress of long work, and says whether it may go on.
    pub(crate) fn report(&mut self, work: Work, done: u64, total: u64) -> Result<(), Interrupt> {
        (self.progress)(Progress { work, done: done.min(total), total });
        self.check_deadline()
    }

    /// Like [`Self::report`], for work that has no progress to show.
    pub(crate) fn go_on(&mut self) -> Result<(), Interrupt> {
        self.report(Work::Other, 0, 0)
    }

    pub(crate) fn check_deadline(&self) -> Result<(), Interrupt> {
        self.check_time().map_err(|_| Interrupt::TimedOut)
    }
}

/// When work that starts now must end, if it may take so long.
pub(crate) fn deadline_after(timeout: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(timeout?)
}
