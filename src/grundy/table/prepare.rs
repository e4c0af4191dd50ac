//! Making a pile's value available: from a proved period if there is one, or else by growing to it.

use std::time::Duration;

use super::Table;
use super::any::AnyTable;
use super::rule::LARGEST_RULE_PILE;
use crate::error::{Error, Obstacle, Work};
use crate::interval::Interval;
use crate::machine::budget::{Budget, needs_table};
use crate::machine::cost::{Ending, TRIAL_STEPS, Target, WhenSpent, looking_ahead};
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
            return Ok(());
        }
        self.try_to_prepare(pile, budget)?.or_refusal(pile)
    }

    /// The same for a pile that is not available yet. It may decline a long wait.
    pub(crate) fn try_to_prepare(
        &mut self,
        pile: u64,
        budget: &mut Budget,
    ) -> Result<Ending, Error> {
        let when_spent = WhenSpent::Forecast(pile);
        self.work_towards(Target { last: pile, when_spent, is_one_stage: false }, budget)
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
        let is_awaited = piles.first > self.len();
        let when_spent =
            if is_awaited { WhenSpent::Forecast(piles.first) } else { WhenSpent::GoOn };
        let target = Target { last: piles.last, when_spent, is_one_stage: true };
        while self.len() <= piles.first && !self.is_prepared(piles.last, budget) {
            budget.check_time()?;
            let extended = self.work_towards(target, budget);
            let stopped_midway = matches!(extended, Err(Error::TimedOut | Error::Rule { .. }));
            if !stopped_midway || self.len() <= piles.first {
                extended?.or_refusal(piles.last)?;
            }
        }
        Ok(if self.is_prepared(piles.last, budget) { piles.last } else { self.len() - 1 })
    }

    fn work_towards(&mut self, mut target: Target, budget: &mut Budget) -> Result<Ending, Error> {
        let (pile, len, max_table) = (target.last, self.len(), budget.max_table);
        let has_grown = self.stages.worked > Duration::ZERO;
        let looks_ahead = has_grown && !target.is_one_stage && self.exact.get().looks_ahead();

        let wanted = if looks_ahead { looking_ahead(pile, len) } else { pile };
        target.last = wanted.min(max_table);
        if pile > max_table {
            target.when_spent = WhenSpent::Stop(budget.allowance().steps);
        }
        let theorem = self.exact.get().theorem(pile);
        if let Some(theorem) = theorem {
            self.seek_period(theorem, target, budget)?;
        }
        let has_done_a_stage = target.is_one_stage && self.len() > len;
        if self.repeats_to(pile) || has_done_a_stage {
            return Ok(Ending::Done);
        }
        if pile > max_table {
            let obstacle = match theorem {
                Some(theorem) => self.no_period(theorem, budget),
                None => self.too_long(pile),
            };
            return Err(self.refusal(pile, obstacle, budget));
        }
        self.grow(target.last, target, budget)
    }

    /// The error for a `pile` past the limit. A short start on its table shows what a higher limit
    /// would meet next: too little memory, a long wait, or a rule that fails.
    pub(crate) fn refusal(
        &mut self,
        pile: u64,
        mut obstacle: Obstacle,
        budget: &mut Budget,
    ) -> Error {
        /// The memory of a shorter table says little of that of a long one.
        const TELLING_PILES: u64 = 1 << 16;

        let mut table_time = None;
        if !self.too_long(pile).is_final {
            let started = self.grow_within(TRIAL_STEPS, budget);
            let bytes_per_pile = self.memory() as u64 / self.len().max(TELLING_PILES);
            let bytes = bytes_per_pile.saturating_mul(pile).try_into().unwrap_or(usize::MAX);
            match started {
                Err(Error::Rule { .. }) if obstacle.work == Work::Reach => {}
                Err(error) => return error,
                Ok(()) if memory::ensure(bytes).is_err() => {}
                Ok(()) => {
                    let forecast = self.cost.forecast(pile.saturating_sub(self.len()));
                    table_time = Some(forecast.unwrap_or_default());
                }
            }
        }
        obstacle.is_final |= obstacle.work == Work::Table && table_time.is_none();
        Error::PastMaxTable { pile, max_table: budget.max_table, obstacle, table_time }
    }

    /// The obstacle if only a table to `pile` would do, and the limit forbids that.
    pub(crate) fn too_long(&self, pile: u64) -> Obstacle {
        let mut obstacle = needs_table(pile);
        obstacle.is_final |= matches!(self.exact, AnyTable::Rule(_)) && pile > LARGEST_RULE_PILE;
        obstacle
    }
}
