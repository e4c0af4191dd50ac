//! Growing a table to a given pile, in stages if it is printed or saved on the way.

use std::time::Instant;

use super::Table;
use super::stages::Pace;
use crate::error::{Error, Interrupt};
use crate::machine::account::{Purpose, Stint};
use crate::machine::budget::Budget;
use crate::machine::threads::Threads;

/// Why a table grows, and how far it may.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub(super) last: u64,
    pub(super) pace: Pace,
    pub(super) purpose: Purpose,
}

impl Table {
    /// Grows the table to `pile`, as a part of `errand`. A search stops short once it has spent the budget.
    pub(super) fn grow(
        &mut self,
        pile: u64,
        errand: Errand,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let mut threads = Threads::new(budget.threads);
        while self.len() <= pile && !(errand.purpose == Purpose::Search && self.has_spent(budget)) {
            let len = self.len();
            let is_staged = errand.pace == Pace::OneStage || self.has_file();
            let last = if is_staged { self.end_of_stage(pile) } else { pile };
            let started = Instant::now();
            let stint = Stint { first: len, last: errand.last, purpose: errand.purpose };
            let exact = self.exact.get_mut();
            let grown = self.account.run(stint, budget, |pacer| {
                pacer.done = len as usize;
                exact.grow(last, &mut threads, pacer)?;
                pacer.done = exact.cells().len();
                Ok(())
            });
            self.stages.record(self.len() - len, started.elapsed());
            self.save()?;
            match grown {
                Err(Interrupt::Spent(_)) => self.spent_under = Some(budget.max_table),
                grown => grown.map_err(|interrupt| interrupt.before(pile))?,
            }
            if errand.pace == Pace::OneStage {
                break;
            }
        }
        Ok(())
    }

    /// Whether a search has spent `budget` on this table.
    pub(super) fn has_spent(&self, budget: &Budget) -> bool {
        self.spent_under == Some(budget.max_table)
    }

    /// The last pile of the next stage on the way to `pile`.
    fn end_of_stage(&self, pile: u64) -> u64 {
        let left = (pile - self.len()).saturating_add(1);
        let wanted = self.exact.get().stage_time(self.stages.worked);
        self.len() + (self.stages.next(left, wanted) - 1)
    }
}
