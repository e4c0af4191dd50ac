//! Answers from a pattern that was only seen in a table. Nothing here is proved.

mod period;
mod recurrence;

pub use period::Guess;
pub use recurrence::Recurrence;

use super::context::Context;
use super::outcome::Outcome;
use super::position::largest;
use crate::error::Error;
use crate::grundy::nimber::Nimber;
use crate::interval::Interval;
use crate::machine::budget::needs_table;
use crate::machine::memory;
use crate::machine::pacer::Pacer;

/// An answer in normal play that is not proved, and has no move.
/// [`Solver::solve_by_guess`](crate::Solver::solve_by_guess) makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guessed<'a> {
    /// Who wins, if the pattern goes on.
    pub outcome: Outcome,
    /// Each pile's value.
    pub values: &'a [Nimber],
    /// The XOR of those.
    pub nim_sum: Nimber,
}

enum Pattern {
    Period(Guess),
    Recurrence(Recurrence),
}

/// What the piles up to some last one have shown. It is kept, since a batch asks again and again.
#[derive(Default)]
pub(super) struct Guesser(Option<(u64, Option<Pattern>)>);

impl Guesser {
    /// `None` if no guess is needed. `values` is a buffer.
    pub(super) fn solve<'a>(
        &mut self,
        piles: &[u64],
        last: u64,
        values: &'a mut Vec<Nimber>,
        context: &mut Context,
    ) -> Result<Option<Guessed<'a>>, Error> {
        let largest = largest(piles);
        if largest <= last || !needs_guess(context)? {
            return Ok(None);
        }
        values.clear();
        memory::reserve(values, piles.len()).map_err(|_| Error::OutOfMemory { pile: largest })?;
        for &pile in piles {
            values.push(self.value(pile, last, context)?);
        }
        context.budget.check_time()?;
        let nim_sum = values.iter().fold(Nimber(0), |sum, &value| sum ^ value);
        let outcome = Outcome {
            first_player_wins: nim_sum != Nimber(0),
            proved: false,
            winner_proved: false,
        };
        Ok(Some(Guessed { outcome, values, nim_sum }))
    }

    /// The value of `pile`: from the table up to `last`, and beyond that from the pattern of that table.
    fn value(&mut self, pile: u64, last: u64, context: &mut Context) -> Result<Nimber, Error> {
        if self.0.as_ref().is_none_or(|known| known.0 != last) {
            let pattern = match period(last, context)? {
                Some(guess) => Some(Pattern::Period(guess)),
                None => recurrence(last, context)?.map(Pattern::Recurrence),
            };
            self.0 = Some((last, pattern));
        }
        let (smaller, rise) = match self.0.as_ref().and_then(|known| known.1.as_ref()) {
            _ if pile <= last => (pile, 0),
            Some(Pattern::Period(guess)) => guess.reduce(pile),
            Some(Pattern::Recurrence(recurrence)) => recurrence.reduce(pile, last),
            None => return Err(Error::NoPattern { last }),
        };
        let value = i128::from(context.grundy.value(smaller).0) + rise;
        value.try_into().map(Nimber).map_err(|_| Error::GuessOutOfRange { pile })
    }
}

/// Whether the game has neither a formula nor a period that the budget can prove, and is not Prime Nim.
fn needs_guess(Context { grundy, budget, .. }: &mut Context) -> Result<bool, Error> {
    if grundy.tables().is_none() {
        return Ok(false);
    }
    match grundy.period(None, budget) {
        Err(Error::EndlessTakes | Error::NoPeriodTheorem) => Ok(true),
        sought => sought.map(|period| period.is_none()),
    }
}

/// An empty list with room for a term for each pile up to `last`, which must be within the limit.
pub(super) fn room_for_terms(last: u64, context: &mut Context) -> Result<Vec<u64>, Error> {
    if last > context.budget.max_table {
        let obstacle = context
            .grundy
            .tables()
            .map_or_else(|| needs_table(last), |tables| tables.values.too_long(last));
        return Err(context.budget.refusal(last, obstacle));
    }
    let mut terms = Vec::new();
    let reserved = memory::reserve(&mut terms, (last as usize).saturating_add(1));
    reserved.map_err(|_| Error::OutOfMemory { pile: last })?;
    Ok(terms)
}

fn values_to(last: u64, context: &mut Context) -> Result<Vec<u64>, Error> {
    let mut values = room_for_terms(last, context)?;
    let Context { grundy, budget, .. } = context;
    values.extend(grundy.values(Interval::new(0, last), budget)?.map(|(_, value)| value.0));
    budget.check_time()?;
    Ok(values)
}

/// A period in the values of the piles up to `last`.
pub(super) fn period(last: u64, context: &mut Context) -> Result<Option<Guess>, Error> {
    Guess::of(&values_to(last, context)?).map_err(|_| Error::OutOfMemory { pile: last })
}

/// A recurrence in the values of the piles up to `last`.
pub(super) fn recurrence(last: u64, context: &mut Context) -> Result<Option<Recurrence>, Error> {
    let values = values_to(last, context)?;
    let found = Recurrence::of(&values, &mut Pacer::new(&mut |_| context.budget.go_on()));
    found.map_err(|interrupt| interrupt.before(last))
}
