//! Answers from a pattern that was only seen in a table, where the budget allows no proof.
//!
//! Patterns break late. So a guess looks as far as a share of the budget allows, trusts only a pattern
//! that starts early, and never one that was seen on few piles beside a constant of the game.

mod period;
mod recurrence;
pub(super) mod seen;

pub use period::Guess;
pub use recurrence::Recurrence;

use super::analysis::{self, Analysis};
use super::context::Context;
use super::misere::Judge;
use super::outcome::Outcome;
use super::position::{is_lone, largest};
use crate::error::Error;
use crate::game::Game;
use crate::game::convention::Convention;
use crate::game::{Rule, RuleFault};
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

/// One position that may be guessed.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) piles: &'a [u64],
    pub(super) convention: Convention,
    /// The table must reach this pile.
    pub(super) asked: u64,
    /// A proof would have to give the values and a move too, and not only the winner.
    pub(super) needs_values: bool,
}

/// It keeps what it has seen in each convention, since a batch asks again and again.
#[derive(Default)]
pub(super) struct Guesser {
    seen: [Option<Seen>; 2],
    /// By convention, for piles within the limit on tables and beyond it: the whole budget, or all the
    /// time, has been spent on a proof in vain. Later positions then get only a short search.
    has_failed: [[bool; 2]; 2],
    values: Vec<Nimber>,
}

impl Guesser {
    /// `None` if the question should be asked without a guess.
    pub(super) fn solve(
        &mut self,
        question: Question,
        judge: &mut Judge,
        context: &mut Context,
    ) -> Result<Option<Guessed<'_>>, Error> {
        let Question { piles, convention, asked, .. } = question;
        let (largest, is_normal) = (largest(piles), convention == Convention::Normal);
        if largest <= asked || !is_normal && !is_lone(piles) || context.grundy.tables().is_none() {
            return Ok(None);
        }
        // Misère play of a game that splits has no short search.
        let has_table = is_normal || context.game.is_subtraction() || judge.lone_piles.is_some();
        let is_beyond = largest > context.budget.max_table;
        let has_failed = &mut self.has_failed[convention as usize][usize::from(is_beyond)];
        let is_short = *has_failed && has_table;
        if !is_short {
            let settled = is_settled(question, true, &mut self.values, judge, context);
            // A pile that is too large for a rule is refused at once, which says nothing about other piles.
            let was_searched = !context.game.is_rule() || Rule::fits(largest);
            *has_failed |= was_searched && settled != Ok(true);
            if settled? {
                return Ok(None);
            }
        }
        let seen = &mut self.seen[convention as usize];
        seen.take_if(|seen| seen.asked != asked);
        let guessed = guess(question, seen, &mut self.values, judge, context);
        match guessed {
            Err(Error::TimedOut | Error::Stopped) | Ok(_) => guessed,
            // With nothing to guess from, a longer table or a full search may still answer.
            Err(_) if !is_beyond => Ok(None),
            // Only a rule has a search for each pile. In other games it would fail as the first did.
            Err(_)
                if is_short
                    && context.game.is_rule()
                    && is_settled(question, false, &mut Vec::new(), judge, context)? =>
            {
                Ok(None)
            }
            Err(_) => guessed,
        }
    }
}

/// Whether the question is settled without a guess, by an answer or by a fault of its rule. If it
/// `is_capped`, no table may cost more than the budget.
fn is_settled(
    question: Question,
    is_capped: bool,
    values: &mut Vec<Nimber>,
    judge: &mut Judge,
    context: &mut Context,
) -> Result<bool, Error> {
    let Question { piles, convention, needs_values, .. } = question;
    context.budget.is_capped = is_capped;
    let answered = if needs_values {
        Analysis::new(piles, convention, values, judge, context).map(drop)
    } else {
        analysis::outcome(piles, convention, values, judge, context).map(drop)
    };
    context.budget.is_capped = false;
    match answered {
        Ok(()) => Ok(true),
        // A rule may overflow at a huge pile, and still have a pattern.
        Err(Error::Rule { pile, cause, .. }) => {
            Ok(pile <= context.budget.max_table || !RuleFault::is_our_limit(cause))
        }
        Err(Error::PastMaxTable { .. } | Error::TooSlow { .. } | Error::OutOfMemory { .. }) => {
            Ok(false)
        }
        Err(error) => Err(error),
    }
}

/// The answer from a pattern; `None` if a short search finds a proof, or the table comes to have the piles.
fn guess<'a>(
    question: Question,
    seen: &mut Option<Seen>,
    values: &'a mut Vec<Nimber>,
    judge: &mut Judge,
    context: &mut Context,
) -> Result<Option<Guessed<'a>>, Error> {
    let Question { piles, convention, asked, .. } = question;
    let (largest, is_normal) = (largest(piles), convention == Convention::Normal);
    let Context { game, grundy, budget, .. } = context;
    let (grundy, lost) = match &mut judge.lone_piles {
        Some(lone_piles) if !is_normal => (lone_piles, 0),
        _ if is_normal || game.is_subtraction() => (grundy, convention.losing_value()),
        _ => return by_judge(largest, asked, seen, judge, context).map(Some),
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
    match seen.pattern {
        Pattern::Period(_) | Pattern::Recurrence(_) => {
            seen.values(piles, tables, budget, values).map(Some)
        }
        _ => seen.winner(largest, is_lone(piles)).map(Some),
    }
}

/// For misère play with no table of outcomes. The judge has spent the budget on `pile`, so a guess
/// looks only as far as it is `asked` to.
fn by_judge(
    pile: u64,
    asked: u64,
    seen: &mut Option<Seen>,
    judge: &mut Judge,
    context: &mut Context,
) -> Result<Guessed<'static>, Error> {
    let seen = match seen {
        Some(seen) => seen,
        None => {
            let outcomes = seen::outcomes(asked, Convention::Misere, judge, context)?;
            let pattern =
                Pattern::of(outcomes, asked, false, 0, &context.game, &mut context.budget)?;
            seen.insert(Seen { asked, last: asked, pattern })
        }
    };
    seen.winner(pile, true)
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
                Pattern::of(terms, asked, are_values, lost, game, budget)?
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
    /// The pattern of `terms`, which are `lost` for the lost piles, and may be the values. The user
    /// has `asked` for the first few.
    fn of(
        mut terms: Vec<u64>,
        asked: u64,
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
            // The search costs more in a longer table, and might give up on what a short one shows.
            let shorter = std::iter::successors(Some(asked.max(1)), |end| Some(end * 10));
            for end in shorter.take_while(|&end| end < last).chain([last]) {
                let found = seen::recurrence(&terms[..=end as usize], steps, budget)?;
                if let Some(recurrence) = found.filter(|found| found.holds_on(&terms)) {
                    return Ok(Self::Recurrence(recurrence));
                }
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
