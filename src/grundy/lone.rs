//! Misère play of a lone pile, in a rule that never splits one.
//!
//! Give a pile with no move the value 1, and every other the least value that its moves miss. The
//! piles of value 0 are then the lost ones. So it takes only the rule's own table, with that one change.

use super::table::moves::ToValue;
use super::table::{AnyTable, Table};
use crate::error::Error;
use crate::game::{Game, Kind, Move, Options, Order, Query};
use crate::interval::Interval;
use crate::machine::budget::Budget;

pub(crate) struct LonePiles(Table);

impl LonePiles {
    /// `None` unless the game is such a rule.
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let Kind::Rule(rule) = &game.0 else { return None };
        (!rule.may_split()).then(|| Self(Table::new(AnyTable::of_rule(rule, 1))))
    }

    pub(crate) fn is_lost(&mut self, pile: u64, budget: &mut Budget) -> Result<bool, Error> {
        self.0.prepare(pile, budget)?;
        Ok(self.0.value(pile) == 0)
    }

    /// Does a stage of the work on `piles`, and returns the last that is ready.
    pub(crate) fn advance(&mut self, piles: Interval, budget: &mut Budget) -> Result<u64, Error> {
        self.0.advance(piles, budget)
    }

    pub(crate) fn losing_piles(
        &mut self,
        piles: Interval,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = u64> + use<'_>, Error> {
        self.0.prepare(piles.last, budget)?;
        self.0.piles_with(0, piles).map_err(|_| Error::OutOfMemory { pile: piles.last })
    }

    /// The first move from `pile` to a lost one, or the next `after` another.
    pub(crate) fn winning_move(
        &mut self,
        pile: u64,
        after: Option<Move>,
        options: &mut Options,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Error> {
        self.0.prepare(pile, budget)?;
        let query = Query { pile, order: Order::LargestTake, value: None };
        let wanted = &mut ToValue { table: &mut self.0, target: 0 };
        options.next_within(query, after, wanted, budget)
    }

    pub(crate) fn memory(&self) -> usize {
        self.0.memory()
    }
}
