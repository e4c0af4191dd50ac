//! The ways to judge a position, behind one interface: its verdict, and its winning moves.

use super::sum::Sum;
use crate::convention::Convention;
use crate::error::Error;
use crate::game::Move;
use crate::grundy::method::Grundy;
use crate::grundy::nimber::Nimber;

/// A position with the values of its piles.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub(super) piles: &'a [u64],
    pub(super) values: &'a [Nimber],
    pub(super) sum: Sum,
}

impl Position<'_> {
    /// The value that pile `index` must be given for the opponent to lose, if values decide.
    #[inline]
    pub(super) fn target(&self, index: usize) -> Nimber {
        self.sum.minus(self.values[index]).losing_complement()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Judge {
    /// By the nim-sum of the values.
    Sum,
}

impl Judge {
    /// The judge of the positions with no pile above `largest`. It is chosen here alone.
    #[inline]
    pub(super) fn choose(
        grundy: &mut Grundy,
        _largest: u64,
        convention: Convention,
    ) -> Result<Self, Error> {
        grundy.check(convention).map(|()| Self::Sum)
    }

    /// Whether the player to move wins.
    #[inline]
    pub(super) fn wins(self, position: Position) -> bool {
        match self {
            Self::Sum => position.sum.wins(),
        }
    }

    /// The piles in which to look for one winning move.
    #[inline]
    pub(super) fn promising(self, position: Position) -> std::ops::Range<usize> {
        // A smaller value can always be reached, so the other piles are tried only without one.
        let all = 0..position.piles.len();
        let lowered = all.clone().find(|&index| position.target(index) < position.values[index]);
        lowered.map_or(all, |index| index..index + 1)
    }

    /// The first winning move in pile `index`, or the next one `after` another.
    #[inline(always)]
    pub(super) fn winning_move(
        self,
        grundy: &mut Grundy,
        position: Position,
        index: usize,
        after: Option<Move>,
    ) -> Option<Move> {
        let pile = position.piles[index];
        match self {
            Self::Sum => grundy
                .move_to(pile, position.target(index), after.map(Into::into))
                .map(|found| found.at(index, pile)),
        }
    }
}
