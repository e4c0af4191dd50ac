//! The facts from which a person can see why a position is won or lost.

use super::analysis::Analysis;
use super::outcome::Method;
use super::sum::Sum;
use super::values::Valued;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Formula, Move};
use crate::grundy::nimber::Nimber;
use crate::machine::memory;

/// An explanation stays short for any position.
const MOST_DERIVATIONS: usize = 3;
const MOST_OPTIONS: usize = 10;
const MOST_REPLIES: usize = 3;

/// A move that leaves more piles than this, and more than a table may have, gets no reply.
const MANY_PILES: u64 = 1 << 20;

/// Why a position is won or lost. [`Analysis::explain`] makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Why the loser loses: in this position if it is lost, or else after the winning move.
    /// Unless it is [`Reason::NoMove`], it holds only where [`Analysis::method`] is [`Method::Values`].
    pub reason: Reason,
    /// The game's formula, if it has one.
    pub formula: Option<Formula>,
    /// The winning move, with the value that it gives its pile.
    pub winning: Option<(Move, Nimber)>,
    /// Where values come from: for a few piles that have few moves, each move and the value that
    /// it leads to. A pile's value is the least that is missing from its list.
    pub derivations: Vec<Vec<(Move, Nimber)>>,
    /// In a lost position, a few moves, each with the reply that beats it. There is no reply where
    /// misère play is won by having no move.
    pub replies: Vec<(Move, Option<Move>)>,
    /// The lost position has other moves than those of `replies`.
    pub has_more_moves: bool,
}

/// What decides a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The first player has no move at all.
    NoMove,
    /// In normal play, the nim-sum is 0.
    ZeroSum,
    /// In misère play, the nim-sum is 0 and some values are above 1.
    ZeroSumWithLarge,
    /// In misère play, no value is above 1, and an odd number of them are 1.
    OddOnes,
}

impl Reason {
    fn of(lost: Sum) -> Self {
        match lost.convention {
            Convention::Normal => Self::ZeroSum,
            Convention::Misere if lost.large > 0 => Self::ZeroSumWithLarge,
            Convention::Misere => Self::OddOnes,
        }
    }
}

impl Analysis<'_> {
    /// Why the winner wins.
    ///
    /// # Errors
    /// If the deadline passes, a search passes its limit, or memory cannot hold a copy of the position.
    pub fn explain(&mut self) -> Result<Explanation, Error> {
        let Valued { piles, values, sum, .. } = self.position;
        let winning = self.winning_move().map(|best| self.with_value(best)).transpose()?;
        let mut tries =
            if winning.is_none() { self.first_moves(piles, MOST_REPLIES + 1)? } else { Vec::new() };
        let reason = match winning {
            Some((best, value)) => Reason::of(sum.minus(values[best.index]).plus(value)),
            None if tries.is_empty() => Reason::NoMove,
            None => Reason::of(sum),
        };
        let moves_found = tries.len();
        // A reply needs the position after the move, pile by pile.
        let most_piles = self.context.budget.max_table.max(MANY_PILES);
        tries.retain(|tried| tried.pile_count() <= most_piles);
        tries.truncate(MOST_REPLIES);
        let has_more_moves = moves_found > tries.len();
        let replies = tries.into_iter().map(|tried| Ok((tried, self.reply_to(tried)?)));
        let replies = replies.collect::<Result<_, _>>()?;
        let derivations =
            if self.method() == Method::Values { self.derivations()? } else { Vec::new() };
        let formula = self.context.grundy.formula();
        Ok(Explanation { reason, formula, winning, derivations, replies, has_more_moves })
    }

    /// The first `most` moves of the position of `piles`.
    fn first_moves(&mut self, piles: &[u64], most: usize) -> Result<Vec<Move>, Error> {
        let mut moves = Vec::new();
        for (index, &pile) in piles.iter().enumerate() {
            if moves.len() == most {
                break;
            }
            let in_pile = self.context.first_moves(pile, most - moves.len())?;
            moves.extend(in_pile.into_iter().map(|found| found.at(index)));
        }
        Ok(moves)
    }

    /// `made`, and the value that it gives its pile.
    fn with_value(&mut self, made: Move) -> Result<(Move, Nimber), Error> {
        Ok((
            made,
            self.context.grundy.value_after(
                self.position.piles[made.index],
                made,
                &mut self.context.budget,
            )?,
        ))
    }

    fn reply_to(&mut self, tried: Move) -> Result<Option<Move>, Error> {
        let Valued { piles: before, sum, .. } = self.position;
        let mut piles = Vec::new();
        memory::reserve(&mut piles, before.len().saturating_add(tried.pile_count() as usize))
            .map_err(|_| Error::OutOfMemory { pile: before[tried.index] })?;
        piles.extend_from_slice(before);
        tried.apply(&mut piles);
        let values = &mut Vec::new();
        let after = Analysis::new(&piles, sum.convention, values, self.judge, self.context)?;
        Ok(after.winning_move())
    }

    fn derivations(&mut self) -> Result<Vec<Vec<(Move, Nimber)>>, Error> {
        /// Only the piles at the start of a position are considered.
        const PILES_TRIED: usize = 8;

        let piles = self.position.piles;
        let mut derivations = Vec::new();
        for (index, pile) in piles.iter().enumerate().take(PILES_TRIED) {
            if derivations.len() < MOST_DERIVATIONS && !piles[..index].contains(pile) {
                let options = self.context.first_moves(*pile, MOST_OPTIONS + 1)?;
                if (1..=MOST_OPTIONS).contains(&options.len()) {
                    let with_values =
                        options.into_iter().map(|option| self.with_value(option.at(index)));
                    derivations.push(with_values.collect::<Result<_, _>>()?);
                }
            }
        }
        Ok(derivations)
    }
}
