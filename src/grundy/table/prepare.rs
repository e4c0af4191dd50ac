//! Making a pile's value available: from a proved period if there is one, or else by growing to it.

use std::time::Duration;

use super::Table;
use super::any::AnyTable;
use super::growth::Errand;
use super::rule::LARGEST_RULE_PILE;
use super::stages::Pace;
use crate::error::{Error, Obstacle};
use crate::interval::Interval;
use crate::machine::account::Purpose;
use crate::machine::budget::Budget;
use crate::machine::memory;

impl Table {
    /// Whether the values up to `pile` are available, and within the limit.
    #[inline]
    pub(crate) fn is_prepared(&self, pile: u64, budget: &Budget) -> bool {
        pile <= budget.max_table && pile < self.len() || self.repeats_to(pile)
    }

    /// Makes the values up to `pile` available, or says why not.
    #[inline]
    pub(crate) fn prepare(&mut self, pile: u64, budget: &mut Budget) -> Result<(), Error> {
        if self.is_prepared(pile, budget) {
            Ok(())
        } else {
            self.work_towards(pile, Pace::AllTheWay, Purpose::Awaited(pile), budget)
        }
    }

    /// Works on the values of `piles` until there are new ones to show, and returns the last that
    /// is ready. If a timeout or a rule's error follows some new values, those are returned first,
    /// and the next call meets the error again.
    pub(crate) fn advance(&mut self, piles: Interval, budget: &mut Budget) -> Result<u64, Error> {
        // Nothing is shown of a table that must be refused in the end.
        if piles.last > budget.max_table {
            self.prepare(piles.last, budget)?;
        } else if self.exact.get().theorem(piles.last).is_none() && piles.last >= self.len() {
            let missing = (piles.last - self.len()).try_into().unwrap_or(usize::MAX);
            memory::ensure(missing).map_err(|_| Error::OutOfMemory { pile: piles.last })?;
        }
        let purpose =
            if piles.first > self.len() { Purpose::Awaited(piles.first) } else { Purpose::Printed };
        while self.len() <= piles.first && !self.is_prepared(piles.last, budget) {
            budget.check_time()?;
            let extended = self.work_towards(piles.last, Pace::OneStage, purpose, budget);
            let stopped_midway = matches!(extended, Err(Error::TimedOut | Error::Rule { .. }));
            if !stopped_midway || self.len() <= piles.first {
                extended?;
            }
        }
        Ok(if self.is_prepared(piles.last, budget) { piles.last } else { self.len() - 1 })
    }

    fn work_towards(
        &mut self,
        pile: u64,
        pace: Pace,
        purpose: Purpose,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let max_table = budget.max_table;
        let len = self.len();
        let has_grown = self.stages.worked > Duration::ZERO;
        let looks_ahead = has_grown && pace == Pace::AllTheWay && self.exact.get().looks_ahead();
        // A quarter more than before at least, so that a rising batch grows the table rarely.
        let wanted = if looks_ahead { pile.max(len + len / 4) } else { pile };
        let last = wanted.min(max_table);
        let purpose = if pile > max_table { Purpose::Search } else { purpose };
        let errand = Errand { last, pace, purpose };
        let theorem = self.exact.get().theorem(pile);
        if let Some(theorem) = theorem {
            self.seek_period(theorem, errand, budget)?;
        }
        let has_done_a_stage = pace == Pace::OneStage && self.len() > len;
        if self.repeats_to(pile) || has_done_a_stage {
            return Ok(());
        }
        if pile > max_table {
            let obstacle = match theorem {
                Some(theorem) => self.no_period(theorem, budget),
                None => self.too_long(pile),
            };
            return Err(budget.refusal(pile, obstacle));
        }
        self.grow(last, errand, budget)
    }

    /// The obstacle if only a table to `pile` would do, and the limit forbids that.
    pub(crate) fn too_long(&self, pile: u64) -> Obstacle {
        let mut obstacle = Obstacle::needs_table(pile);
        obstacle.is_final |= matches!(self.exact, AnyTable::Rule(_)) && pile > LARGEST_RULE_PILE;
        obstacle
    }
}
