//! The facts from which a person can see why a position is won or lost.

use super::analysis::Analysis;
use super::sum::Sum;
use crate::convention::Convention;
use crate::error::Error;
use crate::game::Move;
use crate::grundy::nimber::Nimber;
use crate::memory;

/// An explanation stays short for any position.
const MOST_DERIVATIONS: usize = 3;
const MOST_OPTIONS: usize = 10;
const MOST_REPLIES: usize = 3;

/// Why a position is won or lost. [`Analysis::explain`] makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Why the loser loses: in this position if it is lost, or else after the winning move.
    pub reason: Reason,
    /// The winning move, with the value that it gives its pile.
    pub winning: Option<(Move, Nimber)>,
    /// Where values come from: for a few piles that have few moves, each move and the value that
    /// it leads to. A pile's value is the least that is missing from its list.
    pub derivations: Vec<Vec<(Move, Nimber)>>,
    /// In a lost position, a few moves, each with the reply that beats it. There is no reply where
    /// misère play is won by having no move.
    pub replies: Vec<(Move, Option<Move>)>,
}

/// The rule that decides a position.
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
    /// If the deadline passes, or memory cannot hold a copy of the position.
    pub fn explain(&mut self) -> Result<Explanation, Error> {
        let winning = self.winning_move().map(|best| (best, self.position.target(best.index)));
        let tries: Vec<Move> =
            self.grundy.game.moves(self.position.piles).take(MOST_REPLIES).collect();
        let reason = match winning {
            Some((best, value)) => {
                Reason::of(self.position.sum.minus(self.position.values[best.index]).plus(value))
            }
            None if tries.is_empty() => Reason::NoMove,
            None => Reason::of(self.position.sum),
        };
        let tries = tries.into_iter().filter(|_| winning.is_none());
        let replies =
            tries.map(|tried| Ok((tried, self.reply_to(tried)?))).collect::<Result<_, _>>()?;
        Ok(Explanation { reason, winning, derivations: self.derivations(), replies })
    }

    fn reply_to(&mut self, tried: Move) -> Result<Option<Move>, Error> {
        let mut piles = Vec::new();
        memory::reserve(&mut piles, self.position.piles.len() + 1)
            .map_err(|_| Error::OutOfMemory { pile: self.position.piles[tried.index] })?;
        piles.extend_from_slice(self.position.piles);
        tried.apply(&mut piles);
        Ok(Analysis::new(self.grundy, &piles, self.position.sum.convention, &mut Vec::new())?
            .winning_move())
    }

    fn derivations(&mut self) -> Vec<Vec<(Move, Nimber)>> {
        /// Only the piles at the start of a position are considered.
        const PILES_TRIED: usize = 8;

        let (game, mut derivations) = (self.grundy.game.clone(), Vec::new());
        for (index, pile) in self.position.piles.iter().enumerate().take(PILES_TRIED) {
            let options: Vec<Move> = game.moves(&[*pile]).take(MOST_OPTIONS + 1).collect();
            let is_new = !self.position.piles[..index].contains(pile);
            if is_new
                && (1..=MOST_OPTIONS).contains(&options.len())
                && derivations.len() < MOST_DERIVATIONS
            {
                let with_value = |option: Move| {
                    let [first, second] = option.split.unwrap_or([option.leaves, 0]);
                    (Move { index, ..option }, self.grundy.value(first) ^ self.grundy.value(second))
                };
                derivations.push(options.into_iter().map(with_value).collect());
            }
        }
        derivations
    }
}
