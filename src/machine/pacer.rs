//! Counting the steps of long work.
//!
//! A *step* is about as much work as marking one move in a table, which takes a nanosecond or two.
//! Each kernel says what its own work is worth. `cargo bench -- refusals` shows how well they agree.

use crate::error::Interrupt;

/// For the kernels that estimate their work in processor cycles.
pub(crate) const CYCLES_PER_STEP: u64 = 3;

/// How far some work has come.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// The piles that have their values, or the positions that a search holds.
    pub(crate) done: u64,
}

pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(Reading) -> Result<(), Interrupt>;

/// Counts steps, and makes a report after every so many.
pub(crate) struct Pacer<'a> {
    report: OnProgress<'a>,
    /// As in a [`Reading`].
    pub(crate) done: usize,
    /// The steps since the last report.
    steps: u64,
    /// The steps before that, and the most that there may be in all.
    earlier_steps: u64,
    allowance: u64,
}

impl<'a> Pacer<'a> {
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
        (self.report)(Reading { done: self.done as u64 })
    }
}
