//! The tables of one game.

use super::table::subtraction::Goal;
use super::table::{AnyTable, Table};
use crate::game::convention::Convention;
use crate::game::{Game, Kind};
use crate::machine::limits::Limits;

pub(super) struct Tables {
    pub(super) values: Table,
    /// Who wins a single pile, in normal and in misère play, where that can be found without the
    /// values. It can be far cheaper. A lost pile has the entry 0.
    outcomes: [Option<Table>; 2],
}

impl Tables {
    pub(super) fn new(game: &Game) -> Self {
        let outcomes = match &game.0 {
            Kind::Subtraction(takes) => [0, takes.smallest()].map(|won_below| {
                Some(Table::new(AnyTable::of_takes(takes, Goal::Outcomes { won_below })))
            }),
            Kind::Breaking(_) | Kind::Rule(_) => [None, None],
        };
        Self { values: Table::new(AnyTable::of_values(game)), outcomes }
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
        limits: &Limits,
    ) -> (&mut Table, u64) {
        // A table file holds only values, so work on the outcomes would not be saved.
        let prefers_values = self.values.is_prepared(pile, limits) || self.values.has_file();
        match &mut self.outcomes[convention as usize] {
            Some(outcomes) if !prefers_values => (outcomes, 0),
            _ => (&mut self.values, convention.losing_value()),
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.outcomes.iter().flatten().chain([&self.values]).map(Table::memory).sum()
    }
}
