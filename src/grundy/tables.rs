//! The tables of one game, and which of them a pile is looked up in.

use super::period::Period;
use super::reachable::{self, Reachable};
use super::table::moves::ToValue;
use super::table::{AnyTable, Table};
use crate::error::{Error, Obstacle};
use crate::game::convention::Convention;
use crate::game::{Move, Options, Order, Query, Wanted};
use crate::machine::budget::Budget;
use crate::machine::cost::Ending;

pub(crate) struct Tables {
    pub(crate) values: Table,
    /// For a set of takes: who wins a single pile, in normal and in misère play. That can be far
    /// cheaper than the values. A lost pile has the entry 0.
    pub(super) outcomes: Option<[Table; 2]>,
    /// For a rule.
    pub(super) reachable: Option<Reachable>,
    /// What ended the latest search for a period, if that found none.
    pub(crate) period_obstacle: Option<Obstacle>,
}

/// Where the values of one pile and of its options are.
pub(super) enum Source<'a> {
    Table(&'a mut Table),
    Reachable(&'a Reachable),
}

impl Source<'_> {
    pub(super) fn value(&self, pile: u64) -> u64 {
        match self {
            Self::Table(table) => table.value(pile),
            Self::Reachable(reachable) => reachable.value(pile),
        }
    }
}

impl Tables {
    pub(super) fn new(values: AnyTable) -> Self {
        Self { values: Table::new(values), outcomes: None, reachable: None, period_obstacle: None }
    }

    /// Makes the values of `pile` and of its options available.
    #[inline]
    pub(super) fn source(&mut self, pile: u64, budget: &mut Budget) -> Result<Source<'_>, Error> {
        let table = &mut self.values;
        if let Some(reachable) = &mut self.reachable
            && !table.is_prepared(pile, budget)
            && prepare_either(pile, table, reachable, budget)?
        {
            return Ok(Source::Reachable(reachable));
        }
        table.prepare(pile, budget)?;
        Ok(Source::Table(table))
    }

    /// The value of `pile`, if it has been worked out.
    #[inline]
    pub(crate) fn known_value(&self, pile: u64, budget: &Budget) -> Option<u64> {
        if self.values.is_prepared(pile, budget) {
            return Some(self.values.value(pile));
        }
        self.reachable.as_ref().filter(|reachable| reachable.has(pile)).map(|it| it.value(pile))
    }

    /// Tries what needs no table to `pile`: a period, or a quick search of the piles that it reaches.
    /// True if its value is known then.
    pub(crate) fn try_without_table(
        &mut self,
        pile: u64,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        match (self.known_value(pile, budget), &mut self.reachable) {
            (Some(_), _) => return Ok(true),
            (None, Some(reachable)) => reachable.explore_if_quick(pile, budget)?,
            (None, None) => self.values.seek_period_to(pile, budget)?,
        }
        Ok(self.known_value(pile, budget).is_some())
    }

    /// Whether `pile` is won alone, if a period of the outcomes that says so is found within the budget.
    pub(crate) fn winner_by_period(
        &mut self,
        pile: u64,
        convention: Convention,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Error> {
        let Some(outcomes) = &mut self.outcomes else { return Ok(None) };
        let table = &mut outcomes[convention as usize];
        if !table.is_prepared(pile, budget) {
            table.seek_period_to(pile, budget)?;
        }
        Ok(table.is_prepared(pile, budget).then(|| table.value(pile) != 0))
    }

    /// Whether a rule's `pile` is for the piles that it reaches, and not for a table.
    pub(crate) fn is_for_reach(&mut self, pile: u64, budget: &mut Budget) -> Result<bool, Error> {
        let Some(reachable) = &mut self.reachable else { return Ok(false) };
        let missing = pile.saturating_sub(self.values.len());
        Ok(Reachable::is_needed_for(pile, budget)
            || reachable.is_worth_a_try(pile, missing) && reachable.explore_if_few(pile, budget)?)
    }

    /// As for [`Grundy::move_to`](super::Grundy::move_to).
    #[inline(always)]
    pub(super) fn move_to(
        &mut self,
        pile: u64,
        target: u64,
        after: Option<Move>,
        options: &mut Options,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Error> {
        let table = &self.values;
        match &table.exact {
            AnyTable::Subtraction(exact) => Ok(table.take_to(exact, pile, target, after)),
            AnyTable::Breaking(exact) => Ok(table.break_to(&exact.code, pile, target, after)),
            AnyTable::Rule(_) => {
                let query = Query { pile, order: Order::LargestTake, value: Some(target) };
                let wanted: &mut dyn Wanted = match self.source(pile, budget)? {
                    Source::Table(table) => &mut ToValue { table, target },
                    Source::Reachable(reachable) => &mut reachable::ToValue { reachable, target },
                };
                options.next_within(query, after, wanted, budget)
            }
        }
    }

    /// As for [`Grundy::period`](super::Grundy::period).
    pub(super) fn period(
        &mut self,
        outcomes: Option<Convention>,
        budget: &mut Budget,
    ) -> Result<Option<Period>, Error> {
        let sought = match (outcomes, &mut self.outcomes) {
            (None, _) => self.values.period(budget)?,
            (Some(convention), Some(tables)) => tables[convention as usize].period(budget)?,
            (Some(convention), None) => self.values.period(budget)?.map(|period| {
                period.of_property(|pile| self.values.value(pile) == convention.losing_value())
            }),
        };
        self.period_obstacle = sought.err();
        Ok(sought.ok())
    }

    /// Takes over the values and their file from tables that had another limit.
    pub(crate) fn take_values_from(&mut self, earlier: &mut Self) {
        std::mem::swap(&mut self.values, &mut earlier.values);
    }

    /// The best table to say who wins the piles up to `pile`, and the entry that a lost pile has in it.
    #[inline]
    pub(super) fn for_outcomes(
        &mut self,
        pile: u64,
        convention: Convention,
        budget: &Budget,
    ) -> (&mut Table, u64) {
        // A table file holds only values, so work on the outcomes would not be saved.
        let prefers_values = self.values.is_prepared(pile, budget) || self.values.has_file();
        match &mut self.outcomes {
            Some(outcomes) if !prefers_values => (&mut outcomes[convention as usize], 0),
            _ => (&mut self.values, convention.losing_value()),
        }
    }

    pub(super) fn memory(&self) -> usize {
        let tables = self.outcomes.iter().flatten().chain([&self.values]);
        tables.map(Table::memory).chain(self.reachable.iter().map(Reachable::memory)).sum()
    }
}

/// Prepares a rule's `pile` in the quicker way. True if that is by the piles that it reaches.
fn prepare_either(
    pile: u64,
    table: &mut Table,
    reachable: &mut Reachable,
    budget: &mut Budget,
) -> Result<bool, Error> {
    if Reachable::is_needed_for(pile, budget) {
        return match reachable.explore(pile, budget)? {
            // The table has the last word on a pile within the limit.
            Some(obstacle) if pile > budget.max_table => Err(table.refusal(pile, obstacle, budget)),
            obstacle => Ok(obstacle.is_none()),
        };
    }
    // A file is there to be added to.
    let missing = pile.saturating_sub(table.len());
    if !table.has_file()
        && reachable.is_worth_a_try(pile, missing)
        && reachable.explore_if_few(pile, budget)?
    {
        return Ok(true);
    }
    let ending = table.try_to_prepare(pile, budget);
    // So that a pile late in a batch is answered if it would have been at the start.
    let is_stuck = matches!(ending, Ok(Ending::LongWait(_)) | Err(Error::Rule { .. }));
    if is_stuck && reachable.explore_if_few(pile, budget)? {
        return Ok(true);
    }
    let Ending::LongWait(forecast) = ending? else { return Ok(false) };
    Err(Error::TooSlow { pile, forecast, may_reach_few: reachable.lacks_steps_for(pile) })
}
