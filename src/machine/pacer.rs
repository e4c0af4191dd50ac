//! Counting the steps of long work.

use crate::error::Interrupt;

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
