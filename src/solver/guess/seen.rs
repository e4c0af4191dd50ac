//! The terms of the first piles, and the patterns that they show.

use super::period::Guess;
use super::recurrence::Recurrence;
use crate::error::{Error, Interrupt};
use crate::game::convention::Convention;
use crate::interval::Interval;
use crate::machine::budget::{Budget, needs_table};
use crate::machine::memory;
use crate::machine::pacer::Pacer;
use crate::solver::context::Context;
use crate::solver::misere::Judge;

/// A term for each pile up to `last`, which must be within the limit.
pub(super) fn terms(
    last: u64,
    budget: &Budget,
    term: impl Fn(u64) -> u64,
) -> Result<Vec<u64>, Error> {
    check_limit(last, budget)?;
    let mut terms = Vec::new();
    let reserved = memory::reserve(&mut terms, (last as usize).saturating_add(1));
    reserved.map_err(|_| Error::OutOfMemory { pile: last })?;
    terms.extend((0..=last).map(term));
    Ok(terms)
}

pub(super) fn check_limit(last: u64, budget: &Budget) -> Result<(), Error> {
    if last > budget.max_table { Err(budget.refusal(last, needs_table(last))) } else { Ok(()) }
}

/// The values of the piles up to `last`.
pub(crate) fn values(last: u64, context: &mut Context) -> Result<Vec<u64>, Error> {
    let Context { grundy, budget, .. } = context;
    let mut values = terms(last, budget, |_| 0)?;
    let all = grundy.values(Interval::new(0, last), budget)?;
    all.for_each(|(pile, value)| values[pile as usize] = value.0);
    budget.check_time().map(|()| values)
}

/// For each pile up to `last`: 0 if it is lost alone, and else 1.
pub(crate) fn outcomes(
    last: u64,
    convention: Convention,
    judge: &mut Judge,
    context: &mut Context,
) -> Result<Vec<u64>, Error> {
    let mut outcomes = terms(last, &context.budget, |_| 1)?;
    let lost = judge.losing_piles(Interval::new(0, last), convention, context)?;
    lost.for_each(|pile| outcomes[pile as usize] = 0);
    context.budget.check_time().map(|()| outcomes)
}

pub(crate) fn period(terms: &[u64]) -> Result<Option<Guess>, Error> {
    Guess::of(terms).map_err(|_| Error::OutOfMemory { pile: terms.len() as u64 - 1 })
}

/// `None` too if none is found within so many `steps`.
pub(crate) fn recurrence(
    values: &[u64],
    steps: u64,
    budget: &mut Budget,
) -> Result<Option<Recurrence>, Error> {
    let allowance = budget.allowance().at_most(steps);
    match Recurrence::of(values, &mut Pacer::new(&mut |_| budget.go_on()).with_allowance(allowance))
    {
        Err(Interrupt::Spent(_)) => Ok(None),
        found => found.map_err(|interrupt| interrupt.before(values.len() as u64 - 1)),
    }
}
