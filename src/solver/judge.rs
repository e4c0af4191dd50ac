//! The ways to judge a position, behind one interface: its verdict, and its winning moves.

use super::knowledge::Knowledge;
use super::misere::quotient::Class;
use super::position::{After, Position, is_lone, largest};
use crate::error::{Error, Interrupt};
use crate::game::convention::Convention;
use crate::game::{Move, Order, Query};

/// The steps of each turn that the search and the quotient take. The first is some hundredths of a second.
/// They double, so that the work which a turn repeats is at most half of it.
const TURNS: [u64; 4] = [10_000_000, 20_000_000, 40_000_000, 80_000_000];

/// How a position is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    /// By the nim-sum of the values.
    Sum,
    /// By the table of a rule's lone piles in misère play.
    LonePile,
    /// By the game's misère quotient.
    Quotient,
    /// By a search of the game tree.
    Search,
}

impl Judge {
    /// The judge of the position of `piles`. It is chosen here alone.
    #[inline(always)]
    pub(super) fn choose(
        known: &mut Knowledge,
        piles: &[u64],
        largest: u64,
        convention: Convention,
    ) -> Result<Self, Error> {
        if known.values_decide(largest, convention)? {
            return Ok(Self::Sum);
        }
        Self::without_values(known, After::no_move(piles))
    }

    /// All of these give the same answers, so the choice is only about time and reach.
    ///
    /// A quotient answers at any size, but in a wild game it takes seconds to give up, where a search
    /// settles a few middling piles at once. So at first the two take turns. Then the quotient gets all
    /// that it is allowed, and last the search does.
    #[inline(never)]
    pub(super) fn without_values(known: &mut Knowledge, position: After) -> Result<Self, Error> {
        if known.lone_piles.is_some() && is_lone(position.piles) {
            debug_assert!(position.made.is_none(), "the table gives a lone pile's moves itself");
            return Ok(Self::LonePile);
        }
        let largest = largest(position.piles);
        let is_open = |known: &Knowledge| {
            known.growth.covering(largest).is_none()
                && known.growth.may_reach(largest, &known.grundy)
        };
        for steps in TURNS {
            if known.quotient_goes_first {
                known.growth.work_towards(largest, steps, &mut known.grundy)?;
            }
            if !is_open(known) {
                break;
            }
            match known.search.wins(position, steps, &mut known.grundy) {
                Ok(_) => {
                    known.quotient_goes_first = false;
                    return Ok(Self::Search);
                }
                Err(Interrupt::PastAllowance) => {}
                Err(Interrupt::PastMaxSearch { .. } | Interrupt::OutOfMemory) => break,
                Err(interrupt) => return Err(interrupt.before(largest)),
            }
            if !known.quotient_goes_first {
                known.growth.work_towards(largest, steps, &mut known.grundy)?;
                known.quotient_goes_first = known.growth.covering(largest).is_some();
            }
        }
        known.growth.extend_to(largest, &mut known.grundy)?;
        Ok(if known.growth.covering(largest).is_some() { Self::Quotient } else { Self::Search })
    }

    /// Whether the player to move wins `position`, which the values do not decide.
    pub(super) fn wins_without_values(
        self,
        known: &mut Knowledge,
        position: After,
    ) -> Result<bool, Error> {
        let largest = largest(position.piles);
        match (self, &mut known.lone_piles, known.growth.quotient()) {
            (Self::LonePile, Some(table), _) => {
                Ok(!table.is_lost(largest, &mut known.grundy.limits)?)
            }
            (Self::Quotient, _, Some(quotient)) => Ok(quotient.wins(position.groups())),
            _ => {
                let wins = known.search.wins(position, u64::MAX, &mut known.grundy);
                wins.map_err(|interrupt| interrupt.before(largest))
            }
        }
    }

    /// Whether the player to move wins.
    #[inline(always)]
    pub(super) fn wins(self, known: &mut Knowledge, position: Position) -> Result<bool, Error> {
        if self == Self::Sum {
            return Ok(position.sum.wins());
        }
        self.wins_without_values(known, After::no_move(position.piles))
    }

    /// One winning move of a position that is won. `beside` is as for [`Self::winning_move`].
    #[inline(always)]
    pub(super) fn best_move(
        self,
        known: &mut Knowledge,
        position: Position,
        beside: &[Class],
    ) -> Result<Option<Move>, Error> {
        // A smaller value can always be reached, so the other piles are tried only without one.
        let all = 0..position.piles.len();
        let lowers = |&index: &usize| position.target(index) < position.values[index];
        let lowered = if self == Self::Sum { all.clone().find(lowers) } else { None };
        for index in lowered.map_or(all, |index| index..index + 1) {
            if self != Self::Sum {
                known.grundy.limits.check_time()?;
            }
            if let Some(found) = self.winning_move(known, position, beside, index, None)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The first winning move in pile `index`, or the next one `after` another. Under a quotient,
    /// `beside` has for each pile the class of all the others.
    #[inline(always)]
    pub(super) fn winning_move(
        self,
        known: &mut Knowledge,
        position: Position,
        beside: &[Class],
        index: usize,
        after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        let pile = position.piles[index];
        let grundy = &mut known.grundy;
        let found = match (self, &mut known.lone_piles, known.growth.quotient()) {
            (Self::Sum, ..) => grundy.move_to(pile, position.target(index), after),
            (Self::LonePile, Some(table), _) => {
                table.winning_move(pile, after, &mut grundy.options, &mut grundy.limits)
            }
            (Self::Quotient, _, Some(quotient)) => {
                quotient.winning_move(pile, beside[index], after, grundy)
            }
            _ => Self::try_each_move(known, position.piles, index, after),
        };
        Ok(found?.map(|found| found.at(index)))
    }

    /// A position may be quick to search where some of its options are not, so each has its own judge.
    fn try_each_move(
        known: &mut Knowledge,
        piles: &[u64],
        index: usize,
        mut made: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        let query = Query { pile: piles[index], order: Order::LargestTake, value: None };
        loop {
            made = known.grundy.next_move(query, made)?.map(|next| next.at(index));
            let position = After { piles, made };
            if made.is_none()
                || !Self::without_values(known, position)?.wins_without_values(known, position)?
            {
                return Ok(made);
            }
        }
    }
}
