//! The tables of one game, and which of them a pile is looked up in.

use super::reachable::Reachable;
use super::table::subtraction::Goal;
use super::table::{AnyTable, Table};
use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Game, Kind};
use crate::machine::budget::Budget;

pub(super) struct Tables {
    pub(super) values: Table,
    /// Who wins a single pile, in normal and in misère play, where that can be found without the
    /// values. It can be far cheaper. A lost pile has the entry 0.
    outcomes: [Option<Table>; 2],
    /// Only a rule has this.
    reachable: Option<Reachable>,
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
    pub(super) fn new(game: &Game) -> Self {
        let outcomes = match &game.0 {
            Kind::Subtraction(takes) => [0, takes.smallest()].map(|won_below| {
                Some(Table::new(AnyTable::of_takes(takes, Goal::Outcomes { won_below })))
            }),
            Kind::Breaking(_) | Kind::Rule(_) => [None, None],
        };
        let reachable = match &game.0 {
            Kind::Rule(rule) => Some(Reachable::new(rule.clone())),
            Kind::Subtraction(_) | Kind::Breaking(_) => None,
        };
        let values = Table::new(AnyTable::of_values(game));
        Self { values, outcomes, reachable }
    }

    /// Whether some piles may be answered without the table of values.
    #[inline]
    pub(super) fn has_other_source(&self) -> bool {
        self.reachable.is_some()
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

    /// The table that has only outcomes, if there is one.
    pub(super) fn outcomes(&mut self, convention: Convention) -> Option<&mut Table> {
        self.outcomes[convention as usize].as_mut()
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
        match &mut self.outcomes[convention as usize] {
            Some(outcomes) if !prefers_values => (outcomes, 0),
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
        return match reachable.explore(pile, budget) {
            // The table has the last word on a pile within the limit.
            Err(Error::PastMaxTable { .. }) if pile <= budget.max_table => Ok(false),
            explored => explored.map(|()| true),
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
    match table.prepare(pile, budget) {
        // So that a pile late in a batch is answered if it would have been at the start.
        Err(Error::TooSlow { .. } | Error::Rule { .. })
            if reachable.explore_if_few(pile, budget)? =>
        {
            Ok(true)
        }
        Err(Error::TooSlow { pile, forecast, .. }) => {
            Err(Error::TooSlow { pile, forecast, may_reach_few: reachable.lacks_steps_for(pile) })
        }
        prepared => prepared.map(|()| false),
    }
}
