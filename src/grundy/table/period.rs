//! The search for a period, which gives the piles beyond the table their values.

use super::Table;
use super::any::AnyTable;
use super::proof::Theorem;
use crate::error::{Error, Limit, Obstacle, Work};
use crate::grundy::period::Period;
use crate::machine::budget::{Budget, needs_table};
use crate::machine::cost::{Target, WhenSpent};

/// The search starts with a table to this pile, and doubles it.
const FIRST_SEARCH: u64 = 1 << 10;

impl Table {
    /// Whether a proved period holds up to `pile`.
    #[inline]
    pub(super) fn repeats_to(&self, pile: u64) -> bool {
        self.proof.is_some_and(|proof| pile <= proof.last_pile)
    }

    /// Whether the piles from `first` to `last` all have their values from the period.
    pub(crate) fn is_beyond_table(&self, first: u64, last: u64) -> bool {
        first >= self.len() && self.repeats_to(last)
    }

    /// The period by which the piles beyond the table have their values.
    pub(super) fn period_in_use(&self) -> Option<Period> {
        self.proof.map(|proof| proof.period)
    }

    /// The period of the whole game, or what ended the search for it.
    pub(crate) fn period(
        &mut self,
        budget: &mut Budget,
    ) -> Result<Result<Period, Obstacle>, Error> {
        let is_subtraction = matches!(self.exact, AnyTable::Subtraction(_));
        let unprovable = if is_subtraction { Error::EndlessTakes } else { Error::NoPeriodTheorem };
        let theorem = self.exact.get().theorem(u64::MAX).ok_or(unprovable)?;
        self.seek_period_to(u64::MAX, budget)?;
        let period = self.period_in_use().filter(|_| self.repeats_to(u64::MAX));
        Ok(period.ok_or_else(|| self.no_period(theorem, budget)))
    }

    /// Looks for a period that holds up to `pile`, within the budget, if a theorem could prove one.
    pub(crate) fn seek_period_to(&mut self, pile: u64, budget: &mut Budget) -> Result<(), Error> {
        let Some(theorem) = self.exact.get().theorem(pile) else { return Ok(()) };
        let when_spent = WhenSpent::Stop(budget.allowance().steps);
        let target = Target { last: pile.min(budget.max_table), when_spent, is_one_stage: false };
        self.seek_period(theorem, target, budget)
    }

    /// What has ended the search for a period by `theorem`.
    pub(super) fn no_period(&self, theorem: Theorem, budget: &Budget) -> Obstacle {
        let largest_take = theorem.reach.largest_take;
        let last_pile = self.len().saturating_sub(1);
        let work = Work::Period;
        // A proof needs a table longer than the largest take.
        let is_final = needs_table(largest_take).is_final;
        if self.searched_steps >= budget.allowance().steps && last_pile < budget.max_table {
            return Obstacle { work, limit: Limit::Steps, got_to: last_pile, is_final };
        }
        Obstacle { work, limit: Limit::Piles, got_to: budget.max_table, is_final }
    }

    /// Doubles the table, as far as `target` goes, until `theorem` proves a period.
    pub(super) fn seek_period(
        &mut self,
        theorem: Theorem,
        target: Target,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let reach = theorem.reach;
        let last = target.last.min(reach.last_pile);
        let mut searched = *self.searched.get(&reach.largest_take).unwrap_or(&reach.largest_take);
        while !self.repeats_to(reach.last_pile) && searched < last {
            let wanted = searched.saturating_mul(2).max(FIRST_SEARCH).min(last);
            // If the table stops short, its piles may still prove a period. If they do not, the caller
            // runs into the same limit when it grows the table, and reports it then.
            let _ = self.grow(wanted, target, budget)?;
            // The budget may end between two doublings, and the piles so far may be enough.
            let grown = wanted.min(self.len().saturating_sub(1));
            if grown <= searched || grown < wanted && target.is_one_stage {
                break;
            }
            searched = grown;
            if let Some(proof) = theorem.prove(self.exact.cells(), searched + 1) {
                self.proof = Some(proof);
            }
            self.searched.insert(reach.largest_take, searched);
        }
        Ok(())
    }
}
