//! A pile's moves and the values that they lead to, by any method.

use super::lookup::Source;
use super::method::{Grundy, Method};
use super::nimber::Nimber;
use super::reachable;
use super::table::AnyTable;
use super::table::moves::ToValue;
use crate::error::Error;
use crate::game::{EveryMove, Kind, Move, Order, Query, Splits, Wanted};

impl Grundy {
    /// The first move that gives `pile` the value `target`, or the next one `after` another.
    /// The order is: largest take, then fewest piles left, then smallest part. Only a rule can fail.
    #[inline(always)]
    pub(crate) fn move_to(
        &mut self,
        pile: u64,
        Nimber(target): Nimber,
        after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        let most = || Move::largest_take_after(pile, after);
        let taking = |take: Option<u64>| Ok(take.map(|take| Move::new(pile, take, 0)));
        let tables = match &mut self.method {
            Method::Closed(form, takes) => {
                return taking(form.largest_take(takes, pile, target, most()));
            }
            Method::Prime(prime) => return taking(prime.largest_take(pile, target, most())),
            Method::Table(tables) => tables,
        };
        let table = &tables.values;
        match &table.exact {
            AnyTable::Subtraction(exact) => Ok(table.take_to(exact, pile, target, after)),
            AnyTable::Breaking(exact) => Ok(table.break_to(&exact.code, pile, target, after)),
            AnyTable::Rule(_) => {
                let query = Query { pile, order: Order::LargestTake, value: Some(target) };
                let wanted: &mut dyn Wanted = match tables.source(pile, &mut self.budget)? {
                    Source::Table(table) => &mut ToValue { table, target },
                    Source::Reachable(reachable) => &mut reachable::ToValue { reachable, target },
                };
                self.options.next_within(query, after, wanted, &mut self.budget)
            }
        }
    }

    /// The first move of `query`, or the next one `after` another, by a pass over all moves.
    pub(crate) fn next_move(
        &mut self,
        query: Query,
        after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        self.options.next_within(query, after, &mut EveryMove, &mut self.budget)
    }

    /// The value that `made` gives `pile`.
    pub(crate) fn value_after(&mut self, pile: u64, made: Move) -> Result<Nimber, Error> {
        // The other methods are for sets of takes, whose moves leave one pile.
        let Method::Table(tables) = &mut self.method else { return Ok(self.value(made.leaves)) };
        let source = tables.source(pile, &mut self.budget)?;
        Ok(Nimber(made.nim_sum(|size| source.value(size))))
    }

    /// The first `most` moves of `pile`, the smallest take first.
    pub(crate) fn first_moves(&mut self, pile: u64, most: usize) -> Result<Vec<Move>, Error> {
        if self.has_quick_moves() {
            return Ok(self.game.moves(&[pile]).take(most).collect());
        }
        let query = Query { pile, order: Order::SmallestTake, value: None };
        let mut moves = Vec::new();
        while moves.len() < most
            && let Some(next) = self.next_move(query, moves.last().copied())?
        {
            moves.push(next);
        }
        Ok(moves)
    }

    /// Whether some move of `pile` leaves several piles.
    pub(crate) fn splits(&mut self, pile: u64) -> Result<bool, Error> {
        let query = Query { pile, order: Order::LargestTake, value: None };
        Ok(self.options.next_within(query, None, &mut Splits, &mut self.budget)?.is_some())
    }

    /// Whether a move is found without a pass over all moves, which could outlast the deadline.
    #[inline]
    pub(crate) fn has_quick_moves(&self) -> bool {
        !matches!(self.game.0, Kind::Rule(_))
    }
}
