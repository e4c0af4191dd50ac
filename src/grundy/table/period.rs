//! The search for a period, which gives the piles beyond the table their values.

use super::Table;
use super::proof::Theorem;
use super::stages::Pace;
use crate::error::Error;
use crate::grundy::period::Period;
use crate::machine::budget::Budget;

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

    /// The period of the whole game, if a table within the limits proves one. Where no table
    /// could, the error is `unprovable`.
    pub(crate) fn period(
        &mut self,
        budget: &mut Budget,
        unprovable: Error,
    ) -> Result<Option<Period>, Error> {
        let theorem = self.exact.get().theorem(u64::MAX).ok_or(unprovable)?;
        self.seek_period(theorem, budget.max_table, Pace::AllTheWay, budget)?;
        Ok(if self.repeats_to(u64::MAX) { self.period_in_use() } else { None })
    }

    /// Doubles the table, to `last` at most, until `theorem` proves a period.
    pub(super) fn seek_period(
        &mut self,
        theorem: Theorem,
        last: u64,
        pace: Pace,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let reach = theorem.reach;
        let last = last.min(reach.last_pile);
        let mut searched = *self.searched.get(&reach.largest_take).unwrap_or(&reach.largest_take);
        while !self.repeats_to(reach.last_pile) && searched < last {
            searched = searched.saturating_mul(2).max(FIRST_SEARCH).min(last);
            self.grow(searched, last, pace, budget)?;
            if self.len() <= searched {
                break;
            }
            if let Some(proof) = theorem.prove(self.exact.cells(), searched + 1) {
                self.proof = Some(proof);
            }
            self.searched.insert(reach.largest_take, searched);
        }
        Ok(())
    }
}
