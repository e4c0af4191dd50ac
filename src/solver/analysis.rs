//! One position with its piles' values, and its winning moves.

use std::fmt;

use super::judge::{Judge, Position};
use super::sum::{Outcome, Sum};
use crate::convention::Convention;
use crate::error::Error;
use crate::game::Move;
use crate::grundy::method::Grundy;
use crate::grundy::nimber::Nimber;
use crate::memory;

/// A position whose piles have been evaluated once, for all further questions about it.
/// [`Solver::analyse`](crate::Solver::analyse) makes it.
pub struct Analysis<'a> {
    pub(super) grundy: &'a mut Grundy,
    pub(super) position: Position<'a>,
    pub(super) judge: Judge,
    wins: bool,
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
        let (largest, mut sum) = (piles.iter().copied().max().unwrap_or(0), Sum::new(convention));
        let judge = Judge::choose(grundy, largest, convention)?;
        values.clear();
        if values.capacity() < piles.len() {
            memory::reserve(values, piles.len())
                .map_err(|_| Error::OutOfMemory { pile: largest })?;
        }
        grundy.for_each_value(piles, largest, |value| {
            sum = sum.plus(value);
            values.push(value);
        })?;
        let position = Position { piles, values, sum };
        Ok(Self {
            proved: grundy.is_proved(largest),
            grundy,
            position,
            judge,
            wins: judge.wins(position),
        })
    }

    /// Who wins.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        let winner_proved = self.proved || self.is_winner_proved();
        Outcome {
            first_player_wins: self.wins,
            winner_proved,
            ..self.position.sum.outcome(self.proved)
        }
    }

    /// Of a pile above the verified bound, it is still proved whether its value is 0, 1 or more.
    fn is_winner_proved(&self) -> bool {
        let piles = self.position.piles.iter().zip(self.position.values);
        let doubtful = piles.filter(|&(&pile, _)| !self.grundy.is_proved(pile));
        self.position.sum.is_decided_without(doubtful.map(|(_, &value)| value))
    }

    /// Each pile's Grundy value.
    pub fn values(&self) -> &'a [Nimber] {
        self.position.values
    }

    /// The move of [`Solver::winning_move`](crate::Solver::winning_move).
    #[inline(always)]
    pub fn winning_move(&mut self) -> Option<Move> {
        if self.wins {
            for index in self.judge.promising(self.position) {
                if let Some(found) =
                    self.judge.winning_move(self.grundy, self.position, index, None)
                {
                    return Some(found);
                }
            }
        }
        None
    }

    /// The moves of [`Solver::winning_moves`](crate::Solver::winning_moves). If the solver's
    /// deadline passes first, the last item is [`Error::TimedOut`].
    pub fn winning_moves(self) -> impl Iterator<Item = Result<Move, Error>> {
        self.moves(true)
    }

    pub(super) fn moves(self, timed: bool) -> impl Iterator<Item = Result<Move, Error>> {
        let count = self.position.piles.len();
        let (mut index, mut latest) = (if self.wins { 0 } else { count }, None);
        std::iter::from_fn(move || {
            while index < count {
                if timed && let Err(error) = self.grundy.limits.check_time() {
                    index = count;
                    return Some(Err(error));
                }
                latest = self.judge.winning_move(self.grundy, self.position, index, latest);
                match latest {
                    Some(found) => return Some(Ok(found)),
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
