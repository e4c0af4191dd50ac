//! What `period` asks of a game, and the finding.

use anyhow::ensure;
use primenim::{Convention, Error, Guess, Period, Solver};

use crate::commands::advice::advise;
use crate::commands::factory::SolverFactory;
use crate::commands::outcomes::{letter, outcomes};
use crate::output::period::{Finding, PeriodWriter, Repetition, Terms};

/// What is asked of each game.
#[derive(Clone)]
pub struct Question {
    pub factory: SolverFactory,
    /// The convention, if it is the outcomes whose period is sought.
    pub outcomes: Option<Convention>,
    /// The last pile to look at, if a guess will do.
    pub guess_to: Option<u64>,
    pub with_terms: bool,
}

impl Question {
    pub fn find(&self, mut solver: Solver, name: String) -> anyhow::Result<Found> {
        let period = self.seek(&mut solver)?;
        self.found(period, solver, name)
    }

    pub fn seek(&self, solver: &mut Solver) -> anyhow::Result<Option<Repetition>> {
        self.factory.clock.start(solver);
        let proved = |Period { preperiod, period, .. }| Repetition { preperiod, period, saltus: 0 };
        let guessed = |Guess { preperiod, period, saltus, .. }| Repetition {
            preperiod,
            period: period.into(),
            saltus,
        };
        self.factory.finish(match (self.guess_to, self.outcomes) {
            (None, None) => solver.period().map(|found| found.map(proved)),
            (None, Some(convention)) => {
                solver.outcome_period(convention).map(|found| found.map(proved))
            }
            (Some(last), None) => solver.guess_period(last).map(|found| found.map(guessed)),
            (Some(last), Some(convention)) => {
                solver.guess_outcome_period(last, convention).map(|found| found.map(guessed))
            }
        })
    }

    /// What to print of the `period` that `solver` has found.
    pub fn found(
        &self,
        period: Option<Repetition>,
        mut solver: Solver,
        name: String,
    ) -> anyhow::Result<Found> {
        let mut listing = None;
        if self.with_terms
            && let Some(period) = period
        {
            let count = u128::from(period.preperiod) + period.period;
            let last = u64::try_from(count - 1).unwrap_or(u64::MAX);
            ensure!(
                last <= self.factory.max_table,
                "--values would list {count} piles; raise --max-table to allow it"
            );
            // The terms are listed only after the earlier games' lines, which may take any time.
            solver.set_deadline(None);
            listing = Some(Box::new(Listing { solver, last, outcomes: self.outcomes }));
        }
        Ok(Found { finding: Finding { name, period, seen_to: self.guess_to }, listing })
    }
}

/// A finding, and the source of its terms if they were asked for.
pub struct Found {
    pub finding: Finding,
    listing: Option<Box<Listing>>,
}

impl Found {
    pub fn write(&mut self, writer: &dyn PeriodWriter) -> anyhow::Result<()> {
        let terms = match &mut self.listing {
            Some(listing) => Some(listing.terms().map_err(advise)?),
            None => None,
        };
        Ok(writer.finding(&self.finding, terms)?)
    }
}

struct Listing {
    solver: Solver,
    last: u64,
    outcomes: Option<Convention>,
}

impl Listing {
    fn terms(&mut self) -> Result<Terms<'_>, Error> {
        let solver = &mut self.solver;
        let piles = 0..=self.last;
        Ok(match self.outcomes {
            Some(convention) => {
                let outcomes = outcomes(solver, piles, convention)?;
                Terms::Outcomes(Box::new(outcomes.map(|(_, is_won)| letter(is_won))))
            }
            None => Terms::Values(Box::new(solver.values(piles)?.map(|(_, value)| value.0))),
        })
    }
}
