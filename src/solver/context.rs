//! What all of the solver's work on one game has to hand.

use crate::error::Error;
use crate::game::{EveryMove, Game, Move, Options, Order, Query, Splits};
use crate::grundy::Grundy;
use crate::grundy::nimber::Nimber;
use crate::machine::budget::Budget;

pub(crate) struct Context {
    pub(crate) game: Game,
    pub(crate) grundy: Grundy,
    pub(crate) options: Options,
    pub(crate) budget: Budget,
}

impl Context {
    pub(crate) fn new(game: Game, budget: Budget) -> Self {
        Self { grundy: Grundy::new(&game), options: Options::new(game.clone()), game, budget }
    }

    /// As for [`Grundy::move_to`].
    #[inline(always)]
    pub(crate) fn move_to(
        &mut self,
        pile: u64,
        target: Nimber,
        after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        self.grundy.move_to(pile, target, after, &mut self.options, &mut self.budget)
    }

    /// The first move of `query`, or the next one `after` another, by a pass over all moves.
    pub(crate) fn next_move(
        &mut self,
        query: Query,
        after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        self.options.next_within(query, after, &mut EveryMove, &mut self.budget)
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
        !self.game.is_rule()
    }
}
