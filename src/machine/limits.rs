//! The limits on long work, and the reports of its progress.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use crate::error::{Error, Interrupt};

pub(crate) struct Limits {
    pub(crate) max_table: u64,
    pub(crate) deadline: Option<Instant>,
    /// By default one a core.
    pub(crate) threads: Option<NonZeroUsize>,
    /// Told the piles done and the piles in all.
    pub(crate) progress: Box<dyn FnMut(u64, u64) + Send + Sync>,
    pub(crate) misere_progress: Box<MisereProgress>,
}

/// Told how much of a search or a quotient is done, the most that there may be, and of what.
pub(crate) type MisereProgress = dyn FnMut(u64, u64, &'static str) + Send + Sync;

impl Limits {
    pub(crate) fn new(max_table: u64) -> Self {
        Self {
            max_table,
            deadline: None,
            threads: None,
            progress: Box::new(|_, _| {}),
            misere_progress: Box::new(|_, _, _| {}),
        }
    }

    #[inline]
    pub(crate) fn check_time(&self) -> Result<(), Error> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }

    /// Passes on the progress of long work, and says whether it may go on.
    pub(crate) fn report(&mut self, done: u64, total: u64) -> Result<(), Interrupt> {
        (self.progress)(done.min(total), total);
        self.check_deadline()
    }

    /// Like [`Self::report`], for a search or a quotient, which counts `what`.
    pub(crate) fn report_misere(
        &mut self,
        done: u64,
        total: u64,
        what: &'static str,
    ) -> Result<(), Interrupt> {
        (self.misere_progress)(done.min(total), total, what);
        self.check_deadline()
    }

    /// Like [`Self::report`], for work that has no progress to show.
    pub(crate) fn go_on(&mut self) -> Result<(), Interrupt> {
        self.report(0, 0)
    }

    pub(crate) fn check_deadline(&self) -> Result<(), Interrupt> {
        self.check_time().map_err(|_| Interrupt::TimedOut)
    }
}

/// When work that starts now must end, if it may take so long.
pub(crate) fn deadline_after(timeout: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(timeout?)
}

/// What a kernel calls often, with the number of piles that have their values.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(usize) -> Result<(), Interrupt>;

/// Calls an [`OnProgress`] after every so many steps, for work whose piles may be quick or very slow.
pub(crate) struct Pacer<'a> {
    report: OnProgress<'a>,
    /// The piles that have their values.
    pub(crate) done: usize,
    /// The steps since the last report.
    steps: u64,
    /// The steps before that, and the most that there may be in all.
    earlier_steps: u64,
    allowance: u64,
}

impl<'a> Pacer<'a> {
    /// A step takes a few nanoseconds.
    const STEPS_PER_REPORT: u64 = 1 << 16;

    pub(crate) fn new(report: OnProgress<'a>) -> Self {
        Self { report, done: 0, steps: 0, earlier_steps: 0, allowance: u64::MAX }
    }

    /// Ends the work after so many `steps`. Unlike a deadline, that gives the same
    /// result on every machine.
    pub(crate) fn with_allowance(self, steps: u64) -> Self {
        Self { allowance: steps, ..self }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Interrupt> {
        self.steps += steps;
        if self.steps < Self::STEPS_PER_REPORT { Ok(()) } else { self.check() }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.earlier_steps + self.steps
    }

    pub(crate) fn check(&mut self) -> Result<(), Interrupt> {
        self.earlier_steps = self.spent();
        self.steps = 0;
        if self.earlier_steps > self.allowance {
            return Err(Interrupt::PastAllowance);
        }
        (self.report)(self.done)
    }
}
