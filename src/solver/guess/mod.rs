//! Answers from a pattern that was only seen in a table, where no proof is quick.
//!
//! Patterns break late. So a guess looks as far as a share of the budget allows, trusts only a pattern
//! that starts early, and never one that was seen on few piles beside a constant of the game.

mod period;
mod recurrence;
pub(super) mod seen;

pub use period::Guess;
pub use recurrence::Recurrence;

use super::context::Context;
use super::misere::Judge;
use super::outcome::Outcome;
use super::position::{is_lone, largest};
use crate::error::Error;
use crate::game::Game;
use crate::game::convention::Convention;
use crate::grundy::nimber::Nimber;
use crate::grundy::tables::Tables;
use crate::machine::budget::Budget;
use crate::machine::memory;

/// The table may spend one part in so many of the budget, and so may the search for a recurrence.
const TABLE_SHARE: u64 = 5;
const RECURRENCE_SHARE: u64 = 40;

/// The table must be so many times as long as the preperiod.
const BEYOND_PREPERIOD: u64 = 100;

/// An answer that has no move. It is not proved, unless a period of the outcomes proves its winner.
/// [`Solver::solve_by_guess`](crate::Solver::solve_by_guess) makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guessed<'a> {
    /// Who wins, if the pattern goes on.
    pub outcome: Outcome,
    /// Each pile's value. There are none if the pattern is one of the outcomes.
    pub values: &'a [Nimber],
    /// The XOR of those, if there are any.
    pub nim_sum: Option<Nimber>,
}

enum Pattern {
    Period(Guess),
    Recurrence(Recurrence),
    /// With the terms of the preperiod and of one period, which are 0 for a lost pile.
    Outcomes(Guess, Vec<u64>),
    /// Why there is none.
    Lacking(Error),
}

/// What the piles up to `last` have shown, where those up to `asked` had to be looked at.
struct Seen {
    asked: u64,
    last: u64,
    pattern: Pattern,
}

/// It keeps what it has seen in each convention, since a batch asks again and again.
#[derive(Default)]
pub(super) struct Guesser {
    seen: [Option<Seen>; 2],
    values: Vec<Nimber>,
}

impl Guesser {
    /// `None` if the answer is quick to prove, or cannot be guessed.
    pub(super) fn solve(
        &mut self,
        piles: &[u64],
        convention: Convention,
        asked: u64,
        judge: &mut Judge,
        context: &mut Context,
    ) -> Result<Option<Guessed<'_>>, Error> {
        let (largest, is_normal) = (largest(piles), convention == Convention::Normal);
        if largest <= asked || !is_normal && !is_lone(piles) {
            return Ok(None);
        }
        let seen = &mut self.seen[convention as usize];
        seen.take_if(|seen| seen.asked != asked);
        let Context { game, grundy, budget, .. } = context;
        let (grundy, lost) = match &mut judge.lone_piles {
            Some(lone_piles) if !is_normal => (lone_piles, 0),
            _ if is_normal || game.is_subtraction() => (grundy, convention.losing_value()),
            _ => return by_judge(largest, asked, seen, judge, context),
        };
        let Some(tables) = grundy.tables() else { return Ok(None) };
        let mut is_proved = true;
        for &pile in piles.iter().filter(|&&pile| pile > asked) {
            is_proved &= tables.try_without_table(pile, budget)?;
        }
        if is_proved {
            return Ok(None);
        }
        if is_lone(piles)
            && let Some(is_won) = tables.winner_by_period(largest, convention, budget)?
        {
            // Within the limit, a table can give the value and a move too.
            let winner = Guessed { outcome: Outcome::proved(is_won), values: &[], nim_sum: None };
            return Ok((largest > budget.max_table).then_some(winner));
        }
        let seen = match seen {
            Some(seen) => seen,
            None => seen.insert(Seen::in_table(tables, asked, is_normal, lost, game, budget)?),
        };
        if piles.iter().all(|&pile| tables.known_value(pile, budget).is_some()) {
            return Ok(None);
        }
        budget.check_time()?;
        let guessed = match seen.pattern {
            Pattern::Period(_) | Pattern::Recurrence(_) => {
                seen.values(piles, tables, budget, &mut self.values)
            }
            _ => seen.winner(largest, is_lone(piles)),
        };
        match guessed {
            // With nothing to guess from, the table may still answer.
            Err(_) if largest <= budget.max_table => Ok(None),
            guessed => guessed.map(Some),
        }
    }
}

/// For misère play with no table of outcomes. The judge tries `pile` first, and that spends the
/// budget, so a guess looks only as far as it is `asked` to.
fn by_judge(
    pile: u64,
    asked: u64,
    seen: &mut Option<Seen>,
    judge: &mut Judge,
    context: &mut Context,
) -> Result<Option<Guessed<'static>>, Error> {
    let ruled = judge.is_needed(pile, Convention::Misere, context).and_then(|is_needed| {
        if is_needed { judge.rule(&[pile], context).map(drop) } else { Ok(()) }
    });
    let Err(Error::PastMaxTable { .. } | Error::TooSlow { .. }) = ruled else {
        return ruled.map(|()| None);
    };
    let seen = match seen {
        Some(seen) => seen,
        None => {
            let outcomes = seen::outcomes(asked, Convention::Misere, judge, context)?;
            let pattern = Pattern::of(outcomes, false, 0, &context.game, &mut context.budget)?;
            seen.insert(Seen { asked, last: asked, pattern })
        }
    };
    seen.winner(pile, true).map(Some)
}

impl Seen {
    /// Grows the table of values as far as a guess may. The rest is as for [`Pattern::of`].
    fn in_table(
        tables: &mut Tables,
        asked: u64,
        are_values: bool,
        lost: u64,
        game: &Game,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        seen::check_limit(asked, budget)?;
        let table = &mut tables.values;
        table.prepare(asked, budget)?;
        let grown = table.grow_within(budget.allowance().steps / TABLE_SHARE, budget);
        let last = (table.len() - 1).clamp(asked, budget.max_table);
        let pattern = match grown {
            Ok(()) => {
                let terms = seen::terms(last, budget, |pile| table.value(pile))?;
                Pattern::of(terms, are_values, lost, game, budget)?
            }
            // The piles below the one at which a rule fails still have their answers.
            Err(fault @ Error::Rule { .. }) => Pattern::Lacking(fault),
            Err(error) => return Err(error),
        };
        Ok(Self { asked, last, pattern })
    }

    /// The answer for `piles` by a pattern of the values. Their `values` are put in a buffer.
    fn values<'a>(
        &self,
        piles: &[u64],
        tables: &Tables,
        budget: &Budget,
        values: &'a mut Vec<Nimber>,
    ) -> Result<Guessed<'a>, Error> {
        values.clear();
        for &pile in piles {
            let value = match tables.known_value(pile, budget) {
                Some(value) => value,
                None => {
                    let (seen, rise) = match &self.pattern {
                        Pattern::Period(guess) => guess.reduce(pile),
                        Pattern::Recurrence(recurrence) => recurrence.reduce(pile, self.last),
                        _ => return Err(Error::NoPattern { last: self.last }),
                    };
                    let value = i128::from(tables.values.value(seen)) + rise;
                    value.try_into().map_err(|_| Error::GuessOutOfRange { pile })?
                }
            };
            memory::push(values, Nimber(value)).map_err(|_| Error::OutOfMemory { pile })?;
        }
        let nim_sum = values.iter().fold(Nimber(0), |sum, &value| sum ^ value);
        let outcome = Outcome::guessed(nim_sum != Nimber(0));
        Ok(Guessed { outcome, values, nim_sum: Some(nim_sum) })
    }

    /// The answer for `pile` by the outcomes, which say nothing unless it `is_lone`.
    fn winner(&self, pile: u64, is_lone: bool) -> Result<Guessed<'static>, Error> {
        match &self.pattern {
            Pattern::Outcomes(guess, terms) if is_lone => {
                let outcome = Outcome::guessed(terms[guess.reduce(pile).0 as usize] != 0);
                Ok(Guessed { outcome, values: &[], nim_sum: None })
            }
            Pattern::Lacking(error) => Err(error.clone()),
            _ => Err(Error::NoPattern { last: self.last }),
        }
    }
}

impl Pattern {
    /// The pattern of `terms`, which are `lost` for the lost piles, and may be the values.
    fn of(
        mut terms: Vec<u64>,
        are_values: bool,
        lost: u64,
        game: &Game,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (last, needed) = (terms.len() as u64 - 1, game.least_guess());
        if last < needed {
            return Ok(Self::Lacking(Error::ShortGuess {
                constant: game.largest_constant(),
                needed,
            }));
        }
        let starts_early = |guess: &Guess| guess.preperiod <= last / BEYOND_PREPERIOD;
        if are_values {
            if let Some(guess) = seen::period(&terms)?.filter(starts_early) {
                return Ok(Self::Period(guess));
            }
            let steps = budget.allowance().steps / RECURRENCE_SHARE;
            if let Some(recurrence) = seen::recurrence(&terms, steps, budget)? {
                return Ok(Self::Recurrence(recurrence));
            }
        }
        terms.iter_mut().for_each(|term| *term = u64::from(*term != lost));
        let Some(guess) = seen::period(&terms)?.filter(starts_early) else {
            return Ok(Self::Lacking(Error::NoPattern { last }));
        };
        terms.truncate((guess.preperiod + guess.period) as usize);
        terms.shrink_to_fit();
        Ok(Self::Outcomes(guess, terms))
    }
}
