//! Growing a table to a given pile, in stages if it is printed or saved on the way.

use std::time::Instant;

use super::Table;
use crate::error::Error;
use crate::machine::budget::Budget;
use crate::machine::cost::{Ending, Target, WhenSpent};
use crate::machine::threads::Threads;

impl Table {
    /// Grows the table to `pile`, on the way to `target`.
    pub(super) fn grow(
        &mut self,
        pile: u64,
        target: Target,
        budget: &mut Budget,
    ) -> Result<Ending, Error> {
        let mut threads = Threads::new(budget.threads);
        while self.len() <= pile {
            if matches!(target.when_spent, WhenSpent::Stop(steps) if steps <= self.searched_steps) {
                return Ok(Ending::BudgetSpent);
            }
            let len = self.len();
            let is_staged = target.is_one_stage || self.has_file();
            let last = if is_staged { self.end_of_stage(pile) } else { pile };
            let started = Instant::now();
            let exact = self.exact.get_mut();
            let grown = self.cost.run(len, target, budget, |pacer| {
                pacer.done = len as usize;
                exact.grow(last, &mut threads, pacer)?;
                pacer.done = exact.cells().len();
                Ok(())
            });
            self.stages.record(self.len() - len, started.elapsed());
            self.save()?;
            let ending = grown.map_err(|interrupt| interrupt.before(pile))?;
            if let (Ending::BudgetSpent, WhenSpent::Stop(steps)) = (ending, target.when_spent) {
                self.searched_steps = steps;
            }
            if ending != Ending::Done || target.is_one_stage {
                return Ok(ending);
            }
        }
        Ok(Ending::Done)
    }

    /// Grows the table as far as the limit on tables and so many `steps` in all allow.
    pub(crate) fn grow_within(&mut self, steps: u64, budget: &mut Budget) -> Result<(), Error> {
        let last = budget.max_table;
        let target = Target { last, when_spent: WhenSpent::Stop(steps), is_one_stage: false };
        // Some kernels lose what they have not finished, so the table is only doubled at a time.
        let mut ending = Ending::Done;
        while ending == Ending::Done && self.len() <= last {
            ending = self.grow(self.len().saturating_mul(2).min(last), target, budget)?;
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
