//! One position with its piles' values, and its winning moves.

use std::fmt;

use super::sum::{Outcome, Sum};
use crate::convention::Convention;
use crate::error::Error;
use crate::game::{Move, PileMove};
use crate::grundy::method::Grundy;
use crate::grundy::nimber::Nimber;
use crate::memory;

/// A position whose piles have been evaluated once, for all further questions about it.
/// [`Solver::analyse`](crate::Solver::analyse) makes it.
pub struct Analysis<'a> {
    pub(super) grundy: &'a mut Grundy,
    pub(super) piles: &'a [u64],
    pub(super) values: &'a [Nimber],
    pub(super) sum: Sum,
    proved: bool,
}

impl<'a> Analysis<'a> {
    /// `values` is a buffer, to be kept from one position to the next.
    #[inline(always)]
    pub(super) fn new(
        grundy: &'a mut Grundy,
        piles: &'a [u64],
        convention: Convention,
        values: &'a mut Vec<Nimber>,
    ) -> Result<Self, Error> {
        grundy.check(convention)?;
        let (largest, mut sum) = (piles.iter().copied().max().unwrap_or(0), Sum::new(convention));
        values.clear();
        if values.capacity() < piles.len() {
            memory::reserve(values, piles.len())
                .map_err(|_| Error::OutOfMemory { pile: largest })?;
        }
        grundy.for_each_value(piles, largest, |value| {
            sum = sum.plus(value);
            values.push(value);
        })?;
        Ok(Self { proved: grundy.is_proved(largest), grundy, piles, values, sum })
    }

    /// Who wins.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        let winner_proved = self.proved || self.is_winner_proved();
        Outcome { winner_proved, ..self.sum.outcome(self.proved) }
    }

    /// Of a pile above the verified bound, it is still proved whether its value is 0, 1 or more.
    fn is_winner_proved(&self) -> bool {
        let piles = self.piles.iter().zip(self.values);
        let doubtful = piles.filter(|&(&pile, _)| !self.grundy.is_proved(pile));
        self.sum.is_decided_without(doubtful.map(|(_, &value)| value))
    }

    /// Each pile's Grundy value.
    pub fn values(&self) -> &'a [Nimber] {
        self.values
    }

    /// The value that pile `index` must be given for the opponent to lose.
    #[inline]
    pub(super) fn target(&self, index: usize) -> Nimber {
        self.sum.minus(self.values[index]).losing_complement()
    }

    #[inline(always)]
    fn move_in(&mut self, index: usize, after: Option<PileMove>) -> Option<PileMove> {
        self.grundy.move_to(self.piles[index], self.target(index), after)
    }

    /// The move of [`Solver::winning_move`](crate::Solver::winning_move).
    #[inline(always)]
    pub fn winning_move(&mut self) -> Option<Move> {
        if !self.sum.wins() {
            return None;
        }
        // A smaller value can always be reached, so the other piles are tried only without one.
        let all = 0..self.piles.len();
        let lowered = all.clone().find(|&index| self.target(index) < self.values[index]);
        for index in lowered.map_or(all, |index| index..index + 1) {
            if let Some(found) = self.move_in(index, None) {
                return Some(found.at(index, self.piles[index]));
            }
        }
        None
    }

    /// The moves of [`Solver::winning_moves`](crate::Solver::winning_moves). If the solver's
    /// deadline passes first, the last item is [`Error::TimedOut`].
    pub fn winning_moves(self) -> impl Iterator<Item = Result<Move, Error>> {
        self.moves(true)
    }

    pub(super) fn moves(mut self, timed: bool) -> impl Iterator<Item = Result<Move, Error>> {
        let (mut index, mut latest) = (if self.sum.wins() { 0 } else { self.piles.len() }, None);
        std::iter::from_fn(move || {
            while index < self.piles.len() {
                if timed && let Err(error) = self.grundy.limits.check_time() {
                    index = self.piles.len();
                    return Some(Err(error));
                }
                latest = self.move_in(index, latest);
                match latest {
                    Some(found) => return Some(Ok(found.at(index, self.piles[index]))),
                    None => index += 1,
                }
            }
            None
        })
    }
}

impl fmt::Debug for Analysis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("outcome", &self.outcome()).finish_non_exhaustive()
    }
}
