//! One position that has been judged, and its winning moves.

use std::fmt;

use super::context::Context;
use super::length::{Lengths, Measured};
use super::misere::{Judge, Ruling};
use super::outcome::{Method, Outcome};
use super::position::largest;
use super::values::{self, Valued};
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
    /// With the length of the position, if that was asked for.
    lengths: Option<(&'a mut Lengths, Measured)>,
}

/// Only who wins, with no more work than that needs. `values` is a buffer.
#[inline]
pub(super) fn outcome(
    piles: &[u64],
    convention: Convention,
    values: &mut Vec<Nimber>,
    judge: &mut Judge,
    context: &mut Context,
) -> Result<Outcome, Error> {
    let largest = largest(piles);
    if judge.is_needed_for(piles, largest, convention, context)? {
        return Ok(Outcome::proved(judge.rule(piles, context)?.wins));
    }
    values::outcome(piles, largest, convention, values, context)
}

/// A place in the list of winning moves: the pile in hand, and its latest move.
#[derive(Clone, Copy)]
struct Cursor {
    index: usize,
    latest: Option<Move>,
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
        Ok(Self { context, judge, position, ruling, outcome, best, lengths: None })
    }

    /// Adds the length that `lengths` has just `measured`. The one winning move becomes a quickest one.
    pub(super) fn with_length(
        mut self,
        lengths: &'a mut Lengths,
        measured: Measured,
    ) -> Result<Self, Error> {
        self.outcome = measured.length.outcome;
        let known = self.best.and_then(|_| lengths.quickest_move(self.position.piles, measured));
        self.lengths = Some((lengths, measured));
        self.best = known;
        let mut cursor = self.first_cursor();
        while self.best.is_none()
            && let Some(made) = self.next_move(&mut cursor, true)?
        {
            self.best = (self.length_with(made)? == self.length()).then_some(made);
        }
        Ok(self)
    }

    /// The moves of best play, after [`Solver::analyse_with_length`](crate::Solver::analyse_with_length).
    pub fn length(&self) -> Option<u64> {
        self.lengths.as_ref().map(|(_, measured)| measured.length.moves)
    }

    /// How long best play lasts if it starts with the winning move `made`.
    fn length_with(&mut self, made: Move) -> Result<Option<u64>, Error> {
        let piles = self.position.piles;
        self.lengths
            .as_mut()
            .map(|(lengths, measured)| Ok(1 + lengths.after(piles, made, *measured)?))
            .transpose()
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

    fn first_cursor(&self) -> Cursor {
        let index = if self.outcome.first_player_wins { 0 } else { self.position.piles.len() };
        Cursor { index, latest: None }
    }

    /// The winning move after the `cursor`.
    fn next_move(&mut self, cursor: &mut Cursor, is_timed: bool) -> Result<Option<Move>, Error> {
        let Self { context, judge, position, .. } = self;
        while cursor.index < position.piles.len() {
            let Cursor { index, latest } = *cursor;
            if is_timed {
                context.budget.check_time()?;
            }
            let found = match &mut self.ruling {
                None => position.winning_move(index, latest, context)?,
                Some(ruling) => {
                    judge.start_question(context);
                    judge.winning_move(ruling, position.piles, index, latest, context)?
                }
            };
            cursor.latest = found.map(|found| found.at(index));
            if found.is_some() {
                return Ok(cursor.latest);
            }
            cursor.index += 1;
        }
        Ok(None)
    }

    /// Every winning move: by pile, then fewest stones left, then fewest piles left, then their list.
    /// If the solver's deadline passes first, or a search passes its limit, the last item is that error.
    pub fn winning_moves(self) -> impl Iterator<Item = Result<Move, Error>> {
        self.moves(true).map(|found| Ok(found?.0))
    }

    /// The same, each with how long best play lasts if it starts with that move. That is known only
    /// after [`Solver::analyse_with_length`](crate::Solver::analyse_with_length).
    pub fn winning_moves_with_lengths(
        self,
    ) -> impl Iterator<Item = Result<(Move, Option<u64>), Error>> {
        self.moves(true)
    }

    /// Every winning move. Where finding one could fail, all are found beforehand.
    pub(super) fn certain_moves(self) -> Result<Moves<'a>, Error> {
        let cannot_fail = self.method() != Method::Search && self.context.has_quick_moves();
        let too_many = Error::OutOfMemory { pile: self.position.largest };
        let mut moves = Moves::new(self.moves(false).map(|found| Ok(found?.0)));
        if cannot_fail {
            return Ok(moves);
        }
        let found = memory::collect(&mut moves).map_err(|_| too_many)?;
        moves.try_next()?;
        Ok(Moves::new(found.into_iter().map(Ok)))
    }

    fn moves(mut self, is_timed: bool) -> impl Iterator<Item = Result<(Move, Option<u64>), Error>> {
        let mut cursor = self.first_cursor();
        std::iter::from_fn(move || {
            let next = self.next_move(&mut cursor, is_timed).transpose()?;
            let with_length = next.and_then(|made| Ok((made, self.length_with(made)?)));
            Some(with_length.inspect_err(|_| cursor.index = usize::MAX))
        })
    }
}

impl fmt::Debug for Analysis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
