//! Counting the steps of long work.
//!
//! A *step* is about as much work as marking one move in a table, which takes a nanosecond or two.
//! Each kernel says what its own work is worth. `cargo bench -- refusals` shows how well they agree,
//! so run it after changing a kernel. The count must not depend on the number of threads or on the
//! instruction set.

use std::ops::Range;

use crate::error::{Interrupt, Limit};

/// The most that a search may cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    pub(crate) steps: u64,
    pub(crate) bytes: u64,
}

impl Allowance {
    const ENDLESS: Self = Self { steps: u64::MAX, bytes: u64::MAX };

    /// For one of two pieces of work that share it.
    pub(crate) fn half(self) -> Self {
        Self { steps: self.steps / 2, bytes: self.bytes / 2 }
    }

    /// What is left after so many `steps`.
    pub(crate) fn after(self, steps: u64) -> Self {
        Self { steps: self.steps.saturating_sub(steps), ..self }
    }

    /// The same, with no more than so many `steps`.
    pub(crate) fn at_most(self, steps: u64) -> Self {
        Self { steps: self.steps.min(steps), ..self }
    }
}

/// How far some work has come.
pub(crate) struct Report {
    /// The piles that have their values, if it is a table.
    pub(crate) done: u64,
    pub(crate) steps: u64,
    /// Piles that are being done in no order. Until all are, none of them is kept.
    pub(crate) leg: Option<Range<u64>>,
}

type OnProgress<'a> = &'a mut dyn FnMut(Report) -> Result<(), Interrupt>;

/// Counts steps, and makes a report after every so many.
pub(crate) struct Pacer<'a> {
    report: OnProgress<'a>,
    /// These two are as in a [`Report`].
    pub(crate) done: usize,
    pub(crate) leg: Option<Range<u64>>,
    /// The steps since the last report.
    steps: u64,
    /// The steps before that.
    earlier_steps: u64,
    steps_per_report: u64,
    allowance: Allowance,
}

impl<'a> Pacer<'a> {
    const STEPS_PER_REPORT: u64 = 1 << 16;

    pub(crate) fn new(report: OnProgress<'a>) -> Self {
        Self {
            report,
            done: 0,
            leg: None,
            steps: 0,
            earlier_steps: 0,
            steps_per_report: Self::STEPS_PER_REPORT,
            allowance: Allowance::ENDLESS,
        }
    }

    /// Ends the work once it has cost more than `allowance`.
    pub(crate) fn with_allowance(self, allowance: Allowance) -> Self {
        let steps_per_report = allowance.steps.min(Self::STEPS_PER_REPORT);
        Self { allowance, steps_per_report, ..self }
    }

    /// Says whether the work may hold so many `bytes` in all.
    #[inline]
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Interrupt> {
        if bytes as u64 > self.allowance.bytes {
            Err(Interrupt::Spent(Limit::Bytes))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Interrupt> {
        self.steps += steps;
        if self.steps < self.steps_per_report { Ok(()) } else { self.check() }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.earlier_steps + self.steps
    }

    pub(crate) fn check(&mut self) -> Result<(), Interrupt> {
        self.earlier_steps = self.spent();
        self.steps = 0;
        if self.earlier_steps > self.allowance.steps {
            return Err(Interrupt::Spent(Limit::Steps));
        }
        (self.report)(Report {
            done: self.done as u64,
            steps: self.earlier_steps,
            leg: self.leg.clone(),
        })
    }
}
