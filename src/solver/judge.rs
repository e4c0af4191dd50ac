//! The ways to judge a position, behind one interface: its verdict, and its winning moves.

use super::knowledge::Knowledge;
use super::position::Position;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Move, Order, Query};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Judge {
    /// By the nim-sum of the values.
    Sum,
    /// By a search of the game tree.
    Search,
}

impl Judge {
    /// The judge of the positions with no pile above `largest`. It is chosen here alone.
    #[inline(always)]
    pub(super) fn choose(
        known: &mut Knowledge,
        largest: u64,
        convention: Convention,
    ) -> Result<Self, Error> {
        Ok(if known.values_decide(largest, convention)? { Self::Sum } else { Self::Search })
    }

    /// Whether the player to move wins.
    #[inline(always)]
    pub(super) fn wins(self, known: &mut Knowledge, position: Position) -> Result<bool, Error> {
        match self {
            Self::Sum => Ok(position.sum.wins()),
            Self::Search => known.search(position.piles, None),
        }
    }

    /// One winning move of a position that is won.
    #[inline(always)]
    pub(super) fn best_move(
        self,
        known: &mut Knowledge,
        position: Position,
    ) -> Result<Option<Move>, Error> {
        // A smaller value can always be reached, so the other piles are tried only without one.
        let all = 0..position.piles.len();
        let lowers = |&index: &usize| position.target(index) < position.values[index];
        let lowered = if self == Self::Sum { all.clone().find(lowers) } else { None };
        for index in lowered.map_or(all, |index| index..index + 1) {
            if let Some(found) = self.winning_move(known, position, index, None)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The first winning move in pile `index`, or the next one `after` another.
    #[inline(always)]
    pub(super) fn winning_move(
        self,
        known: &mut Knowledge,
        position: Position,
        index: usize,
        mut after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        let pile = position.piles[index];
        if self == Self::Sum {
            let found = known.grundy.move_to(pile, position.target(index), after)?;
            return Ok(found.map(|found| found.at(index)));
        }
        let query = Query { pile, order: Order::LargestTake, value: None };
        loop {
            after = known.grundy.next_move(query, after)?.map(|next| next.at(index));
            if after.is_none() || !known.search(position.piles, after)? {
                return Ok(after);
            }
        }
    }
}
