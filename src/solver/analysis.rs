//! One position that has been judged, and its winning moves.

use std::fmt;

use super::context::Context;
use super::misere::{Judge, Ruling};
use super::outcome::{Method, Outcome};
use super::position::largest;
use super::values::Valued;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Move, Moves};
use crate::grundy::nimber::Nimber;
use crate::machine::memory;

/// A position that has been judged once, for all further questions about it.
/// [`Solver::analyse`](crate::Solver::analyse) makes it.
pub struct Analysis<'a> {
    pub(super) context: &'a mut Context,
    pub(super) judge: &'a mut Judge,
    pub(super) position: Valued<'a>,
    /// `None` if the values decide.
    ruling: Option<Ruling>,
    outcome: Outcome,
    best: Option<Move>,
}

impl<'a> Analysis<'a> {
    /// `values` is a buffer, to be kept from one position to the next.
    #[inline(always)]
    pub(super) fn new(
        piles: &'a [u64],
        convention: Convention,
        values: &'a mut Vec<Nimber>,
        judge: &'a mut Judge,
        context: &'a mut Context,
    ) -> Result<Self, Error> {
        // The judge comes first, so that a refusal does not wait for a long table of values.
        let (mut ruling, largest) = (None, largest(piles));
        if judge.is_needed_for(piles, largest, convention, context)? {
            ruling = Some(judge.rule(piles, context)?);
        }
        let position = Valued::new(piles, largest, convention, values, context)?;
        let (outcome, best) = match &mut ruling {
            Some(ruling) => {
                (Outcome::proved(ruling.wins), judge.best_move(ruling, piles, context)?)
            }
            None => (position.outcome(context), position.best_move(context)?),
        };
        Ok(Self { context, judge, position, ruling, outcome, best })
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Where the winner comes from.
    #[inline]
    pub fn method(&self) -> Method {
        self.ruling.as_ref().map_or(Method::Values, |ruling| ruling.method)
    }

    /// Each pile's Grundy value.
    pub fn values(&self) -> &'a [Nimber] {
        self.position.values
    }

    /// The XOR of the piles' values.
    pub fn nim_sum(&self) -> Nimber {
        self.position.sum.nim_sum
    }

    /// One winning move: the first of [`Self::winning_moves`] in the first pile whose value can be
    /// lowered to win.
    ///
    /// Only misère play can need a move that raises a value, and where the values do not decide that, the
    /// move is simply the first. There is no move in a lost position, nor where misère play is won by
    /// having none.
    pub fn winning_move(&self) -> Option<Move> {
        self.best
    }

    /// The first winning move in pile `index`, or the next one `after` another.
    fn next_move(&mut self, index: usize, after: Option<Move>) -> Result<Option<Move>, Error> {
        let found = match &mut self.ruling {
            None => self.position.winning_move(index, after, self.context)?,
            Some(ruling) => {
                self.judge.start_question(self.context);
                self.judge.winning_move(ruling, self.position.piles, index, after, self.context)?
            }
        };
        Ok(found.map(|found| found.at(index)))
    }

    /// Every winning move: by pile, then fewest stones left, then fewest piles left, then their list.
    /// If the solver's deadline passes first, or a search passes its limit, the last item is that error.
    pub fn winning_moves(self) -> impl Iterator<Item = Result<Move, Error>> {
        self.moves(true)
    }

    /// Every winning move. Where finding one could fail, all are found beforehand.
    pub(super) fn certain_moves(self) -> Result<Moves<'a>, Error> {
        if self.method() != Method::Search && self.context.has_quick_moves() {
            return Ok(Moves::new(self.moves(false)));
        }
        let too_many = Error::OutOfMemory { pile: self.position.largest };
        let mut moves = Moves::new(self.moves(false));
        let found = memory::collect(&mut moves).map_err(|_| too_many)?;
        moves.try_next()?;
        Ok(Moves::new(found.into_iter().map(Ok)))
    }

    fn moves(mut self, is_timed: bool) -> impl Iterator<Item = Result<Move, Error>> {
        let count = self.position.piles.len();
        let mut index = if self.outcome.first_player_wins { 0 } else { count };
        let mut latest = None;
        std::iter::from_fn(move || {
            while index < count {
                let in_time = if is_timed { self.context.budget.check_time() } else { Ok(()) };
                match in_time.and_then(|()| self.next_move(index, latest)) {
                    Ok(None) => (index, latest) = (index + 1, None),
                    Ok(found) => {
                        latest = found;
                        return found.map(Ok);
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
}

impl fmt::Debug for Analysis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
