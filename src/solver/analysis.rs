//! One position with its piles' values, and its winning moves.

use std::fmt;

use super::judge::Judge;
use super::knowledge::Knowledge;
use super::misere::quotient::Class;
use super::position::{Position, largest};
use super::sum::{Outcome, Sum};
use crate::error::Error;
use crate::game::Move;
use crate::game::convention::Convention;
use crate::grundy::nimber::Nimber;
use crate::machine::memory;

/// A position whose piles have been evaluated once, for all further questions about it.
/// [`Solver::analyse`](crate::Solver::analyse) makes it.
pub struct Analysis<'a> {
    pub(super) known: &'a mut Knowledge,
    pub(super) position: Position<'a>,
    pub(super) judge: Judge,
    /// Under a quotient, and if the position is won: for each pile, the class of all the others.
    beside: Vec<Class>,
    wins: bool,
    best: BestMove,
    proved: bool,
}

/// When the winning move of an [`Analysis`] is found.
#[derive(Clone, Copy)]
enum BestMove {
    /// Finding it cannot fail, so it waits until it is asked for.
    Later,
    /// Finding it could have failed, so that was done at the start.
    Found(Option<Move>),
}

impl<'a> Analysis<'a> {
    /// `values` is a buffer, to be kept from one position to the next.
    #[inline(always)]
    pub(super) fn new(
        known: &'a mut Knowledge,
        piles: &'a [u64],
        convention: Convention,
        values: &'a mut Vec<Nimber>,
    ) -> Result<Self, Error> {
        let mut analysis = Self::without_moves(known, piles, convention, values)?;
        if analysis.wins && (analysis.is_searched() || !analysis.known.grundy.has_quick_moves()) {
            if analysis.judge == Judge::Quotient
                && let Some(quotient) = analysis.known.growth.quotient()
            {
                let too_many = |_| Error::OutOfMemory { pile: largest(piles) };
                analysis.beside = quotient.classes_beside(piles).map_err(too_many)?;
            }
            let best =
                analysis.judge.best_move(analysis.known, analysis.position, &analysis.beside)?;
            analysis.best = BestMove::Found(best);
        }
        Ok(analysis)
    }

    /// An analysis that is good only for its outcome.
    #[inline(always)]
    pub(super) fn without_moves(
        known: &'a mut Knowledge,
        piles: &'a [u64],
        convention: Convention,
        values: &'a mut Vec<Nimber>,
    ) -> Result<Self, Error> {
        let largest = largest(piles);
        let judge = Judge::choose(known, piles, largest, convention)?;
        values.clear();
        if values.capacity() < piles.len() {
            memory::reserve(values, piles.len())
                .map_err(|_| Error::OutOfMemory { pile: largest })?;
        }
        let mut sum = Sum::new(convention);
        known.grundy.for_each_value(piles, largest, |value| {
            sum = sum.plus(value);
            values.push(value);
        })?;
        let position = Position { piles, values, sum };
        let proved = known.grundy.is_proved(largest);
        let wins = judge.wins(known, position)?;
        Ok(Self { known, position, judge, beside: Vec::new(), wins, best: BestMove::Later, proved })
    }

    /// Whether the values do not decide misère play, so that the winner comes from a search, or from
    /// a quicker method that gives the same answers.
    pub fn is_searched(&self) -> bool {
        self.judge != Judge::Sum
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
        let doubtful = piles.filter(|&(&pile, _)| !self.known.grundy.is_proved(pile));
        self.position.sum.is_decided_without(doubtful.map(|(_, &value)| value))
    }

    /// Each pile's Grundy value.
    pub fn values(&self) -> &'a [Nimber] {
        self.position.values
    }

    /// The move of [`Solver::winning_move`](crate::Solver::winning_move).
    #[inline(always)]
    pub fn winning_move(&mut self) -> Option<Move> {
        match self.best {
            BestMove::Found(best) => best,
            BestMove::Later if !self.wins => None,
            BestMove::Later => {
                self.judge.best_move(self.known, self.position, &self.beside).ok().flatten()
            }
        }
    }

    /// The moves of [`Solver::winning_moves`](crate::Solver::winning_moves). If the solver's
    /// deadline passes first, or a search passes its limit, the last item is that error.
    pub fn winning_moves(self) -> impl Iterator<Item = Result<Move, Error>> {
        self.moves(true)
    }

    /// Every winning move. Where finding one could fail, all are found beforehand.
    pub(super) fn certain_moves(self) -> Result<impl Iterator<Item = Move>, Error> {
        let too_many = Error::OutOfMemory { pile: largest(self.position.piles) };
        let can_fail = self.judge == Judge::Search || !self.known.grundy.has_quick_moves();
        let mut moves = self.moves(false);
        let mut found = Vec::new();
        while can_fail && let Some(next) = moves.next() {
            memory::push(&mut found, next?).map_err(|_| too_many.clone())?;
        }
        Ok(found.into_iter().chain(moves.flatten()))
    }

    fn moves(mut self, timed: bool) -> impl Iterator<Item = Result<Move, Error>> {
        let count = self.position.piles.len();
        let mut index = if self.wins { 0 } else { count };
        let mut latest = None;
        std::iter::from_fn(move || {
            while index < count {
                match self.next_move(index, latest.take(), timed) {
                    Ok(None) => index += 1,
                    Ok(Some(found)) => {
                        latest = Some(found);
                        return Some(Ok(found));
                    }
                    Err(error) => {
                        index = count;
                        return Some(Err(error));
                    }
                }
            }
            None
        })
    }

    fn next_move(
        &mut self,
        index: usize,
        after: Option<Move>,
        timed: bool,
    ) -> Result<Option<Move>, Error> {
        if timed {
            self.known.grundy.limits.check_time()?;
        }
        self.judge.winning_move(self.known, self.position, &self.beside, index, after)
    }
}

impl fmt::Debug for Analysis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("outcome", &self.outcome()).finish_non_exhaustive()
    }
}
