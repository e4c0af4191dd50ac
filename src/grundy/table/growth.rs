//! Growing a table to a given pile, in stages if it is printed or saved on the way.

use std::time::Instant;

use super::Table;
use super::stages::Pace;
use crate::error::Error;
use crate::machine::budget::{Budget, Work};
use crate::machine::pacer::{Pacer, Reading};
use crate::machine::threads::Threads;

impl Table {
    /// Grows the table to `pile`. Progress is reported as a share of the way to `goal`.
    pub(super) fn grow(
        &mut self,
        pile: u64,
        goal: u64,
        pace: Pace,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let mut threads = Threads::new(budget.threads);
        while self.len() <= pile {
            let len = self.len();
            let is_staged = pace == Pace::OneStage || self.has_file();
            let last = if is_staged { self.end_of_stage(pile) } else { pile };
            let started = Instant::now();
            let report = &mut |now: Reading| budget.report(Work::Table, now.done, goal);
            let grown = self.exact.get_mut().grow(last, &mut threads, &mut Pacer::new(report));
            self.stages.record(self.len() - len, started.elapsed());
            self.save()?;
            grown.map_err(|interrupt| interrupt.before(pile))?;
            if pace == Pace::OneStage {
                break;
            }
        }
        Ok(())
    }

    /// The last pile of the next stage on the way to `pile`.
    fn end_of_stage(&self, pile: u64) -> u64 {
        let left = (pile - self.len()).saturating_add(1);
        let wanted = self.exact.get().stage_time(self.stages.worked);
        self.len() + (self.stages.next(left, wanted) - 1)
    }
}
