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

/// Where the value of a rule's pile is sought first, if it could have a table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lookup {
    TableFirst,
    /// For the positions that follow from a huge one. They reach few piles too, and a table might
    /// take far longer.
    ReachFirst,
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

    /// Whether the table of values is the source for all piles up to `pile`.
    #[inline]
    pub(super) fn has_one_source(&self, pile: u64, lookup: Lookup, budget: &Budget) -> bool {
        self.reachable.is_none() || lookup == Lookup::TableFirst && !Reachable::is_for(pile, budget)
    }

    /// Makes the values of `pile` and of its options available.
    pub(super) fn source(
        &mut self,
        pile: u64,
        lookup: Lookup,
        budget: &mut Budget,
    ) -> Result<Source<'_>, Error> {
        if let Some(reachable) = &mut self.reachable {
            let is_needed = Reachable::is_for(pile, budget);
            let is_preferred = lookup == Lookup::ReachFirst
                && pile <= budget.max_table
                && !self.values.is_prepared(pile, budget);
            if is_needed || is_preferred {
                match reachable.explore(pile, budget) {
                    Ok(()) => return Ok(Source::Reachable(reachable)),
                    // The table has the last word on a pile within the limit.
                    Err(Error::PastMaxTable { .. }) if pile <= budget.max_table => {}
                    Err(error) => return Err(error),
                }
            }
        }
        self.values.prepare(pile, budget)?;
        Ok(Source::Table(&mut self.values))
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
